"""A phrase is taught in one sentence with long pauses in it, and no part of it is obeyed."""

import re

from lampd.understand.annotation import Parse, read_line


class MarkingParser:
    """Marks a sentence that teaches as the corpus does, and leaves the rest to the real parser."""

    def __init__(self, parser):
        self._parser = parser

    def parse(self, text, context):
        found = re.fullmatch(r"(when i say\W+)(good\W?night)(\W*)(.*?)(\W*)", text, re.IGNORECASE)
        if not found:
            return self._parser.parse(text, context)
        marked = f"[text {found[4]}]" if found[4] else ""
        line = f"teach: {found[1]}[name {found[2]}]{found[3]}{marked}{found[5]}"
        return Parse([(read_line(line), 1)], 1)


async def test_it_waits_for_each_part_and_the_phrase_then_works_by_voice(room, monkeypatch):
    lamp = room(None)
    understander = lamp.pipeline.composer.understander
    monkeypatch.setattr(understander, "parser", MarkingParser(understander.parser))
    await lamp.hears("When I say good night,", 1.5, "go red", 1.5, "and switch off in ten minutes.")
    (request,) = await lamp.journal()
    assert request.reply.startswith("Learnt that")
    assert (lamp.lamp.on, lamp.lamp.program.name, lamp.lamp.timers.running) == (True, "Glow", ())

    await lamp.hears("Good night.")
    assert (lamp.lamp.program.name, len(lamp.lamp.timers.running)) == ("Red", 1)
