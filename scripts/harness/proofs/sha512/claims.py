"""Proves that SHA-512's compression function is that of FIPS 180-4, section 6.4.2."""

from collections.abc import Iterator
from functools import partial, reduce
from pathlib import Path

from generate.sha512_constants import PRIMES, root_fraction

from ...api import parse_api
from ...primitive import Primitive
from ...targets import Target
from ...tracing import Image, Machine, archive_image
from ..kernels.contracts import join, split
from ..logic.circuit import Bits, Circuit
from ..logic.words import bits_of
from ..proof import Proof
from ..session import Session
from .sums import Sums

COMPRESS = "present_sha512_backend_compress"
_STATE_BYTES, _BLOCK_BYTES = 64, 128


def compress(sums: Sums, state: Bits, block: Bits) -> Bits:
    xor, and_ = sums.circuit.xor, sums.circuit.and_

    def mix(*words: Bits) -> Bits:
        return reduce(lambda x, y: list(map(xor, x, y)), words)

    def both(x: Bits, y: Bits) -> Bits:
        return list(map(and_, x, y))

    def rotated(x: Bits, *distances: int) -> Bits:
        return mix(*(x[n:] + x[:n] for n in distances))

    w = split(block, 64)
    for t in range(16, 80):
        sigma0 = mix(rotated(w[t - 15], 1, 8), w[t - 15][7:] + [0] * 7)
        sigma1 = mix(rotated(w[t - 2], 19, 61), w[t - 2][6:] + [0] * 6)
        w.append(sums.total(sigma1, w[t - 7], sigma0, w[t - 16]))
    a, b, c, d, e, f, g, h = split(state, 64)
    for word, prime in zip(w, PRIMES, strict=True):
        choice = mix(both(e, f), both([bit ^ 1 for bit in e], g))
        t1 = h, rotated(e, 14, 18, 41), choice, bits_of(root_fraction(prime, 3), 8), word
        t2 = rotated(a, 28, 34, 39), mix(both(a, b), both(a, c), both(b, c))
        a, b, c, d, e, f, g, h = sums.total(*t1, *t2), a, b, c, sums.total(*t1, d), e, f, g
    return join(map(sums.total, (a, b, c, d, e, f, g, h), split(state, 64)))


def sha512_image(target: Target, profile: str, *others: Path | str) -> Image:
    """What `others` define takes the place of the library's."""
    api = parse_api(f"void {COMPRESS}(size_t *state, const uint8_t *blocks, size_t count);")
    return archive_image(target, profile, [COMPRESS], api, first=others)


def prove_sha512(image: Image, count: int, misalignment: int) -> set[int]:
    with Machine(image) as machine:
        sums = Sums(Circuit())
        session = Session(machine, sums.circuit, sums)
        before, blocks = session.unknown(_STATE_BYTES), session.unknown(count * _BLOCK_BYTES)
        after = reduce(partial(compress, sums), split(blocks, 8 * _BLOCK_BYTES), before)
        state = session.given("state", before)
        session.call(COMPRESS, state, session.given("blocks", blocks, misalignment), count)
        return session.conclude({state: after}, writes_nothing_else=True)


def proofs(target: Target, primitive: Primitive) -> Iterator[Proof]:
    if primitive.name == "sha512":
        link = partial(sha512_image, target)
        for what, count, misalignment in ("an aligned block", 1, 0), ("2 unaligned blocks", 2, 1):
            prove = partial(prove_sha512, count=count, misalignment=misalignment)
            is_quick = target.name == "cortex-m4" and count == 1
            yield Proof(f"sha512 compression of {what}", link, prove, is_quick=is_quick)
