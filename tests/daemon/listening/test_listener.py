import asyncio
from types import SimpleNamespace

import numpy as np
import pytest

from lampd.bench.clips import spoken_clips
from lampd.bench.room_noise import in_room
from lampd.daemon.listening import backlog, drafter
from lampd.daemon.listening.listener import Listener
from lampd.speech.audio.chunks import ChunkAnalyser
from lampd.speech.audio.samples import RATE_HZ
from lampd.speech.wake_phrase import after_wake_word
from lampd.words import plain_words

WAKE, BLUE = "Hey Jarvis.", "Make it blue."


@pytest.mark.parametrize(
    "parts",
    [
        (WAKE, 0.3, BLUE),
        (WAKE, 4, BLUE),
        ("Hey Jarvis, make it blue.",),
        ("Hey Jarvis make it blue.",),
        ("We should leave before the traffic gets bad.", 0.2, "Hey Jarvis, make it blue."),
    ],
)
async def test_the_wake_word_and_the_request_come_apart_or_in_one_breath(room, parts):
    heard = await room().hears(*parts)
    assert (heard.lamp.program.name, len(await heard.journal())) == ("Blue", 1)
    assert heard.states[-3:] == ["listening", "open", "off"]


@pytest.mark.parametrize("parts", [(BLUE,), (WAKE, 8, BLUE), (WAKE,)])
async def test_what_is_not_addressed_to_it_is_not_even_journalled(room, parts):
    heard = await room().hears(*parts)
    assert (await heard.journal(), heard.lamp.program.name, heard.lamp.sign) == ([], "Glow", None)


@pytest.mark.parametrize(
    "shape",
    [
        lambda x: x * 0.01,
        lambda x: np.clip(x * 6, -1, 1),
        lambda x: in_room(x, "a"),
        lambda x: x + 0.2,
    ],
    ids=["quiet", "clipping", "across a room", "offset"],
)
async def test_microphones_as_they_are(room, shape):
    lamp = room()
    await lamp.hears(shape(lamp.sound(1, WAKE, 0.5, "Set the brightness to twenty percent.", 1)))
    assert lamp.lamp.brightness == 20


async def test_for_some_seconds_only_what_is_surely_for_the_lamp_needs_no_wake_word(room):
    chatter = ("Have you seen the dog?", 1, "Let's order a pizza.")
    heard = await room().hears(WAKE, 0.5, BLUE, 1, *chatter, 1, "Fifty percent.", 9, "Turn it off.")
    assert (heard.lamp.on, heard.lamp.brightness, heard.lamp.program.name) == (True, 50, "Blue")
    assert len(await heard.journal()) == 2


async def test_a_ringing_timer_takes_stop_and_nothing_else_without_the_wake_word(room):
    lamp = room()
    await lamp.pipeline.ask("a timer for one second")
    await asyncio.sleep(1.05)
    assert (await lamp.hears(BLUE)).lamp.timers.is_ringing
    await lamp.hears("Stop.")
    assert (lamp.lamp.timers.is_ringing, lamp.lamp.program.name) == (False, "Glow")


async def test_a_whole_request_is_not_waited_after_but_any_other_is(room):
    for text, least_s, most_s in (
        ("Turn it off.", 0, 0.35),
        ("Dim the light a bit.", 0, 0.35),
        ("The rest is silence.", 0.6, 1),
    ):
        heard = await room(None).hears(text)
        assert least_s < heard.answers[0][0] - len(heard.sound(text)) / RATE_HZ < most_s


@pytest.mark.parametrize("hesitation", [(1.5,), (1, "um", 1.5), (0.4, "uh", 2)])
async def test_it_waits_through_a_hesitation(room, hesitation):
    heard = await room(None).hears("Set a timer for", *hesitation, "ten minutes.")
    assert [timer["duration_s"] for timer in heard.lamp.timers.listed(0)] == [600]
    assert len(await heard.journal()) == 1


async def test_a_short_word_between_pauses_is_no_hesitation(room):
    heard = await room(None).hears("Make it", 1, "dark", 1, "green.")
    (request,) = await heard.journal()
    assert plain_words(request.text) == ["make", "it", "dark", "green"]


@pytest.mark.parametrize("at_once", [512, 16_000])
async def test_a_sentence_that_goes_on_takes_the_place_of_its_first_part(room, at_once):
    lamp = room(None)
    await lamp.pipeline.ask("red")
    await lamp.hears("Turn off the lamp", 0.45, "in ten minutes.", at_once=at_once)
    assert (lamp.lamp.on, len(lamp.lamp.timers.running), len(await lamp.journal())) == (True, 1, 2)
    await lamp.pipeline.ask("undo")
    assert (lamp.lamp.on, lamp.lamp.timers.running, lamp.lamp.program.name) == (True, (), "Red")


async def test_other_talk_straight_after_a_command_does_not_take_it_back(room):
    heard = await room(None).hears("Fifty percent.", 0.45, "Did you call your mother today?")
    assert heard.lamp.brightness == 50


async def test_overheard_talk_that_began_like_a_command_is_taken_back(room):
    overheard = ("Fifty percent.", 0.45, "of the voters stayed at home last year.")
    assert (await room().hears(WAKE, 0.5, BLUE, 2, *overheard)).lamp.brightness == 100


async def test_a_change_made_while_whisper_works_wins(room, transcriber):
    lamp, loop = room(None), asyncio.get_running_loop()

    class Slow:
        def transcribe(self, utterance):
            off = lambda state, now_ms: state.switched(on=False)  # noqa: E731
            loop.call_soon_threadsafe(lamp.pipeline.change, off)
            return transcriber.transcribe(utterance)

    lamp.pipeline.transcription.use(Slow())
    assert not (await lamp.hears(BLUE)).lamp.on


@pytest.fixture
def clock(monkeypatch):
    """The time of the listener, which moves only when a test moves it."""
    clock = SimpleNamespace(now_s=0)
    for module in (backlog, drafter):
        monkeypatch.setattr(module, "time", SimpleNamespace(monotonic=lambda: clock.now_s))
    return clock


async def test_sound_that_waited_behind_a_stalled_recogniser_is_dropped(room, transcriber, clock):
    lamp, stalls_s = room(None), [20]

    class Stalling:
        def transcribe(self, utterance):
            clock.now_s += stalls_s.pop() if stalls_s else 0
            return transcriber.transcribe(utterance)

    lamp.pipeline.transcription.use(Stalling())
    waited = lamp.sound(1, BLUE, 8, "Turn it off.", 6, "Twenty percent.", 2)
    live = lamp.sound("turn it off.", 1, "Make it green.", 2)

    async def stream():
        for sound, piece in ((waited, RATE_HZ), (live, 512)):
            for start in range(0, len(sound), piece):
                yield sound[start : start + piece]

    await Listener(lamp.pipeline, ChunkAnalyser(None), window_s=8).run(stream())
    assert [request.text for request in await lamp.journal()] == ["Make it green."]


def test_a_listener_that_is_only_a_little_behind_drops_nothing(clock):
    waiting = backlog.Backlog()
    for _ in range(100):
        clock.now_s += 3
        assert not any(waiting.is_stale(piece_s) for piece_s in (1, 1, 0.9, 0.1))


def test_small_delays_that_add_up_make_sound_stale(clock):
    waiting, stale = backlog.Backlog(), []
    for _ in range(9):
        clock.now_s += 2
        stale.append(waiting.is_stale(1))
    assert (stale, waiting.is_stale(0.03)) == ([False] * 7 + [True] * 2, False)


async def test_a_request_with_the_wake_word_takes_one_look(room, transcriber):
    lamp, looks = room(), []

    class Counting:
        def transcribe(self, utterance):
            looks.append(utterance)
            return transcriber.transcribe(utterance)

    lamp.pipeline.transcription.use(Counting())
    assert ((await lamp.hears("Hey Jarvis make it blue.")).lamp.program.name, len(looks)) == (
        "Blue",
        1,
    )


async def test_a_failing_whisper_is_tried_once_and_the_ring_says_so(room):
    lamp, tries = room(), []

    class Broken:
        def transcribe(self, utterance):
            tries.append(utterance)
            raise RuntimeError("out of memory")

    lamp.pipeline.transcription.use(Broken())
    await lamp.hears("Hey Jarvis, make it blue.")
    assert (len(tries), "not_understood" in lamp.states) == (1, True)


async def test_it_shows_that_it_has_not_understood(room):
    heard = await room().hears(WAKE, 0.5, "What is the capital of Portugal?")
    assert heard.states[-3:] == ["not_understood", "open", "off"]


@pytest.mark.slow
async def test_ten_minutes_of_noise_tones_and_talk_change_nothing(room):
    time_s = np.arange(20 * RATE_HZ) / RATE_HZ
    noises = [0.3 * np.sin(2 * np.pi * hz * time_s) for hz in (50, 440, 3000)]
    noises += [np.random.RandomState(1).normal(0, level, len(time_s)) for level in (0.003, 0.2)]
    talk = [np.pad(clip.samples(), 8000) for clip in spoken_clips()]
    lamp = room()
    sound = lamp.sound(*noises, *talk[::2], *(in_room(clip, "a") for clip in talk[1::2]))
    assert len(sound) > 600 * RATE_HZ
    await lamp.hears(sound, at_once=RATE_HZ)
    assert (await lamp.journal(), lamp.states) == ([], ["waiting", "off"])


@pytest.mark.parametrize(
    ("heard", "left"),
    [
        ("Hey Jarvis, turn it off.", "turn it off."),
        ("Page, Javis. 2.5%", "2.5%"),
        ("A. Jar vis - blue", "blue"),
        ("Hey, Jarvis.", ""),
        ("Harvest moon", None),
        ("", None),
    ],
)
def test_the_name_is_found_however_it_is_spelt(heard, left):
    assert after_wake_word(heard, "Hey Jarvis") == left
