"""P-code's operations on words of a circuit's bits, from the lowest."""

from collections.abc import Sequence
from functools import reduce
from itertools import chain, repeat, zip_longest

from ..verdicts import Unproved
from .circuit import Bits, Circuit
from .diagrams import Diagrams

_BITS_OF_BYTE = [[byte >> i & 1 for i in range(8)] for byte in range(256)]


def bits_of(value: Bits | int, size: int) -> Bits:
    if not isinstance(value, int):
        return value
    each_byte = (value & (1 << 8 * size) - 1).to_bytes(size, "little")
    return list(chain.from_iterable(map(_BITS_OF_BYTE.__getitem__, each_byte)))


def _settled(bits: Bits) -> Bits | int:
    return bits if max(bits) > 1 else sum(bit << i for i, bit in enumerate(bits))


def _inverted(bits: Bits) -> Bits:
    return [bit ^ 1 for bit in bits]


class Words:
    def __init__(self, circuit: Circuit | Diagrams) -> None:
        self._circuit = circuit

    def unknown(self, bits: int, size: int) -> Bits:
        return [self._circuit.variable() for _ in range(bits)] + [0] * (8 * size - bits)

    def piece(self, value: Bits, offset: int, size: int) -> Bits | int:
        return _settled(value[8 * offset : 8 * (offset + size)])

    def join(self, each_byte: Sequence[Bits | int]) -> Bits | int:
        return _settled(list(chain.from_iterable(map(bits_of, each_byte, repeat(1)))))

    def operate(
        self, name: str, values: Sequence[Bits | int], sizes: Sequence[int], size: int
    ) -> Bits | int:
        a, second, count = bits_of(values[0], sizes[0]), values[-1], 8 * size
        if name in ("INT_LEFT", "INT_RIGHT", "INT_SRIGHT"):
            bits = self._shift(name, a, second)
        elif name == "SUBPIECE":
            bits = self._look_up(a, second, count)
        elif name == "INT_SEXT":
            bits = a + a[-1:] * count
        else:
            bits = self._combine(name, a, bits_of(second, sizes[-1]))
        return _settled(bits if len(bits) == count else (bits + [0] * count)[:count])

    def _combine(self, name: str, a: Bits, b: Bits) -> Bits:
        c = self._circuit
        match name:
            case "INT_ZEXT":
                return a
            case "INT_NEGATE":
                return _inverted(a)
            case "BOOL_NEGATE":
                return [a[0] ^ 1, *a[1:]]
            case "INT_AND":
                return list(map(c.and_, a, b))
            case "INT_OR":
                return list(map(c.or_, a, b))
            case "INT_XOR":
                return list(map(c.xor, a, b))
            case "INT_EQUAL" | "INT_NOTEQUAL":
                return [reduce(c.or_, map(c.xor, a, b)) ^ (name == "INT_EQUAL")]
            case "INT_ADD":
                return self._sum(a, b, 0)
            case "INT_SUB":
                return self._sum(a, _inverted(b), 1)
            case "INT_2COMP":
                return self._sum([0] * len(a), _inverted(a), 1)
            case "INT_CARRY":
                return self._carries(a, b, 0)[-1:]
            case "INT_SCARRY":
                return [c.xor(*self._carries(a, b, 0)[-2:])]
            case "INT_SBORROW":
                return [c.xor(*self._carries(a, _inverted(b), 1)[-2:])]
            case "INT_SLESS" if not any(b):
                return a[-1:]
            case "INT_SLESS" | "INT_SLESSEQUAL":
                unsigned = name.replace("SLESS", "LESS")
                return self._combine(unsigned, [*a[:-1], a[-1] ^ 1], [*b[:-1], b[-1] ^ 1])
            case "INT_LESS" | "INT_LESSEQUAL":
                return self._carries(b, _inverted(a), int(name == "INT_LESSEQUAL"))[-1:]
            case "LZCOUNT":
                count = bits_of(len(a), 1)
                for place, bit in enumerate(a, 1):
                    count = self._choose(bit, count, bits_of(len(a) - place, 1))
                return count
            case "INT_MULT":
                a, b = (b, a) if a.count(0) > b.count(0) else (a, b)
                product = [0] * len(a)
                for place, factor in enumerate(b):
                    if factor:
                        row = [0] * place + [c.and_(factor, bit) for bit in a[: len(a) - place]]
                        product = self._sum(product, row, 0)
                return product
        raise Unproved(f"the operation {name} is unknown")

    def _choose(self, choice: int, if_clear: Bits, if_set: Bits) -> Bits:
        if choice < 2 or if_clear == if_set:
            return if_set if choice else if_clear
        c = self._circuit
        changes = map(c.and_, repeat(choice), map(c.xor, if_clear, if_set))
        return list(map(c.xor, if_clear, changes))

    def _shift(self, name: str, a: Bits, distance: Bits | int) -> Bits:
        if isinstance(distance, int):
            fill = [a[-1] if name == "INT_SRIGHT" else 0] * min(distance, len(a))
            return (fill + a)[: len(a)] if name == "INT_LEFT" else a[len(fill) :] + fill
        for place, choice in enumerate(distance):
            a = self._choose(choice, a, self._shift(name, a, 1 << place))
        return a

    def _look_up(self, table: Bits, offset: Bits | int, count: int) -> Bits:
        """So many bits from that byte on, with zeros beyond the end."""
        zeros = [0] * count
        if isinstance(offset, int):
            return table[8 * offset : 8 * offset + count]
        rows = [(table[at : at + count] + zeros)[:count] for at in range(0, len(table), 8)]
        for choice in offset:
            pairs = zip_longest(rows[::2], rows[1::2], fillvalue=zeros)
            rows = [self._choose(choice, *pair) for pair in pairs]
        return rows[0]

    def _carries(self, a: Bits, b: Bits, first: int) -> Bits:
        c, carries = self._circuit, [first]
        for x, y in zip(a, b, strict=True):
            carry = carries[-1]
            carries.append(c.xor(carry, c.and_(c.xor(x, carry), c.xor(y, carry))))
        return carries

    def _sum(self, a: Bits, b: Bits, first: int) -> Bits:
        xor = self._circuit.xor
        return list(map(xor, map(xor, a, b), self._carries(a[:-1], b[:-1], first)))
