"""PRESENT's CTR from a table in RAM or in flash."""

import re
from functools import cache, partial

from .. import oracle
from ..checks import cases
from ..checks.scene import Scene
from ..flash_tables import FlashTable
from .scene_set import SceneSet

SCENES = SceneSet()
covers = SCENES.covers
_COUNTING_16 = partial(cases.counting, counter_bits=16)


@covers("present_ctr16_table_init", cases.alignments)
@covers("present_ctr16_table_crypt", _COUNTING_16)
def ctr_table(s: Scene) -> None:
    (k, reference), data = s.key(), s.secret(s.case.length)
    table, nonce = s.new("present_ctr16_table"), bytes.fromhex("0123456789ab")
    counter = s.case.counter % 2**16 or s.case.pick(0, 0x00FD, 0x7FF5, 0xCDE0, 0x1FDF)
    out, source = s.message(data)
    building = (table, k, s.put_public(nonce, s.case.other_offset))
    using = (k, table, counter, out, source, len(data))
    if s.entry.name.endswith("init"):
        s.check(*building)
        s.call("present_ctr16_table_crypt", *using)
    else:
        s.call("present_ctr16_table_init", *building)
        s.check(*using)
    s.expect(out, oracle.ctr(reference, nonce + counter.to_bytes(2), data))


@cache
def _flash_table(key: bytes, nonce: bytes) -> bytes:
    source = FlashTable("table", key, nonce, 64 - 8 * len(nonce)).source()
    initializer = re.sub(r"/\*.*?\*/", "", source.partition("= {")[2])
    return bytes(int(number, 0) for number in re.findall(r"\w+", initializer))


@covers("present_ctr16_flash_crypt", _COUNTING_16)
@covers("present_ctr32_flash_crypt", cases.counting)
def ctr_flash(s: Scene) -> None:
    (k, reference), data = s.key(), s.secret(s.case.length)
    nonce = bytes.fromhex("0123456789ab" if "ctr16" in s.entry.name else "01234567")
    width = 8 - len(nonce)
    counter = s.case.pick(0, 0x00FD, 0x00FF7FF5, 0x89ABCDE0, 0x76FF1FDF) % 256**width
    if width == 4 and s.case.number % 3 == 0:
        counter |= 0xFFFE
    counter = s.case.counter % 256**width or counter
    table = s.put_in_flash(_flash_table(s.raw_key(), nonce))
    out, source = s.message(data)
    s.check(k, table, counter, out, source, len(data))
    s.expect(out, oracle.ctr(reference, nonce + counter.to_bytes(width), data))
