"""Reads when a limit on the brightness holds, which is a stretch of time and not a moment."""

import re

from lampd.understand.annotation import Clause
from lampd.understand.time_values import Selector, Time
from lampd.understand.values.spelling import respelt
from lampd.understand.values.times.sun import with_offsets_joined
from lampd.understand.values.times.tokens import Token, letters_of, tokens_of
from lampd.understand.values.times.when import time_of

_ALL = re.compile(r"\b(?:all|both|every limit|limits|caps|ceilings)\b", re.IGNORECASE)
_IN = r"(?:(?:in|during|through|throughout|for|at|over) )?(?:the )?"
_REWORDINGS = (
    (r"\b(?:for ?)?ever\b|\b(?:always|permanently|for good|24/7|no matter what)\b", ""),
    (
        r"\b(?:at )?(?:all (?:the )?times?|any ?time(?: of (?:the )?day)?|day (?:and|or) night)\b",
        "",
    ),
    (r"\bfor (?:the (?:rest of the )?(?:night|evening)|tonight)\b", "tonight"),
    (r"\bfor the (?:rest of the )?day\b", "today"),
    (rf"\b(?:over ?night|all night(?: long)?|{_IN}night ?time|late at night)\b", "at night"),
    (r"\b(?:during|through|throughout) the night\b|\bafter bed ?time\b", "at night"),
    (r"\b(?:while|whenever|if) it['’]?s dark|\bin the dark\b", "after dark"),
    (r"\bon(?:wards?)?$", ""),
)
# A part of the day has these hours, unless a time of day is said too.
_PARTS = (
    (rf"\b{_IN}day ?time\b|\b(?:during|in) the day\b|\bby day\b", "from 7 am to 10 pm"),
    (r"\bthis afternoon\b", "today from noon to 6 pm"),
    (r"\bthis evening\b", "today from 6 pm"),
    (r"\bthis morning\b", "today from 5 am to noon"),
    (rf"\b{_IN}afternoons?\b", "from noon to 6 pm"),
    (rf"\b{_IN}evenings?\b", "from 6 pm"),
    (rf"\b{_IN}mornings?\b", "from 5 am to noon"),
)


def limit_in(clause: Clause) -> dict[str, object]:
    """The `time` and `which` of a frame that sets or cancels a limit. Raises `BadInput`."""
    words = respelt(" ".join(clause.words("when"))).lower()
    for said, meant in _REWORDINGS:
        words = re.sub(said, meant, words)
    for said, meant in () if re.search("[ncNS]", letters_of(tokens_of(words))) else _PARTS:
        words = re.sub(said, meant, words)
    is_all = clause.operation == "limit.cancel" and _ALL.search(
        clause.text.replace("all night", "")
    )
    return {"time": _stretch(tokens_of(words)), "which": Selector(is_all=True) if is_all else None}


def _stretch(tokens: list[Token]) -> Time | None:
    """Here "before seven" is an end. With no start, it begins at midnight every day."""
    tokens = with_offsets_joined(tokens)
    has_start = bool(re.search("[pBA][ncNSf]", letters_of(tokens)))
    marked: list[Token] = []
    for token in tokens:
        if token.words == "before":
            marked += [*([] if has_start else tokens_of("from midnight")), Token("U", "until")]
        else:
            marked.append(Token("A", "at") if token.words == "after" else token)
    return time_of(marked)
