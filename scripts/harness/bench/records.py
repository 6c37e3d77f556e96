"""Benchmark results, and bench.json. docs/benchmark-method.md describes the format."""

import json
from collections.abc import Container, Iterable
from dataclasses import dataclass, fields, replace
from pathlib import Path

from ..tools import HarnessError

FORMAT = "libpresent-bench"
# Users keep these files. A change that an older file would not satisfy needs a new version, and
# a migration in Results.load.
FORMAT_VERSION = 1

Key = tuple[str, str, str, str, int]


@dataclass(frozen=True)
class Record:
    """One piece of work on one build. A figure that was not measured is None."""

    target: str
    profile: str
    cipher: str
    work: str
    message_bytes: int
    cycles: int | None = None
    cycles_kind: str | None = None
    instructions: int | None = None
    neon_instructions: int | None = None
    code_bytes: int | None = None
    key_bytes: int | None = None
    stack_bytes: int | None = None
    # Masked work only. The other figures leave the generator out.
    random_bytes: int | None = None
    generator_cycles: int | None = None
    generator_instructions: int | None = None
    # The folder of arch that its kernels come from.
    backend: str | None = None
    # With this part's flash: with empty caches, and straight after the same call.
    part: str | None = None
    cold_cycles: int | None = None
    warm_cycles: int | None = None

    @property
    def key(self) -> Key:
        return self.target, self.profile, self.cipher, self.work, self.message_bytes

    @property
    def time(self) -> int:
        """Cycles, or instructions on a core that has no timing model."""
        time = self.instructions if self.cycles is None else self.cycles
        assert time is not None
        return time


class Results:
    def __init__(self, records: Iterable[Record], tools: dict[str, str]) -> None:
        self.records = list(records)
        self.tools = tools
        self._by_key = {record.key: record for record in self.records}

    @property
    def targets(self) -> list[str]:
        return list(dict.fromkeys(record.target for record in self.records))

    def on(self, targets: Container[str]) -> "Results":
        return Results((record for record in self.records if record.target in targets), self.tools)

    def select(self, **wanted: object) -> list[Record]:
        found = self.records
        for name, value in wanted.items():
            found = [record for record in found if getattr(record, name) == value]
        return found

    def find(
        self, target: str, work: str, profile: str = "fast", cipher: str = "present80"
    ) -> Record:
        (record,) = self.select(target=target, work=work, profile=profile, cipher=cipher)
        return record

    def counterpart(self, record: Record, **changes: object) -> Record | None:
        """The same work with another profile, cipher or the like."""
        return self._by_key.get(replace(record, **changes).key)  # type: ignore[arg-type]

    def save(self, path: Path) -> None:
        document = {
            "format": FORMAT,
            "format_version": FORMAT_VERSION,
            "tools": self.tools,
            "results": [vars(record) for record in self.records],
        }
        path.write_text(json.dumps(document, indent=1) + "\n")

    @classmethod
    def load(cls, path: Path) -> "Results":
        try:
            document = json.loads(path.read_bytes())
        except OSError as error:
            raise HarnessError(f"cannot read {path}: {error.strerror}") from None
        except (ValueError, RecursionError) as error:
            raise HarnessError(f"{path} is not JSON: {error}") from None
        if not isinstance(document, dict) or document.get("format") != FORMAT:
            raise HarnessError(f"{path} is not a libpresent benchmark file")
        if "format_version" not in document:
            raise HarnessError(f"{path} is damaged: it has no format_version")
        # To Python, true and 1.0 equal 1.
        if type(version := document["format_version"]) is not int:
            raise HarnessError(
                f"{path} is damaged: format_version is {json.dumps(version)}, "
                "but must be a whole number without quotes"
            )
        if version != FORMAT_VERSION:
            raise HarnessError(
                f"{path} has format version {version}; this release reads {FORMAT_VERSION}"
            )
        try:
            return cls(map(_read_record, document["results"]), dict(document["tools"]))
        except KeyError as error:
            raise HarnessError(f"{path} is damaged: it has no {error.args[0]}") from None
        except (TypeError, ValueError) as error:
            raise HarnessError(f"{path} is damaged: {error}") from None


def _read_record(entry: dict[str, object]) -> Record:
    record = Record(**entry)  # type: ignore[arg-type]
    for field in fields(Record):
        value = getattr(record, field.name)
        if isinstance(value, bool) or not isinstance(value, field.type):  # type: ignore[arg-type]
            raise ValueError(f"bad {field.name} in {entry}")
    if record.cycles is None and record.instructions is None:
        raise ValueError(f"neither cycles nor instructions in {entry}")
    return record
