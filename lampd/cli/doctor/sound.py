"""Checks that the voice can speak, and plays a chime on the speaker."""

import asyncio
import time
from collections.abc import Iterator

from lampd.cli.doctor.finding import Finding
from lampd.cli.doctor.running_daemon import daemon_part
from lampd.daemon.assembly import build_voice
from lampd.errors import Unavailable
from lampd.settings import Settings
from lampd.speech.audio import chimes
from lampd.speech.audio.speaker import Speaker
from lampd.speech.voice import Voice

_SENTENCE = "The lamp can speak."
_GENTLY = 0.1


def check_speaker(settings: Settings) -> Iterator[Finding]:
    """Having no speaker is only a warning, unless the settings name one."""
    if not settings.sound:
        return
    theirs = daemon_part(settings, "speaker")
    try:
        device = asyncio.run(_chime(Speaker(settings.sound)))
    except Unavailable as failure:
        if theirs and theirs.state == "ready":
            yield Finding("speaker", "ok", f"The daemon holds {theirs.detail}")
        elif settings.sound.lower() == "auto":
            detail = f"{failure.cause} The panel shows the answers."
            yield Finding("speaker", "warning", detail, f"{failure.cure} Or set LAMPD_SOUND=off.")
        else:
            raise
        return
    yield Finding("speaker", "ok", f"A chime was played on {device}.")
    if theirs and theirs.state == "missing":  # its user may not be in the audio group
        yield Finding("speaker.daemon", "warning", theirs.detail, theirs.cure)


async def _chime(speaker: Speaker) -> str:
    try:
        device = await speaker.open()
        await speaker.play(chimes.TIMER.clip(), _GENTLY)
        return device
    finally:
        await speaker.worker.end()


def check_voice(settings: Settings) -> Iterator[Finding]:
    """The voice is optional, so one that was never set up is only a warning."""
    voice = build_voice(settings)
    if voice and (voice.is_set_up() or settings.sound):
        try:
            yield asyncio.run(_speak(voice))
        except Unavailable as failure:
            if voice.is_set_up():
                raise
            yield Finding("voice", "warning", failure.cause, failure.cure)


async def _speak(voice: Voice) -> Finding:
    try:
        name = await voice.set_up() if voice.is_set_up() else ""  # the doctor downloads nothing
        await voice.load()
        started_s = time.monotonic()
        clip = await voice.synthesize(_SENTENCE)
        took_s = time.monotonic() - started_s
    finally:
        await voice.unload_if_idle(0)
    if not clip.trimmed().length_s:
        raise Unavailable(f"The voice gives only silence: {name}.", "Check LAMPD_VOICE.")
    detail = f"{name}. It made {clip.length_s:.1f} s of speech in {took_s:.2f} s."
    return Finding("voice", "ok", detail, figures={"took_s": round(took_s, 3)})
