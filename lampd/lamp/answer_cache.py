"""Caches the lamp model's good answers, so that asking again costs nothing."""

import unicodedata
from collections import OrderedDict
from collections.abc import Container, Iterable, Iterator
from typing import NamedTuple

from lampd.light.program import Program
from lampd.light.scheduler import CompiledProgram
from lampd.words import bare_words, request_words

MAX_ANSWERS = 200
_POLITE = ("please", "thanks")


def answer_key(request: str) -> str:
    words = [word for word in bare_words(request_words(request)) if word not in _POLITE]
    return " ".join([*words, *(sign for sign in request if unicodedata.category(sign) == "So")])


class CachedAnswer(NamedTuple):
    key: str
    program: Program
    model: str | None


class AnswerCache:
    def __init__(self, answers: Iterable[CachedAnswer] = ()) -> None:
        self._answers = OrderedDict((answer.key, answer) for answer in answers)
        self.revision = 0

    def __iter__(self) -> Iterator[CachedAnswer]:
        return iter(self._answers.values())

    def get(self, request: str, model: str | None) -> CompiledProgram | None:
        """Returns the cached answer, if any. If a model is named, only its own answer counts."""
        kept = self._answers.get(key := answer_key(request))
        if kept is None or model not in (None, kept.model):
            return None
        self._answers.move_to_end(key)
        return CompiledProgram(kept.program)

    def put(self, request: str, model: str | None, compiled: CompiledProgram) -> None:
        self.drop(request)
        key = answer_key(request)
        self._answers[key] = CachedAnswer(key, compiled.program, model)
        self.revision += 1
        while len(self._answers) > MAX_ANSWERS:
            self._answers.popitem(last=False)

    def add_older(self, answers: Iterable[CachedAnswer]) -> None:
        latest = [*answers, *self][-MAX_ANSWERS:]
        self._answers = OrderedDict((answer.key, answer) for answer in latest)
        self.revision += 1

    def drop_keys(self, keys: Container[str]) -> bool:
        """Drops the answers with these keys, and returns whether there were any."""
        held = [key for key in self._answers if key in keys]
        for key in held:
            del self._answers[key]
        self.revision += bool(held)
        return bool(held)

    def clear(self) -> None:
        self._answers.clear()
        self.revision += 1

    def drop(self, request: str) -> None:
        self.revision += self._answers.pop(answer_key(request), None) is not None
