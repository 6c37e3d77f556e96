"""What is measured on each build."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from typing import Protocol

from ..building import linked_code_bytes
from ..device import Device
from ..isa import isa_of
from ..masked import MaskedWorkloads
from ..measurement import Measurement
from ..workloads import Workloads
from .records import Record

SCENARIO_BYTES = 128
SWEEP_LIMIT = 64 * 1024
# Room for a nonce and a tag.
_BESIDE_MESSAGE = 32

# The work of the ciphers. A primitive's description names any other.
WORK_TITLES = {
    "set_key": "Key schedule",
    "refresh_key": "Key refresh",
    "encrypt_block": "One block, encrypt",
    "decrypt_block": "One block, decrypt",
    "ecb_pair": "Two blocks of ECB",
    "scenario1": "Scenario 1",
    "cbc_encrypt": "CBC encryption",
    "cbc_decrypt": "CBC decryption",
    "scenario2": "Scenario 2",
    "scenario3": "Scenario 3",
    "ctr_both_ways": "CTR each way",
    "long_ctr": "Long CTR",
    "long_ecb": "Long ECB encryption",
    "long_cbc_decrypt": "Long CBC decryption",
    "cmac": "CMAC",
    "eax_encrypt": "EAX encryption",
    "eax_prepare": "Preparing an EAX key",
    "eax_seal": "EAX sealing, prepared",
    "eax_open": "EAX opening, prepared",
    "seal_packet": "The README's example",
    "table_init": "Building a RAM table",
    "table_ctr": "CTR from a RAM table",
    "layer_add_round_key": "Layer: add round key",
    "layer_p0": "Layer: P0",
    "layer_p1": "Layer: P1",
    "layer_sbox": "Layer: S-box",
    "layer_inverse_sbox": "Layer: inverse S-box",
}


_code_bytes = cache(linked_code_bytes)


class Work(Protocol):
    """A primitive's workloads."""

    device: Device
    name: str

    @property
    def key_bytes(self) -> int | None: ...


class Recorder:
    """Turns the measurements of one build and one primitive into records."""

    def __init__(self, work: Work, profile: str) -> None:
        self._work, self._profile = work, profile

    def __call__(
        self, name: str, size: int, parts: Sequence[Measurement], functions: Sequence[str] = ()
    ) -> Record:
        """Adds up calls that follow each other. `functions` are linked to find the code size."""
        device, profile = self._work.device, self._profile
        kind = parts[0].cycles_kind
        fills = [part.generator for part in parts if part.generator]
        # Different calls evict each other from a part's caches, so only one alone is priced there.
        on_part = parts[0].part if len(parts) == 1 else None
        return Record(
            target=device.target.name,
            profile=profile,
            cipher=self._work.name,
            work=name,
            message_bytes=size,
            cycles=sum(part.cycles or 0 for part in parts) if kind else None,
            cycles_kind=kind,
            instructions=sum(part.instructions for part in parts),
            neon_instructions=sum(part.neon_instructions for part in parts),
            code_bytes=_code_bytes(device.target, profile, tuple(functions)) if functions else None,
            key_bytes=self._work.key_bytes if functions else None,
            stack_bytes=max(part.stack_bytes for part in parts) if device.watches_stack else None,
            random_bytes=sum(part.random_bytes for part in parts) or None,
            generator_cycles=sum(fill.cycles or 0 for fill in fills) or None,
            generator_instructions=sum(fill.instructions for fill in fills) or None,
            part=on_part,
            cold_cycles=parts[0].cold_cycles if on_part else None,
            warm_cycles=parts[0].warm_cycles if on_part else None,
        )


def key_schedule(work: Workloads, record: Recorder) -> Record:
    return record("set_key", 0, [work.set_key()], [work.cipher.function("set_key")])


def measure_cipher(work: Workloads, profile: str) -> Iterator[Record]:
    record = Recorder(work, profile)
    yield key_schedule(work, record)
    yield from scenarios(work, record)
    yield from _bulk(work, record)
    yield from _authenticated(work, record)


def measure_masked(work: MaskedWorkloads, profile: str) -> Iterator[Record]:
    record = Recorder(work, profile)
    yield key_schedule(work, record)
    yield record("refresh_key", 0, [work.refresh_key()], [work.cipher.function("refresh_key")])
    yield from scenarios(work, record)


def scenarios(work: Workloads, record: Recorder) -> Iterator[Record]:
    name, size = work.cipher.function, SCENARIO_BYTES
    yield record(
        "encrypt_block", work.cipher.block_bytes, [work.encrypt_block()], [name("encrypt_block")]
    )
    yield record(
        "decrypt_block", work.cipher.block_bytes, [work.decrypt_block()], [name("decrypt_block")]
    )

    key, encrypt, decrypt = work.set_key(), work.cbc_encrypt(size), work.cbc_decrypt(size)
    functions = [name("set_key"), name("cbc_encrypt"), name("cbc_decrypt")]
    yield record("scenario1", 2 * size, [key, encrypt, decrypt], functions)
    yield record("cbc_encrypt", size, [encrypt], [name("cbc_encrypt")])
    yield record("cbc_decrypt", size, [decrypt], [name("cbc_decrypt")])

    yield record("scenario2", 16, [work.ctr(16)], [name("ctr_crypt")])

    both_ways = [work.ctr(size), work.ctr(size)]
    yield record("scenario3", 2 * size, [key, *both_ways], [name("set_key"), name("ctr_crypt")])
    yield record("ctr_both_ways", 2 * size, both_ways, [name("ctr_crypt")])


def long_bytes(device: Device) -> int:
    """Half of the ISA's length where a large key leaves no room for that."""
    size = isa_of(device.target).long_message_bytes
    return size if size + _BESIDE_MESSAGE <= device.free_bytes else size // 2


def _bulk(work: Workloads, record: Recorder) -> Iterator[Record]:
    name, size = work.cipher.function, long_bytes(work.device)
    yield record("long_ctr", size, [work.ctr(size)], [name("ctr_crypt")])
    yield record("long_ecb", size, [work.ecb_encrypt(size)], [name("ecb_encrypt")])
    yield record("long_cbc_decrypt", size, [work.cbc_decrypt(size)], [name("cbc_decrypt")])
    pair = 2 * work.cipher.block_bytes
    yield record("ecb_pair", pair, [work.ecb_encrypt(pair)], [name("ecb_encrypt")])


def _authenticated(work: Workloads, record: Recorder) -> Iterator[Record]:
    for mode in "cmac", "eax_encrypt":
        yield record(mode, 16, [getattr(work, mode)(16)], [work.cipher.function(mode)])
    prepare = work.cipher.function("eax_prepare")
    yield record("eax_prepare", 0, [work.eax_prepare()], [prepare])
    keys = work.key_bytes + work.device.sizeof[work.cipher.function("eax_key")]
    for mode in "eax_seal", "eax_open":
        functions = [work.cipher.function("set_key"), prepare, work.cipher.function(mode)]
        for size in 16, 64, min(1024, long_bytes(work.device)):
            yield replace(
                record(mode, size, [getattr(work, mode)(size)], functions), key_bytes=keys
            )


def sweep(work: Workloads, record: Recorder, is_dense: bool) -> Iterator[Record]:
    """Powers of two. For the fast profile, every block count around the crossovers too."""
    device = work.device
    limit = min(SWEEP_LIMIT if is_dense else 4096, device.free_bytes - 16)
    sizes = {2**power for power in range(3, 17)}
    if is_dense:
        sizes |= set(range(8, 35 * 8 * device.state_blocks, 8))
    part, device.part, device.watches_stack = device.part, None, False
    for size in sorted(size for size in sizes if size <= limit):
        yield record("sweep", size, [work.ctr(size)])
    device.part, device.watches_stack = part, True
