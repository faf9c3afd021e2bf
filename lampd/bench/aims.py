"""Lists the aims that lampd is held to, and compares the measured figures with them."""

from collections.abc import Mapping

from lampd.bench.suite import Table

_AT_LEAST = {
    "understanding.right_percent": 92,
    "speech.clean.untrained_right_effect_percent": 97,
    "speech.natural.untrained_right_effect_percent": 95,
    "speech.room.untrained_right_effect_percent": 88,
    "speech.speedup": 7,
    "latency.speedup": 5,
}
_AT_MOST = {
    "understanding.wrong_percent": 1.5,
    "speech.room.untrained_wrong_action_percent": 3,
    "speech.noise.ours_wrong_action_percent": 0,
    "latency.p95_ratio": 0.5,
    "latency.text_to_light_p95_ms": 25,
    "latency.help_ratio": 20,
    "latency.say_ratio": 20,
    "latency.ten_times_scenes_ratio": 2,
    "latency.ten_times_journal_ratio": 2,
    "latency.ten_times_saved_ratio": 2,
    "latency.start_to_light_ms": 2000,
    "render.cpu_percent": 6,
    "render.layers.cpu_percent": 8,
    "render.music.cpu_percent": 8,
    "music.beat_p95_ms": 60,
    "sound.first_sound_p95_ms": 500,
    "memory.rss_mb": 450,
}


def beside_aims(figures: Mapping[str, float]) -> Table:
    rows = []
    for name, aim in (_AT_LEAST | _AT_MOST).items():
        if (value := figures.get(name)) is not None:
            side, is_met = ("least", value >= aim) if name in _AT_LEAST else ("most", value <= aim)
            rows.append((name, value, f"at {side} {aim}", "yes" if is_met else "NO"))
    return Table("Aims", ("Figure", "Measured", "Aim", "Met"), rows)
