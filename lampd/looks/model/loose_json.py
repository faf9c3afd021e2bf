"""Finds JSON in a model's answer and reads it as it was meant.

It passes over prose, code fences, comments and stray commas, and repairs brackets with a stack.
A misplaced bracket can leave a key one level too deep; the reader looks for it there.
"""

import json
import math
import re
from collections.abc import Iterator
from typing import Any

_MAX_CHARS = 20_000
_MAX_DEPTH = 32
_MAX_STARTS = 5

_START = re.compile(r"\{|\[(?=\s*\{)")
_TOKEN = re.compile(
    r"""(?P<comment>//[^\n]*|/\*.*?\*/)
      | (?P<bracket>[][{}])
      | (?P<atom>"(?:[^"\\\n]|\\.)*"|'[^'\n]*'|rgb\([^)]*\)|(?:(?!/[/*])[^][{}\s,:"'`])+)
        (?P<colon>\s*:)?
      | (?P<cut>"(?:[^"\\\n]|\\.)*)""",
    re.VERBOSE | re.DOTALL,
)
_PRODUCT = re.compile(r'(?<=":)\s*\d{1,9}(?: ?\* ?\d{1,9}){1,4}')
_THOUSANDS = re.compile(r'(?<=":)\s*\d{1,3}(?:,\d{3})+\b')
_WORDS = {"None": None, "undefined": None, "True": True, "False": False}

_Container = dict[str, Any] | list[Any]


def candidates(answer: str) -> Iterator[_Container]:
    """Yields each JSON value in the answer, in order."""
    answer = _THOUSANDS.sub(lambda number: number[0].replace(",", ""), answer[:_MAX_CHARS])
    answer = _PRODUCT.sub(lambda product: str(math.prod(map(int, product[0].split("*")))), answer)
    for parser in _parsers(answer, to_last_bracket=True):
        if parser.root is not None:
            yield parser.root


def ends_midway(answer: str) -> bool:
    """Whether the answer lacks more than closing brackets, even if the model meant to stop."""
    if len(answer) > _MAX_CHARS:
        return True
    rest = answer[max(answer.rfind("}"), answer.rfind("]"), 0) :]
    return '"' in rest and whole_part(answer) is not None


def whole_part(answer: str) -> str | None:
    """Trims a cut-off answer to its last whole step. Returns None if no JSON is left open.

    With no whole step, it goes up to the last whole element of the first one's drawing.
    """
    for parser in _parsers(answer[:_MAX_CHARS], to_last_bracket=False):
        if parser.is_open:
            if parser.whole_steps_end:
                # A list of lines has no bracket of its own to end on.
                kept = answer[: parser.whole_steps_end]
                return kept if kept.endswith(("}", "]")) else f"{kept}]"
            return answer[: parser.whole_elements_end]
    return None


def _parsers(answer: str, *, to_last_bracket: bool) -> Iterator["_LooseJsonParser"]:
    """Gives a parser for each JSON value in the answer, once it has read that value."""
    position = 0
    for _ in range(_MAX_STARTS):
        start = _START.search(answer, position)
        if start is None:
            return
        parser = _LooseJsonParser()
        tokens = [t for t in _TOKEN.finditer(answer, start.start()) if t["bracket"] or t["atom"]]
        while to_last_bracket and tokens and tokens[-1]["bracket"] not in ("}", "]"):
            tokens.pop()  # it was cut off midway
        position = parser.read(tokens) or start.end()
        yield parser


def _value(atom: str) -> Any:
    try:
        return json.loads(atom, strict=False)
    except ValueError:
        return _WORDS.get(atom, atom.strip("'\""))


class _LooseJsonParser:
    def __init__(self) -> None:
        self.root: _Container | None = None
        self.whole_steps_end = 0
        self.whole_elements_end = 0
        self._open: list[_Container] = []
        self._key: str | None = None

    @property
    def is_open(self) -> bool:
        return bool(self._open)

    def read(self, tokens: list[re.Match[str]]) -> int:
        """Build `root`, and return where it ends in the text."""
        end = 0
        for token in tokens:
            bracket = token["bracket"]
            if self.root is not None and not self._open:
                # Only a quoted key shows that the value was closed too early.
                if bracket in ("}", "]"):
                    continue
                if not (token["colon"] and token["atom"].startswith('"')):
                    break
                self._open.append(self.root)
            if len(self._open) > _MAX_DEPTH:
                break
            end = token.end()
            if bracket in ("{", "["):
                self._begin({} if bracket == "{" else [])
            elif bracket:
                self._close(bracket)
            elif token["colon"]:
                self._name(str(_value(token["atom"])))
            else:
                self._put(_value(token["atom"]))
            is_line = token[0][-1] in "\"'" and self._open and isinstance(self._open[-1], list)
            if is_line or (bracket in ("}", "]") and self._open):
                self._note_whole(end)
        self._put(None)  # in a list left open, this stands for the items that were lost
        return end

    def _note_whole(self, end: int) -> None:
        """A value has just ended. Note the place, if it is a step, an element or a later part."""
        top = self._open[-1]
        holders = [each for each in self._open if isinstance(each, dict)]
        if isinstance(top, dict):
            if "steps" in top:
                self.whole_steps_end = end
        elif top is self.root or any(holder.get("steps") is top for holder in holders):
            self.whole_steps_end = end
        elif any(holder.get("elements") is top for holder in holders):
            self.whole_elements_end = end

    def _begin(self, container: _Container) -> None:
        if self.root is None:
            self.root = container
        elif self._key is None:  # the item before it was left open, or their list closed early
            self._back_to_list()
        self._put(container)
        self._open.append(container)

    def _close(self, bracket: str) -> None:
        self._key = None
        # A "}" inside a list is surplus, or stands for "]". The next token tells which.
        if bracket == "]" or isinstance(self._open[-1], dict):
            self._open.pop()

    def _name(self, key: str) -> None:
        top = self._open[-1]
        if isinstance(top, list):  # the last item was closed too early, or the list never was
            if top and isinstance(top[-1], dict):
                self._open.append(top[-1])
            elif len(self._open) > 1:
                self._open.pop()
        self._key = key

    def _put(self, value: Any) -> None:
        top = self._open[-1] if self._open else None
        if isinstance(top, list):
            top.append(value)
        elif top is not None and self._key is not None:
            top.setdefault(self._key, value)
        self._key = None

    def _back_to_list(self) -> None:
        top = self._open[-1]
        last = next(reversed(top.values()), None) if isinstance(top, dict) else None
        if isinstance(last, list):
            self._open.append(last)
        elif any(isinstance(container, list) for container in self._open):
            while not isinstance(self._open[-1], list):
                self._open.pop()
