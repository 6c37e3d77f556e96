"""`make prove`."""

import argparse
import re
from collections import Counter, defaultdict
from functools import partial
from itertools import filterfalse, product

from ..checks.library import is_padding
from ..parallel import measure_builds
from ..primitives import PRIMITIVES, primitives_named
from ..targets import SHIPPED_PROFILES, Target, get_target, target_names
from ..tools import HarnessError, exit_on_error
from ..tracing import Image
from .catalogue import proofs_of
from .proof import Proof


def _proofs(target: Target, name: str, options: argparse.Namespace) -> list[Proof]:
    profiles = options.profile or SHIPPED_PROFILES
    return [
        proof._replace(profiles=tuple(each for each in proof.profiles if each in profiles))
        for proof in proofs_of(target, PRIMITIVES[name])
        if re.search(options.pattern, proof.title)
    ]


def _distinct_images(proof: Proof) -> list[tuple[Image, list[str]]]:
    """Each with the profiles that link it."""
    distinct: dict[object, tuple[Image, list[str]]] = {}
    for profile in proof.profiles:
        image = proof.link(profile)
        entries = frozenset((line.label, line.address - line.offset) for line in image.lines)
        distinct.setdefault((image.sections, entries), (image, []))[1].append(profile)
    return list(distinct.values())


def _prove_target(
    names: list[str], options: argparse.Namespace, target: Target, _: str
) -> list[bool]:
    results = []
    # By profile, label and offset.
    has_run: dict[str, dict[tuple[str, int], bool]] = defaultdict(lambda: defaultdict(bool))
    for proof in (proof for name in names for proof in _proofs(target, name, options)):
        for image, profiles in _distinct_images(proof):
            what = f"{target.name} {'/'.join(profiles)}: {proof.title}"
            try:
                ran = proof.prove(image)
            except HarnessError as error:
                results.append(False)
                print(f"FAILED  {what}: {error}", flush=True)
                continue
            results.append(True)
            print(f"proved  {what}", flush=True)
            for profile, line in product(profiles, filterfalse(is_padding, image.lines)):
                has_run[profile][line.label, line.offset] |= line.address in ran
    for profile, lines in has_run.items():
        if missed := Counter(label for (label, _), was_run in lines.items() if not was_run):
            counts = ", ".join(f"{count} of {label}" for label, count in missed.most_common())
            print(f"linked but in no proof on {target.name} {profile}: {counts}", flush=True)
    return results


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--target", action="append")
    parser.add_argument("--primitive", action="append")
    parser.add_argument("--profile", action="append", choices=SHIPPED_PROFILES)
    parser.add_argument("pattern", nargs="?", default="", help="only the proofs that match it")
    options = parser.parse_args()
    names = [primitive.name for primitive in primitives_named(options.primitive)]
    covered = []
    for target in map(get_target, options.target or target_names()):
        lacking = [name for name in names if not any(_proofs(target, name, options))]
        if lacking != names:
            covered.append((target, ""))
        if lacking:
            print(f"not covered on {target.name}: {', '.join(lacking)}", flush=True)
    if not covered:
        raise HarnessError("nothing was proved: docs/proofs.md lists what is covered")
    results = measure_builds(partial(_prove_target, names, options), covered)
    if not all(results):
        raise HarnessError(f"{results.count(False)} of {len(results)} proofs failed")
    print(f"{len(results)} proofs hold. All else is only tested: see docs/proofs.md.")


if __name__ == "__main__":
    with exit_on_error():
        main()
