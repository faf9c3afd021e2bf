"""What every speech back end offers, and the way from a file to it."""

import re
from typing import Protocol

from lampd.speech.audio.endpointing import spoken_part
from lampd.speech.audio.samples import Samples, read_audio
from lampd.speech.audio.voice_detector import VoiceDetector


class Transcriber(Protocol):
    def transcribe(self, utterance: Samples) -> str:
        """The words spoken, or "" for none. Blocks."""


def utterance_in(file: bytes) -> Samples:
    """The speech in an audio file. Whisper invents words for noise, so it must get no other."""
    return spoken_part(read_audio(file), VoiceDetector().probability)


def without_loop(transcript: str) -> str:
    """Whisper sometimes repeats a sentence until its tokens run out. Keep it once."""
    kept: list[str] = []
    for sentence in re.split(r"(?<=[.!?])\s+", transcript.strip()):
        if not (kept and kept[-1].casefold().startswith(sentence.casefold().rstrip(".!?"))):
            kept.append(sentence)
    return " ".join(kept)
