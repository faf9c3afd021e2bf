"""Does what a button asks for: a meaning that comes with no words, answered as a route."""

from lampd.api.web.schemas import Done
from lampd.daemon.pipeline import Pipeline
from lampd.errors import BadInput
from lampd.understand.meaning import MeaningFrame


async def press_button(
    pipeline: Pipeline, frame: MeaningFrame, *, is_built_in: bool = False
) -> Done:
    """If it changes nothing, this raises `BadInput` with the lamp's reply."""
    outcome = await pipeline.act(*await pipeline.actions_for(frame, is_built_in=is_built_in))
    if not outcome.changed:
        raise BadInput(outcome.reply)
    return Done(reply=outcome.reply)
