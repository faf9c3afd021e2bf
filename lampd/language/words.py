"""Brings typed and transcribed text to one spelling before any rule looks at it."""

import re
import unicodedata

_APOSTROPHES = str.maketrans("’‘`´", "''''")
# A minus or a decimal point stays with its number, so that "-5%" and "2.5%" are not read as 5%.
_WORD = re.compile(r"(?<![^\s(])-\d+|\d+[.,]\d+|#?[^\W_]+(?:'[^\W_]+)?|%")


def plain_words(text: str) -> list[str]:
    """Lower-case words with no punctuation. Apostrophes go too: people type "its" for "it's"."""
    text = unicodedata.normalize("NFKC", text.translate(_APOSTROPHES)).casefold()
    return [word.replace("'", "") for word in _WORD.findall(text)]
