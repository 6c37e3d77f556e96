"""NEON, of which Ghidra's lifter knows little. Operations have their names in AArch64.

Arithmetic goes lane by lane, and whatever only moves lanes is copies of them.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from .pcode import Place, Value, Writer, constant


class Vector(NamedTuple):
    """A general register, one element or a constant has a single lane, which stands for all."""

    place: Place
    lane_size: int

    @property
    def lanes(self) -> list[Place]:
        return [self.place] if self.place.is_constant else self.place.split(self.lane_size)


def scalar(place: Place) -> Vector:
    return Vector(place, place.size)


def _ones(like: Value) -> Value:
    return ~(like & 0)


# Of the destination's old value, and the sources. These ignore lanes.
_BITWISE: dict[str, Callable[..., Value]] = {
    "mov": lambda d, a: a,
    "mvn": lambda d, a: ~a,
    "and": lambda d, a, b: a & b,
    "orr": lambda d, a, b: a if a.place == b.place else a | b,
    "eor": lambda d, a, b: a ^ b,
    "bic": lambda d, a, b: a & ~b,
    "bsl": lambda d, a, b: a & d | b & ~d,
    "bit": lambda d, a, b: a & b | d & ~b,
    "bif": lambda d, a, b: d & b | a & ~b,
}
LANEWISE: dict[str, Callable[..., Value]] = _BITWISE | {
    "add": lambda d, a, b: a + b,
    "sub": lambda d, a, b: a - b,
    "neg": lambda d, a: -a,
    "mul": lambda d, a, b: a * b,
    "mla": lambda d, a, b: d + a * b,
    "mls": lambda d, a, b: d - a * b,
    "shl": lambda d, a, n: a << n,
    "ushr": lambda d, a, n: a >> n,
    "sshr": lambda d, a, n: a.apply("INT_SRIGHT", n),
    "usra": lambda d, a, n: d + (a >> n),
    "sli": lambda d, a, n: a << n | d & ~(_ones(d) << n),
    "sri": lambda d, a, n: a >> n | d & ~(_ones(d) >> n),
    # By a signed byte. As an unsigned one, the wrong direction shifts everything out.
    "ushl": lambda d, a, n: a << n.resized(1) | a >> -n.resized(1),
    "cmeq": lambda d, a, b: -a.test("INT_EQUAL", b).resized(d.size),
    "cmtst": lambda d, a, b: -(a & b).test("INT_NOTEQUAL", 0).resized(d.size),
}

# From the lanes of two vectors to those of two.
SHUFFLES: dict[str, Callable[[list[Place], list[Place]], list[Place]]] = {
    "zip": lambda a, b: _zipped(a, b),
    "uzp": lambda a, b: (a + b)[::2] + (a + b)[1::2],
    "trn": lambda a, b: _zipped(a[::2], b[::2]) + _zipped(a[1::2], b[1::2]),
    "swp": lambda a, b: b + a,
}


def _zipped(*rows: Sequence[Place]) -> list[Place]:
    return [place for column in zip(*rows, strict=True) for place in column]


class VectorWriter(Writer):
    def move(self, places: list[Place], sources: list[Place]) -> None:
        self.assign(places, list(map(self, sources)))

    def lanewise(self, name: str, to: Vector, *sources: Vector) -> None:
        """It works in the widest of their lanes, which makes the long and narrow forms."""
        operands = [to, *sources]
        if name in _BITWISE and len({(each.place.size, each.lane_size) for each in operands}) == 1:
            operands = [scalar(each.place) for each in operands]
        size = max(each.lane_size for each in operands if not each.place.is_constant)
        count = len(operands[0].lanes)
        rows = [each.lanes * count if len(each.lanes) == 1 else each.lanes for each in operands]
        results = [
            LANEWISE[name](*(self(lane).resized(size) for lane in column))
            for column in zip(*rows, strict=True)
        ]
        self.assign(rows[0], results)

    def reverse(self, bits: int, to: Vector, source: Vector) -> None:
        groups = source.place.split(bits // 8)
        self.move(to.lanes, [lane for each in groups for lane in each.split(to.lane_size)[::-1]])

    def extract(self, to: Vector, low: Vector, high: Vector, first: Vector) -> None:
        self.move(to.lanes, (low.lanes + high.lanes)[first.place.address :][: len(to.lanes)])

    def look_up(self, to: Vector, table: list[Vector], indices: Vector) -> None:
        size = table[0].place.size
        whole = self.result("INT_ZEXT", size * len(table), constant(0))
        self.move(whole.place.split(size), [each.place for each in table])
        self.assign(to.lanes, [whole.apply("SUBPIECE", self(i), size=1) for i in indices.lanes])

    def transfer(
        self, is_load: bool, ways: int, vectors: list[Vector], base: Place, is_for_all: bool
    ) -> int:
        """Memory interleaves so many ways. Returns the bytes that it took."""
        each = len(vectors) // ways
        groups = [vectors[way * each :][:each] for way in range(ways)]
        lanes = [[lane for vector in group for lane in vector.lanes] for group in groups]
        if is_for_all:
            places = [row[0] for row in lanes]
        else:
            places = _zipped(*lanes) if ways > 1 else [vector.place for vector in vectors]
        for index, place in enumerate(places):
            address = (self(base) + index * place.size).place, constant(0)
            if is_load:
                self.do("LOAD", *address, to=place)
            else:
                self.do("STORE", *address, place)
        for row in lanes if is_for_all else ():
            self.move(row, row[:1] * len(row))
        return len(places) * places[0].size
