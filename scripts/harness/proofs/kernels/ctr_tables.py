"""Proves PRESENT's CTR from a table. The counter is an index there, so it is a known number."""

from collections.abc import Iterator

from ...memory import Arena, Argument, Buffer
from ...primitive import Primitive
from ...targets import Target
from ...tracing import Machine
from ..logic.circuit import Bits
from ..proof import Proof
from ..session import known_bits, other_end_first
from . import contracts
from .calls import Call
from .ciphers import Claim
from .contracts import join
from .stage import Stage


class _Table(Claim):
    # The loop over batches is that of plain CTR.
    most_batches = 1

    @property
    def counter_bits(self) -> int:
        return 32 if "32" in self.work else 16

    @property
    def nonce_bytes(self) -> int:
        return 8 - self.counter_bits // 8

    def further_calls(self) -> list[Call]:
        """Each nibble of the counter takes each value."""
        ones = (2**self.counter_bits - 1) // 15
        return [Call(self.work, 8, counter=nibble * ones) for nibble in range(16)]

    def crypted(self, stage: Stage, call: Call, nonce: Bits) -> Bits:
        counter = known_bits(call.counter.to_bytes(self.counter_bits // 8)) + nonce
        # The nonce stays as it is, since the count does not wrap.
        return contracts.ctr(stage.circuit, stage.keyed.encrypt, counter, stage.unknown("in"))


class _InRam(_Table):
    @property
    def steps(self) -> list[str]:
        return ["present_ctr16_table_init", "present_ctr16_table_crypt"]

    def further_arguments(self, machine: Machine, arena: Arena, call: Call) -> dict[str, Argument]:
        table = arena.take(machine.sizeof["present_ctr16_table"])
        nonce = arena.take(self.nonce_bytes, call.counter_offset)
        return {"t": table, "nonce": nonce, "counter": call.counter}

    def public_contents(self, call: Call) -> dict[str, bytes]:
        return {}

    def specify(self, stage: Stage, call: Call) -> dict[str, Bits]:
        return {"out": self.crypted(stage, call, stage.unknown("nonce"))}


class _InFlash(_Table):
    """For the table that docs/ctr-tables.md defines."""

    @property
    def entries(self) -> int:
        return 1 << self.counter_bits // 4

    def further_arguments(self, machine: Machine, arena: Arena, call: Call) -> dict[str, Argument]:
        """It lies across 64 KiB, or else ends with the flash."""
        size, flash = 4 + 4 * 2 * self.entries, machine.free_flash
        start = min(0x10000 - size // 2 - 1, flash.end - size)
        return {"table": Buffer(start, size), "counter": call.counter}

    def public_contents(self, call: Call) -> dict[str, bytes]:
        return {"table": b"PT" + bytes([1, self.counter_bits])}

    def specify(self, stage: Stage, call: Call) -> dict[str, Bits]:
        nonce, states = stage.pooled("nonce", self.nonce_bytes), []
        for index in range(self.entries):
            counter = (index >> 4 << 16 | index & 15) * 0x1111
            block = known_bits(counter.to_bytes(self.counter_bits // 8)) + nonce
            states.append(stage.keyed.encrypt(block, layers=3))
        entries = [other_end_first(state[part::4]) for part in range(4) for state in states]
        stage.put("table", join([known_bits(self.public_contents(call)["table"]), *entries]))
        return {"out": self.crypted(stage, call, nonce)}


def proofs(target: Target, primitive: Primitive) -> Iterator[Proof]:
    if primitive.name == "present":
        yield _InRam(primitive.ciphers[0], "ctr16_table_crypt").proof(target)
        for bits in (16, 32) if target.backend == "avr" else ():
            yield _InFlash(primitive.ciphers[0], f"ctr{bits}_flash_crypt").proof(target)
