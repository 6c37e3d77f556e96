"""The targets and their builds, as make describes them."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

from .tools import ROOT, HarnessError, run

SHIPPED_PROFILES = ("fast", "balanced", "small")
# After the name of a C baseline, it leaves the masked ciphers out of the build.
UNMASKED = "-unmasked"


@dataclass(frozen=True)
class Target:
    """docs/architecture.md explains the facts."""

    name: str
    backend: str
    toolchain: str
    flags: tuple[str, ...]
    board: str
    simulator: tuple[str, ...]
    tracer: str
    flash: int | None
    ram: int | None
    ram_start: int | None
    has_bit_band: bool
    timing: str | None
    variable_time: frozenset[str]

    def tool(self, name: str) -> str:
        return self.toolchain + name


@dataclass(frozen=True)
class Build:
    """What `make lib` makes of one target in one profile."""

    folder: Path
    # Relative to the project's root.
    sources: tuple[Path, ...]
    includes: tuple[Path, ...]
    # For a compiler that runs in that root.
    c_flags: tuple[str, ...]
    # The primitives that take the portable C, for want of assembly.
    without_assembly: tuple[str, ...]
    # The preprocessor's condition for this backend.
    selected_if: str

    @property
    def include_flags(self) -> list[str]:
        return [f"-I{ROOT / folder}" for folder in self.includes]

    def object_of(self, source: Path) -> Path:
        return self.folder / "obj" / f"{source}.o"


@cache
def target_names() -> tuple[str, ...]:
    """From the smallest core to the host."""
    boards = ("avr", "cortex_m", "linux")
    targets = [_target(name) for name in run("make", "-s", "list-targets").split()]
    targets.sort(key=lambda t: (boards.index(t.board), not t.simulator, t.backend == "aarch64"))
    return tuple(t.name for t in targets)


def get_target(name: str) -> Target:
    if name not in target_names():
        raise HarnessError(f"unknown TARGET '{name}': use one of {' '.join(target_names())}")
    return _target(name)


def get_build(target: Target, profile: str) -> Build:
    facts = _ask_make(target.name, profile)
    return Build(
        folder=ROOT / facts["folder"],
        sources=tuple(map(Path, facts["sources"].split())),
        includes=tuple(map(Path, facts["includes"].split())),
        c_flags=tuple(facts["c_flags"].split()),
        without_assembly=tuple(facts["without_assembly"].split()),
        selected_if=facts["selected_if"],
    )


@cache
def _target(name: str) -> Target:
    facts = _ask_make(name, SHIPPED_PROFILES[0])

    def number(fact: str) -> int | None:
        return int(facts[fact]) if facts[fact] else None

    return Target(
        name=name,
        backend=facts["backend"],
        toolchain=facts["toolchain"],
        flags=tuple(facts["flags"].split()),
        board=facts["board"],
        simulator=tuple(facts["simulator"].split()),
        tracer=facts["tracer"],
        flash=number("flash"),
        ram=number("ram"),
        ram_start=number("ram_start"),
        has_bit_band=bool(facts["bit_band"]),
        timing=facts["timing"] or None,
        variable_time=frozenset(facts["variable_time"].split()),
    )


@cache
def _ask_make(name: str, profile: str) -> dict[str, str]:
    lines = run("make", "-s", "describe", f"TARGET={name}", f"PROFILE={profile}").splitlines()
    return dict(line.split("=", 1) for line in lines)
