"""The quick part of `make prove`, and what it says of code that it does not cover."""

import gc
import re
import resource
import subprocess
import time
import weakref
from pathlib import Path

import pytest

from harness.primitives import PRIMITIVES
from harness.proofs.catalogue import proofs_of
from harness.proofs.gaps import describe_gaps
from harness.proofs.jobs import Job, outcomes_of
from harness.proofs.kernels.specifications import crypt
from harness.proofs.limits import within_limits
from harness.proofs.logic.circuit import Circuit
from harness.proofs.logic.words import bits_of
from harness.proofs.proof import Proof
from harness.proofs.verdicts import Unproved
from harness.targets import get_target, target_names
from harness.tools import ROOT
from harness.tracing import library_image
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


def make_prove(*words):
    command = ["make", "-s", "prove", *words]
    return subprocess.run(command, cwd=ROOT, capture_output=True, text=True)


@pytest.mark.parametrize("words", ["TARGET=host", "TARGET=cortex-m4 PROOFS=no-such-title"])
def test_what_is_not_covered_does_not_pass(words):
    done = make_prove(*words.split())
    assert done.returncode != 0
    assert done.stdout.startswith("not covered") and "nothing was proved" in done.stderr


def test_the_report_names_what_no_proof_ran():
    """One block takes a part of ECB's code."""
    done = make_prove("TARGET=cortex-m4", "PROFILE=small", "PROOFS=^gift64_encrypt_block")
    assert done.returncode == 0, done.stderr
    assert re.search(r"^- cortex-m4 small: \w+ \(\d+ at 0x", done.stdout, re.MULTILINE)
    assert "1 proofs hold" in done.stdout


def test_gaps_are_counted_by_routine():
    assembly = [(label, offset) for label in "abc" for offset in (0, 2, 4, 8)]
    ran = {*assembly[:4], ("b", 4)}
    assert describe_gaps(assembly, ran) == ["b (3 at 0x0-0x2 0x8)", "c (all 4)"]


def test_equal_code_is_proved_once_and_shares_its_failure():
    def refuse(image):
        raise Unproved("planted")

    target = get_target("cortex-m4")
    names = {"fast": "gift64_set_key", "balanced": "gift64_set_key", "small": "present_wipe"}
    proof = Proof("any", lambda profile: library_image(target, "small", [names[profile]]), refuse)
    outcomes = dict(outcomes_of([Job(target, profile, proof) for profile in names]))
    assert [outcomes[number].failure for number in range(3)] == ["planted"] * 3
    assert outcomes[0].number == outcomes[1].number != outcomes[2].number


@pytest.mark.parametrize(
    ("limit", "message"), [({"seconds": 0.05}, "timed out"), ({"memory": 2**20}, "more than 1 MiB")]
)
def test_a_proof_beyond_its_limits_fails(limit, message):
    start = time.process_time()
    with pytest.raises(Unproved, match=message), within_limits(**limit):
        while time.process_time() < start + 5:
            pass


def test_garbage_does_not_count_as_a_proofs_memory():
    gc.collect()
    resident = int(Path("/proc/self/statm").read_text().split()[1]) * resource.getpagesize()
    cycle = Circuit()
    cycle.kept, watcher = (cycle, b"x" * 2**28), weakref.ref(cycle)
    del cycle
    start = time.process_time()
    with within_limits(memory=resident + 2**27):
        while time.process_time() < start + 0.3:
            pass
    assert watcher() is None
