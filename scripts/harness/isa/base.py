"""What an instruction set and its calling convention must say of themselves."""

import re
from abc import ABC, abstractmethod
from collections.abc import Sequence, Set
from dataclasses import dataclass, field

from ..api import Parameter
from ..listing import Line
from ..targets import Target

# A register, and which of its bits matter.
Operand = tuple[str, int]


@dataclass(frozen=True)
class Effect:
    """What an instruction decides, and on what. A decision is a conditional branch, a skip, an IT
    block, any other conditional instruction, or one whose time depends on its operands."""

    tested_flags: str = ""
    # Where the decision rests on registers directly.
    tested_registers: tuple[Operand, ...] = ()
    set_flags: str = ""
    # What the flags that it sets are made from.
    sources: tuple[Operand, ...] = ()
    takes_carry: bool = False


@dataclass
class Placement:
    """What a caller puts in registers, and on the stack."""

    registers: dict[str, int] = field(default_factory=dict)
    stack: bytes = b""


def register_names(prefix: str, first: int, last: int) -> tuple[str, ...]:
    return tuple(f"{prefix}{number}" for number in range(first, last + 1))


class Isa(ABC):
    # Also that of its file in test/broken.
    name: str
    objdump_machine: str
    # Its file in tracing/recorders.
    recorder: str

    # "flags" is SREG, APSR or NZCV. A 128-bit register is two columns, such as d8 and d8.high.
    registers: tuple[str, ...]
    register_bits: int
    has_vectors = False
    # The flags' letters from the lowest, and where that lies in the register.
    flag_order: str
    lowest_flag: int

    pointer_bytes: int
    int_bytes = 4
    callee_saved: tuple[str, ...]
    # An `int` result, from its lowest part.
    result_registers: tuple[str, ...]
    # Flags that are set at a call, and must be at its return.
    interrupt_flag = 0
    # A register that no instruction may name, as a pattern, and the C flags that keep it free.
    reserved_register: str | None = None
    reserving_flags: tuple[str, ...] = ()
    # At every instruction, and at calls of public functions.
    stack_alignment: int
    call_alignment: int
    can_be_unaligned = True
    # Callers may be in Arm or in Thumb state.
    has_two_states = False

    # The benchmark's long message, and one that fills the widest kernel.
    long_message_bytes = 4096
    bulk_bytes = 256
    # Pairs of samples grow with the square of a trace's length.
    leakage_traces = 20_000
    # Whether the leakage checks model them.
    has_operand_latches = False

    def columns(self, *names: str) -> list[int]:
        return [self.registers.index(name) for name in names]

    def bits_of(self, register: str) -> int:
        return 64 if register[0] == "d" else self.register_bits

    def whole_register(self, column: str) -> str:
        """The hardware register that holds this column."""
        return column.removesuffix(".high")

    def flag_mask(self, flags: str) -> int:
        return sum(1 << self.lowest_flag + self.flag_order.index(flag) for flag in flags)

    def place(self, parameters: Sequence[Parameter], values: Sequence[int]) -> Placement:
        sizes = map(self.size_of, parameters)
        return self._place(
            [
                (value % 256**size).to_bytes(size, "little")
                for value, size in zip(values, sizes, strict=True)
            ]
        )

    def return_address_bytes(self, target: Target) -> int:
        """What a call instruction pushes."""
        return 0

    def objdump_options(self, line: Line) -> list[str]:
        """To read raw bytes as instructions of this line's kind."""
        return ["-m", self.objdump_machine]

    @abstractmethod
    def enter(self, target: Target, back: int, flags: int, from_thumb: bool) -> Placement:
        """What a call that returns to `back` sets beside the arguments. `flags` has four bits."""

    @abstractmethod
    def effect_of(self, line: Line, variable_time: Set[str]) -> Effect: ...

    @abstractmethod
    def nop(self, line: Line) -> bytes:
        """Code of this line's size that does nothing."""

    @abstractmethod
    def _place(self, arguments: list[bytes]) -> Placement: ...

    def size_of(self, parameter: Parameter) -> int:
        if parameter.is_pointer or parameter.c_type in ("size_t", "uintptr_t"):
            return self.pointer_bytes
        bits = re.search(r"int(\d+)_t", parameter.c_type)
        return int(bits[1]) // 8 if bits else self.int_bytes
