"""Proves a back end on a short clip whose words are known."""

import difflib
import re
from dataclasses import dataclass
from pathlib import Path

from lampd.errors import Unavailable
from lampd.speech.audio.samples import read_audio
from lampd.speech.transcriber import Transcriber

# These words fit twice in the smallest decoder's token slots, which is how a loop is recognised.
WORDS = "Please turn the little light green."
# A quantised model may miss a word. A wrong tensor gives none of them, or the first few.
_LEAST_LIKENESS = 0.75


@dataclass(frozen=True)
class SelfTest:
    clip: Path

    def run(self, transcriber: Transcriber, *, name: str, cure: str) -> str:
        """Gives what was heard, or raises `Unavailable` if that is not what was said."""
        heard = transcriber.transcribe(read_audio(self.clip.read_bytes())).text
        if difflib.SequenceMatcher(None, _words(WORDS), _words(heard)).ratio() < _LEAST_LIKENESS:
            shown = f'"{heard[:80]}"' if heard else "nothing"
            raise Unavailable(f'In the self-test, {name} heard {shown} for "{WORDS}"', cure)
        return heard


def _words(text: str) -> list[str]:
    return re.findall(r"\w+", text.casefold())
