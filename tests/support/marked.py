"""A session that is given annotated lines, so that a test does not depend on the parser."""

import copy
import re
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

    def exactly(self, text):
        return None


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


class _PartlyMarkedParser:
    def __init__(self, parser):
        self._parser, self.lines = parser, {}

    def parse(self, text, context):
        return self.lines.get(text) or self._parser.parse(text, context)


class PartlyMarkedTalk(Talk):
    """Annotated lines are parsed as they are marked, and all other words by the real parser."""

    def __init__(self, composer, **state):
        understander = copy.copy(composer.understander)
        understander.parser = self._parser = _PartlyMarkedParser(understander.parser)
        super().__init__(replace(composer, understander=understander), **state)

    def mark(self, line, confidence=1):
        """Returns the line's words."""
        if not re.match(r"[a-z_.]+: ", line):
            return line
        clauses = read_line(line)
        for_lamp = 0 if clauses[0].operation == "talk" else 1
        self._parser.lines[text_of(clauses)] = Parse([(clauses, confidence)], for_lamp)
        return text_of(clauses)

    def say(self, *lines, confidence=1):
        return super().say(*(self.mark(line, confidence) for line in lines))
