"""What "no, I meant…" takes back, does and teaches."""

import pytest

from tests.lamp.phrases.test_teaching import GOOD_NIGHT, teach, texts

AQUARIUM = "show: no, [meant I meant] [look aquarium]"
BLUE = "color: no, [meant I meant] [color blue]"
MISSED = "talk: the fishy one"


@pytest.mark.parametrize(
    "miss", [MISSED, "other: the fishy one", "show: [look the fishy one]", "highest: the fishy one"]
)
def test_a_miss_is_put_right_now_and_the_next_time(say, miss):
    lamp = say(miss, AQUARIUM)
    assert (lamp.name, lamp.lamp.brightness) == ("Aquarium", 50)
    assert lamp.reply.endswith('learnt that "the fishy one" means "aquarium".')
    assert lamp.say("red").restart().say("The fishy one, please.").name == "Aquarium"


@pytest.mark.parametrize(
    "wrong", ["off: hit the tank", "timer: hit the tank [when five]", "timer.cancel: hit the tank"]
)
def test_the_wrong_action_is_taken_back(say, wrong):
    lamp = say("tea timer 9 minutes", wrong, "dimmer: no, [meant I meant] dimmer")
    assert (lamp.lamp.on, lamp.lamp.brightness) == (True, 35)
    assert [timer["name"] for timer in lamp.timers] == ["tea"]


@pytest.mark.parametrize(
    "between", ["undo", "no", "talk: could you pass me the salt and the pepper"]
)
def test_a_protest_or_other_talk_may_come_between(say, between):
    lamp = say("highest: the fishy one", between, AQUARIUM)
    assert (texts(lamp), lamp.lamp.brightness) == ({"the fishy one": "aquarium"}, 50)


def test_a_miss_that_did_nothing_takes_nothing_back(say):
    assert say("20%", MISSED, AQUARIUM).lamp.brightness == 20


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("red", "color: no, [color blue]"),
        (MISSED, "color: no, [color blue]"),
        ("red", BLUE),
        ("color: could you make it [color crimson] for me, darling", BLUE),
        ("campfire", BLUE),
        ("show me a cat", BLUE),
        ("off", BLUE),
        ("good night", BLUE),
        ("stop", BLUE),
        ("dimmer: a little less bright, if you would", BLUE),
        ("wake me at seven", BLUE),
        ("again: further still", BLUE),
        ("talk: the other one", BLUE),
        ("unfinished: can you make it", BLUE),
    ],
)
def test_a_change_of_mind_a_command_and_words_that_need_context_teach_nothing(say, first, second):
    lamp = say(first, second)
    assert (texts(lamp), lamp.name, lamp.lamp.on) == ({}, "Blue", True)


def test_a_late_correction_is_only_a_request(say):
    lamp = say("highest: the fishy one").wait(300).say(AQUARIUM)
    assert (texts(lamp), lamp.name, lamp.lamp.brightness) == ({}, "Aquarium", 100)


@pytest.mark.parametrize(
    "more", ["paint: [meant I meant] in [color blue]", "slower: no, [meant I meant] slower"]
)
def test_a_correction_that_builds_on_the_look_keeps_it(say, more):
    lamp = say("campfire", more)
    assert ("ampfire" in lamp.name, texts(lamp), lamp.is_untouched) == (True, {}, False)


def test_a_corrected_value_amends_the_timer(say):
    lamp = say("timer for 15 minutes", "value: no, [meant I said] [when fifty minutes]")
    assert ([timer["remaining_s"] for timer in lamp.timers], texts(lamp)) == ([3000], {})


def test_a_correction_that_cannot_be_done_changes_nothing(say):
    lamp = say("highest: the fishy one", "timer.cancel: no, [meant I meant] cancel the timer")
    assert (texts(lamp), lamp.is_untouched) == ({}, True)


def test_a_doubtful_correction_is_asked_about_and_learnt_after_a_yes(say):
    lamp = say(MISSED).say(AQUARIUM, confidence=0.4)
    assert (lamp.name == "Aquarium") != lamp.entry.asks
    lamp = say(MISSED).say("dimmer: no, [meant I meant] gentler", confidence=0.4)
    assert (lamp.entry.asks, texts(lamp)) == (True, {})
    assert (texts(lamp.say("yes")), lamp.lamp.brightness) == ({"the fishy one": "gentler"}, 35)


def test_a_correction_can_be_corrected_at_once_or_the_next_time(say):
    lamp = say(MISSED, AQUARIUM, BLUE)
    assert texts(lamp) == {"the fishy one": "blue"}
    assert texts(lamp.wait(999).say("the fishy one", AQUARIUM)) == {"the fishy one": "aquarium"}


def test_what_was_meant_may_be_a_phrase_or_a_question(say):
    lamp = say(GOOD_NIGHT, "talk: nighty night", "off: no, [meant I meant] good night", "blue")
    assert lamp.say("nighty night").name == "Red"
    lamp.say("talk: clock me", "ask.light: no, [meant I meant] what is showing")
    assert lamp.say("clock me").reply == "This is Red at 5%."


def test_a_taught_phrase_is_not_redefined_by_a_correction(say):
    lamp = say(teach("den", "red at 5%"), "den", AQUARIUM)
    assert (texts(lamp), lamp.lamp.brightness) == ({"den": "red at 5%"}, 50)


@pytest.mark.parametrize("way", ["undo", "unlearn: don't learn that", "forget the fishy one"])
def test_it_is_listed_and_can_be_taken_back(say, way):
    lamp = say(MISSED, AQUARIUM, "ask.phrases: what have you learnt so far")
    assert lamp.reply == 'Learnt from corrections: "the fishy one" means "aquarium".'
    assert texts(lamp.say(way)) == {}


def test_unlearn_leaves_an_older_correction_when_the_last_taught_nothing(say):
    lamp = say(MISSED, AQUARIUM, "red", BLUE, "unlearn: don't learn that")
    assert texts(lamp) == {"the fishy one": "aquarium"}


def test_erasing_takes_the_learnt_words_for_good_and_leaves_the_taught(say):
    lamp = say(
        teach("den", "red"), MISSED, AQUARIUM, "forget the fishy one", "talk: glub", AQUARIUM
    )
    lamp.say("talk: bubbles and such").session.erase()
    assert texts(lamp.say(BLUE, "undo", "undo", "undo")) == {"den": "red"}


def test_a_phrase_that_was_forgotten_by_mistake_comes_back_with_its_time(say):
    nightly = "routine: run the [name good night] routine [when at ten every day]"
    lamp = say(teach("good night", "red"), nightly, "forget good night", AQUARIUM)
    assert lamp.reply.startswith('Took that back: "good night" means')
    assert (list(texts(lamp)), len(lamp.alarms), lamp.name) == (["good night"], 1, "Aquarium")
    assert (texts(lamp.say("undo")), lamp.alarms) == ({}, [])


def test_a_phrase_that_was_replaced_by_mistake_has_its_old_meaning_again(say):
    lamp = say(teach("story time", "campfire"), teach("story time", "red"), AQUARIUM)
    assert texts(lamp)["story time"] == "campfire"


def test_taking_back_a_mute_says_that_the_lamp_listens(say):
    lamp = say("mute: stop listening", BLUE)
    assert (lamp.lamp.mute, "the microphone is on again" in lamp.reply) == (None, True)


@pytest.mark.parametrize(("confidence", "erases"), [(1, True), (0.7, False)])
def test_a_clear_yes_erases_when_erasing_was_what_was_meant(say, confidence, erases):
    lamp = say("highest: the fishy one", "erase: no, [meant I meant] erase my history")
    assert not lamp.entry.erases
    lamp.say("yes: yes, go on then", confidence=confidence)
    assert (lamp.entry.erases, texts(lamp)) == (erases, {})


def said_with_a_pause(lamp, first, whole):
    session, earlier = lamp.session, None
    for line in (first, whole):
        entry = session.new_entry("microphone", lamp.mark(line))
        situation = session.situation(session.begin(entry, earlier))
        session.apply(session.reader.read(entry, situation, session.conversation))
        earlier = entry
    return lamp


def test_a_correction_with_a_pause_in_it_is_still_about_the_miss(say):
    lamp = said_with_a_pause(say("highest: the fishy one"), "unfinished: no, I meant", AQUARIUM)
    assert (texts(lamp), lamp.lamp.brightness) == ({"the fishy one": "aquarium"}, 50)


def test_an_answer_with_a_pause_in_it_is_still_an_answer(say):
    lamp = say("alarm: set an alarm")
    said_with_a_pause(lamp, "no: no", "value: no rush, [when half past nine in the morning]")
    assert [alarm["at"] for alarm in lamp.alarms] == ["09:30"]


def test_an_answer_that_turns_out_to_be_other_talk_still_ends_the_question_of_erasing(say):
    lamp = say("erase: erase my history")
    session, entry = lamp.session, lamp.session.new_entry("microphone", "no")
    situation = session.situation(session.begin(entry))
    session.apply(session.reader.read(entry, situation, session.conversation))
    assert session.take_back(entry)
    assert not lamp.say("yes").entry.erases
