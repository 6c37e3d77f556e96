"""The ways in which a proof fails."""

from ..tools import HarnessError


class Unproved(HarnessError):
    """The code may be right or wrong."""


class UnknownControl(Unproved):
    """A branch, an address or an instruction's time depends on what is not known."""


class Misaligned(Unproved):
    """A processor that checks alignment would fault."""


class Refuted(Unproved):
    """The code is wrong on these inputs, and the simulator agrees."""

    def __init__(self, inputs: dict[str, bytes], result: bytes, expected: bytes) -> None:
        given = " and ".join(f"{name} {value.hex()}" for name, value in inputs.items())
        super().__init__(
            f"with {given}, the simulator gives {result.hex()} and not {expected.hex()}"
        )
        self.inputs = inputs
