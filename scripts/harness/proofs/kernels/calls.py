"""The public side of a kernel's calls, and the choice of a few that reach all that many do."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import groupby, product

import numpy as np

from ...tracing import Image, Trace

# The offsets of `out` and `in`, and whether they are one buffer. Long calls take the first four.
_LAYOUTS = (
    *((0, 0, False), (0, 0, True), (1, 3, False), (5, 5, True)),
    *((0, 1, False), (1, 0, False), (1, 1, False), (2, 2, False), (2, 0, False), (4, 4, False)),
    *((3, 6, False), (6, 4, False), (7, 7, False), (8, 8, False)),
)
# In blocks. Calls are tried on each side of these.
_BATCHES = 16, 20, 24, 32, 40, 64, 80, 128, 256
_LONGEST_SHORT_CALL = 4


@dataclass(frozen=True, order=True)
class Call:
    # The function's name, after the cipher's prefix.
    work: str
    # In bytes.
    length: int
    # Past a multiple of 16.
    out_offset: int = 0
    in_offset: int = 0
    in_place: bool = False
    # The same, of a counter block or a nonce.
    counter_offset: int = 0
    # And of the key.
    key_offset: int = 0
    # The counter's low 32 bits. A proof takes only those that it cannot leave unknown.
    counter: int = 0
    # Of GIFT-COFB.
    triplings: int = 0
    is_ciphertext: bool = False
    has_out: bool = True

    def blocks(self, block_bytes: int) -> int:
        return -(-self.length // block_bytes)

    def is_short(self, block_bytes: int) -> bool:
        return self.blocks(block_bytes) <= _LONGEST_SHORT_CALL

    def __str__(self) -> str:
        source = "in place" if self.in_place else f"in+{self.in_offset}"
        return f"{self.length} bytes, out+{self.out_offset}, {source}"


def whole_blocks(work: str, block_bytes: int, most_blocks: int) -> Iterator[Call]:
    counts = {*range(1, 14), *(batch + more for batch in _BATCHES for more in (-1, 0, 1))}
    for blocks in sorted(count for count in counts if count <= most_blocks):
        for out, source, in_place in _LAYOUTS[: None if blocks <= _LONGEST_SHORT_CALL else 4]:
            yield Call(work, blocks * block_bytes, out, source, in_place, (out + 2 * source) % 8)


def counted(calls: Iterable[Call], block_bytes: int, counter_bits: int) -> Iterator[Call]:
    """Adds ragged ends, and counters that carry out of each byte: early, midway and late."""
    start = 0x6789ABCD % 2**counter_bits
    for call in calls:
        blocks, is_short = call.blocks(block_bytes), call.is_short(block_bytes)
        # Most calls carry into the top bit of the second byte: at once, or about midway.
        before = blocks // 2 | 1 if call.out_offset else 1
        call = replace(call, counter=(start | 0xFFFF) - 0x7FFF - before)
        # One of a long call's ends is aligned.
        ends = dict.fromkeys((0, call.out_offset, 1 + blocks % (block_bytes - 1)))
        for lacking in range(block_bytes) if is_short else ends:
            yield replace(call, length=call.length - lacking)
        if call.in_place and not call.out_offset:
            yield replace(call, counter=start & ~0xFF)
            yield replace(call, counter=2**counter_bits - blocks)
            for bits in range(16, counter_bits, 8)[: None if is_short else 1]:
                for before in {1, blocks // 2 + 1, max(blocks - 1, 1)}:
                    yield replace(call, counter=(start >> bits << bits) - before)


def covering(
    image: Image, calls: Iterable[Call], block_bytes: int, trace: Callable[[Call], list[Trace]]
) -> list[Call]:
    """Cheap calls that go every way at each branch that any tried one does. They also run each
    routine in place, apart, and with a carry in every block but the first, if any does."""
    label_numbers = np.unique([line.label for line in image.lines], return_inverse=True)[1]
    reached: dict[Call, set[Hashable]] = {}
    costs: dict[Call, int] = {}
    seen: set[Hashable] = set()

    def is_new(call: Call) -> bool:
        pcs = np.concatenate([each.pcs for each in trace(call)]).astype(np.int64)
        steps, addresses = np.diff(pcs), np.flatnonzero(np.bincount(pcs))
        jumps = np.unique((pcs[:-1] << 32 | pcs[1:])[(steps <= 0) | (steps > 4)])
        routines = np.unique(label_numbers[image.line_numbers(addresses.astype(np.uint32))])
        carries = call.counter % 2**16 == 0x7FFF and call.length > block_bytes
        traits = ["in place" if call.in_place else "apart"] + ["carry"] * carries
        reached[call] = {*jumps.tolist(), *addresses.tolist(), *product(routines.tolist(), traits)}
        costs[call], new = len(pcs), reached[call] - seen
        seen.update(new)
        return bool(new)

    for _, group in groupby(calls, lambda call: call.blocks(block_bytes)):
        first, *others, last = group
        # Most long lengths bring nothing new, and two calls show that.
        if is_new(first) | is_new(last) | first.is_short(block_bytes):
            for call in others:
                is_new(call)
    return sorted(_cover(reached, costs))


def _cover(reached: dict[Call, set[Hashable]], costs: dict[Call, int]) -> list[Call]:
    chosen, left = [], dict(reached)
    while left:
        chosen.append(max(left, key=lambda call: len(left[call]) / costs[call]))
        done = left[chosen[-1]]
        left = {call: rest for call, its in left.items() if (rest := its - done)}
    for call in sorted(chosen, key=costs.__getitem__, reverse=True):
        if not reached[call].difference(*(reached[other] for other in chosen if other != call)):
            chosen.remove(call)
    return chosen
