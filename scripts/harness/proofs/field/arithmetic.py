"""Reads expressions as polynomials, for code that multiplies.

A sum or product is left unwrapped for as long as only other sums and products use it.
"""

from collections.abc import Iterator, Mapping, Sequence
from copy import copy
from itertools import accumulate
from typing import Self, TypeVar, cast

from ..interpreter.numbers import calculate
from ..verdicts import Unproved
from .bounds import Variable
from .expressions import Node, Value, behind
from .polynomials import Polynomial, polynomial, weighted_sum
from .quotients import Quotients

_WRAPPING = {"INT_ADD", "INT_SUB", "INT_MULT", "INT_2COMP"}
_FIRST_STEPS = {"INT_CARRY": "INT_ADD", "INT_LESS": "INT_SUB"}
_Copied = TypeVar("_Copied")


class _Split(Exception):
    """The next step needs the value of a variable that has two."""


def _operation(node: Node) -> tuple[str, Sequence[Value], Sequence[int]]:
    """The lifter makes the carry of three operands in two steps. Here it is one."""
    if node.name == "INT_OR":
        for first, second in node.inputs, node.inputs[::-1]:
            if isinstance(first, Node) and isinstance(second, Node) and first.name == second.name:
                orders = (1, -1) if first.name == "INT_CARRY" else (1,)
                for inner, third in (second.inputs[::o] for o in orders if len(second.inputs) == 2):
                    step = (inner.name, inner.inputs) if isinstance(inner, Node) else None
                    if step == (_FIRST_STEPS.get(first.name), first.inputs):
                        return first.name, (*first.inputs, third), (first.sizes[0],) * 3
    return node.name, node.inputs, node.sizes


def _in_turn(nodes: list[Node]) -> list[Node]:
    """Those that are no sums or products, in the order in which they are read.

    A carry or a high half comes with its low part, which would otherwise seem to drop it. A factor
    comes at once, as its name must be older than all of its products."""
    sums: dict[frozenset[Value], int] = {}
    for node in nodes:
        if node.name in _FIRST_STEPS.values():
            a, b = node.inputs
            sums.setdefault(frozenset((a, b)), node.number)
            for inner, other in (a, b), (b, a):
                if isinstance(inner, Node) and inner.name in _FIRST_STEPS.values():
                    sums.setdefault(frozenset((*inner.inputs, other)), node.number)

    def turn(node: Node) -> int:
        name, inputs, _ = _operation(node)
        if name in ("INT_CARRY", "INT_LESS", "INT_LESSEQUAL"):
            return min(node.number, sums.get(frozenset(inputs), node.number)) - 1
        if name == "JOIN" or (name == "SUBPIECE" and inputs[1]):
            return max(value.number for value in inputs if isinstance(value, Node))
        return node.number

    return sorted((node for node in nodes if node.name not in _WRAPPING), key=turn)


def _apart(original: _Copied) -> _Copied:
    new = copy(original)
    vars(new).update({name: copy(value) for name, value in vars(original).items()})
    return new


class Arithmetic:
    def __init__(self, inputs: Mapping[Node, tuple[int, int]]) -> None:
        """The inputs, with their bounds, become the first variables."""
        self.known = Quotients()
        self._exact = {node: self.known.add(Variable(*ends)) for node, ends in inputs.items()}
        # Right but for a multiple of the word's modulus.
        self._unwrapped = self._exact.copy()

    def cases(self, results: Sequence[Value]) -> Iterator[Self]:
        """Together they cover all inputs. In each, `exact` gives the results."""
        return self._cases(_in_turn(behind(results, lambda node: _operation(node)[1])))

    def exact(self, value: Value) -> Polynomial:
        if isinstance(value, int):
            return polynomial(value)
        if value not in self._exact:
            self._exact[value] = self.known.divide(self._raw(value), 256**value.size, True)[1]
        return self._exact[value]

    def _cases(self, nodes: list[Node]) -> Iterator[Self]:
        for index, node in enumerate(nodes):
            try:
                self._raw(node)
            except _Split as split:
                (number,) = split.args
                for value in self.known.ends(number):
                    yield from self._given(number, value)._cases(nodes[index:])
                return
        yield self

    def _given(self, number: int, value: int) -> Self:
        case = _apart(self)
        case.known = _apart(self.known)
        case.known.fix(number, value)
        for values in case._exact, case._unwrapped:
            values |= {
                n: a.given(number, value) for n, a in values.items() if number in a.variables
            }
        return case

    def _raw(self, node: Node) -> Polynomial:
        if node not in self._unwrapped:
            self._unwrapped[node] = self._evaluate(*_operation(node), node.size)
        return self._unwrapped[node]

    def _congruent(self, value: Value) -> Polynomial:
        """Exact if the code has the carry out of it, or has needed it so."""
        if isinstance(value, int) or value in self._exact:
            return self.exact(value)
        raw = self._raw(value)
        return self.exact(value) if (raw, 256**value.size) in self.known.divisions else raw

    def _evaluate(
        self, name: str, inputs: Sequence[Value], sizes: Sequence[int], size: int
    ) -> Polynomial:
        if name == "UNKNOWN":
            raise Unproved("the result depends on uninitialised state")
        known, modulus = self.known, 1 << 8 * sizes[0]
        if name == "JOIN":
            places = accumulate((8 * each for each in sizes[:-1]), initial=0)
            return weighted_sum(map(self.exact, inputs), places)
        if name == "INT_MULT" and all(isinstance(value, Node) for value in inputs):
            a, b = map(self.exact, inputs)
            return known.named(a) * known.named(b) if a.step and b.step else a * b
        if name == "INT_SEXT" or (name == "INT_SRIGHT" and isinstance(inputs[1], int)):
            a = self._congruent(inputs[0])
            a -= known.divide(a + modulus // 2, modulus, True)[0] * modulus
            return a if len(inputs) == 1 else known.divide(a, 1 << cast(int, inputs[1]))[0]
        if name == "INT_XOR":
            # Flipping the top bit is adding it.
            a, b = map(self._congruent, inputs)
            if not b * 2 % modulus:
                return a + b

        values = list(map(self._congruent if name in _WRAPPING else self.exact, inputs))
        tried = None if name in _WRAPPING else self._by_trial(name, values, sizes, size)
        if tried is not None:
            return tried
        a, b = values[0], values[-1]
        match name:
            case "INT_ADD":
                return a + b
            case "INT_SUB":
                return a - b
            case "INT_MULT":
                return a * b
            case "INT_2COMP":
                return a * -1
            case "INT_NEGATE":
                return polynomial(modulus - 1) - a
            case "INT_CARRY" if known.interval(total := sum(values[1:], a))[1] < 2 * modulus:
                return known.divide(total, modulus)[0]
            case "INT_LESS" if (
                known.interval(total := a - sum(values[2:], values[1]))[0] >= -modulus
            ):
                return known.divide(total, modulus)[0] * -1
            case "INT_LESSEQUAL":
                return known.divide(b - a, modulus)[0] + 1
            case "INT_SLESS" if not b:
                return known.divide(a, modulus // 2)[0]
            case "INT_LEFT" if not b.step:
                return known.divide(a * 2 ** min(b.constant, 8 * size), modulus)[1]
            case "INT_RIGHT" | "SUBPIECE" if not b.step:
                bits = min(b.constant * (8 if name == "SUBPIECE" else 1), 8 * sizes[0])
                return known.divide(a, 2**bits)[0] if bits else a
            case "INT_AND" | "INT_OR" | "INT_XOR":
                for one, other in (a, b), (b, a):
                    if (bitwise := self._bitwise(name, one, other, modulus - 1)) is not None:
                        return bitwise
                for number in map(known.choice_in, (b, a)):
                    if number is not None:
                        raise _Split(number)
        raise Unproved(f"{name} has no rule for these operands")

    def _by_trial(
        self, name: str, values: list[Polynomial], sizes: Sequence[int], size: int
    ) -> Polynomial | None:
        """If one or two operands are known, or hang on one choice."""
        if len(values) > 2:
            return None
        if not any(a.step for a in values):
            return polynomial(calculate(name, [a.constant for a in values], sizes, size))
        if (number := self.known.choice_in(*values)) is None:
            return None
        cases = ([a.given(number, end).constant for a in values] for end in self.known.ends(number))
        return self.known.either(number, *(calculate(name, c, sizes, size) for c in cases))

    def _bitwise(self, name: str, a: Polynomial, b: Polynomial, ones: int) -> Polynomial | None:
        is_mask = not b % ones
        if name == "INT_AND" and (is_mask or not b.step):
            return a * (b // ones) if is_mask else self._masked(a, b.constant)
        if name == "INT_XOR" and is_mask and not b.step:
            return b - a if b else a
        if name == "INT_OR" and not b.step:
            return self._masked(a, ones - b.constant) + b
        if name != "INT_AND" and not b % 2 ** self.known.interval(a)[1].bit_length():
            return a + b
        return None

    def _masked(self, a: Polynomial, mask: int) -> Polynomial:
        result = polynomial(0)
        while mask:
            start = mask & -mask
            end = (mask + start) & ~mask
            above = self.known.divide(a, start)[0] if start > 1 else a
            result += self.known.divide(above, end // start)[1] * start
            mask -= end - start
        return result
