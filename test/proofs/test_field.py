"""The field's claims give the published vectors, cover each build, and fail on planted faults."""

from dataclasses import replace

import pytest

from harness.building import hidden_symbols
from harness.checks.mutants import carried, dropped
from harness.curve25519 import integers
from harness.curve25519.integers import BASE, D, P, are_proportional, from_bytes
from harness.curve25519.layout import layout_of
from harness.curve25519.steps import every_symbol
from harness.proofs.field import claims as field
from harness.proofs.field.calls import Calls
from harness.proofs.field.claims import field_image, prove_field, routines_of
from harness.proofs.field.encoding import residue
from harness.proofs.logic.circuit import Circuit
from harness.proofs.logic.words import Words, bits_of
from harness.proofs.verdicts import Unproved
from support.curves import VECTORS

pytestmark = pytest.mark.about("curve25519")

# A routine, one of its instructions, and which of those it is.
RARE_CARRIES = {
    "atmega328p": [("add", "adc", 3), ("scale_add", "adc", 1), ("square", "adc", -1)],
    "cortex-m0plus": [("add", "adcs", -1), ("mul", "adcs", -1), ("to_bytes", "adcs", 0)],
    "cortex-m3": [("sub", "sbcs", -1), ("square", "adcs", -1), ("public_mul", "adcs", -1)],
    "cortex-m4": [("add", "add", -1), ("sub", "sub", -1), ("point_double", "sub", -1)],
    "cortex-a7": [("add", "add", -1)],
    "cortex-a53": [("mul", "usra", -1), ("square", "add", -3), ("to_bytes", "madd", -1)],
}


def without(image, mnemonic, index):
    line = [x for x in image.lines if x.mnemonic.removesuffix(".w") == mnemonic][index]
    return carried(image, dropped(image, line), image)


def test_the_ladder_gives_the_published_vectors():
    for vector in VECTORS["x25519"]:
        u, scalar = from_bytes(vector["u"]) % 2**255, from_bytes(vector["scalar"])
        scalar, state = scalar % 2**254 // 8 * 8 + 2**254, [1, 0, u, 1, u]
        # A step leaves the doubled point first, so the choice is a change of bit.
        for bit in reversed(range(255)):
            state = [x % P for x in field.ladder_steps(1, *state, (scalar ^ scalar >> 1) >> bit)]
        assert state[0] * pow(state[1], -1, P) % P == from_bytes(vector["out"])


def test_the_points_follow_the_curve():
    (x, y), (u, v) = p, q = integers.multiply(5, BASE), integers.multiply(9, BASE)
    extended, addend = [3 * x, 3 * y, 3, 3 * x * y], [v + u, v - u, 2 * D * u * v, 2]
    affine = [each * pow(2, -1, P) for each in addend]
    for got, other in (
        (field.point_double(1, *extended[:3]), p),
        (field.point_add(1, *extended, *addend), q),
        (field.point_add(7, *extended, *affine[:3]), (-u, v)),
    ):
        a, b = integers.add(p, other)
        assert are_proportional(got, (a, b, 1, a * b))


@pytest.mark.parametrize("value", [0, P - 1, P, 2 * P - 1, 2 * P, 2**256 - 1])
def test_residue(value):
    bits = bits_of(value, 32)
    assert residue(Words(Circuit()), [bits[:8], bits[8:]], (0, 8)) == bits_of(value % P, 32)


@pytest.mark.only_where(test=lambda target: target.name in RARE_CARRIES)
def test_every_step_of_the_field_has_a_proof(target):
    symbols = hidden_symbols(target, "fast") & {symbol for symbol, _, _ in every_symbol()}
    others = {symbol.removeprefix("present_25519_") for symbol in symbols} - {*routines_of(target)}
    assert all("scalar" in name for name in others)


@pytest.mark.only_where(test=lambda target: target.name in RARE_CARRIES)
def test_a_dropped_carry_is_not_proved(target):
    for routine, mnemonic, index in RARE_CARRIES[target.name]:
        image = without(field_image(target, "fast", routine), mnemonic, index)
        with pytest.raises(Unproved, match=r"modulo p|out of bounds|the simulator gives"):
            prove_field(image, routine)


@pytest.mark.only_where(test=lambda target: target.name == "cortex-m4")
@pytest.mark.parametrize(
    ("routine", "mnemonic", "index", "message"),
    [
        ("clear_registers", "uadd8", 0, "keeps what it held"),
        ("ladder_steps", "sel", 0, "modulo p"),
        ("look_up", "ssub8", -1, "modulo p"),
    ],
)
def test_another_dropped_instruction_is_not_proved(target, routine, mnemonic, index, message):
    image = without(field_image(target, "fast", routine), mnemonic, index)
    with pytest.raises(Unproved, match=message):
        prove_field(image, routine)


@pytest.mark.only_where(test=lambda target: target.name == "cortex-a53")
@pytest.mark.parametrize(
    ("routine", "kind", "high"),
    [("mul", "loose", 2**28), ("sub", "tight", 2**27), ("point_add", "tight", 2**26 - 1)],
)
def test_other_bounds_are_not_proved(target, routine, kind, high, monkeypatch):
    bounds = tuple((0, high >> i % 2) for i in range(10))
    layout = replace(layout_of(target, "fast"), **{kind: bounds})
    monkeypatch.setattr(field, "layout_of", lambda *_: layout)
    with pytest.raises(Unproved, match=r"modulo p|out of bounds"):
        prove_field(field_image(target, "fast", routine), routine)


@pytest.mark.only_where(test=lambda target: target.name == "cortex-m3")
@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (lambda c: (c.room(), c.room(), c.elements(c.layout.tight)), "uninitialised"),
        (lambda c: (c.room()[:7], c.elements(c.layout.tight), c.room()), "must only be read"),
    ],
)
def test_what_is_not_given_is_not_touched(target, arguments, message, monkeypatch):
    def claim(c: Calls):
        c.expect(c.call("add", *arguments(c)), c.layout.loose, lambda a: [a])

    monkeypatch.setitem(field._CLAIMS, "add", claim)
    with pytest.raises(Unproved, match=message):
        prove_field(field_image(target, "fast", "add"), "add")
