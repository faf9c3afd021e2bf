"""Answers a question about one part of a look: "what colour is the ring?"."""

from lampd.lamp.reading import Reading, Situation
from lampd.lamp.resolver.edits.parts import layers_in, part_called
from lampd.lamp.resolver.questions import colors_in_words
from lampd.light.edits.stack import BLACK, solid
from lampd.light.frame import Frame
from lampd.light.layers import Layer
from lampd.light.preview import preview
from lampd.light.program import holding
from lampd.looks.describe import LookReader
from lampd.understand.meaning import MeaningFrame

_SAMPLED_MS = (0, 700, 1500, 2400)


def color_of_part(frame: MeaningFrame, situation: Situation, looks: LookReader) -> Reading | None:
    """Returns None unless it asks the colour of a zone or a layer of a lamp that is on."""
    lamp, now_ms = situation.moment.lamp, situation.moment.now_ms
    is_asked = frame.operation == "ask.color" and lamp.on
    part = part_called(frame.part, lamp.program, looks) if is_asked else None
    frames: list[Frame]
    if part and part.zone:
        shares = Layer(zone=part.zone).shares()[:, None]
        frames = [lamp.program_frame(lamp.program_ms(now_ms + ms)) * shares for ms in _SAMPLED_MS]
    elif part and part.layers:
        layers = tuple(layers_in(part, lamp.program))
        alone = holding("Black", solid(BLACK)).model_copy(update={"layers": layers})
        frames = list(preview(alone, _SAMPLED_MS))
    else:
        return None
    is_lit = any(one.any() for one in frames)
    return Reading(remark=f"It is {colors_in_words(frames) if is_lit else 'off'}.")
