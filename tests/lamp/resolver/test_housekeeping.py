"""The 12-hour clock, muting, erasing, renaming and reminders. It is noon on a Monday."""

import math

import numpy as np
import pytest

from lampd.daemon.lamp_view import Viewer
from lampd.lamp.phrases.phrase import Phrase
from lampd.light.frame import AMBIENT, GRID
from lampd.outputs.fitting.band import Band
from lampd.outputs.fitting.matrix import Matrix
from lampd.outputs.shape import Shape
from lampd.understand.meaning import Meaning, MeaningFrame
from tests.support.marked import MarkedTalk
from tests.support.talk import MONDAY_NOON

TWELVE = "hours.12: use a 12-hour clock"
MUTE = "mute: stop listening"
ERASE = "erase: erase my history"
YES = "yes: yes"
RED = "color: [color red]"
HOUR_S = 3600


@pytest.fixture
def marked(composer):
    return lambda *lines, **state: MarkedTalk(composer, **state).say(*lines)


@pytest.mark.parametrize(
    ("lines", "reply"),
    [
        ([], "Now using the 12-hour clock: it is 12:00 pm."),
        (["ask.time: what time is it?"], "It is 12:00 pm."),
        (["off: off [when at midnight]"], "Off at 12:00 am tomorrow."),
        (
            [
                "remind: remind me [when at 7:05 am and 19:30] to [name eat]",
                "alarm.cancel: cancel it",
            ],
            "Which alarm: 7:05 am tomorrow (eat) or 7:30 pm today (eat)?",
        ),
        (["alarm: wake me"], 'When? Say a time, such as "7:30".'),
        (["save: save this as [name Psalm 23:10]"], "Saved as Psalm 23:10."),
        (["write: write [text 19:30]"], "Showing 19:30."),
        (["mute: stop listening [when until seven]"], "Muted until 7:00 pm today."),
        (["hours.24: 24-hour time", "off: off [when at 11 pm]"], "Off at 23:00 today."),
        (["undo: undo", "off: off [when at 11 pm]"], "Off at 23:00 today."),
    ],
)
def test_replies_tell_twelve_hours(marked, lines, reply):
    assert marked(TWELVE, *lines).reply == reply


def test_twelve_hours_are_remembered_and_listings_keep_to_24(marked):
    talk = marked(TWELVE).restart(60).say("off: off [when at 11 pm]")
    assert (talk.reply, talk.alarms[0]["at"]) == ("Off at 11:00 pm today.", "23:00")
    assert talk.wait(7 * HOUR_S).say("ask.time: time?").lamp.notice.text == "7:01"


@pytest.mark.parametrize(
    "lines",
    [
        ["clock: show a clock"],
        ["show: [look ocean]", "add: put [look the clock] [where at the top]"],
    ],
)
def test_the_clock_on_the_panel_has_twelve_hours(marked, lines):
    def at(hour, *first):
        talk = marked(*first, *lines, wall=MONDAY_NOON.replace(hour=hour)).wait(2)
        words = Viewer().view(talk.lamp, talk.shown(), talk.lamp_ms).words
        return talk.shown().tobytes(), [line.text for line in words.lines]

    assert at(22, TWELVE) == at(10) != at(22)
    assert (at(19, TWELVE)[1], at(0, TWELVE)[1]) == (["7", "00"], ["12", "00"])


@pytest.mark.parametrize(
    ("when", "hours"),
    [
        ("for an hour", 1),
        ("until seven", 7),
        ("until 8 tomorrow", 20),
        ("tonight", 19),
        ("until morning", 19),
        ("until Wednesday", 43),
    ],
)
def test_a_mute_ends_by_itself(marked, when, hours):
    talk = marked(f"{MUTE} [when {when}]")
    assert talk.wait(hours * HOUR_S - 1).lamp.mute
    assert not talk.wait(1).lamp.mute


@pytest.mark.parametrize("when", ["in ten minutes", "at ten every night", "for eight days"])
def test_a_mute_that_cannot_be_done_as_said_is_refused(marked, when):
    talk = marked(f"{MUTE} [when {when}]")
    assert (talk.entry.is_unmet, talk.lamp.mute, talk.timers, talk.alarms) == (True, None, [], [])


def test_undo_after_a_mute_leaves_the_light_and_says_that_it_listens(marked):
    talk = marked(RED, MUTE, "undo: undo")
    assert (talk.reply, talk.name) == ("Undone; the microphone is on again.", "Red")


@pytest.mark.parametrize("line", [RED, "color: [color white]", "off: off", "lowest: barely on"])
def test_a_mute_has_a_dim_sign_that_stands_still(marked, line):
    plain, talk = marked(line).shown(), marked(line, MUTE).wait(HOUR_S)
    signed = talk.shown()
    changed = signed[(signed != plain).any(axis=1)]
    assert 2 <= len(changed) <= 4
    assert 0 < changed.max() <= max(16, plain[AMBIENT].max() / 2)
    assert np.array_equal(signed[GRID], plain[GRID])
    assert talk.lamp.next_change_ms(talk.lamp_ms) == math.inf


@pytest.mark.parametrize("fitting", [Band(Shape(60, 1)), Matrix(np.ones((16, 16), dtype=bool))])
def test_the_sign_is_as_small_on_other_leds(marked, fitting):
    talk = marked("off: off", MUTE).wait(1)
    view = Viewer().view(talk.lamp, talk.shown(), talk.lamp_ms)
    assert fitting.paint(view, talk.lamp_ms).any(axis=2).sum() == 2


@pytest.mark.parametrize(
    ("lines", "erases"),
    [
        ([], False),
        ([YES], True),
        (["yes: yes, | erase: erase it"], True),
        (["ask.repeat: say that again?", YES], True),
        ([ERASE], False),
        (["no: no", YES], False),
        (["talk: is dinner ready?", YES], False),
        (["keep: hang on", YES], False),
        (["ask.time: what time is it?", YES], False),
        ([RED, YES], False),
        ([YES, YES], False),
        ([YES, "again: again"], False),
    ],
)
def test_only_a_yes_to_the_question_erases(marked, lines, erases):
    talk = marked(ERASE)
    assert talk.entry.asks
    assert talk.say(*lines).entry.erases is erases


def test_a_doubtful_or_late_yes_erases_nothing(marked):
    talk = marked(ERASE).say(YES, confidence=0.7)
    assert (talk.entry.erases, talk.entry.asks) == (False, True)
    assert not talk.wait(100).say(YES).entry.erases
    assert not marked("timer: [when 5 seconds]", ERASE).wait(6).say(YES).entry.erases


def test_a_yes_to_another_question_erases_nothing(marked):
    talk = marked().say("off: off", confidence=0.5).say("yes: yes, | erase: and erase my history")
    assert (talk.entry.erases, talk.entry.asks) == (False, True)


@pytest.mark.parametrize(
    ("old", "said"),
    [("cabin", "cabin scene"), ("Friday night", "Friday night"), ("first", "first")],
)
def test_a_scene_is_renamed_in_its_place_whatever_its_name(marked, old, said):
    talk = marked(f"save: save this as [name {old}]", "save: save this as [name loft]", RED)
    talk.say(f"rename: rename [which {said}] to [name den]")
    assert list(talk.session.performer.saved) == ["den", "loft"]


def test_a_rename_loses_no_scene_and_guesses_at_no_timer(marked):
    talk = marked("save: save this as [name den]", "save: save this as [name loft]")
    talk.say("rename: rename [which den] to [name loft]")
    assert (talk.entry.is_unmet, list(talk.session.performer.saved)) == (True, ["den", "loft"])
    talk.say("timer: timer [when for an hour]", "rename: rename [which cabin] to [name nook]")
    assert talk.reply == "No saved scene, timer or alarm is called cabin."


@pytest.mark.parametrize("line", ["snooze: snooze", "remind: remind me again [when in 9 minutes]"])
def test_a_daily_reminder_keeps_its_words_when_it_is_put_off(marked, line):
    talk = marked("remind: remind me to [name take my tablets] [when at 8 every night]")
    talk.restart(60).wait(8 * HOUR_S).say(line).restart(5).wait(9 * 60)
    assert [(c.kind, c.name) for c in talk.lamp.timers.ring.calls] == [
        ("reminder", "take my tablets")
    ]
    assert talk.alarms[0]["at"] == "20:00"


def test_a_snoozed_reminder_is_still_one_that_repeats(marked):
    talk = marked("remind: remind me to [name drink] [when every hour]").wait(HOUR_S)
    talk.say("snooze: snooze", "remind: remind me [when at 7 pm on Tuesdays] to [name ring Mum]")
    assert talk.restart().say("ask.timer: what reminders do I have?").reply == (
        "Reminders: drink in 9 minutes, and then every hour; ring mum at 19:00 on Tuesdays."
    )
    assert not talk.say("timer.cancel: stop reminding me to [which drink]").timers


def test_undo_after_erasing_says_so_and_leaves_the_light(marked):
    talk = marked(RED, ERASE, YES, "undo: undo")
    assert (talk.reply, talk.name) == ("An erased history cannot be brought back.", "Red")
    assert talk.say("undo: undo").name != "Red"


def test_the_length_of_a_mute_is_corrected(marked):
    talk = marked(f"{MUTE} [when for ten minutes]", "value: no, [when an hour]")
    assert talk.reply == "Muted for 1 hour."


def test_a_routine_follows_its_scene_to_a_new_name(marked):
    talk = marked(RED, "save: save this as [name snug]", "color: [color blue]")
    frames = (MeaningFrame(operation="show", look="snug"),)
    routine = Phrase(name="story time", text="show Snug", meaning=Meaning(frames=frames))
    talk.session.performer.phrases = {routine.key: routine}
    talk.say("rename: rename [which snug] to [name nook]", "undo: undo")
    assert talk.reply == "Undone: it is called snug again."
    assert talk.session.performer.phrases[routine.key].frames == frames
    talk.say("rename: rename [which snug] to [name nook]")
    assert talk.session.performer.phrases[routine.key].text == "show nook"
    assert talk.say("routine: run the [name story time] routine").color == "#ff0000"
