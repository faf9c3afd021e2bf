import io
import wave

import numpy as np
import pytest

from lampd.errors import BadInput, TooLarge
from lampd.speech.audio.samples import Resampler, read_audio
from tests.support.voice import encode, silence


def pitch_hz(samples):
    return np.abs(np.fft.rfft(samples)).argmax() * 16_000 / len(samples)


@pytest.mark.parametrize(
    ("rate_hz", "channels"), [(8000, 1), (16_000, 1), (44_100, 2), (48_000, 6)]
)
def test_a_stream_is_mixed_down_and_resampled_without_aliasing(rate_hz, channels):
    time_s = np.arange(rate_hz) / rate_hz
    sound = np.sin(2 * np.pi * 440 * time_s) + (rate_hz > 30_000) * np.sin(
        2 * np.pi * 13_000 * time_s
    )
    pcm = np.repeat((sound * 8192).astype(np.int16)[:, None], channels, axis=1)
    resampler = Resampler()

    samples = np.concatenate(
        [resampler.from_pcm(chunk.tobytes(), rate_hz, channels) for chunk in np.split(pcm, 25)]
    )

    assert len(samples) == pytest.approx(16_000, abs=50)
    assert pitch_hz(samples) == pytest.approx(440, abs=2)
    assert samples.std() == pytest.approx(0.25 / 2**0.5, rel=0.02)


def test_a_channel_that_is_wired_the_wrong_way_round_does_not_cancel_the_other():
    tone = (np.sin(2 * np.pi * 440 * np.arange(44_100) / 44_100) * 8192).astype(np.int16)

    def heard(sign):
        pcm, file = np.stack([tone, sign * tone], axis=1).tobytes(), io.BytesIO()
        with wave.open(file, "wb") as writer:
            writer.setparams((2, 2, 44_100, 0, "NONE", ""))
            writer.writeframes(pcm)
        return read_audio(file.getvalue()), Resampler().from_pcm(pcm, 44_100, 2)

    for clean, inverted in zip(heard(1), heard(-1), strict=True):
        assert clean.std() > 0.15
        assert inverted == pytest.approx(clean)


def test_a_file_with_no_samples_is_no_error():
    file = io.BytesIO()
    with wave.open(file, "wb") as writer:
        writer.setparams((1, 2, 16_000, 0, "NONE", ""))
    assert len(read_audio(file.getvalue())) == 0


@pytest.mark.parametrize(
    "data",
    [b"", b"just words", b"RIFF\x00\x00", b"\x89PNG\r\n\x1a\n" + bytes(99), bytes(range(256)) * 40],
)
def test_what_is_not_audio_is_refused(data):
    with pytest.raises(BadInput, match="not an audio file"):
        read_audio(data)


def test_a_playlist_does_not_open_other_files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "other.wav").write_bytes(encode(silence(1)))
    with pytest.raises(BadInput):
        read_audio(b"ffconcat version 1.0\nfile other.wav\n")


def test_the_length_is_limited():
    assert len(read_audio(encode(silence(30)))) == 30 * 16_000
    with pytest.raises(TooLarge, match="30 seconds"):
        read_audio(encode(silence(31), "flac", "flac"))


def test_tags_in_a_windows_code_page_do_no_harm():
    tagged = encode(silence(1)).replace(b"Lavf", b"Caf\xe9")
    assert b"Caf\xe9" in tagged
    assert len(read_audio(tagged)) == 16_000
