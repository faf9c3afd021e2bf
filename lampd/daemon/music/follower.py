"""Hands the microphone's sound to the light, for as long as the light follows music."""

from lampd.daemon.music.tracker import SoundTracker
from lampd.daemon.player import Player
from lampd.speech.audio.samples import Resampler

# After a stall only the newest sound matters, and catching up would hold the event loop.
_MOST_AT_ONCE_S = 0.2


class MusicFollower:
    """It works on the event loop, since a block takes less time than handing it to a thread."""

    def __init__(self, player: Player) -> None:
        self._player = player
        self._stream: tuple[Resampler, SoundTracker] | None = None

    def hear(self, pcm: bytes, rate_hz: int, channels: int) -> None:
        """Takes whole frames of 16-bit samples, as the microphone gives them."""
        if not self._player.follows_music:
            self._stream = None
            return
        if self._stream is None:
            self._stream = Resampler(), SoundTracker(after=self._player.now()[0].sound)
        resampler, tracker = self._stream
        newest = pcm[-round(_MOST_AT_ONCE_S * rate_hz) * 2 * channels :]
        tracker.hear(resampler.from_pcm(newest, rate_hz, channels))
        self._player.hear(tracker.sound())
