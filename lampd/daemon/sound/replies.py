"""Decides what of a reply the voice says, and what the panel shows when there is no voice."""

import re
import textwrap

from lampd.daemon.history import RequestRecord
from lampd.daemon.model_request import OVERTAKEN
from lampd.lamp.reading import STAYS
from lampd.lamp.resolver.policy import ACTS_FROM
from lampd.light import font
from lampd.speech.voice.words import for_the_voice
from lampd.understand.operations import WHOLE_LINE

# The panel scrolls two letters a second.
_GIST_CHARS = 24
_CLOCK = re.compile(r"\b0?(\d{1,2}:\d\d)\b( ?[ap](?:\.m\.|m\b))?")
_NOTHING = re.compile(r"(?:No|Nothing|There (?:is|are) no|I have \w+ no\w*)\b")
_FIRST_SENTENCE = re.compile(r"(?:[ap]\.m\.(?! [A-Z])|[^.;?]|\.(?=\w))*")
_SHORTENINGS = (
    (r"^(?:Shall I(?: do this:)?|This is|It is(?: mostly)?|It goes|The lamp is|[^:]*: )", ""),
    (r" ?\([^)]*\)|[`\"]", ""),
    (r"(?<=\d) minutes?\b", " min"),
    (r"(?<=\d) (h|s)(?:our|econd)s?\b", r" \1"),
    (r"\bthe |,? as in .*", ""),
    (r" at (?=\d+%)", " "),
    (r" (?:timer|alarm)\b(?=.* or )|(?<= or )(.*) (?:timer|alarm)$", r"\1"),
)


def spoken_words(entry: RequestRecord) -> str | None:
    """Returns the words for the voice, or None when the light is the answer."""
    has_words = entry.asks or entry.is_unmet or entry.reply_kind != "light"
    if not has_words or entry.reply in (STAYS, OVERTAKEN):
        return None
    return for_the_voice(entry.reply) or None


def is_for_someone_else(entry: RequestRecord) -> bool:
    """Whether it is talk that the lamp has overheard, and must not answer back to."""
    meaning = entry.meaning
    if not (entry.is_overheard and meaning and (entry.is_unmet or entry.reply == STAYS)):
        return False
    is_idle = all(frame.operation in WHOLE_LINE for frame in meaning.frames)
    return is_idle or min(meaning.confidence, meaning.for_lamp) * meaning.heard < ACTS_FROM


def gist(entry: RequestRecord) -> str | None:
    """Returns the few words that stand for an answer or a question, or None for other replies.

    Whoever has asked by voice has no screen, and so is also shown a time that was set.
    """
    sentence = _main_sentence(entry.reply)
    times = [time + re.sub(r"\W", "", half) for time, half in _CLOCK.findall(sentence)]
    if entry.asks:
        is_choice = len(times) > 1 and " or " in sentence
        return (legible(" or ".join(times)) if is_choice else _shortened(sentence)) + "?"
    if entry.reply_kind == "answer" and _NOTHING.match(sentence):
        return "none"
    if entry.reply_kind == "answer":
        return legible(" + ".join(times)) or _shortened(sentence) or "OK"
    is_set_by_voice = entry.via == "microphone" and entry.reply_kind == "confirmation"
    return legible(" + ".join(times)) if times and is_set_by_voice else None


def legible(text: str, most_chars: int = _GIST_CHARS) -> str:
    """Cuts a text to length between two words, and drops the words that the font lacks."""
    words = " ".join(word[: most_chars - 2] for word in text.split() if font.can_show(word))
    return textwrap.shorten(words, most_chars, placeholder="..").replace(",..", "..")


def _main_sentence(reply: str) -> str:
    """Returns the sentence that asks, or else the first."""
    question = re.search(r"(?:^|(?<=[.?] ))(?=[A-Z])(?:(?![.?] [A-Z]).)*\?", reply)
    sentence = _FIRST_SENTENCE.match(question[0] if question else reply)
    return sentence[0] if sentence else reply


def _shortened(text: str) -> str:
    for pattern, shorter in _SHORTENINGS:
        text = re.sub(pattern, shorter, text)
    return legible(text)
