"""Who is in charge of the light, and changing it without words.

Every request and direct change takes a number as it arrives, and may touch the light only while no
higher number has. That is how the newest request wins over a slow transcript or a late answer.
"""

import asyncio
import functools
import itertools
from collections.abc import Callable, Iterable, Mapping
from typing import TypeVar

from lampd.compose.actions import Action
from lampd.compose.performer import Outcome, Performer
from lampd.compose.reading import Reading, Saved
from lampd.compose.timing import Moment
from lampd.errors import Busy
from lampd.in_flight import InFlight
from lampd.keeping.keeper import Keeper
from lampd.language.conversation import Conversation, Turn
from lampd.light.lamp import Lamp
from lampd.light.overruling import chosen
from lampd.player import Player

OVERTAKEN = "A newer request came first."
UNSTORED = "It could not be stored, so a restart will lose it."
_MAX_PREPARING = 4

Prepared = TypeVar("Prepared")


class Controls:
    def __init__(self, player: Player, keeper: Keeper | None) -> None:
        """With no keeper, nothing outlasts the process."""
        self.player = player
        self.listeners: list[Callable[[], None]] = []
        """Told when the lamp, its timers, the saved scenes or `pending` may have changed."""
        player.watchers.append(self._notify)
        self._keeper = keeper
        self._performer = keeper.performer() if keeper else Performer()
        if keeper:
            keeper.performer = lambda: self._performer
        self._conversation = Conversation()
        self._numbers = itertools.count(1)
        self._in_charge = 0
        self._consultation: asyncio.Task[None] | None = None
        self._preparing = InFlight(_MAX_PREPARING, "large programs")

    @property
    def pending(self) -> bool:
        """Whether a request is waiting for a model."""
        return self._consultation is not None and not self._consultation.done()

    @property
    def saved(self) -> Mapping[str, Saved]:
        """The saved scenes, by `key_of` their names."""
        return self._performer.saved

    def take_number(self) -> int:
        """For an utterance, before Whisper starts on it."""
        return next(self._numbers)

    def change(self, change: Callable[[Lamp, float], Lamp], *, fade: bool = False) -> None:
        """Await `kept` before confirming it."""
        before = self.player.moment()
        self.player.change(functools.partial(chosen, change), fade=fade)
        self._performer.note_direct(before, self.player.moment())
        self._changed_since(before)

    async def act(self, *actions: Action) -> Outcome:
        """Do what a request would: one change, undone as one."""
        before = self.player.moment()
        outcome = self._performer.perform(Reading(actions), before)
        if outcome.changed:
            self.player.go_to(outcome.moment)
            self._changed_since(before)
        if outcome.changed and not await self.kept():
            return outcome._replace(reply=f"{outcome.reply} {UNSTORED}")
        return outcome

    async def add_saved(self, scenes: Iterable[Saved]) -> bool:
        """Each takes the place of one with its name. Returns whether they are on disk."""
        self._performer.add_saved(scenes)
        self._notify()
        return await self.kept()

    async def prepare(self, work: Callable[[], Prepared], *, heavy: bool) -> Prepared:
        """Do the work for a change, in a thread if it would hold up the frames."""
        if not heavy:
            return work()
        number = next(self._numbers)
        with self._preparing.slot():
            prepared = await asyncio.to_thread(work)
        if self._in_charge > number:
            raise Busy(OVERTAKEN)
        return prepared

    async def kept(self, *, may_stream: bool = False) -> bool:
        """As `Keeper.kept`."""
        return self._keeper is None or await self._keeper.kept(may_stream=may_stream)

    async def warning_if_unstored(self, *, may_stream: bool = False) -> dict[str, str]:
        """Waits as `kept` does, and gives what a route that has no `reply` adds to its answer."""
        return {} if await self.kept(may_stream=may_stream) else {"warning": UNSTORED}

    def forget_conversation(self) -> None:
        self._conversation = Conversation()

    def _changed_since(self, before: Moment) -> None:
        program = self.player.now()[0].program
        if self._conversation and program is not before.lamp.program:  # its light is gone
            self._conversation = Conversation((Turn(program.name or "a program"),))
        self._take_charge(next(self._numbers))
        self._notify()

    def _take_charge(self, number: int) -> None:
        self._in_charge = number
        if self._consultation:
            self._consultation.cancel()
            self._consultation = None

    def _notify(self) -> None:
        for listener in self.listeners:
            listener()
