"""Defines the result of reading a request, and the situation that it is read in."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple

from lampd.lamp.actions import Action, Briefly, Play, Revise
from lampd.lamp.moment import Moment
from lampd.lamp.saved_scenes import SavedLook
from lampd.lamp.timing.timers import Kind
from lampd.light.program import Program
from lampd.light.scheduler import CompiledProgram
from lampd.looks.scenes import Scene
from lampd.looks.wish import Wish

STAYS = "The light stays as it is."
_ABILITIES = (
    "That is not something a lamp can do; it shows colours, scenes, pictures and timers, so try "
    '"campfire" or "a timer for five minutes".'
)


@dataclass(frozen=True)
class Reading:
    """A request understood in full. With no actions, it asks for nothing."""

    actions: tuple[Action, ...] = ()
    remark: str = STAYS
    source: Literal["command", "edit", "cache", "scene", "picture"] = "command"
    adjusts: bool = False
    """Whether it changes what is showing, as opposed to switching, replacing or leaving it."""
    wish: Wish | None = None
    words: str = ""
    """The words of a request about timers, kept in case the next request completes it."""
    is_halfway: bool = False
    """Whether it takes back half of the last change of brightness, whose start still counts."""
    is_recall: bool = False
    """Whether it asks for a saved scene or a random one, which no model could know."""
    is_doubtful: bool = False
    """Whether the same words might be meant for a music player, as "play some jazz" might."""
    is_other_talk: bool = False
    is_either: bool = False
    """Whether it does the same as a follow-up or a new request, and could be either, like "blue".
    """
    is_repaired: bool = False
    """Whether it was read from words that sound like those that came, in their place."""

    @property
    def is_for_model(self) -> bool:
        """Whether the model gets this request when the settings send it all but commands."""
        if self.source == "edit":
            return any(isinstance(action, Revise) for action in self.actions)
        is_now = any(isinstance(action, Play) for action in self.actions)
        return self.opens and is_now and self.wish is not None and not self.is_recall

    @property
    def opens(self) -> bool:
        """Whether it starts a new conversation."""
        return self.source in ("cache", "scene", "picture") and not self.adjusts


OTHER_TALK = Reading(remark=_ABILITIES, is_other_talk=True)


@dataclass(frozen=True)
class NeedsModel:
    """A request that needs the model."""

    wish: Wish
    stand_in: Reading | None = None
    adjusts: bool | None = None
    """Whether it adjusts what is showing, or None if its words leave that in doubt."""
    needs_no_history: bool = False
    """Whether it is so plainly about what is showing that it needs no conversation before it."""
    scenes: tuple[Scene, ...] = ()
    pictures: tuple[str, ...] = ()
    """These and `scenes` are the nearest that the lamp has, for the model to draw on."""
    also: Reading | None = None
    """Its other clauses, such as "and off in an hour". They need no model and are done at once."""

    def answered_by(self, compiled: CompiledProgram) -> Reading:
        """Returns a reading that plays a cached answer in the stand-in's place.

        The stand-in's brightness and time limit are kept.
        """

        def swapped(actions: tuple[Action, ...]) -> tuple[Action, ...]:
            return tuple(
                replace(a, actions=swapped(a.actions)) if isinstance(a, Briefly) else a
                for a in (Play(compiled) if isinstance(a, Play) else a for a in actions)
            )

        actions = swapped(self.stand_in.actions) if self.stand_in else (Play(compiled),)
        return Reading(
            actions + (self.also.actions if self.also else ()), source="cache", wish=self.wish
        )


class LastAdjustment(NamedTuple):
    """The last edit or change of brightness, which "even more" and "too much" refer to."""

    actions: tuple[Action, ...]
    brightness_before: int
    program: Program
    """The program that showed after it. Once another shows, this can no longer be referred to."""


@dataclass(frozen=True)
class Situation:
    moment: Moment
    saved: Mapping[str, SavedLook] = field(default_factory=dict)
    change: LastAdjustment | None = None
    wish: Wish | None = None
    after_timing: bool = False
    refused: str = ""
    """The last request, if it was about timers and could not be met."""
    is_pending: bool = False
    lately_shown: tuple[str, ...] = ()
    followup: float | None = None
    """The chance that the request is a follow-up, where the classifier is sure either way."""

    @property
    def is_followup(self) -> bool:
        return self.followup is not None and self.followup > 0.5

    @property
    def is_new(self) -> bool:
        return self.followup is not None and not self.is_followup

    @property
    def is_ramping(self) -> bool:
        """Whether the brightness is ramping.

        A sleep fade does not count, since it is a timer and is stopped as one.
        """
        lamp = self.moment.lamp
        return bool(lamp.ramp) and all(t.kind is not Kind.FADE for t in lamp.timers.running)

    @property
    def has_something_to_adjust(self) -> bool:
        """Whether the lamp shows more than a plain light, which a scene may as well replace."""
        lamp = self.moment.lamp
        command = lamp.program.steps[0].command
        is_plain = getattr(command, "name", command.type) in ("solid", "gradient")
        return lamp.on and not (is_plain and len(lamp.program.steps) == 1)
