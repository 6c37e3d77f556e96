"""What each subject of the prover hands to `make prove`."""

from collections.abc import Callable
from typing import NamedTuple

from ..targets import SHIPPED_PROFILES
from ..tracing import Image


class Proof(NamedTuple):
    # It names the claim, which is proved once for all builds of a backend that link the same code.
    title: str
    # Takes the profile.
    link: Callable[[str], Image]
    # Returns the addresses of the instructions that ran.
    prove: Callable[[Image], set[int]]
    profiles: tuple[str, ...] = SHIPPED_PROFILES
    # Whether `make test` runs it too, in the first of those.
    is_quick: bool = False
