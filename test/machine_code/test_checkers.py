"""Each check catches the broken routines of test/broken/, and lets a sound one pass."""

import random
import re
from dataclasses import replace
from functools import cache

import pytest

from broken.scenes import BROKEN, api_of, entry_for
from harness.checks.cases import Case
from harness.checks.constant_time import timing_leaks
from harness.checks.library import is_padding
from harness.checks.mutants import Mutant, changed, dropped
from harness.checks.mutation import try_mutants
from harness.checks.runner import Runner
from harness.checks.scene import WrongResult
from harness.isa import isa_of
from harness.tools import HarnessError
from harness.tracing import Conditions, Machine, Probes, link_image

pytestmark = pytest.mark.only_where(test=lambda target: target.simulator)

EXPECTED = {
    "branches_on_secret": "constant time: a secret steers",
    "branches_on_rare_secret": "constant time: a decision rests on a secret",
    "skips_on_secret": "constant time: a secret steers",
    "skips_on_rare_secret": "constant time: a decision rests on a secret",
    "selects_on_secret": "constant time: (a secret steers|a decision rests on a secret)",
    "multiplies_secret": "constant time: a decision rests on a secret",
    "multiplies_long": "constant time: a decision rests on a secret",
    "divides": "constant time: a decision rests on a secret",
    "indexes_by_secret": "constant time: a secret picks the address",
    "clobbers_register": "convention: (r7|r28|x29) is not preserved",
    "hides_clobbering_callee": "convention: (r7|r28|x29) is not preserved from clobbers_register",
    "clobbers_zero_register": "convention: r1 is not preserved",
    "clobbers_vector": "convention: (d8|d15) is not preserved",
    "leaves_interrupts_off": "convention: interrupts are left disabled",
    "leaves_stack_moved": "convention: the stack pointer is not restored",
    "misaligns_stack": "convention: the stack is misaligned",
    "returns_in_arm_state": "convention: it does not return in the caller's instruction set",
    "reads_past_end": "memory: .* reads outside",
    "reads_code": "memory: .* reads outside",
    "writes_before_start": "memory: .* writes outside",
    "writes_input": "memory: .* writes outside",
    "loads_unaligned": "memory: .* is unaligned",
    "loads_unaligned_vector": "memory: .* is unaligned",
    "stores_below_stack": "memory: .* below the stack pointer",
    "leaves_secret": "leftovers: a secret stays in dead stack",
    "keeps_secret_in_register": "leftovers: a secret stays in (r2|x2|r18) ",
    "keeps_secret_in_flags": "leftovers: a secret stays in flags ",
    "keeps_secret_in_vector": "leftovers: a secret stays in d(17|8.high) ",
    "trusts_released_stack": "result: .*UC_ERR_READ_UNMAPPED",
    "tears_stack_pointer": "result: .* half written",
    "hangs": "result: .* does not end",
}
# It is found in the listing, without a call.
IN_LISTING = {"borrows_x18"}


@cache
def broken_image(target):
    source = BROKEN / f"{isa_of(target).name}.S"
    names = re.findall(r"^routine (\w+)", source.read_text(), re.MULTILINE)
    return link_image(target, [source], api_of(names))


@pytest.fixture
def machine(target):
    with Machine(broken_image(target)) as machine:
        machine.max_steps = 1000
        yield machine


def routines(machine):
    return {name for name in machine.image.api.functions if name in machine.image.elf.symbols}


def harmless(machine):
    return {"sound"} | (
        {"multiplies_long"} if "umull" not in machine.target.variable_time else set()
    )


def findings(machine, name, expect=None):
    # All other routines stand for compiled C.
    found = Runner(machine, assembly={"clobbers_register"}).check_case(
        entry_for(name, expect), Case()
    )
    texts = {f"{finding.check}: {finding.text}" for finding in found}
    if name == "sound" or name.startswith("keeps_secret"):
        return texts
    # The others do not trouble to clear their registers.
    return {text for text in texts if "stays in" not in text or "dead stack" in text}


def test_sound_routine_passes_unless_its_result_is_wrong(machine):
    assert not findings(machine, "sound", expect=lambda data: data)
    assert findings(machine, "sound", expect=lambda data: data[::-1]) == {
        "result: sound: the result differs from the reference"
    }


def test_each_flaw_is_found_and_nothing_else(machine):
    broken = routines(machine) - IN_LISTING - harmless(machine)
    assert not [name for name in harmless(machine) & routines(machine) if findings(machine, name)]
    assert len(broken) >= 14
    for name in sorted(broken):
        found = findings(machine, name)
        assert found, name
        assert all(re.match(EXPECTED[name], text) for text in found), (name, found)


def test_forbidden_instructions_and_unjudged_variable_time_ones_are_found(machine):
    runner = Runner(machine)
    runner.check_listing()
    named = {re.search(r"(\w+)\+0x", finding.text)[1] for finding in runner.findings}
    unjudged = {"divides", "multiplies_long", "multiplies_secret"} - harmless(machine)
    assert named == (IN_LISTING | unjudged) & routines(machine)


def test_mutation_tells_harmless_changes_from_harmful_ones(target):
    image = broken_image(target)
    sound = [line for line in image.lines if line.label == "sound" and not is_padding(line)]
    same = Mutant(sound[0], image.elf.read(sound[0].address, sound[0].size), "kept")
    store = next(line for line in sound if line.mnemonic in ("st", "strb"))
    mutants = [same, changed(image, store, random.Random(1)), *(dropped(image, at) for at in sound)]
    plays = [(entry_for("sound", expect=lambda data: data), Case())]
    verdicts = try_mutants(image, set(), plays, mutants)
    assert [mutant for mutant, was_noticed in verdicts if not was_noticed] == [same]


def test_a_step_outside_the_code_is_found(target):
    image = broken_image(target)
    second = [line for line in image.lines if line.label == "sound"][1]
    with Machine(replace(image, lines=tuple(x for x in image.lines if x != second))) as machine:
        (found,) = findings(machine, "sound")
    assert re.match(r"memory: sound\+0x0 .* leads out of the code", found)


def test_a_crash_of_the_checks_is_no_verdict_on_a_mutant(target):
    image = broken_image(target)
    store = next(x for x in image.lines if x.label == "sound" and x.mnemonic in ("st", "strb"))
    entry = entry_for("sound", expect=lambda data: data)

    def crashes_on_a_wrong_result(s):
        try:
            entry.play(s)
        except WrongResult:
            raise KeyError from None

    plays = [(replace(entry, play=crashes_on_a_wrong_result), Case())]
    with pytest.raises(HarnessError, match="the checks crashed"):
        list(try_mutants(image, set(), plays, [dropped(image, store)]))


def test_verdict_on_any_code(machine):
    out, secret = machine.free_ram.part(16, 8), machine.free_ram.part(32, 8)

    def set_up(draw):
        machine.write(secret, draw(8))
        return out, secret

    def leaks(name):
        return [text for text in timing_leaks(machine, name, set_up) if "timing of" not in text]

    assert not leaks("sound")
    assert leaks("indexes_by_secret")


def test_trace_gives_bus_values_registers_and_depth(machine):
    out, secret, data = machine.free_ram.part(16, 8), machine.free_ram.part(32, 8), b"abcdefgh"
    machine.write(secret, data)
    carrier, pushed = {"avr": ("r16", 1), "arm": ("r4", 8), "a64": ("x19", 16)}[machine.isa.name]
    steps = len(machine.call("sound", out, secret).pcs)
    probes = Probes.everywhere(steps, machine.isa.columns(carrier))
    trace = machine.call("sound", out, secret, conditions=Conditions(probes))

    for buffer, is_write in ((secret, 0), (out, 1)):
        seen = [a for a in trace.accesses if 0 <= int(a["address"]) - buffer.address < 8]
        assert sorted((a["address"], a["value"], a["is_write"]) for a in seen) == [
            (buffer.address + i, data[i], is_write) for i in range(8)
        ]
        # A load fills the register for the next step; a store finds it filled.
        assert all(trace.probed[a["step"] + 1 - is_write] == a["value"] for a in seen)
    assert trace.stack_depth == pushed + machine.return_address_bytes
