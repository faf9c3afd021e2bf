"""Reads what a clause calls the thing that it is about, since the lamp holds several kinds."""

import re

from lampd.errors import BadInput
from lampd.understand.annotation import Clause
from lampd.understand.time_values import Selector
from lampd.understand.values.times.selectors import selector_of

_STOPWATCH = re.compile(r"\bstop[- ]?watch(?:['’]?s|(es))?\b", re.IGNORECASE)
_TIMER = re.compile(r"\b(?:timer|alarm|reminder|countdown)s?\b", re.IGNORECASE)
_BOTH = re.compile(
    r"timers? and (?:\w+ ){0,2}stop[- ]?watch|stop[- ]?watch\w* and (?:the |my |all )*timer",
    re.IGNORECASE,
)
_ALARM = re.compile(r"\balarms?\b", re.IGNORECASE)
_THE_LIMIT = re.compile(r"\b(?:the|that|my|your) (?:\w+ )?(?:limit|cap|ceiling)\b", re.IGNORECASE)
_SELECTING = re.compile(r"timer\.\w+|ask\.timer|rename|value")
_ARTICLES = re.compile(r"(?:\b(?:the|my|our|that|of)\s*)+$", re.IGNORECASE)


def nouns_in(clause: Clause, which: object) -> dict[str, object]:
    """Gives `says_timer`, `old_name`, `kept`, and a `which` that picks a stopwatch or a limit."""
    if clause.operation == "limit" and _THE_LIMIT.search(clause.text):
        return {"which": Selector()}
    if clause.operation == "sound.off":
        return {"kept": ("alarms",)} if any(map(_ALARM.search, clause.words("except"))) else {}
    if not _SELECTING.fullmatch(clause.operation):
        return {}
    spans, says_timer = clause.words("which"), bool(_TIMER.search(clause.text))
    values: dict[str, object] = {"says_timer": says_timer and clause.operation != "value"}
    if clause.operation == "rename" and spans:
        values["old_name"] = " ".join(spans)
    if _BOTH.search(clause.text):
        raise BadInput("Ask for the timers and the stopwatches one at a time.")
    # In "stop the timer but not the stopwatch", the stopwatch is not marked.
    said = " ".join(spans) if says_timer else clause.text
    left_out = " ".join((*clause.words("except"), *clause.words("name")))
    nouns = list(_STOPWATCH.finditer(said))
    if len(nouns) <= (0 if says_timer else len(_STOPWATCH.findall(left_out))):
        return values
    rest = (_ARTICLES.sub("", _STOPWATCH.sub("", span)).strip() for span in spans)
    own, marked = selector_of([*filter(None, rest)]), which if isinstance(which, Selector) else None
    excepted = [_STOPWATCH.sub("", span).strip() for span in clause.words("except")]
    update = {
        "is_stopwatch": True,
        "is_all": own.is_all or (bool(nouns[0][1]) and own == Selector()),
        "is_extra": bool(marked and marked.is_extra),
        "excepted": selector_of(excepted) if any(excepted) else None,
    }
    return values | {"which": own.model_copy(update=update)}
