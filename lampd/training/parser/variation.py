"""Varies whole lines as speakers and recognisers do. The encoder sees no capitals, so none vary."""

import re
from collections.abc import Sequence
from random import Random
from typing import get_args

from lampd.training.parser.examples import Example, Line
from lampd.training.parser.values import Values, rewritten
from lampd.understand.annotation import Clause, Span
from lampd.understand.operations import (
    NOT_FOR_THE_LAMP,
    WHOLE_LINE,
    EditOperation,
    LevelOperation,
    LookOperation,
    QuestionOperation,
    TimeOperation,
)

# These leave open who is spoken to, so any line may have them.
_FILLERS = ("um, ", "uh ", "er, ", "oh, ", "so ", "okay, ", "right, ", "well, ", "hmm, ", "hey, ")
_ENDEARMENTS = (", love", ", mate", " dear", ", darling", ", buddy", ", honey", " then", " man")
_CALLS = ("lamp, ", "hey lamp, ", "okay lamp ", "hi lamp, ", "computer, ")
_COURTESIES = (" please", ", please", ", thanks", ", thank you", ", lamp", " for me", ", cheers")
_LINKS = (("", "and "), (",", "and "), (",", "then "), ("", "and then "), (".", ""), (",", ""),
          (".", "oh and "), (",", "and also "), ("", "and "))  # fmt: skip
_TAKES_BACK = re.compile(r"\W*(no|not|nope|actually|sorry|wait|oops|and|but|then|instead)\b", re.I)
_NEEDS_MORE = re.compile(
    r"\b(an?|the|my|to|for|at|of|with|and|but|or|into|from|every|until|by|called|saying|(off|on) in"
    r"|(can|could) you|i want|(make|turn|set|change) it|(show|give|draw) me|look like)(?= )"
    r"|^(make|set|turn|show|draw|write|add|put)(?= )",
    re.IGNORECASE,
)
_FAMILIES = {
    operation: family
    for family in (LevelOperation, LookOperation, EditOperation, TimeOperation, QuestionOperation)
    for operation in get_args(family)
}
_MISHEARD = {
    "for": "four", "four": "for", "to": "too", "too": "to", "two": "to", "eight": "ate",
    "red": "read", "blue": "blew", "light": "lite", "lights": "light's", "lamp": "lamb",
    "timer": "time her", "dim": "dimm", "colour": "color", "color": "colour", "its": "it's",
    "it's": "its", "what's": "whats", "don't": "dont", "pause": "paws", "the": "a", "okay": "ok",
    "warmer": "warm her", "brighter": "brighten", "percent": "per cent", "hour": "our",
}  # fmt: skip
# The comma of "no, green" stays, since "no green" is another request.
_PUNCTUATION = re.compile(r"(?<!\bno)(?<!\bnot)(?<!\.m)[.,!?;]+(?=\s|$)", re.IGNORECASE)


class Variation:
    def __init__(self, lines: Sequence[Line], random: Random) -> None:
        self._random = random
        self.values = Values(lines, random)
        short = [line[0] for line in lines if len(line) == 1 and len(line[0].text.split()) < 11]
        self._requests = [
            clause
            for clause in short
            if clause.operation in _FAMILIES and not _TAKES_BACK.match(clause.text)
        ]
        self._talk = [clause for clause in short if clause.operation == "talk"]

    def varied(self, example: Example) -> Example:
        chance, clauses = self._random.random, example.clauses
        if chance() < 0.5:
            clauses = tuple(map(self.values.swapped, clauses))
        if chance() < 0.2:
            clauses = self._with_asides(clauses)
        if chance() < 0.1:
            clauses = tuple(rewritten(clause, self._misheard) for clause in clauses)
        if chance() < 0.3:
            bare = tuple(rewritten(clause, _without_punctuation) for clause in clauses)
            clauses = bare if all(clause.text.strip() for clause in bare) else clauses
        if chance() < 0.3 and clauses[-1].text[-1].isalnum():
            clauses = (*clauses[:-1], _around("", clauses[-1], self._random.choice("......!?")))
        return example._replace(clauses=clauses)

    def joined(self, count: int) -> list[Line]:
        """Utterances of two or three lines. Some are talk, so that length tells nothing."""
        random, lines = self._random, list[Line]()
        for _ in range(count if self._requests else 0):
            picked = random.choices(self._requests, k=random.choice((2, 2, 2, 2, 3)))
            # Two levels or two looks in a row would be heard as a correction.
            families = [_FAMILIES[clause.operation] for clause in picked]
            if families.count(LevelOperation) > 1 or families.count(LookOperation) > 1:
                continue
            lines.append(self._linked(picked))
        for _ in range(count // 8 if self._talk else 0):
            first, second = random.choices(self._talk, k=2)
            end, link = random.choice(_LINKS)
            lines.append((_around("", first, f"{end} {link}{second.text}"),))
        return lines

    def after_remarks(self, remarks: Sequence[str], count: int) -> list[Line]:
        """Requests that follow a sentence about something else, which does not make them talk."""
        picked = self._random.choices(self._requests, k=count) if self._requests else []
        return [
            (_around(f"{self._random.choice(remarks)} ", clause, ""),)
            for clause in picked
            if re.search(r"\b(lamp|lights?|timer|alarm|bright\w*|dim\w*)\b", clause.text, re.I)
        ]

    def cut_short(self, count: int) -> list[Line]:
        """Requests that stop where more must follow, as the lamp hears them at a pause."""
        random, lines = self._random, list[Line]()
        for clause in random.choices(self._requests, k=count) if self._requests else ():
            text = clause.text.rstrip(".!?")
            if ends := [found.end() for found in _NEEDS_MORE.finditer(text)]:
                start = text[: random.choice(ends)]
            else:
                start = text + random.choice((" and", ", and then", " in", " for", " at", " but"))
            lines.append((Clause("unfinished", start + random.choice(("", ".", ".", ", um"))),))
        return lines

    def long_look(self) -> Line:
        """Many end with another request, which must not vanish into the look."""
        look = self.values.long_look()
        later = self._random.choice(self._requests or look)
        if _FAMILIES[later.operation] in (LevelOperation, TimeOperation):
            return self._linked([*look, later])
        return look

    def _linked(self, clauses: Sequence[Clause]) -> Line:
        line = [clauses[0]]
        for clause in clauses[1:]:
            end, link = self._random.choice(_LINKS)
            line[-1:] = [_around("", line[-1], end), _around(link, clause, "")]
        return tuple(line)

    def _with_asides(self, line: Line) -> Line:
        operation = line[0].operation
        if operation == "foreign":
            return line
        is_request = operation not in WHOLE_LINE
        if self._random.random() < 0.5 or operation == "unfinished":
            calls = _CALLS if operation not in NOT_FOR_THE_LAMP or operation == "other" else ()
            return (_around(self._random.choice(_FILLERS + calls), line[0], ""), *line[1:])
        endings = _ENDEARMENTS + (_COURTESIES * 2 if is_request or operation == "other" else ())
        return (*line[:-1], _around("", line[-1], self._random.choice(endings)))

    def _misheard(self, text: str, _span: Span | None) -> str:
        return re.sub(r"[a-z']+", lambda word: self._misspelled(word[0]), text)

    def _misspelled(self, word: str) -> str:
        random = self._random
        if word in _MISHEARD and random.random() < 0.4:
            return _MISHEARD[word]
        if len(word) < 5 or random.random() > 0.25:
            return word
        at = random.randrange(1, len(word) - 1)
        one, other = word[at], word[at + 1]
        slip = random.choice((other, one + one + other, other + one))
        return word[:at] + slip + word[at + 2 :]


def _without_punctuation(text: str, _span: Span | None) -> str:
    return _PUNCTUATION.sub("", text) or (text if _span else "")


def _around(before: str, clause: Clause, after: str) -> Clause:
    """With more words at its ends. Those at the back take the place of its last punctuation."""
    text = clause.text
    if after:
        kept = max([1, *(span.end for span in clause.spans)])
        text = text[:kept] + text[kept:].rstrip(".!?,")
    shift = len(before)
    spans = tuple(Span(role, start + shift, end + shift) for role, start, end in clause.spans)
    return Clause(clause.operation, before + text + after, spans)
