"""The `sound` suite times the first sound of a reply, and measures the memory of the voice."""

import contextlib
import os
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import psutil

from lampd.bench.own_daemon import OwnDaemon, without_ollama
from lampd.bench.suite import Findings, Options, Table, named, progress
from lampd.bench.timing import SPREAD_COLUMNS, spread
from lampd.daemon.assembly import build_voice
from lampd.errors import LampError, Unavailable
from lampd.speech.voice.piper import PiperVoice

_TIMED_SPEAKER = Path(__file__).with_name("timed_speaker")
_REQUESTS = (
    "what time is it",
    "wake me at 7:30 am on weekdays",
    "what's my alarm set for",
    "pasta timer for nine minutes",
    "how long is left",
    "what colour is it",
    "cancel all timers and alarms",
    "turn off in twenty minutes",
    "set a timer",
    "what can you do",
)
_IDLE_S = 5
_PATIENCE_S = 60
_MB = 1 << 20
_COLUMN = "Memory, MB"


def measure(options: Options) -> Findings:
    settings = options.settings
    if (voice := build_voice(settings)) is None:
        raise Unavailable("The voice is switched off.", "Unset LAMPD_VOICE.")
    if isinstance(voice, PiperVoice):
        voice.fetch()
    with tempfile.TemporaryDirectory() as folder:
        (notes := Path(folder, "speaker")).touch()
        search_path = filter(None, (str(_TIMED_SPEAKER), os.environ.get("PYTHONPATH")))
        own: dict[str, object] = {"LAMPD_SOUND": "auto", "LAMPD_VOICE": settings.voice}
        own |= {"LAMPD_VOICE_IDLE_S": _IDLE_S}
        own |= {"BENCH_SPEAKER": notes, "PYTHONPATH": os.pathsep.join(search_path)}
        with without_ollama(settings, None, sound=b"", **own) as daemon:
            daemon.until_loaded()
            _until(lambda: _can_speak(daemon), "get a speaker and a voice")
            idle_mb = _resting_mb(daemon)
            cold_ms = _first_sound_ms(daemon, notes, _REQUESTS[0])
            requests = progress(_REQUESTS[: 2 if options.quick else None], "spoken", "reply")
            warm_ms = [_first_sound_ms(daemon, notes, text) for text in requests]
            speaking_mb, after_mb = _memory_mb(daemon), _resting_mb(daemon)
    median_ms, p95_ms = spread(warm_ms)
    figures = {"first_sound_ms": median_ms, "first_sound_p95_ms": p95_ms, "cold_ms": cold_ms}
    figures |= {"idle_mb": idle_mb, "speaking_mb": speaking_mb, "idle_again_mb": after_mb}
    times = [("the voice is loaded", median_ms, p95_ms), ("it is not", cold_ms, None)]
    sizes = [("idle", idle_mb), ("with the voice loaded", speaking_mb), ("idle again", after_mb)]
    return Findings(
        figures=named("sound", figures),
        tables=[
            Table("From a request to the first sound", ("When", *SPREAD_COLUMNS), times),
            Table("The daemon with its voice", ("When", _COLUMN), sizes, [_COLUMN], "No Whisper."),
        ],
        models={"voice": str(settings.voice)},
    )


def _can_speak(daemon: OwnDaemon) -> bool:
    parts = daemon.get("/health")["parts"]
    return all(parts[name]["state"] == "ready" for name in ("speaker", "voice"))


def _first_sound_ms(daemon: OwnDaemon, notes: Path, text: str) -> float:
    """Counts from the request, since the voice may begin before the reply has been sent."""
    notes.write_text("")
    asked_s = time.monotonic()
    if not daemon.say(text)["spoken"]:
        raise LampError(f"The reply to {text!r} has no words.")
    _until(lambda: "ended" in notes.read_text(), "speak")
    began_s = float(notes.read_text().split()[1])
    daemon.say("on")  # this ends the rest of the reply
    time.sleep(0.5)
    return (began_s - asked_s) * 1000


def _resting_mb(daemon: OwnDaemon) -> float:
    _until(lambda: len(daemon.family()) == 1, "let its voice go")
    return _memory_mb(daemon)


def _memory_mb(daemon: OwnDaemon) -> float:
    total = 0
    for process in daemon.family():
        with contextlib.suppress(psutil.NoSuchProcess):
            total += process.memory_info().rss
    return total / _MB


def _until(condition: Callable[[], bool], what: str) -> None:
    give_up_s = time.monotonic() + _PATIENCE_S
    while not condition():
        if time.monotonic() > give_up_s:
            raise LampError(f"The bench's daemon did not {what} in {_PATIENCE_S} s.")
        time.sleep(0.1)
