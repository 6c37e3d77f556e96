"""Proves single calls of a cipher's function, under a key that is set once."""

from typing import TYPE_CHECKING, NamedTuple

from ...memory import Arena, Argument, Buffer
from ...tracing import Machine
from ..logic.circuit import Bits
from ..session import Session, known_bits, other_end_first
from ..verdicts import UnknownControl, Unproved
from .calls import Call
from .contracts import COUNTER_BITS, join, plus
from .specifications import Keyed

if TYPE_CHECKING:
    from .ciphers import Claim

KEY_IS_SET = 0xD3
# Calls share a circuit, and so their blocks' specifications, until it has so many nodes.
_MOST_SHARED_NODES = 2_000_000


class CounterForm(NamedTuple):
    """The counter blocks for which one run proves a CTR kernel."""

    # So many low bits are those of the call's sample.
    known: int
    # So many do not wrap within the call.
    field: int = COUNTER_BITS


_ANY, _ANY_ABOVE_8, _ANY_ABOVE_16, _SAMPLE = map(CounterForm, (0, 8, 16, COUNTER_BITS))
_ANY_ABOVE_8_WITHIN_16 = CounterForm(8, 16)


class Stage:
    """A session in which the key is set, for one call after another."""

    def __init__(self, session: Session, claim: "Claim", key_offset: int) -> None:
        self._key_offset = key_offset
        self._session, self._claim, self.circuit = session, claim, session.circuit
        self._pools: dict[str, list[Bits]] = {}
        self._counters: dict[tuple[int, int], Bits] = {}
        self._arguments: dict[str, Argument] = {}
        self._counter_form = _SAMPLE

        # One further unknown picks the key size, so that each call serves for both.
        keys = [session.unknown(cipher.key_bytes) for cipher in claim.key_sizes]
        is_first = session.unknown(1)[0]
        self.keyed = Keyed(self.circuit, claim.key_sizes[0].name, keys, is_first)
        self._key = take_key(session.machine, session.arena, claim)
        calls = [
            (function, self._key, session.given(f"{len(key)}-bit key", key, key_offset))
            for function, key in zip(claim.set_keys, keys, strict=True)
        ]
        session.call_either(is_first, self._key, calls)
        marker = self._key.part(self._key.size - session.machine.isa.pointer_bytes)
        if other_end_first(session.read(marker)) != known_bits(KEY_IS_SET.to_bytes(marker.size)):
            raise Unproved("the key is not marked as set")
        session.keep()
        self.ran = session.conclude({})

    def suits(self, call: Call) -> bool:
        return call.key_offset == self._key_offset and self.circuit.size() < _MOST_SHARED_NODES

    def pooled(self, name: str, size: int) -> Bits:
        """Unknown bytes, the same for each call."""
        pool = self._pools.setdefault(name, [])
        pool += (self._session.unknown(1) for _ in range(len(pool), size))
        return join(pool[:size])

    def pooled_counter(self, bits: int, steps: int = 0) -> Bits:
        """Counters with other limits would be equal nearly always, which misleads the solver."""
        if (bits, steps) not in self._counters:
            self._counters[bits, steps] = self._session.counter(bits)
        return self._counters[bits, steps]

    def buffer(self, name: str) -> Buffer:
        buffer = self._arguments[name]
        assert isinstance(buffer, Buffer)
        return buffer

    def put(self, name: str, bits: Bits) -> Bits:
        self._session.put({"in": "input"}.get(name, name), self.buffer(name), bits)
        return bits

    def unknown(self, name: str) -> Bits:
        return self.put(name, self.pooled(name, self.buffer(name).size))

    def counter(self, call: Call) -> Bits:
        """Any block of the present form that has the call's known bits."""
        c, size, (known, field) = self.circuit, self._claim.cipher.block_bytes, self._counter_form
        low = [call.counter >> i & 1 for i in range(known)]
        if known < field:
            steps = call.counter % 2**known + call.blocks(size) - 1 >> known
            # Code that minds a shorter field goes another way just before its end, too.
            steps += field < COUNTER_BITS
            *middle, top = self.pooled_counter(field - known, steps)
            low += *middle, c.and_(top, plus(c, [*middle, 0], steps)[-1] ^ 1)
            self._session.run.resolve = self._constant
        return self.put("counter", low + self.pooled("nonce", size - field // 8))

    def _constant(self, word: Bits) -> int:
        """The value of a branch or an address, if it is the same for all those counters."""
        first = [self.circuit.signature(bit) & 1 for bit in word]
        if self.circuit.differing_trial(word, first) is not None:
            raise UnknownControl("a branch or an address is not constant")
        return sum(bit << i for i, bit in enumerate(first))

    def prove(self, call: Call, unfit: set[tuple[bool, CounterForm]]) -> set[int]:
        """For the widest form of counter on which the code goes one way. `unfit` gathers the forms
        that failed, for short calls and for long ones."""
        size = self._claim.cipher.block_bytes
        is_short, nears_wrap = (
            call.is_short(size),
            call.counter % 2**16 + call.blocks(size) > 0xFF00,
        )
        # Without a known byte, a long call's blocks would differ too seldom.
        forms = [_ANY] * is_short + [_ANY_ABOVE_8] + [_ANY_ABOVE_8_WITHIN_16] * (not nears_wrap)
        for form in (*forms, _ANY_ABOVE_16) if self._claim.work == "backend_ctr" else ():
            if (is_short, form) not in unfit:
                try:
                    return self._prove(call, form)
                except UnknownControl:
                    unfit.add((is_short, form))
        return self._prove(call, _SAMPLE)

    def _prove(self, call: Call, form: CounterForm) -> set[int]:
        session, claim = self._session, self._claim
        session.restart()
        self._counter_form = form
        self._arguments = arguments_of(session.machine, session.arena, claim, self._key, call)
        self.keyed.restart()
        outputs = claim.specify(self, call)
        expected = {self.buffer(name): self.keyed.result(bits) for name, bits in outputs.items()}
        for name in claim.steps:
            session.call(name, *session.machine.image.api.functions[name].bind(self._arguments))
        return session.conclude(expected, writes_nothing_else=True)


def take_key(machine: Machine, arena: Arena, claim: "Claim") -> Buffer:
    pointer = machine.image.api.functions[claim.set_keys[0]].parameters[0]
    return arena.take(machine.sizeof[pointer.c_type.rstrip(" *")])


def arguments_of(
    machine: Machine, arena: Arena, claim: "Claim", key: Buffer, call: Call
) -> dict[str, Argument]:
    source = arena.take(call.length, call.in_offset)
    out = source if call.in_place else arena.take(call.length, call.out_offset)
    message: dict[str, Argument] = {"k": key, "in": source, "out": out if call.has_out else None}
    message |= {"len": call.length, "blocks": call.blocks(claim.cipher.block_bytes)}
    return message | claim.further_arguments(machine, arena, call)
