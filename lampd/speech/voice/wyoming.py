"""Text to speech by a Wyoming server, such as the Piper that Home Assistant uses."""

from urllib.parse import unquote, urlsplit

from wyoming.audio import AudioChunk, AudioStop
from wyoming.event import Event
from wyoming.tts import Synthesize, SynthesizeVoice

from lampd.speech.audio.clip import Clip
from lampd.speech.wyoming_server import WyomingServer

_CURE = "Check that a text-to-speech server is running there, and LAMPD_VOICE."
_RATES_HZ = range(8000, 96_001)
_CHANNELS = range(1, 9)
_LONGEST_S = 60


class WyomingVoice:
    def __init__(self, url: str, *, timeout_s: float) -> None:
        """The path of `url` may name one of the server's voices."""
        self._server = WyomingServer(url, timeout_s=timeout_s, cure=_CURE)
        name = unquote(urlsplit(url).path.strip("/"))
        self._voice = SynthesizeVoice(name) if name else None

    def is_set_up(self) -> bool:
        return True

    async def set_up(self) -> str:
        info = await self._server.info()
        if not info.tts:
            raise self._server.failure("offers no text to speech")
        return f"{info.tts[0].name} at {self._server.url}"

    async def load(self) -> None:
        """The server keeps its own voice loaded."""

    async def unload_if_idle(self, idle_s: float) -> None:
        """Nothing is held between two texts."""

    async def synthesize(self, text: str) -> Clip:
        pcm, rate_hz, channels = bytearray(), _RATES_HZ.start, 1

        def take(reply: Event) -> Clip | None:
            nonlocal rate_hz, channels
            if AudioChunk.is_type(reply.type):
                chunk = AudioChunk.from_event(reply)
                if not (
                    chunk.width == 2 and chunk.rate in _RATES_HZ and chunk.channels in _CHANNELS
                ):
                    raise self._server.failure("sent sound that is not 16-bit at a usual rate")
                rate_hz, channels = int(chunk.rate), int(chunk.channels)
                pcm.extend(chunk.audio)
                if len(pcm) > _LONGEST_S * rate_hz * 2 * channels:
                    raise self._server.failure(f"sent over {_LONGEST_S} s of sound for a sentence")
            if not AudioStop.is_type(reply.type):
                return None
            if not pcm:
                raise self._server.failure("sent no sound")
            return Clip.from_pcm(bytes(pcm), rate_hz, channels)

        return await self._server.exchange([Synthesize(text, self._voice).event()], take)
