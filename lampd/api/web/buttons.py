"""Does what a button asks for: actions that come with no words, answered as a route."""

from lampd.api.web.schemas import Done
from lampd.daemon.pipeline import Pipeline
from lampd.errors import BadInput
from lampd.lamp.actions import Action


async def press_button(pipeline: Pipeline, *actions: Action) -> Done:
    """Does the actions. If they change nothing, it raises `BadInput` with the lamp's reply."""
    outcome = await pipeline.act(*actions)
    if not outcome.changed:
        raise BadInput(outcome.reply)
    return Done(reply=outcome.reply)
