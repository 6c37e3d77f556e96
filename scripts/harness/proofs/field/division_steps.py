"""Proves that an inversion takes Bernstein and Yang's division steps, on Arm cores.

One run records it all. Each step, each matrix and each pass over (f, g) or (d, e) is then proved
from the cut points before it. These facts about the definition join the parts, and are trusted:

- 590 steps from delta = 1/2 take p and 0 <= a < p to f = +-1, or to f = p if a is zero (Wuille).
- f stays odd, and a step adds at most 1 to the size of delta.
- k steps depend on the low k bits of f and g. Their matrix takes (f, g) to 2^k times the new pair,
  and the sizes in each of its rows sum to at most 2^k.

A pass is shown to add m p before it divides by 2^k, with |m| < 2^k. So m is zero for f and g, and
the size of d and e grows by at most p. If e starts as s, then s f = d a and s g = e a modulo p.
"""

from collections.abc import Sequence
from itertools import product
from typing import Any, NamedTuple

from ...curve25519.integers import P
from ..interpreter.running import Run
from ..verdicts import Unproved
from .calls import Calls, Conversions
from .congruence import WRONG, is_zero
from .expressions import Node, Value
from .integers import Integers
from .polynomials import Polynomial, polynomial, variable, weighted_sum

LEAST_STEPS = 590
WRONG_START = "the division steps start from the wrong numbers"
WRONG_STEP = "a division step is wrong"
WRONG_PASS = "a pass does not give the matrix times the numbers"
# So many steps share a word for each row of their matrix.
_PACKED_STEPS = 15
# In multiples of p. No number grows so large in fewer batches than this.
_MOST_SIZE = 60
_MOST_DELTA = 30 * _MOST_SIZE + 1
# The nodes that hold one value, or that value if it is known.
_Cut = list[Node] | int


def division_step(swaps: bool, is_odd: int, zeta: Any, *pairs: Sequence[Any]) -> list[Any]:
    """zeta is -delta - 1/2. A pair is (f, g) or a column of the matrix. It comes out doubled."""
    new = [(g * 2, g - f) if swaps else (f * 2, g + f * is_odd) for f, g in pairs]
    return [zeta * -1 - 2 if swaps else zeta - 1, *new]


class _Form(NamedTuple):
    """Of the numbers. f lies interleaved with g, and d with e."""

    bits: int
    size: int
    # The assembly's limbs are signed, and kept times four. It negates the rows of its steps.
    is_assembly: bool

    @property
    def places(self) -> range:
        return range(0, 263, self.bits)

    @property
    def scale(self) -> int:
        return 4 if self.is_assembly else 1

    @property
    def bounds(self) -> list[tuple[int, int]]:
        """The last follows from the size of the number."""
        low, top = -(2**self.bits // 2) * self.is_assembly, _MOST_SIZE * P >> self.places[-1]
        return [(low, low + 2**self.bits - 1)] * (len(self.places) - 1) + [(-top - 2, top + 2)]


class _Pass(NamedTuple):
    """A call that applies a matrix. Unknown limbs then stand for those that it has left."""

    # How many nodes there were at the call, and at the return.
    start: int
    end: int
    given: list[Value]
    left: list[Value]
    fresh: list[Node]


def _cut_of(value: Value) -> _Cut:
    return value if isinstance(value, int) else [value]


def _given(known: Integers, cut: _Cut, value: Polynomial, scale: int = 1) -> Polynomial:
    """Returns what it stands for. A known one is a signed word."""
    if isinstance(cut, int):
        return polynomial(cut)
    known.cut(cut, value * scale)
    return value


class Inversion:
    def __init__(self, c: Calls) -> None:
        self._calls, self._nodes, image = c, c.domain.nodes, c.machine.image
        entries = [line for line in image.lines if line.label.startswith("apply")]
        if not entries:
            raise Unproved("no routine applies a matrix")
        is_assembly, self._entry = entries[0].label == "apply_matrix", entries[0].address
        is_wide = is_assembly or c.machine.isa.pointer_bytes == 8
        self._form = _Form(30, 4, is_assembly) if is_wide else _Form(15, 2, False)
        self._passes: list[_Pass] = []
        self._a = c.elements(c.layout.loose)
        self._results = c.call("invert", self._a, self._a, on=self._on)

    def prove(self) -> None:
        form, passes = self._form, self._passes
        batches = len(passes) // 2
        if batches * form.bits < LEAST_STEPS or batches >= _MOST_SIZE:
            raise Unproved(f"it takes {batches * form.bits} division steps")
        if any(
            new.given != old.fresh
            for old, new in zip(passes, passes[2 : 2 * batches], strict=False)
        ):
            raise Unproved("a number changes between two batches")
        first_e = self._prove_start()
        zeta: _Cut = -1
        since = 0
        for fg, de in zip(passes[::2], passes[1::2], strict=False):
            zeta, matrix = self._prove_matrix(zeta, fg.given[:2], self._nodes[since : fg.start])
            for each, row in product((fg, de), (0, 1)):
                self._prove_pass(each, matrix[2 * row : 2 * row + 2], row)
            since = de.end
        for f in 1, -1, P:
            self._prove_end(passes[2 * batches - 2], passes[2 * batches - 1], f, first_e)

    def _on(self, run: Run[Node]) -> None:
        c, form = self._calls, self._form
        registers = c.lifter.reader.registers
        self._conversions = Conversions(c, run)

        def enter() -> None:
            pointer = "r12" if form.is_assembly else c.machine.isa.result_registers[0]
            where = c.places(run.read(registers[pointer]), form.size, 2 * len(form.places))
            back = c.places(run.read(registers["lr"]), 1, 1)[0].address & ~1
            given, start = list(map(run.read, where)), len(self._nodes)

            def leave() -> None:
                del run.watched[back]
                left = list(map(run.read, where))
                fresh = c.fill(run, where)
                self._passes.append(_Pass(start, len(self._nodes), given, left, fresh))

            run.watched[back] = leave

        run.watched[self._entry] = enter

    def _assumed(self, known: Integers, limbs: Sequence[Value]) -> Polynomial:
        """The value of a number whose unknown limbs are within their bounds."""
        form = self._form
        for limb, ends in zip(limbs, form.bounds, strict=True):
            _given(known, _cut_of(limb), known.free(*ends), form.scale)
        return self._value(known, limbs)

    def _value(self, known: Integers, limbs: Sequence[Value], checked: int = 0) -> Polynomial:
        """The first so many, if they are unknown, must be within their bounds."""
        form = self._form
        values = [known.signed(limb, form.size) for limb in limbs]
        if any(value % form.scale for value in values):
            raise Unproved("a limb has stray low bits")
        values = [value // form.scale for value in values]
        for limb, value, ends in zip(limbs, values, form.bounds[:checked], strict=False):
            if (checked < len(limbs) or isinstance(limb, Node)) and not known.is_within(
                value, *ends
            ):
                raise Unproved("a limb may be out of bounds")
        return weighted_sum(values, form.places)

    def _prove_start(self) -> int:
        """f is p, g the element, and d zero. Returns e."""
        known = Integers()
        element, a = self._conversions.reduced(known)
        if element != self._a:
            raise Unproved("what is inverted is not the element")
        numbers = [one.given[at::2] for one in self._passes[:2] for at in (0, 1)]
        f, g, d, e = (self._value(known, limbs, len(limbs)) for limbs in numbers)
        if f - P or d or e.step or not 0 < e.constant < P or not is_zero(known, g - a):
            raise Unproved(WRONG_START)
        return e.constant

    def _prove_matrix(
        self, zeta: _Cut, lowest: list[Value], nodes: list[Node]
    ) -> tuple[_Cut, list[_Cut]]:
        """Returns the next zeta, and the matrix by rows."""
        form, sign = self._form, -1 if self._form.is_assembly else 1
        f, g = (x if isinstance(x, list) else self._constant(x) for x in map(_cut_of, lowest))
        state, ends, scale = [zeta, f, g], form.bounds[0], form.scale
        known, matrix = Integers(), [polynomial(each) for each in (1, 0, 0, 1)]
        for _ in range(form.bits // _PACKED_STEPS):
            state[3:] = sign, sign << 16
            for _ in range(_PACKED_STEPS):
                state, nodes = _prove_step(state, ends, scale, nodes)
                ends, scale = (0, 2**32 - 1), 1
            # A step at most doubles these bounds, and never reaches the lower one.
            u, v, q, r = (known.free(1 - 2**_PACKED_STEPS, 2**_PACKED_STEPS) for _ in range(4))
            _given(known, state[3], u + v * 2**16, sign)
            _given(known, state[4], q + r * 2**16, sign)
            matrix = [
                x * matrix[i] + y * matrix[i + 2] for x, y in ((u, v), (q, r)) for i in (0, 1)
            ]
        found = [[n for n in nodes if n.size == 4 and known.holds(n, x, 32)] for x in matrix]
        if not all(found):
            raise Unproved("the matrix is not that of the division steps")
        return state[0], [*found]

    def _constant(self, limb: int) -> int:
        return Integers().signed(limb, self._form.size).constant // self._form.scale

    def _prove_pass(self, one: _Pass, row: list[_Cut], index: int) -> None:
        known, unit = Integers(), 2**self._form.bits
        u, v = (_given(known, *pair) for pair in zip(row, known.row(-unit, unit), strict=True))
        x, y = (self._assumed(known, one.given[at::2]) for at in (0, 1))
        new = self._value(known, one.left[index::2], len(self._form.places) - 1)
        excess = known.expanded(new * unit - u * x - v * y)
        multiples = (
            known.expanded(variable(number) + offset) * P
            for number, (low, high, source, *_) in enumerate(known.variables)
            for offset in (0, -unit // 2)
            if source and -unit < low + offset and high + offset < unit
        )
        if excess and excess not in multiples:
            raise Unproved(WRONG_PASS)

    def _prove_end(self, fg: _Pass, de: _Pass, f: int, first_e: int) -> None:
        """The result is f d over the first e. If f is p, then d is zero modulo p, and any multiple
        of it will do."""
        known, form, layout = Integers(), self._form, self._calls.layout
        low = form.bounds[0][0]
        lowest = (f - low) % 2**form.bits + low
        known.cut(fg.fresh[:1], lowest * form.scale)
        d, _ = (self._assumed(known, de.fresh[at::2]) for at in (0, 1))
        if form.is_assembly:
            last = self._passes[-1]
            for fresh, left in zip(last.fresh[::2], last.left[::2], strict=True):
                known.cut([fresh], known.word(left))
            limbs = [known.unsigned(limb, layout.limb_bytes) for limb in self._results]
            places, bounds = layout.places, layout.tight
        elif each := self._conversions.bytes_of.get(tuple(self._results)):
            limbs = [known.unsigned(byte, 1) for byte in each]
            places, bounds = tuple(range(0, 256, 8)), ((0, 255),) * 31 + ((0, 127),)
        else:
            raise Unproved("the result does not come from its bytes")
        if not all(known.is_within(x, *ends) for x, ends in zip(limbs, bounds, strict=True)):
            raise Unproved("a limb may be out of bounds")
        factor = f if f != P else lowest if form.is_assembly else 1
        if not is_zero(known, weighted_sum(limbs, places) * first_e - d * factor, P):
            raise Unproved(WRONG)


def _prove_step(
    state: list[_Cut], ends: tuple[int, int], scale: int, nodes: list[Node]
) -> tuple[list[_Cut], list[Node]]:
    """Of zeta, f, g and the two rows. Finds the nodes that hold the next state, whatever the sign
    of delta and the parity of g are. Returns them, and the nodes that are left."""
    cases = []
    for is_positive, is_odd in product((False, True), (0, 1)):
        if isinstance(state[0], int) and is_positive != (state[0] < 0):
            continue
        known = Integers()
        zeta = known.free(-_MOST_DELTA, -1) if is_positive else known.free(0, _MOST_DELTA)
        f, g = (known.free(ends[0] // 2, ends[1] // 2) * 2 + bit for bit in (1, is_odd))
        values = zeta, f, g, known.free(0, 2**32 - 1), known.free(0, 2**32 - 1)
        scales = 1, scale, scale, 1, 1
        zeta, f, g, *rows = (_given(known, *x) for x in zip(state, values, scales, strict=True))
        zeta, (f, g), rows = division_step(is_positive and is_odd == 1, is_odd, zeta, (f, g), rows)
        cases.append((known, (zeta, f // 2, g // 2, *rows)))
    found: list[list[Node]] = [[] for _ in state]
    for count, node in enumerate(nodes, 1):
        # Halving leaves the top bit of g behind.
        for index, bits in enumerate((32, 32, 31, 32, 32)):
            if node.size == 4 and all(known.holds(node, new[index], bits) for known, new in cases):
                found[index].append(node)
        if all(found):
            del found[2][1:]
            return [*found], nodes[count:]
    raise Unproved(WRONG_STEP)
