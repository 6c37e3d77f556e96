"""A timer interrupt that encrypts changes neither its own result nor the interrupted call's."""

from dataclasses import replace

import pytest

from broken.scenes import BROKEN, entry_for
from harness import oracle
from harness.building import build_folder, exported_symbols
from harness.checks.cases import Case, sizes_of
from harness.checks.interrupts import InterruptedStage, build_timer_monitor
from harness.checks.library import entries_for
from harness.checks.monitored import chosen_cases
from harness.checks.scene import Scene, WrongResult
from harness.flash_tables import FlashTable, keeping_flags
from harness.primitives import CIPHERS, PRIMITIVES
from harness.tools import locked

pytestmark = pytest.mark.only_where(test=lambda target: target.board in ("avr", "cortex_m"))

# Its key is the smallest, and fits an ATmega328P beside a signature check.
FANTOMAS, _OWNER = CIPHERS["fantomas"], PRIMITIVES["fantomas"]
_NEEDED = ("fantomas_set_key", "fantomas_encrypt_block")
ONE_BLOCK = replace(_OWNER, scenes=[s for s in _OWNER.scenes if s.name in _NEEDED])
TABLES = {
    table.function: table
    for table in (FlashTable(f"table{n}", bytes(10), bytes(8 - n // 8), n) for n in (16, 32))
}


def table_sources(folder):
    with locked(folder):
        for table in TABLES.values():
            path = folder / f"{table.name}.c"
            if not path.exists() or path.read_text() != table.source():
                table.write(path)
    return sorted(folder.glob("*.c"))


def interrupted(target, profile, primitive):
    """The handler takes the primitive's own cipher, or else Fantomas."""
    others, flags = [BROKEN / "below_stack.c"], []
    if TABLES.keys() & primitive.functions & exported_symbols(target, profile):
        others += table_sources(build_folder(target, profile) / "timer-tables")
        flags = keeping_flags(table.source() for table in TABLES.values())
    linked = [primitive] + [ONE_BLOCK] * (not {*primitive.ciphers} & {*CIPHERS.values()})
    return InterruptedStage(build_timer_monitor(target, profile, linked, others, flags))


def play_linked_table(s):
    """The monitor cannot write flash, so this stands in for the scene that does."""
    table, (k, reference) = TABLES[s.entry.name], s.key()
    data = bytes(range(s.case.length))
    out, source = s.message(data)
    s.check(k, table.address(s.stage.device), 0, out, source, len(data))
    s.expect(out, oracle.ctr(reference, table.iv(0), data))


@pytest.mark.of_the_assembly
@pytest.mark.quick_for(profile="fast")
def test_every_function_under_interrupts(target, profile, primitive):
    with interrupted(target, profile, primitive) as stage:
        play_every_function(stage, target, profile, primitive)


def play_every_function(stage, target, profile, primitive):
    for entry in entries_for(target, profile, primitive):
        sizes = sizes_of(target, profile, entry.cipher)
        # The longest that fits beside the handler's key: a whole batch, and a tail. Two keys of
        # GIFT-128 leave an ATmega328P room for the tail only.
        is_cramped = (primitive.name, target.name) == ("gift128", "atmega328p")
        longest = 3 * sizes.block + (0 if is_cramped else sizes.batch)
        cases = [case for case in chosen_cases(entry, sizes) if case.length <= longest]
        case = max(cases, key=lambda c: (c.failing_request is None, c.length, c.in_place))
        stage.interrupt_with(entry.cipher if entry.cipher in CIPHERS.values() else FANTOMAS)
        if entry.name in TABLES:
            stage.play(replace(entry, play=play_linked_table), case, "zeros")
        else:
            stage.play(entry, case)
        if "crypt" in entry.name:
            assert stage.interrupts >= max(2, case.length // sizes.block), entry.name


@pytest.mark.only_where(test=lambda target: (target.ram or 0) >= 8192)
def test_masked_call_under_masked_interrupts(target, profile, masked_family):
    primitive = PRIMITIVES[masked_family.prefix]
    (entry,) = entries_for(target, profile, primitive, "masked_decrypt_block")
    with interrupted(target, profile, primitive) as stage:
        stage.interrupt_with(entry.cipher)
        stage.play(entry, Case(masked_family.block_bytes))
        assert stage.interrupts >= 20


@pytest.fixture
def stage(target):
    with interrupted(target, "fast", PRIMITIVES["gift64"]) as stage:
        yield stage


def test_interrupts_expose_data_below_the_stack_pointer(stage):
    entry = entry_for("present_parks_below_stack", expect=lambda data: data)
    scene = Scene(stage, entry, Case(), "random")
    out = scene.room(8)
    scene.call(entry.name, out, scene.put(b"unharmed"))
    scene.expect(out, b"unharmed")

    stage.interrupt_with(CIPHERS["gift64"])
    with pytest.raises(WrongResult, match=r"^the result differs"):
        stage.play(entry, Case())
