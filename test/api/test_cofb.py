"""GIFT-COFB: the published known answers, forgeries and refusals."""

from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from harness import oracle
from harness.primitives.gift128 import GIFT128
from harness.workloads import seeded_bytes
from support.arguments import Arguments
from support.calls import GUARD, alignments, lengths, longest_message, seeds, transform
from support.cofb import COUNTING, KNOWN_ANSWERS_SHA256, known_answers_digest

pytestmark = pytest.mark.about("gift128")

BOTH = ("cofb_encrypt", "cofb_decrypt")


def round_trip(device, key, nonce, ad, message, at=0, **placement):
    """The device's ciphertext and tag, which it must also accept and decrypt."""
    with device.scratch():
        leading = (GIFT128.set_key(device, key), device.put(nonce, at), device.put(ad, at), len(ad))
        guarded = device.put(GUARD + bytes(16) + GUARD, at)
        tag = guarded.part(len(GUARD), 16)
        placement["trailing"] = (tag,)
        ciphertext = transform(device, "gift128_cofb_encrypt", leading, message, **placement)
        opened = transform(device, "gift128_cofb_decrypt", leading, ciphertext, **placement)
        assert opened == message
        assert device.read(guarded) == GUARD + device.read(tag) + GUARD
        return ciphertext, device.read(tag)


def test_the_oracle_gives_the_published_file():
    assert known_answers_digest(oracle.gift_cofb) == KNOWN_ANSWERS_SHA256


@pytest.mark.only_where(test=lambda target: not target.simulator)
def test_the_host_gives_the_published_file(device):
    assert known_answers_digest(lambda *given: round_trip(device, *given)) == KNOWN_ANSWERS_SHA256


@pytest.mark.long
@pytest.mark.only_where(test=lambda target: target.simulator)
def test_every_core_gives_the_published_file(device):
    assert known_answers_digest(lambda *given: round_trip(device, *given)) == KNOWN_ANSWERS_SHA256


def test_each_kind_of_last_piece(device):
    for turn, (size, ad_size) in enumerate(product((0, 5, 16, 31, 32), (0, 9, 16, 17))):
        given = COUNTING[:16], COUNTING[:16], COUNTING[:ad_size], COUNTING[:size]
        assert round_trip(device, *given, at=turn % 4) == oracle.gift_cofb(*given)


@given(data=st.data(), seed=seeds, at=st.tuples(alignments, alignments), in_place=st.booleans())
def test_long_messages(device, data, seed, at, in_place):
    sizes = (
        16,
        16,
        data.draw(st.integers(0, 64)),
        data.draw(lengths(longest_message(device) // 3)),
    )
    given = [seeded_bytes(size, seed + i) for i, size in enumerate(sizes)]
    sealed = round_trip(device, *given, at=at[1], alignment=at, in_place=in_place)
    assert sealed == oracle.gift_cofb(*given)


@pytest.fixture
def packet(device):
    """Valid arguments for both directions, apart from each other in one area."""
    key, area = seeded_bytes(16), device.put(seeded_bytes(312, 1))
    sizes = {"nonce": 16, "ad": 9, "in": 19, "out": 19, "tag": 16}
    at = {name: area.part(24 + 60 * i, sizes[name]) for i, name in enumerate(sizes)}
    sealed = oracle.gift_cofb(key, *(device.read(at[name]) for name in ("nonce", "ad", "in")))
    device.write(at["in"], sealed[0])
    device.write(at["tag"], sealed[1])
    values = at | {"k": GIFT128.set_key(device, key), "ad_len": 9, "len": 19}
    return Arguments(device, GIFT128, values, watched=[area])


def test_forgeries_write_nothing(device, packet):
    for name in "tag", "in", "nonce", "ad":
        field = packet[name]
        honest = device.read(field)
        for at in range(field.size) if name == "tag" else (0, field.size - 1):
            device.write(field.part(at), bytes([honest[at] ^ 0x80 >> at % 8]))
            packet.writes_nothing("cofb_decrypt", "AUTH", out=packet["in" if at % 2 else "out"])
            device.write(field, honest)
    for shorter in {"len": 18}, {"len": 0}, {"ad_len": 0}:
        packet.writes_nothing("cofb_decrypt", "AUTH", **shorter)
    packet.succeeds("cofb_decrypt")


def test_null_pointers_and_a_wiped_key(packet):
    for mode in BOTH:
        packet.refuses_null_pointers(mode)
    packet.refuses_once_wiped("k", *BOTH)


def test_empty_strings_need_no_pointers(packet):
    empty = dict.fromkeys(["ad", "ad_len", "in", "out", "len"], 0)
    packet.succeeds("cofb_encrypt", **empty)
    packet.writes_nothing("cofb_decrypt", "OK", **empty)


@pytest.mark.parametrize(
    ("mode", "written"), [("cofb_encrypt", "tag"), ("cofb_encrypt", "out"), ("cofb_decrypt", "out")]
)
def test_overlaps(packet, mode, written):
    packet.refuses_overlaps(mode, written, sorted({"nonce", "ad", "in", "out", "tag"} - {written}))
    packet.refuses_buffer_inside(mode, written, packet[written].size, "k")
