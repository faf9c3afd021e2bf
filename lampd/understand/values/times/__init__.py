"""Reads a clause's durations, times of day, days, selectors and sunrise."""

import contextlib
import re

from lampd.errors import BadInput
from lampd.understand.annotation import Clause, Role
from lampd.understand.time_values import Clock, Selector, Sunrise, Time
from lampd.understand.values.spelling import WORDING, respelt
from lampd.understand.values.times.endings import timer_awaited
from lampd.understand.values.times.limits import limit_in
from lampd.understand.values.times.quantities import UNCLEAR_LENGTH
from lampd.understand.values.times.selectors import selector_of
from lampd.understand.values.times.sun import events_asked
from lampd.understand.values.times.tokens import MINUTE_S, Token, letters_of, tokens_of
from lampd.understand.values.times.when import NO_REPEAT, time_of

_SELECTING = re.compile(r"(?:timer|alarm|schedule|ask)\.\w+|rename|value|back")
_RINGING = ("timer", "remind", "alarm", "another", "value", "timer.change")
_REPEATING = (*_RINGING, "signal", "shuffle", "surprise", "any_color")
_EXTRA = re.compile(r"(?:(?:oh|ok|okay)\W+)?(?:and|plus|also)\b|.*\b(?:too|as well)\W*$")
_INSTEAD = re.compile(r"\b(?:make|change|move|only|just|instead|that['’]?s|it['’]?s|it|no|not)\b")
_REMINDER = re.compile(r"^(?!.*timers).*reminder|^(?!.*(?:timer|alarm)).*remind", re.IGNORECASE)
_PLURAL = re.compile(
    r"(?:^\w+|(?<!one of )\b(?:my|the|our|these|those|more|all|and)) "
    r"(?:timers|alarms|reminders|schedules?)\b|\bother (?:two|three|ones)\b",
    re.IGNORECASE,
)
_FROM_THE_OTHER = re.compile(r"(?<= )(?:before|ahead|prior)\b.*")
_TAKEN_BACK = re.compile(r"\b(?:no|nah|sorry|mean|actually)\b", re.IGNORECASE)
_LEAD = re.compile(r"\b(?:in|over|at|until|till|every|except|not|the) $", re.IGNORECASE)
_THEN = re.compile(r"\[when [^]]*\]\W*(?:and )?then\b(.*)")
_LIT_AGAIN = re.compile(r"\b(?:on|back|up|again)\b", re.IGNORECASE)
_MORE = re.compile(r"(?:[uMOHj]|&af|[Ee]?d)+")
_NEAR_USUAL_HOURS = 4
_USUAL_HOURS: dict[str, int] = WORDING["usual_hours"]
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
    if clause.operation == "signal" and (timer := timer_awaited(clause)):
        return {"time": Time(is_at_end=True), "which": timer}
    if clause.operation in ("limit", "limit.cancel"):
        return limit_in(clause)
    if clause.operation == "value" and (day := _day_left_out(_marked(clause, "when"))):
        return {"which": Selector(excepted=Selector(times=(day,)))}
    time = _time(clause)
    values: dict[str, object] = {
        "time": time,
        "which": _which(clause),
        "rest_s": _length_s(_marked(clause, "rest")),
        "sunrise": _sunrise(" ".join(clause.words("sunrise")).lower()),
    }
    if time and time.until and clause.operation == "off" and _is_wanted_afterwards(clause):
        values["operation"] = "on"  # "until eleven, and then go out"
    return {key: value for key, value in values.items() if value is not None}


def _is_wanted_afterwards(clause: Clause) -> bool:
    """Whether the change follows the time that is named, and does not last for it."""
    then = _THEN.search(clause.annotated())
    if then and clause.operation in ("off", "fade_out"):
        return not _LIT_AGAIN.search(then[1])
    return bool(then and "[" in then[1])


def _time(clause: Clause) -> Time | None:
    tokens = _marked(clause, "when")
    if not _SELECTING.fullmatch(clause.operation) or tokens:
        for left_out in map(tokens_of, clause.words("except")):
            tokens += [Token("e", ""), *left_out] if "d" in letters_of(left_out) else []
    if not tokens and clause.operation == "level":
        return _level_as_time(clause)
    if clause.operation not in ("value", "another") and len(clause.words("when")) == 1:
        # These count from now: "stay on ten minutes longer", "go off an hour later".
        tokens = [t._replace(number=0) if t.words == "later" else t for t in tokens]
        tokens = [t for t in tokens if t.words != "longer"]
    is_loose = clause.operation.startswith("ask.") and clause.operation != "ask.sun"
    time = _if_readable(tokens) if is_loose else time_of(tokens)
    if time and time.also_at and clause.operation not in _RINGING:
        raise BadInput("Ask for one time at a time.")
    if time and time.every_s is not None and clause.operation not in _REPEATING:
        raise BadInput(NO_REPEAT)
    if time is None:
        # A sleep timer has a length of its own, where "fade out" only asks not to be sudden.
        is_brief = clause.operation == "fade_out" and not _OF_SLEEP.search(clause.text)
        return Time(is_slow=True) if is_brief else None
    letters = letters_of(tokens_of(clause.text))
    has_other = len(re.findall("[ncN]", letters)) > len(re.findall("[ncN]", letters_of(tokens)))
    is_relative = time.past_hour or (time.shift_s and not time.at)
    if is_relative and has_other and clause.operation in ("timer", "remind", "alarm"):
        return Time(is_vague=True)  # it counts from a time that was not marked
    first = clause.text.lower().split()[0]
    is_joined = "then" in clause.text.lower().split() or (first == "and" and not time.is_limit)
    is_alone = not re.search(r"[.%]|e(?!d)", letters)
    said = {"is_alone": is_alone, "is_shared": not is_joined, "is_extra": _is_extra(clause)}
    time = time.model_copy(update=said)
    if time.length_s and _is_wanted_afterwards(clause):
        # In "I'll read for twenty minutes, then off", the length is the wait. It is not in
        # "party for five minutes, then go back", where the change comes first.
        wait = {"after_s": time.length_s, "length_s": None, "is_limit": False}
        time = time.model_copy(update=wait)
    return _by_name(time, " ".join(clause.words("name")).lower())


def _day_left_out(tokens: list[Token]) -> Time | None:
    """ "Not tonight" leaves out one day, where "not on Fridays" changes the days of the week."""
    time = _if_readable(tokens[1:]) if re.fullmatch("e[^e,]+", letters_of(tokens)) else None
    days = time.days if time and time == Time(days=time.days) else None
    return time if days and not days.repeats and (days.is_once or not days.weekdays) else None


def _is_extra(clause: Clause) -> bool:
    text = clause.text.lower()
    return clause.operation == "value" and bool(_EXTRA.match(text)) and not _INSTEAD.search(text)


def _marked(clause: Clause, role: Role) -> list[Token]:
    """The tokens of a role's spans, with any words of the same time that the marks left out."""
    tokens: list[Token] = []
    text, spans = clause.text, clause.spans
    for at, span in enumerate(spans):
        if span.role != role:
            continue
        lead = _LEAD.search(text[spans[at - 1].end if at else 0 : span.start])
        words = respelt((lead[0] if lead else "") + text[span.start : span.end])
        for opening, said, meant in WORDING["rewordings"]:
            is_so = re.match(opening, f"{clause.operation}: {text.lower()}")
            words = re.sub(said, meant, words) if is_so else words
        if re.search("[ncNS]", letters_of(tokens)) and re.fullmatch(
            "[^S]*u[^S]*", letters_of(tokens_of(words))
        ):
            words = _FROM_THE_OTHER.sub("earlier", words)  # "at nine", "an hour before the van"
        own = tokens_of(words)
        # Between two spans, the words that are not marked were taken back.
        if all(later.role != role for later in spans[at + 1 :]):
            after = text[span.end : spans[at + 1].start if at + 1 < len(spans) else None]
            own = _with_more(own, words, re.split(r"[,;?!]|(?<![ap]\.m)\. ", after)[0], clause)
        tokens = _before(own, tokens, text[spans[at - 1].end : span.start]) + own if tokens else own
    return tokens


def _with_more(own: list[Token], words: str, after: str, clause: Clause) -> list[Token]:
    longer = tokens_of(words + after)
    rest = letters_of(longer[len(own) :])
    if "just" in after or not any(t.letter == "E" or "every" in t.meaning for t in longer):
        rest = rest.partition("e")[0]  # "Sunday not Saturday" leaves out no day
    if clause.operation in ("timer", "remind") and not clause.words("when")[1:]:
        rest = rest if "later" in after else rest.partition("H")[0]  # "before it burns"
    more = _MORE.match(rest)
    return longer[: len(own) + more.end()] if more and longer[: len(own)] == own else own


def _before(own: list[Token], earlier: list[Token], between: str) -> list[Token]:
    """What the earlier spans add to this one."""
    letters, both = letters_of(own), f"{letters_of(earlier)} {letters_of(own)}"
    # In "the van comes at eight tomorrow, so tell me at seven", only the day counts.
    is_reason = re.fullmatch("(?=.*d)d*A[^uUb]* A(?:[cN]|nn?|a?f[pb]?n|n[pb]n)[OM]*", both)
    if re.fullmatch(",? and ", between):
        return [*earlier, Token("&", "and")]
    if is_reason or (_TAKEN_BACK.search(between) and re.search("[ncNS].* .*[ncNS]", both)):
        return [token for token in earlier if token.letter in "dE" and "d" not in letters]
    return [*earlier, Token(",", ",")] if re.search("n [^u]+u", both) else earlier


def _if_readable(tokens: list[Token]) -> Time | None:
    with contextlib.suppress(BadInput):
        return time_of(tokens)
    return None


def _level_as_time(clause: Clause) -> Time | None:
    """After "how long?", a number alone is no brightness."""
    tokens = tokens_of(clause.text)
    time = _if_readable(tokens) if re.fullmatch(",?n{1,2},?", letters_of(tokens)) else None
    if time is None or time.bare is None:
        return None
    return Time(bare=time.bare.model_copy(update={"is_level": True}))


def _by_name(time: Time, name: str) -> Time:
    """An alarm at eight for dinner is in the evening."""
    usual = next((hour for words, hour in _USUAL_HOURS.items() if re.search(words, name)), None)
    clock = time.bare.clock if time.bare else time.at
    is_settled = time.also_at or (time.days and time.days.part)
    if usual is None or is_settled or not (clock and clock.is_twelve_hour):
        return time
    hours = [(usual + by) % 24 for by in range(-_NEAR_USUAL_HOURS, _NEAR_USUAL_HOURS + 1)]
    if (hour := next((hour for hour in hours if hour % 12 == clock.hour), None)) is None:
        return time  # "pack my lunch at seven"
    clock = Clock(hour=hour, minute=clock.minute)
    if time.bare:
        return time.model_copy(update={"bare": time.bare.model_copy(update={"clock": clock})})
    return time.model_copy(update={"at": clock})


def _which(clause: Clause) -> Selector | None:
    if clause.operation == "ask.sun":
        return events_asked(clause.text)
    if not _SELECTING.fullmatch(clause.operation):
        return None
    which = selector_of(clause.words("which"))
    if (excepted := selector_of(clause.words("except"))) != Selector():
        is_of_days = clause.words("when") and excepted.times
        which = which if is_of_days else which.model_copy(update={"excepted": excepted})
    if _PLURAL.search(clause.text) and not (which.ordinal or which.rank in ("next", "latest")):
        which = which.model_copy(update={"is_all": True})
    is_reminder = clause.operation != "value" and bool(_REMINDER.search(clause.text))
    is_extra = which != Selector() and _is_extra(clause)
    which = which.model_copy(update={"is_reminder": is_reminder, "is_extra": is_extra})
    # A new name is for a look, unless a timer or an alarm is spoken of.
    is_of_timer = clause.operation == "rename" and re.search("(?i)timer|alarm", clause.text)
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
