"""Joins the parts, and is the only place that knows their order.

Every request and direct change takes a number as it arrives, and may touch the light only while no
higher number has. That is how the newest request wins over a slow transcript or a late answer.
"""

import asyncio
import contextlib
import itertools
import logging
import time
from collections.abc import Callable, Iterator
from typing import TypeVar

from lampd.audio.samples import Samples
from lampd.compose.actions import Action, Play, perform
from lampd.compose.commands import CommandReader, Reading
from lampd.compose.generator import Followup, Generator
from lampd.compose.request_text import MAX_REQUEST_CHARS, check_request, without_tags
from lampd.errors import Busy
from lampd.hearing import Hearing
from lampd.history import Entry, History, Via
from lampd.intent.classifier import Classifier
from lampd.intent.decision import Decision, Intent, Tier
from lampd.language.conversation import Conversation, Turn
from lampd.light.lamp import Lamp
from lampd.player import Player

log = logging.getLogger(__name__)

_RAW_CHARS = 1000
# Long enough to learn that Ollama is down, so that a reply without waiting can still say so.
_QUICK_FAILURE_S = 0.03
_OVERTAKEN = "A newer request came first."

Prepared = TypeVar("Prepared")


def intent_of(reading: Reading | None) -> Intent | None:
    """The intent that understanding a request in full settles."""
    if reading is None:
        return None
    return Intent.FOLLOWUP if reading.adjusts else Intent.NEW


class Pipeline:
    def __init__(
        self, commands: CommandReader, classifier: Classifier, generator: Generator | None
    ) -> None:
        self.player = Player()
        self.hearing = Hearing()
        self.history = History()
        self.listeners: list[Callable[[], None]] = []
        """Told when power, brightness, the program or `pending` may have changed."""
        self._commands = commands
        self._classifier = classifier
        self._generator = generator
        self._conversation = Conversation()
        self._numbers = itertools.count(1)
        self._in_charge = 0
        self._consultation: asyncio.Task[None] | None = None

    @property
    def pending(self) -> bool:
        """Whether a request is waiting for a model."""
        return self._consultation is not None and not self._consultation.done()

    async def ask(self, text: str, *, wait: bool = True, model: str | None = None) -> Entry:
        entry = Entry(id=next(self._numbers), via="text", text=check_request(text))
        await self._answer(entry, wait, model)
        return entry

    async def hear(self, sound: Samples | bytes, via: Via, *, wait: bool = True) -> Entry:
        entry = Entry(id=next(self._numbers), via=via)
        with _timed(entry, "speech"):
            entry.text = (await self.hearing.transcribe(sound))[:MAX_REQUEST_CHARS]
        if entry.text:
            await self._answer(entry, wait, None)
        else:
            entry.tier = Tier.DEFAULT if self._conversation else Tier.HISTORY
            entry.reply = "No speech was heard."
        return entry

    def change(self, change: Callable[[Lamp, float], Lamp], *, fade: bool = False) -> None:
        """Change the lamp without words."""
        before = self.player.now()[0].program
        self.player.change(change, fade=fade)
        program = self.player.now()[0].program
        if self._conversation and program is not before:  # it was about a light that is gone
            self._conversation = Conversation((Turn(program.name or "a program"),))
        self._take_charge(next(self._numbers))
        self._notify()

    async def prepare(self, work: Callable[[], Prepared], *, heavy: bool) -> Prepared:
        """Do the work for a change, in a thread if it would hold up the frames."""
        if not heavy:
            return work()
        number = next(self._numbers)
        prepared = await asyncio.to_thread(work)
        if self._in_charge > number:
            raise Busy(_OVERTAKEN)
        return prepared

    def forget_conversation(self) -> None:
        self._conversation = Conversation()

    def stop(self) -> None:
        """Give up whatever is under way."""
        self._take_charge(next(self._numbers))
        self.hearing.close()

    async def _answer(self, entry: Entry, wait: bool, model: str | None) -> None:
        with _timed(entry, "compose"):
            request = without_tags(entry.text)
            reading = self._commands.read(request)
        earlier = self._conversation
        entry.turn = len(earlier) + 1

        if reading and not reading.actions:
            entry.reply = reading.remark
        elif not self._take_charge(entry.id):
            entry.reply, entry.final = _OVERTAKEN, reading is not None
        elif reading:
            # Before the classifier, which in `llm` mode takes seconds: "off" waits for nothing.
            entry.source, entry.reply = "command", self._perform(*reading.actions)
            self._conversation = earlier.joined_by(Turn(request))
        else:
            await self._start_consultation(entry, request, wait, model)
            return
        await self._classify(entry, request, earlier, reading)
        self._record(entry)

    async def _start_consultation(
        self, entry: Entry, request: str, wait: bool, model: str | None
    ) -> None:
        earlier = self._conversation
        self._conversation = earlier.joined_by(Turn(request, shown=False))
        entry.final, entry.reply = False, "Thinking…"
        classified = asyncio.Event()

        async def consult() -> None:
            decision = await self._classify(entry, request, earlier, None)
            classified.set()
            await self._generate(entry, request, earlier, decision.intent, model)

        def conclude(consultation: asyncio.Task[None]) -> None:
            if consultation.cancelled():
                entry.reply = _OVERTAKEN
            elif fault := consultation.exception():
                log.error("Answering %r failed.", request, exc_info=fault)
                entry.reply = "Something went wrong; the log has the details."
            classified.set()
            self._record(entry)
            self._notify()

        # A task of its own, so that it goes on when the client that asked goes away.
        self._consultation = consultation = asyncio.create_task(consult())
        consultation.add_done_callback(conclude)
        self.history.record(entry)
        self._notify()
        await classified.wait()
        await asyncio.wait([consultation], timeout=None if wait else _QUICK_FAILURE_S)

    async def _classify(
        self, entry: Entry, request: str, earlier: Conversation, reading: Reading | None
    ) -> Decision:
        with _timed(entry, "intent"):
            decision = await self._classifier.classify(request, earlier, intent_of(reading))
        entry.intent, entry.tier = decision
        return decision

    async def _generate(
        self, entry: Entry, request: str, earlier: Conversation, intent: Intent, model: str | None
    ) -> None:
        followup = None
        if intent is Intent.FOLLOWUP:
            followup = Followup(self.player.now()[0].program, earlier)
        else:
            entry.turn = 1
        if self._generator is None:
            entry.reply = "That needs the language model, but LAMPD_GENERATOR is set to never."
            return
        with _timed(entry, "model"):
            generated = await self._generator.generate(request, followup, model)
        entry.raw, entry.reply = generated.raw[:_RAW_CHARS], generated.remark
        if self._in_charge != entry.id:
            entry.reply = _OVERTAKEN
        elif generated.score:
            entry.reply = f"{self._perform(Play(generated.score))} {generated.remark}".strip()
            entry.source, entry.final = "model", True
            # The conversation is empty if it was reset meanwhile.
            kept = earlier if followup and self._conversation else Conversation()
            self._conversation = kept.joined_by(Turn(request))

    def _perform(self, *actions: Action) -> str:
        remarks = []

        def all_actions(lamp: Lamp, now_ms: float) -> Lamp:
            for action in actions:
                lamp, remark = perform(action, lamp, now_ms)
                remarks.append(remark)
            return lamp

        self.player.change(all_actions, fade=True)
        self._notify()
        return " ".join(remarks)

    def _take_charge(self, number: int) -> bool:
        if number < self._in_charge:
            return False
        self._in_charge = number
        if self._consultation:
            self._consultation.cancel()
            self._consultation = None
        return True

    def _record(self, entry: Entry) -> None:
        log.info("%r (%s by %s): %s", entry.text, entry.intent, entry.tier, entry.reply)
        self.history.record(entry)

    def _notify(self) -> None:
        for listener in self.listeners:
            listener()


@contextlib.contextmanager
def _timed(entry: Entry, stage: str) -> Iterator[None]:
    started_s = time.perf_counter()
    try:
        yield
    finally:
        entry.timings_ms[stage] = round((time.perf_counter() - started_s) * 1000, 3)
