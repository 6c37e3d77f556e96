"""The public side of a call: lengths, alignments and counters."""

import tempfile
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

from ..ciphers import Cipher
from ..elf import Elf
from ..targets import Target, get_build
from ..tools import run
from ..tracing.image import struct_sizes

# A first block and its counter bits. They start anywhere in a batch, and carry between bytes.
_COUNTERS = (
    (0x0123456700000000, 32),
    (0x0123456789AB00FD, 16),
    (0x012345670000FFF5, 32),
    (0x01234567FFFFFFFD, 64),
    (0x0123456789ABCDE0, 64),
    (0xFEDCBA9876FFFFDF, 32),
    (0x0123456789AB7FFE, 16),
)


@dataclass(frozen=True)
class Case:
    length: int = 0
    # Bytes past a multiple of 16.
    out_offset: int = 0
    in_offset: int = 0
    in_place: bool = False
    # Picks the other public arguments, such as the counter.
    number: int = 0
    # It is played with one set of secrets, and with the others only if it takes a new branch.
    is_scout: bool = False
    # The request, counted from 0, at which a masked function's generator fails.
    failing_request: int | None = None
    # Unless 0, the low 32 bits of the counter, in place of the one that `number` picks.
    counter: int = 0

    def __str__(self) -> str:
        source = "in place" if self.in_place else f"in+{self.in_offset}"
        counter = f", counter {self.counter:#x}" if self.counter else ""
        return f"case {self.number}: {self.length} bytes, out+{self.out_offset}, {source}{counter}"

    def pick(self, *choices: int) -> int:
        return choices[self.number % len(choices)]

    @property
    def other_offset(self) -> int:
        """For the buffers beside `out` and `in`."""
        return (self.out_offset + 2 * self.in_offset) % 8


@dataclass(frozen=True)
class Sizes:
    """In bytes."""

    block: int
    # Of the backend's widest kernel.
    batch: int
    longest: int
    # Of a present_state, which is a masked kernel's batch.
    state: int


@cache
def sizes_of(target: Target, profile: str, cipher: Cipher | None) -> Sizes:
    block = cipher.block_bytes if cipher else 8
    batch = block * batch_blocks(target, profile, cipher.prefix.split("_")[0]) if cipher else 256
    # More than 256 blocks where they fit, and else more than 256 bytes.
    longest = 349 if target.ram and target.ram < 1024 * block else 287 * block + 5
    return Sizes(block, max(batch, 64), longest, struct_sizes(target)["present_state"])


def batch_blocks(target: Target, profile: str, folder: str) -> int:
    with tempfile.TemporaryDirectory() as scratch:
        source, path = Path(scratch) / "batch.c", Path(scratch) / "batch.o"
        source.write_text(f"char batch[{folder.upper()}_BACKEND_BATCH_BLOCKS];\n")
        flags = [*get_build(target, profile).c_flags, f"-include{folder}/{folder}_backend.h"]
        run(target.tool("gcc"), *flags, "-c", source, "-o", path)
        return Elf(path).symbols["batch"].size


def numbered(cases: list[Case]) -> list[Case]:
    return [replace(case, number=number) for number, case in enumerate(cases)]


def _layouts(length: int, turn: int) -> Iterator[Case]:
    """Aligned, and in one of the unaligned ways, which take turns."""
    yield Case(length, in_place=turn % 2 == 1)
    out, source = ((1, 1), (0, 3), (2, 0), (4, 4), (3, 6), (2, 2), (7, 5), (8, 4), (5, 5))[turn % 9]
    yield Case(length, out, source, in_place=out == source and turn % 2 == 0)


def _at_lengths(lengths: list[int]) -> list[Case]:
    # An odd number of unaligned layouts and of choices in Case.pick makes the pairings vary.
    unique = dict.fromkeys(lengths)
    return numbered([case for turn, n in enumerate(unique) for case in _layouts(n, turn)])


def once(_: Sizes) -> list[Case]:
    return [Case()]


def alignments(sizes: Sizes) -> list[Case]:
    """For arguments of a fixed size."""
    n = sizes.block
    apart = [Case(n, offset, 3 * offset % 8) for offset in range(8)]
    return numbered([*apart, Case(n, 0, 1), Case(n, 1, 0), Case(n, in_place=True)])


def _whole_lengths(sizes: Sizes) -> list[int]:
    n, batch = sizes.block, sizes.batch
    return [*range(0, 65, n), batch - n, batch, batch + n, 2 * batch - n, 2 * batch + 3 * n]


def _scouts(sizes: Sizes, is_ragged: bool) -> list[Case]:
    """Every number of blocks up to two batches, so both sides of a crossover wherever it lies."""
    block = sizes.block
    counts = [*range(64 // block + 1, 2 * sizes.batch // block + 2), sizes.longest // block]
    lengths = [block * count - is_ragged * (3 * count % block) for count in counts]
    layouts = (list(_layouts(n, n // block))[n // block % 3 // 2] for n in lengths)
    return [replace(case, is_scout=True) for case in layouts]


def _long_scouts(length: int, count: int = 1) -> list[Case]:
    return [Case(length, number=number, is_scout=True) for number in range(count)]


def whole_blocks(sizes: Sizes) -> list[Case]:
    # More than a batch is then copied in pieces, and the address's low bits may set flags.
    unaligned = [Case(2 * sizes.batch, offset, offset, is_scout=True) for offset in (1, 2, 3)]
    scouts = _scouts(sizes, is_ragged=False) + unaligned
    return numbered(_at_lengths(_whole_lengths(sizes)) + scouts)


def any_length(sizes: Sizes) -> list[Case]:
    batch = sizes.batch
    ragged = [23, 31, 33, 47, batch - 3, batch + 1, 2 * batch - 13]
    chosen = _at_lengths([*range(18), *_whole_lengths(sizes), *ragged])
    with_each_counter = _long_scouts(2 * batch + 43, len(_COUNTERS))
    return numbered(chosen + _scouts(sizes, is_ragged=True)) + with_each_counter


def counting(sizes: Sizes, counter_bits: int = 32) -> list[Case]:
    """Any length, and a carry that ends at each bit of the counter, early in the second batch."""
    lead = sizes.batch // sizes.block + 2
    ends = ((0x89ABCDEF >> bit | 1) << bit for bit in range(3, counter_bits))
    carries = [Case(2 * sizes.batch, is_scout=True, counter=end - lead) for end in ends]
    return any_length(sizes) + carries


def few_blocks(sizes: Sizes) -> list[Case]:
    """For a mode that takes one block at a time."""
    return _at_lengths([sizes.block * count for count in (0, 1, 2, 3, 5)]) + _long_scouts(272)


def few_bytes(sizes: Sizes) -> list[Case]:
    n = sizes.block
    return _at_lengths([*range(n + 2), 2 * n - 1, 2 * n, 2 * n + 1, 4 * n - 3]) + _long_scouts(269)


def pieces(sizes: Sizes) -> list[Case]:
    """For a mode that treats a short, a whole and an absent last block each in its own way."""
    n = sizes.block
    lengths = [0, 1, 4, 7, n - 1, n, n + 1, 2 * n, 2 * n + 4, 3 * n, 4 * n - 3]
    empty = [Case(0, offset, offset) for offset in (0, 0, 1, 0)]
    return numbered(_at_lengths(lengths) + empty) + _long_scouts(269) + _long_scouts(272)


def some_lengths(sizes: Sizes) -> list[Case]:
    """For glue over kernels that other functions cover."""
    return _at_lengths([0, 1, 7, 8, 13, 16, 35, sizes.batch + 5]) + _long_scouts(sizes.batch + 269)


def few_pieces(sizes: Sizes) -> list[Case]:
    """For glue over the modes' own functions, which others cover."""
    n = sizes.block
    return numbered(
        [Case(0), Case(n, 1, 3), Case(3 * n + 5, in_place=True), Case(1, 2, 5), Case(4 * n, 3, 3)]
    )


def few_or_many_pieces(sizes: Sizes) -> list[Case]:
    """The stack is deepest in a whole batch."""
    return few_pieces(sizes) + _long_scouts(sizes.batch + 5 * sizes.block + 3)


def stream_pieces(sizes: Sizes) -> list[Case]:
    """Pairs each counter with each of five positions: the stack is deepest across a carry."""
    return some_lengths(sizes) + _long_scouts(sizes.batch + 109, 5 * len(_COUNTERS))


def some_whole_blocks(sizes: Sizes) -> list[Case]:
    n, batch = sizes.block, sizes.batch
    return _at_lengths([0, n, 2 * n, 5 * n, batch, batch + 3 * n]) + _long_scouts(batch + 272)


def masked_once(sizes: Sizes) -> list[Case]:
    """Masked calls are slow, and have one kernel, so they get few cases."""
    n = sizes.block
    failing = Case(n, 3, 1, failing_request=0)
    return numbered([Case(n), Case(n, 1, 3), Case(n, 2, 2, in_place=True), failing])


def masked_key(sizes: Sizes) -> list[Case]:
    """The generator fails at once, or in the schedule."""
    return numbered([Case(0, 0, 1), *(Case(0, failing_request=request) for request in (0, 1))])


def _masked_lengths(short: int, long: int) -> list[Case]:
    # The generator fails before the first kernel call, and after it.
    failing = [Case(long, 5, 2, failing_request=request) for request in (0, 1)]
    return numbered([Case(0), Case(short, 1, 3), Case(long, in_place=True), *failing])


def masked_tagged(sizes: Sizes) -> list[Case]:
    """The third has a forged tag."""
    longer = Case(sizes.block + 3, in_place=True)
    return numbered([longer, Case(0), Case(3, 1, 3), Case(3, failing_request=1)])


def masked_blocks(sizes: Sizes) -> list[Case]:
    return _masked_lengths(sizes.block, 2 * sizes.state + sizes.block)


def masked_chain(sizes: Sizes) -> list[Case]:
    return _masked_lengths(sizes.block, 2 * sizes.block)


def masked_bytes(sizes: Sizes) -> list[Case]:
    """Four blocks make one of the counters carry."""
    return _masked_lengths(11, max(2 * sizes.state, 3 * sizes.block) + 3)


def counter_block(case: Case, block_bytes: int = 8) -> tuple[bytes, int]:
    """An iv and its counter bits."""
    start, bits = _COUNTERS[case.number % len(_COUNTERS)]
    if case.counter:
        start, bits = 0x01234567 << 32 | case.counter, 32
    if block_bytes == 8:
        return start.to_bytes(8), bits
    # A 64-bit counter that carries out of its low half becomes one that carries out of its own.
    if bits == 64 and start & 0xFFFFFFFF == 0xFFFFFFFD:
        return (0x0F1E2D3C4B5A69FF << 64 | 2**64 - 3).to_bytes(16), 128
    return (0x0F1E2D3C4B5A6978 << 64 | start).to_bytes(16), bits
