"""Makes one description of a sequence of looks, however the parser has cut it up and marked it.

The times of a sequence's own parts belong to its description. Only the reader of descriptions can
tell which part each is for, so they must not be read as the time of the request.
"""

import re
from collections.abc import Sequence

from lampd.understand.annotation import Clause, Span

_ONES = "one|two|three|four|five|six|seven|eight|nine"
_TENS = "(?:twen|thir|for|fif|six|seven|eigh|nine)ty"
_NUMBER = (
    rf"\b(?:\d+(?:\.\d+)?|(?:{_TENS}[ -])?(?:{_ONES})|ten|eleven|twelve|[a-z]{{3,5}}teen|{_TENS}"
    r"|(?:a|one) hundred)(?![a-r\d])"
)
_SECONDS = r"(?:sec(?:ond)?s?|s)\b"
_UNIT = rf"(?:{_SECONDS}|(?:milliseconds?|ms|min(?:ute)?s?|hours?)\b)"
_SPAN = (
    rf"(?:\b(?:half )?an?|{_NUMBER})(?: and a half)? ?{_UNIT}"
    rf"(?: and a half|(?: and)? {_NUMBER} ?{_UNIT})?"
)
_LENGTH = rf"(?:for )?(?:about )?(?:{_SPAN}|{_NUMBER})"
_OF_A_PART = r"(?:each(?! (?:\w*day|morning|evening|night|week))|apiece|at a time|per \w+)\b"
_LENGTH_EACH = rf"{_SPAN} {_OF_A_PART}|\beach (?:\w+ )?for {_SPAN}"
EACH = (
    rf"(?:for )?(?:about )?(?:{_LENGTH_EACH})|(?:\b(?:chang|switch)\w+ )?"
    rf"\b(?:every|each) (?:{_SPAN}|(?:half (?:an? )?)?{_UNIT})"
)
"""A pattern for how long each part shows: "five seconds each", "every minute"."""
_COUNT = (
    rf"(?:for )?(?:{_NUMBER} (?:times|rounds|cycles|breaths)(?: over)?|\btwice|\bthrice)\b"
    r"(?! as\b| (?!after)\w+er\b)"
)
_REPEAT = r"\b(?:(?:on |in a )?(?:repeat|loop)(?:ing|ed)?(?: it| that| them)?|over and over)\b"
_RHYTHM = f"{EACH}|{_COUNT}|{_REPEAT}"
_GAP = r"[\s,.;:]*(?:(?:and|then)\b[\s,]*)*"


def _phase(names: str) -> str:
    seconds = rf"{_NUMBER}(?: ?{_SECONDS})?"
    return rf"\b(?:breathe )?(?:{names})(?: for)? {seconds}(?! ?{_UNIT})|{seconds} (?:{names})\b"


def _compiled(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern, re.IGNORECASE)


_IN_AND_OUT = [_compiled(_phase(names)) for names in ("in|inhale", "out|exhale")]
_MARKS = _compiled(_RHYTHM)
_BREATH_MARKS = _compiled(f"{_RHYTHM}|{_phase('in|inhale|hold|out|exhale')}")
_PARTS_OWN_TIMES = _compiled(_LENGTH_EACH)
_A_LENGTH = _compiled(_LENGTH)
_A_GAP = _compiled(_GAP)
_LAST_LENGTH = _compiled(rf" for (?:{_SPAN}|{_NUMBER})")
_UNIT_LEFT_OUT = _compiled(rf"{_SECONDS}.* for {_NUMBER}(?! ?{_UNIT})")
_THEN = _compiled(r"\b(?:then|followed by)\b")
_MANNER = _compiled(r"\b(?:fad|flash|blink|breath)\w* (?:between |through |from |in )?$")
_OF_LOOKS = ("color", "paint", "show", "draw")


def with_sequences_whole(clauses: Sequence[Clause]) -> list[Clause]:
    text = " ".join(clause.text for clause in clauses)
    marks = _BREATH_MARKS if all(phase.search(text) for phase in _IN_AND_OUT) else _MARKS
    if not (marks.search(text) or _THEN.search(text)):
        return list(clauses)
    done: list[Clause] = []
    left = list(clauses)
    while left:
        run = _run_in(left, marks)
        whole = _as_one(run, marks) if run else None
        done.append(whole or left[0])
        left = left[len(run) if whole else 1 :]
    return done


def _is_look(clause: Clause) -> bool:
    roles = {span.role for span in clause.spans}
    is_of_looks = clause.operation in _OF_LOOKS or _PARTS_OWN_TIMES.search(clause.text)
    is_whole_lamp = "part" not in roles and clause.operation != "shuffle"
    return bool(is_of_looks and is_whole_lamp and roles & {"color", "look"})


def _run_in(clauses: Sequence[Clause], marks: re.Pattern[str]) -> list[Clause]:
    """Returns the first clauses, as far as they give looks and then only the timing of those."""
    run: list[Clause] = []
    for clause in clauses:
        is_timing = marks.search(clause.text) and _A_GAP.fullmatch(marks.sub("", clause.text))
        is_closed = any(marks.search(earlier.text) for earlier in run)
        if not ((run and is_timing) or (_is_look(clause) and not is_closed)):
            break
        run.append(clause)
    return run


def _as_one(run: Sequence[Clause], marks: re.Pattern[str]) -> Clause | None:
    """Returns None unless the clauses are a sequence, with no time of day among its parts."""
    text, spans = "", list[Span]()
    for clause in run:
        spans += (
            Span(role, start + len(text), end + len(text)) for role, start, end in clause.spans
        )
        text += f"{clause.text} "
    text = text.rstrip()
    looks = [span for span in spans if span.role in ("color", "look")]
    start, end = looks[0].start, _end_of(text, looks[0].start, looks[-1].end, marks)
    within = [span for span in spans if span.start < end and start < span.end and span not in looks]
    if not all(_is_own(span, text[:end], marks) for span in within):
        return None
    described = text[start:end]
    # Clauses that each have their whole time are done in turn as they are.
    is_in_turn = run[1:] and any(s.role == "when" for s in spans)
    is_chain = _THEN.search(described) and (not is_in_turn or _UNIT_LEFT_OUT.search(described))
    if not (marks.search(described) or is_chain):
        return None
    if manner := _MANNER.search(text, 0, start):
        start = manner.start()
    before = [span for span in spans if span.end <= start]
    after = [span._replace(start=max(span.start, end + 1)) for span in spans if span.end > end + 1]
    operation = run[0].operation
    return Clause(
        "draw" if operation == "draw" else "show", text, (*before, Span("look", start, end), *after)
    )


def _end_of(text: str, start: int, end: int, marks: re.Pattern[str]) -> int:
    """Returns where a description ends, with the timing that follows on from its last look."""
    is_closed = False
    for mark in marks.finditer(text, start):
        between = _A_LENGTH.sub("", text[end : mark.start()], count=1)
        if mark.end() >= end and _A_GAP.fullmatch(between):
            end, is_closed = mark.end(), True
    # The last part has a length of its own if an earlier one has.
    last = _LAST_LENGTH.match(text, end)
    return last.end() if last and not is_closed and _LAST_LENGTH.search(text, start, end) else end


def _is_own(span: Span, text: str, marks: re.Pattern[str]) -> bool:
    """Whether a span within a description holds only the timing of its parts."""
    is_in_mark = any(m.start() < span.end and span.start < m.end() for m in marks.finditer(text))
    is_length = _A_LENGTH.fullmatch(text[span.start : span.end])
    return bool(is_in_mark or (span.role == "when" and is_length))
