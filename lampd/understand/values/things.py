"""Tells apart the things that one clause names: its subject, what stays, and a neighbour.

The parser marks a thing by what it is, and at times marks one that the request is not for.
"""

import re
from collections.abc import Iterator, Sequence

from lampd.understand.annotation import Clause, Span

_THE = r"(?:the|that|this|those|these|my|our|your|his|her)"
_RID = r"(?:lose|remove|drop|wipe|delete|ditch|scrap|nix|kill|cut|hide|erase|clear)"
_NO_NOUN = (
    rf"(?:{_THE}|an?|and|but|so|or|as|on|off|out|away|up|in|at|for|it|them|alone|going|where"
    r"|like|than|over|under|behind|t?here|is|are|can|please|thanks|now|though|just|only|not?"
    rf"|{_RID}|take|get|stop|to|except|apart|other|bar|save|besides|keep|leave"
    r"|write|spell|draw|put|add|show|i|we|you)\b"
)
_NOUNS = rf"(?!{_NO_NOUN})[\w-]+(?: (?!{_NO_NOUN})[\w-]+){{0,2}}"
_THING = rf"(?:all )?(?:{_THE} )?{_NOUNS}\b"
_THEN_ENDS = r"(?=[,.;!?]|$| (?:but|please|thanks|now|alone|on|going|though)\b)"
_THINGS = rf"{_THING}(?: and {_THE} {_NOUNS}{_THEN_ENDS})?"
_AWAY = r" (?:off|out|away)\b"
_RELATION = (
    r"\b(?:(?:on top|in front|(?:to|over|across) the \w+) of|next to|on ?to|on|over|above|across"
    r"|under(?:neath)?|below|beneath|behind|beside|by|near|among|a?round|against|through|amid"
    r"|in(?:side)?)"
)


def _compiled(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern, re.IGNORECASE)


_KEPT = _compiled(rf"\b(?:keep|keeping|leave|leaving|still want) (?:just |only )?({_THINGS})")
_LET_BE = _compiled(rf"\blet ({_THE} {_NOUNS}) be(?: t?here)?{_THEN_ENDS}")
_SPARED = _compiled(
    r"\b(?:(?:don't|do not|without) (?:touch|chang|remov|los|tak)\w*|except(?: for)?|apart from"
    rf"|other than|(?:everything|anything|all)(?: else)?(?:{_AWAY})? but) ({_THINGS})"
)
_STAYS = _compiled(
    rf"((?:(?:^|(?<=[,.;] )|(?<=but )){_THE} {_NOUNS} and )?(?:{_THE} {_NOUNS}|\b[\w-]+))"
    r"(?: (?:can|could|may|should|must|(?:has|have|needs?|is) to) (?:stay|remain)\b"
    r"| (?:stay|remain)s?\b|(?:'s| is| are) (?:fine|okay|staying)\b)"
)
_INSTEAD = _compiled(rf"(?:[,;]| but| and) (not|only|just) ({_THINGS}){_THEN_ENDS}")
_GOING = _compiled(
    rf"(?:(?:,|\bbut|\band) not|\b(?:no more|no(?! {_THE} )|without|{_RID}|rid of|enough(?: of)?"
    rf"|take{_AWAY})) ({_THINGS})(?! (?:only|alone|by|on its)\b)"
    rf"|({_THE} {_NOUNS}|\b[\w-]+)(?:{_AWAY}| can go\b)"
)
_DENIAL = _compiled(r"(?:n't|\bnot|\bno need)(?: \w+){0,2} $")
_ALL = _compiled(r"\b(?:everything|whole|all|rest)\b")
_DEFINITE = _compiled(rf"\b{_THE} {_NOUNS}")
_MENTION = _compiled(rf"\b(?:{_THE} )?{_NOUNS}\b")
_COMPARISON = _compiled(rf"(?:{_RELATION}|\b(?:like|than|as|for|match|not|instead of)) (?:an? )?$")
_BESIDE = _compiled(
    rf"{_RELATION} (?:all )?(?:of )?({_THE} {_NOUNS}|(?:it|that|this|them|him|there)\b(?!['’]))"
)
_SIDE = _compiled(r"\b(?:top|bottom|left|right|middle|cent(?:re|er)|corner|sides?|sky)\b")
_HIGHER = _compiled(r"(?:on|over|above)\b")
_BEHIND = _compiled(
    r"\b(?:behind(?: (?:it|that|them|him|her))?|(?:a?round|at|on) the back|on the (?:wall|front))"
    + _THEN_ENDS
)
_AS_WELL = _compiled(
    rf"\b(?:also|as well|additionally|in addition|too{_THEN_ENDS}"
    rf"|(?:to|with) (?:it|this|that)(?! {_NOUNS}))\b"
)
_FOR_SOMEONE = _compiled(r"\b(?:give|behind) (him|her)\b")
_ANOTHER = _compiled(r"\b(?:change|alter|replace|instead)\b")
_NO_ROOM = _compiled(
    r"(?:the )?(?:wall|back ?(?:side)?|rear|ring|halo|round|panel|screen)(?: (?:light|glow))?"
)
_ANOTHER_LAMP = _compiled(r" (?:\w*room|lamps?|door|porch|garden|yard)\b")

_SHOWING = ("add", "write", "clock", "draw", "show")
_COLORING = ("color", "paint")
_NEEDING_A_VALUE = ("timer", "remind", "move")
_TAKING = ("remove", "off")
_OF_A_THING = (
    *("remove", "paint", "move", "flip", "mirror", "freeze", "reverse", "bigger", "smaller"),
    *("faster", "slower", "livelier", "calmer", "denser", "sparser"),
)
_MOST_NAMED = 16


def with_things_sorted(clause: Clause) -> tuple[Clause, dict[str, object]]:
    """Leaves only the subject marked, and gives the frame's `kept`, `anchor` and `mentioned`."""
    clause = _with_zones_as_parts(clause)
    clause = _without_what_goes(clause) if clause.operation == "only" else clause
    is_about_things = clause.operation in (*_OF_A_THING, "off")
    kept = list(_kept_in(clause))[:_MOST_NAMED] if is_about_things else []
    clause = _with_its_place(_without_what_stays(clause, kept))
    clause, values = _with_its_neighbour(clause)
    if clause.operation == "remove":
        values["kept"] = [clause.text[span.start : span.end] for span in kept]
    if clause.operation in (*_OF_A_THING, "write") and not _things_in(clause):
        values["mentioned"] = _mentioned_in(clause, kept)
    return clause, values


def with_halves_joined(clauses: Sequence[Clause]) -> list[Clause]:
    """Makes one clause of two that are one request, such as "the ring," and "make it blue"."""
    whole: list[Clause] = []
    for clause in clauses:
        if whole and (both := _as_one(whole[-1], clause)):
            whole[-1] = both
        else:
            whole.append(clause)
    return whole


def _as_one(first: Clause, second: Clause) -> Clause | None:
    before, after = ([span.role for span in clause.spans] for clause in (first, second))
    is_colored = before == ["part"] and {*after} == {"color"}
    is_colored &= first.operation in (*_COLORING, "on") and second.operation in _COLORING
    # In "it takes ten minutes, tell me when it's done", the second half asks for nothing new.
    is_said_again = first.operation == second.operation and first.operation in _NEEDING_A_VALUE
    is_said_again &= bool(before) and {*after} <= {"small", "large"}
    if not (is_colored or is_said_again):
        return None
    shift = len(first.text) + 1
    spans = (Span(role, start + shift, end + shift) for role, start, end in second.spans)
    operation = "paint" if is_colored else first.operation
    return Clause(operation, f"{first.text} {second.text}", (*first.spans, *spans))


def _things_in(clause: Clause) -> list[Span]:
    return [span for span in clause.spans if span.role in ("look", "part")]


def _overlaps(span: Span, others: list[Span] | tuple[Span, ...]) -> bool:
    return any(span.start < other.end and other.start < span.end for other in others)


def _unmarked(clause: Clause, spans: list[Span]) -> Clause:
    return clause._replace(spans=tuple(span for span in clause.spans if span not in spans))


def _with_zones_as_parts(clause: Clause) -> Clause:
    """The light on the wall is this lamp's ring. "The wall lamp" and "the back room" are not."""

    def is_zone(span: Span) -> bool:
        is_named = span.role == "room" and _NO_ROOM.fullmatch(clause.text, span.start, span.end)
        return bool(is_named) and not _ANOTHER_LAMP.match(clause.text, span.end)

    spans = (span._replace(role="part") if is_zone(span) else span for span in clause.spans)
    return clause._replace(spans=tuple(spans))


def _kept_in(clause: Clause) -> Iterator[Span]:
    text = clause.text.replace("’", "'")
    for match in _KEPT.finditer(text):  # but not "leave the snow out"
        if not (_DENIAL.search(text, 0, match.start()) or re.match(_AWAY, text[match.end() :])):
            yield Span("part", *match.span(1))
    for match in (*_SPARED.finditer(text), *_STAYS.finditer(text), *_LET_BE.finditer(text)):
        yield Span("part", *match.span(1))
    for match in _INSTEAD.finditer(text):
        # With nothing named before it, or the same thing, "just the snow" is the subject.
        before = text[: match.start()].lower()
        is_second = _DEFINITE.search(before) or any(
            s.end <= len(before) for s in _things_in(clause)
        )
        is_new = match[2].lower().split()[-1] not in re.findall(r"[\w-]+", before)
        if is_second and is_new and (clause.operation in _TAKING or match[1].lower() == "not"):
            yield Span("part", *match.span(2))


def _without_what_stays(clause: Clause, kept: list[Span]) -> Clause:
    things = _things_in(clause)
    staying = [span for span in things if _overlaps(span, kept)]
    others = [span for span in things if span not in staying]
    if clause.operation not in _TAKING:  # "keep the ring blue" is about the ring
        return _unmarked(clause, staying) if others and not clause.words("color")[1:] else clause
    is_all = all(_ALL.search(clause.text[span.start : span.end]) for span in others)
    is_all &= clause.operation == "off" or any(
        not _overlaps(Span("look", *match.span()), kept) for match in _ALL.finditer(clause.text)
    )
    has_subject = clause.words("color") or any(map(_DEFINITE.match, _mentioned_in(clause, kept)))
    if staying and is_all and not has_subject:
        return _unmarked(clause, others)._replace(operation="only")
    if staying and not others:
        clause = clause._replace(operation="remove")
    return _unmarked(clause, staying)


def _without_what_goes(clause: Clause) -> Clause:
    named = [
        Span("look", *match.span(1 if match[1] else 2)) for match in _GOING.finditer(clause.text)
    ]
    kept = list(_kept_in(clause))
    going = [s for s in _things_in(clause) if _overlaps(s, named) and not _overlaps(s, kept)]
    if going and going == _things_in(clause):
        return clause._replace(operation="remove")
    return _unmarked(clause, going)


def _blanked(text: str, spans: tuple[Span, ...]) -> str:
    for _, start, end in spans:
        text = text[:start] + "," * (end - start) + text[end:]
    return text


def _mentioned_in(clause: Clause, kept: list[Span]) -> list[str]:
    text = _blanked(clause.text, (*kept, *clause.spans))
    found = _MENTION.finditer(text)
    named = [match[0] for match in found if not _COMPARISON.search(text, 0, match.start())]
    return [words for words in named if not _ALL.search(words)][:_MOST_NAMED]


def _with_its_place(clause: Clause) -> Clause:
    """Marks "behind" or "round the back" as a part, since it is no direction on the panel."""
    found = _BEHIND.search(clause.text)
    if not found or clause.words("part") or clause.operation not in (*_COLORING, "add", "show"):
        return clause
    place, others = Span("part", *found.span()), [s for s in clause.spans if s.role != "where"]
    if _overlaps(place, others):
        return clause
    spans = [span for span in clause.spans if not _overlaps(span, [place])]
    return clause._replace(spans=tuple(sorted([*spans, place], key=lambda span: span.start)))


def _with_its_neighbour(clause: Clause) -> tuple[Clause, dict[str, object]]:
    """Reads "under the stars", whether it is marked as a place, as a part or not at all."""
    if clause.operation in _COLORING and (someone := _FOR_SOMEONE.search(clause.text)):
        return clause, {"anchor": someone[1]}
    held = [span for span in clause.spans if span.role not in ("where", "part")]
    matches = _BESIDE.finditer(clause.text) if clause.operation in (*_SHOWING, "move") else ()
    for match in matches:
        thing = Span("part", *match.span(1))
        if _overlaps(Span("where", *match.span()), held) or _SIDE.search(match[1]):
            continue
        if clause.operation != "move":
            return clause, {"anchor": match[1]}
        way = {"where": "top"} if _HIGHER.match(match[0]) and not clause.words("where")[1:] else {}
        spans = [span for span in clause.spans if not _overlaps(span, [thing])]
        spans.append(Span("where", *match.span()))
        return clause._replace(spans=tuple(spans)), {"anchor": match[1], **way}
    return clause, {"anchor": "it"} if _is_wanted_as_well(clause) else {}


def _is_wanted_as_well(clause: Clause) -> bool:
    """Whether a text, a thing or the clock is to join what shows, as in "write hello too"."""
    if clause.operation not in ("write", "draw", "clock", "show") or clause.words("part"):
        return False
    text = _blanked(clause.text, clause.spans)
    return bool(_AS_WELL.search(text)) and not _ANOTHER.search(text)
