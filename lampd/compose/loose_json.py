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
    """Each JSON value in the answer, in order."""
    answer = _THOUSANDS.sub(lambda number: number[0].replace(",", ""), answer[:_MAX_CHARS])
    answer = _PRODUCT.sub(lambda product: str(math.prod(map(int, product[0].split("*")))), answer)
    position = 0
    for _ in range(_MAX_STARTS):
        start = _START.search(answer, position)
        if start is None:
            return
        parser = _Parser()
        tokens = [t for t in _TOKEN.finditer(answer, start.start()) if t["bracket"] or t["atom"]]
        position = parser.read(tokens) or start.end()
        if parser.root is not None:
            yield parser.root


def _value(atom: str) -> Any:
    try:
        return json.loads(atom, strict=False)
    except ValueError:
        return _WORDS.get(atom, atom.strip("'\""))


class _Parser:
    def __init__(self) -> None:
        self.root: _Container | None = None
        self._open: list[_Container] = []
        self._key: str | None = None

    def read(self, tokens: list[re.Match[str]]) -> int:
        """Build `root`, and return where it ends in the text."""
        # What follows the last closing bracket was cut off midway.
        whole = max((n for n, t in enumerate(tokens, 1) if t["bracket"] in ("}", "]")), default=0)
        end = 0
        for token in tokens[:whole]:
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
        self._put(None)  # in a list left open, this stands for the items that were lost
        return end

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
