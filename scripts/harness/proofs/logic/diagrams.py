"""Binary decision diagrams, in which equal functions are the same number.

They suit the modes, which only XOR, count and compare. As in `circuit`, a function is twice its
node's number, plus one if it is inverted, and 0 and 1 are the constants.
"""

import random

from ..verdicts import Unproved

_MOST_NODES = 1_000_000


class Diagrams:
    """Later variables are tested first, so a counter is small if it starts with its lowest bit."""

    def __init__(self) -> None:
        # A variable, and the functions for when it is 0 and 1. The first is not inverted.
        self._nodes = [(0, 0, 0)]
        self._known: dict[tuple[int, int, int], int] = {}
        self._results: dict[tuple[str, int, int], int] = {}

    def variable(self) -> int:
        return self._node(2 * len(self._nodes), 0, 1)

    def and_(self, f: int, g: int) -> int:
        if f > g:
            f, g = g, f
        if f in (0, g ^ 1):
            return 0
        if f in (1, g):
            return g
        if (result := self._results.get(key := ("and", f, g))) is None:
            top, f0, f1, g0, g1 = self._halves(f, g)
            result = self._results[key] = self._node(top, self.and_(f0, g0), self.and_(f1, g1))
        return result

    def or_(self, f: int, g: int) -> int:
        return self.and_(f ^ 1, g ^ 1) ^ 1

    def xor(self, f: int, g: int) -> int:
        inverted, f, g = (f ^ g) & 1, f & ~1, g & ~1
        if f > g:
            f, g = g, f
        if f in (0, g):
            return f ^ g ^ inverted
        if (result := self._results.get(key := ("xor", f, g))) is None:
            top, f0, f1, g0, g1 = self._halves(f, g)
            result = self._results[key] = self._node(top, self.xor(f0, g0), self.xor(f1, g1))
        return result ^ inverted

    def within(self, f: int, g: int) -> int:
        """Coudert and Madre's `constrain`. It equals f where g holds, and at any other point takes
        f's value at the nearest one where g does."""
        if f < 2 or g == 1:
            return f
        if (result := self._results.get(key := ("within", f, g))) is None:
            top, f0, f1, g0, g1 = self._halves(f, g)
            if g0 and g1:
                result = self._node(top, self.within(f0, g0), self.within(f1, g1))
            else:
                result = self.within(f0, g0) if g0 else self.within(f1, g1)
            self._results[key] = result
        return result

    def parts(self, f: int) -> tuple[int, int, int]:
        """Its first variable, and what it is when that is 0 and 1."""
        return self._halves(f, 0)[:3]

    def support(self, f: int) -> set[int]:
        """The variables that it depends on."""
        seen, waiting = {0}, [f >> 1]
        while waiting:
            if (node := waiting.pop()) not in seen:
                seen.add(node)
                waiting += (half >> 1 for half in self._nodes[node][1:])
        return {self._nodes[node][0] for node in seen if node}

    def example(self, f: int, draw: random.Random) -> dict[int, int]:
        """Values of some variables that make it true. It must not be 0."""
        values = {}
        while f != 1:
            top, *halves = self.parts(f)
            values[top] = draw.choice([value for value in (0, 1) if halves[value]])
            f = halves[values[top]]
        return values

    def _halves(self, f: int, g: int) -> tuple[int, int, int, int, int]:
        (f_top, f0, f1), (g_top, g0, g1) = self._nodes[f >> 1], self._nodes[g >> 1]
        if f_top > g_top:
            return f_top, f0 ^ f & 1, f1 ^ f & 1, g, g
        if f_top < g_top:
            return g_top, f, f, g0 ^ g & 1, g1 ^ g & 1
        return f_top, f0 ^ f & 1, f1 ^ f & 1, g0 ^ g & 1, g1 ^ g & 1

    def _node(self, top: int, low: int, high: int) -> int:
        if low == high:
            return low
        inverted = low & 1
        if (f := self._known.get(node := (top, low ^ inverted, high ^ inverted))) is None:
            if len(self._nodes) == _MOST_NODES:
                raise Unproved(f"the diagrams outgrow {_MOST_NODES} nodes")
            f = self._known[node] = 2 * len(self._nodes)
            self._nodes.append(node)
        return f ^ inverted
