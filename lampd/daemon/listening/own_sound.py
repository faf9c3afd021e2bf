"""Notes where the lamp's own voice and chimes lie in the microphone's stream.

Places are counted in seconds of sound that have arrived, and not by the clock, so they hold
however far the listener has fallen behind.
"""

import contextlib
import math
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import UTC, datetime

from lampd.speech.audio.chimes import Chime

_LEAST_DELAY_S = 0.15
_MOST_DELAY_S = 1
_KEPT = 32
_FORGOTTEN_WORDS = "…"


@dataclass
class OwnSpan:
    source: str | Chime
    """The words that the voice says, or the chime."""
    start_s: float
    end_s: float = math.inf
    delay_s: float | None = None
    """How long the voice took to reach the microphone, once it has been heard there."""
    played_at: datetime = field(default_factory=lambda: datetime.now(UTC))


class OwnSound:
    def __init__(self) -> None:
        self._arrived_s = 0.0
        self._spans: deque[OwnSpan] = deque(maxlen=_KEPT)

    def begin_stream(self) -> None:
        """Starts counting afresh, for a microphone that is about to be opened."""
        self._arrived_s = 0
        for span in self._spans:
            span.start_s, span.end_s = 0, span.end_s if span.end_s == math.inf else -math.inf

    def arrived(self, length_s: float) -> None:
        self._arrived_s += length_s

    @contextlib.contextmanager
    def playing(self, source: str | Chime) -> Iterator[None]:
        self._spans.append(span := OwnSpan(source, self._arrived_s))
        try:
            yield
        finally:
            span.end_s = self._arrived_s

    def forget_words(self, until: datetime) -> None:
        """A reply may repeat its request. Its place stays, so that it is still not obeyed."""
        for span in self._spans:
            if isinstance(span.source, str) and span.played_at <= until:
                span.source = _FORGOTTEN_WORDS

    def chime_between(self, start_s: float, end_s: float) -> Chime | None:
        """Returns the chime that may be heard in that part of the stream."""
        chimes = [
            span.source
            for span in self._spans
            if isinstance(span.source, Chime)
            and span.start_s <= end_s
            and start_s < span.end_s + _MOST_DELAY_S
        ]
        return max(chimes, key=lambda chime: len(chime.notes), default=None)

    def words_at(self, at_s: float, *, is_speech: bool) -> str | None:
        """Returns what the lamp is saying at that place, if anything. Ask for places in order.

        A Bluetooth speaker is late, so the voice is taken to end as late as it was heard to begin.
        """
        for span in reversed(self._spans):
            if isinstance(span.source, str) and span.start_s < at_s:
                if at_s >= span.end_s + max(_LEAST_DELAY_S, span.delay_s or 0):
                    return None
                if span.delay_s is None and is_speech:
                    span.delay_s = min(_MOST_DELAY_S, at_s - span.start_s)
                return span.source
        return None
