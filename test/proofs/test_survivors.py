"""The prover tells a harmless mutant from a rare fault, and calls nothing else harmless."""

import pytest

from harness.api import parse_api
from harness.checks.library import checked_image
from harness.checks.mutants import Mutant, dropped
from harness.checks.survivors import Outcome, Prover, Survivors
from harness.primitives import PRIMITIVES
from harness.proofs.kernels.contracts import plus
from harness.proofs.proof import Proof
from harness.proofs.session import other_end_first, session_on
from harness.targets import get_build
from harness.tracing import link_image
from support.consuming import only

SOURCE = """\
#include "base/abi.inc"
public_function other
    bx      lr
end_function other
public_function count
    cbz     r1, 1f
    ldr     r2, [r1]
    ldr     r3, [r1, #4]
    adds    r2, #1
    adc     r3, r3, #0
    str     r2, [r0]
    str     r3, [r0, #4]
    movs    r2, #0
    bx      lr
1:  movs    r0, #1
    bx      lr
end_function count
"""


def prove_count(image):
    with session_on(image) as session:
        number, out = session.unknown(8), session.arena.take(8)
        expected = other_end_first(plus(session.circuit, number, 1))
        session.call("count", out, session.given("number", other_end_first(number)))
        return session.conclude({out: expected})


@only("cortex-m4")
def test_each_outcome_of_a_survivor(target, tmp_path):
    (source := tmp_path / "count.S").write_text(SOURCE)
    api = parse_api("void count(void *out, const void *number);")
    inputs = [source, *get_build(target, "fast").include_flags]
    # The proof's image has the routine at another address.
    tested = link_image(target, inputs, api)
    proved = link_image(target, [*inputs, "-Wl,--gc-sections,--require-defined=count"], api)
    assert tested.elf.symbols["count"] != proved.elf.symbols["count"]
    lines, prover = {line.text: line for line in tested.lines}, Prover("fast")
    proof = Proof("count", lambda _: proved, prove_count)

    def judge(text, code=None, proofs=(proof,)):
        mutant = Mutant(lines[text], code, "changed") if code else dropped(tested, lines[text])
        return prover.judge(tested, mutant, proofs)

    assert judge("movs r0, #1") == (Outcome.UNDECIDED, "no proof runs it")
    assert judge("movs r2, #0") == (Outcome.EQUIVALENT, "count")
    assert judge("movs r2, #0", bytes.fromhex("0122")) == (Outcome.EQUIVALENT, "count")
    # It is wrong for one number in 2^32.
    outcome, reason = judge("adc r3, r3, #0")
    assert outcome is Outcome.HOLE and "with number ffffffff" in reason
    outcome, reason = judge("ldr r3, [r1, #4]")
    assert outcome is Outcome.UNDECIDED and "uninitialised" in reason
    crashing = Proof("other", proof.link, lambda _: 1 // 0)
    assert judge("movs r2, #0", proofs=(proof, crashing)).outcome is Outcome.UNDECIDED


@pytest.mark.about("present_masked")
@only("cortex-m4")
def test_a_dropped_flush_goes_to_the_leakage_checks(target):
    image = checked_image(target, "fast", PRIMITIVES["present_masked"])
    in_sboxes = (line for line in image.lines if "sbox_begin" in line.label)
    flush = next(line for line in in_sboxes if line.text == "and r0, lr, lr")
    assert Survivors(target, "fast").judge(image, dropped(image, flush)).outcome is Outcome.LEAKS
