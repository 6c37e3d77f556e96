"""Proves a CTR kernel, rounds and all, for every counter, even if the code branches on that."""

from collections import defaultdict
from functools import cache, cached_property, partial

from ...ciphers import Cipher
from ..logic.circuit import Bits
from ..logic.paths import Paths
from ..verdicts import UnknownControl
from .calls import Call
from .contracts import COUNTER_BITS, plus
from .stage import CounterForm, Stage

# A carry may follow any block. With more of them, the circuit's trials miss too many.
_MOST_BLOCKS = 17


def suits_every_counter(call: Call, cipher: Cipher) -> bool:
    return call.work == "backend_ctr" and call.blocks(cipher.block_bytes) <= _MOST_BLOCKS


class EveryCounter(Stage):
    @cached_property
    def _free(self) -> set[int]:
        """The variables of all its counters."""
        return set()

    def prove(self, call: Call, unfit: set[tuple[bool, CounterForm]]) -> set[int]:
        self._paths = paths = Paths()
        steps, ran = call.blocks(self._claim.cipher.block_bytes) - 1, set[int]()
        counter = paths.unknown("counter", COUNTER_BITS, is_public=True)
        wraps = plus(paths.diagrams, [*counter, 0], steps)[-1]
        prove = partial(self._prove, call, CounterForm(0))
        paths.explore(lambda: ran.update(prove()), among=wraps ^ 1)
        return ran

    def counter(self, call: Call) -> Bits:
        """Any of this path's. It also lets the run branch on that."""
        c, session, paths, diagrams = self.circuit, self._session, self._paths, self._paths.diagrams
        size = self._claim.cipher.block_bytes
        # The trials need long carries after each of the blocks.
        lowest = session.unknown(1)[: (call.blocks(size) - 1).bit_length()]
        free = lowest + session.counter(COUNTER_BITS - len(lowest))
        gate_of = dict(zip(paths.inputs["counter"], free, strict=True))
        # A gate that is constant may have become one of an earlier run, on other variables.
        self._free.update(free)
        diagram_of = defaultdict(diagrams.variable, zip(free, paths.inputs["counter"], strict=True))

        @cache
        def to_gates(f: int) -> int:
            if f < 2:
                return f
            variable, low, high = diagrams.parts(f)
            return c.choose(gate_of[variable], [to_gates(high)], [to_gates(low)])[0]

        @cache
        def to_diagram(bit: int) -> int:
            if bit < 2:
                return bit
            if not (gate := c.gate(bit)):
                return diagram_of[bit & ~1] ^ bit & 1
            is_xor, a, b = gate
            return (diagrams.xor if is_xor else diagrams.and_)(
                to_diagram(a), to_diagram(b)
            ) ^ bit & 1

        def resolve(word: Bits) -> int:
            if not c.variables_behind(word) <= self._free:
                raise UnknownControl("a branch or an address depends on more than the counter")
            return paths.resolve(list(map(to_diagram, word)))

        session.run.resolve = resolve
        low = list(map(to_gates, paths.unknown("counter", COUNTER_BITS, is_public=True)))
        return self.put("counter", low + self.pooled("nonce", size - COUNTER_BITS // 8))
