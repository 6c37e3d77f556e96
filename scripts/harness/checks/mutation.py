"""Changes or drops single instructions of the assembly, and judges those that no check notices."""

import argparse
import random
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence, Set
from functools import cache, partial
from itertools import compress

import numpy as np
from numpy.typing import NDArray

from ..curve25519 import stands
from ..memory import Argument, Buffer
from ..parallel import in_own_process
from ..primitive import Primitive
from ..primitives import curve25519, primitives_named
from ..targets import Target, get_target
from ..tools import HarnessError, exit_on_error
from ..tracing import Conditions, Image, Machine, Trace
from .cases import Case, sizes_of
from .library import assembly_labels, cases_for, checked_image, is_padding
from .mutants import Mutant, carried, changed, dropped
from .runner import Runner
from .scene import SECRETS, Call, Entry
from .survivors import Outcome, Survivors

Play = tuple[Entry, Case]
_PLAYS_ON_THE_OLD_LISTING = 4


class _Surveyor(Runner):
    """Learns which lines a play runs, in the calls around the one under test too."""

    longest_call = 0

    def lines_of(self, play: Play) -> NDArray[np.bool_]:
        """One set of secrets is enough: the others take the same path."""
        self._seen = np.zeros(len(self.machine.image.lines), np.bool_)
        self.expanded_keys.clear()
        self._play(*play, SECRETS[0], Conditions())
        return self._seen

    def require_sound(self, play: Play) -> None:
        # Otherwise a scout would skip most checks.
        self._ways.clear()
        for finding in self.check_case(*play):
            raise HarnessError(f"the checks fail without any change: {finding.text}")

    def call(self, name: str, *arguments: Argument) -> int:
        return self._note(self.machine.call(name, *arguments))

    def call_under_test(self, call: Call) -> int:
        super().call_under_test(call)
        return self._note(self._last[1])

    def _note(self, trace: Trace) -> int:
        self._seen[self.machine.image.line_numbers(trace.pcs)] = True
        self.longest_call = max(self.longest_call, len(trace.pcs))
        return trace.status


def try_mutants(
    image: Image, assembly: Set[str], plays: Sequence[Play], mutants: Iterable[Mutant]
) -> Iterator[tuple[Mutant, bool]]:
    """Each mutant, and whether a check noticed it."""
    plays = sorted(plays, key=lambda play: (play[1].is_scout, play[1].length))
    # Each mutant gets a copy of the unused machine, in a process that it is free to wreck.
    with Machine(image) as machine, Machine(image) as unused:
        surveyor, runner = _Surveyor(machine, assembly), Runner(unused, assembly)
        reach = np.array([surveyor.lines_of(play) for play in plays])
        unused.max_steps = min(unused.max_steps, 4 * surveyor.longest_call)
        require_sound = cache(surveyor.require_sound)
        for mutant in mutants:
            # Only refusals reach some lines.
            reaching = list(compress(plays, reach[:, image.lines.index(mutant.line)])) or plays
            judge = partial(_first_to_notice, runner, assembly, mutant, reaching)
            if (number := in_own_process(judge, f"the checks crashed on {mutant}")) is not None:
                require_sound(reaching[number])
            yield mutant, number is not None


def _first_to_notice(
    runner: Runner, assembly: Set[str], mutant: Mutant, plays: Sequence[Play]
) -> int | None:
    """The checks read the listing too. Most mutants fail before a new one is worth its time."""

    def first(runner: Runner, plays: Sequence[Play]) -> int | None:
        return next((i for i, play in enumerate(plays) for _ in runner.check_case(*play)), None)

    image = runner.machine.image
    runner.machine.write(Buffer(mutant.line.address, len(mutant.code)), mutant.code)
    if (number := first(runner, plays[:_PLAYS_ON_THE_OLD_LISTING])) is not None:
        return number
    with Machine(carried(image, mutant, image)) as machine:
        machine.max_steps = runner.machine.max_steps
        return first(Runner(machine, assembly), plays)


def _plays(target: Target, profile: str, primitive: Primitive) -> list[Play]:
    plays = cases_for(target, profile, primitive)
    if primitive is curve25519.PRIMITIVE:
        for entry in stands.scenes(target, profile, at_edges=True):
            plays += [(entry, case) for case in entry.cases(sizes_of(target, profile, None))]
    return plays


def _mutants(
    images: Sequence[Image], labels: Set[str], options: argparse.Namespace
) -> Iterator[list[Mutant]]:
    """For each image. A routine that several link is changed in the first."""
    left = {label for label in labels if re.search(options.pattern, label)}
    lines = []
    for image in images:
        lines += [(image, at) for at in image.lines if at.label in left and not is_padding(at)]
        left -= image.labels
    if not lines:
        raise HarnessError(f"no routine of the assembly matches '{options.pattern}'")
    generator = random.Random(options.seed)
    choices = [(image, line, drops) for image, line in lines for drops in (True, False)]
    chosen = generator.sample(choices, min(options.sample or len(choices), len(choices)))
    chosen.sort(key=lambda choice: choice[1].address)
    for image in images:
        yield [
            dropped(image, at) if drops else changed(image, at, generator)
            for owner, at, drops in chosen
            if owner is image
        ]


def main() -> None:
    parser = argparse.ArgumentParser(prog="make mutation", description=__doc__)
    parser.add_argument("--target", required=True)
    parser.add_argument("--profile", default="fast")
    parser.add_argument("--primitive", action="append")
    parser.add_argument("--sample", type=int, default=300, help="how many; 0 for all")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("pattern", nargs="?", default="", help="only the routines that match it")
    options = parser.parse_args()
    target = get_target(options.target)
    if not target.simulator:
        raise HarnessError(f"{target.name} has no assembly to change")
    if options.sample < 0:
        raise HarnessError("SAMPLE is a count, or 0 for all")
    profile, primitives = options.profile, primitives_named(options.primitive)
    images = [checked_image(target, profile, primitive) for primitive in primitives]
    labels, survivors = assembly_labels(target, profile), Survivors(target, profile)
    counts: Counter[Outcome] = Counter()
    each = zip(primitives, images, _mutants(images, labels, options), strict=True)
    for primitive, image, mutants in (row for row in each if row[2]):
        plays = _plays(target, profile, primitive)
        for mutant, was_noticed in try_mutants(image, labels, plays, mutants):
            outcome = Outcome.NOTICED
            if not was_noticed:
                outcome, reason = survivors.judge(image, mutant)
                print(f"{mutant}\n    {outcome.value}. {reason}", flush=True)
            counts[outcome] += 1
    print(f"{target.name} {profile}: {counts.total()} changes")
    print(*(f"{counts[outcome]:5} {outcome.value}" for outcome in Outcome), sep="\n")
    if open_count := counts[Outcome.HOLE] + counts[Outcome.UNDECIDED]:
        raise HarnessError(f"{open_count} changes are neither noticed nor proved harmless")


if __name__ == "__main__":
    with exit_on_error():
        main()
