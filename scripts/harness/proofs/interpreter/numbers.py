"""P-code's operations on known values, and what a run asks of its unknown ones."""

from collections.abc import Callable, Sequence
from typing import Protocol, TypeVar

from ..verdicts import Unproved

Symbol = TypeVar("Symbol")


class Domain(Protocol[Symbol]):
    """Sizes are in bytes. A result that is known must come back as a number."""

    def unknown(self, bits: int, size: int) -> Symbol:
        """Any value below 2^bits."""

    def piece(self, value: Symbol, offset: int, size: int) -> Symbol | int: ...

    def join(self, each_byte: Sequence[Symbol | int]) -> Symbol | int: ...

    def operate(
        self, name: str, values: Sequence[Symbol | int], sizes: Sequence[int], size: int
    ) -> Symbol | int:
        """`sizes` are those of the values, and `size` that of the result."""


def signed(value: int, bits: int) -> int:
    return value - (value >> bits - 1 << bits)


def _overflows(value: int, bits: int) -> bool:
    return not -(1 << bits - 1) <= value < 1 << bits - 1


# Of two values, and the bits of the first.
OPERATIONS: dict[str, Callable[[int, int, int], int]] = {
    "INT_ZEXT": lambda a, b, n: a,
    "INT_SEXT": lambda a, b, n: signed(a, n),
    "SUBPIECE": lambda a, b, n: a >> 8 * b,
    "INT_NEGATE": lambda a, b, n: ~a,
    "BOOL_NEGATE": lambda a, b, n: a ^ 1,
    "INT_AND": lambda a, b, n: a & b,
    "INT_OR": lambda a, b, n: a | b,
    "INT_XOR": lambda a, b, n: a ^ b,
    "INT_LEFT": lambda a, b, n: a << min(b, n),
    "INT_RIGHT": lambda a, b, n: a >> b,
    "INT_SRIGHT": lambda a, b, n: signed(a, n) >> b,
    "INT_ADD": lambda a, b, n: a + b,
    "INT_SUB": lambda a, b, n: a - b,
    "INT_2COMP": lambda a, b, n: -a,
    "INT_MULT": lambda a, b, n: a * b,
    "LZCOUNT": lambda a, b, n: n - a.bit_length(),
    "INT_CARRY": lambda a, b, n: a + b >> n,
    "INT_SCARRY": lambda a, b, n: _overflows(signed(a, n) + signed(b, n), n),
    "INT_SBORROW": lambda a, b, n: _overflows(signed(a, n) - signed(b, n), n),
    "INT_EQUAL": lambda a, b, n: a == b,
    "INT_NOTEQUAL": lambda a, b, n: a != b,
    "INT_LESS": lambda a, b, n: a < b,
    "INT_LESSEQUAL": lambda a, b, n: a <= b,
    "INT_SLESS": lambda a, b, n: signed(a, n) < signed(b, n),
    "INT_SLESSEQUAL": lambda a, b, n: signed(a, n) <= signed(b, n),
}


def calculate(name: str, values: Sequence[int], sizes: Sequence[int], size: int) -> int:
    if name not in OPERATIONS:
        raise Unproved(f"the operation {name} is unknown")
    return OPERATIONS[name](values[0], values[-1], 8 * sizes[0]) & (1 << 8 * size) - 1
