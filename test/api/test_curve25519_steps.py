"""Field, point and scalar operations against Python's integers, in whatever limbs a build has."""

import os
import random
import subprocess
import sys

import pytest

from harness.building import build_monitor
from harness.curve25519.edges import EdgeOperands, edge_rounds
from harness.curve25519.integers import BASE, L, encode, from_bytes, multiply, to_bytes
from harness.curve25519.layout import is_within
from harness.curve25519.stands import DeviceStand
from harness.curve25519.steps import STEPS, every_symbol
from harness.device import Device
from harness.primitives import PRIMITIVES
from harness.tools import ROOT
from support.consuming import only, quick_for
from support.curves import how_many

pytestmark = pytest.mark.about("curve25519")

RARE_SCALARS = [0, 1, 2, L - 1, L // 2, L // 3, 2**128 - 1, 2**128, 2**252, 8 * L >> 127]
# Fractions with a small denominator give Euclid's algorithm huge quotients.
RARE_SCALARS += [(8 * L * n // (2**bits + 1)) % L for n in (1, 3) for bits in range(4, 128, 7)]


class EdgeStand(EdgeOperands, DeviceStand):
    pass


def test_tables_are_those_of_their_script():
    script, environment = ROOT / "scripts/generate/curve25519_tables.py", dict(os.environ)
    environment["PYTHONPATH"] = str(ROOT / "scripts")
    made = subprocess.check_output([sys.executable, script], env=environment, text=True)
    assert made == (ROOT / "common/curve25519/curve25519_tables.c").read_text()


def test_operands_that_force_carries(device, request):
    times = 25 if request.config.option.long else 1
    built = [each for each in every_symbol() if each[0] in device.monitor.api.functions]
    assert {"mul", "invert", "point_add", "scalar_reduce"} < {step.name for _, step, _ in built}
    for symbol, step, is_public in built:
        stand = EdgeStand(device, step, is_public)
        for variant in range(times * edge_rounds(device.target, device.monitor.profile, step)):
            try:
                stand.play(variant)
            except Exception as error:
                error.add_note(f"{symbol}, round {variant}")
                raise


def test_loose_is_tight_unless_the_backend_can_carry(device):
    for is_public in False, True:
        layout = DeviceStand(device, STEPS["carry"], is_public).layout
        for limit in zip(*layout.tight, strict=True):
            assert is_within(limit, layout.loose)
        can_carry = any(name.endswith("_carry") for name in device.monitor.api.functions)
        assert can_carry or layout.tight == layout.loose


def test_shortened_scalars(device):
    draw, lengths = random.Random(0), []
    scalars = RARE_SCALARS + [draw.randrange(L) for _ in range(how_many(device, 2000, 40, 10))]
    u, v = device.allocate(32), device.allocate(32)
    for k in scalars:
        device.write(v, to_bytes(k))
        sign = -1 if device.call("present_25519_scalar_shorten", u, v, v) else 1
        factor, remainder = from_bytes(device.read(u)), from_bytes(device.read(v))
        assert factor % 2 == 1 and factor < 2**128
        assert (sign * factor * k - remainder) % (8 * L) == 0
        lengths.append(remainder.bit_length())
    usual = lengths[len(RARE_SCALARS) :]
    assert sum(usual) < 131 * len(usual)


@only("cortex_m", "linux")
def test_verification_with_scalars_that_no_hash_gives(device):
    a, r = 5, 7
    key, commitment = (device.put(encode(multiply(each, BASE)) + bytes(32)) for each in (a, r))
    # The last makes S zero.
    for k in *RARE_SCALARS[:: how_many(device, 1, 4, 0)], -r * pow(a, -1, L) % L:
        for error in 0, 2**128:
            device.write(commitment.part(32), to_bytes((r + k * a + error) % L))
            inputs = key, commitment, device.put(to_bytes(k, 64))
            assert device.call("present_25519_equation_holds", *inputs) == (not error)


@only("cortex-m3", "atmega128")
@quick_for(target="cortex-m3")
def test_portable_field_in_narrow_digits(target, request):
    """The host has only those of 32 bits."""
    with Device(build_monitor(target, "portable", PRIMITIVES["curve25519"])) as device:
        test_operands_that_force_carries(device, request)
