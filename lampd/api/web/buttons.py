"""What a button does: an action with no words, answered as a route."""

from lampd.compose.actions import Action
from lampd.errors import BadInput
from lampd.pipeline import Pipeline
from lampd.web.schemas import Done


async def done(pipeline: Pipeline, *actions: Action) -> Done:
    """What a request would be told cannot be done is an error here."""
    outcome = await pipeline.act(*actions)
    if not outcome.changed:
        raise BadInput(outcome.reply)
    return Done(reply=outcome.reply)
