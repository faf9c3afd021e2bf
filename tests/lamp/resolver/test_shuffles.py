"""A shuffle draws on what was asked for, keeps its pace, and can be moved on or ended."""

import numpy as np
import pytest

from lampd.files import MODELS
from lampd.looks.describe.assortments import is_harsh
from lampd.looks.shuffles import turns_of
from lampd.looks.wording import read_yaml
from tests.support.marked import MarkedTalk

SEA = "shuffle: shuffle the [look sea] scenes [when every ten minutes]"


@pytest.fixture
def say(composer):
    return lambda *lines, **state: MarkedTalk(composer, **state).say(*lines)


def names(said):
    return [turn.name for turn in turns_of(said.lamp.program)]


def showing(said):
    return said.lamp.playback.step.id.partition(": ")[2]


def test_it_keeps_its_pace_for_ever_and_across_a_restart(say):
    said = say(SEA)
    order = names(said)
    assert said.reply.startswith("Showing Sea shuffle (Ocean, Underwater")
    assert [showing(said.wait(s)) for s in (599.9, 0.2, 600)] == order[:3]
    assert showing(said.restart(600 * (len(order) * 20 + 1))) == order[3]
    assert said.say("ask.light: what is this?").reply.startswith(f"This is {order[3]}, in Sea")
    assert say(SEA, "show: [look campfire]").wait(9999).lamp.picture.pattern == "fire"


@pytest.mark.parametrize(
    ("line", "pace_s", "some", "none"),
    [
        (
            "shuffle: a different [look calm] scene [when every hour]",
            3600,
            {"Calm", "Zen"},
            {"Angry"},
        ),
        ("shuffle: shuffle [look city] scenes, [when a minute] each", 60, {"Tokyo"}, {"Ocean"}),
        (
            "shuffle: shuffle [look weather scenes but no rain]",
            300,
            {"Fog"},
            {"Rain", "Thunderstorm"},
        ),
        ("shuffle: shuffle the [look blue] scenes [when daily]", 86400, {"Ocean"}, {"Rainbow"}),
        ("shuffle: shuffle [look party] scenes every 30 seconds", 30, {"Disco"}, {"Calm"}),
        ("shuffle: shuffle [look colours every minute]", 60, {"Red", "Blue"}, {"Ocean"}),
        ("shuffle: shuffle [look warm] colours", 300, {"Amber"}, {"Blue"}),
        (
            "shuffle: shuffle [look campfire, rain and red]",
            300,
            {"Campfire", "Rain", "Red"},
            {"Embers"},
        ),
        ("shuffle: shuffle [look animal] pictures", 300, {"Cat", "Owl"}, {"Rocket"}),
        ("shuffle: a slideshow of [look animals]", 300, {"Cat", "Owl"}, {"Rocket"}),
        ("shuffle: shuffle [look birthday] scenes", 300, {"Birthday"}, {"Ocean"}),
        ("any_color: change colour [when every minute]", 60, {"Red"}, {"Ocean"}),
        ("surprise: a random sea scene [when every minute]", 60, {"Ocean"}, {"Campfire"}),
    ],
)
def test_what_it_draws_on(say, line, pace_s, some, none):
    said = say(line)
    assert (some - {*names(said)}, none & {*names(said)}) == (set(), set())
    assert {step.duration_ms for step in said.lamp.program.steps} == {pace_s * 1000}


@pytest.mark.parametrize("look", ["the scenes", "the [look fun] scenes", "[look holiday] scenes"])
def test_no_harsh_scene_comes_unasked(say, composer, look):
    harsh = {scene.name for scene in composer.looks.scenes if is_harsh(scene)}
    assert {"Police lights", "Thunderstorm", "Disco", "Fireworks", "Traffic light"} <= harsh
    shuffled = names(say(f"shuffle: shuffle {look}"))
    assert (len(shuffled) > 20, harsh & {*shuffled}) == (True, set())


def test_every_theme_names_real_looks_and_has_enough(composer):
    looks, data = composer.looks, read_yaml(MODELS / "wording" / "shuffles.yaml")
    known = {scene.name: scene for scene in looks.scenes}
    for theme in (theme for theme in data["themes"] if "scenes" in theme):
        kept = [known[n] for n in theme["scenes"] if "lively" in theme or not is_harsh(known[n])]
        assert len(kept) >= 4, theme
    assert all(looks.pictures.find([name]) for each in data["pictures"].values() for name in each)


def test_each_turn_shows_its_own_picture(say):
    said = say("shuffle: shuffle [look animal] pictures [when every minute]")
    for name in names(said)[:3]:
        assert said.lit() == say(f"draw: draw [look {name}]").lit() != set()
        said.wait(60)


def test_saved_scenes_keep_their_own_steps(say):
    said = say("show: [look campfire]", "save: save this as [name cabin]")
    assert "needs two saved scenes" in said.say("shuffle: shuffle my [look saved] scenes").reply
    said.say("show: [look red and blue, a second each]", "save: save this as [name siren]")
    said.say("show: [look rain]", "shuffle: shuffle my scenes [when every minute]")
    assert [turn.starts_ms for turn in turns_of(said.lamp.program)] == [0, 60_000]
    said.wait(60 * names(said).index("Siren") + 0.5)
    assert [said.wait(1).color for _ in range(2)] == ["#0000ff", "#ff0000"]
    said.say("show: [look ocean]", "add: add [look a boat]", "save: save this as [name harbour]")
    assert "without their layers" in said.say("shuffle: shuffle my scenes").reply


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("shuffle the [look tax return] scenes", "No scenes fit"),
        ("shuffle the [look sea and tax return] scenes", "No scenes fit"),
        ("shuffle [when every half a second]", "at most every second"),
        ("shuffle [look the sea scenes three times]", "goes on until"),
        ("shuffle the [part ring]", "whole lamp"),
    ],
)
def test_refusals(say, line, reason):
    said = say(f"shuffle: {line}")
    assert (reason in said.reply, said.is_untouched) == (True, True)


@pytest.mark.parametrize("line", ["retry: next", "surprise: something else", "again: another one"])
def test_the_next_look_gets_its_whole_time(say, line):
    said = say(SEA).wait(500)
    order = names(said)
    assert said.say(line).reply == f"Showing {order[1]}; the shuffle goes on."
    assert [showing(said.wait(s)) for s in (599, 2)] == order[1:3]
    assert showing(said.say("back: the [which previous] one")) == order[1]


@pytest.mark.parametrize(
    "line",
    ["stop: stop", "keep: keep this one", "freeze: stay on this one", "freeze: stop changing"],
)
def test_staying_lets_the_scene_play_on(say, line):
    said = say(SEA).wait(700)
    name, soon = showing(said), said.frame(2000)
    assert said.say(line).reply == f"Staying on {name}."
    assert np.allclose(said.frame(2000), soon)
    assert (said.wait(9999).name, names(said), len(names(said.say("undo: undo")))) == (name, [], 9)


@pytest.mark.parametrize(
    "line",
    [
        "keep: thanks",
        "keep: don't stay on this one",
        "dimmer: dimmer",
        "warmer: warmer",
        "off: off",
    ],
)
def test_other_requests_leave_it_going(say, line):
    said = say(SEA, line)
    assert showing(said.wait(601)) == names(said)[1]


@pytest.mark.parametrize("line", ["stop: stop", "value: [when every minute]"])
def test_what_was_added_to_a_shuffle_stays(say, line):
    said = say("shuffle: shuffle [look red and blue]", "add: add [look sparkles]", line)
    assert len(np.unique(said.frame(1000), axis=0)) > 2


def test_stop_is_first_for_a_timer_that_rings(say):
    said = say(SEA, "timer: timer [when for a minute]").wait(61).say("stop: stop")
    assert (said.lamp.timers.is_ringing, len(names(said))) == (False, 9)


def test_a_time_limit_outlasts_next_and_a_new_pace(say):
    said = say("off: off", f"{SEA} [when for an hour]", "retry: next")
    name, order = showing(said), names(said)
    said.say("value: [when every two minutes]")
    assert (showing(said), showing(said.wait(121))) == (name, order[2])
    assert (said.wait(3478).lamp.on, said.wait(2).lamp.on) == (True, False)
