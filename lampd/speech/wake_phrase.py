"""Finds the wake word in a transcript, where Whisper spells it as it likes."""

import difflib
import re

_WORD = re.compile(r"[^\W_]+(?:['’][^\W_]+)?")
_ALIKE_FROM = 0.7
_LOOKED_AT = 5
_MOST_WORDS = 3


def after_wake_word(transcript: str, phrase: str) -> str | None:
    """Returns what follows the wake phrase, or None if the transcript does not open with it.

    The phrase's first word may be missing, because "hey" is so often misheard.
    """
    said = _WORD.findall(phrase.lower())
    names = {"".join(said), "".join(said[1:] or said)}
    words = list(_WORD.finditer(transcript))[:_LOOKED_AT]
    spans = (
        words[start:end]
        for start in range(len(words))
        for end in range(start + 1, min(len(words), start + _MOST_WORDS) + 1)
    )

    def likeness(span: list[re.Match[str]]) -> float:
        heard = "".join(word[0] for word in span).lower()
        return max(difflib.SequenceMatcher(None, heard, name).ratio() for name in names)

    best = max(spans, key=likeness, default=None)
    if best is None or likeness(best) < _ALIKE_FROM:
        return None
    return transcript[best[-1].end() :].lstrip(" ,.!?:;-–—")
