"""Teaching, saying, changing, listing and forgetting a phrase."""

import pytest

from lampd.lamp.phrases.phrase import MAX_TAUGHT
from lampd.speech.hearing import Hearing
from lampd.understand.meaning import Meaning, MeaningFrame

RED_AND_OFF = "go red at 5% and switch off in twenty minutes"


def teach(name, text):
    return f"teach: when I say [name {name}], [text {text}]"


def texts(lamp):
    return {phrase.name: phrase.text for phrase in lamp.session.performer.phrases.values()}


GOOD_NIGHT = teach("good night", RED_AND_OFF)


def test_a_phrase_does_nothing_as_it_is_taught_and_all_of_it_when_it_is_said(say):
    lamp = say(GOOD_NIGHT)
    assert lamp.reply == f'Learnt that "good night" means "{RED_AND_OFF}".'
    assert (lamp.is_untouched, lamp.timers) == (True, [])
    lamp.restart().say("good night")
    assert (lamp.name, lamp.lamp.brightness, lamp.wait(1199).lamp.on) == ("Red", 5, True)
    assert not lamp.wait(2).lamp.on


@pytest.mark.parametrize(
    "said",
    [
        *("Goodnight.", "Good night, please!", "okay, um, good night then", "good nights"),
        *("good knight", "good night, lamp", "run my good night routine", "Good-night"),
        "routine: let's have the [name good night] one",
        "show: put on [look good night]",
    ],
)
def test_small_differences_still_match(say, said):
    lamp = say(GOOD_NIGHT, said)
    assert (lamp.name, lamp.lamp.brightness, lamp.lamp.on) == ("Red", 5, True)


@pytest.mark.parametrize(
    ("name", "said"),
    [
        ("good night", "talk: I said good night to the kids"),
        ("good night", "talk: did you have a good night"),
        ("good night", "not good night"),
        ("good night", "don't run good night"),
        ("good night", "good light"),
        ("good night", "good morning"),
        ("movie time", "show: [look movie time] is over"),
        ("movie time", "show: stop [look movie time]"),
        ("movie time", "no movie time"),
        ("good night", "show: [look red, green, blue, 500 times]"),
        ("night night", "night light"),
        ("plan 1", "plan 2"),
        ("plan 15", "plan 1 5"),
        ("game on", "game off"),
        ("reds", "red"),
        ("lamp time", "time"),
    ],
)
def test_other_words_never_run_it(say, name, said):
    lamp = say(teach(name, "purple at 7%"))
    assert texts(lamp)
    assert lamp.say(said).lamp.brightness != 7


def test_words_that_only_sound_near_are_asked_about(say):
    lamp = say(teach("cuddle time", "campfire"), "talk: puddle time")
    assert (lamp.entry.asks, lamp.is_untouched) == (True, True)
    assert lamp.say("yes").name == "Campfire"


def test_doubt_between_spellings_of_a_phrase_is_no_doubt_but_doubt_about_it_is(say):
    lamp = say(GOOD_NIGHT)
    entry = lamp.session.hear(Hearing.among([("Good night.", 0.5), ("Bright white.", 0.45)])).entry
    assert (entry.asks, entry.has_changed) == (True, False)
    lamp.session.hear(
        Hearing.among([("Good night.", 0.4), ("Goodnight!", 0.3), ("Good knight", 0.3)])
    )
    assert lamp.lamp.brightness == 5


@pytest.mark.parametrize(
    "name",
    [
        *("off", "Stop", "brighter", "undo", "lights off please", "red", "yes", "50%", "thank you"),
        *("turn everything off", "set a timer for five minutes", "that one", "the"),
        "one two three four and a good many words more than that",
    ],
)
def test_a_basic_command_cannot_be_shadowed(say, name):
    lamp = say(teach(name, "campfire"))
    assert (texts(lamp), lamp.entry.is_unmet) == ({}, True)


@pytest.mark.parametrize("name", ["hello", "I'm off to bed", "bedtime", "I'm up", "movie night"])
def test_everyday_words_can_be_taught(say, name):
    assert say(teach(name, "campfire"), name).name == "Campfire"


def test_a_phrase_may_use_the_scene_of_its_own_name(say):
    lamp = say(teach("campfire", "campfire at 20%"), "campfire")
    assert (lamp.name, lamp.lamp.brightness) == ("Campfire", 20)
    assert lamp.say("50%", "show the campfire").lamp.brightness == 50


@pytest.mark.parametrize(
    "text", ["snuggle up", "go red and then snuggle up", "run the snuggle up routine", "wind down"]
)
def test_a_phrase_that_would_call_itself_is_refused(say, text):
    lamp = say(teach("snuggle up", "blue"), teach("wind down", "dimmer and snuggle up"))
    assert "would call itself" in lamp.say(teach("snuggle up", text)).reply
    assert texts(lamp)["snuggle up"] == "blue"


def test_a_phrase_follows_the_one_that_it_calls_which_cannot_be_forgotten_under_it(say):
    lamp = say(teach("snuggle up", "blue"), teach("wind down", "snuggle up and go to 10%"))
    lamp.say(teach("snuggle up", "green"), "rename: rename [which snuggle up] to [name cuddle]")
    assert "is part of" in lamp.say("forget cuddle").reply
    assert (lamp.say("wind down").name, lamp.lamp.brightness) == ("Green", 10)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("other: order a pizza", "not something a lamp can do"),
        ("unknowable: show the weather", "cannot know"),
        ("timer: set a timer", "leaves something open"),
        ("again: [small a bit] further", "depends on what came just before"),
        ("forget: delete [name cabin]", "cannot teach, save"),
        ("timer: timer for [when 900 hours]", "cannot learn"),
    ],
)
def test_what_could_never_be_done_is_refused_with_the_reason(say, text, reason):
    lamp = say()
    assert reason in lamp.say(teach("abracadabra", lamp.mark(text))).reply
    assert texts(lamp) == {}


def test_what_depends_on_the_moment_says_so_and_is_settled_each_time(say):
    lamp = say(teach("ouch", "dimmer"))
    assert "depends on how the lamp is" in lamp.reply
    assert lamp.say("100%", "ouch").lamp.brightness == 70


def test_a_step_with_nothing_to_act_on_does_not_hold_back_the_rest(say):
    lamp = say(teach("I'm leaving", "cancel all timers and turn off"), "I'm leaving")
    assert not lamp.lamp.on
    assert lamp.say("timer for 5 minutes", "I'm leaving").timers == []


def test_the_lamp_model_is_given_the_text_and_not_the_name(say):
    lamp = say()
    text = lamp.mark("show: [look a garden through the year, as a badger would dream it]")
    assert "needs the language model" in lamp.say(teach("story time", text)).reply
    assert (lamp.say("story time").needs_model, lamp.read.wish.text) == (True, text)


@pytest.mark.parametrize(("look", "name"), [("campfire", "Campfire"), ("pale blue", "Pale blue")])
def test_do_this_means_the_light_as_it_is(say, look, name):
    lamp = say(look, "dimmer", teach("I'm home", "put this on"), "red", "100%", "I'm home")
    assert (lamp.name, lamp.lamp.brightness) == (name, 35)


def test_do_this_needs_an_edited_light_to_be_saved_first(say):
    lamp = say("campfire", "slower", teach("I'm home", "do this"))
    assert ("save this as" in lamp.reply, texts(lamp)) == (True, {})
    assert texts(lamp.say("save this as den", "den", teach("I'm home", "do this")))


def test_do_that_means_the_timer_that_was_just_set(say):
    lamp = say("timer for 4 minutes", teach("brew up", "do that"), "cancel the timer", "brew up")
    assert lamp.timers[0]["remaining_s"] == 240


@pytest.mark.parametrize(
    ("line", "name", "text"),
    [
        ("teach.add: put [text stars] in my [name night] routine", "night", "stars"),
        ("teach: if I sing [name let it go] [text do snow]", "let it go", "do snow"),
        ("teach: [name five minute warning] equals [text red]", "five minute warning", "red"),
    ],
)
def test_marks_that_are_right_are_left_alone(say, line, name, text):
    assert texts(say(line)) == {name: text}


def test_a_phrase_stops_the_ring_that_its_words_would_have_stopped(say):
    lamp = say(teach("I'm up", "cool white"), "timer for 1 minute").wait(61)
    assert not lamp.say("I'm up").lamp.timers.is_ringing


def test_a_phrase_can_stand_beside_another_request(say):
    lamp = say(GOOD_NIGHT, "good night, and wake me at 7 am")
    assert (lamp.lamp.on, lamp.lamp.brightness, lamp.alarms[0]["at"]) == (True, 5, "07:00")


def test_a_missing_name_and_text_are_asked_for_and_the_answers_are_not_obeyed(say):
    lamp = say("teach: I want to teach you a phrase")
    assert lamp.reply == "What will you say?"
    assert (lamp.say("Good night.").reply, lamp.lamp.on) == ('What should "Good night" do?', True)
    lamp.say("go red")
    assert (texts(lamp), lamp.is_untouched) == ({"Good night": "go red"}, True)


@pytest.mark.parametrize(
    ("lines", "confidence", "wait_s"),
    [
        (["teach: when I say [name bath time]"], 1, 31),
        (["teach: when I say [name bath time]"], 0.5, 0),
        (["teach: when I say [name bath time]", "talk: has anyone seen my glasses"], 1, 0),
        (["teach: when I say [name bath time], [text has anyone seen my glasses]"], 1, 0),
        (["teach.add: [name the clock] should also"], 1, 0),
        (["teach: learn a new phrase"], 1, 0),
    ],
)
def test_a_question_of_teaching_does_not_swallow_a_later_request(say, lines, confidence, wait_s):
    lamp = say().say(*lines, confidence=confidence).wait(wait_s).say("wake me at 7:15 am")
    assert (texts(lamp), [alarm["at"] for alarm in lamp.alarms]) == ({}, ["07:15"])


def test_teaching_can_be_called_off_and_off_still_works(say):
    lamp = say("teach: when I say [name bath time]", "never mind", "blue")
    assert (texts(lamp), lamp.name) == ({}, "Blue")
    assert not lamp.say("teach: learn a new phrase", "off").lamp.on


def test_the_rest_of_the_sentence_after_a_long_pause_is_added_and_not_done(say):
    lamp = say(teach("good night", "go red")).wait(4).say("and switch off in ten minutes")
    assert (texts(lamp), lamp.timers) == (
        {"good night": "go red, and switch off in ten minutes"},
        [],
    )
    assert not lamp.wait(60).say("and switch off").lamp.on


@pytest.mark.parametrize(
    "line",
    [
        "when I [name say good night], [text go red for ten minutes]",
        "when I say good [name night], [text go red for ten minutes]",
        "when I say [name good] night, [text go red for ten minutes]",
        "when I say [name good] [text night, go red for ten minutes]",
        "when I say [name good night, go] [text red for ten minutes]",
        "when I say [name good night go] [text red for ten minutes]",
        "when I say [name good] [text night go red for ten minutes]",
        "when I say [name good night], go [text red for ten minutes].",
        "when I say [name good night], [text go red for ten] minutes.",
        "[text go red for ten minutes whenever] I say [name good night]",
        "make a [name good night routine] [text to go red for ten minutes]",
        'when I say "[name good night]," then [text go red for ten minutes], please',
    ],
)
def test_marks_that_are_a_word_off_are_mended(say, line):
    assert texts(say(f"teach: {line}")) == {"good night": "go red for ten minutes"}


def test_a_phrase_is_added_to_changed_renamed_and_forgotten_and_each_can_be_undone(say):
    lamp = say(teach("homework", "cool white"))
    lamp.say("teach.add: add [text a timer for ten minutes] to the [name homework] routine")
    assert (lamp.say("homework").name, len(lamp.timers)) == ("Cool white", 1)
    assert "in place of" in lamp.say(teach("homework", "blue")).reply
    lamp.say("rename: call it [name study time]")
    assert texts(lamp) == {"study time": "blue"}
    assert texts(lamp.say("forget: delete the [name study time] routine")) == {}
    assert lamp.say("undo").reply == 'Undone: "study time" means "blue".'
    assert texts(lamp.say("undo", "undo")) == {
        "homework": "cool white, and a timer for ten minutes"
    }
    assert texts(lamp.say("redo")) == {"homework": "blue"}


def test_a_name_that_is_also_a_time_can_be_renamed_but_not_as_a_command(say):
    lamp = say(teach("morning", "blue"), "rename: rename the [which morning] routine to [name off]")
    assert "basic command" in lamp.reply
    lamp.say("rename: rename the [which morning] routine to [name daybreak]")
    assert texts(lamp) == {"daybreak": "blue"}


def test_a_forgotten_phrase_means_what_it_did_before(say):
    assert not say(GOOD_NIGHT, "forget good night", "good night").lamp.on


def test_a_scene_cannot_be_saved_where_its_name_would_never_reach_it(say):
    lamp = say(teach("den", "blue"), "save this as den")
    assert ("taught phrase" in lamp.reply, lamp.session.performer.saved) == (True, {})


def test_phrases_are_listed_and_explained(say):
    asked = "ask.phrases: which routines do I have"
    assert "no phrases yet" in say(asked).reply
    lamp = say(GOOD_NIGHT, teach("den", "blue"), asked)
    assert lamp.reply == 'Taught phrases: "good night" and "den".'
    assert lamp.say("ask.phrases: what does [name den] do?").reply == '"den" means "blue".'


def test_the_limits_are_stated(say):
    lamp, body = say(), (MeaningFrame(operation="on"),)

    def taught(operation, name):
        frame = MeaningFrame(operation=operation, name=name, text="on", body=body)
        return lamp.session.do(Meaning(frames=(frame,))).reply

    replies = [taught("teach.add", "plan b") for _ in range(9)]
    assert ("Learnt" in replies[7], "more than 8 things" in replies[8]) == (True, True)
    phrase = lamp.session.performer.phrases["planb"]
    lamp.session.performer.phrases = dict.fromkeys(map(str, range(MAX_TAUGHT)), phrase)
    assert f"at most {MAX_TAUGHT}" in taught("teach", "plan c")


def test_a_phrase_that_cancels_the_timers_spares_a_stopwatch_after_a_restart_too(say):
    lamp = say(teach("dinner is served", "cancel all timers"), "stopwatch: start a stopwatch")
    lamp.restart().say("timer for 5 minutes", "dinner is served")
    assert (lamp.timers, len(lamp.lamp.timers.stopwatches)) == ([], 1)


def test_a_new_name_replaces_whole_words_in_the_phrases_that_call_it(say):
    lamp = say(
        teach("nook", "blue"), teach("evening in", "Nook and set a snooker timer for 5 minutes")
    )
    lamp.say("rename: rename [which nook] to [name cuddle]")
    assert texts(lamp)["evening in"] == "cuddle and set a snooker timer for 5 minutes"
