"""What a button does: an action with no words, answered as a route."""

from lampd.api.web.schemas import Done
from lampd.daemon.pipeline import Pipeline
from lampd.errors import BadInput
from lampd.lamp.actions import Action


async def press_button(pipeline: Pipeline, *actions: Action) -> Done:
    """What a request would be told cannot be done is an error here."""
    outcome = await pipeline.act(*actions)
    if not outcome.changed:
        raise BadInput(outcome.reply)
    return Done(reply=outcome.reply)
