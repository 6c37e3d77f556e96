"""The instructions of a build's assembly that no proof ran through."""

from collections.abc import Iterable, Set
from itertools import groupby

from ..building import build_library
from ..checks.library import is_padding
from ..listing import Line, disassemble
from ..targets import Target, get_build
from ..tools import HarnessError

# A label and an offset, which are the same wherever the code is linked.
Spot = tuple[str, int]


def spots_of(lines: Iterable[Line]) -> list[Spot]:
    return [(line.label, line.offset) for line in lines if not is_padding(line)]


def assembly_of(target: Target, profile: str) -> list[Spot]:
    build_library(target, profile)
    build = get_build(target, profile)
    last, *others = (build.object_of(source) for source in build.sources if source.suffix == ".S")
    spots = spots_of(disassemble(target, last, "-d", *map(str, others)))
    if len(set(spots)) < len(spots):
        raise HarnessError(f"two routines of {target.name} have one name")
    return spots


def describe_gaps(assembly: list[Spot], ran: Set[Spot]) -> list[str]:
    """For each routine that has any: their number, and the ranges of their offsets."""
    gaps = []
    for label, group in groupby(assembly, lambda spot: spot[0]):
        spots = list(group)
        runs = [list(run) for has_run, run in groupby(spots, ran.__contains__) if not has_run]
        if runs == [spots]:
            gaps.append(f"{label} (all {len(spots)})")
        elif runs:
            ends = (dict.fromkeys((run[0][1], run[-1][1])) for run in runs)
            ranges = " ".join("-".join(map(hex, each)) for each in ends)
            gaps.append(f"{label} ({sum(map(len, runs))} at {ranges})")
    return gaps
