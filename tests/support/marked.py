"""A session that is given annotated lines, so that a test does not depend on the parser."""

from dataclasses import replace

from lampd.understand.annotation import Parse, read_line, text_of
from lampd.understand.meaning import Meaning
from lampd.understand.understander import meaning_of
from tests.support.talk import Talk


class _Answer:
    parser = "not needed"
    meaning = Meaning()

    def understand(self, text, context):
        return self.meaning


class MarkedTalk(Talk):
    def __init__(self, composer, **state):
        self._answer = _Answer()
        super().__init__(replace(composer, understander=self._answer), **state)

    def say(self, *lines, confidence=1):
        for line in lines:
            self.say_in_doubt({line: confidence})
        return self

    def say_in_doubt(self, chances):
        """The parser finds these lines, best first, with these chances."""
        parse = Parse([(read_line(line), chance) for line, chance in chances.items()], 1)
        self._answer.meaning = meaning_of(parse)
        super().say(text_of(parse.clauses))
        return self
