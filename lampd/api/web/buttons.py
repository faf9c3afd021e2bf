"""Does what a button asks for: a meaning that comes with no words, answered as a route."""

from collections.abc import Sequence
from typing import TypeVar

from starlette.exceptions import HTTPException

from lampd.api.web.schemas import Done
from lampd.daemon.pipeline import Pipeline
from lampd.errors import BadInput, NotFound
from lampd.lamp.actions import Action
from lampd.lamp.timing.alarms import Alarm
from lampd.lamp.timing.replies import listing
from lampd.lamp.timing.stopwatches import Stopwatch
from lampd.lamp.timing.timers import Timer
from lampd.understand.meaning import MeaningFrame

_MOST_NAMED = 5

_Item = TypeVar("_Item", Timer, Alarm, Stopwatch)


async def press_button(
    pipeline: Pipeline, frame: MeaningFrame, *, is_built_in: bool = False
) -> Done:
    """If it changes nothing, this raises `BadInput` with the lamp's reply."""
    return await do_actions(pipeline, *await pipeline.actions_for(frame, is_built_in=is_built_in))


async def do_actions(pipeline: Pipeline, *actions: Action) -> Done:
    outcome = await pipeline.act(*actions)
    if not outcome.changed:
        raise BadInput(outcome.reply)
    return Done(reply=outcome.reply)


def refuse_names_in_use(noun: str, names: Sequence[str]) -> None:
    """Answers 409 if a change would replace the owner's things of these names."""
    if not names:
        return
    shown = [f'"{name}"' for name in names[:_MOST_NAMED]]
    more = [f"{len(names) - _MOST_NAMED} more"] if names[_MOST_NAMED:] else []
    some = f"are already {noun}s" if names[1:] else f"is already a {noun}"
    raise HTTPException(409, f"There {some} called {listing([*shown, *more])}.")


def with_id(items: Sequence[_Item], id: int, noun: str) -> _Item:
    for item in items:
        if item.serial == id:
            return item
    raise NotFound(f"There is no {noun} {id}; it may have ended. GET /timers lists them.")
