"""What the checks of the shipped objects do not show about the curves."""

import pytest

from harness import oracle
from harness.checks.cases import Case
from harness.checks.library import check_primitive, checked_image
from harness.checks.runner import Runner
from harness.checks.scene import Scene
from harness.primitives import PRIMITIVES
from harness.scenes.masked import generator_of
from harness.scenes.x25519 import PEER
from harness.tracing import Machine
from support.consuming import only, quick_for


@pytest.mark.about("curve25519")
@pytest.mark.only_where(test=lambda target: target.simulator)
@quick_for(target="cortex-m3")
def test_portable_field_is_constant_time(target):
    """Even at -O3. A C baseline is free to make unaligned accesses and to use x18."""
    runner = check_primitive(target, "portable", PRIMITIVES["curve25519"])
    assert "present_25519_mul" in runner.stack_depths
    found = [each for each in runner.findings if each.check != "memory"]
    about_x18 = "touches x18", "touches w18", "x18 is not preserved"
    assert not [each for each in found if not each.text.endswith(about_x18)]
    assert not [name for name in runner.elf.symbols if "mul" in name and name.startswith("__")]


@pytest.mark.about("x25519")
@only("cortex-m4")
def test_the_generator_changes_the_ladders_values_and_not_its_result(target):
    primitive, secret, stored = PRIMITIVES["x25519"], bytes(range(32)), []
    with Machine(checked_image(target, "fast", primitive)) as machine:
        for seed in "random", "other random", "zeros":
            s = Scene(Runner(machine), primitive.scenes[0], Case(), seed)
            out = s.room(32)
            arguments = out, generator_of(s).rng, s.put(secret), s.put(PEER)
            accesses = machine.call("present_x25519_randomized", *arguments).accesses
            s.expect(out, oracle.x25519(secret, PEER))
            stored.append(accesses["value"][accesses["is_write"] != 0])
    # The others are return addresses and counters.
    assert (stored[0] != stored[1]).mean() > 0.8
