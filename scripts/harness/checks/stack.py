"""The stack bounds that docs/assurance.md promises."""

import re
from fnmatch import fnmatchcase
from functools import cache

from ..tools import ROOT

PAGE = ROOT / "docs" / "assurance.md"


@cache
def _table() -> list[list[str]]:
    section = PAGE.read_text().partition("\n## Stack\n")[2].partition("\n## ")[0]
    rows = [line.strip("|").split("|") for line in section.splitlines() if line.startswith("| ")]
    return [[cell.strip() for cell in row] for row in rows]


def documented_stack_bytes(backend: str, profile: str, function: str) -> int | None:
    """From the first row with a pattern that fits the function."""
    heading, *rows = _table()
    for row in rows:
        if any(fnmatchcase(function, each) for each in re.findall("`(.+?)`", row[0])):
            cell = dict(zip(heading, row, strict=True)).get(backend, "")
            figures = re.fullmatch(r"(\d+) / (\d+)", cell)
            return int(figures[2 if profile == "small" else 1]) if figures else None
    return None
