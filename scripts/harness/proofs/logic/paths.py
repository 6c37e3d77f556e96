"""Covers all inputs by runs that each take one way through the public branches."""

from collections.abc import Callable

from ..verdicts import UnknownControl
from .circuit import Bits
from .diagrams import Diagrams


class _Split(Exception):
    def __init__(self, condition: int) -> None:
        self.condition = condition


class Paths:
    """A path is a condition on the inputs. A run that meets an open question starts afresh for each
    answer, on inputs that can take just the values of that path."""

    def __init__(self) -> None:
        self.diagrams, self.path = Diagrams(), 1
        # The variables of each, from the lowest.
        self.inputs: dict[str, Bits] = {}
        self._public: set[int] = set()
        self._bound: set[int] = set()

    def explore(self, run: Callable[[], None], among: int = 1) -> None:
        """`among` is a condition on the inputs."""
        waiting = [among]
        while waiting:
            self.path = waiting.pop()
            self._bound = self.diagrams.support(self.path)
            try:
                run()
            except _Split as split:
                halves = split.condition, split.condition ^ 1
                waiting += (self.diagrams.and_(self.path, half) for half in halves)

    def unknown(self, name: str, bits: int, is_public: bool) -> Bits:
        if name not in self.inputs:
            self.inputs[name] = [self.diagrams.variable() for _ in range(bits)]
            self._public.update(self.inputs[name] * is_public)
        assert len(self.inputs[name]) == bits
        within, bound = self.diagrams.within, self._bound
        return [within(bit, self.path) if bit in bound else bit for bit in self.inputs[name]]

    def decide(self, bit: int) -> bool:
        """It must be made from the inputs of this run."""
        if bit > 1:
            raise _Split(bit)
        return bool(bit)

    def resolve(self, word: Bits | int) -> int:
        """Of a branch, an address, or whatever else must be public."""
        if isinstance(word, int):
            return word
        if secret := [bit for bit in word if not self.diagrams.support(bit) <= self._public]:
            raise SecretControl(secret[0])
        return sum(self.decide(word[i]) << i for i in reversed(range(len(word))))


class SecretControl(UnknownControl):
    def __init__(self, bit: int) -> None:
        super().__init__("a branch, address or status depends on a secret or uninitialised state")
        self.bit = bit
