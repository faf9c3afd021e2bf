"""Defines what every speech back end offers, with helpers for its input and its output."""

import re
from typing import Protocol

from lampd.speech.audio.endpointing import spoken_part
from lampd.speech.audio.samples import Samples, read_audio
from lampd.speech.audio.voice_detector import VoiceDetector
from lampd.speech.hearing import Hearing


class Transcriber(Protocol):
    def transcribe(self, utterance: Samples) -> Hearing:
        """Returns the words spoken. This blocks."""


def utterance_in(file: bytes) -> Samples:
    """Returns only the speech in an audio file, since Whisper invents words for noise."""
    return spoken_part(read_audio(file), VoiceDetector().probability)


def without_loop(transcript: str) -> str:
    """Keeps a repeated sentence once, since Whisper may repeat one until its tokens run out."""
    kept: list[str] = []
    for sentence in re.split(r"(?<=[.!?])\s+", transcript.strip()):
        if not (kept and kept[-1].casefold().startswith(sentence.casefold().rstrip(".!?"))):
            kept.append(sentence)
    return " ".join(kept)
