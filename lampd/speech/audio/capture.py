"""Reads the microphone in its own process: ``python -m lampd.speech.audio.capture [NAME]``.

It writes one JSON line, either the stream's format or an error, and then 16-bit samples for ever.
PortAudio runs apart from the daemon because it can hang or abort when a device is pulled out,
sees new devices only after a fresh start, and floods standard error as it probes.
"""

import contextlib
import json
import sys
from typing import Any

from lampd.errors import Unavailable

READ_S = 0.016
"""The length of one read. A beat may wait this long before the daemon hears of it."""


def _choose_device(audio: Any, name: str) -> Any:
    devices = [audio.get_device_info_by_index(index) for index in range(audio.get_device_count())]
    inputs = [device for device in devices if device["maxInputChannels"] > 0]
    if not inputs:
        raise Unavailable(
            "No microphone was found.",
            "Plug one in, close what else records, and see that this user is in the audio group.",
        )
    if not name:
        try:
            return audio.get_default_input_device_info()
        except OSError:
            return inputs[0]
    for device in inputs:
        if name.casefold() in device["name"].casefold():
            return device
    raise Unavailable(
        f"No microphone is named like {name!r}.",
        f"Set LAMPD_MICROPHONE to one of: {', '.join(device['name'] for device in inputs)}.",
    )


def load_pyaudio() -> Any:
    try:
        with contextlib.redirect_stdout(sys.stderr):  # it prints when it cannot load PortAudio
            import pyaudio
    except ImportError as error:
        if error.name != "pyaudio":
            raise Unavailable(
                f"PortAudio cannot be loaded: {error}.", "Run `sudo apt install libportaudio2`."
            ) from error
        raise Unavailable(
            "PyAudio is not installed.",
            "Run `sudo apt install portaudio19-dev python3-dev gcc`, then `pip install pyaudio` "
            "in lampd's environment (`make run` does the second).",
        ) from error
    return pyaudio


def _open(name: str) -> tuple[Any, dict[str, Any]]:
    pyaudio = load_pyaudio()
    audio = pyaudio.PyAudio()
    device = _choose_device(audio, name)
    for rate_hz in (16_000, int(device["defaultSampleRate"]), 48_000, 44_100):
        for channels in (1, 2, int(device["maxInputChannels"])):
            try:
                stream = audio.open(
                    format=pyaudio.paInt16,
                    rate=rate_hz,
                    channels=channels,
                    input=True,
                    input_device_index=device["index"],
                    frames_per_buffer=round(rate_hz * READ_S),
                )
            except (OSError, ValueError):
                continue
            return stream, {"name": device["name"], "rate_hz": rate_hz, "channels": channels}
    raise Unavailable(
        f"The microphone {device['name']} cannot be opened.",
        "Close what else is using it, or name another in LAMPD_MICROPHONE.",
    )


def main(name: str = "") -> None:
    try:
        stream, header = _open(name)
    except Unavailable as failure:
        print(json.dumps({"cause": failure.cause, "cure": failure.cure}))
        return
    print(json.dumps(header), flush=True)
    frames = round(header["rate_hz"] * READ_S)
    while True:  # ends with a broken pipe when the daemon does
        sys.stdout.buffer.write(stream.read(frames, exception_on_overflow=False))
        sys.stdout.buffer.flush()


if __name__ == "__main__":
    main(*sys.argv[1:])
