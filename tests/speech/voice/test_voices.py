import asyncio
import contextlib

import numpy as np
import pytest
from wyoming.audio import AudioChunk, AudioStart, AudioStop
from wyoming.error import Error
from wyoming.event import async_read_event, async_write_event
from wyoming.info import Attribution, Describe, Info, TtsProgram
from wyoming.tts import Synthesize

from lampd.daemon.assembly import build_voice
from lampd.errors import BadInput, Unavailable
from lampd.settings import load_settings
from lampd.speech.audio.clip import Clip
from tests.support.daemon import result_of
from tests.support.parts import free_port

STEREO = AudioChunk(22_050, 2, 2, np.full(441, 8192, "<i2").repeat(2).tobytes())
INFO = Info(tts=[TtsProgram("piper", Attribution("", ""), True, None, None, [])])


def voice_named(name, **given):
    return build_voice(load_settings({"LAMPD_VOICE": str(name)} | given))


@contextlib.asynccontextmanager
async def server(*replies):
    """Gives a voice, and the list of what its server is asked to say."""
    asked = []

    async def serve(reader, writer):
        event = await async_read_event(reader)
        asked.extend([] if Describe.is_type(event.type) else [Synthesize.from_event(event)])
        for reply in (INFO,) if Describe.is_type(event.type) else replies:
            await async_write_event(reply.event(), writer)
        writer.close()

    async with await asyncio.start_server(serve, "127.0.0.1", port := free_port()):
        yield voice_named(f"tcp://127.0.0.1:{port}/en_GB-cori-high"), asked


async def test_a_wyoming_server_speaks_with_the_voice_that_is_named():
    async with server(AudioStart(22_050, 2, 2), STEREO, STEREO, AudioStop()) as (voice, asked):
        assert (await voice.set_up()).startswith("piper at tcp://")
        clip = await voice.synthesize("Hello.")
    assert (clip.length_s, {*clip.samples}) == (0.04, {0.25})
    assert [(one.text, one.voice.name) for one in asked] == [("Hello.", "en_GB-cori-high")]


@pytest.mark.parametrize(
    ("replies", "cause"),
    [
        ([Error("no such voice")], "no such voice"),
        ([STEREO], "hung up"),
        ([AudioStop()], "no sound"),
        ([AudioChunk(0, 2, 1, b"ab")], "usual rate"),
        ([AudioChunk(8000, 2, 1, bytes(1_000_000))], "over 60 s"),
    ],
)
async def test_a_wyoming_server_that_fails_is_named(replies, cause):
    async with server(*replies) as (voice, _):
        with pytest.raises(Unavailable, match=f"{cause}.*LAMPD_VOICE"):
            await voice.synthesize("Hello.")


def test_the_address_of_a_voice():
    assert load_settings({"LAMPD_VOICE": "tcp://nas/amy"}).voice == "tcp://nas:10200/amy"
    with pytest.raises(BadInput, match="LAMPD_VOICE"):
        load_settings({"LAMPD_VOICE": "http://nas"})


async def test_a_voice_that_is_missing_or_damaged_is_named(tmp_path):
    voice = voice_named(model := tmp_path / "mine.onnx")
    with pytest.raises(Unavailable, match="is not there"):
        await voice.set_up()
    model.write_text("damaged")
    (tmp_path / "mine.onnx.json").write_text("{}")
    with pytest.raises(Unavailable, match="cannot be loaded"):
        await voice.synthesize("Hello.")


async def test_the_voices_process_sends_no_telemetry(tmp_path, monkeypatch):
    tell = 'import os; raise ImportError("disabled=" + os.environ.get("ORT_DISABLE_TELEMETRY", ""))'
    (tmp_path / "onnxruntime.py").write_text(tell)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=":")
    monkeypatch.delenv("ORT_DISABLE_TELEMETRY")
    for name in ("mine.onnx", "mine.onnx.json"):
        (tmp_path / name).touch()
    with pytest.raises(Unavailable, match="disabled=1"):
        await voice_named(tmp_path / "mine.onnx").load()


async def test_the_voice_that_is_set_up_speaks_and_a_text_given_up_on_is_not_heard(voice, tmp_path):
    name, cache = "en_US-ljspeech-medium", {"LAMPD_CACHE_DIR": tmp_path}
    assert result_of("setup", "voice", LAMPD_VOICE=name, **cache) == {"voice": [name]}
    piper = voice_named(name, **cache)
    try:
        await piper.load()
        long = asyncio.create_task(
            piper.synthesize("This sentence is a good deal longer than that.")
        )
        await asyncio.sleep(0.01)
        long.cancel()
        assert 0.1 < (await piper.synthesize("Yes.")).trimmed().length_s < 1.2
    finally:
        await piper.unload_if_idle(0)


def test_a_clip_keeps_its_pitch_and_length_at_a_devices_rate():
    tone = Clip(np.sin(2 * np.pi * 440 * np.arange(11_025) / 22_050).astype(np.float32), 22_050)
    played = Clip.from_pcm(tone.pcm(48_000, channels=2, gain=0.5), 48_000, channels=2)
    assert (played.length_s, abs(np.fft.rfft(played.samples)).argmax() * 2) == (0.5, 440)
    assert played.samples.std() == pytest.approx(tone.samples.std() / 2, rel=0.01)
