"""A session that is given annotated lines, so that a test does not depend on the parser."""

from dataclasses import replace

from lampd.understand.annotation import read_line, text_of
from lampd.understand.meaning import Meaning
from lampd.understand.values import frame_of
from tests.support.talk import Talk


class _Answer:
    parser = "not needed"
    meaning = Meaning()

    def understand(self, text):
        return self.meaning


class MarkedTalk(Talk):
    def __init__(self, composer, **state):
        self._answer = _Answer()
        super().__init__(replace(composer, understander=self._answer), **state)

    def say(self, *lines, confidence=1):
        for clauses in map(read_line, lines):
            frames = tuple(map(frame_of, clauses))
            self._answer.meaning = Meaning(frames=frames, confidence=confidence)
            super().say(text_of(clauses))
        return self
