"""A circuit in which masks cancel by linear algebra, so that no solver has to find out.

A masked AND is the nine products of three shares with three shares. If each three add up to a bit
of the specification, the nine add up to the product of those two bits. The specification's S-boxes
are built here from the same ANDs as the code's, so that it has this product too. All else is XOR:
a sum of bits is zero if nothing is left once each is replaced, from the newest, by older ones.
"""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, reduce
from itertools import product, starmap

from ..kernels.specifications import Layer, substitution
from ..logic.circuit import Bits, Circuit
from ..verdicts import Unproved

# By the width. "c+aB" adds to bit c the product of a and the inverse of b, and a is the lowest.
# Each part between spaces undoes itself, so the inverse takes them backwards.
_SBOXES = {
    4: "d+ d+bc b+d c+d d+a d+BC d+ b+ad a+c c+bd b+d d+b a+ b+",
    8: "c+ab b+c d+ae c+d e+b a+bd b+a b+ce"
    " a+f b+g c+h f+hG,g+fH,h+gF f+a g+b h+c"
    " c+ab b+c d+aE c+d e+b a+bD b+a b+CE c+ d+ e+",
}
# A counterexample never takes the place of these.
_FIRST_TRIALS = 2**128 - 1


class MaskedCircuit(Circuit):
    def __init__(self) -> None:
        super().__init__()
        # The specification's bits, by their looks.
        self._secrets: dict[int, int] = {}
        # By the looks of two factors in the specification: those, and the terms of their product.
        self._products: dict[frozenset[int], tuple[int, int, Bits]] = {}
        # By node: older bits that are proved to add up to it.
        self._terms: dict[int, Sequence[int]] = {}
        self._studied = 1

    def cut(self, bits: Bits, layer: int) -> Bits:
        for bit in bits:
            self._secrets.setdefault(self._looks([bit])[0], bit)
        return bits

    def guess_secret(self, shares: Sequence[int]) -> int:
        if (secret := self._secrets.get(self._looks(shares)[0])) is None:
            raise Unproved("the shares of the key do not add up to round keys")
        return secret ^ self._looks([secret, *shares])[1]

    def multiply(self, a: int, b: int) -> int:
        """Of the specification. The code may take a ^ b for one of the factors."""
        result, other = self.and_(a, b), self.xor(a, b)
        looks = {bit: self._looks([bit])[0] for bit in (a, b, other)}
        for x, y, terms in (a, b, [result]), (a, other, [result, a]), (b, other, [result, b]):
            self._products[frozenset((looks[x], looks[y]))] = x, y, terms
        return result

    def differing_trial(self, these: Bits, those: Bits) -> int | None:
        pairs = list(zip(these, those, strict=True))
        if all(self.signature(a) == self.signature(b) for a, b in pairs):
            left = self._study_products() or next(filter(None, map(self._sum, pairs)), [])
            if not left:
                return None
            # Inputs on which this is not zero become a trial.
            super().differing_trial([reduce(self.xor, left)], [0])
        for a, b in pairs:
            if difference := self.signature(a) ^ self.signature(b):
                return difference.bit_length() - 1
        raise Unproved("the masks do not cancel")

    def _looks(self, bits: Iterable[int]) -> tuple[int, int]:
        """The signature of their sum, inverted if it is odd; and whether it is."""
        signature = 0
        for bit in bits:
            signature ^= self.signature(bit)
        return (signature ^ -(signature & 1)) & _FIRST_TRIALS, signature & 1

    def _study_products(self) -> Bits:
        """Returns what is left of the first shares that only seem to add up to a factor."""
        for these, those in self._masked_ands():
            looks = self._looks(these)[0], self._looks(those)[0]
            if not (known := self._products.get(frozenset(looks))):
                continue
            a, b, terms = known
            if self._looks([a])[0] != looks[0]:
                a, b = b, a
            flip_a, flip_b = self._looks([a, *these])[1], self._looks([b, *those])[1]
            for zero_sum in (*these, a ^ flip_a), (*those, b ^ flip_b):
                if left := self._sum(zero_sum):
                    return left
                self._learn(zero_sum)
            nine = starmap(self.and_, product(these, those))
            self._learn([*nine, *terms, flip_a * b, flip_b * a, flip_a * flip_b])
        return []

    def _masked_ands(self) -> Iterator[tuple[Bits, set[int]]]:
        """Three bits that each have a product with three others, among the new nodes."""
        partners: dict[int, set[int]] = defaultdict(set)
        first, self._studied = self._studied, self.size()
        for gate in map(self.gate, range(2 * first, 2 * self._studied, 2)):
            if gate and not gate[0]:
                _, a, b = gate
                partners[a].add(b)
                partners[b].add(a)
                if len(partners[a]) >= 3 <= len(partners[b]):
                    these = [x for x in partners[b] if len(partners[x] & partners[a]) >= 3]
                    those = set.intersection(*map(partners.__getitem__, these))
                    if len(these) == len(those) == 3:
                        yield these, those
                        for x, y in product(these, those):
                            partners[x].remove(y)
                            partners[y].remove(x)

    def _learn(self, zero_sum: Sequence[int]) -> None:
        newest, *older = sorted(zero_sum, reverse=True)
        if newest >> 1 > older[0] >> 1:
            self._terms[newest >> 1] = *older, newest & 1

    def _sum(self, bits: Iterable[int]) -> Bits:
        """Variables, ANDs and perhaps a 1 that add up to the same."""
        left, constant = Bits(), 0
        # In order, and each at most once.
        nodes: list[int] = []
        while True:
            for bit in bits:
                constant ^= bit & 1
                at = bisect_left(nodes, node := bit >> 1)
                if at < len(nodes) and nodes[at] == node:
                    del nodes[at]
                elif node:
                    nodes.insert(at, node)
            if not nodes:
                return left + [1] * constant
            if (node := nodes.pop()) in self._terms:
                bits = self._terms[node]
            elif (gate := self.gate(2 * node)) and gate[0]:
                bits = gate[1:]
            else:
                bits = ()
                left.append(2 * node)


@substitution.register
def _substitution(c: MaskedCircuit, table: tuple[int, ...]) -> Layer:
    width = len(table).bit_length() - 1

    def substitute(state: Bits, backwards: bool) -> Bits:
        steps = _checked_steps(table, backwards)
        groups = (state[at : at + width] for at in range(0, len(state), width))
        return [bit for group in groups for bit in _run(c, steps, group)]

    return substitute


@cache
def _checked_steps(table: tuple[int, ...], backwards: bool) -> list[str]:
    c, width, order = MaskedCircuit(), len(table).bit_length() - 1, -1 if backwards else 1
    steps = ",".join(_SBOXES[width].split()[::order]).split(",")
    for pair in enumerate(table):
        before, after = ([value >> i & 1 for i in range(width)] for value in pair[::order])
        if _run(c, steps, before) != after:
            raise Unproved("the gates of an S-box do not give its table")
    return steps


def _run(c: MaskedCircuit, steps: list[str], bits: Bits) -> Bits:
    named = dict(zip("abcdefgh", bits, strict=False))
    for step in steps:
        factors = [named[name.lower()] ^ name.isupper() for name in step[2:]]
        named[step[0]] = c.xor(named[step[0]], reduce(c.multiply, factors) if factors else 1)
    return list(named.values())
