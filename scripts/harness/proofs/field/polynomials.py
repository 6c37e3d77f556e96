"""Polynomials with integer factors, in numbered variables."""

from collections.abc import Iterable
from math import gcd

# The sorted numbers of its variables.
Monomial = tuple[int, ...]


class Polynomial:
    __slots__ = ("terms",)

    def __init__(self, terms: Iterable[tuple[Monomial, int]] = ()) -> None:
        self.terms: dict[Monomial, int] = {}
        for monomial, factor in terms:
            if total := self.terms.pop(monomial, 0) + factor:
                self.terms[monomial] = total

    def __add__(self, other: "Polynomial | int") -> "Polynomial":
        return Polynomial([*self.terms.items(), *polynomial(other).terms.items()])

    def __sub__(self, other: "Polynomial | int") -> "Polynomial":
        return self + other * -1

    def __mul__(self, other: "Polynomial | int") -> "Polynomial":
        if isinstance(other, int):
            return Polynomial([(monomial, f * other) for monomial, f in self.terms.items()])
        return Polynomial(
            (tuple(sorted(first + second)), a * b)
            for first, a in self.terms.items()
            for second, b in other.terms.items()
        )

    def __floordiv__(self, divisor: int) -> "Polynomial":
        """Of each factor. That is the value's quotient if the divisor divides `step`."""
        return Polynomial([(monomial, f // divisor) for monomial, f in self.terms.items()])

    def __mod__(self, modulus: int) -> "Polynomial":
        """With the factors nearest to zero."""
        half = modulus // 2
        return Polynomial([(m, (f + half) % modulus - half) for m, f in self.terms.items()])

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Polynomial) and self.terms == other.terms

    def __hash__(self) -> int:
        return hash(frozenset(self.terms.items()))

    def __bool__(self) -> bool:
        return bool(self.terms)

    @property
    def constant(self) -> int:
        return self.terms.get((), 0)

    @property
    def degree(self) -> int:
        return max(map(len, self.terms), default=0)

    @property
    def step(self) -> int:
        """Any two of its values differ by a multiple of this."""
        return gcd(*[factor for monomial, factor in self.terms.items() if monomial])

    @property
    def variables(self) -> set[int]:
        return {number for monomial in self.terms for number in monomial}

    def given(self, number: int, value: int) -> "Polynomial":
        return Polynomial(
            (
                tuple(each for each in monomial if each != number),
                f * value ** monomial.count(number),
            )
            for monomial, f in self.terms.items()
        )


def polynomial(value: Polynomial | int) -> Polynomial:
    return Polynomial([((), value)]) if isinstance(value, int) else value


def variable(number: int) -> Polynomial:
    return Polynomial([((number,), 1)])


def weighted_sum(parts: Iterable[Polynomial], places: Iterable[int]) -> Polynomial:
    pairs = zip(parts, places, strict=True)
    return Polynomial((m, f << place) for part, place in pairs for m, f in part.terms.items())
