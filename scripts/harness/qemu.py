"""Starts QEMU, and turns its log into the executed trace.

QEMU logs each translation block once with its instructions, then a line each time that it runs.
A block ends at every branch, so that is the whole trace, in a fraction of a single-stepped log.
It has no data addresses, but the bit-band alias is a device to QEMU, which logs each write to it.
"""

import re
from functools import cache
from itertools import takewhile
from pathlib import Path

from .decoding import Block, Decoder
from .elf import Elf
from .measurement import Measurement, Tally
from .targets import Target
from .timing import Pricer
from .timing.flash import FlashPricer, FlashReads
from .timing.parts import Part
from .tools import HarnessError

_RUN = re.compile(r"Trace \d+: (\w+) \[\w+/(\w+)/")
_ALIAS_WRITE = re.compile(r"\S*memory_region_ops_write .* addr 0x2[23]\w{6} ")
_ADDRESS = re.compile(r"^0x([0-9a-f]+):", re.MULTILINE)
_UNDECODED = re.compile(r"^OBJD-T: ([0-9a-f]+)", re.MULTILINE)


def command(target: Target, firmware: Path, log: Path | None = None) -> list[str]:
    words = list(target.simulator)
    if log:
        device_writes = ",trace:memory_region_ops_write" * target.has_bit_band
        words += ["-d", f"in_asm,exec,nochain{device_writes}", "-D", str(log)]
    if target.board == "cortex_m":
        words += ["-display", "none", "-monitor", "none", "-serial", "none"]
        words += ["-semihosting-config", "enable=on,target=native", "-kernel"]
    return [*words, str(firmware)]


class Meter:
    """Follows one process's log, which it must see from the start."""

    def __init__(self, target: Target, elf: Elf) -> None:
        self._decoder = Decoder(elf, is_m_profile=target.board == "cortex_m")
        self._pricer = Pricer(target.timing)
        self._flash_pricer = cache(FlashPricer)
        self._caller = elf.symbols["monitor_call"]
        self._listings: dict[str, str] = {}
        self._blocks: dict[str, Block] = {}
        self._last_call: tuple[list[Block], int] = [], 0

    def measure(self, log: str, entry: int) -> Measurement:
        trace, return_address, alias_writes = self._read_call(log, entry)
        self._last_call = trace, return_address
        return self._pricer.price(trace, return_address, alias_writes)

    def price_on(self, part: Part, reads: FlashReads, measurement: Measurement) -> None:
        """Adds a part's cycles to the last measurement."""
        for address, runs in reads.items():
            if len(runs) != measurement.by_address.get(address, Tally()).count:
                raise HarnessError(f"cannot tell which runs of {address:#x} read the flash")
        cold, warm = self._flash_pricer(part).price(*self._last_call, reads)
        for address, tally in measurement.by_address.items():
            tally.cold_cycles, tally.warm_cycles = cold[address], warm[address]
        measurement.part = part.name

    def _read_call(self, log: str, entry: int) -> tuple[list[Block], int, int]:
        """Of the call of `entry` in this part of the log: its blocks, where it returned to, and how
        often it wrote to the bit-band alias."""
        runs, alias_writers = self._read_runs(log)
        caller = self._caller
        calls = (i for i in range(1, len(runs)) if runs[i][1] == entry and runs[i - 1][1] in caller)
        start = next(calls, None)
        if start is None:
            raise HarnessError(f"QEMU's log shows no call of {entry:#x}")
        inside = range(caller.address, caller.address + caller.size)
        end = next(i for i in range(start, len(runs)) if runs[i][1] in inside)
        decoded = self._blocks.get
        blocks = [decoded(listing) or self._block(listing) for listing, _ in runs[start:end]]
        return blocks, runs[end][1], sum(start <= run < end for run in alias_writers)

    def _read_runs(self, log: str) -> tuple[list[tuple[str, int]], list[int]]:
        """Each run's listing and address, and the number of the run behind each alias write."""
        runs: list[tuple[str, int]] = []
        alias_writers = []
        translated, lines = "", iter(log.splitlines())
        # Nearly every line repeats an earlier one.
        known: dict[str, tuple[str, int]] = {}
        for line in lines:
            if not translated and (run := known.get(line)):
                runs.append(run)
            elif found := _RUN.match(line):
                if translated:
                    if found[1] in self._listings:
                        known.clear()
                    self._listings[found[1]], translated = translated, ""
                known[line] = self._listings[found[1]], int(found[2], 16)
                runs.append(known[line])
            elif line.startswith("IN:"):
                translated = "\n".join(takewhile(bool, lines))
            elif line.startswith("Stopped execution"):
                runs.pop()
            elif _ALIAS_WRITE.match(line):
                alias_writers.append(len(runs) - 1)
        return runs, alias_writers

    def _block(self, listing: str) -> Block:
        if listing not in self._blocks:
            addresses = [int(address, 16) for address in _ADDRESS.findall(listing)]
            # A QEMU built without a disassembler prints one address, then the block's bytes.
            if undecoded := "".join(_UNDECODED.findall(listing)):
                last = addresses[0] + len(undecoded) // 2 - 1
            else:
                last = addresses[-1]
            self._blocks[listing] = self._decoder.block(addresses[0], last)
        return self._blocks[listing]
