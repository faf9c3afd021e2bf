"""Times each beat from the moment that it reaches the microphone to its frame at a DDP output.

A real daemon listens for the wake word meanwhile, and its microphone plays a tune in real time.
"""

import contextlib
import math
import time
from collections.abc import Iterator

import numpy as np

from lampd.bench.ddp_receiver import DdpReceiver
from lampd.bench.music.tunes import Tune, played_in_room, tune
from lampd.bench.own_daemon import OwnDaemon, without_ollama
from lampd.bench.room_noise import as_pcm
from lampd.bench.suite import Findings, Options, Table, named, progress
from lampd.bench.timing import SPREAD_COLUMNS, spread
from lampd.errors import Unavailable
from lampd.light.oklab import Floats
from lampd.light.program import Program
from lampd.looks.compact import expand
from lampd.speech.audio.samples import RATE_HZ

# No block of sound and no frame keeps step with this tempo, so the beats meet them in all phases.
_TEMPO = 127
_PULSING = "solid #800 +music"
# A beat has shown once the light has risen by this share of its full level.
_RISE = 0.2
_MISSED_AFTER_S = 0.25
_SETTLES_S = 2
_COSTS = {
    "still": "solid #800",
    "rainbow": "rainbow",
    "bars": "music_bars",
    "ripples": "music_ripples",
    "pulsing_fire": "fire +music",
}


def measure(options: Options) -> Findings:
    played = played_in_room(tune("house", _TEMPO))
    timed_s, cost_s = (3, 0.5) if options.quick else (25, 5)
    pcm = as_pcm(played.samples).tobytes()
    with (
        contextlib.closing(DdpReceiver()) as leds,
        without_ollama(options.settings, sound=pcm, LAMPD_OUTPUTS=leds.url) as daemon,
    ):
        daemon.until_loaded()
        _play(daemon, expand("Pulse", [_PULSING]), _SETTLES_S)
        leds.forget()
        time.sleep(timed_s)
        delays_ms = list(beat_delays_ms(played, daemon.sound_began_s(), *leds.brightness()))
        costs = {
            name: _cpu_percent(daemon, expand(name, [_COSTS[name]]), cost_s)
            for name in progress(_COSTS, "music")
        }
    if not (shown_ms := [delay for delay in delays_ms if math.isfinite(delay)]):
        raise Unavailable("No beat changed the light.", "Run `lampd doctor`.")
    median_ms, p95_ms = spread(shown_ms)
    figures = {
        "beat_ms": median_ms,
        "beat_p95_ms": p95_ms,
        "beat_worst_ms": max(shown_ms),
        "beats_played": len(delays_ms),
        "beats_shown": len(shown_ms),
    } | {f"{name}_cpu_percent": percent for name, percent in costs.items()}
    delay = Table(
        "Beat to light",
        ("Tune", *SPREAD_COLUMNS),
        [("house, in a noisy room", median_ms, p95_ms)],
        note=f"Of the {len(shown_ms)} beats in {len(delays_ms)} that showed.",
    )
    columns = ("Light", "Of one core, %")
    note = "The whole daemon, which also listens for the wake word and drives a DDP output."
    cost = Table("While music plays", columns, [*costs.items()], columns[1:], note)
    return Findings(figures=named("music", figures), tables=[delay, cost])


def beat_delays_ms(played: Tune, began_s: float, came_s: Floats, levels: Floats) -> Iterator[float]:
    """Yields the delay of each beat of a looped tune, or infinity for one that did not show."""
    if not len(came_s):
        return
    loop_s = len(played.samples) / RATE_HZ
    loops = np.arange((came_s[-1] - began_s) // loop_s + 1)[:, None]
    for beat_s in (began_s + loops * loop_s + played.beats_s).ravel():
        if came_s[0] < beat_s < came_s[-1] - _MISSED_AFTER_S:
            after = np.searchsorted(came_s, beat_s)
            has_risen = levels[after:] >= levels[after - 1] + _RISE * levels.max()
            late_s = came_s[after:][has_risen] - beat_s
            yield 1000 * late_s[0] if len(late_s) and late_s[0] < _MISSED_AFTER_S else math.inf


def _play(daemon: OwnDaemon, program: Program, seconds: float) -> None:
    daemon.post("/program", program.to_dict())
    time.sleep(seconds)


def _cpu_percent(daemon: OwnDaemon, program: Program, seconds: float) -> float:
    _play(daemon, program, seconds / 5)
    used_s = daemon.used_s()
    time.sleep(seconds)
    return 100 * (daemon.used_s() - used_s) / seconds
