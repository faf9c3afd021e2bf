"""Reads a time that is the end of a timer, such as "when the pasta is done"."""

import re

from lampd.understand.annotation import Clause
from lampd.understand.time_values import Selector
from lampd.understand.values.times.selectors import selector_of
from lampd.words import plain_words

_OVER = (
    r"(?:is |are |has |have )?(?:all )?"
    r"(?:done|ready|over|up|cooked|complete[ds]?|end(?:s|ed)?|finish(?:es|ed)?|expire[sd]?|rings?"
    r"|stops|(?:go|goes|gone) off|(?:runs?|ran) (?:out|down)|(?:hits|reaches|gets to) (?:zero|0))"
)
_ENDING = re.compile(
    rf"\b(?:(?:when|whenever|once|after|as soon as) (?P<subject>\w+(?: \w+){{0,4}}?) {_OVER}"
    r"|at (?:the end|zero)(?: of (?P<whole>\w+(?: \w+){0,4}))?"
    r"|after (?P<timer>(?:\w+ ){1,4}(?:timer|countdown)))\b"
)
_IT = ("it", "its", "that", "thats", "this", "they", "theyre")
_ANY = re.compile(r"(?:(?:the|my|our) )?(?:time|timer|clock)s?")


def timer_awaited(clause: Clause) -> Selector | None:
    """Returns which timer's end the clause waits for, or None if it waits for none."""
    marked = " ".join(plain_words(" ".join(clause.words("when"))))
    said = " ".join(plain_words(clause.text))
    found = next((one for one in _ENDING.finditer(said) if marked in one[0]), None)
    if found is None or "alarm" in found[0] or (not marked and found["whole"]):
        return None
    subject = found["subject"] or found["whole"] or found["timer"] or "it"
    if subject in _IT:
        return Selector(rank="latest")
    # With no apostrophe, "the timer's done" has lost its verb.
    return Selector() if _ANY.fullmatch(subject) else selector_of([subject])
