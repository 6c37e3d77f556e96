"""Hands a mutant that the checks missed to the leakage checks, and then to the prover."""

from collections.abc import Callable, Iterator, Sequence
from enum import Enum
from functools import cache, partial
from typing import NamedTuple

from ..leakage.probing import two_probe_leaks
from ..leakage.subject import SCHEMES, Subject, image_with_pool
from ..parallel import in_own_process
from ..primitives import PRIMITIVES
from ..proofs.catalogue import proofs_of
from ..proofs.limits import within_limits
from ..proofs.proof import Proof
from ..proofs.verdicts import Refuted
from ..targets import Target
from ..tools import HarnessError
from ..tracing import Image, Machine
from .library import checked_image
from .mutants import Mutant, NotCarried, carried, same_line


class Outcome(Enum):
    NOTICED = "noticed by the checks"
    LEAKS = "noticed by the leakage checks"
    EQUIVALENT = "proved equivalent in its results, on the calls of the proofs"
    HOLE = "refuted: a hole in the tests"
    UNDECIDED = "undecided"


class Verdict(NamedTuple):
    outcome: Outcome
    reason: str


class Prover:
    """Tries the mutants of one build."""

    def __init__(self, profile: str) -> None:
        self._link: Callable[[Proof], Image] = cache(lambda proof: proof.link(profile))
        self._profile = profile
        # What a proof runs of the unchanged code, once a change has lain outside it.
        self._reach: dict[Proof, set[int]] = {}

    def judge(self, source: Image, mutant: Mutant, proofs: Sequence[Proof]) -> Verdict:
        held, failed = [], []
        for proof in (each for each in proofs if self._profile in each.profiles):
            image = self._link(proof)
            line = same_line(source, mutant.line, image)
            if not line or line.address not in self._reach.get(proof, {line.address}):
                continue
            result = self._attempt(proof, source, mutant)
            if isinstance(result, Verdict):
                verdict = result._replace(reason=f"{proof.title}: {result.reason}")
                if verdict.outcome is Outcome.HOLE:
                    return verdict
                failed.append(verdict)
            elif line.address in result:
                held.append(proof.title)
            else:
                self._reach[proof] = result
        if failed or not held:
            return failed[0] if failed else Verdict(Outcome.UNDECIDED, "no proof runs it")
        return Verdict(Outcome.EQUIVALENT, "; ".join(held))

    def _attempt(self, proof: Proof, source: Image, mutant: Mutant) -> set[int] | Verdict:
        def prove() -> set[int] | Verdict:
            try:
                with within_limits():
                    return proof.prove(carried(source, mutant, self._link(proof)))
            except HarnessError as error:
                is_hole = isinstance(error, Refuted)
                return Verdict(Outcome.HOLE if is_hole else Outcome.UNDECIDED, str(error))

        # So nothing that the prover remembers of one mutant serves for another.
        try:
            return in_own_process(prove, "the prover crashed")
        except HarnessError as error:
            return Verdict(Outcome.UNDECIDED, str(error))


def _first_leak(image: Image, function: str) -> str | None:
    try:
        with Machine(image) as machine:
            return next(two_probe_leaks(Subject(machine, function)), None)
    except HarnessError as error:
        return str(error)


@cache
def _require_no_leak(image: Image, function: str) -> None:
    if leak := _first_leak(image, function):
        raise HarnessError(f"the leakage checks fail without any change: {leak}")


class Survivors:
    def __init__(self, target: Target, profile: str) -> None:
        self._target, self._profile, self._prover = target, profile, Prover(profile)
        self._proofs = {each: list(proofs_of(target, each)) for each in PRIMITIVES.values()}

    def judge(self, source: Image, mutant: Mutant) -> Verdict:
        """`source` is the image in which it was made."""
        for image, function in self._masked_calls(source, mutant):
            try:
                probe = partial(_first_leak, carried(source, mutant, image), function)
            except NotCarried as error:
                return Verdict(Outcome.UNDECIDED, str(error))
            if leak := in_own_process(probe, f"the leakage checks crashed on {mutant}"):
                _require_no_leak(image, function)
                return Verdict(Outcome.LEAKS, f"{function}: {leak}")
        proofs = [
            proof
            for primitive, its_proofs in self._proofs.items()
            if same_line(source, mutant.line, checked_image(self._target, self._profile, primitive))
            for proof in its_proofs
        ]
        return self._prover.judge(source, mutant, proofs)

    def _masked_calls(self, source: Image, mutant: Mutant) -> Iterator[tuple[Image, str]]:
        """Those that run the instruction where the leakage checks watch."""
        for scheme in (each for each in SCHEMES if each.can_be_traced(self._target)):
            image = image_with_pool(scheme, self._target, self._profile)
            if line := same_line(source, mutant.line, image):
                for function in scheme.probed_calls:
                    with Machine(image) as machine:
                        subject = Subject(machine, function)
                        is_watched = line.address in subject.trace.pcs[subject.masked_steps()]
                    if is_watched:
                        yield image, function
