"""Operands that make carries run far, happen twice, or stop one short."""

import random

from ..targets import Target
from .integers import L, P, to_bytes
from .layout import Bounds, Limbs, is_within
from .steps import Stand, Step

# The share of the rounds that a step gets: most where the carries are.
_SHARES = dict.fromkeys(("add", "sub", "add_sub", "mul", "square", "to_bytes"), 3.0)
_SHARES |= {"invert": 0.1, "ladder_steps": 0.1, "point_add": 0.3, "point_double": 0.3}
_SHARES |= dict.fromkeys(("move_if", "square_times", "clear_registers"), 0.1)
_NEAR = [*range(3), 18, 19, 20, 37, 38, 39, 75, 76, 2**32 - 1, 2**32]


def edge_rounds(target: Target, profile: str, step: Step) -> int:
    """The variants that `make test` plays. The profiles share most of their code."""
    host, arm = (400, 120) if profile == "fast" else (50, 60)
    rounds = 60 if target.board == "avr" else arm if target.simulator else host
    return int(rounds * _SHARES.get(step.name, 1))


class EdgeOperands(Stand):
    """They follow from the variant alone, so every stand gets the same."""

    _seeded: int | None = None

    @property
    def _random(self) -> random.Random:
        if self._seeded != self.variant:
            self._seeded, self._generator, self._last = self.variant, random.Random(self.variant), 0
        return self._generator

    def limbs(self, bounds: Bounds) -> Limbs:
        while not is_within(limbs := self._candidate(bounds), bounds):
            pass
        self._last = self.layout.value(limbs)
        return limbs

    def draw(self, size: int) -> bytes:
        """Single bytes count, so that each entry of a comb is looked up."""
        pick, top = self._random.choice, 256**size
        if size == 1:
            return bytes([self.variant % 256])
        multiple = self._random.randrange(top) // L * L
        edge = pick((0, P, L, 2**252, 2**255, 2**256, L * L, L << 256, multiple, multiple))
        edged = to_bytes((edge + pick(_NEAR) * pick((1, -1))) % top, size)
        runs = b"".join(pick((bytes(4), b"\xff" * 4, b"\xff" * 4)) for _ in range(size))[:size]
        plain = self._random.randbytes(size)
        return pick((edged, runs, plain)) if size >= 32 else plain

    def table_elements(self, count: int) -> list[int]:
        """A negation's borrow ends at each word."""
        pick = self._random.choice
        below = (2 ** pick(range(0, 256, 32)) - pick((1, 18, 19)) for _ in range(count))
        return [pick((value, self._runs())) % P for value in below]

    def _runs(self) -> int:
        """Long runs of ones and zeros, which end at the edge of a byte or a word, or anywhere."""
        unit, value = self._random.choice((1, 8, 32)), 0
        for _ in range(self._random.randrange(1, 9)):
            value ^= 2 ** self._random.randrange(0, 257, unit) - 1
        return value

    def _candidate(self, bounds: Bounds) -> Limbs:
        pick, layout = self._random.choice, self.layout
        lowest, highest = zip(*bounds, strict=True)
        near = pick(_NEAR) * pick((1, -1))
        kind = self._random.randrange(10)
        if kind == 0:
            return pick((lowest, highest, highest))
        if kind == 1:
            return [pick(each) for each in bounds]
        if kind == 2:
            return [pick((lo, hi, hi, hi - 1, hi // 2, hi // 2 + 1, 0, 1)) for lo, hi in bounds]
        if kind == 3:
            # Halves and quarters that are equal or nearly so, for Karatsuba's differences.
            part = super().limbs(bounds)[: pick((1, 2, len(bounds) // 4, len(bounds) // 2))]
            return [part[i % len(part)] ^ (pick(range(9)) == 0) for i in range(len(bounds))]
        edge = pick((0, P, 2**255, 2 * P, 2**256, 2 ** self._random.randrange(256)))
        if kind == 4:
            return layout.limbs_of(edge + near)
        if kind == 5:
            # The sum or the difference with the operand before lands on an edge.
            return layout.limbs_of(abs(edge + near + pick((1, -1)) * self._last))
        if kind == 6:
            # So does the product, the square or the scaled sum, once it is reduced.
            wanted = edge + near
            quotient = wanted * pow(self._last, -1, P) if self._last % P else 0
            scaled = (wanted - self._last) * pow(121666, -1, P)
            value = pick((quotient, quotient, pow(wanted, (P + 3) // 8, P), scaled))
            return layout.limbs_of(value % P + pick((0, P)))
        return layout.limbs_of(self._runs()) if kind < 9 else super().limbs(bounds)
