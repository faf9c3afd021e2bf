"""Listens to the microphone for a few seconds, and judges its level. No sound is kept."""

import asyncio
import os
import sys
from collections.abc import Iterator, Sequence

from lampd.audio.level import Level, level_of
from lampd.audio.microphone import Microphone, open_microphone
from lampd.doctor.finding import Finding, State
from lampd.doctor.running import daemon_part
from lampd.errors import Unavailable
from lampd.health import Part
from lampd.settings import Settings

_BLOCK_S = 0.1
_BLOCKS = 40
# Many devices click as they open.
_SETTLING_BLOCKS = 2
_SILENT_DBFS = -85
_QUIET_DBFS = -45
_CLIPPED_PERCENT = 0.1
_METER_DBFS = -70
_METER_WIDTH = 35
_MIXER = "in `alsamixer` (F6 picks the card, F4 shows capture)"


def check_microphone(settings: Settings) -> Iterator[Finding]:
    if settings.speech == "none":
        yield Finding("microphone", "skipped", "Speech is switched off.")
        return
    theirs = daemon_part(settings, "microphone")
    is_marked = os.path.lexists(settings.state_dir / "muted")
    if is_marked or (theirs and theirs.detail.startswith("Muted")):
        cure = "Run `lampd unmute`" + ("." if theirs else " once the daemon runs.")
        yield Finding("microphone", "warning", "It is muted, so it was not opened.", cure)
        return
    try:
        yield asyncio.run(_listen(settings.microphone, theirs))
    except Unavailable as failure:
        if theirs and theirs.state == "ready":
            yield _held(theirs)
        elif theirs and theirs.state == "off":
            detail = f"The daemon uses none. {failure.cause}"
            yield Finding("microphone", "skipped", detail, failure.cure)
        else:
            raise
    else:
        if theirs and theirs.state == "missing":  # as when its user is not in the audio group
            yield Finding("microphone.daemon", "fault", theirs.detail, theirs.cure)


def _held(theirs: Part) -> Finding:
    detail = f"It is busy, because the daemon holds it. {theirs.detail}"
    return Finding("microphone", "ok", detail, "To see its level, stop the daemon first.")


async def _listen(name: str | None, theirs: Part | None) -> Finding:
    async with open_microphone(name) as microphone:
        # PortAudio does not list a busy device, so the default may now be another one.
        if theirs and theirs.state == "ready" and microphone.name not in theirs.detail:
            return _held(theirs)
        levels = await _measure(microphone)
    return judge(f"{microphone.name} at {microphone.rate_hz} Hz", levels)


async def _measure(microphone: Microphone) -> list[Level]:
    levels = []
    try:
        for _ in range(_SETTLING_BLOCKS + _BLOCKS):
            levels.append(level_of(await microphone.block(_BLOCK_S), microphone.channels))
            _show(f"Speak to the lamp now  {_meter(levels[-1])}")
    finally:
        _show("")
    return levels[_SETTLING_BLOCKS:]


def _meter(level: Level) -> str:
    bar = "#" * round(_METER_WIDTH * (1 - level.rms_dbfs / _METER_DBFS))
    return (
        f"[{bar:<{_METER_WIDTH}}] {level.rms_dbfs:3.0f} dBFS{' CLIP' * (level.clipped_share > 0)}"
    )


def _show(line: str) -> None:
    if sys.stderr.isatty():
        print(f"\r{line}\033[K", end="", file=sys.stderr, flush=True)


def judge(device: str, levels: Sequence[Level]) -> Finding:
    """Nobody may have spoken, so a quiet microphone is only a warning."""
    loudest = max(level.rms_dbfs for level in levels)
    clipped = 100 * sum(level.clipped_share for level in levels) / len(levels)
    figures = {
        "level_dbfs": round(loudest, 1),
        "noise_dbfs": round(min(level.rms_dbfs for level in levels), 1),
        "peak_dbfs": round(max(level.peak_dbfs for level in levels), 1),
        "clipped_percent": round(clipped, 2),
    }

    def found(state: State, verdict: str, cure: str | None = None) -> Finding:
        return Finding("microphone", state, f"{device} {verdict}.", cure, figures)

    if loudest < _SILENT_DBFS:
        cure = f"Check its mute switch, turn capture on {_MIXER}, or set LAMPD_MICROPHONE."
        return found("fault", "is silent", cure)
    if clipped > _CLIPPED_PERCENT:
        cure = f"Lower its gain {_MIXER}, then run `sudo alsactl store`."
        return found("fault", f"is clipping, in {clipped:.1f}% of its samples", cure)
    if loudest < _QUIET_DBFS:
        cure = f"If you were speaking, move it nearer or raise its gain {_MIXER}."
        return found("warning", f"is too quiet, at {loudest:.0f} dBFS", cure)
    return found("ok", f"reached a level of {loudest:.0f} dBFS")
