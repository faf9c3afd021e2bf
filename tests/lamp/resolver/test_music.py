import pytest

from lampd.lamp.reading import NeedsModel
from lampd.light.scheduler import CompiledProgram
from lampd.looks.compact import expand
from lampd.looks.model.compact_writer import compact_form_of
from lampd.looks.model.generator import Generated
from tests.support.marked import MarkedTalk
from tests.support.programs import held, pattern

DANCE, STOP = "music: dance to the music", "music.off: stop dancing"
CAMPFIRE = "show: [look campfire]"


@pytest.fixture
def say(composer):
    def start(*lines, microphone="open", **state):
        talk = MarkedTalk(composer, **state)
        talk.session.microphone = lambda: microphone
        return talk.say(*lines)

    return start


def pulse(said):
    return said.lamp.program.to_dict().get("overlay", {}).get("music")


@pytest.mark.parametrize(
    "before",
    [(), ("color: [color warm white]",), ("color: [color white]",), (CAMPFIRE, "off: off")],
)
def test_a_plain_white_or_a_dark_lamp_gets_a_music_scene(say, before):
    said = say(*before, DANCE)
    assert (said.reply, said.command["name"]) == ("Showing Music.", "music_bars")
    assert said.lamp.follows_music


@pytest.mark.parametrize("look", [CAMPFIRE, "color: [color red]", "draw: draw [look a cat]"])
def test_any_other_look_stays_and_pulses_until_told_to_stop(say, look):
    said = say(look)
    program = said.lamp.program
    assert said.say(DANCE).reply == "Set to follow the music."
    assert (said.lamp.program.steps, pulse(said)) == (program.steps, {})
    assert said.say(STOP).reply == "No longer following the music."
    assert said.lamp.program == program


@pytest.mark.parametrize(
    ("line", "effect", "music"),
    [
        ("music: [look campfire] in time with the song", "fire", {}),
        ("music: a [look spectrum analyser]", "music_bars", None),
        ("music: [look rock concert] to the beat", "music_bars", None),
        ("music: [look some bars] to the music", "music_bars", None),
        ("music: [look a tunnel] that zooms with the beat", "music_tunnel", None),
        ("music: pulse [color red] to the beat", "solid", {}),
        ("music: dance in [color red] and [color blue]", "music_colors", None),
        ("show: [look equaliser]", "music_bars", None),
        ("show: [look a visualiser in blue]", "music_bars", None),
    ],
)
def test_a_look_that_is_named_follows_the_music(say, line, effect, music):
    said = say(line)
    assert (said.command["name"], pulse(said), said.needs_model) == (effect, music, False)
    assert said.lamp.follows_music


def test_the_ring_can_follow_by_itself_or_be_left_out(say):
    said = say(CAMPFIRE, "music: make the [part ring] pulse to the beat")
    assert pulse(said) == {"zone": "ring"}
    assert pulse(said.say(DANCE, "music.off: take the [part ring] off it")) == {"zone": "panel"}
    assert said.say("music: the [part top] should dance").is_untouched
    assert "Only the ring" in said.reply


def test_a_music_effect_rests_when_told_to_stop_and_can_go_on(say):
    said = say(DANCE, STOP)
    assert (said.command["name"], said.lamp.follows_music) == ("music_bars", False)
    assert said.say(DANCE).lamp.follows_music


def test_stopping_never_lights_the_lamp_or_changes_other_light(say):
    said = say(DANCE, "off: off", STOP)
    assert (said.lamp.on, said.lamp.program.follows_music) == (False, False)
    said = say(CAMPFIRE, STOP)
    assert (said.reply, said.is_untouched) == ("The light is not following the music.", True)


@pytest.mark.parametrize("line", ["remove: no [look pulsing]", "remove: stop [look flashing]"])
def test_taking_the_pulsing_away_ends_it_too(say, line):
    said = say(CAMPFIRE, DANCE, line)
    assert (said.command["name"], said.lamp.program.follows_music) == ("fire", False)


def test_a_paused_light_moves_again(say):
    assert say(CAMPFIRE, "freeze: freeze", DANCE).lamp.follows_music


def test_trying_again_gives_other_light_that_follows_the_music(say):
    said = say(DANCE)
    names = {said.name} | {said.say("retry: another one").name for _ in range(4)}
    assert (len(names), said.lamp.program.has_music_effect) == (5, True)
    said.say("music: [look campfire] to the beat", "retry: another one")
    assert (said.name != "Campfire", said.lamp.follows_music) == (True, True)


@pytest.mark.parametrize("start", [DANCE, "music: pulse [color red] to the beat"])
@pytest.mark.parametrize("edit", ["slower: slower", "paint: make it [color blue]", "paler: paler"])
def test_an_edit_keeps_the_music(say, start, edit):
    said = say(start, edit)
    assert (said.is_untouched, said.needs_model) == (False, False)
    assert said.lamp.follows_music


def test_it_is_undone_saved_and_restored_like_any_look(say):
    said = say(CAMPFIRE, DANCE)
    assert not said.say("undo: undo").lamp.follows_music
    said.say("redo: redo", "save: save this as [name rave]", "color: [color white]")
    assert said.say("show: [look rave]").restart(60).lamp.follows_music
    assert said.command["name"] == "fire"


def test_it_can_begin_later_and_last_a_while(say):
    said = say(CAMPFIRE, "music: follow the music [when in ten minutes]")
    assert not said.lamp.follows_music
    assert said.wait(601).lamp.follows_music
    said = say("color: [color green]", "music: [look campfire] to the beat [when for an hour]")
    assert said.lamp.follows_music
    assert (said.wait(3601).name, said.lamp.follows_music) == ("Green", False)


def test_the_models_answer_follows_the_music_too(say):
    said = say("music: [look a heron fishing at a weir] to the beat")
    assert isinstance(said.read, NeedsModel)
    session = said.session
    request = session.reader.read(said.entry, session.situation(), session.conversation)
    session.apply(request).finish(Generated(CompiledProgram(expand("Heron", ["water"])), ""))
    assert (said.name, said.lamp.follows_music) == ("Heron", True)
    assert compact_form_of(said.lamp.program)["steps"][0].endswith(" +music")


@pytest.mark.parametrize(
    ("microphone", "words"), [("absent", "I have no microphone"), ("muted", "is muted")]
)
def test_a_lamp_that_cannot_hear_says_so(say, microphone, words):
    said = say(microphone=microphone, program=held(pattern("fire")))
    assert all(words in said.say(line).reply for line in (DANCE, DANCE, "show: [look music]"))
    assert not any(words in said.say(line).reply for line in ("dimmer: dimmer", STOP, CAMPFIRE))
