"""What the kernels of cipher_backend.h and gift128_backend.h compute, for any cipher and gates.

A buffer's bits are those of one big-endian number, from the lowest.
"""

from collections.abc import Callable, Iterable
from typing import Protocol

from ..logic.circuit import Bits

# One direction of a cipher under one key.
Crypt = Callable[[Bits], Bits]
# Those of a CTR kernel's counter that count.
COUNTER_BITS = 32


class Gates(Protocol):
    @property
    def and_(self) -> Callable[[int, int], int]: ...

    @property
    def xor(self) -> Callable[[int, int], int]: ...


def split(bits: Bits, size: int) -> list[Bits]:
    """Into pieces of so many bits, in the order of memory. The last may be short."""
    return [bits[max(end - size, 0) : end] for end in range(len(bits), 0, -size)]


def join(pieces: Iterable[Bits]) -> Bits:
    return [bit for piece in reversed(list(pieces)) for bit in piece]


def plus(g: Gates, bits: Bits, number: int) -> Bits:
    """It drops the last carry."""
    result, carry = [], 0
    for i, bit in enumerate(bits):
        digit = number >> i & 1
        result.append(g.xor(bit, carry) ^ digit)
        carry = g.and_(bit ^ digit, carry ^ digit) ^ digit
    return result


def ecb(crypt: Crypt, data: Bits, block_bits: int) -> Bits:
    return join(map(crypt, split(data, block_bits)))


def ctr(g: Gates, encrypt: Crypt, counter: Bits, data: Bits) -> Bits:
    low, high = counter[:COUNTER_BITS], counter[COUNTER_BITS:]
    return join(
        _xor(g, piece, encrypt(plus(g, low, index) + high)[-len(piece) :])
        for index, piece in enumerate(split(data, len(counter)))
    )


def mac(g: Gates, encrypt: Crypt, state: Bits, data: Bits) -> Bits:
    for block in split(data, len(state)):
        state = encrypt(_xor(g, state, block))
    return state


def seal(g: Gates, encrypt: Crypt, lanes: Bits, data: Bits) -> tuple[Bits, Bits]:
    """The lanes afterwards, and the output."""
    (state, keystream, counter), out = split(lanes, len(lanes) // 3), []
    for block in split(data, len(state)):
        out.append(_xor(g, block, keystream))
        state, keystream = encrypt(_xor(g, state, out[-1])), encrypt(counter)
        counter = plus(g, counter, 1)
    return join((state, keystream, counter)), join(out)


def cofb(
    g: Gates, encrypt: Crypt, chain: Bits, data: Bits, triplings: int, is_ciphertext: bool
) -> tuple[Bits, Bits]:
    """The chain afterwards, and the output. `encrypt` is plain GIFT-128."""

    def doubled(bits: Bits) -> Bits:
        return _xor(g, [0, *bits[:-1]], [bits[-1] * (0x1B >> i & 1) for i in range(64)])

    (y, offset), out = split(chain, 128), []
    for block in split(data, 128):
        for _ in range(triplings):
            offset = _xor(g, offset, doubled(offset))
        offset = offset if triplings else doubled(offset)
        out.append(_xor(g, block, y))
        top, bottom = split(y, 64)
        feedback = join((_xor(g, bottom, offset), top[-1:] + top[:-1]))
        slices = split(_xor(g, feedback, out[-1] if is_ciphertext else block), 32)
        state = encrypt([slices[i % 4][i // 4] for i in range(128)])
        y = join(state[i::4] for i in range(4))
    return join((y, offset)), join(out)


def _xor(g: Gates, these: Bits, those: Bits) -> Bits:
    return [g.xor(a, b) for a, b in zip(these, those, strict=True)]
