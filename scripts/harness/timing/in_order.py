"""An in-order pipeline that issues up to two instructions a cycle."""

from collections.abc import Callable, Collection, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from typing import NamedTuple

from ..decoding import Instruction


class Use(IntEnum):
    """How an instruction reads a register. It indexes a Latency."""

    OPERAND = 0
    SHIFTED = 1
    ADDRESS = 2
    ACCUMULATOR = 3


class Latency(NamedTuple):
    """The cycles until a later instruction can issue on a result, for each Use."""

    operand: int
    shifted: int
    address: int
    accumulator: int


AT_ONCE = Latency(1, 1, 1, 1)


def uses(registers: Iterable[str], use: Use = Use.OPERAND) -> set[tuple[str, Use]]:
    return {(register, use) for register in registers}


@dataclass(frozen=True)
class Operation:
    """An instruction as the pipeline sees it."""

    # Its name in the model's table of pairs.
    group: str
    reads: Collection[tuple[str, Use]]
    writes: Mapping[str, Latency]
    # An instruction that takes several cycles to issue has them all to itself.
    cycles: int = 1


# An operation, and the latency of each of its results for each use.
_Learnt = tuple[Operation, list[tuple[tuple[str, Use], int]]]


@dataclass(frozen=True)
class _State:
    """Times count from the last cycle in which an instruction issued."""

    ready: frozenset[tuple[tuple[str, Use], int]] = frozenset()
    # The group of the instruction that is alone in that cycle, if another may still join it.
    older: str | None = None


@dataclass(frozen=True)
class InOrderModel:
    """Branches are predicted and caches hit. A taken branch ends its cycle."""

    describe: Callable[[Instruction], Operation]
    # For each group, those that can issue in the same cycle when they come straight after it.
    pairs: Mapping[str, Collection[str]]
    kind: str = "estimated"
    # By an instruction's form.
    _known: dict[Hashable, _Learnt] = field(default_factory=dict)

    def price(
        self, state: _State | None, block: Sequence[Instruction], next_address: int, next_size: int
    ) -> tuple[list[int], _State]:
        state = state or _State()
        ready, older = dict(state.ready), state.older
        now = 0
        prices = []
        for instruction in block:
            operation, results = self._known.get(instruction.form) or self._learn(instruction)
            is_brief = operation.cycles == 1
            may_pair = is_brief and operation.group in self.pairs.get(older or "", ())
            start = max([now + (not may_pair), *(ready.get(read, 0) for read in operation.reads)])
            older = operation.group if is_brief and start > now else None
            for result, latency in results:
                ready[result] = start + latency
            end = start + operation.cycles - 1
            prices.append(end - now)
            now = end
        if next_address != block[-1].address + block[-1].size:
            older = None
        waiting = frozenset((read, at - now) for read, at in ready.items() if at > now)
        return prices, _State(waiting, older)

    def _learn(self, instruction: Instruction) -> _Learnt:
        operation = self.describe(instruction)
        writes = operation.writes.items()
        results = [((register, use), latency[use]) for register, latency in writes for use in Use]
        return self._known.setdefault(instruction.form, (operation, results))
