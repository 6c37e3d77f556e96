"""The tables and the plot of the long t-tests."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from matplotlib.figure import Figure

from ..reporting.charts import OURS, SMALL
from ..reporting.table import Cell, Table
from ..targets import target_names
from .campaign import CONTROL_TRACES, CONTROLS, NO_MASKS, TESTS, TWO_SHARES, Result
from .subject import SCHEMES
from .t_test import Outcomes

_TITLES = ("first order, values", "first order, transitions", "second order, all pairs")
_KINDS = [name.capitalize() for name in TESTS]

_Build = tuple[str, str, str]


def _by_build(results: Sequence[Result]) -> dict[_Build, dict[str, Outcomes]]:
    ciphers = {scheme.primitive: scheme.title for scheme in SCHEMES}
    builds: dict[_Build, dict[str, Outcomes]] = {}
    for r in sorted(
        results, key=lambda r: ([*ciphers].index(r.primitive), target_names().index(r.target))
    ):
        builds.setdefault((ciphers[r.primitive], r.target, r.profile), {})[r.call] = r.outcomes
    return builds


def _peaks(tests: Sequence[Outcomes]) -> list[str]:
    """For each kind, of the test that comes nearest to its threshold."""
    kinds = ([getattr(each, name) for each in tests] for name in TESTS)
    worst = (max(kind, key=lambda test: test.peak - test.threshold) for kind in kinds)
    return [f"{test.peak:.1f} ({test.threshold:.1f})" for test in worst]


def each_test(results: Sequence[Result]) -> Table:
    table = Table(
        ["Cipher", "Core", "Profile", "Call", "Traces", *_KINDS, "Millions\nof pairs"],
        word_columns=4,
        note="Each test has its largest absolute t-value, and its threshold in brackets.",
    )
    for build, calls in _by_build(results).items():
        for call, each in sorted(calls.items()):
            if call not in CONTROLS:
                row: list[Cell] = [*build, call, each.traces, *_peaks([each])]
                table.rows.append([*row, each.pairs.points / 1e6])
    return table


def each_core(results: Sequence[Result]) -> Table:
    table = Table(
        ["Cipher", "Core", "Tests", "Traces\nof each", *_KINDS],
        word_columns=2,
        note="The absolute t-value that comes nearest to its threshold, which is in brackets.",
    )
    cores: dict[tuple[str, str], list[Outcomes]] = {}
    for (cipher, target, _), calls in _by_build(results).items():
        tests = (each for call, each in calls.items() if call not in CONTROLS)
        cores.setdefault((cipher, target), []).extend(tests)
    for core, own in cores.items():
        table.rows.append([*core, len(own), min(each.traces for each in own), *_peaks(own)])
    return table


def controls(results: Sequence[Result]) -> Table:
    columns = [(control, test) for control, failed in CONTROLS.items() for test in failed]
    table = Table(
        ["Cipher", *(f"{control.capitalize()}:\n{test}" for control, test in columns)],
        word_columns=1,
        note=f"The controls, on {CONTROL_TRACES} traces: the lowest peak among those builds.",
    )
    builds = _by_build(results)
    for cipher in dict.fromkeys(build[0] for build in builds):
        own = [calls for build, calls in builds.items() if build[0] == cipher]
        lowest = [min(getattr(each[name], test).peak for each in own) for name, test in columns]
        table.rows.append([cipher, *lowest])
    return table


def plot(results: Sequence[Result], path: Path) -> None:
    """Each core's first profile. A PNG: as vectors, so many points would make a heavy page."""
    rows: dict[str, dict[str, Outcomes]] = {}
    for (cipher, target, _), calls in _by_build(results).items():
        if "encrypt" in calls:
            rows.setdefault(f"{cipher}\n{target}", calls)
    figure = Figure(figsize=(10, 0.8 + 1.1 * len(rows)), layout="constrained")
    grid = figure.subplots(len(rows), len(TESTS), sharey=True, squeeze=False)
    for row, (title, calls) in zip(grid, rows.items(), strict=True):
        row[0].set_ylabel(f"{title}\n|t|", fontsize=8)
        for axes, name in zip(row, TESTS, strict=True):
            control = TWO_SHARES if name == "pairs" else NO_MASKS
            for call, colour, label in (
                (control, SMALL, "control, over one round: zero masks, or two shares for pairs"),
                ("encrypt", OURS, "masked encryption"),
            ):
                t = getattr(calls[call], name).t
                axes.plot(np.linspace(0, 1, len(t)), t, ".", color=colour, ms=1.5, label=label)
            threshold = getattr(calls["encrypt"], name).threshold
            axes.axhline(threshold, color="black", linewidth=0.8, label="threshold")
            axes.set_yscale("symlog", linthresh=10)
            axes.set_yticks([0, 5, 10, 100, 1000], ["0", "5", "10", "100", "1000"], fontsize=8)
            axes.set_xticks([])
    for top, bottom, title in zip(grid[0], grid[-1], _TITLES, strict=True):
        top.set_title(title, fontsize=10)
        bottom.set_xlabel("samples, in the order of time", fontsize=8)
    handles = grid[0][0].get_legend_handles_labels()
    figure.legend(*handles, loc="outside lower center", ncols=3, markerscale=6, fontsize=8)
    figure.savefig(path, dpi=90, metadata={"Software": None})
