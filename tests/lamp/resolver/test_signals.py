"""A signal shows as often as was asked, and leaves the lamp exactly as it found it."""

import itertools

import numpy as np
import pytest

from lampd.lamp.actions import Flash
from lampd.lamp.timing.leaps import Leaps
from lampd.light.commands import read_command
from lampd.light.figures import drawing_of, text_of
from lampd.light.frame import to_hex
from lampd.light.signals import Signal
from lampd.light.signs import light_level
from lampd.outputs.flashing import FlashLimiter
from lampd.store.stored_lamp import StoredMoment
from tests.support.marked import MarkedTalk
from tests.support.talk import MONDAY_NOON

RED_THRICE = "signal: blink [color red] [count three] times"
FIRE, OFF, UNDO = "show: [look campfire]", "off: off", "undo: undo"
PASTA = "timer: [name pasta] timer [when for nine minutes]"
RICE = "timer: [name rice] timer [when for twenty minutes]"
AT_ITS_END = "signal: blink [color red] [count twice] [when when the pasta timer ends]"
NIGHT = MONDAY_NOON.replace(hour=2)


@pytest.fixture
def say(composer):
    return lambda *lines, **state: MarkedTalk(composer, **state).say(*lines)


def film(said, seconds):
    return [said.wait(0.05).shown() for _ in range(round(seconds / 0.05))]


def flashes(said, seconds=4):
    """The plain colours that show straight after a dark gap."""
    colors = [color for color, _ in itertools.groupby(set(to_hex(f)) for f in film(said, seconds))]
    return [min(lit) for dark, lit in itertools.pairwise(colors) if dark == {"#000000"}]


@pytest.mark.parametrize("before", [[FIRE], [OFF], ["color: [color red]"], [FIRE, "pause: pause"]])
def test_it_is_counted_and_then_the_light_is_where_it_would_have_been(say, before):
    said, twin = say(*before, RED_THRICE), say(*before)
    assert flashes(said) == ["#800000"] * 3
    film(twin, 4)
    assert np.array_equal(said.shown(), twin.shown())
    assert said.lamp.next_change_ms(said.lamp_ms) == twin.lamp.next_change_ms(twin.lamp_ms)


@pytest.mark.parametrize(
    ("line", "count"),
    [
        ("flash", 3),
        ("flash twice", 2),
        ("give me a quick flash", 1),
        ("give me four [color green] flashes", 4),
        ("a [count single] blink", 1),
        ("flash [color red] and [color blue] [count twice]", 4),
        ("flash [color rainbow] [count once]", 1),
        ("flash [count twice] | signal: then [color blue] [count three] times", 5),
        ("flash [count twice] | off: and then turn off", 2),
        ("flash [when for 3 seconds]", 4),
    ],
)
def test_counts(say, line, count):
    assert len(flashes(say(f"signal: {line}"))) == count


def test_nothing_of_it_is_stored_or_undone(say):
    said = say(FIRE, OFF)
    stored, revision = StoredMoment.of(said.player.moment(), Leaps()), said.player.revision
    said.say(RED_THRICE)
    assert (StoredMoment.of(said.player.moment(), Leaps()), said.player.revision) == (
        stored,
        revision,
    )
    assert said.wait(5).say("cancel: cancel that").lamp.on is False
    assert said.say(UNDO).lamp.on is True
    said.say(OFF, RED_THRICE).wait(0.5).restart()
    assert (flashes(said), said.lamp.on, said.name) == ([], False, "Campfire")


@pytest.mark.parametrize(
    "line", [OFF, "dimmer: dimmer", PASTA, "stop: stop", "remove: stop [look flashing]"]
)
def test_a_newer_request_ends_it(say, line):
    said = say(FIRE, RED_THRICE).wait(0.5).say(line)
    assert (flashes(said), said.name, said.lamp.frozen_ms) == ([], "Campfire", None)


def test_a_direct_change_ends_it(say):
    said = say(OFF, RED_THRICE).wait(0.5)
    said.session.change(lambda lamp, now_ms: lamp.switched(on=False))
    assert not np.any(film(said, 2))


def test_stop_ends_a_delayed_signal_and_not_a_timer(say):
    said = say(PASTA, "signal: flash [when in a minute]").wait(60.5).say("stop: stop")
    assert (flashes(said), [timer["name"] for timer in said.timers]) == ([], ["pasta"])


@pytest.mark.parametrize("line", ["flash", "flash [when in 1 second]"])
def test_at_night_it_gives_no_more_light_than_there_was(say, line):
    def brightest(*before, **state):
        said = say(*before, brightness=100, **state)
        return light_level(said.shown()), np.array(film(said.say(f"signal: {line}"), 3))

    assert brightest(OFF)[1].max() == 255
    assert brightest(OFF, wall=NIGHT)[1].max() == pytest.approx(255 * 0.06)
    light, frames = brightest("show: [look night light]", wall=NIGHT)
    assert max(map(light_level, frames)) == pytest.approx(light)


def test_the_fastest_signal_passes_the_flash_limit_whole(say):
    said = say("signal: flash [count ten] times [when for four seconds]", brightness=100)
    limiter = FlashLimiter(3)
    frames = film(said, 5)
    assert all(np.array_equal(limiter.limited(f, 50 * at), f) for at, f in enumerate(frames))
    assert sum(not a.any() and b.any() for a, b in itertools.pairwise(frames)) == 10


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("blink [count a hundred] times", "from 1 to 30"),
        ("blink [count zero] times", "from 1 to 30"),
        ("blink [count ten] times [when for one second]", "too fast"),
        ("blink [count ten] times [when every two seconds]", "would not be over"),
        ("blink [count twice] [when for an hour]", "a minute at most"),
        ("blink [color zorblax]", "do not know the colour"),
        ("blink the [part ring]", "whole lamp"),
        ("flash [when when it's done]", "No timer is running"),
        ("flash [when when the baby cries]", "could not tell when"),
        ("flash [when when it's time to leave]", "could not tell when"),
        ("flash [when a minute before the timer ends]", "could not tell when"),
    ],
)
def test_refusals(say, line, reason):
    said = say(f"signal: {line}")
    assert reason in said.reply
    assert (said.is_untouched, said.timers, said.lamp.signals) == (True, [], ())


@pytest.mark.parametrize(("when", "wait_s"), [("in five minutes", 300), ("at 7 pm", 7 * 3600)])
def test_a_later_signal_outlasts_a_restart(say, when, wait_s):
    said = say(OFF, f"signal: flash [color green] [when {when}]").restart(100).wait(wait_s - 105)
    assert (flashes(said), flashes(said, 5)) == ([], ["#008000"] * 3)
    assert (said.lamp.on, said.timers, said.alarms) == (False, [], [])


def test_one_that_fell_due_without_power_shows_at_the_start(say):
    assert len(flashes(say("signal: flash [when in a minute]").restart(120))) == 3
    assert flashes(say("signal: flash [when in a minute]").restart(3600)) == []


@pytest.mark.parametrize("when", ["in five minutes", "at 7 pm"])
@pytest.mark.parametrize(
    "line", [UNDO, "remove: cancel the [look flash]", "schedule.cancel: cancel the [which blink]"]
)
def test_a_later_signal_is_called_off(say, when, line):
    said = say(f"signal: flash [when {when}]", line)
    assert (said.timers, said.alarms) == ([], [])


def test_a_signal_repeats(say):
    said = say("signal: blink [count once] [when every ten minutes for half an hour]")
    assert [len(flashes(said.wait(wait_s))) for wait_s in (599, 596, 596, 596)] == [1, 1, 1, 0]


def test_a_change_beside_a_later_signal_waits_with_it(say):
    said = say("signal: flash [when in a minute] | off: and then go off").wait(59)
    assert (said.lamp.on, len(flashes(said)), said.lamp.on) == (True, 3, False)


@pytest.mark.parametrize(
    ("lines", "due_s"),
    [
        ([], 540),
        (["timer.add: add [when two minutes]"], 660),
        (["timer.change: change it to [when one minute]"], 60),
        (["timer.change: move it to [when 12:30 pm]"], 1800),
        (["timer: [name pasta] timer [when for three minutes]"], 180),
        (["timer.cancel: cancel the timer", UNDO], 540),
    ],
)
def test_a_signal_follows_its_timer_and_takes_the_place_of_its_ring(say, lines, due_s):
    said = say(OFF, PASTA, AT_ITS_END, *lines).restart().wait(due_s - 5)
    assert (flashes(said), flashes(said)) == ([], ["#800000"] * 2)
    assert (said.shown().any(), said.timers) == (False, [])


def test_it_is_paused_and_cancelled_with_its_timer(say):
    said = say(OFF, PASTA, AT_ITS_END, "pause: pause").wait(539)
    assert flashes(said) == []
    assert len(flashes(said.say("resume: resume").wait(539))) == 2
    assert flashes(say(OFF, PASTA, AT_ITS_END, "timer.cancel: cancel the timer").wait(539)) == []


@pytest.mark.parametrize("line", [UNDO, "timer.cancel: cancel the [which flash]"])
def test_without_its_signal_the_timer_rings_again(say, line):
    assert say(PASTA, AT_ITS_END, line).wait(541).lamp.timers.is_ringing


def test_a_timer_that_wakes_someone_still_rings(say):
    said = say("alarm: wake me [when in an hour]", "signal: flash [when when it goes off]")
    assert said.wait(3605).lamp.timers.is_ringing


@pytest.mark.parametrize(
    ("lines", "name"),
    [
        ([RICE, f"{PASTA} | signal: and flash [when when it's done]"], "pasta"),
        ([PASTA, RICE, "signal: flash when the timer's up"], "rice"),
        ([PASTA, RICE, "signal: flash [when once the pasta is ready]"], "pasta"),
        ([PASTA, RICE, "signal: flash [when as the pasta timer's finishing]"], "pasta"),
        ([PASTA, f"{RICE} | signal: and blink [count once] [when at the end]"], "rice"),
        ([PASTA, f"{RICE} | signal: flash [when when done]"], "rice"),
        (["timer: [when five minutes]", "signal: flash [when when the tea's brewed]"], None),
        ([PASTA, RICE, "signal: flash [when at the end of the nine minute timer]"], "pasta"),
        ([PASTA, "countdown: count down [when from ten] | signal: and then flash"], None),
    ],
)
def test_which_timer_is_meant(say, lines, name):
    assert [timer.name for timer in say(*lines).lamp.timers.running if timer.signal] == [name]


def test_among_several_timers_the_lamp_asks(say):
    said = say(PASTA, RICE, FIRE).wait(5).say("signal: flash [when when the timer ends]")
    assert said.entry.asks
    assert "end of the pasta timer" in said.say("value: the [which pasta] one").reply
    assert "no such timer" in said.say("signal: flash [when when the laundry is done]").reply


def test_a_signal_with_no_words_can_hold_a_text(say):
    said, text = say(OFF), read_command(drawing_of(text_of("HI", "#00ff00")))
    said.session.act(Flash(Signal((text,), lit_ms=5000), "a note"))
    assert 10 < len(said.wait(3).lit()) < 60
    assert (said.wait(3).lit(), said.lamp.on) == (set(), False)
