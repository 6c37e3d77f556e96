"""Variables that stand for integers, and what follows about polynomials in them.

A variable is free, or a name for a polynomial in older ones, or the quotient of such a polynomial.
To bound a polynomial, its variables give way to older ones, from the newest. The carries of a long
sum then cancel, and leave the sum itself.
"""

from collections.abc import Callable, Iterator
from heapq import heappop, heappush
from math import gcd
from typing import NamedTuple

from .polynomials import Monomial, Polynomial, polynomial, variable

_SCALE = 1 << 640
_ROUNDED_STEPS = 12
# What a case's condition may weigh: nothing, or about what lies below a carry that comes round from
# the half or the top of an element. Any weight is sound.
_WEIGHTS = 0, 2**129, 2**224


class Variable(NamedTuple):
    # Inclusive.
    low: int
    high: int
    # It equals this over the divisor, rounded down.
    source: Polynomial | None = None
    divisor: int = 1
    # Whether the code throws this quotient away.
    is_dropped: bool = False


class Bounds:
    def __init__(self, variables: list[Variable] | None = None) -> None:
        self.variables = variables or []

    def add(self, new: Variable) -> Polynomial:
        self.variables.append(new)
        return variable(len(self.variables) - 1)

    def fix(self, number: int, value: int) -> None:
        self.variables[number] = Variable(value, value, polynomial(value))

    def interval(self, a: Polynomial) -> tuple[int, int]:
        """Term by term."""
        least = most = 0
        for monomial, factor in a.terms.items():
            low, high = self._interval(monomial)
            least += factor * (low if factor > 0 else high)
            most += factor * (high if factor > 0 else low)
        return least, most

    def is_within(self, a: Polynomial, low: int, high: int) -> bool:
        return self.is_at_most(a, high) and self.is_at_most(a * -1, -low)

    def is_at_most(self, a: Polynomial, limit: int) -> bool:
        """False if that was not shown."""
        if (step := a.step) > 1:
            a, limit = (a - a.constant) // step, (limit - a.constant) // step
        return self._relaxes_to(a, limit) or any(
            self._holds_either_way(a, limit, number) for number in self._worth_splitting(a)
        )

    def expanded(self, a: Polynomial, in_products: bool = True) -> Polynomial:
        """Without names, or only with those in products."""
        choose = self._newest_name if in_products else self._lone_name
        rewriting = _Rewriting(a, choose, self._interval)
        for number, monomial, factor in rewriting.terms_to_replace():
            rewriting.replace(number, monomial, factor, self._source(number))
        return Polynomial(rewriting.terms.items())

    def _relaxes_to(self, a: Polynomial, limit: int) -> bool:
        rewriting = _Rewriting(a * _SCALE, self._newest_name_or_lone_quotient, self._interval)
        terms, limit = rewriting.terms, limit * _SCALE
        for step, (number, monomial, factor) in enumerate(rewriting.terms_to_replace()):
            # Between two multiples of their common divisor, the terms take no value.
            if step < _ROUNDED_STEPS:
                common = gcd(*[each for key, each in terms.items() if key])
                limit += common - 1 - (limit - terms.get((), 0)) % common
            if rewriting.most <= limit:
                return True
            source, divisor = self._source(number), self.variables[number].divisor
            # Products of products would never end.
            if factor % divisor == 0 and (len(monomial) == 1 or source.degree < 2):
                rewriting.replace(number, monomial, factor, source, divisor)
                rewriting.add((), max(-factor // divisor, 0) * (divisor - 1))
        return rewriting.most <= limit

    def _worth_splitting(self, a: Polynomial) -> Iterator[int]:
        """The newest carry that it depends on, and the newest sign."""
        behind, kinds = a.variables, {False, True}
        for number in range(max(behind, default=-1), -1, -1):
            low, high, source, divisor, is_dropped = self.variables[number]
            if number in behind and source is not None:
                behind |= source.variables
                if divisor > 1 and high - low == 1 and is_dropped in kinds:
                    kinds.remove(is_dropped)
                    yield number

    def _holds_either_way(self, a: Polynomial, limit: int, number: int) -> bool:
        """For each value of a quotient that has two."""
        quotient = self.variables[number]
        excess = self._source(number) - quotient.high * quotient.divisor
        for value, condition in (quotient.low, excess * -1 - 1), (quotient.high, excess):
            case = Bounds(self.variables.copy())
            case.fix(number, value)
            # It is not negative in this case, so adding it gives an upper bound.
            condition //= condition.step
            given = a.given(number, value)
            if not any(case._relaxes_to(given + condition * w, limit) for w in _WEIGHTS):
                return False
        return True

    def _source(self, number: int) -> Polynomial:
        source = self.variables[number].source
        assert source is not None
        return source

    def _interval(self, monomial: Monomial) -> tuple[int, int]:
        low = high = 1
        for number in monomial:
            each = self.variables[number]
            if low >= 0 <= each.low:
                low, high = low * each.low, high * each.high
            else:
                corners = low * each.low, low * each.high, high * each.low, high * each.high
                low, high = min(corners), max(corners)
        return low, high

    def _newest_name(self, monomial: Monomial) -> int | None:
        for number in reversed(monomial):
            each = self.variables[number]
            if each.divisor == 1 and each.source is not None:
                return number
        return None

    def _lone_name(self, monomial: Monomial) -> int | None:
        return self._newest_name(monomial) if len(monomial) == 1 else None

    def _newest_name_or_lone_quotient(self, monomial: Monomial) -> int | None:
        if len(monomial) == 1 and self.variables[monomial[0]].source is not None:
            return monomial[0]
        return self._newest_name(monomial)


class _Rewriting:
    """A polynomial that changes term by term, and its upper bound."""

    def __init__(
        self,
        a: Polynomial,
        choose: Callable[[Monomial], int | None],
        interval: Callable[[Monomial], tuple[int, int]],
    ) -> None:
        self.terms: dict[Monomial, int] = {}
        self.most = 0
        self._choose, self._interval = choose, interval
        self._queue: list[tuple[int, Monomial]] = []
        for monomial, factor in a.terms.items():
            self.add(monomial, factor)

    def add(self, monomial: Monomial, change: int) -> None:
        old = self.terms.pop(monomial, 0)
        if new := old + change:
            self.terms[monomial] = new
            if not old and (number := self._choose(monomial)) is not None:
                heappush(self._queue, (-number, monomial))
        low, high = self._interval(monomial)
        self.most += new * (high if new > 0 else low) - old * (high if old > 0 else low)

    def terms_to_replace(self) -> Iterator[tuple[int, Monomial, int]]:
        """Each with the variable that was chosen in it, from the newest."""
        while self._queue:
            negated, monomial = heappop(self._queue)
            if factor := self.terms.get(monomial):
                yield -negated, monomial, factor

    def replace(
        self, number: int, monomial: Monomial, factor: int, source: Polynomial, divisor: int = 1
    ) -> None:
        self.add(monomial, -factor)
        at, factor = monomial.index(number), factor // divisor
        others = monomial[:at] + monomial[at + 1 :]
        for each, times in source.terms.items():
            self.add(tuple(sorted(others + each)) if others else each, factor * times)
