"""The prover reads instructions as the simulator does, and a run fails where it must."""

import random
from dataclasses import replace

import pytest

from harness.api import parse_api
from harness.checks.library import checked_image, is_padding
from harness.proofs import lifting
from harness.proofs.interpreter import forms
from harness.proofs.interpreter.cells import Cells, settled
from harness.proofs.lifting import Lifter
from harness.proofs.logic.circuit import Circuit
from harness.proofs.logic.words import Words, bits_of
from harness.proofs.session import session_on
from harness.proofs.verdicts import Misaligned, UnknownControl, Unproved
from harness.targets import get_target
from harness.tracing import Machine, link_image

API = parse_api("int f(void *data, uint8_t n); int g(void *data, uint8_t n);")


def instructions(lifter):
    lines = iter(lifter.image.lines)
    for line in lines:
        if not is_padding(line):
            yield (instruction := lifter.lift(line.address))
            for _ in instruction.lines[1:]:
                next(lines)


@pytest.mark.long
@pytest.mark.only_where(test=lambda target: target.backend in lifting.LANGUAGES)
def test_every_instruction_of_the_library(target, profile, primitive):
    image = checked_image(target, profile, primitive)
    lifter = Lifter(image)
    with Machine(image) as machine:
        forms.compare_forms(machine, lifter, [i.lines[0].address for i in instructions(lifter)])
        # Otherwise a proof would take it for a branch on a secret.
        for each in instructions(lifter):
            if any(op.name == "HOP" and op.inputs[1].span for op in each.ops):
                effect = machine.isa.effect_of(each.lines[0], frozenset())
                assert effect.tested_flags or effect.tested_registers, str(each.lines[0])


@pytest.fixture
def assemble(tmp_path):
    """The code is that of f, and may go on to define g."""

    def assemble(core, code):
        start = ".syntax unified; .thumb;" * core.startswith("cortex-m")
        text = f"{start} .global f, g; .type f, %function; .type g, %function; f: {code}"
        source = tmp_path / "f.S"
        source.write_text(text.replace(";", "\n") + "\n")
        return link_image(get_target(core), [source], API)

    return assemble


def run_on_a_secret(image):
    with session_on(image) as session:
        session.run.call("f", session.given("data", session.unknown(16)), 1)


def renamed(old, new):
    return lambda ops: tuple(op._replace(name=new) if op.name == old else op for op in ops)


def with_constant(old, new):
    def change(place):
        return place._replace(address=new) if place.is_constant and place.address == old else place

    return lambda ops: tuple(op._replace(inputs=tuple(map(change, op.inputs))) for op in ops)


@pytest.mark.parametrize(
    ("core", "code", "fault", "message"),
    [
        ("cortex-m4", "orr r0, r1, r2", renamed("INT_OR", "INT_XOR"), "differ in r0"),
        ("cortex-m4", "orr r0, r1, r2", renamed("INT_OR", "FLOAT_ADD"), "FLOAT_ADD is unknown"),
        ("cortex-m4", "cmp r0, r1", renamed("INT_LESSEQUAL", "INT_LESS"), "differ in flags"),
        ("cortex-m4", "uadd8 r0, r1, r2", renamed("INT_CARRY", "INT_LESS"), "differ in flags"),
        ("cortex-m4", "ite eq; moveq r0, r1; movne r0, r2", renamed("HOP", "LABEL"), "in r0"),
        ("cortex-m4", "ldr r0, [r1, #8]; ldr r0, [r1, #12]", with_constant(12, 8), "differ in r0"),
        ("cortex-m4", "str r0, [r1, #8]; str r0, [r1, #12]", with_constant(12, 8), "in memory"),
        ("cortex-m4", "cbz r0, 1f; nop; nop; 1:", renamed("INT_EQUAL", "INT_LESS"), "next address"),
        ("cortex-a7", "bx lr", renamed("INT_NOTEQUAL", "INT_LESS"), "next address"),
        ("cortex-a7", "vshr.s64 d17, d3, #5", renamed("INT_SRIGHT", "INT_RIGHT"), "differ in d17"),
        ("cortex-a53", "add v1.2s, v2.2s, v3.2s", lambda ops: ops[:-1], "differ in d1.high"),
        ("cortex-a53", "ldr xzr, [x1]", lambda ops: (), "differ in"),
        ("atmega2560", "elpm r0, Z+", with_constant(16, 17), "differ in"),
        ("atmega328p", "bst r3, 2", lambda ops: (), "differ in flags"),
    ],
)
def test_a_wrong_lifting_is_an_error(core, code, fault, message, assemble, monkeypatch):
    """Where there are two instructions of one form, only the second is wrong."""
    monkeypatch.setattr(forms, "compared", set())
    lifter = Lifter(assemble(core, code))
    sound = {each.lines[0].address: each for each in instructions(lifter)}
    with Machine(lifter.image) as machine:
        forms.compare_forms(machine, lifter, sound)
        forms.compared.clear()
        monkeypatch.setattr(lifter, "lift", lambda at: replace(sound[at], ops=fault(sound[at].ops)))
        with pytest.raises(Unproved, match=message):
            forms.compare_forms(machine, lifter, sound)


@pytest.mark.parametrize(
    ("core", "code", "error", "message"),
    [
        ("cortex-m3", "ldr r2, [r0]; umull r2, r3, r1, r2; bx lr", UnknownControl, "the time"),
        ("cortex-a53", "ldr x2, [x0]; mul x2, x0, x2; ret", UnknownControl, "the time"),
        ("cortex-a53", "ldr x2, [x0]; cmp x2, 0; csel x0, x0, x2, eq", UnknownControl, "a branch"),
        ("cortex-a53", "ldrb w0, [x0, x1]; ret", UnknownControl, "an address"),
        ("cortex-a7", "ldr r2, [r0]; cmp r2, #0; movne r0, #1; bx lr", UnknownControl, "a branch"),
        ("cortex-m4", "beq 1f; nop; 1: bx lr", UnknownControl, "a branch"),
        ("cortex-m0plus", "ldr r0, [r0, r1]; bx lr", Misaligned, "not aligned"),
        ("cortex-a7", "add r0, #8; vld1.8 {d0-d1}, [r0:128]; bx lr", Misaligned, "not aligned"),
        ("cortex-a53", "sub sp, sp, 8; add sp, sp, 8; ret", Misaligned, "not aligned"),
        ("cortex-m4", "adr r2, 1f; bx r2; .balign 4; 1: bx lr", Unproved, "wrong state"),
        ("cortex-a7", "vmov.i8 d8, #0; bx lr", Unproved, "does not restore d8"),
        ("cortex-m4", "str r0, [sp]; bx lr", Unproved, "does not restore the caller's stack"),
        ("atmega328p", "mov r1, r22; ret", Unproved, "does not restore r1"),
        ("atmega328p", "out 0x05, r22; ret", Unproved, "port 0x5 is unknown"),
        ("atmega2560", "ldi r31, 0x80; out 0x3b, r31; movw r30, r24; elpm", Unproved, "misses"),
        ("cortex-a53", "pmul v0.8b, v0.8b, v0.8b; ret", Unproved, "is unknown"),
    ],
)
def test_a_run_fails(core, code, error, message, assemble):
    with pytest.raises(error, match=message):
        run_on_a_secret(assemble(core, code))


@pytest.mark.parametrize(
    ("core", "code"),
    [
        ("cortex-m3", "ldr r2, [r0]; umull r2, r3, r1, r0; bx lr"),
        ("cortex-m4", "ldr r2, [r0]; umull r2, r3, r1, r2; bx lr"),
        ("cortex-a53", "ldr w2, [x0]; mul w2, w0, w2; ret"),
    ],
)
def test_a_product_of_constant_time_passes(core, code, assemble):
    with session_on(assemble(core, code)) as session:
        session.run.call("f", session.given("data", session.unknown(16)), 1)
        assert len(session.run.met) == 3


@pytest.mark.parametrize(
    ("core", "code", "clobbered"),
    [
        ("atmega2560", "call g; ret; g: ret", "r22"),
        ("cortex-m0plus", "push {r4, lr}; bl g; pop {r4, pc}; g: bx lr", "r1"),
        ("cortex-a7", "push {r4, lr}; bl g; pop {r4, pc}; .thumb; g: bx lr", "d16"),
        ("cortex-a53", "stp x29, lr, [sp, -16]!; bl g; ldp x29, lr, [sp], 16; ret; g: ret", "x1"),
    ],
)
def test_a_replaced_function(core, code, clobbered, assemble):
    image, calls = assemble(core, code), []
    with session_on(image) as session:
        run, data = session.run, session.arena.take(1)
        g = image.elf.symbols["g"].address, API.functions["g"].parameters
        run.replace(*g, lambda *arguments: calls.append(arguments) or -7)
        assert run.call("f", data, 200) == -7
        assert calls == [(data.address % 256**run.machine.isa.pointer_bytes, 200)]
        assert not isinstance(run.read(run.lifter.registers[clobbered]), int)


@pytest.mark.parametrize(
    ("core", "code"),
    [
        ("atmega2560", "jmp 1f; 1: jmp 1b"),
        ("cortex-m4", "adr r0, 1f; nop; 1: adr r0, 2f; nop; 2: nop"),
        ("cortex-a7", "mov r0, pc; mov r0, pc"),
        ("cortex-a53", "adr x0, .; adr x0, ."),
    ],
)
def test_the_same_bytes_may_mean_something_else_at_another_address(core, code, assemble):
    first, second = instructions(Lifter(assemble(core, code)))
    assert first.encoding == second.encoding and first.ops != second.ops


def test_the_bit_band_alias(assemble):
    """It copies bit 3 of the first byte to bit 1 of the second."""
    code = "lsls r1, r0, #5; add r1, #0x22000000; ldr r0, [r1, #12]; str r0, [r1, #36]; bx lr"
    with session_on(assemble("cortex-m3", code)) as session:
        bits = session.unknown(2)
        data = session.given("data", bits)
        assert session.run.call("f", data, 0) == [bits[11]] + [0] * 31
        assert session.read(data) == [bits[0], bits[11], *bits[2:]]


def test_cells_hold_what_bytes_would():
    draw, words = random.Random(0), Words(Circuit())
    plain = [words.unknown(8, 1) for _ in range(24)]
    cells = Cells(words, plain.copy().__getitem__)
    for _ in range(3000):
        size = draw.choice((1, 2, 4, 8))
        source, to = draw.randrange(25 - size), draw.randrange(25 - size)
        value, held = cells.get(source, size), plain[source : source + size]
        assert bits_of(settled(value), size) == [bit for byte in held for bit in byte]
        value = draw.choice(
            (value, value, words.unknown(8 * size, size), draw.getrandbits(8 * size))
        )
        cells.put(to, size, value)
        bits = bits_of(settled(value), size)
        plain[to : to + size] = [bits[at : at + 8] for at in range(0, 8 * size, 8)]
