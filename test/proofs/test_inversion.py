"""The division steps invert, and a fault in any part of an inversion fails its proof."""

import random

import pytest

from harness.checks.mutants import Mutant, carried, dropped
from harness.curve25519.integers import P
from harness.proofs.field.claims import field_image, prove_field
from harness.proofs.field.division_steps import LEAST_STEPS, division_step
from harness.proofs.verdicts import Unproved

pytestmark = pytest.mark.about("curve25519")

# The end of a label, an instruction under it, which of those it is, and the verdict without it.
FAULTS = {
    "atmega328p": [
        ("invert", "call", 1, "wrong numbers"),
        ("steps", "inc", 1, "wrong bits"),
        ("steps", "adc", 1, "step is wrong"),
        ("steps", "adc", 4, "a pass"),
        ("steps", "andi", -1, "modulo p"),
    ],
    "cortex-m0plus": [("apply", "asrs", -1, "a pass"), ("invert", "muls", -1, "modulo p")],
    "cortex-m4": [
        ("invert", "bic", 0, "wrong numbers|out of bounds"),
        ("invert", "eors", 0, "step is wrong"),
        ("invert", "sxth", 0, "matrix is not"),
        ("apply_matrix", "add", -1, "a pass"),
        ("invert", "smlal", -1, "modulo p"),
    ],
}


@pytest.mark.parametrize("a", [0, 1, 2**254, P - 1, random.Random(0).randrange(P)])
def test_the_steps_invert_and_their_matrix_is_as_trusted(a):
    zeta, f, g, u, v, q, r = -1, P, a, 1, 0, 0, 1
    for steps in range(1, LEAST_STEPS + 1):
        pairs = (f, g), (u, q), (v, r)
        zeta, (f, g), (u, q), (v, r) = division_step(zeta < 0 and g % 2, g % 2, zeta, *pairs)
        f, g = f // 2, g // 2
        assert (f << steps, g << steps) == (u * P + v * a, q * P + r * a)
        assert max(abs(u) + abs(v), abs(q) + abs(r)) <= 2**steps > -min(u, v, q, r)
    assert f * v * pow(2, -LEAST_STEPS, P) % P == pow(a, P - 2, P)


@pytest.mark.long
@pytest.mark.only_where(test=lambda target: target.name in FAULTS)
def test_a_dropped_instruction_is_not_proved(target):
    image = field_image(target, "fast", "invert")
    for label, mnemonic, index, message in FAULTS[target.name]:
        line = [x for x in image.lines if x.label.endswith(label) and x.mnemonic == mnemonic][index]
        with pytest.raises(Unproved, match=message):
            prove_field(carried(image, dropped(image, line), image), "invert")


@pytest.mark.only_where(test=lambda target: target.name == "cortex-m4")
@pytest.mark.parametrize(
    ("routine", "mnemonic", "message"),
    [
        ("invert", "bl", "no product|exponent is wrong"),
        ("root_power", "bl", "exponent is wrong"),
        ("square_times", "bne", "modulo p"),
    ],
)
def test_another_power_is_not_proved(target, routine, mnemonic, message):
    image = field_image(target, "small", routine)
    line = [x for x in image.lines if x.label.endswith(routine) and x.mnemonic == mnemonic][-1]
    with pytest.raises(Unproved, match=message):
        prove_field(carried(image, dropped(image, line), image), routine)


@pytest.mark.only_where(test=lambda target: target.name == "cortex-m4")
def test_a_batch_too_few_is_not_proved(target):
    image = field_image(target, "fast", "invert")
    [line] = [x for x in image.lines if (x.mnemonic, x.operands) == ("movs", "r3, #20")]
    mutant = Mutant(line, bytes([19]) + image.elf.read(line.address + 1, 1), "19 batches")
    with pytest.raises(Unproved, match="570 division steps"):
        prove_field(carried(image, mutant, image), "invert")
