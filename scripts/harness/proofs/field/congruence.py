"""Shows that polynomials in limbs and carries are right modulo p."""

from collections.abc import Sequence

from ...curve25519.integers import P
from ..verdicts import Unproved
from .polynomials import Polynomial, polynomial, variable
from .quotients import Quotients

WRONG = "the result is wrong modulo p, or a dropped carry may be set"


def is_zero(known: Quotients, a: Polynomial, modulus: int = 0) -> bool:
    """What does not cancel is carries that went astray. Bounds must show them to be zero."""
    a = known.expanded(a)
    a = a % modulus if modulus else a
    sources = [known.variables[number].source for number in a.variables]
    if None in sources:
        return False
    # What was found too late for one quotient may have left the next with a wrong sign.
    behind = {number for source in sources if source for number in source.variables}
    signed = {number for number in behind if known.ends(number)[0] < 0 < known.ends(number)[1]}
    for number in sorted(a.variables | signed):
        known.narrow(number)
    a = known.expanded(a)
    return known.is_within(a % modulus if modulus else a, 0, 0)


class Elements:
    """Follows a formula of many products, which would be too long to write out in limbs.

    The products in a result are a quadratic form, and Lagrange's method writes that as a sum of
    products of linear forms. Those are whole elements again, and are followed in their turn.
    """

    def __init__(self, known: Quotients) -> None:
        self._known = known
        self._given: list[tuple[Polynomial, Polynomial]] = []
        self._values: dict[Polynomial, Polynomial] = {}

    def give(self, limbs: Polynomial, value: Polynomial) -> None:
        """`limbs` is a sum of free variables, of which the first weighs one."""
        self._given.append((limbs, value))

    def value(self, a: Polynomial) -> Polynomial:
        """Modulo p, in terms of the given values."""
        a, result = self._known.expanded(a, in_products=False) % P, polynomial(0)
        while products := [monomial for monomial in a.terms if len(monomial) == 2]:
            i, j = next(((i, j) for i, j in products if i == j), products[0])
            u, v = (_derivative(a, products, number) for number in (i, j))
            scale = pow(a.terms[i, j] * (4 if i == j else 1), -1, P)
            a = (a - u * v * scale) % P
            result += self._factor(u) * self._factor(v) * scale
        for limbs, value in self._given:
            if factor := a.terms.get(min(limbs.terms), 0):
                a, result = (a - limbs * factor) % P, result + value * factor
        if a.step:
            raise Unproved(WRONG)
        return (result + a) % P

    def _factor(self, a: Polynomial) -> Polynomial:
        scale = a.terms[min(a.terms)]
        a = a * pow(scale, -1, P) % P
        if a not in self._values:
            self._values[a] = self.value(a)
        return self._values[a] * scale % P


def _derivative(a: Polynomial, products: Sequence[tuple[int, ...]], number: int) -> Polynomial:
    parts = (variable(m[1 - at]) * a.terms[m] for m in products for at in (0, 1) if m[at] == number)
    return sum(parts, polynomial(0))
