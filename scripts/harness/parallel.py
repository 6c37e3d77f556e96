"""Work in other processes: builds on every processor, with their progress, or one risky job."""

import multiprocessing
import os
import sys
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor, as_completed
from typing import TypeVar

from .targets import Target
from .tools import HarnessError

Figure = TypeVar("Figure")


def measure_builds(
    measure: Callable[[Target, str], list[Figure]],
    builds: Sequence[tuple[Target, str]],
    stage: str = "",
) -> list[Figure]:
    """Joins the results in the order of `builds`. The first failure stops the rest."""
    _show_progress(0, len(builds), stage or "building")
    with ProcessPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        # The Cortex-A builds take longest, so they start first.
        jobs = {pool.submit(measure, *build): build for build in reversed(builds)}
        for done, job in enumerate(as_completed(jobs), 1):
            if error := job.exception():
                pool.shutdown(cancel_futures=True)
                raise error
            target, name = jobs[job]
            _show_progress(done, len(builds), f"{stage} {target.name} {name}".strip())
    return [figure for job in reversed(jobs) for figure in job.result()]


def in_own_process(job: Callable[[], Figure], if_it_crashes: str) -> Figure:
    """It starts with a copy of this one's memory, and only its result comes back."""
    context = multiprocessing.get_context("fork")
    receiver, sender = context.Pipe(duplex=False)
    child = context.Process(target=lambda: sender.send(job()))
    with receiver:
        with sender:
            child.start()
        try:
            result: Figure = receiver.recv()
        except EOFError:
            child.join()
            raise HarnessError(f"{if_it_crashes}, with status {child.exitcode}") from None
    child.join()
    return result


def _show_progress(done: int, total: int, what: str) -> None:
    if sys.stderr.isatty():
        print(
            f"\r\033[K[{done}/{total}] {what}" if done < total else "\r\033[K",
            end="",
            file=sys.stderr,
        )
    elif done:
        print(f"[{done}/{total}] {what}", file=sys.stderr)
    sys.stderr.flush()
