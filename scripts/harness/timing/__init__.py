"""Prices an executed trace with a core's timing model."""

from collections import Counter
from collections.abc import Hashable, Sequence
from typing import Generic, TypeVar

from ..decoding import Block
from ..measurement import Measurement, Tally
from .cortex_a7 import CORTEX_A7
from .cortex_a53 import CORTEX_A53
from .cortex_m import CortexM0, CortexM0Plus, CortexM3, CortexM4
from .model import Model, UnpricedInstruction

State = TypeVar("State", bound=Hashable)

# By the `timing` field of backend.mk, or of a part.
MODELS: dict[str, Model] = {
    "cortex-m0": CortexM0(),
    "cortex-m0plus": CortexM0Plus(),
    "cortex-m3": CortexM3(),
    "cortex-m4": CortexM4(),
    "cortex-a7": CORTEX_A7,
    "cortex-a53": CORTEX_A53,
}

# The number of a state, a block, and the block after it or the address that it returns to.
_Run = tuple[int, Block, Block | int]


def first_of(successor: Block | int) -> tuple[int, int]:
    """The address and size of the instruction after a block."""
    if isinstance(successor, int):
        # A return lands in the caller, whose alignment is not the callee's cost.
        return successor, 2
    return successor.instructions[0].address, successor.instructions[0].size


class Numbering(Generic[State]):
    """A number is quicker to look up than the state that it stands for."""

    def __init__(self) -> None:
        self.states: list[State] = []
        self._numbers: dict[State, int] = {}

    def __call__(self, state: State) -> int:
        number = self._numbers.setdefault(state, len(self.states))
        if number == len(self.states):
            self.states.append(state)
        return number


class Pricer:
    """Remembers each block's price for each pipeline state, so long traces cost little."""

    def __init__(self, model_name: str | None) -> None:
        self._model = MODELS[model_name] if model_name else None
        self._prices: dict[_Run, tuple[list[int], int]] = {}
        self._number: Numbering[Hashable] = Numbering()

    def price(
        self, trace: Sequence[Block], return_address: int, alias_writes: int = 0
    ) -> Measurement:
        """`alias_writes` of the trace's stores went to the bit-band alias."""
        runs: list[_Run] = []
        successors: list[Block | int] = [*trace[1:], return_address]
        prices, state = self._prices, self._number(None)
        for block, successor in zip(trace, successors, strict=True):
            runs.append(run := (state, block, successor))
            state = (prices.get(run) or prices.setdefault(run, self._follow(run)))[1]

        measurement = Measurement(cycles_kind=self._model.kind if self._model else None)
        tallies = measurement.by_address
        for run, count in Counter(runs).items():
            for instruction, cycles in zip(run[1].instructions, prices[run][0], strict=True):
                if tally := tallies.get(instruction.address):
                    tally.count += count
                    tally.cycles += count * cycles
                else:
                    tallies[instruction.address] = Tally(count, count * cycles)
                if instruction.is_neon:
                    measurement.neon_instructions += count
        if alias_writes:
            if not isinstance(self._model, CortexM3):
                raise UnpricedInstruction("no timing rule for a write to the bit-band alias")
            measurement.alias_writes = alias_writes
            measurement.alias_cycles = alias_writes * self._model.alias_read_cycles
        return measurement

    def _follow(self, run: _Run) -> tuple[list[int], int]:
        state, block, successor = run
        if not self._model:
            return [0] * len(block.instructions), state
        before = self._number.states[state]
        prices, after = self._model.price(before, block.instructions, *first_of(successor))
        return prices, self._number(after)
