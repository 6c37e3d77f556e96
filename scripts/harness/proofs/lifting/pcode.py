"""The operations that instructions turn into, and a way to write them as expressions.

Registers, temporaries and memory share one range of addresses, in which memory lies where the
tracing machine has it.
"""

from typing import NamedTuple

REGISTERS, TEMPORARIES = 1 << 40, 2 << 40
_OWN_TEMPORARIES = 3 * TEMPORARIES


class Place(NamedTuple):
    address: int
    size: int
    # Then `address` is the value.
    is_constant: bool = False

    @property
    def span(self) -> range:
        return range(0) if self.is_constant else range(self.address, self.address + self.size)

    def split(self, size: int) -> list["Place"]:
        return [Place(at, size) for at in self.span[::size]]


class Op(NamedTuple):
    """As in Ghidra's p-code, but for these.

    LOAD, STORE  take an offset, their space's address, and what to store
    BRANCH       takes a target, whose lowest bit is set for Thumb code, and a condition
    HOP          likewise, to the next LABEL that has the target as its input
    UNKNOWN      gives any one bit
    ALIGNED      fails unless its first input is a multiple of its second
    TIMED        fails unless its input is known
    SUBPIECE     may take an unknown offset
    """

    name: str
    output: Place | None
    inputs: tuple[Place, ...]


def constant(value: int, size: int = 4) -> Place:
    return Place(value % 256**size, size, True)


class Writer:
    def __init__(self) -> None:
        self.ops: list[Op] = []

    def __call__(self, place: Place) -> "Value":
        return Value(self, place)

    def do(self, name: str, *inputs: Place, to: Place | None = None) -> None:
        self.ops.append(Op(name, to, inputs))

    def result(self, name: str, size: int, *inputs: Place) -> "Value":
        self.do(name, *inputs, to=(place := Place(_OWN_TEMPORARIES + 64 * len(self.ops), size)))
        return self(place)

    def assign(self, places: list[Place], values: "list[Value]") -> None:
        """All at once, and each cut or extended to fit."""
        pairs = zip(places, values, strict=True)
        held = [self.result("COPY", to.size, value.resized(to.size).place) for to, value in pairs]
        for to, value in zip(places, held, strict=True):
            self.do("COPY", value.place, to=to)


class Value:
    """Its operators write ops. They are unsigned, and keep the size of their left side."""

    def __init__(self, writer: Writer, place: Place) -> None:
        self._writer, self.place, self.size = writer, place, place.size

    def apply(self, name: str, *others: "Value | int", size: int | None = None) -> "Value":
        places = (constant(o, self.size) if isinstance(o, int) else o.place for o in others)
        return self._writer.result(name, size or self.size, self.place, *places)

    def test(self, name: str, other: "Value | int") -> "Value":
        return self.apply(name, other, size=1)

    def resized(self, size: int) -> "Value":
        if size > self.size:
            return self.apply("INT_ZEXT", size=size)
        if size < self.size and (self.place.is_constant or self.place.address >= TEMPORARIES):
            return self.apply("SUBPIECE", 0, size=size)
        return self._writer(self.place._replace(size=size))

    def __add__(self, other: "Value | int") -> "Value":
        return self.apply("INT_ADD", other)

    def __sub__(self, other: "Value | int") -> "Value":
        return self.apply("INT_SUB", other)

    def __mul__(self, other: "Value | int") -> "Value":
        return self.apply("INT_MULT", other)

    def __and__(self, other: "Value | int") -> "Value":
        return self.apply("INT_AND", other)

    def __or__(self, other: "Value | int") -> "Value":
        return self.apply("INT_OR", other)

    def __xor__(self, other: "Value | int") -> "Value":
        return self.apply("INT_XOR", other)

    def __lshift__(self, other: "Value | int") -> "Value":
        return self.apply("INT_LEFT", other)

    def __rshift__(self, other: "Value | int") -> "Value":
        return self.apply("INT_RIGHT", other)

    def __invert__(self) -> "Value":
        return self.apply("INT_NEGATE")

    def __neg__(self) -> "Value":
        return self.apply("INT_2COMP")
