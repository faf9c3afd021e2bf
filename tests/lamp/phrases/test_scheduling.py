"""A routine that is set for later. The lamp starts on a Monday at noon."""

import pytest

from tests.lamp.phrases.test_teaching import GOOD_NIGHT, teach

HOUR_S = 3600
NIGHTLY = "routine: run the [name good night] routine [when at ten every day]"


def test_it_runs_whole_each_day_with_its_later_steps_and_through_a_restart(say):
    lamp = say(GOOD_NIGHT, NIGHTLY)
    assert (lamp.reply, lamp.is_untouched) == ("Good night at 22:00 every day.", True)
    lamp.restart().wait(10 * HOUR_S)
    for _ in range(2):
        assert (lamp.name, lamp.lamp.brightness, lamp.lamp.on) == ("Red", 5, True)
        assert not lamp.wait(1201).lamp.on
        lamp.say("blue", "50%").wait(24 * HOUR_S - 1201)


def test_it_runs_once_after_a_wait_with_its_timer_and_its_fade(say):
    lamp = say(teach("story", "campfire, set a timer for 5 minutes and fade out over ten minutes"))
    lamp.say("routine: run [name story] [when in an hour]").wait(HOUR_S + 301)
    assert (lamp.name, lamp.lamp.timers.is_ringing, lamp.lamp.brightness < 30) == (
        "Campfire",
        True,
        True,
    )
    assert (lamp.wait(300).lamp.on, lamp.timers) == (False, [])


def test_it_follows_a_change_a_new_name_and_an_undo(say):
    lamp = say(GOOD_NIGHT, NIGHTLY, teach("good night", "blue"))
    assert lamp.reply.endswith("That goes for good night at 22:00 every day too.")
    lamp.say(
        "rename: rename [which good night] to [name lullaby]", teach("lullaby", "green"), "undo"
    )
    assert (lamp.wait(10 * HOUR_S).name, lamp.timers) == ("Blue", [])


def test_it_follows_a_change_of_a_routine_that_it_calls(say):
    lamp = say(
        teach("snuggle up", "blue"), teach("good night", "snuggle up and turn off in an hour")
    )
    assert lamp.say(NIGHTLY, teach("snuggle up", "green")).wait(10 * HOUR_S).name == "Green"


@pytest.mark.parametrize("change", ["forget good night", teach("good night", "wake me at 7 am")])
def test_it_is_cancelled_when_it_can_no_longer_run_and_undo_brings_it_back(say, change):
    lamp = say(GOOD_NIGHT, NIGHTLY, change)
    assert ("Cancelled good night at 22:00" in lamp.reply, lamp.alarms) == (True, [])
    assert lamp.say("undo").wait(10 * HOUR_S).name == "Red"


@pytest.mark.parametrize("which", ["good night", "good night routine"])
def test_it_can_be_called_off_by_name_and_the_phrase_stays(say, which):
    lamp = say(
        GOOD_NIGHT, NIGHTLY, "turn on at 7 am", f"schedule.cancel: cancel the [which {which}]"
    )
    assert ([alarm["at"] for alarm in lamp.alarms], lamp.say("good night").name) == (
        ["07:00"],
        "Red",
    )


@pytest.mark.parametrize("text", ["red and wake me at 7 am", "warmer", "cancel all timers"])
def test_what_cannot_be_put_off_is_refused_whole(say, text):
    lamp = say(teach("good night", text), NIGHTLY)
    assert ("cannot be given a time" in lamp.reply, lamp.alarms, lamp.is_untouched) == (
        True,
        [],
        True,
    )


def test_a_vague_time_is_asked_about(say):
    lamp = say(GOOD_NIGHT, "routine: run [name good night] [when later]")
    assert lamp.entry.asks
    assert lamp.say("value: [when in ten minutes]").wait(601).name == "Red"


def test_the_phrase_with_a_time_after_it_is_asked_about_since_it_may_be_talk(say):
    lamp = say(GOOD_NIGHT, "good night at 11 pm")
    assert (lamp.entry.asks, lamp.say("yes").alarms[0]["at"]) == (True, "23:00")


def test_a_routine_can_be_run_for_a_while(say):
    lamp = say("blue", teach("den", "campfire"), "routine: run [name den] [when for an hour]")
    assert (lamp.name, lamp.wait(HOUR_S + 1).name) == ("Campfire", "Blue")


def test_it_follows_the_sun(say):
    lamp = say(GOOD_NIGHT, "routine: run [name good night] [when at sunset every day]")
    first, _ = lamp.alarms[0]["at"], lamp.say(teach("good night", "blue"))
    assert "17:30" < first < "17:50"
    assert (lamp.wait(6 * HOUR_S - 600).name, lamp.alarms[0]["at"] > first) == ("Blue", True)
