"""Words whose 64-bit sums become those of the specification, in whatever order and pieces the code
adds them up.

A solver stalls on two orders of one sum. But a piece is exactly its two operands less its carry, so
it unfolds into weighted bits, and a carry cancels where the next piece takes it in. What is left
must be the specification's addends, modulo 2^64. Their bits are compared in algebraic normal form.
"""

from collections import defaultdict
from collections.abc import Sequence
from functools import reduce
from operator import xor

from ..logic.circuit import Bits, Circuit
from ..logic.words import Words, bits_of
from ..verdicts import Unproved

# An XOR of products of opaque bits.
_Form = frozenset[frozenset[int]]
_ZERO: _Form = frozenset()
_ONE: _Form = frozenset({frozenset()})
# An AND with more stays opaque.
_MOST_PRODUCTS = 16


class Sums(Words):
    def __init__(self, circuit: Circuit) -> None:
        super().__init__(circuit)
        self.circuit = circuit
        # A piece is its first operand plus its second, less the carry at its top.
        self._pieces: dict[tuple[int, ...], tuple[Bits, Bits, int]] = {}
        self._opaque: set[int] = set()
        self._forms: dict[int, _Form] = {0: _ZERO}
        # By the signature of the bit where a piece may begin: the sum, its addends and the place.
        self._expected: dict[int, tuple[Bits, Sequence[Bits], int]] = {}
        # By a sum's lowest bit and a place: below that, the code's pieces less the addends.
        self._differences: dict[tuple[int, int], dict[_Form, int]] = {}

    def total(self, *addends: Bits) -> Bits:
        """A sum of the specification, which the code must form too, from its lowest piece up."""
        result = reduce(self._add, addends)
        self._opaque.update(bit & ~1 for bit in result)
        for place in range(0, len(result), 8):
            self._expected[self.circuit.signature(result[place])] = result, addends, place
        return result

    def operate(
        self, name: str, values: Sequence[Bits | int], sizes: Sequence[int], size: int
    ) -> Bits | int:
        result = super().operate(name, values, sizes, size)
        if name != "INT_ADD" or isinstance(result, int):
            return result
        a, b = (bits_of(value, size) for value in values)
        if result in (a, b):
            return result
        carry = bits_of(super().operate("INT_CARRY", values, sizes, 1), 1)[0]
        self._opaque.update(bit & ~1 for bit in (*result, carry))
        self._pieces[tuple(result)] = a, b, carry
        # Of the two steps of an addition with carry only one can carry, so their OR is their sum.
        if not any(b[1:]) and (step := self._pieces.get(tuple(a))) and step[2] and carry:
            self._pieces[self.circuit.or_(step[2], carry),] = [step[2]], [carry], 0
        expected = self._expected.get(self.circuit.signature(result[0]))
        return self._merge(result, *expected) if expected else result

    def _add(self, a: Bits, b: Bits) -> Bits:
        size = len(a) // 8
        return bits_of(super().operate("INT_ADD", (a, b), (size, size), size), size)

    def _merge(self, piece: Bits, total: Bits, addends: Sequence[Bits], place: int) -> Bits:
        end, signature = place + len(piece), self.circuit.signature
        below = self._differences.get((total[0], place)) if place else {}
        # A piece that differs in a trial goes on, to give a counterexample.
        if below is None or list(map(signature, piece)) != list(map(signature, total[place:end])):
            return piece
        difference = defaultdict(int, below)
        for addend in addends:
            self._weigh(difference, addend[place:end], -1 << place)
        self._unfold(difference, piece, 1 << place)
        if any(weight % (1 << end) for weight in difference.values()):
            raise Unproved("a sum has other addends than its specification")
        self._differences[total[0], end] = {form: n for form, n in difference.items() if n}
        # The code's gates may be the specification's own, which later sums take whole.
        self._pieces.pop(tuple(total[place:end]), None)
        return total[place:end]

    def _unfold(self, weights: dict[_Form, int], bits: Bits, weight: int) -> None:
        if parts := self._pieces.get(tuple(bits if any(bits[1:]) else bits[:1])):
            self._unfold(weights, parts[0], weight)
            self._unfold(weights, parts[1], weight)
            self._weigh(weights, [parts[2]], -weight << len(bits))
        else:
            self._weigh(weights, bits, weight)

    def _weigh(self, weights: dict[_Form, int], bits: Bits, weight: int) -> None:
        for place, bit in enumerate(bits):
            if form := self._form(bit):
                weights[form] += weight << place

    def _form(self, bit: int) -> _Form:
        if bit & 1:
            return self._form(bit ^ 1) ^ _ONE
        if (form := self._forms.get(bit)) is None:
            form = frozenset({frozenset({bit})})
            if bit not in self._opaque and (gate := self.circuit.gate(bit)):
                these, those = self._form(gate[1]), self._form(gate[2])
                if gate[0]:
                    form = these ^ those
                elif len(these) * len(those) <= _MOST_PRODUCTS:
                    form = reduce(xor, ({x | y} for x in these for y in those), _ZERO)
            self._forms[bit] = form
        return form
