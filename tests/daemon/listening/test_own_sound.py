"""The real ears and the real Whisper, in a room where the lamp's own speaker is heard."""

import asyncio

import numpy as np
import pytest

from lampd.bench.room_noise import MARGIN_S, in_room
from lampd.daemon.listening.listener import Listener
from lampd.speech.audio import chimes
from lampd.speech.audio.chunks import ChunkAnalyser
from lampd.speech.audio.clip import Clip
from lampd.speech.audio.samples import RATE_HZ


async def listen(lamp, sound, source, start_s, end_s, *, wake_word="hey_jarvis", asks=False):
    """The lamp plays `source` between the two times, and the microphone gives `sound`."""
    status = lamp.pipeline.listening_status
    # All of it has arrived before the listener begins, as when that has fallen far behind.
    status.own_sound.arrived(start_s)
    with status.own_sound.playing(source):
        status.own_sound.arrived(end_s - start_s)

    async def stream():
        for start in range(0, len(sound), 1024):
            await asyncio.gather(*listener.answering)
            if asks and start <= end_s * RATE_HZ < start + 1024:
                status.on_question()
            yield sound[start : start + 1024]

    listener = Listener(lamp.pipeline, ChunkAnalyser(wake_word), window_s=8)
    await listener.run(stream())
    return [request.text for request in await lamp.journal()]


def across_the_room(sound, noise_db):
    return in_room(sound, "a", noise_db)[round(MARGIN_S * RATE_HZ) :]


def heard(chime):
    return Clip.from_pcm(chime.clip().pcm(RATE_HZ), RATE_HZ).samples


@pytest.mark.parametrize(
    ("words", "wake_word", "delay_s"),
    [
        ("Turn it off.", None, 0),
        ("Say this. Turn it off.", None, 0.9),
        ("Reminder. Hey Jarvis, turn it off.", "hey_jarvis", 0.2),
    ],
)
async def test_it_does_not_obey_its_own_voice(room, words, wake_word, delay_s):
    lamp = room(wake_word)
    sound = across_the_room(lamp.sound(1 + delay_s, words, 1.5, "Hey Jarvis, make it blue.", 1), 15)
    end_s = 1 + len(lamp.sound(words)) / RATE_HZ
    requests = await listen(lamp, sound, words, 1, end_s, wake_word=wake_word)
    assert (len(requests), lamp.lamp.on, lamp.lamp.program.name) == (1, True, "Blue")


@pytest.mark.parametrize(("asks", "timers"), [(True, 1), (False, 0)])
async def test_the_answer_to_a_question_needs_no_wake_word(room, asks, timers):
    lamp, question = room(), "For how long? Say five minutes."
    await lamp.pipeline.ask("set a timer")
    end_s = 1 + len(lamp.sound(question)) / RATE_HZ
    sound = lamp.sound(1, question, 0.6, "Ten minutes.", 1)
    await listen(lamp, sound, question, 1, end_s, asks=asks)
    assert [timer.duration_ms for timer in lamp.lamp.timers.running] == [600_000] * timers


async def test_the_wake_word_interrupts_the_voice_and_is_marked_once(room):
    lamp, wakes = room(), []
    lamp.pipeline.listening_status.on_wake = lambda: wakes.append(True)
    sound = lamp.sound(1, "Hey Jarvis.", 1.2, "Make it blue.", 1)
    await listen(lamp, sound, "A long answer.", 0.9, 1.3 + len(lamp.sound("Hey Jarvis.")) / RATE_HZ)
    assert (wakes, lamp.lamp.program.name) == ([True], "Blue")


@pytest.mark.parametrize("chime", [chimes.TIMER, chimes.ALARM], ids=["timer", "alarm"])
async def test_stop_is_heard_over_a_chime_that_is_ten_times_as_loud(room, chime):
    lamp = room()
    await lamp.pipeline.ask("a timer for one second")
    await asyncio.sleep(1.05)
    ringing = across_the_room(lamp.sound(1, heard(chime), 2), 40)
    ringing *= 0.8 / abs(ringing).max()
    stop = lamp.sound(1.05, "Stop.", 9)[: len(ringing)]
    await listen(lamp, ringing + stop * 0.08 / abs(stop).max(), chime, 1, 1 + chime.clip().length_s)
    assert not lamp.lamp.timers.is_ringing


@pytest.mark.parametrize("chime", [chimes.WAKE_CUE, chimes.TIMER, chimes.ALARM])
def test_the_filter_takes_a_chime_out_of_a_stream_and_leaves_other_sound(chime):
    def kept(sound):
        stream, pieces = chimes.ChimeFilter(), np.array_split(sound, 37)
        return (
            np.concatenate([stream.without(chime, piece) for piece in pieces]).std() / sound.std()
        )

    assert kept(heard(chime)) < 0.05
    assert kept(np.random.default_rng(0).normal(0, 0.1, RATE_HZ).astype(np.float32)) > 0.85
