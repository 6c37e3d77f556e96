"""The modes' specifications are right, and their proofs fail where they must."""

import random
import shutil
from functools import partial
from itertools import product

import pytest
from Crypto.Cipher import AES

from harness import oracle
from harness.primitives import CIPHERS, PRIMITIVES
from harness.proofs.kernels import memory
from harness.proofs.logic import diagrams
from harness.proofs.logic.diagrams import Diagrams
from harness.proofs.logic.paths import Paths
from harness.proofs.modes import claims as modes
from harness.proofs.modes.specifications import Modes, bytes_of, string_of
from harness.proofs.verdicts import Refuted, UnknownControl, Unproved
from harness.targets import get_build, get_target
from harness.tools import ROOT, run
from harness.tracing import link_image
from support.cofb import KNOWN_ANSWERS_SHA256, known_answers_digest

GIFT64 = PRIMITIVES["gift64"]


def specified(reference, mode, *arguments):
    """On bytes."""

    def crypt(direction, block):
        return string_of(getattr(reference, direction)(bytes_of(block)))

    function = getattr(Modes(Diagrams(), 8 * reference.block_bytes, crypt), mode)
    result = function(*map(string_of, arguments))
    return tuple(map(bytes_of, result)) if isinstance(result, tuple) else bytes_of(result)


def aes(key):
    ecb = AES.new(bytes.fromhex(key), AES.MODE_ECB)
    return oracle.BlockCipher(ecb.encrypt, ecb.decrypt, 16)


def test_specifications_give_the_vectors_of_sp_800_38_a_and_b():
    nist, hexadecimal = partial(specified, aes("2b7e151628aed2a6abf7158809cf4f3c")), bytes.fromhex
    text = hexadecimal("6bc1bee22e409f96e93d7e117393172aae2d8a571e03ac9c9eb76fac45af8e51")
    chained = hexadecimal("7649abac8119b246cee98e9b12e9197d5086cb9b507219ee95db113a917678b2")
    counted = hexadecimal("874d6191b620e3261bef6864990db6ce9806f66b7970fdff8617187bb9fffdff")
    assert nist("cbc_encrypt", bytes(range(16)), text) == chained
    assert nist("cbc_decrypt", bytes(range(16)), chained) == text
    assert nist("ctr", bytes(range(0xF0, 0x100)), text) == counted
    assert nist("cmac", b"").hex() == "bb1d6929e95937287fa37d129b756746"
    assert nist("cmac", text[:16]).hex() == "070a16b46b4d4144f79bdd9dd04a287c"
    longer = text + hexadecimal("30c81c46a35ce411")
    assert nist("cmac", longer).hex() == "dfa66747de9ae63030ca32611497c827"


def test_specification_gives_a_vector_of_the_eax_paper():
    strings = "becaf043b0a23d843194ba972c66debd", "fa3bfd4806eb53fa", "f7fb"
    sealed = specified(aes("91945d3f4dcbee0bf45ef52255f095a4"), "eax", *map(bytes.fromhex, strings))
    assert b"".join(sealed).hex() == "19dd5c4c9331049d0bdab0277408f67967e5"


@pytest.mark.about("gift128")
def test_specification_gives_the_known_answers_of_cofb():
    def seal(key, *strings):
        return specified(oracle.gift128(key), "cofb", *strings)

    assert known_answers_digest(seal) == KNOWN_ANSWERS_SHA256


def test_specifications_agree_with_the_oracle_on_short_blocks():
    draw = random.Random(0).randbytes
    for size in range(26):
        reference, text = CIPHERS["gift64"].reference(draw(16)), draw(size)
        for mode, *arguments in ("cmac",), ("derive_key",), ("eax", draw(size % 10), text[3:]):
            expected = getattr(oracle, mode)(reference, *arguments, text)
            assert specified(reference, mode, *arguments, text) == expected


def value_of(d, f, values):
    while f > 1:
        variable, *halves = d.parts(f)
        f = halves[values[variable]]
    return f


def test_diagrams_agree_with_truth_tables_and_are_unique():
    d, draw = Diagrams(), random.Random(0)
    variables = [d.variable() for _ in range(4)]
    points = [dict(zip(variables, row, strict=True)) for row in product((0, 1), repeat=4)]

    def table(f):
        return sum(value_of(d, f, point) << i for i, point in enumerate(points))

    functions = {table(f): f for f in (0, 1, *variables)}
    for _ in range(500):
        (a, f), (b, g) = draw.choices(list(functions.items()), k=2)
        for result, h in (a & b, d.and_(f, g)), (a | b, d.or_(f, g)), (a ^ b, d.xor(f, g)):
            assert table(h) == result and functions.setdefault(result, h) == h
        if g:
            assert table(d.within(f, g)) & b == a & b
            assert value_of(d, g, points[0] | d.example(g, draw))


def test_diagrams_that_grow_too_large_prove_nothing(monkeypatch):
    monkeypatch.setattr(diagrams, "_MOST_NODES", 1000)
    d = Diagrams()
    a, b = ([d.variable() for _ in range(16)] for _ in range(2))
    with pytest.raises(Unproved, match="outgrow"):
        Modes(d, 64, None).is_nonzero(list(map(d.xor, a, b)))


def test_paths_share_out_all_inputs():
    paths, seen = Paths(), []

    def run_one():
        d, bits = paths.diagrams, paths.unknown("x", 4, is_public=True)
        if paths.resolve([d.xor(bits[0], bits[3]), d.and_(bits[1], bits[2])]) == 1:
            paths.resolve([d.or_(bits[0], bits[2])])
        rows = (dict(zip(paths.inputs["x"], row, strict=True)) for row in product((0, 1), repeat=4))
        seen.append({tuple(value_of(d, bit, row) for bit in bits) for row in rows})

    paths.explore(run_one)
    assert len(seen) == 5
    assert sorted(row for its in seen for row in its) == list(product((0, 1), repeat=4))


def prove_planted(folder, target, source, edit, title):
    """Compiles `source` after an edit, which is a file, its old text and its new."""
    target, (file, old, new) = get_target(target), edit
    for part in "common", f"arch/{target.backend}":
        shutil.copytree(ROOT / part, folder / part)
    text = (folder / file).read_text()
    assert text.count(old) == 1
    (folder / file).write_text(text.replace(old, new))
    build, faulty = get_build(target, "small"), folder / "faulty.o"
    flags = [*(f"-I{folder / each}" for each in build.includes), *build.c_flags]
    run(target.tool("gcc"), *flags, "-c", folder / source, "-o", faulty)
    image = modes.link(target, GIFT64, "small", faulty)
    cases = modes.scenarios(image, "small", CIPHERS["gift64"])
    modes.prove_modes(image, GIFT64, [case for case in cases if case.title.startswith(title)])


MODES, AUTH = "common/gift64/gift64_modes.c", "common/gift64/gift64_auth.c"
COMPARISON = "difference |= every_byte[i] ^ b[i];"


def test_a_lost_carry_of_one_iv_in_2_to_the_47_is_refuted(tmp_path):
    edit = "common/modes/counter.h", "(counter, BLOCK, steps)", "(counter + 2, 6, steps)"
    with pytest.raises(Refuted) as refuted:
        prove_planted(tmp_path, "cortex-m4", MODES, edit, "ctr(64, 19")
    assert refuted.value.inputs["IV"][2:7] == b"\xff" * 5


def test_a_lost_carry_in_a_kernel_is_refuted(tmp_path):
    edit = "arch/avr/base/modes.inc", ".irp byte, 0, 1, 2, 3", ".irp byte, 0, 1, 2"
    with pytest.raises(Refuted) as refuted:
        prove_planted(tmp_path, "atmega328p", "arch/avr/gift64/gift64_ctr.S", edit, "ctr(32, 19")
    assert refuted.value.inputs["counter"][5:7] == b"\xff\xff"


@pytest.mark.parametrize(
    ("core", "title"), [("cortex-m4", "aead(eax_open"), ("atmega328p", "cmac(0, 8")]
)
def test_a_comparison_that_skips_one_bit_of_the_tag_is_refuted(tmp_path, core, title):
    edit = "common/modes/cmac.h", COMPARISON, "difference |= (every_byte[i] ^ b[i]) >> (i == 5);"
    with pytest.raises(Refuted, match="as the status") as refuted:
        prove_planted(tmp_path, core, AUTH, edit, title)
    assert refuted.value.inputs["tag error"] == bytes([0, 0, 0, 0, 0, 1, 0, 0])


@pytest.mark.parametrize(
    ("edit", "verdict", "message"),
    [
        (
            ("cmac.h", COMPARISON, "if (every_byte[i] != b[i]) return 1;"),
            UnknownControl,
            "depends on a secret",
        ),
        (
            (
                "eax.h",
                "return PRESENT_ERR_AUTH;",
                "return len ? ctr_advancing(c, work + 8, out, in, len), -7 : -7;",
            ),
            Refuted,
            "as a buffer after eax_decrypt",
        ),
        (
            (
                "counter.h",
                "carry += out[i] = counter[i];",
                "carry = (i ? carry : 0) + (out[i] = counter[i]);",
            ),
            Unproved,
            "is not that of the specification",
        ),
    ],
    ids=["early exit", "plaintext of a forgery", "carry of the secret counter"],
)
def test_planted_fault_in_eax(tmp_path, edit, verdict, message):
    edit = f"common/modes/{edit[0]}", *edit[1:]
    with pytest.raises(verdict, match=message):
        prove_planted(tmp_path, "cortex-m4", AUTH, edit, "aead(eax_decrypt")


def test_a_kernel_call_that_breaks_its_contract_is_found_and_then_refuted(tmp_path):
    edit = "common/modes/eax.h", "work + from, work + from,", "work + from + 1, work + from,"
    with pytest.raises(Refuted) as refuted:
        prove_planted(tmp_path, "cortex-m4", AUTH, edit, "aead(eax_decrypt")
    assert "break its contract" in str(refuted.value.__context__)


def test_a_wipe_that_leaves_a_byte_of_a_long_buffer_is_not_proved(tmp_path):
    source = tmp_path / "wipe.c"
    source.write_text(
        "void present_wipe(volatile char *p, unsigned n) { while (n--) if (n != 256) p[n] = 0; }"
    )
    image = link_image(get_target("cortex-m4"), [source, "-O1"])
    with pytest.raises(Unproved, match=r"uninitialised|simulator gives"):
        memory.prove_memory(image, "present_wipe")
