"""Prices a trace on a part: follows its flash, prefetch buffers and caches cycle by cycle."""

from collections import Counter
from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache

from ..decoding import Block, Instruction
from . import MODELS, Numbering, first_of
from .cortex_m import straddles
from .parts import Part

# By an instruction's address: the flash addresses that it read, for each time that it ran.
FlashReads = Mapping[int, Sequence[tuple[int, ...]]]


@dataclass(unsafe_hash=True, slots=True)
class _Fetcher:
    """The way from the flash to the core. One that serves as a key is copied, never changed."""

    part: Part = field(hash=False)
    # The address of the word that the core takes next.
    next_word: int = 0
    # Lines in the buffers, from that word's own.
    held: int = 0
    # Cycles left of the flash's read, and whether it is still for the line after those.
    busy: int = 0
    is_wanted: bool = False
    # Line numbers, from the least recently used.
    code_cache: tuple[int, ...] = ()
    data_cache: tuple[int, ...] = ()

    def wait_for(self, instruction: Instruction) -> int:
        waited = 0
        while self.next_word < instruction.address + instruction.size:
            self.tick(instruction.address)
            waited += 1
        return waited

    def tick(self, next_instruction: int) -> None:
        part = self.part
        line = self.next_word // part.line_bytes
        while self.held < part.buffers and line + self.held in self.code_cache:
            self.held += 1
            self.is_wanted = False
        if not self.busy and self.held < part.buffers:
            self.busy, self.is_wanted = part.wait_states + 1, True
        if self.busy:
            self.busy -= 1
            if not self.busy and self.is_wanted:
                self.held, self.is_wanted = self.held + 1, False
        if self.held and self.next_word // 4 - next_instruction // 4 < part.queue_words:
            self.code_cache = _used(self.code_cache, line, part.code_cache_lines)
            self.next_word += 4
            self.held -= self.next_word % part.line_bytes == 0

    def jump(self, address: int) -> None:
        ahead = address // self.part.line_bytes - self.next_word // self.part.line_bytes
        self.next_word = address - address % 4
        if 0 <= ahead <= self.held:
            self.held -= ahead
            return
        # A read that has begun runs to its end.
        self.held, self.is_wanted = 0, False

    def read_data(self, address: int, next_instruction: int) -> int:
        """The cycles that the core waits. Data comes before any prefetch that has not begun."""
        part = self.part
        line = address // part.line_bytes
        is_cached = line in self.data_cache
        self.data_cache = _used(self.data_cache, line, part.data_cache_lines)
        if is_cached:
            return 0
        waited = self.busy
        for _ in range(waited):
            self.tick(next_instruction)
        # The read's last cycle is the load's own.
        self.busy = part.wait_states + 1
        for _ in range(part.wait_states):
            self.tick(next_instruction)
        return waited + part.wait_states


def _used(lines: tuple[int, ...], line: int, capacity: int) -> tuple[int, ...]:
    if not capacity or lines[-1:] == (line,):
        return lines
    if line in lines:
        at = lines.index(line)
        lines = lines[:at] + lines[at + 1 :]
    return (*lines, line)[-capacity:]


# The number of a state, a block, what comes after it, and the reads of its loads from flash.
_Run = tuple[int, Block, Block | int, tuple[tuple[int, tuple[int, ...]], ...]]


class FlashPricer:
    """Remembers each block's price in each state, so a loop is followed only until it settles."""

    def __init__(self, part: Part) -> None:
        self._part, self._model = part, MODELS[part.timing]
        self._number: Numbering[tuple[Hashable, _Fetcher]] = Numbering()
        self._prices: dict[_Run, tuple[list[int], int]] = {}
        self._without_wait_states = cache(self._price_in_core)

    def price(
        self, trace: Sequence[Block], return_address: int, reads: FlashReads
    ) -> tuple[Counter[int], Counter[int]]:
        """Cycles by address: with empty caches, and straight after the same call."""
        cold, left = self._call(_Fetcher(self._part), trace, return_address, reads)
        if not left.code_cache and not left.data_cache:
            return cold, cold
        kept = _Fetcher(self._part, code_cache=left.code_cache, data_cache=left.data_cache)
        return cold, self._call(kept, trace, return_address, reads)[0]

    def _call(
        self, fetcher: _Fetcher, trace: Sequence[Block], return_address: int, reads: FlashReads
    ) -> tuple[Counter[int], _Fetcher]:
        # The caller's branch pays for the cycle that a first fetch takes without wait states.
        entry = trace[0].instructions[0].address
        fetcher.next_word = entry - entry % 4
        fetcher.tick(entry)
        state = self._number((None, fetcher))
        unread: dict[int, Iterator[tuple[int, ...]]] = {pc: iter(reads[pc]) for pc in reads}
        readers = {
            block: [each.address for each in block.instructions if each.address in reads]
            for block in set(trace)
        }
        runs: list[_Run] = []
        successors: list[Block | int] = [*trace[1:], return_address]
        prices = self._prices
        for block, successor in zip(trace, successors, strict=True):
            loads = readers[block]
            block_reads = tuple((pc, next(unread[pc])) for pc in loads) if loads else ()
            runs.append(run := (state, block, successor, block_reads))
            state = (prices.get(run) or prices.setdefault(run, self._follow(run)))[1]
        cycles: Counter[int] = Counter()
        for run, count in Counter(runs).items():
            for instruction, price in zip(run[1].instructions, self._prices[run][0], strict=True):
                cycles[instruction.address] += count * price
        return cycles, self._number.states[state][1]

    def _price_in_core(
        self, pipeline: Hashable, block: Block, successor: tuple[int, int]
    ) -> tuple[list[int], Hashable]:
        return self._model.price(pipeline, block.instructions, *successor)

    def _follow(self, run: _Run) -> tuple[list[int], int]:
        state, block, next_block, block_reads = run
        successor = first_of(next_block)
        pipeline, fetcher = self._number.states[state]
        fetcher, reads = replace(fetcher), dict(block_reads)
        prices, pipeline = self._without_wait_states(pipeline, block, successor)
        totals = []
        for instruction, cycles in zip(block.instructions, prices, strict=True):
            after = instruction.address + instruction.size
            waited = fetcher.wait_for(instruction)
            for address in reads.get(instruction.address, ()):
                waited += fetcher.read_data(address, after)
            has_jumped = instruction is block.instructions[-1] and successor[0] != after
            # A branch's price ends with a cycle for each word of its target.
            refill = min(1 + straddles(*successor), cycles) if has_jumped else 0
            for _ in range(cycles - refill):
                fetcher.tick(after)
            if has_jumped:
                fetcher.jump(successor[0])
            for _ in range(refill):
                fetcher.tick(successor[0])
            totals.append(cycles + waited)
        return totals, self._number((pipeline, fetcher))
