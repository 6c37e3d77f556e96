"""Plays the scenes of the checks once each, for tests that look at a trace in their own way."""

from functools import partial

from harness.checks.library import cases_for
from harness.checks.runner import Runner
from harness.checks.scene import Scene
from harness.tracing import Conditions


class _Stage(Runner):
    def play(self, entry, case, probes=None):
        self.conditions = Conditions(probes)
        entry.play(Scene(self, entry, case, "random"))
        return self.trace

    def call_under_test(self, call):
        self.trace = self.machine.call(call.name, *call.arguments, conditions=self.conditions)
        return self.trace.status


def plays(machine, profile, primitive):
    """For each case, a function from probes to its trace. It raises an error on a wrong result."""
    stage = _Stage(machine)
    cases = cases_for(machine.target, profile, primitive)
    # Further counters reach no further instruction.
    return [partial(stage.play, entry, case) for entry, case in cases if not case.counter]
