"""The benchmark as a Markdown page with its charts."""

from pathlib import Path

from ..reporting.table import Table
from . import (
    avr_paper_report,
    charts,
    choice_report,
    peers,
    primitive_report,
    profile_report,
    report,
)
from .records import Results


def write_page(results: Results, page: Path, method_link: str, is_whole: bool = True) -> None:
    """The charts go beside the page. Unless it is whole, it has what a reader compares."""
    if not is_whole:
        results = results.on(peers.CORES)
    parts = [
        "# Benchmark figures",
        "This page is generated; `make figures` refreshes the copy in the docs. Nothing here was"
        f" run on silicon. [The method]({method_link}) explains each kind of figure and column."
        + " `make bench` writes every table for every target to `build/bench.md`."
        * (not is_whole),
        *_section("Which cipher to pick", choice_report.choices(results)),
        *_section("Beside the best peers", peers.beside_peers(results)),
    ]
    if report.has_present(results):
        charts.overview(results, page.with_name("bench.svg"))
        charts.sweep(results, page.with_name("bench-sweep.svg"))
        parts += _about_present(results, is_whole)
    if is_whole:
        parts += ["## Each primitive", primitive_report.LEGEND]
        for primitive in primitive_report.measured(results):
            parts += [
                f"### {primitive.title}",
                primitive_report.cores(results, primitive).markdown(),
            ]
    else:
        parts += _section("Each primitive", primitive_report.overview(results))
    parts += avr_paper_report.section(results, is_whole)
    tools = Table(["Tool", "Version"], [list(row) for row in results.tools.items()], word_columns=2)
    page.write_text("\n\n".join([*parts, "## Tools", tools.markdown()]) + "\n")


def _section(title: str, table: Table) -> list[str]:
    return [f"## {title}", table.markdown()] if table.rows else []


def _about_present(results: Results, is_whole: bool) -> list[str]:
    return [
        "## Which profile to pick",
        "This section and the next three are about PRESENT.",
        profile_report.picks(results).markdown(),
        profile_report.profiles(results).markdown(),
        *_section("With flash wait states", profile_report.parts(results)),
        *_section("The paper's scenarios", report.headline(results)),
        "![libpresent beside portable C on each core](bench.svg)",
        "## CTR by message length, for each byte",
        *[report.sweep(results).markdown()] * is_whole,
        "![The cost of a byte of CTR by message length](bench-sweep.svg)",
    ]
