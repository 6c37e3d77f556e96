"""Binds the recorders of recorders/ to their simulators and their memory."""

import ctypes
from ctypes import c_char_p, c_int, c_uint32, c_void_p
from functools import cache
from pathlib import Path

import numpy as np
import unicorn
from unicorn import arm64_const, arm_const
from unicorn.unicorn_py3.unicorn import Uc

from ..isa import Isa
from ..targets import Target
from ..tools import HarnessError, build_host_program

# Memory is taken only for the steps that a call makes.
MAX_STEPS = 32_000_000
ACCESS = np.dtype(
    [("value", "u8"), ("step", "u4"), ("address", "u4"), ("size", "u4"), ("is_write", "u4")]
)

AVR_DATA = 0x800000


class Recording(ctypes.Structure):
    _fields_ = (
        *((name, c_uint32) for name in ("entry", "exit", "scribbles")),
        *((name, c_void_p) for name in ("flash", "ram")),
        *((name, c_uint32) for name in ("flash_size", "ram_start", "ram_size", "register_count")),
        *((name, c_void_p) for name in ("registers", "pcs", "sps")),
        *((name, c_uint32) for name in ("steps", "max_steps")),
        ("accesses", c_void_p),
        *((name, c_uint32) for name in ("access_count", "max_accesses")),
        *((name, c_void_p) for name in ("probe_steps", "probe_registers", "probe_values")),
        *((name, c_uint32) for name in ("probe_count", "probes_done")),
        ("fault", c_char_p),
    )


class Recorder:
    """`run` executes what `recording` describes, and fills the arrays."""

    def __init__(self, target: Target, isa: Isa) -> None:
        is_simavr = isa.recorder == "avr"
        if is_simavr:
            assert target.flash and target.ram and target.ram_start
            first_free, flash_size = target.ram_start, target.flash
            self.ram_start, ram_size = AVR_DATA, first_free + target.ram
        else:
            first_free, flash_size, self.ram_start, ram_size = 0, 256 * 1024, 0x20000000, 64 * 1024
        self.usable_ram = range(self.ram_start + first_free, self.ram_start + ram_size)
        self.flash = np.zeros(flash_size, np.uint8)
        self.ram = np.zeros(ram_size, np.uint8)
        self.registers = np.zeros(len(isa.registers), np.uint64)
        self.pcs, self.sps = np.empty(MAX_STEPS, np.uint32), np.empty(MAX_STEPS, np.uint32)
        self.accesses = np.empty(MAX_STEPS, ACCESS)
        self.recording = Recording(
            flash_size=flash_size,
            ram_start=self.ram_start,
            ram_size=ram_size,
            register_count=len(isa.registers),
            max_accesses=MAX_STEPS,
        )
        for name in ("flash", "ram", "registers", "pcs", "sps", "accesses"):
            setattr(self.recording, name, getattr(self, name).ctypes.data)

        self._library = _load(isa.recorder)
        self._engine = None if is_simavr else _start_unicorn(target, isa)
        options: tuple[object, ...] = (target.simulator[1].encode(),)
        if self._engine:
            ids = [_unicorn_id(isa, name) for name in isa.registers]
            sp = _unicorn_id(isa, "sp")
            options = (self._engine._uch, (c_int * len(ids))(*ids), sp, target.has_bit_band)
        self._handle = c_void_p(self._library.recorder_open(ctypes.byref(self.recording), *options))
        if not self._handle:
            raise HarnessError(f"cannot start the recorder for {target.name}")

    def run(self) -> str | None:
        """Returns the fault, if there was one."""
        recording = self.recording
        recording.steps = recording.access_count = recording.probes_done = 0
        recording.fault = None
        self._library.recorder_run(self._handle)
        if recording.fault:
            return str(recording.fault.decode())
        return None

    @property
    def select_flags(self) -> int:
        """Arm's four GE flags, which the column "flags" leaves out."""
        assert self._engine
        return int(self._engine.reg_read(arm_const.UC_ARM_REG_CPSR)) >> 16 & 15

    @select_flags.setter
    def select_flags(self, flags: int) -> None:
        assert self._engine
        self._engine.reg_write(arm_const.UC_ARM_REG_APSR_G, flags << 16)

    def is_in_thumb_state(self) -> bool:
        assert self._engine
        return bool(self._engine.query(unicorn.UC_QUERY_MODE) & unicorn.UC_MODE_THUMB)

    def close(self) -> None:
        self._library.recorder_close(self._handle)
        self._engine = None


@cache
def _load(name: str) -> ctypes.CDLL:
    folder = Path(__file__).with_name("recorders")
    flags = ["-lsimavr", "-lelf"]
    if name == "arm":
        # The Python package brings Unicorn's headers, and has loaded its library already.
        package = Path(unicorn.__file__).parent
        flags = [f"-I{package / 'include'}", str(package / "lib" / "libunicorn.so.2")]
    sources = [folder / f"{name}.c", folder / "recorder.h"]
    path = build_host_program(f"recorder_{name}.so", sources, "-shared", "-fPIC", *flags)
    library = ctypes.CDLL(str(path))
    library.recorder_open.restype = c_void_p
    return library


def _start_unicorn(target: Target, isa: Isa) -> Uc:
    is_a64 = isa.name == "a64"
    constants, family = (arm64_const, "ARM64") if is_a64 else (arm_const, "ARM")
    if (model := getattr(constants, f"UC_CPU_{family}_{target.tracer}", None)) is None:
        raise HarnessError(f"Unicorn has no core '{target.tracer}': mend {target.name}.tracer")
    mode = unicorn.UC_MODE_ARM if isa.has_vectors else unicorn.UC_MODE_THUMB
    engine = Uc(getattr(unicorn, f"UC_ARCH_{family}"), mode)
    engine.ctl_set_cpu_model(model)
    if isa.has_vectors and not is_a64:
        engine.reg_write(arm_const.UC_ARM_REG_C1_C0_2, 0xF << 20)
        engine.reg_write(arm_const.UC_ARM_REG_FPEXC, 1 << 30)
    return engine


def _unicorn_id(isa: Isa, register: str) -> int:
    if register.endswith(".high"):
        return 0
    if isa.name == "a64":
        name = "NZCV" if register == "flags" else register.upper().replace("D", "Q")
        return int(getattr(arm64_const, f"UC_ARM64_REG_{name}"))
    name = "APSR_NZCV" if register == "flags" else register.upper()
    return int(getattr(arm_const, f"UC_ARM_REG_{name}"))
