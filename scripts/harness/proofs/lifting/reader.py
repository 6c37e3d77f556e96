"""What each instruction set starts from: Ghidra's lifter."""

import re
from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import cache, cached_property

import pypcode

from ...isa import isa_of
from ...listing import Line
from ...targets import Target
from ...tracing.recorder import AVR_DATA
from ..verdicts import Unproved
from .pcode import REGISTERS, TEMPORARIES, Op, Place, constant

_SPACES = {"ram": 0, "mem": AVR_DATA, "register": REGISTERS, "unique": TEMPORARIES}
# Registers of the lifter's own, which hold nothing from one instruction to the next.
_SCRATCH = re.compile(r"tmp\w+|shift_carry|mult_\w+|ISAModeSwitch|TB|pc|PC|SKIP")
ALIASES = {"BOOL_AND": "INT_AND", "BOOL_OR": "INT_OR", "BOOL_XOR": "INT_XOR", "CALL": "BRANCH"}
ALIASES |= {"CBRANCH": "BRANCH", "CALLIND": "BRANCHIND", "RETURN": "BRANCHIND"}

# An instruction and its bytes.
Code = tuple[Line, bytes]


@cache
def _context(language: str, is_thumb: bool) -> pypcode.Context:
    context = pypcode.Context(language)
    if is_thumb:
        context.setVariableDefault("TMode", 1)
    return context


class Reader(ABC):
    language: str
    # By the tracing machine's names, and in its order.
    registers: dict[str, Place]
    # By their bits in its register "flags".
    flags: dict[int, Place]
    # The remainders modulo 4 that the target of a branch can have.
    entry_remainders: tuple[int, ...]
    # An access must be aligned to its size, or to this if that is less.
    widest_alignment: int
    # What the tracing machine's stack pointer has more.
    stack_bias = 0

    def __init__(self, target: Target) -> None:
        self.target, self.isa = target, isa_of(target)
        self._named = _context(self.language, False).registers
        # Registers that lie in the tracing machine's memory.
        self.ports: dict[str, Place] = {}
        # What the calling convention keeps at zero.
        self.zeros: list[Place] = []

    @cached_property
    def state(self) -> dict[int, Place]:
        """By each of their bytes: the registers, flags and ports."""
        places = *self.registers.values(), *self.flags.values(), *self.ports.values()
        return {at: place for place in places for at in place.span}

    def is_thumb(self, line: Line) -> bool:
        return False

    def followers(self, line: Line) -> int:
        """How many further instructions count as one with it."""
        return 0

    def ops(self, code: Sequence[Code], following: Line | None) -> list[Op]:
        ((line, encoding),) = code
        ops, written = [], set[int]()
        is_timed = line.is_among(self.target.variable_time)
        for op in self._single(line, encoding, following):
            for place in op.inputs if is_timed else ():
                if place.span and place.address in self.state and place.address not in written:
                    ops.append(Op("TIMED", None, (place,)))
            ops.append(op)
            written.update(op.output.span if op.output and is_timed else ())
        return ops

    @abstractmethod
    def _single(self, line: Line, encoding: bytes, following: Line | None) -> list[Op]: ...

    def named(self, name: str) -> Place:
        return self._place(self._named[name])

    def ghidra(self, line: Line, code: bytes) -> list[Op]:
        context = _context(self.language, self.is_thumb(line))
        try:
            raw = context.translate(code + bytes(4), line.address, max_instructions=1).ops[1:]
        except (pypcode.BadDataError, pypcode.UnimplError):
            raise Unproved("the lifter does not know the instruction") from None
        ops, labels = [], set()
        for index, op in enumerate(raw):
            if index in labels:
                ops.append(Op("LABEL", None, (constant(index),)))
            name, inputs = str(op.opcode).rpartition(".")[2], op.inputs
            name = ALIASES.get(name, name)
            places = [self._place(node) for node in inputs]
            if name in ("LOAD", "STORE"):
                base = _SPACES[inputs[0].getSpaceFromConst().name]
                places = [places[1], constant(base), *places[2:]]
                alignment = min((op.output or inputs[2]).size, self.widest_alignment)
                ops.append(Op("ALIGNED", None, (places[0], constant(alignment))))
            elif name == "BRANCH":
                target = inputs[0].offset
                if inputs[0].space.name == "const":
                    name, target = "HOP", (index + target) % 2**32
                elif target == line.address + line.size:
                    name, target = "HOP", len(raw)
                if name == "HOP":
                    labels.add(target)
                places = [constant(target), places[1] if places[1:] else constant(1)]
            elif name == "BRANCHIND":
                name, places = "BRANCH", [places[0], constant(1)]
            elif name == "CALLOTHER":
                name = str(inputs[0].getUserDefinedOpName())
            if name != "setISAMode":
                ops.append(Op(name, self._place(op.output) if op.output else None, tuple(places)))
        ops.append(Op("LABEL", None, (constant(len(raw)),)))
        if any(op.output == self.registers["sp"] for op in ops):
            last = next((i for i, op in enumerate(ops) if op.name == "BRANCH"), len(ops))
            aligned = self.registers["sp"], constant(self.isa.stack_alignment)
            ops.insert(last, Op("ALIGNED", None, aligned))
        return ops

    def _place(self, node: pypcode.Varnode) -> Place:
        space = node.space.name
        if space in ("const", "code"):
            return constant(node.offset, node.size)
        if space == "register" and _SCRATCH.fullmatch(node.getRegisterName()):
            return Place(2 * TEMPORARIES + node.offset, node.size)
        return Place(_SPACES[space] + node.offset, node.size)
