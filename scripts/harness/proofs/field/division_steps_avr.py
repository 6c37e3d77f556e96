"""Proves an AVR's inversion, on the facts that division_steps.py trusts, and on two more:

- F = 2^(k + 8) f + v after k steps, where 2^k f = u p + v a and |v| <= 2^k. So F is below
  2^(k + 263) in size, and rounding F / 2^(k + 8) gives f. G likewise holds g.
- Negating both f and g changes no step, and no matrix.

Unknown values replace the registers around each step, and F and G around each batch.
"""

from collections.abc import Sequence
from itertools import pairwise, product
from typing import NamedTuple

from ...curve25519.integers import P
from ...memory import Buffer
from ..interpreter.running import Run
from ..lifting import Place
from ..verdicts import Unproved
from .calls import Calls, Conversions
from .congruence import WRONG
from .division_steps import WRONG_PASS, WRONG_START, WRONG_STEP, division_step
from .expressions import Node, Value
from .integers import Integers
from .polynomials import weighted_sum

_BATCHES, _BATCH_STEPS = 85, 7
_STEPS = _BATCHES * _BATCH_STEPS
_FIRST_BYTES, _BYTES = 33, 76
# The two bytes of zeta, the negated matrix by rows, and the low bits of f and g.
_REGISTERS = [f"r{number}" for number in range(14, 22)]


class _Cut(NamedTuple):
    old: list[Value]
    fresh: list[Node]


class AvrInversion:
    def __init__(self, c: Calls) -> None:
        """The routines that have rules must be trusted."""
        if {*c.layout.tight, *c.layout.loose} != {(0, 255)}:
            raise Unproved("not all bytes make a tight element")
        self._calls = c
        # The first has the start, and each other what a batch has left.
        self._numbers: list[_Cut] = []
        # Before and after each step.
        self._registers: list[_Cut] = []
        self._a = c.elements(c.layout.loose)
        self._results = c.call("invert", self._a, self._a, on=self._on)

    def prove(self) -> None:
        numbers, registers, each = self._numbers, self._registers, 2 * _BATCH_STEPS
        if (len(numbers), len(registers)) != (_BATCHES + 1, 2 * _STEPS):
            raise Unproved(f"it does not take {_STEPS} division steps in {_BATCHES} batches")
        self._prove_start()
        zeta: Sequence[Value] = [255, 255]
        for batch, (before, _) in enumerate(pairwise(numbers)):
            cuts = registers[each * batch :][:each]
            links = zip(cuts[1::2], cuts[2::2], strict=False)
            if cuts[0].old[:6] != [*zeta, 255, 0, 0, 255] or any(
                a.fresh != b.old for a, b in links
            ):
                raise Unproved("a division step starts from the wrong state")
            for at in 0, 1:
                low = before.fresh[_BYTES * at :]
                _prove_low_bits(cuts[0].old[6 + at], low, _BATCH_STEPS * (batch + 1))
            zeta = cuts[-1].fresh[:2]
        # With the same unknown values, most expressions are the same ones, and are read once.
        names = self._names(len(_REGISTERS))
        steps = zip(registers[::2], registers[1::2], strict=True)
        for new in {self._renamed(b.old, a.fresh, names) for a, b in steps}:
            _prove_step(names, new)
        for row in 0, 1:
            self._prove_passes(row)
        for f, is_negative in *product((1, -1), (0, 1)), (P, 0), (-P, 0):
            self._prove_end(f, is_negative)

    def _on(self, run: Run[Node]) -> None:
        c, name = self._calls, self._calls.prefix + "avr_division_steps"
        named, lines = c.lifter.reader.registers, c.machine.image.lines
        registers, room = [named[each] for each in _REGISTERS], list[Buffer]()
        self._conversions = Conversions(c, run)

        def cut(cuts: list[_Cut], places: Sequence[Buffer | Place]) -> None:
            cuts.append(_Cut(list(map(run.read, places)), c.fill(run, places)))

        def enter() -> None:
            room[:] = c.places(run.read(Place(named["r24"].address, 2)), 1, 2 * _BYTES)
            cut(self._numbers, room)

        # Any other addresses would be as sound.
        first = {line.mnemonic: line for line in reversed(lines) if line.label == name}
        if not first.keys() >= {"brne", "cp"}:
            raise Unproved("the loops of the division steps were not found")
        loop = first["brne"]
        for address in loop.address, loop.address + loop.size + int(loop.operands[1:]):
            run.watched[address] = lambda: cut(self._registers, registers)
        run.watched[first["cp"].address] = lambda: cut(self._numbers, room)
        run.watched[loop.address - loop.offset] = enter

    def _names(self, count: int) -> list[Node]:
        return [self._calls.domain.unknown(8, 1) for _ in range(count)]

    def _renamed(self, values: list[Value], old: list[Node], new: list[Node]) -> tuple[Value, ...]:
        return tuple(self._calls.given(values, dict(zip(old, new, strict=True))))

    def _prove_start(self) -> None:
        """F = 256 p and G = 256 a + 1, where a is the element times 2 for each step."""
        known = Integers()
        for limb in self._a:
            known.unknown(limb, 0, 255)
        element, a = self._conversions.reduced(known)
        f, g = (known.number(self._numbers[0].old[at:][:_FIRST_BYTES]) for at in (0, _BYTES))
        scaled = self._calls.value(known, element) - known.number(self._a) * 2**_STEPS
        if f - 256 * P or g - a * 256 - 1 or scaled % P:
            raise Unproved(WRONG_START)

    def _prove_passes(self, row: int) -> None:
        """The numbers are signed, and grow by a byte until they are kept modulo 2^608."""
        known, names = Integers(), self._names(2 + 2 * _BYTES)
        # An entry may be 128, but not -128. So its negative is a signed byte.
        entries = known.row(-128, 127)
        for node, entry in zip(names, entries, strict=False):
            known.cut([node], entry)
        for node in names[2:]:
            known.unknown(node, 0, 255)
        passes = set()
        for batch, (before, after) in enumerate(pairwise(self._numbers)):
            matrix = self._registers[2 * _BATCH_STEPS * (batch + 1) - 1].fresh[2:6]
            new = after.old[_BYTES * row :][: min(_FIRST_BYTES + batch + 1, _BYTES)]
            new = [*self._renamed(new, matrix[2 * row :][:2] + before.fresh, names)]
            passes.add((min(_FIRST_BYTES + batch, _BYTES), tuple(new)))
        for count, each in passes:
            excess = known.number(each)
            for entry, at in zip(entries, (2, 2 + _BYTES), strict=True):
                old = names[at:][:count]
                sign = known.split(known.word(old[-1]), 7)[0]
                excess -= entry * (known.number(old) - sign * 256**count)
            if known.expanded(excess) % 256 ** len(each):
                raise Unproved(WRONG_PASS)

    def _prove_end(self, f: int, is_negative: int) -> None:
        """F = 2^603 f + v gives f v. If f is +-p, then v is zero."""
        known, (*low, top) = Integers(), self._numbers[-1].fresh[:_BYTES]
        for node in low:
            known.unknown(node, 0, 255 * (f % P != 0))
        known.cut([top], ((f << _STEPS + 8 >> 8 * len(low)) - is_negative) % 256)
        v = known.number(low) - is_negative * 256 ** len(low)
        excess = known.expanded(self._calls.value(known, self._results) - v * f) % P
        if not known.is_within(excess, 0, 0):
            raise Unproved(WRONG)


def _prove_low_bits(got: Value, number: list[Node], place: int) -> None:
    """It has the seven bits above that place, rounded."""
    known, bits = Integers(), []
    for node in number[place // 8 :][:2]:
        bits += [known.free(0, 1) for _ in range(8)]
        known.cut([node], weighted_sum(bits[-8:], range(8)))
    rounded = known.split(weighted_sum(bits[place % 8 :][:8], range(8)) + 1, 8)[1]
    if not known.holds(got, known.split(rounded, 1)[0], _BATCH_STEPS):
        raise Unproved("a batch starts from the wrong bits")


def _prove_step(old: list[Node], new: Sequence[Value]) -> None:
    for is_positive, is_odd in product((False, True), (0, 1)):
        known = Integers()
        ends = (0, 255), (-8, -1) if is_positive else (0, 8), *[(0, 255)] * 4
        low, high, u, v, q, r = (
            known.unknown(x, *pair) for x, pair in zip(old, ends, strict=False)
        )
        f, g = (known.free(0, 127) * 2 + bit for bit in (1, is_odd))
        known.cut(old[6:7], f)
        known.cut(old[7:], g)
        swaps = is_positive and is_odd == 1
        zeta, (u, q), (v, r), (f, g) = division_step(
            swaps, is_odd, low + high * 256, (u, q), (v, r), (f, g)
        )
        wanted = zeta, known.split(zeta, 8)[0], u, v, q, r, f // 2, g // 2
        # Halving leaves the top bit of g behind.
        if not all(map(known.holds, new, wanted, [8] * 7 + [7])):
            raise Unproved(WRONG_STEP)
