"""Runs the long t-tests on the masked ciphers, and writes build/leakage.png."""

import argparse
import shutil
import sys
from functools import partial

from ..isa import isa_of
from ..parallel import measure_builds
from ..reporting.pages import replace_marked
from ..targets import SHIPPED_PROFILES, Target, get_target, target_names
from ..tools import BUILD, ROOT, HarnessError, exit_on_error
from . import report
from .campaign import Result, executed_code, run_campaign, saved_results
from .subject import SCHEMES, Scheme

_FEWEST_TRACES = 1000


def _campaign(scheme: Scheme, traces: int | None, target: Target, profile: str) -> list[Result]:
    return run_campaign(scheme, target, profile, traces or isa_of(target).leakage_traces)


def _builds(scheme: Scheme, options: argparse.Namespace) -> list[tuple[Target, str]]:
    """Of a target's profiles that run the same code, the first."""
    builds: dict[object, tuple[Target, str]] = {}
    for target in map(get_target, [options.target] if options.target else target_names()):
        if scheme.can_be_traced(target) and options.primitive in (None, scheme.primitive):
            for profile in [options.profile] if options.profile else SHIPPED_PROFILES:
                code = target.name, executed_code(scheme, target, profile)
                builds.setdefault(code, (target, profile))
    return list(builds.values())


def _measure(options: argparse.Namespace) -> list[Result]:
    if options.traces is not None and options.traces < _FEWEST_TRACES:
        raise HarnessError(f"TRACES must be at least {_FEWEST_TRACES}, or the thresholds are wrong")
    builds = {scheme: each for scheme in SCHEMES if (each := _builds(scheme, options))}
    if not builds:
        choices = " ".join(n for n in target_names() if SCHEMES[0].can_be_traced(get_target(n)))
        raise HarnessError(f"no masked assembly can be traced there: use a TARGET of {choices}")
    print("Each build takes some minutes.", file=sys.stderr)
    return [
        result
        for scheme, each in builds.items()
        for result in measure_builds(partial(_campaign, scheme, options.traces), each)
    ]


def _leakage(options: argparse.Namespace) -> None:
    results = saved_results() if options.saved else _measure(options)
    if not results:
        raise HarnessError("no results are saved: run 'make leakage' first")
    tables, plot = (report.each_test(results), report.controls(results)), BUILD / "leakage.png"
    report.plot(results, plot)
    print(*(table.terminal() for table in tables), "Plot: build/leakage.png", sep="\n\n")
    if failures := [failure for result in results for failure in result.failures()]:
        raise HarnessError("\n".join(failures))
    if options.update_docs:
        shutil.copyfile(plot, ROOT / "docs" / plot.name)
        text = "\n\n".join(each(results).markdown() for each in (report.each_core, report.controls))
        replace_marked(ROOT / "docs" / "masking.md", "t-tests", text)


def main() -> None:
    parser = argparse.ArgumentParser(prog="harness.leakage", description=__doc__)
    choice = parser.add_mutually_exclusive_group()
    choice.add_argument("--target", help="only this core")
    choice.add_argument("--update-docs", action="store_true", help="refresh the docs' figures")
    parser.add_argument("--profile", choices=SHIPPED_PROFILES, help="only this profile")
    parser.add_argument("--primitive", choices=[scheme.primitive for scheme in SCHEMES])
    parser.add_argument("--traces", type=int, help="for each build and call")
    parser.add_argument("--saved", action="store_true", help="only report what earlier runs saved")
    with exit_on_error():
        _leakage(parser.parse_args())


if __name__ == "__main__":
    main()
