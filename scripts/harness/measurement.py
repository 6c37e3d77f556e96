"""What one call cost."""

from dataclasses import dataclass, field


@dataclass(slots=True)
class Tally:
    """The runs of one instruction."""

    count: int = 0
    cycles: int = 0
    # On a part, with empty caches and straight after the same call.
    cold_cycles: int = 0
    warm_cycles: int = 0

    def add(self, other: "Tally") -> None:
        self.count += other.count
        self.cycles += other.cycles
        self.cold_cycles += other.cold_cycles
        self.warm_cycles += other.warm_cycles


@dataclass
class Measurement:
    """From the function's first instruction through its return."""

    by_address: dict[int, Tally] = field(default_factory=dict)
    # None where the core has no timing model.
    cycles_kind: str | None = None
    neon_instructions: int = 0
    # Writes to the bit-band alias, and what they cost beyond the stores in `by_address`.
    alias_writes: int = 0
    alias_cycles: int = 0
    stack_bytes: int = 0
    # The name of the part that its cold and warm cycles are for.
    part: str | None = None
    # A masked call's generator, which the other figures leave out, and what it gave.
    generator: "Measurement | None" = None
    random_bytes: int = 0

    @property
    def instructions(self) -> int:
        return sum(tally.count for tally in self.by_address.values())

    @property
    def cycles(self) -> int | None:
        if self.cycles_kind is None:
            return None
        return sum(tally.cycles for tally in self.by_address.values()) + self.alias_cycles

    @property
    def cold_cycles(self) -> int:
        return sum(tally.cold_cycles for tally in self.by_address.values()) + self.alias_cycles

    @property
    def warm_cycles(self) -> int:
        return sum(tally.warm_cycles for tally in self.by_address.values()) + self.alias_cycles
