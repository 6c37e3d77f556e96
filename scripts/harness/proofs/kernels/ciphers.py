"""Proves that key set-up and a call of a cipher's kernel give what the specification does."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cache, partial
from itertools import groupby
from typing import ClassVar

from ...api import Api, parse_api, read_api
from ...checks.cases import sizes_of
from ...ciphers import Cipher
from ...memory import Arena, Argument, Buffer
from ...primitive import Primitive
from ...primitives import PRIMITIVES
from ...targets import SHIPPED_PROFILES, Target, get_build
from ...tools import run
from ...tracing import Image, Machine, Trace, archive_image
from ..lifting import Lifter
from ..logic.circuit import Bits
from ..proof import Proof
from ..session import Session
from ..verdicts import Unproved
from . import contracts
from .calls import Call, counted, covering, whole_blocks
from .contracts import COUNTER_BITS, join
from .specifications import SPECIFICATIONS
from .stage import CounterForm, Stage, arguments_of, take_key

_HIDDEN = """
void {c}_backend_encrypt(void *k, void *out, void *in, size_t blocks);
void {c}_backend_decrypt(void *k, void *out, void *in, size_t blocks);
void {c}_backend_ctr(void *k, void *counter, void *out, void *in, size_t len);
void {c}_backend_mac(void *k, void *state, void *in, size_t blocks);
void {c}_backend_seal(void *k, void *lanes, void *out, void *in, size_t blocks);
void {c}_backend_cofb(void *k, void *chain, void *out, void *in, size_t blocks,
                      unsigned triplings, unsigned is_ciphertext);
"""
# One for each ISA.
_QUICK_TARGETS = "atmega328p", "cortex-m0plus", "cortex-m4", "cortex-a7", "cortex-a53"


@dataclass(frozen=True)
class Claim:
    """A function is right under each key size. Buffers go by the names of its parameters."""

    cipher: Cipher
    # The function's name, after the cipher's prefix.
    work: str
    # Of the widest kernel, in a call.
    most_batches: ClassVar[int] = 2

    @property
    def key_sizes(self) -> tuple[Cipher, ...]:
        return PRIMITIVES[self.cipher.prefix].ciphers

    @property
    def set_keys(self) -> list[str]:
        return [cipher.function("set_key") for cipher in self.key_sizes]

    @property
    def steps(self) -> list[str]:
        """The functions that a call runs in turn."""
        return [self.cipher.function(self.work)]

    @property
    def functions(self) -> list[str]:
        return self.set_keys + self.steps

    @property
    def is_of_one_block(self) -> bool:
        return self.work.endswith(("_block", "permute"))

    def candidates(self, target: Target) -> Iterable[Call]:
        size = self.cipher.block_bytes
        if self.is_of_one_block:
            calls = whole_blocks(self.work, size, 1)
            return [replace(call, key_offset=call.counter_offset) for call in calls]
        if self.work in ("backend_mac", "backend_seal"):
            return whole_blocks(self.work, size, 3)
        if self.work == "backend_cofb":
            return [
                replace(call, triplings=triplings, is_ciphertext=way == 2, has_out=way > 0)
                for call in whole_blocks(self.work, size, 2)
                for triplings in range(5 if call.length == size else 1)
                for way in range(3)
            ]
        batch = sizes_of(target, "fast", self.cipher).batch // size
        calls = whole_blocks(self.work, size, self.most_batches * batch + 1)
        return counted(calls, size, self.counter_bits) if "ctr" in self.work else calls

    @property
    def counter_bits(self) -> int:
        return COUNTER_BITS

    def further_calls(self) -> list[Call]:
        """Those that matter though they reach no other instruction."""
        if self.work != "backend_cofb":
            return []
        return [Call(self.work, 16, triplings=count) for count in range(5)]

    def further_arguments(self, machine: Machine, arena: Arena, call: Call) -> dict[str, Argument]:
        size = self.cipher.block_bytes
        state = arena.take(3 * size)
        return {
            "counter": arena.take(size, call.counter_offset),
            "state": state.part(0, size),
            "lanes": state,
            "chain": state.part(0, 24),
            "triplings": call.triplings,
            "is_ciphertext": call.is_ciphertext,
        }

    def public_contents(self, call: Call) -> dict[str, bytes]:
        """What a run on the simulator needs in order to go the call's way."""
        return {"counter": call.counter.to_bytes(self.cipher.block_bytes)}

    def specify(self, stage: Stage, call: Call) -> dict[str, Bits]:
        """Gives the stage its inputs, and returns the outputs."""
        c, keyed, data = stage.circuit, stage.keyed, stage.unknown("in")
        match self.work:
            case "backend_ctr":
                return {"out": contracts.ctr(c, keyed.encrypt, stage.counter(call), data)}
            case "backend_mac":
                return {"state": contracts.mac(c, keyed.chained, stage.unknown("state"), data)}
            case "backend_seal":
                size = self.cipher.block_bytes
                lanes = join((stage.pooled("lanes", 2 * size), stage.pooled_counter(8 * size)))
                lanes, out = contracts.seal(c, keyed.chained, stage.put("lanes", lanes), data)
                return {"lanes": lanes, "out": out}
            case "backend_cofb":
                options = call.triplings, call.is_ciphertext
                chain, out = contracts.cofb(
                    c, keyed.chained, stage.unknown("chain"), data, *options
                )
                return {"chain": chain} | ({"out": out} if call.has_out else {})
        crypt = keyed.decrypt if "decrypt" in self.work else keyed.encrypt
        return {"out": contracts.ecb(crypt, data, 8 * self.cipher.block_bytes)}

    def link(self, target: Target, profile: str) -> Image:
        return archive_image(target, profile, self.functions)

    def proof(self, target: Target, profiles: tuple[str, ...] = SHIPPED_PROFILES) -> Proof:
        is_quick = target.name in _QUICK_TARGETS and self.work in ("encrypt_block", "decrypt_block")
        prove = partial(prove_cipher, claim=self)
        return Proof(self.steps[-1], partial(self.link, target), prove, profiles, is_quick)


def with_hidden_functions(image: Image, cipher: Cipher) -> Image:
    hidden, public = parse_api(_HIDDEN.format(c=cipher.prefix)), read_api(image.target)
    return replace(image, api=Api(public.functions | hidden.functions, public.structs))


def chosen_calls(image: Image, claim: Claim) -> list[Call]:
    with Machine(with_hidden_functions(image, claim.cipher)) as machine:
        arena = Arena(machine.free_ram)
        key = take_key(machine, arena, claim)
        room, functions = arena.take(32), machine.image.api.functions

        @cache
        def set_key(offset: int) -> list[Trace]:
            return [machine.call(name, key, room.part(offset)) for name in claim.set_keys]

        def trace(call: Call) -> list[Trace]:
            # Only the blocks' own functions try other offsets.
            traces = set_key(call.key_offset) * claim.is_of_one_block
            arguments = arguments_of(machine, Arena(arena.free), claim, key, call)
            for name, contents in claim.public_contents(call).items():
                buffer = arguments[name]
                assert isinstance(buffer, Buffer)
                machine.write(buffer, contents)
            return traces + [machine.call(f, *functions[f].bind(arguments)) for f in claim.steps]

        calls = covering(image, claim.candidates(image.target), claim.cipher.block_bytes, trace)
    return list(dict.fromkeys(calls + claim.further_calls()))


def prove_cipher(
    image: Image, claim: Claim, calls: Iterable[Call] | None = None, kind: type[Stage] = Stage
) -> set[int]:
    """By default, on calls that cover the code. Returns the addresses of the instructions that
    ran."""
    ran: set[int] = set()
    unfit: set[tuple[bool, CounterForm]] = set()
    calls = chosen_calls(image, claim) if calls is None else calls
    with Machine(with_hidden_functions(image, claim.cipher)) as machine:
        lifter, stage = Lifter(machine.image), None
        for call in calls:
            if not stage or not stage.suits(call):
                stage = kind(Session(machine, lifter=lifter), claim, call.key_offset)
            try:
                ran |= stage.ran | stage.prove(call, unfit)
            except Unproved as error:
                error.args = (f"{call}: {error}",)
                raise
    return ran


def prove_calls(image: Image, primitive: Primitive, calls: Iterable[Call]) -> set[int]:
    """For a proof that took these calls on trust. The image has each key size's set_key."""
    ran: set[int] = set()
    for work, its in groupby(sorted(set(calls)), lambda call: call.work):
        ran |= prove_cipher(image, Claim(primitive.ciphers[0], work), its)
    return ran


@cache
def _options(target: Target, profile: str) -> set[str]:
    """The backend's optional kernels, as in gift64_backend_mac."""
    prefixes = {p.name for p in PRIMITIVES.values() if has_specification(p)}
    headers = [f"-include{prefix}/{prefix}_config.h" for prefix in prefixes]
    flags = [*get_build(target, profile).c_flags, *headers, "-dM", "-E", "-xc", "/dev/null"]
    found = re.findall(r"(\w+_BACKEND)_HAS(_\w+) 1", run(target.tool("gcc"), *flags))
    return {"".join(parts).lower() for parts in found}


def has_specification(primitive: Primitive) -> bool:
    return any(cipher.name in SPECIFICATIONS for cipher in primitive.ciphers)


def proofs(target: Target, primitive: Primitive) -> Iterator[Proof]:
    if not has_specification(primitive):
        return
    cipher = primitive.ciphers[0]
    works = ["encrypt_block", "decrypt_block", "backend_encrypt", "backend_decrypt"]
    for work in works + ["backend_cofb"] * (cipher.name == "gift128"):
        yield Claim(cipher, work).proof(target)
    for work in "backend_ctr", "backend_mac", "backend_seal":
        name = cipher.function(work)
        if profiles := tuple(p for p in SHIPPED_PROFILES if name in _options(target, p)):
            yield Claim(cipher, work).proof(target, profiles)
