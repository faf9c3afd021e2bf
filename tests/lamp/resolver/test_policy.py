"""The lamp acts, asks or leaves the light alone, by its confidence and by what is at stake."""

import pytest

from lampd.lamp.resolver import policy
from lampd.understand.meaning import Meaning, MeaningFrame
from lampd.understand.operations import OPERATIONS

BETWEEN = (policy.ACTS_FROM + policy.COSTLY_FROM) / 2


def told(lamp, operation, confidence=1, for_lamp=1, **values):
    frames = (MeaningFrame(operation=operation, **values),)
    return lamp.session.do(Meaning(frames=frames, confidence=confidence, for_lamp=for_lamp)).entry


@pytest.mark.parametrize(
    ("operation", "values", "is_costly"),
    [
        ("dimmer", {}, False),
        ("color", {"colors": ("red",)}, False),
        ("level", {"percent": 60}, False),
        ("level", {"percent": 100}, True),
        ("off", {}, True),
        ("timer.cancel", {}, True),
        ("timer.cancel", {"which": {"names": ["Tea"]}}, False),
        ("alarm.cancel", {}, True),
    ],
)
def test_what_is_costly_needs_more_confidence(talk, operation, values, is_costly):
    entry = told(talk("tea timer 5 minutes", "wake me at 7"), operation, BETWEEN, **values)
    assert (entry.asks, entry.has_changed) == (is_costly, not is_costly)


@pytest.mark.parametrize(("brightness", "asks"), [(50, False), (100, True)])
def test_coming_on_is_costly_only_if_it_would_dazzle(talk, brightness, asks):
    assert told(talk(on=False, brightness=brightness), "on", BETWEEN).asks is asks


@pytest.mark.parametrize(
    ("answer", "wait_s", "is_on"), [("yes", 5, False), ("no", 5, True), ("yes", 100, True)]
)
def test_a_timely_yes_does_what_the_lamp_asked_about(talk, answer, wait_s, is_on):
    lamp = talk()
    assert (told(lamp, "off", BETWEEN).reply, lamp.lamp.on) == ("Shall I switch off?", True)
    assert lamp.wait(wait_s).say(answer).lamp.on is is_on


def test_a_doubtful_yes_confirms_nothing(talk):
    assert told(lamp := talk(), "off", BETWEEN).asks
    assert not told(lamp, "yes", policy.ACTS_FROM - 0.1).has_changed
    assert told(lamp, "yes").has_changed


@pytest.mark.parametrize("operation", ["undo", "overshot"])
def test_taking_back_what_was_only_asked_about_leaves_the_change_before_it(talk, operation):
    assert told(lamp := talk("dimmer"), "off", BETWEEN).asks
    assert told(lamp, operation).reply == "All right; nothing has changed."
    assert told(lamp, operation).has_changed


def test_another_request_closes_the_question(talk):
    assert told(lamp := talk(), "off", BETWEEN).asks
    assert lamp.say("red", "yes").lamp.on


@pytest.mark.parametrize("chances", [{"confidence": 0.1}, {"for_lamp": 0.1}])
def test_in_real_doubt_no_operation_changes_or_asks_anything(talk, chances):
    lamp = talk("campfire", "tea timer 5 minutes")
    for operation in OPERATIONS:
        entry = told(lamp, operation, **chances)
        assert (entry.source, entry.asks) == ("none", False), operation


def test_no_operation_without_its_values_breaks_the_lamp(talk):
    for operation in OPERATIONS:
        assert told(talk("campfire"), operation).reply.endswith((".", "?")), operation


@pytest.mark.parametrize(
    ("operation", "confidence", "acts"),
    [("dimmer", 0.65, False), ("dimmer", 0.85, True), ("off", 0.85, False), ("off", 0.95, True)],
)
def test_overheard_words_need_more_confidence_still(talk, composer, operation, confidence, acts):
    situation = talk().session.situation()
    meaning = Meaning(frames=(MeaningFrame(operation=operation),), confidence=confidence)
    read = composer.resolver.resolve(meaning, situation)
    assert policy.acts_if_overheard(meaning, read, situation) is acts
