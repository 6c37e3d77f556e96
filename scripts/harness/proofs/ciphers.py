"""Proves that key set-up and one further call give what the specification does."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from ..ciphers import Cipher
from ..memory import Argument
from ..primitive import Primitive
from ..targets import SHIPPED_PROFILES, Target
from ..tracing import Image, library_image
from .circuit import Bits, Circuit
from .proof import Proof
from .session import known_bits, session_on
from .specifications import SPECIFICATIONS, counter_mode, crypt

_COUNTER_BITS = 32
_MODES = "ecb_encrypt", "ecb_decrypt", "ctr_crypt"
# By cipher and backend: the blocks that fill the fast profile's widest kernel.
_BATCHES = {"present80": {"avr": 8, "armv6m": 32, "armv7m": 32}}


@dataclass(frozen=True)
class Claim:
    cipher: Cipher
    # encrypt_block or decrypt_block, or with any number of blocks ecb_encrypt, ecb_decrypt or
    # ctr_crypt.
    work: str
    blocks: int = 1

    @property
    def functions(self) -> tuple[str, str]:
        return self.cipher.function("set_key"), self.cipher.function(self.work)

    def counter(self, index: int) -> bytes:
        """The IV is 01 02 03 and so on."""
        size = self.cipher.block_bytes
        return (int.from_bytes(range(1, size + 1)) + index).to_bytes(size)

    def specify(self, circuit: Circuit, key: Bits, index: int, block: Bits) -> Bits:
        if self.work == "ctr_crypt":
            return counter_mode(circuit, self.cipher.name, key, self.counter(index), block)
        return crypt(circuit, self.cipher.name, key, block, "decrypt" in self.work)

    def __str__(self) -> str:
        return f"{self.cipher.name} {self.work}" + f" of {self.blocks} blocks" * (self.blocks > 1)


def prove_cipher(image: Image, claim: Claim) -> set[int]:
    cipher = claim.cipher
    block_bits, size = 8 * cipher.block_bytes, claim.blocks * cipher.block_bytes
    with session_on(image) as session:
        key, data, expected = session.unknown(cipher.key_bytes), session.unknown(size), Bits()
        for index in range(claim.blocks):
            block = data[len(data) - block_bits * (index + 1) :][:block_bits]
            expected[:0] = claim.specify(session.circuit, key, index, block)
        expanded, result = session.struct(f"{cipher.prefix}_key"), session.arena.take(size)
        session.call(claim.functions[0], expanded, session.given("key", key))
        arguments: list[Argument] = [result, session.given("input", data)]
        if claim.work == "ctr_crypt":
            arguments[:0] = session.given("IV", known_bits(claim.counter(0))), _COUNTER_BITS
        if not claim.work.endswith("_block"):
            arguments.append(size)
        session.call(claim.functions[1], expanded, *arguments)
        return session.conclude({result: expected})


def proofs(target: Target, primitive: Primitive) -> Iterator[Proof]:
    def proof(claim: Claim, profiles: tuple[str, ...] = SHIPPED_PROFILES) -> Proof:
        is_quick = claim.blocks == 1 and target.name == "cortex-m4" and "encrypt" in claim.work
        link = partial(library_image, target, functions=claim.functions)
        return Proof(str(claim), link, partial(prove_cipher, claim=claim), profiles, is_quick)

    for cipher in (c for c in primitive.ciphers if c.name in SPECIFICATIONS):
        yield from (proof(Claim(cipher, work)) for work in ("encrypt_block", "decrypt_block"))
        if batch := _BATCHES.get(cipher.name, {}).get(target.backend):
            yield from (proof(Claim(cipher, work, batch), ("fast",)) for work in _MODES)
