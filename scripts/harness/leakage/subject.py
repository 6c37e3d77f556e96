"""One public call on the tracing machine, with its secrets and masks chosen from outside."""

import math
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from ..memory import Arena, Argument, Buffer
from ..targets import Target
from ..tools import ROOT, HarnessError
from ..tracing import Conditions, Image, Machine, Trace, library_image

Bytes = NDArray[np.uint8]
POOL = Path(__file__).with_name("pool.c")


@dataclass(frozen=True)
class Scheme:
    """A masked cipher."""

    cipher: str
    title: str
    # The names before _set_key, with the bytes of their keys.
    key_sizes: tuple[tuple[str, int], ...]
    has_key_schedule: bool
    sbox_layers: int
    sbox_bits: int
    sbox_products: int
    # How many batches' worth of bytes each share of an expanded key has.
    key_states: int
    # How many rounds the first window of the t-tests takes.
    first_rounds: int

    @property
    def primitive(self) -> str:
        return f"{self.cipher}_masked"

    @property
    def encrypt(self) -> str:
        return f"{self.primitive}_ecb_encrypt"

    @property
    def decrypt(self) -> str:
        return f"{self.primitive}_ecb_decrypt"

    @property
    def refresh(self) -> str:
        return f"{self.primitive}_refresh_key"

    @property
    def unmasked(self) -> str:
        return f"{self.cipher}_ecb_encrypt"

    @property
    def calls(self) -> dict[str, str]:
        """Those that have S-boxes, by their names in a report."""
        calls = {"encrypt": self.encrypt, "decrypt": self.decrypt}
        keys = {f"set key, {8 * size} bits": name for name, size in self.key_settings.items()}
        return calls | keys if self.has_key_schedule else calls

    @property
    def key_settings(self) -> dict[str, int]:
        """The functions that take a key in shares, with the bytes of each share."""
        return {f"{name}_masked_set_key_shares": size for name, size in self.key_sizes}

    def has_assembly(self, target: Target) -> bool:
        return any((ROOT / "arch" / target.backend).glob(f"*/{self.primitive}.S"))

    @property
    def probed_calls(self) -> list[str]:
        """Those, and the ones that only move a key."""
        return list(dict.fromkeys([*self.calls.values(), self.refresh, *self.key_settings]))

    def can_be_traced(self, target: Target) -> bool:
        """Assembly, and RAM for a masked key beside all of a call's random bytes."""
        return self.has_assembly(target) and (target.ram or 4096) >= 4096


PRESENT = Scheme(
    *("present", "PRESENT", (("present80", 10), ("present128", 16))),
    has_key_schedule=True,
    sbox_layers=31,
    sbox_bits=4,
    sbox_products=4,
    key_states=32,
    first_rounds=3,
)
FANTOMAS = Scheme(
    *("fantomas", "Fantomas", (("fantomas", 16),)),
    has_key_schedule=False,
    sbox_layers=12,
    sbox_bits=8,
    sbox_products=11,
    key_states=2,
    first_rounds=1,
)
SCHEMES = (PRESENT, FANTOMAS)


@cache
def image_with_pool(scheme: Scheme, target: Target, profile: str) -> Image:
    functions = [scheme.encrypt, scheme.decrypt, scheme.refresh, scheme.unmasked, "pool_fill"]
    functions += scheme.key_settings
    for name, _ in scheme.key_sizes:
        functions += [f"{name}_set_key", f"{name}_masked_set_key"]
    return library_image(target, profile, functions, "-O2", POOL)


@dataclass(frozen=True)
class Secret:
    # As the call reads it. Any bytes will do for round keys, so no key schedule has to run.
    key: Bytes
    blocks: Bytes


@dataclass(frozen=True)
class Masks:
    # Shares 1 and 2 of the key.
    key: Bytes
    # What the generator gives. For ECB: shares 1 and 2 of the state, then the gates' random words.
    pool: Bytes


class Subject:
    """ECB on one whole batch, masked or not; a key refresh; or setting a key from shares."""

    def __init__(self, machine: Machine, function: str) -> None:
        self.machine, self.function = machine, function
        self.scheme = scheme = next(each for each in SCHEMES if function.startswith(each.cipher))
        self.is_masked, self.is_ecb = "masked" in function, "ecb" in function
        shares_bytes = machine.sizeof[f"{scheme.primitive}_key"] - machine.isa.pointer_bytes
        self.state_bytes = shares_bytes // (3 * scheme.key_states)
        row_bytes = self.state_bytes // scheme.sbox_bits
        self.gate_random_bytes = 3 * scheme.sbox_products * scheme.sbox_layers * row_bytes

        take = Arena(machine.free_ram).take
        prefix, shares = (scheme.primitive, 3) if self.is_masked else (scheme.cipher, 1)
        expanded = self._key = take(machine.sizeof[f"{prefix}_key"])
        self._key_bytes = (expanded.size - machine.isa.pointer_bytes) // shares
        self._blocks, self._next, rng = take(self.state_bytes), take(8), take(16)
        # Enough to set a key: masks for it, for the schedule's gates, and for the round keys.
        self._pool = take(32 + self.gate_random_bytes + 2 * self._key_bytes)
        self._pool_bytes = 2 * self.state_bytes + self.gate_random_bytes
        fill = machine.image.elf.function_pointer("pool_fill")
        machine.write(rng, self._pointer(fill) + self._pointer(self._next.address))

        self._arguments: list[Argument] = [expanded, *[rng] * self.is_masked]
        if key_bytes := scheme.key_settings.get(function):
            self._key, self._key_bytes = take(3 * key_bytes), key_bytes
            self._pool_bytes = self._pool.size
            self._arguments += [self._key.part(i * key_bytes) for i in range(3)]
            return
        # Only a key that was set is accepted. Each run then replaces its shares.
        self._rewind()
        name = scheme.key_sizes[0][0] + "_masked" * self.is_masked
        machine.call(f"{name}_set_key", *self._arguments, self._pool)
        if self.is_ecb:
            self._arguments += [self._blocks, self._blocks, self.state_bytes]
            self._arguments += [None] * self.is_masked

    def random_secret(self, rng: np.random.Generator, *runs: int) -> Secret:
        """With a number of runs, the key has an axis more. So have the masks."""
        return Secret(_draw(rng, self._key_bytes, *runs), _draw(rng, self.state_bytes))

    def random_masks(self, rng: np.random.Generator, *runs: int) -> Masks:
        return Masks(_draw(rng, 2, self._key_bytes, *runs), _draw(rng, self._pool_bytes, *runs))

    def secrets_in_memory(self, secret: Secret, masks: Masks) -> list[tuple[Buffer, Bytes]]:
        if not self.is_masked:
            return [(self._key, secret.key)]
        shares = np.concatenate([secret.key ^ masks.key[0] ^ masks.key[1], *masks.key])
        return [(self._key, shares), (self._pool, masks.pool)]

    def run(self, secret: Secret, masks: Masks, conditions: Conditions) -> Trace:
        machine = self.machine
        for buffer, data in [(self._blocks, secret.blocks), *self.secrets_in_memory(secret, masks)]:
            machine.write(buffer, data.tobytes())
        self._rewind()
        trace = machine.call(self.function, *self._arguments, conditions=conditions)
        if trace.status and conditions.stop_after is None:
            raise HarnessError(f"{self.function} gave status {trace.status}")
        return trace

    @cached_property
    def trace(self) -> Trace:
        """Of any one run: all take the same path."""
        rng = np.random.default_rng(0)
        return self.run(self.random_secret(rng), self.random_masks(rng), Conditions())

    def steps_in(self, function: str) -> NDArray[np.bool_]:
        symbol, pcs = self.machine.image.elf.symbols[function], self.trace.pcs
        return (pcs >= symbol.address) & (pcs < symbol.address + symbol.size)

    def masked_steps(self) -> range:
        """From the kernel's first instruction to its last return: between split and join."""
        pcs = self.trace.pcs
        if not (self.is_ecb and self.is_masked):
            return range(len(pcs) - 1)
        kernel = self.function.replace("masked_ecb", "backend_masked")
        entries = np.flatnonzero(pcs == self.machine.image.elf.symbols[kernel].address)
        call = int(pcs[entries[-1] - 1])
        after_last = pcs[entries[-1] :]
        returns = np.flatnonzero((after_last > call) & (after_last <= call + 4))
        return range(entries[0], entries[-1] + returns[0])

    def sbox_layers(self) -> list[range]:
        """The steps between each pair of markers."""
        symbols = self.machine.image.elf.symbols_named
        begins, ends = (
            np.flatnonzero(np.isin(self.trace.pcs, [s.address for s in symbols(prefix)]))
            for prefix in ("present_masked_sbox_begin_", "present_masked_sbox_end_")
        )
        return [range(begin, ends[ends > begin][0]) for begin in begins]

    def _pointer(self, address: int) -> bytes:
        return address.to_bytes(8, "little")[: self.machine.isa.pointer_bytes]

    def _rewind(self) -> None:
        self.machine.write(self._next, self._pointer(self._pool.address))


def _draw(rng: np.random.Generator, *shape: int) -> Bytes:
    size = math.prod(shape)
    return rng.bit_generator.random_raw(-(-size // 8)).view(np.uint8)[:size].reshape(shape)
