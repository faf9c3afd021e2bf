"""Plays the wake word and a request in one breath to the listener, and talk that has neither.

The listener counts its pauses in sound, so the sound is played faster than real time.
"""

import asyncio
import contextlib
import itertools
from collections.abc import AsyncIterator, Iterable, Iterator
from typing import NamedTuple

import numpy as np

from lampd.bench.clips import WITH_WAKE_WORD, Clip, even_sample, human_clips, spoken_clips
from lampd.bench.listening_lamp import ListeningLamp
from lampd.bench.room_noise import MARGIN_S, in_room, noises, with_margins
from lampd.bench.suite import Cell, Findings, Options, Table, named, progress
from lampd.bench.transcript_effect import Effect, effect_of, percent_of
from lampd.daemon.assembly import build_ollama
from lampd.daemon.history import RequestRecord
from lampd.daemon.listening.listener import Listener
from lampd.errors import Unavailable
from lampd.speech.audio.chunks import ChunkAnalyser
from lampd.speech.audio.samples import RATE_HZ, Samples
from lampd.speech.audio.voice_detector import CHUNK_SAMPLES
from lampd.speech.hearing import NOTHING_HEARD, Hearing
from lampd.speech.transcriber import Transcriber

_WAKE_WORD = "hey_jarvis"
_SAID_AS = "Hey Jarvis"
_ROOM_BEFORE_S = 2
_ROOM_AFTER_S = 1
_ALL_TALK_S = 3600
_TALK_S_A_CLIP = 4


class _Heard(NamedTuple):
    wakes: int
    requests: list[RequestRecord]


def measure(options: Options, transcriber: Transcriber) -> Findings:
    return asyncio.run(_measure(options, transcriber))


async def _measure(options: Options, transcriber: Transcriber) -> Findings:
    figures: dict[str, float] = {}
    rows: list[tuple[Cell, ...]] = []
    async with contextlib.aclosing(build_ollama(options.settings)) as ollama:
        lamp = ListeningLamp(options.settings, ollama)
        clips = even_sample(spoken_clips(WITH_WAKE_WORD), options.clips)
        for condition, noise_db in (("clean", None), ("room_20_db", 20), ("room", 10)):
            effects: list[Effect] = []
            woke = 0
            for clip in progress(clips, f"speech.wake.{condition}", "clip"):
                heard = await _play(lamp, transcriber, [_with_time_around(clip, noise_db)])
                said = clip.text.removeprefix(_SAID_AS).lstrip(", ")
                effects.append(effect_of(lamp.composer, said, _last_hearing(heard)))
                woke += bool(heard.wakes or heard.requests)
            shares = {
                "woke_percent": 100 * woke / len(clips),
                "right_effect_percent": percent_of("right", effects),
                "wrong_action_percent": percent_of("wrong", effects),
            }
            figures |= named(f"speech.wake.{condition}", shares)
            rows.append((condition, *shares.values()))
        talk_s = options.clips * _TALK_S_A_CLIP if options.clips else _ALL_TALK_S
        heard = await _play(lamp, transcriber, _talk_and_noise(talk_s))
    changes = sum(request.has_changed for request in heard.requests)
    hourly = {"false_wakes_an_hour": heard.wakes, "false_actions_an_hour": changes}
    figures |= named("speech.wake", {name: count * 3600 / talk_s for name, count in hourly.items()})
    note = (
        f"In {talk_s / 60:.0f} minutes of talk and noise with no wake word, the lamp woke "
        f"{heard.wakes} times and acted {changes} times."
    )
    columns = ("Sound", "Woke, %", "Right effect, %", "Wrong action, %")
    table = Table("The wake word and a request in one breath", columns, rows, columns[2:3], note)
    return Findings(figures=figures, tables=[table])


async def _play(lamp: ListeningLamp, transcriber: Transcriber, sounds: Iterable[Samples]) -> _Heard:
    pipeline, states = await lamp.new_pipeline(), []
    requests: list[RequestRecord] = []
    pipeline.transcription.use(transcriber)
    pipeline.history.listeners.append(requests.append)
    status = pipeline.listening_status
    status.listeners.append(lambda: states.append(status.state))
    listener = Listener(pipeline, ChunkAnalyser(_WAKE_WORD), window_s=0)

    async def stream() -> AsyncIterator[Samples]:
        for sound in sounds:
            start = 0
            while start < len(sound):
                await asyncio.gather(*listener.answering)
                size = CHUNK_SAMPLES * (4 if listener.is_resting() else 1)
                yield sound[start : start + size]
                start += size

    await listener.run(stream())
    pipeline.stop()
    return _Heard([state for state, _ in itertools.groupby(states)].count("listening"), requests)


def _last_hearing(heard: _Heard) -> Hearing:
    if not (heard.requests and (meaning := heard.requests[-1].meaning)):
        return NOTHING_HEARD
    return Hearing.of(heard.requests[-1].text, meaning.heard)


def _with_time_around(clip: Clip, noise_db: float | None) -> Samples:
    """The wake word's model needs some seconds to get used to a room."""
    samples = clip.samples()
    sound = in_room(samples, clip.file.name, noise_db) if noise_db else with_margins(samples)
    room = sound[: round(MARGIN_S * RATE_HZ)]
    before, after = (np.resize(room, s * RATE_HZ) for s in (_ROOM_BEFORE_S, _ROOM_AFTER_S))
    return np.concatenate([before, sound, after])


def _talk_and_noise(length_s: float) -> Iterator[Samples]:
    """Each pass through the clips has other rooms, and most of the talk is about lamps."""
    clips = spoken_clips()
    with contextlib.suppress(Unavailable):
        clips += human_clips()
    talk = [clip.samples() for clip in clips]
    left = round(length_s * RATE_HZ)
    for number, samples in enumerate(itertools.cycle(talk)):
        seed = f"talk {number}"
        sound = in_room(samples, seed, (10, 20, 40)[number % 3])
        for piece in (sound, *noises(seed)) if number % 40 == 0 else (sound,):
            yield piece[:left]
            if (left := left - len(piece)) <= 0:
                return
