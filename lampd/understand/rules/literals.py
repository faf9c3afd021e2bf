"""Finds the words that a request wants shown, so that they are never taken for a command."""

import re
from collections.abc import Callable, Sequence
from pathlib import Path

from lampd.looks.wording import read_yaml
from lampd.words import request_words

# No word that `request_words` gives can begin with this.
_MARK = '"'
_QUOTED = re.compile(r"""["“„]([^"“”]+)["”“]|(?<!\w)['‘](\S(?:.*?\S)?)['’](?!\w)""")
_CAPITAL_WORD = r"[A-ZÀ-Þ0-9][A-ZÀ-Þ0-9'’&+:.°%-]*[!?]*(?![^\W_])"
_CAPITALS = re.compile(rf"(?<![\w#]){_CAPITAL_WORD}(?:,? {_CAPITAL_WORD})*")
_SCORE = re.compile(r"\bscore\b", re.I)
_LETTER = re.compile(r"\bletter (\w)\b", re.I)
_SHORTEST_SHOUT = 2
_NOT_SHOUTED = re.compile(r"LEDS?|RGB|[AP]\.?M\.?|[\d.:]+ ?(?:K|[AP]\.?M\.?)|I'?[DM]")


def literal_in(word: str) -> str | None:
    return word[1:] if word.startswith(_MARK) else None


def as_literal(text: str) -> str:
    return _MARK + text


class Literals:
    def __init__(self, path: Path, is_color: Callable[[Sequence[str]], bool]) -> None:
        data = {
            key: re.sub(r" (?=\|)|(?<=\)\)) (?=\()", "", value)
            for key, value in read_yaml(path).items()
        }
        self._is_color = is_color
        self._showing = re.compile(rf"\b(?:{data['showing']})\b", re.I)
        self._writing = re.compile(rf"\b(?:{data['writing']})[,:]? +(?=\S)", re.I)
        self._greeting = re.compile(
            rf"\b(?:show|display|flash)(?: me)?[,:]? ({data['greetings']})"
            r"(?=$|[.!,]| (?:in|on|for|then|please)\b)",
            re.I,
        )
        self._manner = re.compile(rf",? (?:{data['manner']})", re.I)

    def words(self, text: str) -> tuple[list[str], bool]:
        """`request_words`, with each text to show as one word; and whether that is beyond doubt."""
        if self._showing.search(text):
            spans = [match.span(match.lastindex or 0) for match in _QUOTED.finditer(text)]
            if spans := spans or self._capitals(text):
                return self._lifted(text, spans), True
        if match := self._greeting.search(text) or _LETTER.search(text):
            return self._lifted(text, [match.span(1)]), match.re is self._greeting
        if (match := self._writing.search(text)) and not _SCORE.search(text):
            end = self._end_of_text(text, match.end())
            return self._lifted(text, [(match.end(), end)]), False
        return request_words(text), False

    def _capitals(self, text: str) -> list[tuple[int, int]]:
        if text.isupper():
            return []
        verb = self._showing.search(text)
        return [
            match.span()
            for match in _CAPITALS.finditer(text, verb.end() if verb else 0)
            if sum(map(str.isalpha, match[0])) >= _SHORTEST_SHOUT
            and not _NOT_SHOUTED.fullmatch(match[0])
            and not (verb and verb[0].lower() == "put" and match[0].rstrip(".!") in ("ON", "OFF"))
        ]

    def _end_of_text(self, text: str, start: int) -> int:
        manner = self._manner.search(text, start)
        end = manner.start() if manner else len(text)
        for cut in re.compile(r",? (?:in|on) (?:an? )?", re.I).finditer(text, start, end):
            words = request_words(text[cut.end() : end])
            if any(self._is_color(words[:length]) for length in (1, 2) if words):
                return cut.start()
        return end

    def _lifted(self, text: str, spans: Sequence[tuple[int, int]]) -> list[str]:
        words: list[str] = []
        done = 0
        for start, end in spans:
            before = text[done:start]
            # The verb has done its work, and "show" stands for all of its wordings.
            before = re.sub(r"(?i)\bletter $|['\"“„‘]$", "", before)
            before = self._writing.sub("show ", before + _MARK).removesuffix(_MARK)
            shown = text[start:end].strip()
            words += [*request_words(before), as_literal(shown.rstrip(".,") or shown)]
            done = end
        return words + request_words(text[done:])
