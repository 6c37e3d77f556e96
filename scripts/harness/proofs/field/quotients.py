"""Divides polynomials by powers of two, as carries, shifts and masks do.

Whatever the rules below do not settle gets two variables: the quotient, and a name for the
remainder. The same bits must get the same variables however the code takes them, or they would not
cancel.
"""

from math import gcd

from .bounds import Bounds, Variable
from .polynomials import Polynomial, polynomial, variable

Division = tuple[Polynomial, Polynomial]


class Quotients(Bounds):
    def __init__(self) -> None:
        super().__init__()
        self.divisions: dict[tuple[Polynomial, int], Division] = {}
        # By a remainder's name: its dividend and divisor, and whether its quotient is dropped.
        self._remainders: dict[Polynomial, tuple[Polynomial, int, bool]] = {}
        self._signs: dict[Polynomial, Polynomial] = {}
        self._names: dict[Polynomial, Polynomial] = {}

    def named(self, a: Polynomial) -> Polynomial:
        """As one term, which keeps a product short."""
        if len(a.terms) < 2:
            return a
        common = gcd(*a.terms.values())
        a //= common
        if a not in self._names:
            self._names[a] = self.add(Variable(*self.interval(a), a))
        return self._names[a] * common

    def choice_in(self, *polynomials: Polynomial) -> int | None:
        """Their only variable, if that has two values."""
        numbers = [number for a in polynomials for number in a.variables]
        if not numbers or min(numbers) != max(numbers):
            return None
        only = self.variables[numbers[0]]
        return numbers[0] if only.high - only.low == 1 else None

    def ends(self, number: int) -> tuple[int, int]:
        return self.variables[number].low, self.variables[number].high

    def either(self, number: int, at_low: int, at_high: int) -> Polynomial:
        return (variable(number) - self.variables[number].low) * (at_high - at_low) + at_low

    def divide(self, a: Polynomial, divisor: int, is_dropped: bool = False) -> Division:
        """The quotient and the remainder. `is_dropped` says that the code has only the latter."""
        low, high = self.interval(a)
        if low // divisor == high // divisor:
            return polynomial(low // divisor), a - low // divisor * divisor
        if (division := self.divisions.get((a, divisor))) is None:
            division = self._by_rule(a, divisor, is_dropped)
            division = division or self._by_variables(a, divisor, low, high, is_dropped)
            self.divisions[a, divisor] = division
        return division

    def narrow(self, number: int) -> None:
        low, high, source, divisor, _ = old = self.variables[number]
        if source is not None and divisor > 1:
            low, high = self.settle(source, divisor, low, high)
            self.variables[number] = old._replace(low=low, high=high)
            if low == high:
                self.fix(number, low)

    def settle(self, a: Polynomial, divisor: int, low: int, high: int) -> tuple[int, int]:
        """Narrows the bounds of a quotient that is meant to be 0, or else -1."""
        if low < 0 <= high and self.is_at_most(a * -1, 0):
            low = 0
        if low == 0 < high <= 2 and self.is_at_most(a, divisor - 1):
            high = 0
        if (low, high) == (-1, 0) and self._relaxes_to(a, -1):
            high = -1
        return low, high

    def _by_rule(self, a: Polynomial, divisor: int, is_dropped: bool) -> Division | None:
        if divisor == 1:
            return a, polynomial(0)
        if (common := gcd(divisor, a.step)) > 1:
            quotient, rest = self.divide(a // common, divisor // common, is_dropped)
            return quotient, rest * common + a.constant % common
        if (number := self.choice_in(a)) is not None:
            first, second = (a.given(number, end).constant // divisor for end in self.ends(number))
            quotient = self.either(number, first, second)
            return quotient, a - quotient * divisor

        # Bits of a remainder are bits of its dividend.
        if len(a.terms) == 1 and (origin := self._remainders.get(a // a.step)):
            source, modulus, was_dropped = origin
            is_known = (source * a.step, divisor) in self.divisions
            if modulus % divisor == 0 and (was_dropped or is_known):
                quotient, rest = self.divide(source * a.step, divisor, is_dropped)
                above = self.divisions[source, modulus][0] * (a.step * modulus // divisor)
                return quotient - above, rest

        # Small negative numbers have factors near a multiple of the divisor.
        near = a % divisor
        if near == a:
            return None
        whole = (a - near) // divisor
        low, high = self.interval(near)
        if is_dropped or low // divisor == high // divisor:
            quotient, rest = self.divide(near, divisor, is_dropped)
            return whole + quotient, rest
        # The code may recover a long carry that it dropped, from a rougher product.
        carries = [self.variables[number] for number in whole.variables]
        if (
            any(c.is_dropped and c.high > 1 for c in carries)
            and len(near.terms) > 1
            and self.is_within(near, 0, divisor - 1)
        ):
            return whole, self.add(Variable(0, divisor - 1, near))
        if multiples := Polynomial((m, f) for m, f in a.terms.items() if m and f % divisor == 0):
            quotient, rest = self.divide(a - multiples, divisor)
            return multiples // divisor + quotient, rest
        return None

    def _by_variables(
        self, a: Polynomial, divisor: int, least: int, most: int, is_dropped: bool
    ) -> Division:
        low, high = least // divisor, most // divisor
        is_sign = (low, high) == (-1, 0)
        [(monomial, factor), *others] = a.terms.items()
        inner = self.variables[monomial[0]] if (len(monomial), factor) == (1, 1) else None
        if is_sign and a in self._signs:
            quotient = self._signs[a]
        elif not others and inner and inner.source and inner.divisor > 1:
            quotient = self.divide(inner.source, inner.divisor * divisor, is_dropped)[0]
        else:
            if is_dropped:
                low, high = self.settle(a, divisor, low, high)
            quotient = polynomial(low)
            if low < high:
                quotient = self.add(Variable(low, high, a, divisor, is_dropped))
            if is_sign:
                self._signs[a] = quotient

        least, most = max(least - high * divisor, 0), min(most - low * divisor, divisor - 1)
        # No square is a little below a multiple of the divisor.
        if not others and divisor <= 256 and len(monomial) == 2 and monomial[0] == monomial[1]:
            most = max(factor * root**2 % divisor for root in range(divisor))
        rest = self.add(Variable(least, most, a - quotient * divisor))
        if low < high:
            self._remainders[rest] = a, divisor, is_dropped
        return quotient, rest
