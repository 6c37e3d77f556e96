"""The leakage evidence of docs/masking.md in its quick form. test_leakage_controls.py shows that
each check can fail."""

import pytest

from harness.leakage import t_test
from harness.leakage.observation import Observer
from harness.leakage.probing import two_probe_leaks
from harness.leakage.subject import SCHEMES, Subject, image_with_pool
from harness.targets import get_target
from harness.tracing import Machine

TRACES = 600


# They run the assembly of the Cortex-A7 and of the ATmega128.
TWINS = ("cortex-a15", "atmega2560")


def each_of(functions_of, is_long=lambda function: False):
    def case(scheme, function, on_twins):
        def applies(target):
            return scheme.can_be_traced(target) and (target.name in TWINS) == on_twins

        marks = [pytest.mark.only_where(test=applies), pytest.mark.about(scheme.primitive)]
        marks += [pytest.mark.long] * (on_twins or is_long(function))
        return pytest.param(scheme, function, id=function + "-twin" * on_twins, marks=marks)

    cases = [
        case(scheme, function, on_twins)
        for scheme in SCHEMES
        for function in functions_of(scheme)
        for on_twins in {False, scheme.can_be_traced(get_target(TWINS[0]))}
    ]
    return pytest.mark.parametrize(("scheme", "function"), cases)


@pytest.fixture
def subject(scheme, function, target, profile):
    with Machine(image_with_pool(scheme, target, profile)) as machine:
        yield Subject(machine, function)


@pytest.fixture
def fast_machine(scheme, target):
    with Machine(image_with_pool(scheme, target, "fast")) as machine:
        yield machine


def assert_no_two_probes_show_a_secret(subject):
    found = list(two_probe_leaks(subject))
    assert not found, "\n".join(found[:40])


@each_of(lambda scheme: scheme.calls.values(), is_long=lambda function: "set_key" in function)
def test_no_two_probes_show_a_secret(subject):
    assert_no_two_probes_show_a_secret(subject)


@each_of(lambda scheme: list(scheme.key_settings)[: scheme.has_key_schedule])
def test_no_two_probes_show_a_key_in_its_schedule(fast_machine, function):
    assert_no_two_probes_show_a_secret(Subject(fast_machine, function))


@each_of(lambda scheme: sorted({*scheme.probed_calls} - {*scheme.calls.values()}))
def test_no_two_probes_add_up_to_a_key_that_only_moves(subject):
    assert_no_two_probes_show_a_secret(subject)


@each_of(lambda scheme: [scheme.encrypt])
def test_t_tests_find_no_leak(fast_machine, function):
    subject = Subject(fast_machine, function)
    outcomes = t_test.t_tests(Observer(subject, t_test.round_windows(subject)), TRACES)
    for outcome in outcomes.values, outcomes.transitions, outcomes.pairs:
        assert outcome.points > 200
        assert outcome.peak < outcome.threshold


@each_of(lambda scheme: [scheme.encrypt])
def test_t_tests_find_missing_masks(fast_machine, scheme, function):
    def outcomes_of(function, traces, *masking):
        subject = Subject(fast_machine, function)
        return t_test.t_tests(Observer(subject, t_test.first_round(subject)), traces, *masking)

    for outcomes in outcomes_of(function, 200, t_test.no_masks), outcomes_of(scheme.unmasked, 200):
        assert outcomes.values.leaks
        assert outcomes.transitions.leaks
    two_shares = outcomes_of(function, TRACES, t_test.two_shares)
    assert two_shares.pairs.leaks
    assert not two_shares.values.leaks
