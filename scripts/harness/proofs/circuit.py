"""A graph of AND and XOR gates, in which a new gate that provably equals a cut point becomes it.

A bit is twice its node's number, plus one if it is inverted. Node 0 is false, so 0 and 1 are the
constants. Each node has a signature: its values in many trials, as the bits of one number.
Signatures only suggest what to prove.
"""

import random
from collections.abc import Iterable, Sequence
from functools import cache

from pysat.solvers import Solver

from .verdicts import Unproved

Bits = list[int]
_Gate = tuple[bool, int, int]  # whether it is an XOR, and its inputs

_TRIALS = 256
_DEEPEST_WINDOW = 4
_MOST_LEAVES_TO_ENUMERATE = 18
_MOST_CONFLICTS = 20_000


class Circuit:
    def __init__(self) -> None:
        self._gates: list[_Gate | None] = [None]
        self._known: dict[_Gate, int] = {}
        self._signatures, self._every_trial = [0], (1 << _TRIALS) - 1
        self._layers: dict[int, int] = {}
        self._cut_points: dict[int, int] = {}
        self._random = random.Random(0)

    def variable(self) -> int:
        return self._add(None, self._random.getrandbits(self._every_trial.bit_length()))

    def cut(self, bits: Bits, layer: int) -> Bits:
        """Makes them cut points. Those of lower layers are the leaves of their windows."""
        for bit in bits:
            if bit > 1:
                self._layers.setdefault(bit >> 1, layer)
                self._index(bit)
        return bits

    def signature(self, bit: int) -> int:
        return self._signatures[bit >> 1] ^ (self._every_trial if bit & 1 else 0)

    def gate(self, bit: int) -> _Gate | None:
        """That of its node, or None for a variable."""
        return self._gates[bit >> 1]

    def and_(self, a: int, b: int) -> int:
        if a > b:
            a, b = b, a
        if a == 0 or a == b ^ 1:
            return 0
        return b if a in (1, b) else self._gate((False, a, b))

    def or_(self, a: int, b: int) -> int:
        return self.and_(a ^ 1, b ^ 1) ^ 1

    def xor(self, a: int, b: int) -> int:
        inverted, a, b = (a ^ b) & 1, a & ~1, b & ~1
        if a > b:
            a, b = b, a
        if a in (0, b):
            return a ^ b ^ inverted
        # x ^ (x ^ y) is y, which makes a masked swap mere wiring.
        inner = self._gates[b >> 1]
        if inner and inner[0] and a in inner[1:]:
            return inner[1] ^ inner[2] ^ a ^ inverted
        return self._gate((True, a, b)) ^ inverted

    def differing_trial(self, these: Bits, those: Bits) -> int | None:
        """None only if they are equal for all values of the variables."""
        pairs = list(zip(these, those, strict=True))
        for a, b in pairs:
            if difference := self.signature(a) ^ self.signature(b):
                return difference.bit_length() - 1
        if all(a == b or self._decide(a, b) for a, b in pairs):
            return None
        return self._every_trial.bit_length() - 1

    def variables_behind(self, bits: Bits) -> set[int]:
        return {2 * node for node in self._window(bits, None)[1] if node}

    def _add(self, gate: _Gate | None, signature: int) -> int:
        self._gates.append(gate)
        self._signatures.append(signature)
        return 2 * len(self._gates) - 2

    def _index(self, bit: int) -> None:
        for either in bit, bit ^ 1:
            self._cut_points.setdefault(self.signature(either), either)

    def _gate(self, gate: _Gate) -> int:
        if (bit := self._known.get(gate)) is None:
            a, b = self.signature(gate[1]), self.signature(gate[2])
            signature = a ^ b if gate[0] else a & b
            bit = self._add(gate, signature)
            twin = self._cut_points.get(signature)
            if twin is not None and (self._is_equal_nearby(bit, twin) or self._decide(bit, twin)):
                bit = twin
            self._known[gate] = bit
        return bit

    def _is_equal_nearby(self, bit: int, cut_point: int) -> bool:
        """Equal for any values of a window's leaves, and so for those that they really take."""
        for depth in range(1, _DEEPEST_WINDOW + 1):
            gates, leaves = self._window((bit, cut_point), self._layers[cut_point >> 1] - depth)
            if len(leaves) <= _MOST_LEAVES_TO_ENUMERATE:
                values = dict(zip(leaves, _truth_tables(len(leaves)), strict=True))
                self._evaluate(gates, values)
                difference = values[bit >> 1] ^ values[cut_point >> 1] ^ -((bit ^ cut_point) & 1)
                if difference & (1 << 2 ** len(leaves)) - 1 == 0:
                    return True
            elif self._solve("minisat22", gates, bit, cut_point)[0] is False:
                return True
        return False

    def _decide(self, a: int, b: int) -> bool:
        """On the whole circuit. Inputs that tell them apart become a further trial."""
        gates, variables = self._window((a, b), None)
        can_differ, true_nodes = self._solve("cadical153", gates, a, b)
        if can_differ is None:
            raise Unproved(f"the solver gave up after {_MOST_CONFLICTS} conflicts")
        if can_differ:
            values = dict.fromkeys(range(len(self._gates)), 0)
            values |= dict.fromkeys(true_nodes.intersection(variables), 1)
            self._evaluate([node for node, gate in enumerate(self._gates) if gate], values)
            trial = self._every_trial + 1
            self._every_trial |= trial
            for node, value in values.items():
                self._signatures[node] |= trial * (value & 1)
            self._cut_points.clear()
            for node in self._layers:
                self._index(2 * node)
        return not can_differ

    def _window(self, bits: Iterable[int], layer: int | None) -> tuple[list[int], list[int]]:
        """The gates behind `bits`, in order, back to the leaves: variables, and cut points up to
        `layer`."""
        gates, leaves, seen = [], [], set()
        waiting = [bit >> 1 for bit in bits]
        while waiting:
            if (node := waiting.pop()) not in seen:
                seen.add(node)
                gate = self._gates[node]
                if not gate or (layer is not None and self._layers.get(node, layer + 1) <= layer):
                    leaves.append(node)
                else:
                    gates.append(node)
                    waiting += gate[1] >> 1, gate[2] >> 1
        return sorted(gates), leaves

    def _evaluate(self, gates: Sequence[int], values: dict[int, int]) -> None:
        for node in gates:
            gate = self._gates[node]
            assert gate
            a, b = values[gate[1] >> 1], values[gate[2] >> 1]
            a, b = ~a if gate[1] & 1 else a, ~b if gate[2] & 1 else b
            values[node] = a ^ b if gate[0] else a & b

    def _solve(self, name: str, gates: list[int], a: int, b: int) -> tuple[bool | None, set[int]]:
        """Whether `a` and `b` can differ, or None; and if so, the nodes that are then true."""
        numbers = {0: 1}

        def literal(bit: int) -> int:
            number = numbers.setdefault(bit >> 1, len(numbers) + 1)
            return -number if bit & 1 else number

        clauses = [[-1], [literal(a), literal(b)], [-literal(a), -literal(b)]]
        for node in gates:
            gate = self._gates[node]
            assert gate
            out, x, y = literal(2 * node), literal(gate[1]), literal(gate[2])
            if gate[0]:
                clauses += [-out, x, y], [-out, -x, -y], [out, -x, y], [out, x, -y]
            else:
                clauses += [-out, x], [-out, y], [out, -x, -y]
        with Solver(name, bootstrap_with=clauses) as solver:
            solver.conf_budget(_MOST_CONFLICTS)
            can_differ = solver.solve_limited()
            model = set(solver.get_model()) if can_differ else set()
        return can_differ, {node for node, number in numbers.items() if number in model}


@cache
def _truth_tables(count: int) -> tuple[int, ...]:
    """Of each of so many variables."""
    if not count:
        return ()
    half = 2 ** (count - 1)
    return *(table << half | table for table in _truth_tables(count - 1)), (1 << half) - 1 << half
