"""The claims about the ciphers' kernels are the right ones, and they fail where they must."""

import random

import pytest

from harness import oracle
from harness.building import build_library
from harness.layers import LAYERS
from harness.primitives import CIPHERS
from harness.proofs.kernels import contracts, layers
from harness.proofs.kernels.ciphers import Claim, prove_cipher
from harness.proofs.kernels.specifications import Keyed
from harness.proofs.logic.circuit import Circuit
from harness.proofs.session import known_bits, session_on
from harness.proofs.verdicts import Refuted, Unproved
from harness.tools import ROOT, run
from harness.tracing import library_image, link_image
from support.calls import published_vectors

CTR = Claim(CIPHERS["gift64"], "backend_ctr")
on_m4 = pytest.mark.only_where(test=lambda target: target.name == "cortex-m4")


@pytest.mark.ciphers("present")
def test_either_key_size_gives_the_published_vectors(cipher):
    for key, plaintext, ciphertext in published_vectors(cipher.name):
        keys = [known_bits(key if len(key) == size else bytes(size)) for size in (10, 16)]
        keyed = Keyed(Circuit(), "present80", keys, int(len(key) == 10))
        assert keyed.encrypt(known_bits(plaintext)) == known_bits(ciphertext)


def test_ctr_contract_agrees_with_the_reference(cipher):
    draw, c = random.Random(0), Circuit()
    key, data = draw.randbytes(cipher.key_bytes), draw.randbytes(3 * cipher.block_bytes + 5)
    counter = draw.randbytes(cipher.block_bytes - 4) + bytes.fromhex("12fffffe")
    encrypt = Keyed(c, cipher.name, [known_bits(key)]).encrypt
    result = contracts.ctr(c, encrypt, known_bits(counter), known_bits(data))
    assert result == known_bits(oracle.ctr(cipher.reference(key), counter, data))


@pytest.mark.parametrize("name", LAYERS)
def test_layer_agrees_with_the_reference(name):
    for block in map(random.Random(0).randbytes, [8] * 20):
        expected = LAYERS[name](int.from_bytes(block)).to_bytes(8)
        assert layers.LAYERS[name](Circuit(), known_bits(block)) == known_bits(expected)


def prove_planted(target, claim, function, fault, folder):
    archive, renamed = build_library(target, "small").with_name("libpresent.a"), folder / "sound.a"
    run(target.tool("objcopy"), "--redefine-sym", f"{function}=sound", archive, renamed)
    roots = [f"-Wl,--gc-sections,--require-defined={name}" for name in claim.functions]
    source = ROOT / "test/broken/planted_kernels.c"
    prove_cipher(link_image(target, [source, renamed, "-O1", f"-D{fault}", *roots]), claim)


@on_m4
def test_a_fault_at_one_counter_of_all_is_refuted(target, tmp_path):
    with pytest.raises(Refuted) as refuted:
        prove_planted(target, CTR, "gift64_backend_ctr", "ONE_COUNTER", tmp_path)
    assert refuted.value.inputs["counter"][4:] == bytes([5, 6, 7, 8])


@on_m4
@pytest.mark.parametrize(
    ("fault", "message"),
    [("ONE_LENGTH", "72 bytes.*the simulator gives"), ("STRAY_STORE", "misses the outputs")],
)
def test_planted_fault_in_ctr(target, fault, message, tmp_path):
    with pytest.raises(Unproved, match=message):
        prove_planted(target, CTR, "gift64_backend_ctr", fault, tmp_path)


@on_m4
def test_a_fault_at_the_second_key_size_is_refuted(target, tmp_path):
    claim = Claim(CIPHERS["present80"], "encrypt_block")
    with pytest.raises(Refuted):
        prove_planted(target, claim, "present128_set_key", "LONG_KEY", tmp_path)


@on_m4
def test_a_refused_call_proves_nothing(target):
    image = library_image(target, "small", ["gift64_ecb_encrypt"])
    with session_on(image) as session, pytest.raises(Unproved, match="returns -1"):
        session.call("gift64_ecb_encrypt", None, None, None, 8)
