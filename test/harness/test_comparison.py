"""A quick form of `make compare`: every method, at one level."""

from dataclasses import replace

import pytest

from harness.comparison import chart, measuring, report
from harness.comparison.firmware import accepts
from harness.comparison.measuring import measure_build, measure_group
from harness.comparison.methods import METHODS, TARGETS, methods_of
from harness.targets import get_target
from harness.tools import ROOT, HarnessError, run

# These index memory with a secret. The NEON look-up indexes registers.
LEAKING = {"direct", "bit-banding in C", "wide tables", "combined wide tables", "two tables"}


def on(*names):
    return pytest.mark.only_where(test=lambda target: target.name in names)


def check_verdicts(results):
    """A wrong output has raised an error already."""
    assert results
    for result in results:
        leaks = result.method.name in LEAKING
        assert result.verdict == ("not constant-time" if leaks else "constant-time"), result
        if leaks:
            assert all("a secret picks the address" in each[0] for each in result.leaks)


@on("atmega128", "cortex-a7", "cortex-a53")
def test_the_methods_that_differ_by_backend(target):
    check_verdicts(measure_group(target, "-O1", "papers"))


@on("cortex-m3")
def test_every_method_and_the_report(target, tmp_path):
    results = measure_build(target, "-O1") + measure_build(target, "fast")
    check_verdicts(results)
    absent = {m.name for m in METHODS} - {r.method.name for r in results}
    assert absent == {"NEON look-up", "NEON shuffles", "NEON XOR network"}

    find = {r.method.name: r for r in results if r.method.cipher.name == "present80"}
    # Both directions' tables, of 8-byte entries.
    assert 0 < find["wide tables"].flash_bytes - 2 * 16 * 16 * 8 < 2048
    assert 0 < find["combined wide tables"].flash_bytes - 2 * 8 * 256 * 8 < 2048
    saved = 1 - find["bit-banding in C"].encrypt_cycles / find["direct"].encrypt_cycles
    sections = report.page_sections(results)
    assert f"| In C, both at -O1 | {saved:.2%} |" in sections["savings"]
    (parity,) = (r for r in results if r.method.name == "parity L-box")
    assert f"| constant-time | {parity.encrypt_cycles} | 9063 |" in sections["fantomas"]
    assert all(report.title(result.method) in sections["cores"] for result in results)
    for r, verdict in (find["direct"], "no"), (parity, "yes"):
        row = f"| {report.title(r.method)} | {verdict} | {r.encrypt_cycles} ({r.flash_bytes}) |"
        assert row in sections["cores"]
    page = (ROOT / "docs" / "comparison.md").read_text()
    assert all(f"<!-- {name} -->" in page for name in sections)
    chart.draw(results, tmp_path / "chart.svg")
    assert f">{find['direct'].encrypt_cycles}<" in (tmp_path / "chart.svg").read_text()


@on("cortex-m3")
def test_a_wrong_method_gives_no_figure(target, monkeypatch):
    direct = methods_of(target, "-O1")[0]
    wrong = replace(direct, key=lambda key: direct.key(key[::-1]))
    monkeypatch.setattr(measuring, "methods_of", lambda *_: [wrong])
    with pytest.raises(HarnessError, match=r"present_direct_encrypt .* differs from the reference"):
        measure_build(target, "-O1")


def test_a_level_that_the_compiler_lacks_is_noticed():
    assert accepts(get_target("cortex-m3"), "-Os")
    assert not accepts(get_target("cortex-m3"), "-Oq")


def test_a_target_that_is_not_compared_gets_the_list():
    with pytest.raises(HarnessError, match=f"'host' is not compared: use {' '.join(TARGETS)}"):
        run("make", "-s", "compare", "TARGET=host")
