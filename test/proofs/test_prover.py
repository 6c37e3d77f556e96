"""The prover's arithmetic is right, and it fails where it must."""

import pytest

from harness.building import build_library
from harness.primitives import CIPHERS
from harness.proofs.interpreter.numbers import OPERATIONS, calculate
from harness.proofs.kernels.ciphers import Claim, prove_cipher
from harness.proofs.logic import circuit
from harness.proofs.logic.circuit import Circuit
from harness.proofs.logic.words import Words, bits_of
from harness.proofs.verdicts import Refuted, Unproved
from harness.tools import ROOT, run
from harness.tracing import link_image

CLAIM = Claim(CIPHERS["gift64"], "encrypt_block")
EDGES = (0, 1, 2, 7, 8, 38, 127, 128, 254, 255)
ONE_OF_EACH_ISA = "atmega328p", "cortex-m0plus", "cortex-m4", "cortex-a7", "cortex-a53"
on_m4 = pytest.mark.only_where(test=lambda t: t.name == "cortex-m4")


@pytest.mark.parametrize("name", OPERATIONS)
def test_words_agree_with_numbers(name):
    c = Circuit()
    words, size = Words(c), 2 if name.endswith("EXT") else 1
    a, b, small = words.unknown(32, 4), words.unknown(32, 4), words.unknown(3, 4)
    cases = [(bits_of(x, 1), y, 1) for x in EDGES for y in (*EDGES, b[:8])]
    cases += [(x, y, 4) for x in (a, small) for y in (a, b, small, 0, 3, 32, 2**32 - 1)]
    for x, y, width in cases:

        def samples(value):
            if isinstance(value, int):
                return [value] * 24
            signatures = list(enumerate(map(c.signature, value)))
            return [sum((s >> trial & 1) << i for i, s in signatures) for trial in range(24)]

        shape = (width, width), size * width
        expected = [
            calculate(name, pair, *shape) for pair in zip(samples(x), samples(y), strict=True)
        ]
        assert samples(words.operate(name, (x, y), *shape)) == expected


def planted(target, fault, folder):
    library, rename = folder / "renamed.o", "gift64_encrypt_block=sound_encrypt_block"
    run(target.tool("objcopy"), "--redefine-sym", rename, build_library(target, "small"), library)
    roots = [f"-Wl,--gc-sections,--require-defined={name}" for name in CLAIM.functions]
    return link_image(
        target, [library, ROOT / "test/broken/planted.c", "-O1", f"-D{fault}", *roots]
    )


@pytest.mark.only_where(test=lambda t: t.name in ONE_OF_EACH_ISA)
def test_a_fault_in_one_block_of_all_is_refuted(target, tmp_path):
    with pytest.raises(Refuted) as refuted:
        prove_cipher(planted(target, "ONE_BLOCK", tmp_path), CLAIM)
    assert refuted.value.inputs["input"] == bytes(range(1, 9))


@on_m4
@pytest.mark.parametrize(
    ("fault", "message"),
    [
        ("EVERY_BLOCK", "the simulator gives"),
        ("BRANCH", "a branch depends"),
        ("ADDRESS", "an address depends"),
        ("UNINITIALISED", "the result depends on uninitialised"),
    ],
)
def test_planted_fault(target, fault, message, tmp_path):
    with pytest.raises(Unproved, match=message):
        prove_cipher(planted(target, fault, tmp_path), CLAIM)


def test_a_solver_that_gives_up_proves_nothing(monkeypatch):
    monkeypatch.setattr(circuit, "_MOST_CONFLICTS", 10)
    c = Circuit()
    words = Words(c)
    a, b = words.unknown(16, 2), words.unknown(16, 2)
    products = [words.operate("INT_MULT", pair, (2, 2), 2) for pair in ((a, b), (b, a))]
    with pytest.raises(Unproved, match="gave up"):
        c.differing_trial(*products)
