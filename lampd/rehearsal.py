"""Reading a request with no daemon, for `lampd classify` and ``import lampd``."""

from collections.abc import Sequence
from dataclasses import replace

from lampd.compose.composer import Composer
from lampd.compose.performer import Performer
from lampd.compose.reading import Open, Reading
from lampd.compose.request_text import without_tags
from lampd.intent.quick import Glance
from lampd.language.conversation import MAX_TURNS
from lampd.player import Player


def read_after(
    composer: Composer, request: str, earlier: Sequence[str], glance: Glance
) -> Reading | Open:
    """Read a request as a new lamp would after the earlier ones, with no model and no clock."""
    performer, moment = Performer(), Player().moment()
    for text in earlier[-MAX_TURNS:]:
        read = composer.read(without_tags(text), performer.situation(moment))
        reading = read.stand_in if isinstance(read, Open) else read
        if reading and reading.actions:
            moment = performer.perform(reading, moment).moment
    return composer.read(request, replace(performer.situation(moment), followup=glance.followup))
