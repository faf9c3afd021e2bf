"""A sound card for the real PortAudio, on which the speaker is heard by the microphone.

ALSA's file plugin writes the speaker's samples into one pipe, and reads the microphone's from
another. A thread carries them across in real time, and mixes in what a person says.
"""

import contextlib
import fcntl
import os
import threading
import time

import numpy as np

RATE_HZ = 16_000
_SPEAKER_HZ = 48_000
_BLOCK = 256
_CONFIG = """pcm.!default {{
    type asym
    playback.pcm {{ type file; slave.pcm {{ type null }}; file "{speaker}"; format "raw" }}
    capture.pcm {{
        type file; slave.pcm {{ type null }}; file "/dev/null"; infile "{microphone}"; format "raw"
    }}
}}"""


class LoopedRoom:
    def __init__(self, folder):
        self.config = folder / "alsa.conf"
        self._paths = {name: folder / f"{name}.pipe" for name in ("speaker", "microphone")}
        for path in self._paths.values():
            os.mkfifo(path)
        self._speaker, self._microphone = (
            os.open(path, os.O_RDWR | os.O_NONBLOCK) for path in self._paths.values()
        )
        fcntl.fcntl(self._speaker, fcntl.F_SETPIPE_SZ, 8192)  # as little as a card holds
        self.played = []
        """Each block that the speaker has played."""
        self._last_sound_s = 0
        self._said, self._is_open = [], True
        self.plug_in()
        self._thread = threading.Thread(target=self._carry)
        self._thread.start()

    def plug_in(self):
        self.config.write_text(_CONFIG.format(**self._paths))

    def pull_out(self):
        self.config.write_text("")

    def say(self, samples):
        padded = np.pad(samples, (0, -len(samples) % _BLOCK))
        self._said.extend(padded.reshape(-1, _BLOCK))

    @property
    def quiet_s(self):
        """How long neither the speaker nor the person has made a sound."""
        return time.monotonic() - self._last_sound_s

    def take_played(self):
        played, self.played = self.played, []
        return np.concatenate([np.zeros(0), *played]).astype(np.float32)

    def close(self):
        self._is_open = False
        self._thread.join()
        os.close(self._speaker)
        os.close(self._microphone)

    def _carry(self):
        due_s, ratio = time.monotonic(), _SPEAKER_HZ // RATE_HZ
        while self._is_open:
            due_s += _BLOCK / RATE_HZ
            time.sleep(max(0, due_s - time.monotonic()))
            sound = np.zeros(_BLOCK)
            with contextlib.suppress(BlockingIOError):
                pcm = os.read(self._speaker, 2 * ratio * _BLOCK).ljust(2 * ratio * _BLOCK, b"\0")
                sound = np.frombuffer(pcm, "<i2").reshape(-1, ratio).mean(axis=1) / 32768
                self.played.append(sound)
            if self._said or sound.any():
                self._last_sound_s = time.monotonic()
            sound = sound + self._said.pop(0) if self._said else sound
            with contextlib.suppress(BlockingIOError):  # nobody listens
                os.write(self._microphone, (sound.clip(-1, 1) * 32767).astype("<i2").tobytes())
