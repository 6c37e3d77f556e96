"""Reads expressions as signed integers, from cut points on.

Each word is a polynomial that is right but for a multiple of the word's modulus.
"""

from collections.abc import Sequence
from itertools import accumulate

from ..verdicts import Unproved
from .bounds import Variable
from .expressions import Node, Value
from .polynomials import Polynomial, polynomial, weighted_sum
from .quotients import Division, Quotients


class Integers(Quotients):
    def __init__(self) -> None:
        super().__init__()
        self._words: dict[Node, Polynomial] = {}
        # Nothing is followed further back than the oldest cut point.
        self._oldest = float("inf")
        self._row: tuple[int, ...] = ()

    def free(self, low: int, high: int) -> Polynomial:
        return self.add(Variable(low, high))

    def row(self, low: int, high: int) -> list[Polynomial]:
        """Two variables whose sizes sum to at most -low."""
        self._row = len(self.variables), len(self.variables) + 1
        return [self.free(low, high) for _ in self._row]

    def cut(self, nodes: Sequence[Node], value: Polynomial | int) -> None:
        for node in nodes:
            self._words[node], self._oldest = polynomial(value), min(self._oldest, node.number)

    def unknown(self, node: Node, low: int, high: int) -> Polynomial:
        self.cut([node], value := self.free(low, high))
        return value

    def interval(self, a: Polynomial) -> tuple[int, int]:
        """A row times two numbers is at most its sum times the larger."""
        rest, largest = dict(a.terms), 0
        for number in self._row:
            terms = [(m[1:], rest.pop(m)) for m in a.terms if m[:1] == (number,)]
            largest = max(largest, *map(abs, super().interval(Polynomial(terms))))
        least, most = super().interval(a)
        if not largest:
            return least, most
        low, high = super().interval(Polynomial(rest.items()))
        reach = largest * -self.variables[self._row[0]].low
        return max(least, low - reach), min(most, high + reach)

    def split(self, a: Polynomial, bits: int) -> Division:
        """What lies above so many bits, and those."""
        divisor = 1 << bits
        near = a * -1 % divisor * -1
        whole, (low, high) = (a - near) // divisor, self.interval(near)
        if low // divisor != high // divisor:
            # Such as a sum with the multiple of p that clears it.
            if (written_out := self.expanded(near)).step % divisor == 0:
                above = self.add(Variable(low // divisor, high // divisor, written_out // divisor))
                return whole + above, polynomial(written_out.constant % divisor)
            # Fields side by side.
            for unit in sorted({f & -f for m, f in near.terms.items() if m} - {1}, reverse=True):
                below = Polynomial((m, f) for m, f in near.terms.items() if f % unit)
                if (ends := self.interval(below))[0] >= 0 and ends[1] < unit:
                    above, rest = self.split((near - below) // unit, bits + 1 - unit.bit_length())
                    return whole + above, rest * unit + below
        above, rest = self.divide(near, divisor)
        return whole + above, rest

    def unsigned(self, value: Value, size: int) -> Polynomial:
        return self.split(self.word(value), 8 * size)[1]

    def signed(self, value: Value, size: int) -> Polynomial:
        half = 1 << 8 * size - 1
        return self.split(self.word(value) + half, 8 * size)[1] - half

    def word(self, value: Value) -> Polynomial:
        if isinstance(value, int):
            return polynomial(value)
        if value not in self._words:
            if value.number < self._oldest or not value.inputs:
                raise Unproved("a value depends on uninitialised or stale state")
            self._words[value] = self._evaluate(value)
        return self._words[value]

    def holds(self, value: Value, wanted: Polynomial | int, bits: int) -> bool:
        """Whether so many low bits are shown to be those. The value must have as many."""
        try:
            return not self.expanded(self.word(value) - wanted) % 2**bits
        except Unproved:
            return False

    def number(self, each_byte: Sequence[Value]) -> Polynomial:
        parts = [self.unsigned(byte, 1) for byte in each_byte]
        return weighted_sum(parts, range(0, 8 * len(parts), 8))

    def _evaluate(self, node: Node) -> Polynomial:
        first, size, bits = node.inputs[0], node.sizes[0], 8 * node.sizes[0]
        a, b = self.word(first), self.word(node.inputs[-1])
        distance = None if b.step else min(b.constant % 256 ** node.sizes[-1], bits)
        match node.name:
            case "INT_ADD":
                return a + b
            case "INT_SUB":
                return a - b
            case "INT_MULT":
                return a % (1 << bits) * (b % (1 << bits))
            case "INT_2COMP":
                return a * -1
            case "INT_NEGATE":
                return a * -1 - 1
            case "INT_CARRY":
                return self.split(a + b, bits)[0] - self.split(a, bits)[0] - self.split(b, bits)[0]
            case "INT_LESS":
                return self.split(a, bits)[0] - self.split(b, bits)[0] - self.split(a - b, bits)[0]
            case "INT_SEXT":
                return self.signed(first, size)
            case "JOIN":
                parts = [*map(self.unsigned, node.inputs[:-1], node.sizes), b]
                return weighted_sum(parts, accumulate((8 * s for s in node.sizes[:-1]), initial=0))
            case "SUBPIECE" if not b.step and b.constant + node.size <= size:
                return self.split(a, 8 * b.constant)[0]
            case "INT_LEFT" if distance is not None:
                return a * (1 << distance)
            case "INT_SRIGHT" if distance is not None:
                return self.split(self.signed(first, size), distance)[0]
            # The sign, in the terms in which `signed` takes it off.
            case "INT_RIGHT" if distance == bits - 1:
                return self.split(a + 2**distance, bits)[0] - self.split(a, bits)[0]
            case "INT_RIGHT" if distance is not None:
                return self.split(self.unsigned(first, size), distance)[0]
            case "INT_AND":
                return self._common_bits(a, b, bits)
            case "INT_OR" | "INT_XOR":
                return a + b - self._common_bits(a, b, bits) * (1 + (node.name == "INT_XOR"))
        raise Unproved(f"{node.name} has no rule for these operands")

    def _common_bits(self, a: Polynomial, b: Polynomial, bits: int) -> Polynomial:
        for one, other in (a, b), (b, a):
            if not (other % 2**bits).step:
                mask, result = other.constant % 2**bits, polynomial(0)
                while mask:
                    start = (mask & -mask).bit_length() - 1
                    end = (mask + 2**start & ~mask).bit_length() - 1
                    field = self.split(one, start)[0]
                    field = self.split(field, end - start)[1] if end < bits else field
                    result += field * (1 << start)
                    mask -= 2**end - 2**start
                return result
        for one, other in (a, b), (b, a):
            low, high = self.interval(one)
            if low >= 0 and not other % 2 ** high.bit_length():
                return polynomial(0)
        raise Unproved("a bitwise operation has no rule for these operands")
