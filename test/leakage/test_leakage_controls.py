"""Code and circuits that leak on purpose, and that the checks must find."""

import random
from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest

from harness.leakage import t_test
from harness.leakage.circuit import OPERATIONS, Circuit, Gate, leaking_probes
from harness.leakage.observation import Observer
from harness.leakage.recovery import recover_circuits
from harness.leakage.shares import meetings
from harness.leakage.subject import POOL, PRESENT, Subject, image_with_pool
from harness.memory import Buffer
from harness.targets import get_target
from harness.tools import ROOT, HarnessError
from harness.tracing import Machine, link_image

pytestmark = pytest.mark.about("present_masked")

FLUSH = "and r0, lr, lr"
# What takes its place, in Thumb.
NOP = "aff30080", "nop", ""
CLEAR_ONLY_THE_REGISTER = "4ff00000", "mov", "r0, #0"


@pytest.fixture
def machine():
    with Machine(image_with_pool(PRESENT, get_target("cortex-m3"), "fast")) as machine:
        yield machine


def with_flushes_between_products_as(machine, code, mnemonic, operands):
    """The kernel still gives the right results, and each value is as well masked as before."""
    lines = list(machine.image.lines)
    image = replace(machine.image, lines=lines)
    for i, line in enumerate(lines[:-1]):
        following = lines[i + 1]
        if line.text == FLUSH and following.mnemonic in ("and", "orr") and following.text != FLUSH:
            machine.write(Buffer(line.address, line.size), bytes.fromhex(code))
            lines[i] = replace(line, mnemonic=mnemonic, operands=operands)
    machine.image = image
    return Subject(machine, PRESENT.encrypt)


@pytest.mark.parametrize("code", [NOP, CLEAR_ONLY_THE_REGISTER], ids=["register", "latch"])
def test_products_that_follow_each_other_are_found(machine, code):
    subject = with_flushes_between_products_as(machine, *code)
    circuit = recover_circuits(Observer(subject))[0].circuit
    assert leaking_probes(circuit)
    assert not leaking_probes(replace(circuit, transitions=frozenset()))

    outcomes = t_test.t_tests(Observer(subject, t_test.first_round(subject)), 4000)
    assert outcomes.pairs.leaks
    assert not outcomes.values.leaks
    assert not outcomes.transitions.leaks


def test_the_exact_check_finds_a_reused_random_word(machine):
    circuit = recover_circuits(Observer(Subject(machine, PRESENT.encrypt)))[0].circuit
    # The first gate's three random words become two.
    reused = {13: 12}
    gates = [Gate(g.operation, reused.get(g.a, g.a), reused.get(g.b, g.b)) for g in circuit.gates]
    assert leaking_probes(Circuit(circuit.secret_bits, circuit.random_bits, tuple(gates)))


def by_enumeration(circuit):
    """Whether each probe, and the XOR of each two, has a bias that depends on the secret."""
    rows = np.arange(2**circuit.inputs)
    wires = [rows >> i & 1 for i in range(circuit.inputs)]
    secrets = sum(sum(wires[3 * i : 3 * i + 3]) % 2 << i for i in range(circuit.secret_bits))
    for gate in circuit.gates:
        wires.append(OPERATIONS[gate.operation](wires[gate.a], wires[gate.b]) & 1)

    def table(*probes):
        return sum((wires[wire] for probe in probes for wire in probe), 0 * rows) % 2

    def leaks(pair):
        return len(set(np.bincount(secrets, table(*pair)))) > 1

    return table, [pair for pair in combinations([(), *circuit.probes], 2) if leaks(pair)]


def test_the_exact_check_agrees_with_enumeration():
    draw, verdicts = random.Random(0), set()
    for _ in range(100):
        wires = range(9, 9 + draw.randrange(1, 12))
        gates = [Gate(draw.choice([*OPERATIONS]), *draw.sample(range(n), 2)) for n in wires]
        transitions = [tuple(draw.sample(range(wires.stop), 2)) for _ in range(2)]
        circuit = Circuit(2, 3, tuple(gates), frozenset(transitions))
        table, expected = by_enumeration(circuit)
        # The check names one of the probes that are equal, or each other's complement.
        found, wanted = (
            {(table(*pair) ^ table(*pair)[0]).tobytes() for pair in pairs}
            for pairs in (leaking_probes(circuit), expected)
        )
        assert found == wanted
        verdicts.add(bool(found))
    assert verdicts == {False, True}


def test_compiled_c_fails_the_checks_on_the_machine_code():
    with Machine(image_with_pool(PRESENT, get_target("cortex-m3"), "portable")) as machine:
        subject = Subject(machine, PRESENT.encrypt)
        start = subject.masked_steps().start
        observer = Observer(subject, [range(start, start + 3000)])
        found = "\n".join(meetings(observer))
        for kind in "an overwritten register", "on the bus", "an operand latch":
            assert kind in found
        with pytest.raises(HarnessError, match="random bytes unused"):
            recover_circuits(observer)


@pytest.mark.parametrize(
    ("flag", "fault"), [("-DIN_ONE_REGISTER", "in one register"), ("-DJOINED", "in a value")]
)
def test_shares_that_are_brought_together_are_found(flag, fault):
    sources = [ROOT / "test" / "broken" / "shares.c", POOL]
    with Machine(link_image(get_target("cortex-m3"), ["-O2", flag, *sources])) as machine:
        found = meetings(Observer(Subject(machine, PRESENT.refresh)))
    assert any(fault in line for line in found)


def test_samples_of_one_bit_raise_no_false_alarm_and_hide_no_pair():
    rng = np.random.default_rng(0)
    fixed, random_ = (rng.integers(0, 2, (300, 20_000), np.uint8) for _ in range(2))
    fixed[1] = fixed[0]
    moments = [t_test._Moments([slice(0, 300)]) for _ in range(2)]
    for each, samples in zip(moments, (fixed, random_), strict=True):
        for batch in np.split(samples, 4, axis=1):
            each.add(4 * batch)
    t = t_test._welch(*(each.second_order(0) for each in moments), 20_000)
    assert t[0, 1] > 100
    assert t.diagonal().max() < 1
