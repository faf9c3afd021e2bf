"""Defines the result of reading a request, and the situation that it is read in."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Literal, NamedTuple

from lampd.lamp.actions import (
    Action,
    Briefly,
    Later,
    Play,
    Revise,
    SetBrightness,
    Switch,
    Tell,
    UndoOrRedo,
)
from lampd.lamp.moment import Moment
from lampd.lamp.phrases.last_request import LastRequest
from lampd.lamp.phrases.phrase import Phrases
from lampd.lamp.saved_scenes import SavedLook
from lampd.lamp.timing.timers import Kind
from lampd.light.color import hex_of
from lampd.light.edits import Edit
from lampd.light.frame import GRID
from lampd.light.program import Program
from lampd.light.scheduler import CompiledProgram
from lampd.looks.scenes import Scene
from lampd.looks.wish import Wish
from lampd.understand.meaning import MeaningFrame

if TYPE_CHECKING:
    from lampd.lamp.performer import Performer

STAYS = "The light stays as it is."
_ABILITIES = (
    "That is not something a lamp can do; it shows colours, scenes, pictures and timers, so try "
    '"campfire" or "a timer for five minutes".'
)


@dataclass(frozen=True)
class OpenQuestion:
    """Something that the lamp has asked, and the request that waits for the answer."""

    wants: Literal["time", "choice", "name", "confirmation"]
    frames: tuple[MeaningFrame, ...] = ()
    index: int = 0
    """Which of the frames it is about."""
    words: str = ""
    """The request's own words, which the model is given after a yes."""
    heard: float = 1
    """How surely they were heard. Only a yes settles that, since no other question repeats them."""
    is_strict: bool = False
    """A mistaken answer would be costly, so only the very next words can answer it, and soon."""


@dataclass(frozen=True)
class Reading:
    """A request understood in full. With no actions, it asks for nothing."""

    actions: tuple[Action, ...] = ()
    remark: str = STAYS
    source: Literal["command", "edit", "cache", "scene", "picture"] = "command"
    adjusts: bool = False
    """Whether it changes what is showing, as opposed to switching, replacing or leaving it."""
    wish: Wish | None = None
    frames: tuple[MeaningFrame, ...] = ()
    """What it was made from, with nothing left unsaid. The next request may refer to them."""
    question: OpenQuestion | None = None
    """The remark asks this, and the next words may answer it."""
    is_answer: bool = False
    """The remark answers a question, so nothing was refused."""
    is_halfway: bool = False
    """It takes back half of the last change, whose start still counts."""
    is_recall: bool = False
    """It shows a saved scene or a random one, which no model could know."""
    is_other_talk: bool = False
    is_either: bool = False
    """It does the same as a follow-up or not, and its words do not tell which it is: "blue"."""

    @property
    def at_once(self) -> tuple[Action, ...]:
        return self.actions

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


def asking(question: str, wants: Literal["time", "choice", "name"]) -> Reading:
    return Reading(remark=question, question=OpenQuestion(wants))


def joined(readings: Sequence[Reading]) -> Reading:
    """Makes one reading of a request's several parts."""
    doing = [reading for reading in readings if reading.actions]
    if not doing:
        remarks = dict.fromkeys(r.remark for r in readings if r.remark != STAYS)
        return replace(readings[0], remark=" ".join(remarks) or STAYS) if readings else Reading()
    ranks = ("command", "edit", "scene", "picture", "cache")
    main = max(doing, key=lambda reading: ranks.index(reading.source))
    listed = _with_edits_merged([action for reading in doing for action in reading.actions])
    if {UndoOrRedo, Revise} <= set(map(type, listed)):  # the edit is of what the undo takes away
        return Reading(remark='Say "undo" by itself, and then what to change.', adjusts=True)
    if main.opens and list(map(type, listed)) == [Play, SetBrightness]:
        listed.reverse()  # the reply reads as that of a saved scene does
    answers = [Tell(r.remark) for r in readings if r.is_answer and not r.actions]
    # Every other change switches the lamp on.
    actions = tuple(sorted([*answers, *listed], key=lambda action: action == Switch(on=False)))
    is_new = any(reading.opens or not reading.adjusts for reading in doing)
    is_either = main.is_either and not any(isinstance(a, Switch | Later) for a in actions)
    return replace(main, actions=actions, adjusts=not is_new, is_either=is_either)


def edits_in(actions: Sequence[Action]) -> list[Edit]:
    return [edit for action in actions if isinstance(action, Revise) for edit in action.edits]


def _with_edits_merged(actions: Sequence[Action]) -> list[Action]:
    """Edits that build on each other become one, which "too much" can take back as a whole."""
    merged: list[Action] = []
    last: Revise | None = None
    for action in actions:
        if not isinstance(action, Revise):
            merged.append(action)
            continue
        if last and last.compiled.program is action.base:
            merged = [other for other in merged if other is not last]
            remark = f"{last.remark.removesuffix('.')}, {action.remark.lower()}"
            last = Revise(last.edits + action.edits, last.base, action.compiled, remark)
        else:
            last = action
        merged.append(last)
    return merged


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

    @property
    def at_once(self) -> tuple[Action, ...]:
        """What is done without waiting for the model."""
        return tuple(a for part in (self.stand_in, self.also) if part for a in part.actions)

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
    is_halfway: bool = False
    """It took back half of the change before it."""


@dataclass(frozen=True)
class Situation:
    moment: Moment
    saved: Mapping[str, SavedLook] = field(default_factory=dict)
    change: LastAdjustment | None = None
    wish: Wish | None = None
    last: tuple[MeaningFrame, ...] = ()
    """The last request that was done, or answered about a timer or an alarm."""
    is_last_fresh: bool = False
    """It came a moment ago, so "cancel that" can only mean it."""
    is_after_timing: bool = False
    """It was about a timer, an alarm or a change at a time."""
    question: OpenQuestion | None = None
    has_clear_yes: bool = False
    """The request is being read again, after a sure yes to a strict question about it."""
    is_pending: bool = False
    earlier_looks: tuple[Program, ...] = ()
    """What showed before this sitting, and then each of its looks as it was last edited."""
    versions: tuple[Program, ...] = ()
    """The latest look as it first came, and then after each edit."""
    run: tuple[Program, ...] = ()
    """The latest looks that were asked for in close succession, each as it was last edited."""
    start: SavedLook | None = None
    """The first light of this sitting."""
    performer: "Performer | None" = None
    """A snapshot on which a reading can be rehearsed."""
    lately_shown: tuple[str, ...] = ()
    followup: float | None = None
    """The chance that the request is a follow-up, where the classifier is sure either way."""
    phrases: Phrases = field(default_factory=dict)
    previous: LastRequest | None = None
    """The request that "no, I meant…" would correct, if it came a moment ago."""

    def with_phrases(self, phrases: Phrases) -> "Situation":
        return replace(self, phrases=phrases)

    @property
    def is_followup(self) -> bool:
        return self.followup is not None and self.followup > 0.5

    @property
    def is_new(self) -> bool:
        return self.followup is not None and not self.is_followup

    @property
    def main_color(self) -> str:
        """The mean colour of the grid, which a fade starts from. It is black if the lamp is off."""
        lamp = self.moment.lamp
        return hex_of(lamp.picture.frame(self.moment.now_ms)[GRID].mean(axis=0) * lamp.on)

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
        return lamp.on and not (
            is_plain and len(lamp.program.steps) == 1 and not lamp.program.layers
        )
