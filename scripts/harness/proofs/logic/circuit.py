"""A graph of AND and XOR gates, in which a new gate that provably equals a cut point becomes it.

A bit is twice its node's number, plus one if it is inverted. Node 0 is false, so 0 and 1 are the
constants. Each node has a signature: its values in many trials, as the bits of one number.
Signatures only suggest what to prove. gates.c stores the graph.
"""

import random
import struct
import sysconfig
from collections.abc import Callable
from functools import cache, lru_cache
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from typing import Any

from pysat.solvers import Solver

from ...tools import build_host_program
from ..verdicts import Unproved

Bits = list[int]
# The gates behind some bits, back to the leaves: variables, and cut points up to a layer. They are
# numbered anew from 1, so each round and each lane has the same windows. Each is a kind and two
# inputs, and the last ones copy those bits.
Window = bytes
_LEAF, _AND, _XOR = range(3)
_NO_LAYER = -(2**31)

_DEEPEST_WINDOW = 6
_MOST_LEAVES_TO_ENUMERATE = 18
_MOST_CONFLICTS = 20_000


class Circuit:
    def __init__(self) -> None:
        self._graph, self._trials = _gates().Graph(_are_equal), _gates().TRIALS
        self._random = random.Random(0)
        self.and_: Callable[[int, int], int] = self._graph.and_
        self.or_: Callable[[int, int], int] = self._graph.or_
        self.xor: Callable[[int, int], int] = self._graph.xor
        # Of a bit's node: whether it is an XOR, and its inputs. None for a variable.
        self.gate: Callable[[int], tuple[bool, int, int] | None] = self._graph.gate
        # In nodes.
        self.size: Callable[[], int] = self._graph.size

    def variable(self, ones: int = 0) -> int:
        """It is true in the trials of `ones`, and random in the others."""
        signature = self._random.getrandbits(self._trials) | ones
        return int(self._graph.variable(signature.to_bytes(self._trials // 8, "little")))

    def counter(self, bits: int) -> Bits:
        """Variables, from the lowest. Random trials would lack long carries."""
        draw, ones = self._random, [0] * bits
        for trial in range(self._trials):
            # A run of ones that starts higher carries at a later block.
            for i in range(
                draw.choice((0, 2, 2)), draw.choice((0, draw.randrange(bits), bits - 1))
            ):
                ones[i] |= 1 << trial
        return list(map(self.variable, ones))

    def choose(self, condition: int, these: Bits, those: Bits) -> Bits:
        """`these` if the condition is true."""
        pairs = zip(these, those, strict=True)
        return [self.xor(b, self.and_(condition, self.xor(a, b))) for a, b in pairs]

    def cut(self, bits: Bits, layer: int) -> Bits:
        """Makes them cut points. Those of lower layers are the leaves of their windows."""
        self._graph.cut(bits, layer)
        return bits

    def signature(self, bit: int) -> int:
        return int.from_bytes(self._graph.signature(bit), "little")

    def differing_trial(self, these: Bits, those: Bits) -> int | None:
        """None only if they are equal for all values of the variables."""
        pairs = [(a, b) for a, b in zip(these, those, strict=True) if a != b]
        for a, b in pairs:
            if difference := self.signature(a) ^ self.signature(b):
                return difference.bit_length() - 1
        if all(_decide(self._graph, a, b) for a, b in pairs):
            return None
        return self.differing_trial(these, those)

    def variables_behind(self, bits: Bits) -> set[int]:
        return set(_cone(self._graph, bits)[1])


@cache
def _gates() -> Any:
    name = "gates" + sysconfig.get_config_var("EXT_SUFFIX")
    flags = "-shared", "-fPIC", "-fno-strict-aliasing", f"-I{sysconfig.get_path('include')}"
    path = build_host_program(name, [Path(__file__).with_name("gates.c")], *flags)
    specification = spec_from_file_location("gates", path)
    assert specification
    return module_from_spec(specification)


def _are_equal(graph: Any, bit: int, cut_point: int, layer: int) -> bool:
    for depth in range(1, _DEEPEST_WINDOW + 1):
        if _ends_equal(graph.window([bit, cut_point], layer - depth)[0]):
            return True
    return _adds_a_constant(graph, bit, cut_point) or _decide(graph, bit, cut_point)


def _adds_a_constant(graph: Any, bit: int, cut_point: int) -> bool:
    """Such as a carry that a counter's limit rules out, and that lingers in a register."""
    is_xor, a, b = graph.gate(bit)
    if not is_xor or cut_point & ~1 not in (a, b):
        return False
    return _ends_equal(graph.window([a ^ b ^ cut_point, 0], _NO_LAYER)[0])


@lru_cache(1 << 14)
def _ends_equal(window: Window) -> bool:
    """For any values of its leaves, and so for those that they really take."""
    gates = list(struct.iter_unpack("3I", window))
    leaves = gates.count((_LEAF, 0, 0))
    if leaves > _MOST_LEAVES_TO_ENUMERATE:
        return _solve("minisat22", window)[0] is False
    tables, values, true = iter(_truth_tables(leaves)), [0], (1 << 2**leaves) - 1
    for kind, a, b in gates:
        x = values[a >> 1] ^ true if a & 1 else values[a >> 1]
        y = values[b >> 1] ^ true if b & 1 else values[b >> 1]
        values.append(next(tables) if kind == _LEAF else x & y if kind == _AND else x ^ y)
    return values[-1] == values[-2]


def _decide(graph: Any, a: int, b: int) -> bool:
    """On the whole circuit. Inputs that tell them apart become a trial."""
    window, variables = _cone(graph, [a, b])
    can_differ, values = _solve("cadical153", window)
    if can_differ is None:
        raise Unproved(f"the solver gave up after {_MOST_CONFLICTS} conflicts")
    if can_differ:
        graph.add_trial([bit ^ (not value) for bit, value in zip(variables, values, strict=True)])
    return not can_differ


def _cone(graph: Any, bits: Bits) -> tuple[Window, Bits]:
    """The window whose leaves are all variables, and those."""
    window, variables = graph.window(bits, _NO_LAYER)
    return window, memoryview(variables).cast("I").tolist()


def _solve(name: str, window: Window) -> tuple[bool | None, list[bool]]:
    """Whether the last two gates can differ, or None; and if so, the leaves' values then."""
    gates = list(struct.iter_unpack("3I", window))
    last, false = len(gates), len(gates) + 1
    clauses = [[-false], [last - 1, last], [1 - last, -last]]
    for out, (kind, a, b) in enumerate(gates, 1):
        x, y = (a >> 1 or false) * (-1 if a & 1 else 1), (b >> 1 or false) * (-1 if b & 1 else 1)
        if kind == _XOR:
            clauses += [-out, x, y], [-out, -x, -y], [out, -x, y], [out, x, -y]
        elif kind == _AND:
            clauses += [-out, x], [-out, y], [out, -x, -y]
    with Solver(name, bootstrap_with=clauses) as solver:
        solver.conf_budget(_MOST_CONFLICTS)
        can_differ = solver.solve_limited()
        model = solver.get_model() if can_differ else ()
    return can_differ, [
        value > 0 for value, gate in zip(model, gates, strict=False) if gate[0] == _LEAF
    ]


@cache
def _truth_tables(count: int) -> tuple[int, ...]:
    """Of each of so many variables."""
    if not count:
        return ()
    half = 2 ** (count - 1)
    return *(table << half | table for table in _truth_tables(count - 1)), (1 << half) - 1 << half
