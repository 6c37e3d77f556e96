"""The quick part of `make prove`, and what it says of code that it does not cover."""

import subprocess
import sys

import pytest

from harness.primitives import PRIMITIVES
from harness.proofs.catalogue import proofs_of
from harness.proofs.circuit import Circuit
from harness.proofs.specifications import crypt
from harness.proofs.words import bits_of
from harness.targets import get_target, target_names
from harness.tools import ROOT
from support.calls import published_vectors


def pytest_generate_tests(metafunc):
    if "proof" in metafunc.fixturenames:
        quick = [
            pytest.param(proof, id=f"{name}-{proof.title}", marks=pytest.mark.about(primitive.name))
            for name in metafunc.config.option.target or target_names()
            for primitive in PRIMITIVES.values()
            for proof in proofs_of(get_target(name), primitive)
            if proof.is_quick
        ]
        metafunc.parametrize("proof", quick)


def test_specification_gives_the_published_vectors(cipher):
    for vector in published_vectors(cipher.name):
        key, plaintext, ciphertext = (bits_of(int.from_bytes(v), len(v)) for v in vector)
        assert crypt(Circuit(), cipher.name, key, plaintext, False) == ciphertext
        assert crypt(Circuit(), cipher.name, key, ciphertext, True) == plaintext


def test_quick_proof(proof):
    assert proof.prove(proof.link(proof.profiles[0]))


@pytest.mark.parametrize(
    "options", ["--target host", "--target cortex-m4 --primitive gift64 no-such-title"]
)
def test_what_is_not_covered_does_not_pass(options):
    command = [sys.executable, "-m", "harness.proofs", *options.split()]
    done = subprocess.run(command, cwd=ROOT / "scripts", capture_output=True, text=True)
    assert done.returncode == 1
    assert done.stdout.startswith("not covered") and "nothing was proved" in done.stderr
