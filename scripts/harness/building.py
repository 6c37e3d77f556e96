"""Builds the library with make, and links firmware against it."""

import hashlib
import re
import shlex
import tempfile
from collections.abc import Iterable, Mapping, Sequence, Set
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

from .api import INCLUDE, Api, Function, include_lines, parse_api, read_api
from .elf import Elf
from .primitive import Primitive
from .targets import UNMASKED, Target, get_build
from .tools import BUILD, ROOT, is_stale, locked, run

FIRMWARE = ROOT / "test" / "firmware"
SANITIZERS = ("-fsanitize=address,undefined", "-fno-sanitize-recover=all")


@dataclass(frozen=True)
class Monitor:
    """test/firmware/monitor.c, linked for one target."""

    target: Target
    path: Path
    api: Api
    arena_bytes: int
    stack_bytes: int
    # If it links a build of the library.
    profile: str = ""


def build_folder(target: Target, profile: str) -> Path:
    return get_build(target, profile).folder


@cache
def build_library(target: Target, profile: str) -> Path:
    """Runs `make lib` and returns present.o."""
    folder = build_folder(target, profile)
    with locked(folder):
        run("make", "-s", "lib", f"TARGET={target.name}", f"PROFILE={profile}")
    return folder / "present.o"


def board_link_flags(target: Target) -> list[str]:
    flags = ["-Wl,--gc-sections,--fatal-warnings"]
    if target.board == "cortex_m":
        flags += ["-nostartfiles", f"-Wl,--defsym=ram_bytes={target.ram}"]
        flags += [f"-T{FIRMWARE / 'cortex_m.ld'}"]
    elif target.board == "linux" and target.simulator:
        flags += ["-static"]
    return flags


def link_firmware(target: Target, output: Path, *inputs: str | Path) -> Path:
    """Links sources, objects and flags with the board's start-up code and byte stream."""
    return _run_gcc(target, output, *board_link_flags(target), *_board_sources(target), *inputs)


def _board_sources(target: Target) -> list[Path]:
    return [*FIRMWARE.glob(f"start_{target.board}.S"), FIRMWARE / f"board_{target.board}.c"]


def _run_gcc(target: Target, output: Path, *arguments: str | Path) -> Path:
    flags = ["-Os" if target.board == "avr" else "-O2", "-std=gnu99", "-Wall", "-Wextra", "-Werror"]
    flags += [f"-I{INCLUDE}", f"-I{FIRMWARE}"]
    draft = output.with_suffix(".new")
    run(target.tool("gcc"), *target.flags, *flags, *arguments, "-o", draft)
    return draft.replace(output)


@cache
def _compiler_version(target: Target) -> str:
    return run(target.tool("gcc"), "--version")


def _write_changed(folder: Path, texts: Mapping[str, str]) -> list[Path]:
    for name, text in texts.items():
        if not (folder / name).exists() or (folder / name).read_text() != text:
            (folder / name).write_text(text)
    return [folder / name for name in texts]


def _shared_object(
    target: Target, source: Path, flags: Sequence[str], includes: Mapping[str, str]
) -> Path:
    """Compiled once for all the firmware that has these flags and generated `includes`."""
    recipe = _compiler_version(target), target.flags, target.board, flags, includes
    folder = BUILD / "harness" / "firmware" / hashlib.sha256(repr(recipe).encode()).hexdigest()[:16]
    path = folder / f"{source.stem}.o"
    named = map(Path, re.findall(r'#include "(/.*)"', "".join(includes.values())))
    with locked(folder):
        if is_stale(path, *_write_changed(folder, includes), *named, *_firmware_sources()):
            _run_gcc(target, path, "-c", f"-I{folder}", *flags, source)
    return path


def _firmware_sources() -> list[Path]:
    return [Path(__file__), *FIRMWARE.iterdir(), *INCLUDE.iterdir()]


def defined_symbols(target: Target, *options: str | Path) -> set[str]:
    """Absolute ones, which are an assembler's constants, do not count."""
    listing = run(target.tool("nm"), "--defined-only", *options)
    return set(re.findall(r"^\w+ [^aA] (\S+)$", listing, re.MULTILINE))


@cache
def exported_symbols(target: Target, profile: str) -> set[str]:
    return defined_symbols(target, "--extern-only", build_library(target, profile))


@cache
def hidden_symbols(target: Target, profile: str) -> set[str]:
    archive = build_library(target, profile).with_name("libpresent.a")
    return defined_symbols(target, "--extern-only", archive) - exported_symbols(target, profile)


def library_for(target: Target, profile: str, primitive: Primitive) -> Path:
    library = build_library(target, profile)
    return library.with_name("libpresent.a") if primitive.internals else library


def api_for(target: Target, profile: str, primitive: Primitive) -> Api:
    api = exported_api(target, profile, primitive.functions)
    if not primitive.internals:
        return api
    hidden = parse_api(primitive.internals.declarations).only(hidden_symbols(target, profile))
    return Api(api.functions | hidden.functions, api.structs)


def exported_api(target: Target, profile: str, functions: Set[str]) -> Api:
    """Those of `functions` that this build has, and the wipe."""
    return read_api(target).only(exported_symbols(target, profile) & {*functions, "present_wipe"})


@cache
def build_monitor(target: Target, profile: str, primitive: Primitive) -> Monitor:
    # The C baselines are free to use unaligned accesses; the shipped library is not.
    by_profile = {"sanitized": SANITIZERS, "portable": ("-DBOARD_ALLOW_UNALIGNED",)}
    flags = by_profile.get(profile.removesuffix(UNMASKED), ())
    folder = build_folder(target, profile) / f"monitor-{primitive.name}"
    api, inputs = api_for(target, profile, primitive), [library_for(target, profile, primitive)]
    declarations = primitive.internals.declarations if primitive.internals else ""
    stack_bytes = primitive.stack_bytes(target)
    monitor = link_monitor(target, folder, api, inputs, flags, declarations, stack_bytes)
    return replace(monitor, profile=profile)


def link_monitor(
    target: Target,
    folder: Path,
    api: Api,
    inputs: Sequence[Path],
    flags: Sequence[str] = (),
    declarations: str = "",
    least_stack_bytes: int = 0,
) -> Monitor:
    """`inputs` define the functions of `api`; the headers or `declarations` declare them."""
    arena_bytes, stack_bytes = _split_ram(target, least_stack_bytes)
    generated = {
        "headers.inc": include_lines() + declarations,
        "sizes.inc": "".join(f"send_number(sizeof({name}));\n" for name in api.structs),
        "calls.inc": "".join(_case(*entry) for entry in enumerate(api.functions.values())),
    }
    flags = ["-fno-jump-tables", "-fno-ipa-ra", *flags]
    sized = [f"-DARENA_BYTES={arena_bytes}", f"-DSTACK_BYTES={stack_bytes}", *flags]
    objects = [
        *(_shared_object(target, source, flags, {}) for source in _board_sources(target)),
        _shared_object(target, FIRMWARE / "monitor.c", sized, generated),
        _shared_object(target, FIRMWARE / "generator.c", flags, {}),
    ]
    arguments: list[str | Path] = [*board_link_flags(target), *sized, *objects, *inputs]
    path = folder / "monitor.elf"
    with locked(folder):
        record = _write_changed(folder, {"linked-with": " ".join(map(str, arguments))})
        if is_stale(path, *record, *objects, *inputs):
            _run_gcc(target, path, *arguments)
    return Monitor(target, path, api, arena_bytes, stack_bytes)


def linked_code_bytes(target: Target, profile: str, functions: Iterable[str]) -> int:
    """The flash that firmware gains by calling these functions, linked with --gc-sections."""
    names = list(functions)
    roots = [f"--require-defined={name}" for name in names] + [f"--entry={names[0]}"]
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "linked.elf"
        run(*_bare_linker(target), *roots, build_library(target, profile), "-lgcc", "-o", path)
        return Elf(path).flash_bytes()


@cache
def _bare_linker(target: Target) -> list[str]:
    """What GCC would run. It is much quicker alone, and the benchmark links thousands of times."""
    gcc = target.tool("gcc"), *target.flags
    flags = "-nostdlib", "-static", "-fno-use-linker-plugin", "-Wl,--gc-sections,--build-id=none"
    plan = run("sh", "-c", '"$@" 2>&1', "sh", *gcc, *flags, "-###")
    (line,) = re.findall(r"^ .*", plan, re.MULTILINE)
    return [run(*gcc, "-print-prog-name=ld").strip(), *shlex.split(line)[1:]]


def _split_ram(target: Target, least_stack_bytes: int) -> tuple[int, int]:
    """The bytes for the harness's buffers and for the library's stack."""
    if target.ram is None:
        return 256 * 1024, 8192
    stack = max(min(target.ram // 8 + 192, 4096), least_stack_bytes)
    monitor_itself = 224 if target.board == "avr" else 512
    return target.ram - stack - monitor_itself, stack


def _case(index: int, function: Function) -> str:
    arguments = ", ".join(
        f"({p.c_type})arguments[{i}].{'pointer' if p.is_pointer else 'wide'}"
        for i, p in enumerate(function.parameters)
    )
    result = "reply.status = " if function.returns_status else ""
    return f"case {index}: {result}{function.name}({arguments}); break;\n"
