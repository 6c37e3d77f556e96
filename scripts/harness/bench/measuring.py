"""Runs each primitive's workloads on each build."""

import gc
from collections.abc import Sequence
from dataclasses import replace

from ..building import build_library, build_monitor
from ..device import Device
from ..elf import Elf
from ..isa import isa_of
from ..parallel import measure_builds
from ..primitive import Primitive
from ..primitives import PRIMITIVES
from ..targets import SHIPPED_PROFILES, UNMASKED, Target, get_build
from ..timing.parts import part_of
from ..tools import HarnessError, require
from . import avr_paper
from .records import Record, Results
from .versions import tool_versions


def measure(targets: Sequence[Target], primitives: Sequence[Primitive]) -> Results:
    for target in targets:
        require(target.tool("gcc"))
    tools = tool_versions(targets)
    jobs = [(target, each) for each in primitives if each.workloads for target in targets]
    builds = {
        (target, profile): None for target, each in jobs for profile in _profiles(target, each)
    }
    # The libraries come first, so that no job waits for another's.
    measure_builds(_build, list(builds), "building")
    named = [(target, each.name) for target, each in jobs]
    return Results(measure_builds(_measure_profiles, named, "measuring"), tools)


def _profiles(target: Target, primitive: Primitive) -> list[str]:
    """Portable C needs no baseline but for the headline."""
    in_c = _backend(target, "fast", primitive) == "portable" and primitive.name != "present"
    if in_c or not primitive.has_baseline:
        return [*SHIPPED_PROFILES]
    baselines = ["portable"] + ["vector"] * isa_of(target).has_vectors
    return [*SHIPPED_PROFILES, *(name + UNMASKED for name in baselines)]


def _build(target: Target, profile: str) -> list[Record]:
    build_library(target, profile)
    return []


def _measure_profiles(target: Target, name: str) -> list[Record]:
    """The same firmware is run once."""
    # Long traces make many objects and no cycles.
    gc.set_threshold(100_000)
    primitive, records = PRIMITIVES[name], []
    by_code: dict[object, list[Record]] = {}
    called: set[str] = set()
    for profile in _profiles(target, primitive):
        linked = primitive if profile in SHIPPED_PROFILES else primitive.only(called)
        firmware = Elf(build_monitor(target, profile, linked).path)
        code = firmware.contents, profile in SHIPPED_PROFILES
        if code not in by_code:
            by_code[code] = measure_build(target, profile, linked, called)
        shown = profile.removesuffix(UNMASKED)
        records += [replace(record, profile=shown) for record in by_code[code]]
        if name == "present":
            on_tables = avr_paper.measure(target, profile)
            records += [replace(record, backend=target.backend) for record in on_tables]
    return records


def measure_build(
    target: Target, profile: str, primitive: Primitive, called: set[str] | None = None
) -> list[Record]:
    """Adds the functions that it calls to `called`."""
    records: list[Record] = []
    with Device(build_monitor(target, profile, primitive), measuring=True) as device:
        device.part = part_of(target.name) if profile in SHIPPED_PROFILES else None
        for workloads in primitive.workloads.values():
            with device.scratch():
                records += primitive.benchmark(workloads(device), profile)
    if called is not None:
        called |= device.called
    _check_names(primitive, records)
    backend = _backend(target, profile, primitive)
    return [replace(record, backend=backend) for record in records]


def _backend(target: Target, profile: str, primitive: Primitive) -> str:
    in_c = primitive.folder in get_build(target, profile).without_assembly
    return "portable" if in_c or profile not in SHIPPED_PROFILES else target.backend


def _check_names(primitive: Primitive, records: Sequence[Record]) -> None:
    """The reports would lose a record that fails this."""
    seen = set()
    for record in records:
        if record.cipher not in primitive.workloads:
            raise HarnessError(f"{primitive.name} has no workloads named '{record.cipher}'")
        if record.key in seen:
            raise HarnessError(
                f"{primitive.name} measures {record.work} of {record.message_bytes} bytes twice"
            )
        seen.add(record.key)
