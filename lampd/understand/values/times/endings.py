"""Reads a time that is the end of a timer, such as "when the pasta is done"."""

import re

from lampd.understand.annotation import Clause
from lampd.understand.time_values import Selector
from lampd.understand.values.times.selectors import selector_of
from lampd.words import plain_words

_OVER = (
    r"(?:is |are |has |have )?(?:all )?"
    r"(?:done|dun|ready|over|through|up|time|cooked|baked|boiled|brewed|steeped|risen|complete[ds]?"
    r"|end(?:s|ed|ing)?|finish(?:es|ed|ing)?|expire[sd]?|rings?|beeps|dings|buzzes|sounds|stops"
    r"|(?:go|goes|gone)(?: off)?|(?:runs?|ran) (?:out|down)|(?:hits|reaches|gets to) (?:zero|0))"
)
_ENDING = (
    r"(?:when|whenever|once|after|if|on|as soon as|as|the (?:moment|second|minute)) "
    rf"(?:(?P<subject>\w+(?: \w+){{0,4}}?) )??{_OVER}"
    r"|at (?:the (?:end|finish|bell|buzzer)|zero)(?: of (?P<whole>\w+(?: \w+){0,4}))?"
    r"|after (?P<timer>(?:\w+ ){1,4}(?:timer|countdown))"
)
_MARKED = re.compile(_ENDING)
_UNMARKED = re.compile(rf"\b(?=when|at the end$)(?:{_ENDING})(?=$| (?:so|please|flash|blink)\b)")
_IT = ("it", "its", "that", "thats", "this", "they", "theyre")
_ANY = re.compile(r"(?:(?:the|my|our) )?(?:time|timer|clock)s?")


def timer_awaited(clause: Clause) -> Selector | None:
    """Returns which timer's end the clause waits for, or None if it waits for none."""
    marked = " ".join(plain_words(" ".join(clause.words("when"))))
    found = _MARKED.fullmatch(marked) or _UNMARKED.search(" ".join(plain_words(clause.text)))
    if found is None or marked not in found[0] or "alarm" in found[0]:
        return None
    subject = found["subject"] or found["whole"] or found["timer"] or "it"
    if subject in _IT:
        return Selector(rank="latest")
    return Selector() if _ANY.fullmatch(subject) else selector_of([subject])
