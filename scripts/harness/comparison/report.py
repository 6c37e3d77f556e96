"""The comparison's tables, for the terminal and for the docs."""

from collections.abc import Sequence

from ..primitives import CIPHER_TITLES
from ..reporting.table import Cell, Table
from ..targets import Target
from ..tools import run
from .measuring import Result
from .methods import BIT_BAND, BIT_BAND_C, DIRECT, LEVELS, METHODS, PARITY, TWO_TABLES, Method

Results = Sequence[Result]

# Nazish, Banday et al., Cybersecurity 6:42, 2023. The percentage of the direct method's time that
# bit-banding saves, in encryption and in decryption.
BIT_BAND_SAVINGS = {"present80": (68.96, 82.53), "gift64": (56.42, 10.28)}
# Cruz, Reis, Aranha, López and Patil, "Lightweight Cryptography on ARM", table 1. Cycles a block of
# long CTR, in C on boards.
FANTOMAS_SLIDES = {
    "cortex-m3": {TWO_TABLES: 2291, PARITY: 9063},
    "cortex-m4": {TWO_TABLES: 2191, PARITY: 7866},
}


def by_target(results: Results) -> dict[Target, list[Result]]:
    return {t: [r for r in results if r.target == t] for t in (each.target for each in results)}


def by_method(results: Results) -> dict[Method, list[Result]]:
    found = {method: [r for r in results if r.method == method] for method in METHODS}
    return {method: builds for method, builds in found.items() if builds}


def fastest(builds: Results) -> Result:
    return min(builds, key=lambda r: (r.encrypt_cycles + r.decrypt_cycles, r.flash_bytes))


def title(method: Method) -> str:
    return f"{CIPHER_TITLES[method.cipher.name]} {method.name}" + ", bulk" * method.is_bulk


def listing(results: Results, every_level: bool) -> Table:
    """Of one target. Without `every_level`, a C method shows only its fastest."""
    headings = ["Method", "Build", "Verdict", "Encrypt\ncycles", "Decrypt\ncycles"]
    table = Table([*headings, "Flash\nbytes", "RAM\nbytes"], word_columns=3)
    for method, builds in by_method(results).items():
        for r in [fastest(builds)] if method.sources and not every_level else builds:
            costs = r.encrypt_cycles, r.decrypt_cycles, r.flash_bytes, r.ram_bytes
            table.rows.append([title(method), r.build, r.verdict, *costs])
    return table


def across_cores(results: Results) -> Table:
    """Each method in its fastest build, with a column for each target."""
    cores = by_target(results)
    headings = [f"{target.name},\n{own[0].cycles_kind}" for target, own in cores.items()]
    table = Table(["Method", "Constant-time", *headings], word_columns=2)
    for method, builds in by_method(results).items():
        verdicts = {r.is_constant_time for r in builds}
        verdict = "in some builds" if len(verdicts) > 1 else "yes" if all(verdicts) else "no"
        best = {target: fastest(own) for target, own in by_target(builds).items()}
        cells = {target: f"{r.encrypt_cycles} ({r.flash_bytes})" for target, r in best.items()}
        table.rows.append([title(method), verdict, *map(cells.get, cores)])
    return table


def savings(results: Results) -> Table:
    """The share of the direct method's time that bit-banding saves on one target."""

    def row(label: str, name: str, build: str, direct_build: str | None) -> list[Cell]:
        cells: list[Cell] = [label]
        for cipher in BIT_BAND_SAVINGS:
            own = [r for r in results if r.method.cipher.name == cipher]
            (ours,) = (r for r in own if (r.method.name, r.build) == (name, build))
            direct = [r for r in own if r.method.name == DIRECT]
            base = fastest([r for r in direct if direct_build in (None, r.build)])
            cells.append(f"{1 - ours.encrypt_cycles / base.encrypt_cycles:.2%}")
            cells.append(f"{1 - ours.decrypt_cycles / base.decrypt_cycles:.2%}")
        return cells

    columns = [
        f"{CIPHER_TITLES[c]}\n{way}" for c in BIT_BAND_SAVINGS for way in ("encrypt", "decrypt")
    ]
    quoted = [f"{share:.2f}%" for shares in BIT_BAND_SAVINGS.values() for share in shares]
    table = Table([f"Time saved by bit-banding, {results[0].target.name}", *columns])
    table.rows.append(["The paper, on an LPC1768 (quoted)", *quoted])
    for level in (level for level in LEVELS if any(r.build == level for r in results)):
        table.rows.append(row(f"In C, both at {level}", BIT_BAND_C, level, level))
    table.rows.append(row("libpresent, over direct at its fastest", BIT_BAND, "fast", None))
    return table


def fantomas(results: Results) -> Table:
    """Each method at its fastest, on the cores for which the slides have figures."""
    headings = ["Core", "Method", "Verdict", "Encrypt\ncycles", "The slides\n(quoted)"]
    table = Table(headings, word_columns=3)
    for target, own in by_target([r for r in results if r.target.name in FANTOMAS_SLIDES]).items():
        for method, builds in by_method(
            [r for r in own if r.method.cipher.name == "fantomas"]
        ).items():
            best, quoted = fastest(builds), FANTOMAS_SLIDES[target.name].get(method.name)
            table.rows.append(
                [target.name, title(method), best.verdict, best.encrypt_cycles, quoted]
            )
    return table


def compilers(results: Results) -> Table:
    """What -Oz did, found by comparing each method's linked bytes."""
    table = Table(["Core", "Compiler", "-Oz"], word_columns=3)
    for target, own in by_target(results).items():
        at_os = {r.method: r.code_digest for r in own if r.build == "-Os"}
        same = [r.code_digest == at_os[r.method] for r in own if r.build == "-Oz"]
        if not same:
            effect = "rejected, so there is no figure"
        elif all(same):
            effect = "the same bytes as -Os for every method"
        else:
            effect = f"differs from -Os in {same.count(False)} of {len(same)} methods"
        compiler = target.tool("gcc")
        version = run(compiler, "-dumpfullversion", "-dumpversion").strip()
        table.rows.append([target.name, f"{compiler} {version}", effect])
    return table


def _heading(own: Results) -> str:
    return f"{own[0].target.name}, {own[0].cycles_kind} cycles a block"


def _first_with_bit_band(results: Results) -> list[Results]:
    having = (own for own in by_target(results).values() if own[0].target.has_bit_band)
    return list[Results](having)[:1]


def terminal(results: Results, in_detail: bool) -> str:
    cores = by_target(results).values()
    parts = [f"{_heading(own)}\n{listing(own, in_detail).terminal()}" for own in cores]
    parts += [savings(own).terminal() for own in _first_with_bit_band(results)]
    parts += [table.terminal() for table in [fantomas(results)] if table.rows]
    parts += [compilers(results).terminal()]
    hint = "" if in_detail else " Every level: make compare TARGET=t."
    parts += [f"Power and energy cannot be simulated. docs/comparison.md explains the rest.{hint}"]
    return "\n\n".join(parts)


def page_sections(results: Results) -> dict[str, str]:
    """Markdown, by the name of its markers."""
    (on_bit_band,) = _first_with_bit_band(results)
    return {
        "savings": savings(on_bit_band).markdown(),
        "fantomas": fantomas(results).markdown(),
        "cores": across_cores(results).markdown(),
    }
