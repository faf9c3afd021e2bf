"""Requests as they come at home: with talk around them, and about what went before."""

import pytest

TWO_TIMERS = ("rice timer 12 minutes", "egg timer 4 minutes", "blue")


@pytest.mark.parametrize(
    ("before", "question", "reply"),
    [
        ("blue", "is it still going to turn off?", "Nothing is set to switch it off."),
        (
            "fade out over ten minutes",
            "does it switch off on its own",
            "It goes off in 10 minutes.",
        ),
        ("off at 11 pm", "will the lamp go off tonight", "It goes off at 23:00 today."),
        ("wake me at 7", "when will the light come on", "It goes on at 07:00 tomorrow."),
        ("blue", "did the light turn off", "This is Blue at 50%."),
    ],
)
def test_a_question_about_switching_is_answered_and_not_obeyed(talk, before, question, reply):
    said = talk(before, question)
    assert (said.reply, said.is_untouched) == (reply, True)


@pytest.mark.parametrize("text", ["will you turn it off", "is it possible to turn off the light"])
def test_a_polite_request_is_no_question(talk, text):
    assert not talk(text).lamp.on


@pytest.mark.parametrize(
    ("text", "minutes"),
    [
        ("make the sunrise shorter, ten minutes", 10),
        ("make the sunrise five minutes longer", 25),
        ("shorten the sunrise by five minutes", 15),
        ("shorten the sunrise by an hour", 0),
        ("extend the sunrise to half an hour", 30),
        ("make the sunrise longer", 30),
    ],
)
def test_a_sunrises_length_changes_and_the_alarm_stays(talk, text, minutes):
    said = talk("wake me at 7", text)
    (alarm,) = said.player.moment().alarms.entries
    assert (alarm.hour, alarm.minute, alarm.sunrise_ms / 60_000) == (7, 0, minutes)
    assert said.is_untouched


@pytest.mark.parametrize("text", ["five more minutes", "ugh, five more minutes"])
@pytest.mark.parametrize("days", ["", "every day"])
def test_more_minutes_snooze_an_alarm_that_was_the_last_thing_asked_for(talk, text, days):
    said = talk(f"alarm at 12:01 pm {days}").wait(61).say(text)
    assert said.reply == "Ringing again in 5 minutes."
    assert [alarm["at"] for alarm in said.alarms] == ["12:01"] * bool(days)


def test_a_skipped_day_is_told(talk):
    said = talk("wake me at 7 on weekdays", "skip Friday's alarm", "what alarms are set")
    assert said.reply.endswith("The 07:00 alarm will not ring on Friday.")


@pytest.mark.parametrize(
    ("text", "left"),
    [
        ("the rice is done, you can cancel that", {"egg": 240}),
        ("eggs are ready so stop it", {"rice": 720}),
        ("the rice is still hard, give it two more minutes", {"rice": 840, "egg": 240}),
        ("and another for the fish, 5 minutes", {"rice": 720, "egg": 240, "fish": 300}),
        ("give the fish five more minutes", {"rice": 720, "egg": 240}),
    ],
)
def test_a_timer_is_known_by_its_food(talk, text, left):
    said = talk(*TWO_TIMERS, text)
    assert {timer["name"]: timer["remaining_s"] for timer in said.timers} == left
    assert (said.name, said.needs_model) == ("Blue", False)


@pytest.mark.parametrize(
    "text",
    [
        "I'll knit for twenty minutes then fade out",
        "we're going to chat for twenty minutes, then turn off",
        "let me read for twenty minutes and then lights out",
    ],
)
def test_how_long_people_are_busy_is_the_wait(talk, text):
    said = talk(text)
    assert (said.reply, said.is_untouched) == ("Off in 20 minutes.", True)


def test_dimming_lets_a_sleep_fade_go_on_from_there(talk):
    said = talk("fade out over ten minutes", "dimmer")
    assert said.lamp.brightness == 35
    assert said.wait(300).lamp.brightness == 18
    assert not said.wait(301).lamp.on
    assert said.say("on").lamp.brightness == 50


@pytest.mark.parametrize(
    ("text", "brightness"),
    [("hang on, pausing for snacks, lights up", 71), ("dimmer, she's nearly asleep", 35)],
)
def test_a_command_beside_talk_is_obeyed(talk, text, brightness):
    said = talk("blue", text)
    assert (said.name, said.lamp.brightness, said.needs_model) == ("Blue", brightness, False)


def test_a_wish_beside_a_command_is_not_taken_for_talk(talk):
    assert talk("a forest at night, dimmer").name == "Forest"


def test_a_childs_words_for_a_picture(talk):
    assert talk("dinosaur", "make him green").reply == "In green."
    assert talk("dinosaur", "unicorn", "no the dinosaur again").name == "Dinosaur"
    assert talk("write my name, Robin").reply == "Showing ROBIN."


def test_a_saved_scene_is_updated_and_an_undone_save_is_named(talk):
    said = talk("save this as nook")
    assert said.say("put it back how it was").reply == "Undone: nook is no longer saved."
    said.say("save this as nook", "red", "update nook with this", "blue", "nook")
    assert said.color == "#ff0000"
    assert said.say("rename nook to dusk").is_untouched
