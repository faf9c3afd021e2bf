"""Checks the text of a request, and removes the tags that Whisper adds to speech."""

import re
import unicodedata

from lampd.errors import BadInput

MAX_REQUEST_CHARS = 1000

_SOUND = r"music|noise|static|silence|applause|laugh|cough|sigh|inaudible|beep|clos(?:es|ing)"
_TAGS = re.compile(
    r"\[[^\W\d][\w ,'-]*\]"  # [MUSIC]
    r"|[♪♫][^♪♫]*[♪♫]|[♪♫]|>>"
    # Round brackets and stars also hold real wishes, as in "red (blinking)". They are tags
    # when they stand outside any sentence, or name a sound.
    r"|(?:^|(?<=[.!?\]] )|(?<=[.!?\]]))(?:\([a-z ,'-]+\)|\*[a-z ,'-]+\*(?=.*\w))"
    rf"|[(*][a-z ]*\b(?:{_SOUND})[a-z ]*[)*]",
    re.IGNORECASE,
)


def check_request(text: str) -> str:
    """Returns the text on one line, with no control characters.

    Raises `BadInput` if it is empty or too long.
    """
    if len(text) > MAX_REQUEST_CHARS:
        raise BadInput(
            f"The request is too long: {len(text)} characters; the limit is {MAX_REQUEST_CHARS}."
        )
    visible = (c for c in text if c.isspace() or unicodedata.category(c) not in ("Cc", "Cf", "Cs"))
    text = " ".join("".join(visible).split())
    if not text:
        raise BadInput('The request is empty. Say what you want, such as "make it blue".')
    return text


def without_tags(text: str) -> str:
    return " ".join(_TAGS.sub(" ", text).split())
