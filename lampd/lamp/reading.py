"""What reading a request comes to, and what it may look at."""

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
    """Of a request about timers, in case the next one completes it."""
    is_halfway: bool = False
    """It takes back half of the last change of brightness, whose start still counts."""
    is_recall: bool = False
    """Of a saved scene or a random one, which no model could know."""
    is_doubtful: bool = False
    """The same words might be for a music player: "play some jazz"."""
    is_other_talk: bool = False
    is_either: bool = False
    """It does the same as a follow-up or not, and its words do not tell which it is: "blue"."""
    is_repaired: bool = False
    """It is of other words than those that came, which sound like them."""

    @property
    def is_for_model(self) -> bool:
        """Whether the model gets it where the settings give it all but commands."""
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
    """Beyond doubt, where its words were understood."""
    needs_no_history: bool = False
    """It is so plainly about what is showing that this holds with no conversation too."""
    scenes: tuple[Scene, ...] = ()
    pictures: tuple[str, ...] = ()
    """These and `scenes` are the nearest that the lamp has, for the model to draw on."""
    also: Reading | None = None
    """Its other clauses, which need no model and are done at once: "…, and off in an hour"."""

    def answered_by(self, compiled: CompiledProgram) -> Reading:
        """With an earlier answer in the stand-in's place. Its brightness and time limit stay."""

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
    """What showed after it. Once something else does, it can no longer be referred to."""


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
        """Apart from a sleep fade, which is a timer and is stopped as one."""
        lamp = self.moment.lamp
        return bool(lamp.ramp) and all(t.kind is not Kind.FADE for t in lamp.timers.running)

    @property
    def has_something_to_adjust(self) -> bool:
        """More than a plain light, which a scene may as well replace."""
        lamp = self.moment.lamp
        command = lamp.program.steps[0].command
        is_plain = getattr(command, "name", command.type) in ("solid", "gradient")
        return lamp.on and not (is_plain and len(lamp.program.steps) == 1)
