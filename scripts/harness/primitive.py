"""What the harness is told of a primitive."""

import zlib
from collections.abc import Callable, Iterable, Mapping, Set
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .bench.records import Record
    from .checks.scene import Entry
    from .ciphers import Cipher
    from .device import Device
    from .targets import Target


@dataclass(frozen=True)
class Internals:
    """Hidden functions, which the harness reaches through libpresent.a."""

    # Plain prototypes. A build may lack some of the functions.
    declarations: str
    # By target and profile.
    scenes: "Callable[[Target, str], list[Entry]]"
    # Constants that the scenes pass to them.
    tables: tuple[str, ...] = ()


@dataclass(frozen=True, eq=False)
class Primitive:
    """Functions that are linked, tested and measured together, in a firmware of their own."""

    name: str
    title: str
    # Under common/ and arch/<isa>/.
    folder: str
    # At least one for each of its functions. They compare it with its reference.
    scenes: "list[Entry]"
    # If it is a block cipher, one for each key size. The tests of the modes take them from here.
    ciphers: "tuple[Cipher, ...]" = ()
    # By the name that `make profile` and bench.json give it: an object whose methods make one
    # checked call each, and return its cost.
    workloads: "Mapping[str, Callable[[Device], Any]]" = field(default_factory=dict)
    # Takes one of those objects and the profile.
    benchmark: "Callable[[Any, str], Iterable[Record]]" = lambda work, profile: ()
    # Whether the benchmark measures the portable C beside its assembly.
    has_baseline: bool = True
    # If its calls need more stack than the harness gives a cipher.
    stack_bytes: "Callable[[Target], int]" = lambda target: 0
    # For the tables, by the `work` of those records. Without one, a table shows the name.
    work_titles: Mapping[str, str] = field(default_factory=dict)
    # If it stands for the steps of other primitives, and exports nothing.
    internals: Internals | None = None
    # For calls of very many instructions, whose steps are another primitive: the builds, as in
    # cortex-m4-fast, on which `make test` checks their machine code. `make test-long` takes all.
    quick_builds: tuple[str, ...] | None = None
    # Targets that repeat the assembly of another, so that only `make test-long` tests it there.
    repeated_on: tuple[str, ...] = ()
    # Other ciphers test its modes on every build, so `make test` tries them on few.
    reuses_modes: bool = False

    @property
    def functions(self) -> set[str]:
        """Some exist on some targets only."""
        return {entry.name for entry in self.scenes}

    def only(self, functions: Set[str]) -> "Primitive":
        """For a smaller firmware. At -O3, all of a primitive's C may not fit in a small part."""
        mark = zlib.crc32(" ".join(sorted(functions)).encode())
        scenes = [entry for entry in self.scenes if entry.name in functions]
        return replace(self, name=f"{self.name}-{mark:08x}", scenes=scenes)
