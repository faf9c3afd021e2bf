"""Drives the speaker in its own process: ``python -m lampd.speech.audio.playback [NAME]``.

Each message holds 16-bit samples, and is answered once they have been played. A new message cuts
the one before it short. PortAudio runs apart from the daemon for the reasons that `capture` gives.
"""

import sys
from typing import Any

from lampd.errors import Unavailable
from lampd.speech.audio.capture import load_pyaudio
from lampd.speech.worker_pipe import WorkerPipe

_BLOCK_S = 0.04
_CURE = "Plug one in, close what else plays, and see that this user is in the audio group."


def _candidates(audio: Any, name: str) -> list[Any]:
    devices = [audio.get_device_info_by_index(index) for index in range(audio.get_device_count())]
    outputs = [device for device in devices if device["maxOutputChannels"] > 0]
    if not outputs:
        raise Unavailable("No speaker was found.", _CURE)
    if name:
        if named := [device for device in outputs if name.casefold() in device["name"].casefold()]:
            return named
        raise Unavailable(
            f"No speaker is named like {name!r}.",
            f"Set LAMPD_SOUND to one of: {', '.join(device['name'] for device in outputs)}.",
        )
    # A Pi's default is its HDMI socket, which cannot be opened with no screen in it.
    cards = sorted(
        (device for device in outputs if "(hw:" in device["name"]),
        key=lambda device: "hdmi" in device["name"].casefold(),
    )
    try:
        return [audio.get_default_output_device_info(), *cards]
    except OSError:
        return cards or outputs


def _open(name: str) -> tuple[Any, dict[str, Any]]:
    pyaudio = load_pyaudio()
    audio = pyaudio.PyAudio()
    candidates = _candidates(audio, name)
    for device in candidates:
        for rate_hz in (48_000, int(device["defaultSampleRate"]), 44_100, 16_000):
            for channels in (1, 2, int(device["maxOutputChannels"])):
                try:
                    stream = audio.open(
                        format=pyaudio.paInt16,
                        rate=rate_hz,
                        channels=channels,
                        output=True,
                        output_device_index=device["index"],
                        frames_per_buffer=round(rate_hz * _BLOCK_S),
                        start=False,
                    )
                except (OSError, ValueError):
                    continue
                return stream, {"name": device["name"], "rate_hz": rate_hz, "channels": channels}
    raise Unavailable(
        f"The speaker {candidates[0]['name']} cannot be opened.",
        "Close what else is using it, or name another in LAMPD_SOUND.",
    )


def main(name: str = "") -> None:
    pipe = WorkerPipe()
    try:
        stream, greeting = _open(name)
    except Unavailable as failure:
        pipe.refuse(failure)
        return
    pipe.greet(**greeting)
    size = round(greeting["rate_hz"] * _BLOCK_S) * 2 * greeting["channels"]
    while True:
        if pcm := pipe.receive():
            stream.start_stream()
            for start in range(0, len(pcm), size):
                if pipe.has_message:
                    break
                stream.write(pcm[start : start + size].ljust(size, b"\0"))
            stream.stop_stream()  # it returns once the device has played what it holds
        pipe.send()


if __name__ == "__main__":
    main(*sys.argv[1:])
