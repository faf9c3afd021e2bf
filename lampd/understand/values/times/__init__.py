"""Reads a clause's durations, times of day, days, selectors and sunrise."""

import re

from lampd.errors import BadInput
from lampd.understand.annotation import Clause, Role
from lampd.understand.time_values import Clock, Selector, Sunrise, Time
from lampd.understand.values.times.quantities import UNCLEAR_LENGTH
from lampd.understand.values.times.selectors import selector_of
from lampd.understand.values.times.tokens import MINUTE_S, Token, letters_of, tokens_of
from lampd.understand.values.times.when import time_of

_SELECTING = re.compile(r"(?:timer|alarm|schedule|ask)\.\w+|rename|value|back")
_PLURAL = re.compile(
    r"(?:^\w+|(?<!one of )\b(?:my|the|our|these|those|more|all|and)) "
    r"(?:timers|alarms|reminders|schedules?)\b",
    re.IGNORECASE,
)
_LEAD = re.compile(r"\b(?:in|over|at|until|till|every|except|not) $", re.IGNORECASE)
_THEN = re.compile(r"\[when [^]]*\]\W*(?:and )?then\b(.*)")
_MORE = re.compile(r"(?:[uMOHj]|&af|[Ee]?d)+")
_USUAL_HOURS = (
    (r"dinner|supper|evening", 19),
    (r"lunch", 13),
    (r"breakfast|morning", 8),
    (r"bed ?time|to bed|^bed$|night", 22),
)
_OF_SLEEP = re.compile(r"sleep|timer|drift|doze|nod off|\bbed", re.IGNORECASE)
_NO_SUNRISE = re.compile(r"\b(?:no|not|without|skip|off|cancel|remove|drop|lose|don'?t)\b")
# "50/10" is one word to the parser, which can give it only one role.
_WORK_AND_REST = re.compile(r"\b([1-9][0-9]{1,2})/([1-9][0-9]?)\b")
_SUNRISE_STEP_S = 10 * MINUTE_S


def times_in(clause: Clause) -> dict[str, object]:
    """The frame's `time`, `which`, `rest_s` and `sunrise`. Raises `BadInput`."""
    if clause.operation == "pomodoro" and (both := _WORK_AND_REST.search(clause.text)):
        work_s, rest_s = (int(minutes) * MINUTE_S for minutes in both.groups())
        return {"time": Time(length_s=work_s), "rest_s": rest_s}
    values = {
        "time": _time(clause),
        "which": _which(clause),
        "rest_s": _length_s(_marked(clause, "rest")),
        "sunrise": _sunrise(" ".join(clause.words("sunrise")).lower()),
    }
    return {key: value for key, value in values.items() if value is not None}


def _time(clause: Clause) -> Time | None:
    tokens = _marked(clause, "when")
    if not _SELECTING.fullmatch(clause.operation) or tokens:
        for left_out in map(tokens_of, clause.words("except")):
            tokens += [Token("e", ""), *left_out] if "d" in letters_of(left_out) else []
    if not tokens and clause.operation == "level":
        return _level_as_time(clause)
    if clause.operation == "countdown" and re.search("n[bU]n$", letters_of(tokens)):
        tokens = tokens[:-2] if tokens[-1].number <= 1 else tokens  # "from ten to one"
    time = time_of(tokens)
    if time is None:
        # A sleep timer has a length of its own, where "fade out" only asks not to be sudden.
        is_brief = clause.operation == "fade_out" and not _OF_SLEEP.search(clause.text)
        return Time(is_slow=True) if is_brief else None
    first = clause.text.lower().split()[0]
    is_joined = "then" in clause.text.lower().split() or (first == "and" and not time.is_limit)
    is_alone = not re.search(r"[.%]|e(?!d)", letters_of(tokens_of(clause.text)))
    time = time.model_copy(update={"is_alone": is_alone, "is_shared": not is_joined})
    then = _THEN.search(clause.annotated())
    if time.length_s and then and (clause.operation in ("off", "fade_out") or "[" in then[1]):
        # In "I'll read for twenty minutes, then off", the length is the wait. It is not in
        # "party for five minutes, then go back", where the change comes first.
        wait = {"after_s": time.length_s, "length_s": None, "is_limit": False}
        time = time.model_copy(update=wait)
    return _by_name(time, " ".join(clause.words("name")).lower())


def _marked(clause: Clause, role: Role) -> list[Token]:
    """The tokens of a role's spans, with any words of the same time that the marks left out."""
    tokens: list[Token] = []
    text, spans = clause.text, clause.spans
    for at, span in enumerate(spans):
        if span.role != role:
            continue
        lead = _LEAD.search(text[spans[at - 1].end if at else 0 : span.start])
        words = (lead[0] if lead else "") + text[span.start : span.end]
        if not _SELECTING.fullmatch(clause.operation):  # where "by five" is no amount
            words = re.sub(
                r"(?i)^by ", "until " if clause.operation == "fade_out" else "at ", words
            )
        own = tokens_of(words)
        # Between two spans, the words that are not marked were taken back.
        if all(later.role != role for later in spans[at + 1 :]):
            after = text[span.end : spans[at + 1].start if at + 1 < len(spans) else None]
            longer = tokens_of(words + re.split(r"[,;?!]|(?<![ap]\.m)\. ", after)[0])
            more = _MORE.match(letters_of(longer[len(own) :]))
            own = longer[: len(own) + more.end()] if more and longer[: len(own)] == own else own
        tokens += own
    return tokens


def _level_as_time(clause: Clause) -> Time | None:
    """After "how long?", a number alone is no brightness."""
    tokens = tokens_of(clause.text)
    try:
        time = time_of(tokens) if re.fullmatch(",?n{1,2},?", letters_of(tokens)) else None
    except BadInput:
        return None
    if time is None or time.bare is None:
        return None
    return Time(bare=time.bare.model_copy(update={"is_level": True}))


def _by_name(time: Time, name: str) -> Time:
    """An alarm at eight for dinner is in the evening."""
    usual = next((hour for words, hour in _USUAL_HOURS if re.search(words, name)), None)
    clock = time.bare.clock if time.bare else time.at
    if usual is None or not (clock and clock.is_twelve_hour) or (time.days and time.days.part):
        return time
    hour = min((clock.hour, clock.hour + 12), key=lambda h: min((h - usual) % 24, (usual - h) % 24))
    clock = Clock(hour=hour, minute=clock.minute)
    if time.bare:
        return time.model_copy(update={"bare": time.bare.model_copy(update={"clock": clock})})
    return time.model_copy(update={"at": clock})


def _which(clause: Clause) -> Selector | None:
    if not _SELECTING.fullmatch(clause.operation):
        return None
    which = selector_of(clause.words("which"))
    if (excepted := selector_of(clause.words("except"))) != Selector():
        is_of_days = clause.words("when") and excepted.times
        which = which if is_of_days else which.model_copy(update={"excepted": excepted})
    if _PLURAL.search(clause.text) and not (which.ordinal or which.rank in ("next", "latest")):
        which = which.model_copy(update={"is_all": True})
    # A new name is for a look, unless a timer or an alarm is spoken of.
    is_of_timer = clause.operation == "rename" and re.search("(?i)timer|alarm|remind", clause.text)
    return which if is_of_timer or which != Selector() else None


def _length_s(tokens: list[Token]) -> float | None:
    if (time := time_of(tokens)) is None:
        return None
    bare_s = time.bare.number * MINUTE_S if time.bare else None
    lengths = (time.length_s, time.over_s, time.after_s, bare_s)
    if (length_s := next((s for s in lengths if s is not None), None)) is None:
        raise BadInput(UNCLEAR_LENGTH)
    return length_s


def _sunrise(words: str) -> Sunrise | None:
    if not words:
        return None
    found = re.search(r"a?[nkfc].*u(?:&af)?|au(?:&af)?|n", letters_of(tokens := tokens_of(words)))
    length_s = _length_s(tokens[found.start() : found.end()]) if found else None
    is_less = re.search(r"short|less|quick|fast|reduce|\bcut|later", words)
    if is_less or re.search(r"long(?:er|est)|length|more|slower|exten|earlier|sooner", words):
        is_goal = re.search(r"\bto\b|(?:er|est), ", words) and length_s is not None
        by_s = length_s or _SUNRISE_STEP_S
        return Sunrise(length_s=length_s) if is_goal else Sunrise(by_s=-by_s if is_less else by_s)
    return Sunrise(length_s=0 if length_s is None and _NO_SUNRISE.search(words) else length_s)
