"""The prover's arithmetic is right, and it fails where it must."""

import random
from dataclasses import replace
from math import prod

import pytest

from harness.building import build_library
from harness.primitives import CIPHERS
from harness.proofs import circuit, forms, lifting
from harness.proofs.ciphers import Claim, prove_cipher
from harness.proofs.circuit import Circuit
from harness.proofs.field import field_image, prove_field
from harness.proofs.numbers import OPERATIONS, calculate
from harness.proofs.polynomials import Polynomials, polynomial
from harness.proofs.verdicts import Refuted, Unproved
from harness.proofs.words import Words, bits_of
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


def test_polynomials_and_their_bounds_agree_with_numbers():
    draw = random.Random(0)
    names = [*OPERATIONS, *["INT_ADD", "INT_SUB", "INT_CARRY", "INT_LESS", "INT_OR"] * 4]
    for _ in range(150):
        domain = Polynomials()
        # Each symbol's value, and each variable's, in several trials.
        rows = [(domain.unknown(8, 1), [draw.choice(EDGES) for _ in range(30)]) for _ in range(2)]
        variables = [values for _, values in rows]

        def evaluate(p, variables=variables):
            terms = p.terms.items()
            return [sum(f * prod(variables[v][i] for v in m) for m, f in terms) for i in range(30)]

        for _ in range(12):
            name, constant = draw.choice(names), draw.choice(EDGES)
            a, these = draw.choice(rows[-4:])
            b, those = draw.choice([*rows[-4:], (constant, [constant] * 30)])
            expected = [calculate(name, pair, (1, 1), 1) for pair in zip(these, those, strict=True)]
            result = polynomial(domain.operate(name, (a, b), (1, 1), 1))
            for new in domain.variables[len(variables) :]:
                quotients = new.dividend and [v // new.divisor for v in evaluate(new.dividend)]
                variables.append(quotients or expected)
                assert new.low <= min(variables[-1]) and max(variables[-1]) <= new.high
            assert evaluate(result) == expected
            assert result.low <= min(expected) and max(expected) <= result.high
            if any(result.terms) and len(result.terms) < 12:
                rows.append((result, expected))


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


@on_m4
@pytest.mark.parametrize(
    ("routine", "mnemonic"), [("add", "add"), ("sub", "sub"), ("square", "adc")]
)
def test_a_field_routine_without_its_last_carry_is_not_proved(
    target, routine, mnemonic, monkeypatch
):
    """Random operands all but never need the first two."""
    image = field_image(target, "fast", routine)
    last = [line for line in image.lines if line.mnemonic == mnemonic][-1]
    lift = lifting.Lifter.lift

    def without_it(lifter, address):
        instruction = lift(lifter, address)
        return replace(instruction, ops=()) if address == last.address else instruction

    monkeypatch.setattr(lifting.Lifter, "lift", without_it)
    monkeypatch.setattr(forms, "_STATES", 0)
    monkeypatch.setattr(forms, "compared", set())
    with pytest.raises(Unproved, match="modulo p"):
        prove_field(image, routine)
