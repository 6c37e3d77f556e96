"""What is proved of the public functions of the modes, and at which lengths."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

from ...checks.cases import batch_blocks
from ...ciphers import Cipher
from ...memory import Buffer
from ...primitive import Primitive
from ...targets import SHIPPED_PROFILES, Target
from ...tracing import Image, archive_image
from ...tracing.image import struct_sizes
from ..kernels.ciphers import Claim, has_specification, prove_calls, prove_cipher
from ..kernels.counters import EveryCounter, suits_every_counter
from ..logic.circuit import Bits
from ..proof import Proof
from .opaque import Scenario, prove_glue
from .trials import Trial

_FUNCTION = re.compile(r"[^_]+_(set_key|derive_key|(ecb|cbc|cmac|eax|cofb).*|ctr_[a-z]+)")


class Layout(NamedTuple):
    # Of the input, and of whatever else a call only reads.
    offset: int
    # None is in place.
    out_offset: int | None

    def __repr__(self) -> str:
        return "in place" if self.out_offset is None else "unaligned" if self.offset else "apart"


APART, IN_PLACE, UNALIGNED = Layout(0, 0), Layout(0, None), Layout(1, 3)


class Packet(NamedTuple):
    nonce_bytes: int
    ad_bytes: int
    size: int
    tag_bytes: int
    layout: Layout


def _buffers(t: Trial, text: Bits, layout: Layout) -> tuple[Buffer, Buffer, int]:
    """The arguments `out`, `in` and `len`."""
    source = t.put(text, layout.offset)
    out = source if layout.out_offset is None else t.room(source.size, layout.out_offset)
    return out, source, source.size


def _string(t: Trial, string: Bits, layout: Layout) -> tuple[Buffer, int]:
    return t.put(string, layout.offset), len(string) // 8


def _offered_tag(t: Trial, right: Bits, size: int, layout: Layout) -> tuple[Buffer, str]:
    """Any tag, and the status that it must get."""
    error = t.unknown("tag error", size)
    status = "AUTH" if t.decide(t.modes.is_nonzero(error)) else "OK"
    return t.put(t.modes.xor(right, error), layout.offset), status


def _pieces(t: Trial, *strings: Bits) -> Iterator[list[Bits]]:
    """They end inside a block, at the same place, at the block's end and at the string's."""
    ends = 0, 24, 24, t.modes.block_bits, None
    return ([string[ends[i] : ends[i + 1]] for string in strings] for i in range(4))


def ecb(t: Trial, direction: str, size: int, layout: Layout) -> None:
    text = t.unknown("text", size)
    buffers = _buffers(t, text, layout)
    t.call(f"ecb_{direction}", t.key, *buffers, writes={buffers[0]: t.modes.ecb(direction, text)})


def cbc(t: Trial, direction: str, size: int, layout: Layout) -> None:
    iv, text = t.unknown("IV", t.block_bytes), t.unknown("text", size)
    chain, buffers = t.put(iv, layout.offset), _buffers(t, text, layout)
    result = (t.modes.cbc_encrypt if direction == "encrypt" else t.modes.cbc_decrypt)(iv, text)
    last = (iv + (result if direction == "encrypt" else text))[-len(iv) :]
    t.call(f"cbc_{direction}", t.key, chain, *buffers, writes={buffers[0]: result, chain: last})


def _counter_status(t: Trial, iv: Bits, width: int, end: int) -> str:
    return "COUNTER_EXHAUSTED" if t.decide(t.modes.wraps(iv, width, 8 * end)) else "OK"


def ctr(t: Trial, width: int, size: int, layout: Layout) -> None:
    iv = t.unknown("IV", t.block_bytes, is_public=True)
    status, text = _counter_status(t, iv, width, size), t.unknown("text", size)
    counter, buffers = t.put(iv, layout.offset), _buffers(t, text, layout)
    writes = {buffers[0]: t.modes.ctr(iv, text)}
    t.call("ctr_crypt", t.key, counter, width, *buffers, status=status, writes=writes)


def ctr_stream(t: Trial, width: int, steps: tuple[tuple[str, int], ...], layout: Layout) -> None:
    """A step is "update" and a length, or "seek" and an offset. A refused one changes nothing."""
    iv, stream = t.unknown("IV", t.block_bytes, is_public=True), t.struct("ctr_stream")
    t.call("ctr_init", stream, t.key, t.put(iv, layout.offset), width)
    position = 0
    for index, (step, size) in enumerate(steps):
        end = size if step == "seek" else position + size
        status = _counter_status(t, iv, width, end)
        if step == "seek":
            t.call("ctr_seek", stream, size, status=status)
        else:
            buffers = _buffers(t, text := t.unknown(f"text {index}", size), layout)
            writes = {buffers[0]: t.modes.ctr(iv, text, 8 * position)}
            t.call("ctr_update", stream, *buffers, status=status, writes=writes)
        position = end if status == "OK" else position


def cmac(t: Trial, size: int, tag_bytes: int, layout: Layout, in_pieces: bool = False) -> None:
    """With no `tag_bytes` it makes a tag, and else verifies one."""
    text, stream = t.unknown("text", size), t.struct("cmac_stream")
    right, message = t.modes.cmac(text), _string(t, text, layout)
    if tag_bytes:
        tag, status = _offered_tag(t, right, tag_bytes, layout)
    else:
        tag = t.room(t.block_bytes, layout.offset)
    if in_pieces:
        t.call("cmac_init", stream, t.key)
        for (piece,) in _pieces(t, text):
            t.call("cmac_update", stream, *_string(t, piece, layout))
        if tag_bytes:
            t.call("cmac_final_verify", stream, tag, tag_bytes, status=status)
        else:
            t.call("cmac_final", stream, tag, writes={tag: right})
    elif tag_bytes:
        t.call("cmac_verify", t.key, tag, tag_bytes, *message, status=status)
    else:
        t.call("cmac", t.key, tag, *message, writes={tag: right})


def derive_key(t: Trial, size: int, layout: Layout) -> None:
    context, derived = t.unknown("context", size), t.room(16, layout.offset)
    writes = {derived: t.modes.derive_key(context)}
    t.call("derive_key", t.key, derived, *_string(t, context, layout), writes=writes)


def _contents(t: Trial, packet: Packet) -> tuple[Bits, Bits, Bits]:
    """Each ciphertext is that of some plaintext, so these serve for opening too."""
    nonce, ad = t.unknown("nonce", packet.nonce_bytes), t.unknown("AD", packet.ad_bytes)
    return nonce, ad, t.unknown("plaintext", packet.size)


def aead(t: Trial, function: str, packet: Packet) -> None:
    """EAX or COFB in one call. Only EAX takes the lengths of the nonce and the tag."""
    (nonce, ad, text), layout, is_eax = _contents(t, packet), packet.layout, "eax" in function
    ciphertext, right = (t.modes.eax if is_eax else t.modes.cofb)(nonce, ad, text)
    if function.endswith(("decrypt", "open")):
        tag, status = _offered_tag(t, right, packet.tag_bytes, layout)
        buffers = _buffers(t, ciphertext, layout)
        writes = {buffers[0]: text}
    else:
        tag, status = t.room(packet.tag_bytes, layout.offset), "OK"
        buffers = _buffers(t, text, layout)
        writes = {buffers[0]: ciphertext, tag: right[: 8 * tag.size]}
    key = t.key
    if not function.endswith("crypt"):
        t.call("eax_prepare", key := t.struct("eax_key"), t.key)
    header = key, *_string(t, nonce, layout)[: 1 + is_eax], *_string(t, ad, layout)
    t.call(function, *header, *buffers, tag, *[tag.size] * is_eax, status=status, writes=writes)


def eax_stream(t: Trial, is_opening: bool, packet: Packet) -> None:
    (nonce, ad, text), layout, stream = _contents(t, packet), packet.layout, t.struct("eax_stream")
    ciphertext, right = t.modes.eax(nonce, ad, text)
    if is_opening:
        tag, status = _offered_tag(t, right, packet.tag_bytes, layout)

    def update(step: str, source: Bits, result: Bits, status: str = "OK") -> None:
        buffers = _buffers(t, source, layout)
        t.call(f"eax_{step}_update", stream, *buffers, status=status, writes={buffers[0]: result})

    t.call("eax_init", stream, t.key, *_string(t, nonce, layout))
    for header, plain, sealed in _pieces(t, ad, text, ciphertext):
        t.call("eax_update_ad", stream, *_string(t, header, layout))
        if is_opening:
            t.call("eax_check_update", stream, *_string(t, sealed, layout))
        else:
            update("seal", plain, sealed)
    if is_opening:
        update("open", ciphertext, text, "STATE")
        t.call("eax_check_final", stream, tag, tag.size, status=status)
        for sealed, plain in _pieces(t, ciphertext, text):
            update("open", sealed, plain, "OK" if status == "OK" else "STATE")
        update("open", [0] * 8, [], "LENGTH" if status == "OK" else "STATE")
    else:
        tag = t.room(packet.tag_bytes, layout.offset)
        t.call("eax_seal_final", stream, tag, tag.size, writes={tag: right[: 8 * tag.size]})


def _case(scenario: Callable[..., None], *arguments: object) -> Scenario:
    title = f"{scenario.__name__}({', '.join(map(str, arguments))})"
    return Scenario(title, lambda trial: scenario(trial, *arguments))


def _ecb_and_cbc_cases(b: int, batch: int) -> Iterator[Scenario]:
    for direction in "encrypt", "decrypt":
        for size, layout in (0, APART), (b, APART), (2 * b, UNALIGNED), (3 * b, IN_PLACE):
            yield from (_case(mode, direction, size, layout) for mode in (ecb, cbc))
    yield _case(cbc, "decrypt", batch + b, IN_PLACE)


def _ctr_cases(b: int, batch: int, buffered: int, widths: list[int]) -> Iterator[Scenario]:
    for size, layout in (0, APART), (b, APART), (b + 3, UNALIGNED):
        yield _case(ctr, widths[-1], size, layout)
    yield _case(ctr, 32, batch + 3, IN_PLACE)
    yield from (_case(ctr, width, 2 * b + 3, IN_PLACE) for width in widths)
    for width, offset in (16, b), (widths[-1], 2**40 + 3):
        yield _case(ctr_stream, width, (("seek", offset), ("update", 5)), APART)
    pieces = ("update", 4), ("update", 0), ("update", 2 * buffered), ("seek", 0), ("update", 3)
    yield _case(ctr_stream, 32, pieces, IN_PLACE)


def _cmac_cases(b: int) -> Iterator[Scenario]:
    for size, tag, layout in (0, b, APART), (b, 4, APART), (2 * b + 3, b - 1, UNALIGNED):
        yield from (_case(cmac, size, tag_bytes, layout) for tag_bytes in (0, tag))
    for size, tag_bytes in (0, 0), (3 * b, 0), (2 * b + 3, b):
        yield _case(cmac, size, tag_bytes, APART, True)
    yield from (_case(derive_key, size, APART) for size in (0, b + 2))


def _eax_cases(b: int, batch: int, seals_in_batches: bool) -> Iterator[Scenario]:
    empty, whole = Packet(0, 0, 0, b, APART), Packet(b + 4, 2 * b + 1, 3 * b, b, IN_PLACE)
    for packet in empty, Packet(b, 0, 2 * b + 3, 4, UNALIGNED), whole:
        for function in "eax_encrypt", "eax_decrypt", "eax_seal", "eax_open":
            yield _case(aead, function, packet)
    for packet in empty, whole:
        yield from (_case(eax_stream, is_opening, packet) for is_opening in (False, True))
    for function in "eax_decrypt", *["eax_encrypt"] * seals_in_batches:
        yield _case(aead, function, Packet(5, b, batch + 3, b - 1, APART))


def _cofb_cases() -> Iterator[Scenario]:
    sizes = (0, 0, APART), (16, 0, APART), (3, 19, UNALIGNED), (32, 48, IN_PLACE)
    for ad_bytes, size, layout in sizes:
        for function in "cofb_encrypt", "cofb_decrypt":
            yield _case(aead, function, Packet(16, ad_bytes, size, 16, layout))


def scenarios(image: Image, profile: str, cipher: Cipher) -> Iterator[Scenario]:
    b, symbols = cipher.block_bytes, image.elf.symbols
    batch = b * batch_blocks(image.target, profile, cipher.prefix)
    # The keystream that a stream makes at once.
    buffered = b * struct_sizes(image.target)["present_state"] // 8
    yield from _ecb_and_cbc_cases(b, batch)
    yield from _ctr_cases(b, batch, buffered, cipher.counter_sizes)
    yield from _cmac_cases(b)
    yield from _eax_cases(b, batch, cipher.function("backend_seal") not in symbols)
    if cipher.function("cofb_encrypt") in symbols:
        yield from _cofb_cases()


def link(target: Target, primitive: Primitive, profile: str, *first: Path) -> Image:
    """Objects that come `first` take the place of the library's."""
    names = sorted(filter(_FUNCTION.fullmatch, primitive.functions))
    return archive_image(target, profile, names, first=first)


def prove_modes(image: Image, primitive: Primitive, cases: Iterable[Scenario]) -> set[int]:
    """First the modes over the kernels' contracts, and then each call that this relied on."""
    cipher = primitive.ciphers[0]
    ran, calls = prove_glue(image, cipher, cases)
    counted = {call for call in calls if suits_every_counter(call, cipher)}
    ran |= prove_cipher(image, Claim(cipher, "backend_ctr"), sorted(counted), EveryCounter)
    return ran | prove_calls(image, primitive, calls - counted)


def proofs(target: Target, primitive: Primitive) -> Iterator[Proof]:
    def prove(profile: str, image: Image) -> set[int]:
        return prove_modes(image, primitive, scenarios(image, profile, primitive.ciphers[0]))

    title, link_it = f"{primitive.name} modes", partial(link, target, primitive)
    for profile in SHIPPED_PROFILES * has_specification(primitive):
        is_quick = (target.name, profile, primitive.name) == ("cortex-m4", "small", "gift64")
        yield Proof(title, link_it, partial(prove, profile), (profile,), is_quick)
