"""Undo, pause, saved scenes and retries: what refers to an earlier request."""

import numpy as np
import pytest

from lampd.lamp.saved_scenes import MAX_SAVED, SavedLook
from lampd.lamp.undo import MAX_CHANGES
from tests.support.programs import solid, step


def state(said):
    return said.lamp.on, said.lamp.brightness, said.lamp.program.to_dict()


def test_undo_and_redo_walk_through_every_change(talk):
    said = talk()
    states = [state(said)]
    for text in ("campfire", "slower", "20%", "show a rocket", "off"):
        states.append(state(said.say(text, "thank you")))
    assert [state(said.say("undo")) for _ in states[1:]] == states[-2::-1]
    assert (said.say("undo").source, said.reply) == ("none", "There is nothing to undo.")
    assert [state(said.say("redo")) for _ in states[1:]] == states[1:]
    assert "nothing to redo" in said.say("undo", "red", "redo").reply


@pytest.mark.parametrize(
    "text", ["Undo that.", "go back", "it looked nicer earlier", "put it back how it was", "oops"]
)
def test_ways_to_undo(talk, text):
    assert talk("campfire", "rain", text).name == "Campfire"


def test_undo_is_bounded(talk):
    said = talk(*["red", "blue"] * MAX_CHANGES)
    assert [said.say("undo").source for _ in range(MAX_CHANGES + 1)].index("none") == MAX_CHANGES


def test_undo_takes_back_a_timer_or_alarm_but_never_revives_one_that_ended(talk):
    said = talk("timer for 1 minute", "wake me at 7")
    assert (said.say("undo").alarms, len(said.timers)) == ([], 1)
    assert said.say("undo").timers == []
    assert len(said.say("redo").timers) == 1
    said.say("cancel the timer").wait(90).say("undo")
    assert (said.timers, said.lamp.timers.is_ringing) == ([], False)


@pytest.mark.parametrize(("pause", "resume"), [("pause", "resume"), ("freeze it", "carry on")])
def test_pause_freezes_the_animation_and_the_steps(talk, pause, resume):
    said = talk("campfire for 10 seconds then sparkling blue", "add sparkles").wait(4)
    before, later = said.frame(), said.frame(500)
    said.say(pause).wait(60)
    assert np.array_equal(said.frame(), before)
    assert said.lamp.next_change_ms(said.now_ms) == np.inf
    said.say(resume)
    assert np.allclose(said.frame(500), later)
    assert [said.wait(s).lamp.playback.index for s in (5.9, 0.2)] == [0, 1]


@pytest.mark.parametrize("pause", ["pause the animation", "freeze the picture", "stop moving"])
def test_a_pause_that_names_the_light_leaves_the_timer_alone(talk, pause):
    said = talk("campfire", "timer for 5 minutes", pause)
    assert (said.timers[0]["paused"], said.lamp.frozen_ms is not None) == (False, True)
    said.say("pause the timer", "resume the animation")
    assert (said.timers[0]["paused"], said.lamp.frozen_ms) == (True, None)


def test_pausing_the_animation_of_a_still_light_pauses_no_timer(talk):
    said = talk("timer for 5 minutes", "red", "pause the animation")
    assert (said.reply, said.timers[0]["paused"]) == ("Nothing is moving.", False)


def test_pause_means_the_timer_only_straight_after_one(talk):
    assert talk("campfire", "timer for 5 minutes", "pause").timers[0]["paused"]
    said = talk("timer for 5 minutes", "campfire", "stop")
    assert (said.timers[0]["paused"], said.lamp.frozen_ms is not None) == (False, True)


@pytest.mark.parametrize(
    ("saving", "recall"),
    [
        ("save this as cabin", "cabin"),
        ("Save this as 'Cabin', please.", "Load my cabin scene."),
        ("call this one book nook", "go back to booknook"),
        ("remember this as scene one", "scene 1"),
        ("save it as campfire", "show campfire"),
    ],
)
def test_a_saved_scene_comes_back_with_its_edits_and_brightness(talk, saving, recall):
    said = talk("rain", "slower", "20%")
    command = said.command
    said.say(saving, "red", "90%", recall)
    assert (said.command, said.lamp.brightness, said.source) == (command, 20, "scene")


def test_saved_scenes_are_listed_and_forgotten(talk):
    said = talk("save this as cabin", "red", "save this as lava pit")
    assert said.say("what scenes have I saved?").reply == "Saved scenes: cabin, lava pit."
    assert said.say("forget lava pit", "list my scenes").reply == "Saved scenes: cabin."
    assert said.say("forget lava pit").reply.endswith("by name. Saved scenes: cabin.")
    assert "No scenes" in said.say("remove cabin from my saved scenes", "list scenes").reply


def test_a_name_cannot_hide_a_command_and_there_is_a_limit(talk):
    said = talk("save this as off")
    assert "choose another name" in said.reply
    others = (SavedLook(f"number {n}", said.lamp.program, 50) for n in range(MAX_SAVED))
    said.session.performer.add_saved(others)
    assert f"at most {MAX_SAVED}" in said.say("save this as cabin").reply
    assert said.say("save this as number 1").source == "command"


def test_a_longer_name_is_another_scene_and_replacing_one_is_said(talk):
    said = talk("red", "save this as winter", "blue", "save this as winter wonderful")
    assert said.reply == "Saved as winter wonderful."
    assert said.say("winter").color == "#ff0000"
    assert said.say("save this as winter").reply == "Saved as winter, in place of the old one."


def test_saving_asks_for_a_missing_name(talk):
    said = talk("red", "save this")
    assert "Give it a name" in said.reply
    assert said.say("cabin").reply == "Saved as cabin."


def test_forgetting_a_timers_name_cancels_that_timer(talk):
    said = talk("pasta timer for nine minutes", "timer for 5 minutes", "forget the pasta")
    assert [timer["name"] for timer in said.timers] == [None]


@pytest.mark.parametrize(
    "wish", ["campfire in blue", "show a rocket", "write HELLO", "surprise me"]
)
def test_try_again_gives_another_take(talk, wish):
    said = talk(wish)
    takes = [said.command, said.say("try again").command, said.say("have another go").command]
    assert len({str(take) for take in takes}) == 3
    assert "rocket" not in wish or all("rocket" in str(take) for take in takes)
    assert "blue" not in wish or 200 < said.hue < 280


def test_there_is_no_other_take_on_a_posted_program(talk):
    said = talk("try again", program={"steps": [step("a", solid("#123456"))]})
    assert (said.is_untouched, said.needs_model) == (True, False)


def test_forgetting_can_be_undone_and_a_name_ends_with_its_clause(talk):
    said = talk("red", "campfire", "save this as den and turn off", "forget den", "undo")
    assert (said.lamp.on, said.say("list scenes").reply) == (False, "Saved scenes: den.")


def test_an_alarm_that_has_rung_can_still_be_undone(talk):
    said = talk("alarm at 1 pm every day, no sunrise").wait(3601).say("stop", "undo")
    assert said.alarms == []


@pytest.mark.parametrize("name", ["grandma", "blue hour"])
def test_a_scene_is_forgotten_whatever_its_name_sounds_like(talk, name):
    assert talk(f"save this as {name}", f"Forget {name}.").reply == f"Forgot {name}."
