"""`make prove`."""

import argparse
import re
import sys
import textwrap
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor

from ..primitives import primitives_named
from ..targets import SHIPPED_PROFILES, Target, get_target, target_names
from ..tools import HarnessError, exit_on_error
from .catalogue import proofs_of
from .gaps import assembly_of, describe_gaps
from .jobs import Job, Outcome, outcomes_of

Build = tuple[Target, str]


def _jobs(target: Target, options: argparse.Namespace) -> dict[str, list[Job]]:
    """By primitive."""
    return {
        primitive.name: [
            Job(target, profile, proof)
            for proof in proofs_of(target, primitive)
            for profile in proof.profiles
            if re.search(options.pattern, proof.title)
            and profile in (options.profile or SHIPPED_PROFILES)
        ]
        for primitive in primitives_named(options.primitive)
    }


def _report_lacking(jobs: dict[Target, dict[str, list[Job]]], is_narrowed: bool) -> None:
    """Targets that lack the same share a line."""
    groups: dict[str, list[str]] = defaultdict(list)
    for target, by_name in jobs.items():
        lacking = [name for name, its in by_name.items() if not its]
        if len(lacking) == len(by_name) or (lacking and not is_narrowed):
            groups[", ".join(lacking)].append(target.name)
    for text, names in groups.items():
        print(f"not covered on {', '.join(names)}: {text}")


def _run(jobs: list[Job], is_verbose: bool) -> dict[Build, list[Outcome]]:
    outcomes: dict[Build, list[Outcome]] = {(job.target, job.profile): [] for job in jobs}
    erase = "\r\033[K" * sys.stderr.isatty()
    for done, (number, outcome) in enumerate(outcomes_of(jobs), 1):
        job = jobs[number]
        outcomes[job.target, job.profile].append(outcome)
        print(erase, end="", file=sys.stderr, flush=True)
        is_repeat = outcome.number != number
        remark = f"the code of {jobs[outcome.number]}" if is_repeat else f"{outcome.seconds:.1f} s"
        if outcome.failure is not None:
            print(f"FAILED  {job}: {remark if is_repeat else outcome.failure}")
        elif is_verbose:
            print(f"proved  {job} ({remark})")
        # A log gets a line for each tenth.
        if done < len(jobs) and (erase or 10 * done % len(jobs) < 10 < len(jobs)):
            print(
                f"[{done}/{len(jobs)}] {job}",
                end="" if erase else "\n",
                file=sys.stderr,
                flush=True,
            )
    return outcomes


def _report_gaps(build_gaps: dict[Build, list[str]], scope: str) -> None:
    """Builds with the same gaps share a paragraph."""
    groups: dict[str, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    for (target, profile), gaps in build_gaps.items():
        groups[", ".join(gaps) or "none"][target.name].append(profile)
    print(f"Instructions of {scope} that no proof ran through:")
    for text, builds in groups.items():
        names = ", ".join(f"{name} {'/'.join(profiles)}" for name, profiles in builds.items())
        print(
            textwrap.fill(f"- {names}: {text}", 100, subsequent_indent="  ", break_on_hyphens=False)
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--target", action="append")
    parser.add_argument("--primitive", action="append")
    parser.add_argument("--profile", action="append", choices=SHIPPED_PROFILES)
    parser.add_argument("--verbose", action="store_true", help="list each proof, with its time")
    parser.add_argument("pattern", nargs="?", default="", help="only the proofs that match it")
    options = parser.parse_args()
    try:
        re.compile(options.pattern)
    except re.error as error:
        raise HarnessError(f"'{options.pattern}' is no regular expression: {error}") from None
    targets = map(get_target, dict.fromkeys(options.target or target_names()))
    by_target = {target: _jobs(target, options) for target in targets}
    _report_lacking(by_target, bool(options.pattern))
    jobs = [job for by_name in by_target.values() for its in by_name.values() for job in its]
    if not jobs:
        raise HarnessError("nothing was proved: docs/assurance.md lists what is covered")

    builds = list(dict.fromkeys((job.target, job.profile) for job in jobs))
    with ThreadPoolExecutor(2) as pool:
        assemblies = dict(zip(builds, pool.map(lambda b: assembly_of(*b), builds), strict=True))
    outcomes = _run(jobs, options.verbose)

    is_whole, gaps = not (options.primitive or options.pattern), {}
    for build, its in outcomes.items():
        linked = {label for outcome in its for label in outcome.linked}
        assembly = [spot for spot in assemblies[build] if is_whole or spot[0] in linked]
        gaps[build] = describe_gaps(assembly, {spot for outcome in its for spot in outcome.ran})
    _report_gaps(gaps, "the library's assembly" if is_whole else "the linked assembly")

    every = [outcome for its in outcomes.values() for outcome in its]
    if failed := sum(outcome.failure is not None for outcome in every):
        raise HarnessError(f"{failed} of {len(every)} proofs failed")
    distinct = len({outcome.number for outcome in every})
    print(f"{len(every)} proofs hold, {distinct} of them distinct.", end=" ")
    print("All else is only tested: see docs/assurance.md.")


if __name__ == "__main__":
    with exit_on_error():
        main()
