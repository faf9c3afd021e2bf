"""Reads the recordings that the suites play, and what is said in them."""

import json
import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from lampd.errors import Unavailable
from lampd.files import BENCHMARKS
from lampd.speech.audio.samples import Samples, read_audio

SPOKEN = BENCHMARKS / "speech"
WITH_WAKE_WORD = BENCHMARKS / "wake"
UNTRAINED_VOICES = ("piper-john", "piper-cori", "flite-rms", "festival-ked")
"""Whisper's adapters have never heard these."""
HUMAN = Path("/usr/share/pocketsphinx/test/data")
_TRANSCRIPT_LINE = re.compile(r"<s>(.*)</s> \((.*)\)")


@dataclass(frozen=True)
class Clip:
    file: Path
    text: str
    voice: str
    kind: Literal["command", "free wish", "other talk"]

    @property
    def is_natural(self) -> bool:
        """Piper's voices sound much like people, and the others like machines."""
        return self.voice.startswith("piper")

    def samples(self) -> Samples:
        return read_audio(self.file.read_bytes())


def spoken_clips(folder: Path = SPOKEN) -> list[Clip]:
    """Returns the synthesised clips, in the order of the folder's index."""
    try:
        lines = (folder / "index.jsonl").read_text(encoding="utf-8").splitlines()
    except OSError as error:
        raise Unavailable(
            f"The clips in {folder} cannot be read: {error.strerror}.", "Install lampd again."
        ) from error
    return [Clip(**row | {"file": folder / row["file"]}) for row in map(json.loads, lines)]


def lamp_requests(*, quick: bool = False) -> list[str]:
    """Returns each sentence that the clips say to the lamp, once."""
    texts = list(dict.fromkeys(clip.text for clip in spoken_clips() if clip.kind != "other talk"))
    return texts[::12] if quick else texts


def human_clips(folder: Path = HUMAN) -> list[Clip]:
    """Returns recordings of people who read a novel and name playing cards."""
    clips = [
        Clip(listing.with_name(f"{name}.wav"), text.strip(), listing.parent.name, "other talk")
        for listing in (folder / "librivox/transcription", folder / "cards/cards.transcription")
        if listing.is_file()
        for text, name in _TRANSCRIPT_LINE.findall(listing.read_text())
    ]
    if not clips:
        raise Unavailable(
            "The human recordings are not installed.",
            "Run `sudo apt install pocketsphinx-testdata`.",
        )
    return clips


def even_sample(clips: Sequence[Clip], count: int | None) -> list[Clip]:
    """Picks clips evenly from the index, so that each kind keeps its share. None takes all."""
    if count is None or count >= len(clips):
        return list(clips)
    return [clips[(2 * place + 1) * len(clips) // (2 * count)] for place in range(count)]
