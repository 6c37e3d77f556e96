"""A processor with an image in its memory, which records each call."""

import random
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from ..isa import isa_of
from ..memory import Argument, Buffer, as_number
from ..tools import HarnessError
from .image import Image, struct_sizes
from .recorder import MAX_STEPS, Recorder

_STACK_PAINT = 0xA5


class Fault(HarnessError):
    """The call crashed or did not return."""


@dataclass(frozen=True)
class Probes:
    """Reads register `columns[i]` of the ABI before step `steps[i]`. Steps do not decrease."""

    steps: NDArray[np.uint32]
    columns: NDArray[np.uint32]

    @classmethod
    def everywhere(cls, steps: int, columns: Sequence[int]) -> Self:
        """The values reshape to one row for each step."""
        each_step = np.repeat(np.arange(steps, dtype=np.uint32), len(columns))
        return cls(each_step, np.tile(np.array(columns, np.uint32), steps))


@dataclass(frozen=True)
class Conditions:
    probes: Probes | None = None
    # Overwrites stack as soon as it is released, as an interrupt at every instruction would.
    interrupted: bool = False
    # Cortex-M has no other callers, and only ARMv7-A has both kinds.
    thumb_caller: bool = False
    # Ends the trace after so many steps. What it says about the return then means nothing.
    stop_after: int | None = None
    # On entry: NZCV, or on AVR each half of SREG.
    flags: int = 0


@dataclass(frozen=True)
class Trace:
    """One call, from its first instruction through its return.

    A Thumb instruction that its IT block skips is no step. An A32 one whose condition fails is.
    """

    # Before each step. The stack pointer is the lowest used address, on AVR too.
    pcs: NDArray[np.uint32]
    sps: NDArray[np.uint32]
    # Records of step, address, size, is_write and value. AVR data addresses start at 0x800000.
    accesses: NDArray[np.void]
    probed: NDArray[np.uint64]
    # By the ABI's columns.
    registers_before: NDArray[np.uint64]
    registers_after: NDArray[np.uint64]
    status: int
    # The stack that the callee may use, its arguments included, and what it held afterwards.
    stack: Buffer
    stack_after: NDArray[np.uint8]
    # Below the caller's stack pointer: an AVR's return address counts.
    stack_depth: int
    returned_in_callers_state: bool


class Machine:
    """Memory keeps its contents between calls. Registers and stack start the same each time."""

    def __init__(self, image: Image) -> None:
        self.image = image
        self.target = image.target
        self.isa = isa_of(image.target)
        self.sizeof = struct_sizes(image.target)
        self.max_steps = MAX_STEPS
        self.return_address_bytes = self.isa.return_address_bytes(image.target)
        self._recorder = recorder = Recorder(image.target, self.isa)
        for section in image.sections:
            self.write(Buffer(section.address, len(section.data)), section.data)

        self.usable_ram = ram = recorder.usable_ram
        stack_bytes = max(min(len(ram) // 4 + 128, 8192), image.least_stack_bytes)
        self._stack = range(ram.stop - stack_bytes, ram.stop)
        first_free = max([ram.start] + [s.end for s in image.sections if s.address in ram])
        code_end = max(s.end for s in image.sections if s.address < ram.start)
        self._return_address = code_end + 64 - code_end % 16
        # Room for the caller's buffers.
        self.free_ram = Buffer(first_free, self._stack.start - first_free)
        self.free_flash = Buffer(code_end + 128, len(recorder.flash) - code_end - 128)

        draw = random.Random(0).getrandbits
        poison = [draw(self.isa.bits_of(name)) | 1 for name in self.isa.registers]
        self._poison = np.array(poison, np.uint64)
        self._column = {name: i for i, name in enumerate(self.isa.registers)}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._recorder.close()

    def write(self, buffer: Buffer, data: bytes) -> None:
        self._view(buffer)[: len(data)] = np.frombuffer(data, np.uint8)

    def read(self, buffer: Buffer) -> bytes:
        return self._view(buffer).tobytes()

    def call(self, name: str, *arguments: Argument, conditions: Conditions | None = None) -> Trace:
        """None is a null pointer."""
        conditions = conditions or Conditions()
        recorder, recording = self._recorder, self._recorder.recording
        stack, callers_sp = self._prepare(name, arguments, conditions)
        before = recorder.registers.copy()
        probed = self._attach(conditions.probes)
        recording.scribbles = conditions.interrupted
        recording.max_steps = conditions.stop_after or self.max_steps
        fault = recorder.run()
        if fault and recording.steps != conditions.stop_after:
            place = self.image.describe(recorder.pcs[max(recording.steps - 1, 0)])
            raise Fault(f"{fault} at {place}")

        sps = recorder.sps[: recording.steps].copy()
        return Trace(
            pcs=recorder.pcs[: recording.steps].copy(),
            sps=sps,
            accesses=recorder.accesses[: recording.access_count].copy(),
            probed=probed[: recording.probes_done],
            registers_before=before,
            registers_after=recorder.registers.copy(),
            status=self._status() if self.image.api.functions[name].returns_status else 0,
            stack=stack,
            stack_after=self._view(stack).copy(),
            stack_depth=callers_sp - int(sps.min()),
            returned_in_callers_state=not self.isa.has_two_states
            or recorder.is_in_thumb_state() == conditions.thumb_caller,
        )

    def step(
        self, code: range, expected: int, registers: list[int]
    ) -> tuple[list[int], dict[int, int], list[int]] | None:
        """Runs one instruction or IT block. Addresses of Thumb code are odd, and registers go by
        the ABI's columns, with Arm's GE flags. Returns the registers after it, the bytes that
        it stored and the addresses that it loaded; or None unless it leads to `expected`."""
        recorder, recording, flags = self._recorder, self._recorder.recording, self._column["flags"]
        recorder.registers[:] = registers
        if is_arm := self.isa.name == "arm":
            recorder.select_flags = registers[flags] >> 16 & 15
        recording.entry, recording.exit = code.start, expected & ~1
        recording.scribbles, recording.probe_count, recording.max_steps = False, 0, len(code) // 2
        if recorder.run() or (is_arm and recorder.is_in_thumb_state() != expected & 1):
            return None
        if any(
            pc + (code.start & 1) not in code for pc in recorder.pcs[: recording.steps].tolist()
        ):
            return None
        after, accesses = recorder.registers.tolist(), recorder.accesses[: recording.access_count]
        if is_arm:
            after[flags] |= recorder.select_flags << 16
        stored, loaded = dict[int, int](), list[int]()
        for value, _, address, size, is_write in accesses.tolist():
            if is_write:
                stored.update(enumerate(value.to_bytes(size, "little"), address))
            else:
                loaded += range(address, address + size)
        return after, stored, loaded

    def _prepare(
        self, name: str, arguments: Sequence[Argument], conditions: Conditions
    ) -> tuple[Buffer, int]:
        """Does what a caller does. Returns the callee's stack and the caller's stack pointer."""
        values = list(map(as_number, arguments))
        placement = self.isa.place(self.image.api.functions[name].parameters, values)
        sp = (self._stack.stop - 16 - len(placement.stack)) // 16 * 16
        # The least alignment that the convention promises.
        sp -= self.isa.call_alignment % 16
        stack = Buffer(self._stack.start, sp + len(placement.stack) - self._stack.start)
        self._view(stack)[:] = _STACK_PAINT
        entry = self.isa.enter(
            self.target, self._return_address, conditions.flags, conditions.thumb_caller
        )
        registers = placement.registers | entry.registers | {"sp": sp - len(entry.stack)}
        frame = entry.stack + placement.stack
        self.write(Buffer(registers["sp"], len(frame)), frame)

        recorder = self._recorder
        recorder.registers[:] = self._poison
        for register, value in registers.items():
            recorder.registers[self._column[register]] = value
        symbol = self.image.elf.symbols[name]
        recorder.recording.entry = symbol.address + symbol.is_thumb
        recorder.recording.exit = self._return_address
        return stack, sp

    def _attach(self, probes: Probes | None) -> NDArray[np.uint64]:
        recording = self._recorder.recording
        recording.probe_count = len(probes.steps) if probes else 0
        values = np.empty(recording.probe_count, np.uint64)
        if probes:
            assert probes.steps.dtype == probes.columns.dtype == np.uint32
            recording.probe_steps = probes.steps.ctypes.data
            recording.probe_registers = probes.columns.ctypes.data
            recording.probe_values = values.ctypes.data
        return values

    def _status(self) -> int:
        parts = self._recorder.registers[self.isa.columns(*self.isa.result_registers)]
        value = sum(int(part) << i * self.isa.register_bits for i, part in enumerate(parts))
        half = 256**self.isa.int_bytes // 2
        return int((value + half) % (2 * half) - half)

    def _view(self, buffer: Buffer) -> NDArray[np.uint8]:
        recorder = self._recorder
        if buffer.address < recorder.ram_start:
            return recorder.flash[buffer.address :][: buffer.size]
        return recorder.ram[buffer.address - recorder.ram_start :][: buffer.size]
