"""Reads what a clause says of a shuffle where the parser has marked nothing."""

import re

from lampd.understand.annotation import Clause, Span
from lampd.understand.time_values import Selector
from lampd.understand.values.sequences import EACH

_PACE = re.compile(EACH, re.IGNORECASE)
_KIND = r"(?:scenes?|colou?rs?|favou?rites|pictures?)\b"
_SET = re.compile(
    rf"\b(?:shuffl|cycl|rotat|chang|different|random|new|another)\w* ((?:\w+ ){{0,4}}?{_KIND})",
    re.IGNORECASE,
)
_KIND_AFTER = re.compile(f" {_KIND}", re.IGNORECASE)
_STAYING = re.compile(
    r"(?<!n't )(?<!not )\b(?:(?:stay|stick|settle)(?: on| with| right)? (?:this|that|t?here)\b"
    r"|(?:keep|hold|leave it on) (?:this|that)\b(?! (?:going|up|on)\b)"
    r"|(?:stop|quit|no more|enough|don't) (?:the )?(?:shuffl|chang|switch(?=ing)|cycl|rotat))",
    re.IGNORECASE,
)


def with_missed_marks(clause: Clause) -> Clause:
    """Marks a shuffle's pace and what it draws from, so that neither is dropped."""
    if clause.operation not in ("shuffle", "surprise"):
        return clause
    spans = list(clause.spans)

    def is_free(start: int, end: int) -> bool:
        return all(span.end <= start or end <= span.start for span in spans)

    pace = _PACE.search(clause.text)
    if pace and is_free(*pace.span()):
        spans.append(Span("when", *pace.span()))
    elif pace and not clause.words("look")[1:]:  # "[when a minute] each"
        spans = [_widened(s, pace) if s.role == "when" else s for s in spans]
    if clause.operation == "surprise" and not pace:
        return clause
    if looks := [span for span in spans if span.role == "look"]:
        if kind := _KIND_AFTER.match(clause.text, looks[-1].end):  # "[look warm] colours"
            spans[spans.index(looks[-1])] = looks[-1]._replace(end=kind.end())
    elif (found := _SET.search(clause.text)) and is_free(*found.span(1)):
        spans.append(Span("look", *found.span(1)))
    return clause._replace(spans=tuple(sorted(spans, key=lambda span: span.start)))


def _widened(span: Span, pace: re.Match[str]) -> Span:
    is_part = pace.start() <= span.start and span.end <= pace.end()
    return Span(span.role, *pace.span()) if is_part else span


def staying_in(clause: Clause) -> dict[str, object]:
    """Gives the frame's `which` for "stay on this one", which picks the look that shows now."""
    is_staying = clause.operation in ("keep", "freeze", "remove") and _STAYING.search(clause.text)
    return {"which": Selector(rank="latest")} if is_staying else {}
