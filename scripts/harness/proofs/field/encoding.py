"""Proves the way between bytes and elements on the circuit. Here all bits come from the lowest."""

from functools import reduce

from ...curve25519.integers import P
from ...curve25519.layout import Layout
from ..logic.circuit import Bits
from ..logic.words import Words, bits_of
from ..session import Session, other_end_first
from ..verdicts import Unproved

_WIDE_BYTES = 34


def _packed(limbs: list[Bits], size: int) -> Bits:
    return [bit for limb in limbs for bit in limb + [0] * (8 * size - len(limb))]


def residue(words: Words, limbs: list[Bits], places: tuple[int, ...]) -> Bits:
    """Their value modulo p, by long division."""

    def apply(name: str, a: Bits, b: Bits) -> Bits:
        both = [_packed([each], _WIDE_BYTES) for each in (a, b)]
        return bits_of(words.operate(name, both, [_WIDE_BYTES] * 2, _WIDE_BYTES), _WIDE_BYTES)

    value, most = Bits(), 0
    for limb, place in zip(limbs, places, strict=True):
        value = apply("INT_ADD", value, [0] * place + limb)
        most += (1 << len(limb)) - 1 << place
    for shift in reversed(range((most // P).bit_length())):
        multiple = bits_of(P << shift, _WIDE_BYTES)
        fits = apply("INT_LESSEQUAL", multiple, value)[0]
        value = apply("INT_SUB", value, [fits * bit for bit in multiple])
    return value[:256]


def _prove(session: Session, name: str, given: Bits, wanted: Bits, limb_bytes: int) -> set[int]:
    """The bytes are aligned and then not, and the element only as its limbs need."""
    circuit, ran, wanted = session.circuit, set[int](), other_end_first(wanted)
    for offset in 0, 1:
        session.restart()
        offsets = (offset, limb_bytes % 8)[:: 1 if name.endswith("to_bytes") else -1]
        result = session.arena.take(len(wanted) // 8, offsets[0])
        session.call(name, result, session.given("input", other_end_first(given), offsets[1]))
        # One question about all bits is far quicker than one about each.
        got = session.read(result)
        if (
            circuit.differing_trial([reduce(circuit.or_, map(circuit.xor, got, wanted))], [0])
            is None
        ):
            wanted = got
        ran |= session.conclude({result: wanted}, writes_nothing_else=True)
    return ran


def prove_to_bytes(session: Session, layout: Layout, name: str) -> set[int]:
    """For limbs of as many bits as a loose one can have."""
    size = layout.limb_bytes
    if any(low < 0 for low, _ in layout.loose):
        raise Unproved("a limb may be negative")
    limbs = [session.unknown(size)[: high.bit_length()] for _, high in layout.loose]
    wanted = residue(Words(session.circuit), limbs, layout.places)
    return _prove(session, name, _packed(limbs, size), wanted, size)


def prove_from_bytes(session: Session, layout: Layout, name: str) -> set[int]:
    bits, places, size = session.unknown(32), layout.places, layout.limb_bytes
    limbs = [bits[start:end] for start, end in zip(places, (*places[1:], 255), strict=True)]
    for limb, (low, high) in zip(limbs, layout.tight, strict=True):
        if low > 0 or high < 2 ** len(limb) - 1:
            raise Unproved("a limb may be out of bounds")
    return _prove(session, name, bits, _packed(limbs, size), size)
