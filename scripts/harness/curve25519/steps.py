"""One call of each hidden function of the curves, compared with Python's integers.

The tests, the checks of the machine code and the benchmark all make these calls. Each brings its
own `Stand`, which decides where they run and what operands they get.
"""

import random
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from ..checks.scene import WrongResult
from ..elf import Elf
from ..memory import Argument, Buffer
from .integers import L, P, are_proportional, from_bytes, to_bytes
from .layout import Bounds, Layout, Limbs, is_within

COMBS = "present_25519_combs"
_WITH_T, _AFFINE, _SUBTRACT = 1, 2, 4


class Stand(ABC):
    layout: Layout
    # Picks the public arguments, and which operands are the same element.
    variant: int
    # Where tables must lie in flash, the linked code.
    flash: Elf | None

    @abstractmethod
    def draw(self, size: int) -> bytes: ...
    @abstractmethod
    def put(self, data: bytes, misalignment: int) -> Buffer: ...
    @abstractmethod
    def read(self, buffer: Buffer) -> bytes: ...
    @abstractmethod
    def run(self, *arguments: Argument) -> None: ...

    def limbs(self, bounds: Bounds) -> Limbs:
        """Drawn zeros give the least limbs, and ones the greatest."""
        size = self.layout.limb_bytes
        data, most = self.draw(size * len(bounds)), 256**size - 1
        drawn = (from_bytes(data[at : at + size]) for at in range(0, len(data), size))
        return [lo + x * (hi - lo) // most for x, (lo, hi) in zip(drawn, bounds, strict=True)]

    def elements(self, bounds: Bounds, count: int = 1) -> tuple[Buffer, list[int]]:
        """Side by side, with their values."""
        drawn = [self.limbs(bounds) for _ in range(count)]
        data = b"".join(map(self.layout.pack, drawn))
        return self.put(data, self.layout.limb_bytes % 8), list(map(self.layout.value, drawn))

    def table_elements(self, count: int) -> list[int]:
        """They are public."""
        numbers = random.Random(0)
        return [numbers.randrange(P) for _ in range(count)]

    def room(self, count: int = 1) -> Buffer:
        return self.put(b"\x5a" * count * self.layout.size, self.layout.limb_bytes % 8)

    def values(self, buffer: Buffer, bounds: Bounds, count: int = 1) -> list[int]:
        data, size = self.read(buffer), self.layout.size
        results = [self.layout.unpack(data[size * i : size * (i + 1)]) for i in range(count)]
        if not all(is_within(limbs, bounds) for limbs in results):
            raise WrongResult("a limb of the result is out of bounds")
        return [self.layout.value(limbs) % P for limbs in results]

    def expect(self, buffer: Buffer, bounds: Bounds, *values: int) -> None:
        _require(self.values(buffer, bounds, len(values)) == [value % P for value in values])

    def pick(self, *choices: int) -> int:
        return choices[self.variant % len(choices)]


@dataclass(frozen=True)
class Step:
    name: str
    parameters: str
    play: Callable[[Stand], None]
    variants: int

    def symbol(self, is_public: bool = False) -> str:
        return f"present_25519_{'public_' * is_public}{self.name}"


STEPS: dict[str, Step] = {}
_UNARY, _BINARY = "void *r, const void *a", "void *r, const void *a, const void *b"
_Play = Callable[[Stand], None]


def _step(parameters: str, variants: int) -> Callable[[_Play], _Play]:
    def enter(play: _Play) -> _Play:
        name = play.__name__.lstrip("_")
        STEPS[name] = Step(name, parameters, play, variants)
        return play

    return enter


def _require(holds: bool) -> None:
    if not holds:
        raise WrongResult("the result differs from that of Python's integers")


def _two_operands(s: Stand, first: Bounds, second: Bounds) -> tuple[list[Buffer], int, int]:
    """The result is apart, the first operand or the second; or all three are one."""
    (b, (y,)), way = s.elements(second), s.variant % 4
    a, (x,) = (b, (y,)) if way == 3 else s.elements(first)
    return [s.room() if way == 0 else a if way == 1 else b, a, b], x, y


def _binary(s: Stand, bounds: Sequence[Bounds], operation: Callable[[int, int], int]) -> None:
    buffers, x, y = _two_operands(s, bounds[1], bounds[2])
    s.run(*buffers)
    s.expect(buffers[0], bounds[0], operation(x, y))


def _unary(s: Stand, operation: Callable[[int], int], *more: int) -> None:
    a, (x,) = s.elements(s.layout.loose)
    result = a if s.variant % 2 else s.room()
    s.run(result, a, *more)
    s.expect(result, s.layout.tight, operation(x))


@_step(_BINARY, 4)
def _add(s: Stand) -> None:
    _binary(s, (s.layout.loose, s.layout.tight, s.layout.tight), lambda x, y: x + y)


@_step(_BINARY, 4)
def _sub(s: Stand) -> None:
    _binary(s, (s.layout.loose, s.layout.tight, s.layout.tight), lambda x, y: x - y)


@_step(_BINARY, 4)
def _mul(s: Stand) -> None:
    _binary(s, (s.layout.tight, s.layout.loose, s.layout.loose), lambda x, y: x * y)


@_step(_BINARY, 4)
def _scale_add(s: Stand) -> None:
    _binary(s, (s.layout.loose, s.layout.loose, s.layout.tight), lambda x, y: 121666 * x + y)


@_step("void *sum, void *difference, const void *a, const void *b", 4)
def _add_sub(s: Stand) -> None:
    (total, a, b), x, y = _two_operands(s, s.layout.tight, s.layout.tight)
    difference = s.room()
    s.run(total, difference, a, b)
    s.expect(total, s.layout.loose, x + y)
    s.expect(difference, s.layout.loose, x - y)


@_step(_UNARY, 2)
def _square(s: Stand) -> None:
    _unary(s, lambda x: x * x)


@_step(_UNARY + ", unsigned count", 3)
def _square_times(s: Stand) -> None:
    count = s.pick(1, 2, 5)
    _unary(s, lambda x: pow(x, 2**count, P), count)


@_step(_UNARY, 1)
def _invert(s: Stand) -> None:
    _unary(s, lambda x: pow(x, -1, P) if x % P else 0)


@_step("void *r", 1)
def _carry(s: Stand) -> None:
    a, (x,) = s.elements(s.layout.loose)
    s.run(a)
    s.expect(a, s.layout.tight, x)


@_step(_UNARY + ", unsigned choice", 1)
def _move_if(s: Stand) -> None:
    (r, old), (a, new) = s.elements(s.layout.loose), s.elements(s.layout.loose)
    choice = s.draw(1)[0] & 1
    s.run(r, a, choice)
    s.expect(r, s.layout.loose, *(new if choice else old))


@_step(_UNARY, 4)
def _from_bytes(s: Stand) -> None:
    data, result = s.draw(32), s.room()
    s.run(result, s.put(data, s.variant % 8))
    s.expect(result, s.layout.tight, from_bytes(data) % 2**255)


@_step(_UNARY, 4)
def _to_bytes(s: Stand) -> None:
    (a, (x,)), result = s.elements(s.layout.loose), s.put(bytes(32), s.variant % 8)
    s.run(result, a)
    _require(s.read(result) == to_bytes(x % P))


@_step("void", 1)
def _clear_registers(s: Stand) -> None:
    s.run()


@_step("void *l, const void *choices, unsigned count", 3)
def _ladder_steps(s: Stand) -> None:
    state, (x2, z2, x3, z3, x1) = s.elements(s.layout.tight, 5)
    count = s.pick(1, 2, 9)
    choices = s.draw(32)
    s.run(state, s.put(choices, 0), count)
    for bit in reversed(range(count)):
        x, z = (x3, z3) if from_bytes(choices) >> bit & 1 else (x2, z2)
        x3, z3 = (x2 * x3 - z2 * z3) ** 2 % P, x1 * (x2 * z3 - z2 * x3) ** 2 % P
        x2, z2 = (x * x - z * z) ** 2 % P, 4 * x * z * (x * x + 486662 * x * z + z * z) % P
    got = s.values(state, s.layout.tight, 4)
    _require(are_proportional(got[:2], (x2, z2)) and are_proportional(got[2:], (x3, z3)))


def _expect_point(s: Stand, p: Buffer, how: int, e: int, f: int, g: int, h: int) -> None:
    count = 3 + (how & _WITH_T)
    expected = (e * f, g * h, f * g, e * h)[:count]
    _require(are_proportional(s.values(p, s.layout.tight, count), expected))


@_step("void *p, unsigned how", 2)
def _point_double(s: Stand) -> None:
    (p, (x, y, z, _)), how = s.elements(s.layout.tight, 4), s.variant % 2
    s.run(p, how)
    _expect_point(s, p, how, 2 * x * y, 2 * z * z + x * x - y * y, y * y - x * x, y * y + x * x)


@_step("void *p, const void *q, unsigned how", 8)
def _point_add(s: Stand) -> None:
    (p, (x, y, z, t)), how = s.elements(s.layout.tight, 4), s.variant % 8
    q, (plus, minus, t2d, z2) = s.elements(s.layout.loose, 4)
    s.run(p, q, how)
    if how & _SUBTRACT:
        plus, minus, t2d = minus, plus, -t2d
    a, b, c, d = (y - x) * minus, (y + x) * plus, t * t2d, z if how & _AFFINE else z * z2
    _expect_point(s, p, how, b - a, d - c, d + c, b + a)


@_step("void *q, const void *comb, unsigned index, unsigned negate", 1)
def _look_up(s: Stand) -> None:
    entries, q = s.layout.comb_entries, s.room(4)
    comb: Argument
    if s.flash:
        comb = s.flash.symbols[COMBS].address
        table = s.flash.read(comb, 96 * entries)
    else:
        table = b"".join(map(to_bytes, s.table_elements(3 * entries)))
        comb = s.put(table, 0)
    negate, index = divmod(s.draw(1)[0] % (2 * entries), entries)
    s.run(q, comb, index, negate)
    plus, minus, t2d = (from_bytes(table[96 * index + at :][:32]) for at in (0, 32, 64))
    s.expect(q, s.layout.loose, *((minus, plus, -t2d) if negate else (plus, minus, t2d)))


def _on_scalars(s: Stand, operands: Sequence[bytes], expected: int) -> None:
    buffers = [s.put(each, s.variant % 8) for each in operands]
    result = buffers[0].part(0, 32) if s.variant % 2 else s.put(bytes(32), 0)
    s.run(result, *buffers)
    _require(s.read(result) == to_bytes(expected))


@_step(_UNARY, 2)
def _scalar_reduce(s: Stand) -> None:
    wide = s.draw(64)
    _on_scalars(s, [wide], from_bytes(wide) % L)


@_step(_BINARY + ", const void *c", 2)
def _scalar_mul_add(s: Stand) -> None:
    operands = [s.draw(32) for _ in range(3)]
    a, b, c = map(from_bytes, operands)
    _on_scalars(s, operands, (a * b + c) % L)


@_step(_UNARY, 2)
def _scalar_make_odd(s: Stand) -> None:
    scalar = from_bytes(s.draw(32)) % 2**255
    _on_scalars(s, [to_bytes(scalar)], scalar if scalar % 2 else scalar + L)


def every_symbol() -> Iterator[tuple[str, Step, bool]]:
    """With whether it is of the field for public data. A build has some of them."""
    return ((s.symbol(public), s, public) for s in STEPS.values() for public in (False, True))


DECLARATIONS = "".join(f"void {symbol}({step.parameters});\n" for symbol, step, _ in every_symbol())
DECLARATIONS += "int present_25519_scalar_shorten(void *u, void *v, const void *k);\n"
DECLARATIONS += "void present_25519_multiply_base(void *p, const void *scalar);\n"
DECLARATIONS += "int present_25519_equation_holds(const void *a, const void *signature, void *k);\n"
