"""Arm instructions, decoded into what the timing models need."""

import re
from collections.abc import Hashable
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

import capstone

from .elf import Elf
from .tools import HarnessError

_ALIASES = {"sb": "r9", "sl": "r10", "fp": "r11", "ip": "r12"}
_A32_CONDITIONS = "eq ne hs lo mi pl vs vc hi ls ge lt gt le".split()  # noqa: SIM905
# Capstone's number for the condition of each 32-bit mnemonic seen so far.
_conditions: dict[str, int] = {}


class Instruction(NamedTuple):
    address: int
    size: int
    # Without condition, width or data type: "add" for "addeq.w", "vtrn" for "vtrn.8".
    name: str
    # The data type of an ARMv7 NEON instruction, such as "8" or "u32".
    data_type: str
    operands: tuple[str, ...]
    is_conditional: bool
    is_neon: bool

    @property
    def text(self) -> str:
        return f"{self.name}{'.' if self.data_type else ''}{self.data_type} " + ", ".join(
            self.operands
        )

    @property
    def form(self) -> Hashable:
        """All but its place, to remember results by."""
        return self[1:]


@dataclass(frozen=True, eq=False)
class Block:
    """Instructions that always run one after the other."""

    instructions: tuple[Instruction, ...]


def decode(code: bytes, address: int, instruction_set: str) -> list[Instruction]:
    """`instruction_set` is "m-profile", "thumb", "arm" or "a64"."""
    architecture, mode = {
        "m-profile": (capstone.CS_ARCH_ARM, capstone.CS_MODE_THUMB | capstone.CS_MODE_MCLASS),
        "thumb": (capstone.CS_ARCH_ARM, capstone.CS_MODE_THUMB),
        "arm": (capstone.CS_ARCH_ARM, capstone.CS_MODE_ARM),
        "a64": (capstone.CS_ARCH_ARM64, capstone.CS_MODE_ARM),
    }[instruction_set]
    disassembler, is_a64 = capstone.Cs(architecture, mode), instruction_set == "a64"
    found = list(disassembler.disasm_lite(code, address))
    # Capstone's detail is slow, and needed only once for each mnemonic.
    if not is_a64 and any(mnemonic not in _conditions for _, _, mnemonic, _ in found):
        disassembler.detail = True
        _conditions.update((each.mnemonic, each.cc) for each in disassembler.disasm(code, address))
    return [
        Instruction(at, size, *_parse(mnemonic, text, is_a64)) for at, size, mnemonic, text in found
    ]


@cache
def _parse(mnemonic: str, text: str, is_a64: bool) -> tuple[str, str, tuple[str, ...], bool, bool]:
    name, _, suffix = mnemonic.partition(".")
    is_conditional = is_a64 and name == "b" and bool(suffix)
    condition = 0 if is_a64 else _conditions[mnemonic]
    if 1 <= condition <= len(_A32_CONDITIONS) and not re.fullmatch("it[te]*", name):
        is_conditional = True
        name = name.removesuffix(_A32_CONDITIONS[condition - 1])
    text = re.sub(r"\b(sb|sl|fp|ip)\b", lambda match: _ALIASES[match[1]], text)
    operands = tuple(part.strip() for part in re.findall(r"(?:\{.*?\}|\[.*?\]|[^,])+", text))
    data_type = suffix if name.startswith("v") else ""
    is_neon = bool(re.search(r"\b[vqdshb]\d+\b", text)) if is_a64 else name.startswith("v")
    return name, data_type, operands, is_conditional, is_neon


class Decoder:
    def __init__(self, elf: Elf, is_m_profile: bool) -> None:
        self._elf = elf
        self._is_m_profile = is_m_profile

    def block(self, first: int, last: int) -> Block:
        """The instructions that start from address `first` through address `last`."""
        code = self._elf.read(first, last - first + 4)
        found = decode(code, first, self._instruction_set(first))
        instructions = tuple(each for each in found if each.address <= last)
        if not instructions or instructions[-1].address + instructions[-1].size <= last:
            raise HarnessError(f"cannot decode the block at {first:#x}")
        return Block(instructions)

    def _instruction_set(self, address: int) -> str:
        if self._elf.machine == "EM_AARCH64":
            return "a64"
        if self._is_m_profile:
            return "m-profile"
        function = self._elf.function_at(address)
        return "thumb" if function and function.is_thumb else "arm"
