"""Listens to the microphone for a few seconds, and judges its level. No sound is kept."""

import asyncio
import contextlib
import os
import sys
import time
from collections.abc import Callable, Iterator, Sequence

from lampd.cli.doctor.finding import Finding, FindingState
from lampd.cli.doctor.running_daemon import RunningDaemon, daemon_level, find_daemon
from lampd.daemon.health import Part
from lampd.errors import Unavailable
from lampd.settings import Settings
from lampd.speech.audio.level import SoundLevel, level_of
from lampd.speech.audio.microphone import open_microphone

_BLOCK_S = 0.1
_BLOCKS = 40
# Many devices click as they open.
_SETTLING_S = 0.2
_SILENT_DBFS = -85
_QUIET_DBFS = -45
_CLIPPED_PERCENT = 0.1
_METER_DBFS = -70
_METER_WIDTH = 35
_METER_LINE_WIDTH = _METER_WIDTH + 40
_STOP_DAEMON = "To see its level, stop the daemon first."
_MIXER = "in `alsamixer` (F6 picks the card, F4 shows capture)"


def check_microphone(settings: Settings) -> Iterator[Finding]:
    if settings.speech == "none":
        yield Finding("microphone", "skipped", "Speech is switched off.")
        return
    daemon = find_daemon(settings)
    theirs = daemon.parts.get("microphone") if daemon else None
    is_marked = os.path.lexists(settings.state_dir / "muted")
    if is_marked or (theirs and theirs.detail.startswith("Muted")):
        cure = "Run `lampd unmute`" + ("." if daemon else " once the daemon runs.")
        yield Finding("microphone", "warning", "It is muted, so it was not opened.", cure)
    elif theirs and theirs.state == "ready":
        yield _check_through_daemon(settings, theirs)
    else:
        yield (ours := _check_directly(settings, daemon, theirs))
        # The daemon may fail where we do not, as when its user is not in the audio group.
        if theirs and theirs.state == "missing" and theirs.detail != ours.detail:
            yield Finding("microphone.daemon", "fault", theirs.detail, theirs.cure)


def _check_through_daemon(settings: Settings, theirs: Part) -> Finding:
    """ALSA lets one program record at a time, so the daemon is asked what it hears."""
    levels = []
    with _meter() as show:
        for _ in range(_BLOCKS):
            if (level := daemon_level(settings)) is None:
                detail = f"The daemon holds it, and does not tell its level. {theirs.detail}"
                return Finding("microphone", "skipped", detail, _STOP_DAEMON)
            levels.append(show(level))
            time.sleep(_BLOCK_S)
    device = theirs.detail.removeprefix("Listening to ").rpartition(", ")[0]
    return judge(f"{device}, which the daemon holds,", levels)


def _check_directly(
    settings: Settings, daemon: RunningDaemon | None, theirs: Part | None
) -> Finding:
    try:
        return asyncio.run(_listen(settings.microphone))
    except Unavailable as failure:
        if daemon and not daemon.lets_us_in:
            detail = f"{failure.cause} The daemon may hold it, but this user lacks its token."
            return Finding("microphone", "skipped", detail, _STOP_DAEMON)
        if theirs and theirs.state == "off":
            detail = f"The daemon uses none. {failure.cause}"
            return Finding("microphone", "skipped", detail, failure.cure)
        return Finding.fault("microphone", failure)


async def _listen(name: str | None) -> Finding:
    async with open_microphone(name) as microphone:
        await microphone.block(_SETTLING_S)
        with _meter() as show:
            levels = [
                show(level_of(await microphone.block(_BLOCK_S), microphone.channels))
                for _ in range(_BLOCKS)
            ]
    return judge(f"{microphone.name} at {microphone.rate_hz} Hz", levels)


@contextlib.contextmanager
def _meter() -> Iterator[Callable[[SoundLevel], SoundLevel]]:
    """Shows a level meter on one line of the terminal, and wipes it at the end."""

    def draw(line: str, width: int = _METER_LINE_WIDTH) -> None:
        if sys.stderr.isatty():
            print(f"\r{line:<{width}}", end="", file=sys.stderr, flush=True)

    def show(level: SoundLevel) -> SoundLevel:
        bar = "#" * round(_METER_WIDTH * (1 - level.rms_dbfs / _METER_DBFS))
        clip = " CLIP" if level.clipped_share else ""
        draw(f"Speak to the lamp now  [{bar:<{_METER_WIDTH}}] {level.rms_dbfs:3.0f} dBFS{clip}")
        return level

    try:
        yield show
    finally:
        draw("")
        draw("", width=0)  # back to the start of the line


def judge(device: str, levels: Sequence[SoundLevel]) -> Finding:
    """Judges the levels. A quiet microphone is only a warning, since perhaps nobody spoke."""
    loudest = max(level.rms_dbfs for level in levels)
    clipped = 100 * sum(level.clipped_share for level in levels) / len(levels)
    figures = {
        "level_dbfs": round(loudest, 1),
        "noise_dbfs": round(min(level.rms_dbfs for level in levels), 1),
        "peak_dbfs": round(max(level.peak_dbfs for level in levels), 1),
        "clipped_percent": round(clipped, 2),
    }

    def found(state: FindingState, verdict: str, cure: str | None = None) -> Finding:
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
