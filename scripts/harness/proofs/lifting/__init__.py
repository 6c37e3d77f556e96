"""Turns instructions into p-code: Ghidra's where that is right, and our own elsewhere."""

from dataclasses import dataclass, replace
from functools import cache, cached_property

from ...listing import Line
from ...targets import Target
from ...tracing import Image
from ..verdicts import Unproved
from .aarch64 import AArch64
from .arm import CortexA, CortexM
from .avr import Avr
from .pcode import Op, Place
from .program import Program, program_of
from .reader import Reader

# By backend.
LANGUAGES: dict[str, type[Reader]] = {
    "avr": Avr,
    "armv6m": CortexM,
    "armv7m": CortexM,
    "armv7a-neon": CortexA,
    "aarch64": AArch64,
}
_ELSEWHERE = 0x1000

# By target, state and bytes: the ops that are the same at any address.
translated: dict[tuple[str, bool, bytes], tuple[Op, ...]] = {}


@dataclass(frozen=True)
class Instruction:
    """An IT block counts as one."""

    lines: tuple[Line, ...]
    encoding: bytes
    ops: tuple[Op, ...]
    flags: frozenset[Place]
    # Its own address and the next one's, as a branch gives them: plus one in Thumb code.
    entry: int
    following: int

    @cached_property
    def program(self) -> Program:
        return program_of(self.ops, self.flags)


@cache
def _reader(target: Target) -> Reader:
    if target.backend not in LANGUAGES:
        raise Unproved(f"the prover does not read the code of {target.name}")
    return LANGUAGES[target.backend](target)


class Lifter:
    def __init__(self, image: Image) -> None:
        self.image, self.reader = image, _reader(image.target)
        self.registers = self.reader.registers
        self._flags = frozenset(self.reader.flags.values())
        self._lines = {line.address: line for line in image.lines}
        self._lifted: dict[int, Instruction] = {}

    def lift(self, address: int) -> Instruction:
        if address not in self._lifted:
            lines = [self._line(address)]
            for _ in range(self.reader.followers(lines[0])):
                lines.append(self._line(lines[-1].address + lines[-1].size))
            end, is_thumb = lines[-1].address + lines[-1].size, self.reader.is_thumb(lines[0])
            code = [(line, self._encoding(line)) for line in lines]
            encoding = b"".join(each for _, each in code)
            key = self.image.target.name, is_thumb, encoding
            if (ops := translated.get(key)) is None:
                ops = tuple(self.reader.ops(code, self._lines.get(end)))
                moved = [(replace(line, address=line.address + _ELSEWHERE), c) for line, c in code]
                is_straight = all(op.name != "BRANCH" for op in ops)
                if is_straight and ops == tuple(self.reader.ops(moved, None)):
                    translated[key] = ops
            self._lifted[address] = Instruction(
                tuple(lines), encoding, ops, self._flags, address + is_thumb, end + is_thumb
            )
        return self._lifted[address]

    def _encoding(self, line: Line) -> bytes:
        """From the very bytes that the simulator runs."""
        (section,) = (s for s in self.image.sections if s.address <= line.address < s.end)
        start = line.address - section.address
        return section.data[start : start + line.size]

    def _line(self, address: int) -> Line:
        if address not in self._lines:
            raise Unproved("there is no instruction")
        return self._lines[address]


__all__ = ["LANGUAGES", "Instruction", "Lifter", "Place"]
