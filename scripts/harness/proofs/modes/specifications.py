"""The modes from their definitions, over any block cipher.

Here a string is its bits in the order of printing, so the most significant comes first.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import reduce

from ..logic.circuit import Bits
from ..logic.diagrams import Diagrams
from ..session import known_bits

_POLYNOMIALS = {64: 0x1B, 128: 0x87}


def string_of(contents: bytes) -> Bits:
    return known_bits(contents)[::-1]


def bytes_of(string: Bits) -> bytes:
    """Its bits must be known."""
    return int("0" + "".join(map(str, string)), 2).to_bytes(len(string) // 8)


@dataclass(frozen=True)
class Modes:
    gates: Diagrams
    block_bits: int
    # Takes "encrypt" or "decrypt", and a block.
    cipher: Callable[[str, Bits], Bits]

    def blocks(self, string: Bits) -> list[Bits]:
        return [string[at : at + self.block_bits] for at in range(0, len(string), self.block_bits)]

    def xor(self, a: Bits, b: Bits) -> Bits:
        """As long as the shorter."""
        return list(map(self.gates.xor, a, b))

    def is_nonzero(self, string: Bits) -> int:
        return reduce(self.gates.or_, reversed(string))

    def add(self, counter: Bits, steps: int) -> tuple[int, Bits]:
        """The carry, and the sum without it."""
        gates, carry, total = self.gates, 0, []
        for place, bit in enumerate(reversed(counter)):
            step = steps >> place & 1
            total.append(gates.xor(bit, carry) ^ step)
            carry = gates.or_(bit, carry) if step else gates.and_(bit, carry)
        return 1 if steps >> len(counter) else carry, total[::-1]

    def double(self, string: Bits) -> Bits:
        polynomial = string_of(_POLYNOMIALS[len(string)].to_bytes(len(string) // 8))
        return self.xor([*string[1:], 0], [string[0] if term else 0 for term in polynomial])

    def padded(self, piece: Bits) -> Bits:
        return [*piece, 1, *[0] * self.block_bits][: self.block_bits]

    def ecb(self, direction: str, text: Bits) -> Bits:
        return [bit for block in self.blocks(text) for bit in self.cipher(direction, block)]

    def cbc_encrypt(self, iv: Bits, text: Bits) -> Bits:
        chain = list(iv)
        for block in self.blocks(text):
            chain += self.cipher("encrypt", self.xor(block, chain[-self.block_bits :]))
        return chain[self.block_bits :]

    def cbc_decrypt(self, iv: Bits, text: Bits) -> Bits:
        return self.xor(self.ecb("decrypt", text), iv + text)

    def ctr(self, iv: Bits, text: Bits, position: int = 0) -> Bits:
        """The whole block counts. The text starts at that bit of the keystream."""
        first, skipped = divmod(position, self.block_bits)
        numbers = range(first, -(-(position + len(text)) // self.block_bits))
        counters = [bit for number in numbers for bit in self.add(iv, number)[1]]
        return self.xor(text, self.ecb("encrypt", counters)[skipped:])

    def wraps(self, iv: Bits, counter_bits: int, keystream_bits: int) -> int:
        last = (keystream_bits - 1) // self.block_bits
        return self.add(iv[-counter_bits:], max(last, 0))[0]

    def cmac(self, text: Bits) -> Bits:
        zero, last = [0] * self.block_bits, (self.blocks(text) or [[]])[-1]
        subkey = self.double(self.cipher("encrypt", zero))
        if len(last) < self.block_bits:
            subkey = self.double(subkey)
        masked = text[: len(text) - len(last)] + self.xor(self.padded(last), subkey)
        return self.cbc_encrypt(zero, masked)[-self.block_bits :]

    def derive_key(self, context: Bits) -> Bits:
        parts = range(1, 128 // self.block_bits + 1)
        return [bit for part in parts for bit in self.cmac(string_of(bytes([part])) + context)]

    def eax(self, nonce: Bits, ad: Bits, text: Bits) -> tuple[Bits, Bits]:
        """The ciphertext and the whole tag."""

        def tweaked(tweak: int, string: Bits) -> Bits:
            return self.cmac(string_of(tweak.to_bytes(self.block_bits // 8)) + string)

        counter = tweaked(0, nonce)
        ciphertext = self.ctr(counter, text)
        return ciphertext, self.xor(counter, self.xor(tweaked(1, ad), tweaked(2, ciphertext)))

    def cofb(self, nonce: Bits, ad: Bits, text: Bits) -> tuple[Bits, Bits]:
        """The ciphertext and the tag."""

        def encrypt(block: Bits) -> Bits:
            """Its four words are the slices of the state, from the lowest."""
            state = [block[32 * (3 - i % 4) + i // 4] for i in range(128)]
            state = self.cipher("encrypt", state)
            return state[3::4] + state[2::4] + state[1::4] + state[0::4]

        y = encrypt(nonce)
        offset = y[:64]
        for pieces in self.blocks(ad) or [[]], self.blocks(text):
            keystream = []
            for number, piece in enumerate(pieces, 1):
                keystream += y
                if number < len(pieces):
                    offset = self.double(offset)
                else:
                    for _ in range(1 + (len(piece) < 128) + 2 * (not text)):
                        offset = self.xor(offset, self.double(offset))
                feedback = self.xor(y[64:], offset) + y[1:64] + y[:1]
                y = encrypt(self.xor(feedback, self.padded(piece)))
        return self.xor(text, keystream), y
