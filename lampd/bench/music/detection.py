"""Counts the beats that the analyser finds and invents, in tunes that play in a noisy room."""

from typing import NamedTuple

import numpy as np

from lampd.bench.music.tunes import Tune, played_in_room, tune
from lampd.bench.suite import Findings, Options, Table, named
from lampd.speech.audio.music.analyser import MusicAnalyser
from lampd.speech.audio.samples import RATE_HZ

TEMPOS = {
    "house": (100, 128, 174),
    "rock": (80, 120, 160),
    "hip hop": (75, 95),
    "piano": (70, 110, 140),
    "strings": (80,),
}
# The analyser starts in the middle of the music, and has yet to learn its level.
_SETTLES_S = 1.2
_FOUND_WITHIN_S = 0.06


class BeatCount(NamedTuple):
    beats: int
    found: int
    false: int


def count_beats(played: Tune) -> BeatCount:
    steps = MusicAnalyser().hear(played.samples)
    lengths_s = np.array([step.length_s for step in steps])
    ends_s = len(played.samples) / RATE_HZ - lengths_s.sum() + lengths_s.cumsum()
    found_s = ends_s[[step.begins_beat for step in steps]]
    late_s = found_s[:, None] - played.beats_s
    matches = (late_s > 0) & (late_s <= _FOUND_WITHIN_S)
    counted = played.beats_s > _SETTLES_S
    false = ~matches.any(axis=1) & (found_s > _SETTLES_S)
    return BeatCount(
        int(counted.sum()), int(matches[:, counted].any(axis=0).sum()), int(false.sum())
    )


def measure(options: Options) -> Findings:
    counts = {
        f"{style}, {tempo} a minute": count_beats(
            played_in_room(tune(style, tempo, 2 if options.quick else 8))
        )
        for style, tempos in TEMPOS.items()
        for tempo in (tempos[:1] if options.quick else tempos)
    }
    beats, found, false = map(sum, zip(*counts.values(), strict=True))
    figures = {"beats": beats, "found_percent": 100 * found / beats, "false_beats": false}
    rows = [(name, *count) for name, count in counts.items()]
    table = Table("Beats in a noisy room", ("Tune", "Beats", "Found", "False"), rows)
    return Findings(figures=named("music", figures), tables=[table])
