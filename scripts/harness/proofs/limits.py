"""Fails a proof that takes too long or too much memory."""

import ctypes
import gc
import resource
import signal
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from .verdicts import Unproved

MOST_SECONDS = 600
MOST_BYTES = 3 * 2**30


def _holds_more_than(memory: int) -> bool:
    """Garbage does not count. Python cannot see how large a circuit is, and lets old ones lie."""

    def resident() -> int:
        return int(Path("/proc/self/statm").read_text().split()[1]) * resource.getpagesize()

    if resident() > memory:
        # This may last until the next check is due.
        check = signal.signal(signal.SIGPROF, lambda *_: None)
        gc.collect()
        ctypes.CDLL(None).malloc_trim(0)
        signal.signal(signal.SIGPROF, check)
    return resident() > memory


@contextmanager
def within_limits(seconds: float = MOST_SECONDS, memory: int = MOST_BYTES) -> Iterator[None]:
    """Of processor time, so a busy machine changes no verdict; and of the process's memory."""
    start = time.process_time()

    def check(*_: object) -> None:
        if time.process_time() - start > seconds:
            raise Unproved(f"it timed out after {seconds} s")
        if _holds_more_than(memory):
            raise Unproved(f"it takes more than {memory >> 20} MiB")

    before = signal.signal(signal.SIGPROF, check)
    signal.setitimer(signal.ITIMER_PROF, 0.1, 0.1)
    try:
        yield
    except MemoryError:
        raise Unproved("it ran out of memory") from None
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)
        signal.signal(signal.SIGPROF, before)
