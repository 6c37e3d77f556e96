"""Runs proofs on every processor, and each only once on the same code."""

import hashlib
import multiprocessing
import os
import time
from collections.abc import Iterator, MutableMapping, Sequence
from concurrent.futures import ProcessPoolExecutor, as_completed
from concurrent.futures.process import BrokenProcessPool
from typing import NamedTuple

from ..isa import isa_of
from ..targets import Target
from ..tools import HarnessError
from ..tracing import Image
from .gaps import Spot, spots_of
from .limits import MOST_BYTES, within_limits
from .proof import Proof


class Job(NamedTuple):
    target: Target
    profile: str
    proof: Proof

    def __str__(self) -> str:
        return f"{self.target.name} {self.profile}: {self.proof.title}"


class Outcome(NamedTuple):
    # The job that did the work.
    number: int
    failure: str | None
    ran: frozenset[Spot]
    linked: frozenset[str]
    seconds: float


# The workers inherit these, since a proof need not be picklable.
_jobs: list[Job] = []


def outcomes_of(jobs: Sequence[Job]) -> Iterator[tuple[int, Outcome]]:
    """With the number of each job, as they end."""
    _jobs[:] = jobs
    memory = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")
    workers = max(min(len(os.sched_getaffinity(0)), memory // MOST_BYTES), 1)
    context = multiprocessing.get_context("fork")
    done: dict[int, Outcome] = {}
    waiting: dict[int, int] = {}
    with context.Manager() as manager, ProcessPoolExecutor(workers, context) as pool:
        owners = manager.dict()
        numbers = {pool.submit(_work, number, owners): number for number in range(len(jobs))}
        try:
            for future in as_completed(numbers):
                result, number = future.result(), numbers[future]
                if isinstance(result, Outcome):
                    done[number] = result
                waiting[number] = result if isinstance(result, int) else number
                for ready in [each for each, owner in waiting.items() if owner in done]:
                    yield ready, done[waiting.pop(ready)]
        except BrokenProcessPool:
            raise HarnessError("a proof's process died, so the proofs failed") from None
        finally:
            pool.shutdown(cancel_futures=True)


def _work(number: int, owners: MutableMapping[bytes, int]) -> Outcome | int:
    """Or the number of the job that has the same proof of the same code."""
    job, start = _jobs[number], time.process_time()
    try:
        image = job.proof.link(job.profile)
        if (owner := owners.setdefault(_digest(job.proof, image), number)) != number:
            return owner
        with within_limits():
            addresses = job.proof.prove(image)
    except HarnessError as error:
        return Outcome(number, str(error), frozenset(), frozenset(), time.process_time() - start)
    ran = frozenset(spots_of(line for line in image.lines if line.address in addresses))
    return Outcome(number, None, ran, frozenset(image.labels), time.process_time() - start)


def _digest(proof: Proof, image: Image) -> bytes:
    """Cores of one backend give an instruction one meaning, but for the size of a return address
    and for the bit-band alias."""
    target = image.target
    core = target.backend, isa_of(target).return_address_bytes(target), target.has_bit_band
    entries = sorted({(line.label, line.address - line.offset) for line in image.lines})
    return hashlib.sha256(repr((proof.title, core, image.sections, entries)).encode()).digest()
