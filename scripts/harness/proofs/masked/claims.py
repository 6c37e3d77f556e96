"""Proves the masked ciphers for all keys, blocks and random bytes.

Setting a key either way leaves shares with one and the same sum. Any shares with that sum keep it
when they are refreshed, and encrypt and decrypt a batch as the specification does.
"""

from collections.abc import Iterator
from functools import partial, reduce
from pathlib import Path

from ...api import parse_api
from ...ciphers import Cipher
from ...leakage.subject import POOL, SCHEMES, Scheme
from ...memory import Arena, Argument, Buffer
from ...primitive import Primitive
from ...targets import Target
from ...tracing import Image, Machine, archive_image
from ..kernels.specifications import crypt
from ..logic.circuit import Bits
from ..proof import Proof
from ..session import Session, known_bits
from .circuit import MaskedCircuit

_WORKS = "set_key", "set_key_shares", "refresh_key", "ecb_encrypt", "ecb_decrypt"
_FILL = parse_api("int fill(void *ctx, uint8_t *buf, size_t len);").functions["fill"]


class _Claims:
    def __init__(self, machine: Machine, scheme: Scheme, cipher: Cipher) -> None:
        self._machine, self._cipher, self._circuit = machine, cipher, MaskedCircuit()
        self._session = Session(machine, self._circuit)
        self._key_size = machine.sizeof[f"{cipher.prefix}_key"]
        self._share_size = (self._key_size - machine.isa.pointer_bytes) // 3
        self._batch_size = self._share_size // scheme.key_states
        self._key = self._session.unknown(cipher.key_bytes)
        # What set_key leaves: the sum of the shares, and the marker after them.
        self._sum, self._marker = Bits(), Bits()

    def prove(self) -> set[int]:
        data = self._session.unknown(self._batch_size)
        expected = {work: self._specify(work, data) for work in ("ecb_encrypt", "ecb_decrypt")}
        ran = self._set_key("set_key", [self._key])
        ran |= self._set_key("set_key_shares", self._split(self._key)) | self._refresh()
        return ran.union(*(self._ecb(work, data, result) for work, result in expected.items()))

    def _specify(self, work: str, data: Bits) -> Bits:
        name, width = self._cipher.name.removesuffix("_masked"), 8 * self._cipher.block_bytes
        blocks = (data[at : at + width] for at in range(0, len(data), width))
        results = (crypt(self._circuit, name, self._key, b, "decrypt" in work) for b in blocks)
        return [bit for result in results for bit in result]

    def _set_key(self, work: str, shares: list[Bits]) -> set[int]:
        session = self._start()
        expanded = session.arena.take(self._key_size)
        self._call(work, expanded, *(session.given(f"share {i}", s) for i, s in enumerate(shares)))
        if not self._sum:
            *stored, self._marker = map(session.read, self._parts(expanded))
            self._sum = list(map(self._circuit.guess_secret, zip(*stored, strict=True)))
        return self._conclude_key(expanded)

    def _refresh(self) -> set[int]:
        self._start()
        self._call("refresh_key", expanded := self._any_shares())
        return self._conclude_key(expanded)

    def _ecb(self, work: str, data: Bits, expected: Bits) -> set[int]:
        session = self._start()
        expanded, result = self._any_shares(), session.arena.take(self._batch_size)
        session.run.read_only = range(expanded.address, expanded.end)
        self._call(work, expanded, result, session.given("input", data), result.size, None)
        return session.conclude({result: expected})

    def _start(self) -> Session:
        """The whole key counts as an input of each claim, since it is behind the shares."""
        self._session.restart()
        self._session.given("key", self._key)
        return self._session

    def _split(self, secret: Bits) -> list[Bits]:
        others = [self._session.unknown(len(secret) // 8) for _ in range(2)]
        return [self._added(secret, *others), *others]

    def _added(self, *terms: Bits) -> Bits:
        return reduce(lambda a, b: list(map(self._circuit.xor, a, b)), terms)

    def _parts(self, expanded: Buffer) -> list[Buffer]:
        size = self._share_size
        return [expanded.part(i * size, size) for i in range(3)] + [expanded.part(3 * size)]

    def _any_shares(self) -> Buffer:
        first, second, third = self._split(self._sum)
        return self._session.given("masked key", self._marker + third + second + first)

    def _conclude_key(self, expanded: Buffer) -> set[int]:
        parts = self._parts(expanded)
        others = [self._session.read(part) for part in parts[1:3]]
        expected = self._added(self._sum, *others), *others, self._marker
        return self._session.conclude(dict(zip(parts, expected, strict=True)))

    def _call(self, work: str, expanded: Buffer, *arguments: Argument) -> None:
        """The generator gives unknown bytes. The simulator's takes them from a pool, which lies in
        flash since the ATmega328P has no other room."""
        session, machine, drawn = self._session, self._machine, list[Bits]()
        width = machine.isa.pointer_bytes

        def pointer(address: int) -> Bits:
            return known_bits((address % 256**width).to_bytes(width, "little"))

        def fill(_: int, start: int, size: int) -> int:
            # An AVR's pointers are too short to say which memory they mean.
            start += machine.usable_ram.start // 256**width * 256**width
            for at in range(start, start + size):
                drawn.append(session.unknown(1))
                session.run.write(Buffer(at, 1), drawn[-1])
            return 0

        elf, flash = machine.image.elf, Arena(machine.free_flash)
        context = session.given("pool", pointer(flash.take(0).address))
        members = pointer(context.address) + pointer(elf.function_pointer("pool_fill"))
        session.run.replace(elf.symbols["pool_fill"].address, _FILL.parameters, fill)
        session.call(
            self._cipher.function(work), expanded, session.given("rng", members), *arguments
        )
        session.arena = flash
        session.given("random bytes", [bit for byte in reversed(drawn) for bit in byte])


def masked_image(target: Target, profile: str, *others: Path | str, cipher: Cipher) -> Image:
    """What `others` define takes the place of the library's."""
    functions = *map(cipher.function, _WORKS), "pool_fill"
    space = ["-DPOOL_SPACE=__flash"] * (target.backend == "avr")
    # The generator comes last, since an AVR image begins at the null pointer.
    return archive_image(target, profile, functions, first=others, last=["-O2", *space, POOL])


def prove_masked(image: Image, scheme: Scheme, cipher: Cipher) -> set[int]:
    with Machine(image) as machine:
        return _Claims(machine, scheme, cipher).prove()


def proofs(target: Target, primitive: Primitive) -> Iterator[Proof]:
    for scheme in SCHEMES:
        if scheme.primitive == primitive.name and scheme.has_assembly(target):
            for cipher in primitive.ciphers:
                link = partial(masked_image, target, cipher=cipher)
                prove = partial(prove_masked, scheme=scheme, cipher=cipher)
                title = f"{cipher.name} keys and a batch both ways"
                is_quick = (target.name, cipher.name) == ("cortex-m4", "present80_masked")
                yield Proof(title, link, prove, is_quick=is_quick)
