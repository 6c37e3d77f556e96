"""The specifications of SHA-512 and of the masked ciphers are right, and planted faults fail."""

import hashlib
import shutil

import pytest

from generate.sha512_constants import PRIMES, root_fraction
from harness.leakage.subject import FANTOMAS
from harness.primitives.fantomas_masked import MASKED_FANTOMAS
from harness.proofs.kernels.specifications import crypt
from harness.proofs.logic.circuit import Circuit
from harness.proofs.masked import circuit as masked_circuit
from harness.proofs.masked.circuit import MaskedCircuit
from harness.proofs.masked.claims import masked_image, prove_masked
from harness.proofs.session import known_bits
from harness.proofs.sha512.claims import compress, prove_sha512, sha512_image
from harness.proofs.sha512.sums import Sums
from harness.proofs.verdicts import Refuted, Unproved
from harness.tools import ROOT
from support.calls import published_vectors

on_m4 = pytest.mark.only_where(test=lambda target: target.name == "cortex-m4")
# Sets `flag` to 1 if the word is zero, and else to 0.
IS_ZERO = "\n clz {flag}, {word}\n lsr {flag}, {flag}, #5\n"


def planted(folder, source, sound, faulty, within=None):
    """What to link for a copy of `source`, with a fault in it or in the file that it includes."""
    for part in "common", "arch/armv7m":
        shutil.copytree(ROOT / part, folder / part)
    changed = folder / (within or source)
    assert changed.read_text().count(sound) == 1
    changed.write_text(changed.read_text().replace(sound, faulty))
    return folder / source, f"-I{folder}/common", f"-I{folder}/arch/armv7m"


@pytest.mark.about("sha512")
def test_sha512_specification_gives_the_published_digest():
    state = b"".join(root_fraction(prime, 2).to_bytes(8) for prime in PRIMES[:8])
    block = b"abc\x80" + (24).to_bytes(124)
    digest = compress(Sums(Circuit()), known_bits(state), known_bits(block))
    assert digest == known_bits(hashlib.sha512(b"abc").digest())


@on_m4
@pytest.mark.about("sha512")
@pytest.mark.parametrize(
    ("source", "sound", "faulty", "message"),
    [
        ("common/sha512/sha512_constants.c", "0x6c44198c", "0x6c44198d", "the simulator gives"),
        ("arch/armv7m/sha512/sha512_rounds.S", "adc     e_hi", "add e_hi", "the simulator gives"),
        (
            "arch/armv7m/sha512/sha512_rounds.S",
            "adds    a_lo,",
            IS_ZERO.format(flag="r8", word="r6") + "eor r7, r8\n adds a_lo,",
            "other addends",
        ),
    ],
    ids=["constant", "carry", "rare"],
)
def test_sha512_with_a_fault(target, source, sound, faulty, message, tmp_path):
    image = sha512_image(target, "small", *planted(tmp_path, source, sound, faulty))
    with pytest.raises(Unproved, match=message):
        prove_sha512(image, 1, 0)


@pytest.mark.parametrize("name", ["present80", "present128", "fantomas"])
def test_masked_specification_gives_the_published_vectors(name):
    for vector in published_vectors(name):
        key, plaintext, ciphertext = map(known_bits, vector)
        assert crypt(MaskedCircuit(), name, key, plaintext, False) == ciphertext
        assert crypt(MaskedCircuit(), name, key, ciphertext, True) == plaintext


def test_gates_that_are_not_the_sbox_are_refused(monkeypatch):
    monkeypatch.setitem(masked_circuit._SBOXES, 4, "a+bc")
    masked_circuit._checked_steps.cache_clear()
    with pytest.raises(Unproved, match="do not give its table"):
        crypt(MaskedCircuit(), "present80", [0] * 80, [0] * 64, False)


@on_m4
@pytest.mark.about("fantomas_masked")
def test_a_gate_that_is_wrong_for_one_random_word_is_refuted(target, tmp_path):
    load = "ldr     t, [pointer, #12 * \\n]\n"
    faulty = load + IS_ZERO.format(flag="t", word="t") + "eor \\c\\()_0, t\n" + load
    source, within = "arch/armv7m/fantomas_masked/fantomas_masked.S", "arch/armv7m/base/masked.inc"
    others = planted(tmp_path, source, load, faulty, within)
    image = masked_image(target, "fast", *others, cipher=MASKED_FANTOMAS)
    with pytest.raises(Refuted) as refuted:
        prove_masked(image, FANTOMAS, MASKED_FANTOMAS)
    assert bytes(4) in refuted.value.inputs["random bytes"]
