"""The model's good answers, so that asking again costs nothing."""

import unicodedata
from collections import OrderedDict

from lampd.language.words import bare_words, request_words
from lampd.light.scheduler import Score

MAX_ANSWERS = 200
_POLITE = ("please", "thanks")


def _key(request: str) -> str:
    words = [word for word in bare_words(request_words(request)) if word not in _POLITE]
    return " ".join([*words, *(sign for sign in request if unicodedata.category(sign) == "So")])


class AnswerCache:
    def __init__(self) -> None:
        self._answers: OrderedDict[str, tuple[str | None, Score]] = OrderedDict()

    def get(self, request: str, model: str | None) -> Score | None:
        """Whoever names a model wants that model's answer."""
        kept = self._answers.get(key := _key(request))
        if kept is None or model not in (None, kept[0]):
            return None
        self._answers.move_to_end(key)
        return kept[1]

    def put(self, request: str, model: str | None, score: Score) -> None:
        self.drop(request)
        self._answers[_key(request)] = (model, score)
        if len(self._answers) > MAX_ANSWERS:
            self._answers.popitem(last=False)

    def drop(self, request: str) -> None:
        self._answers.pop(_key(request), None)
