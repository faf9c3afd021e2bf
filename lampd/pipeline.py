"""Joins the parts that answer a request, and is the only place that knows their order."""

import asyncio
import contextlib
import logging
import sys
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from datetime import UTC, datetime
from typing import Literal, NamedTuple

from lampd.attention import Attention
from lampd.audio.samples import Samples
from lampd.compose.actions import Later, Play, Step
from lampd.compose.cache import answer_key
from lampd.compose.composer import Composer
from lampd.compose.generator import Generator
from lampd.compose.model_forms import Followup
from lampd.compose.performer import Performer
from lampd.compose.reading import STAYS, Open, Reading, Situation
from lampd.compose.request_text import MAX_REQUEST_CHARS, check_request, without_tags
from lampd.compose.timing import Moment, TimingAction
from lampd.controls import OVERTAKEN, UNSTORED, Controls
from lampd.errors import Unavailable
from lampd.hearing import Hearing
from lampd.history import Entry, History, Via
from lampd.intent.classifier import Classifier
from lampd.intent.decision import Intent, Tier, Verdict
from lampd.intent.quick import Glance
from lampd.keeping.keeper import Keeper
from lampd.language.conversation import Conversation, Turn
from lampd.light.revision import with_marks_as_program
from lampd.player import Player, light_of
from lampd.store.journal import Expired

log = logging.getLogger(__name__)

_RAW_CHARS = 1000
# Long enough to learn that Ollama is down, so that a reply without waiting can still say so.
_QUICK_FAILURE_S = 0.03
_REREADS = 3
_ALL_TIME = datetime.max.replace(tzinfo=UTC)
_INTENTS = {True: Intent.FOLLOWUP, False: Intent.NEW}


def intent_of(read: Reading | Open) -> Intent | None:
    """The intent that understanding a request's words settles."""
    return None if read.adjusts is None else _INTENTS[read.adjusts]


class _Checkpoint(NamedTuple):
    """How things stood before a spoken request, whose speaker may only have drawn breath."""

    entry: Entry
    moment: Moment
    performer: Performer
    conversation: Conversation
    was_pending: bool


class Pipeline(Controls):
    def __init__(
        self,
        composer: Composer,
        classifier: Classifier,
        generator: Generator | None,
        history: History,
        player: Player | None = None,
        keeper: Keeper | None = None,
    ) -> None:
        super().__init__(player or Player(), keeper)
        self.composer = composer
        self.hearing = Hearing()
        self.attention = Attention(self.player)
        self.history = history
        self.slots = [slot for slot in (classifier.quick.slot, composer.talk) if slot]
        # Requests are read one at a time and in order, since each may refer to the one before.
        self._turn = asyncio.Lock()
        self._reader = ThreadPoolExecutor(1, thread_name_prefix="compose")
        self._classifier = classifier
        self._generator = generator
        self._checkpoint: _Checkpoint | None = None
        self.forgetters: list[Callable[[datetime], None]] = []
        """Told to forget the requests that were made up to a time."""
        history.on_expiry = self._forget_expired

    def new_entry(self, via: Via, *, text: str = "") -> Entry:
        at = self.player.moment().wall.astimezone(UTC)
        return Entry(number=next(self._numbers), via=via, text=text, at=at)

    async def ask(self, text: str, *, wait: bool = True, model: str | None = None) -> Entry:
        entry = self.new_entry("text", text=check_request(text))
        await self.answer(entry, wait=wait, model=model)
        return entry

    async def hear(self, sound: Samples | bytes, via: Via, *, wait: bool = True) -> Entry:
        entry = self.new_entry(via)
        with _timed(entry, "speech"):
            entry.text = (await self.hearing.transcribe(sound))[:MAX_REQUEST_CHARS]
        if entry.text:
            await self.answer(entry, wait=wait)
        else:
            entry.tier = Tier.DEFAULT if self._conversation else Tier.HISTORY
            entry.reply = "No speech was heard."
        return entry

    async def consider(
        self, transcript: str, *, instead_of: Entry | None
    ) -> tuple[Reading | Open, float, bool]:
        """Changes nothing. Its reading, its chance of being other talk, and if it follows up."""
        request = without_tags(transcript[:MAX_REQUEST_CHARS])
        if point := self._checkpoint_of(instead_of):
            situation = point.performer.situation(point.moment, is_pending=point.was_pending)
            earlier = point.conversation
        else:
            situation = self._performer.situation(self.player.moment(), is_pending=self.pending)
            earlier = self._conversation

        def consider() -> tuple[Reading | Open, float, bool]:
            followup = self._classifier.quick.glance(request, earlier).followup
            placed = replace(situation, followup=followup)
            read = self.composer.read(request, placed)
            return read, self.composer.chance_of_other_talk(request), placed.is_followup

        reader = None if self.composer.is_plain_off(request) else self._reader
        return await asyncio.get_running_loop().run_in_executor(reader, consider)

    async def erase(self) -> None:
        """Forgets every request so far, in memory and in the files."""
        self._forget_until(_ALL_TIME)
        self._performer.cache.clear()
        await self.history.erase(next(self._numbers))
        if self._keeper:
            await self._keeper.scrub()

    async def _forget_expired(self, expired: Expired) -> None:
        self._forget_until(expired.until)
        if not expired.wishes:
            return
        keys = await asyncio.to_thread(lambda: set(map(answer_key, expired.wishes)))
        if self._performer.cache.drop_keys(keys) and self._keeper:
            with contextlib.suppress(Unavailable):  # the keeper reports it, and tries again
                await self._keeper.scrub()

    def _forget_until(self, time: datetime) -> None:
        left = self._conversation.after(time)
        if len(left) < len(self._conversation) or time == _ALL_TIME:
            self._performer.wish = self._checkpoint = None
        self._conversation = left
        for forget in self.forgetters:
            forget(time)

    async def check_alive(self) -> None:
        """Returns once a request would have its turn, and the thread that reads it is free."""
        async with self._turn:
            await asyncio.get_running_loop().run_in_executor(self._reader, int)

    def stop(self) -> None:
        """Give up whatever is under way."""
        self._take_charge(next(self._numbers))
        self.hearing.close()

    async def answer(
        self, entry: Entry, *, wait: bool, model: str | None = None, instead_of: Entry | None = None
    ) -> None:
        """`instead_of` was the first part of the same sentence, and is taken back."""
        request = without_tags(entry.text)
        is_urgent = self._turn.locked() and self.composer.is_plain_off(request)
        async with contextlib.nullcontext() if is_urgent else self._turn:
            is_pending, is_changed = self.pending, False
            if point := self._checkpoint_of(instead_of):
                self._go_back_to(point)
                entry.id, is_pending = point.entry.id, point.was_pending
            elif instead_of:
                entry.number = instead_of.number  # whatever overtook its first part
            if entry.via == "microphone":
                state = (self.player.moment(), self._performer.copy(), self._conversation)
                self._checkpoint = _Checkpoint(entry, *state, is_pending)
            glance, read = await self._read(
                entry, request, model, is_pending=is_pending, is_urgent=is_urgent
            )
            earlier = self._conversation
            entry.turn = len(earlier) + 1
            waiting = None
            if isinstance(read, Reading) and not read.actions:
                entry.reply, entry.is_unmet = read.remark, read.remark != STAYS
            elif entry.number < self._in_charge and self._touches_light(read):
                entry.reply, entry.final = OVERTAKEN, isinstance(read, Reading)
            elif isinstance(read, Open):
                waiting = self._start_consultation(entry, glance, read, model)
            # Before the classifier, which in `llm` mode takes seconds: "off" waits for nothing.
            elif (is_changed := self._perform(entry, read)) and entry.number >= self._in_charge:
                self._take_charge(entry.number)
                self._converse(entry, request, Conversation() if read.opens else earlier)
        if waiting:
            classified, consultation = waiting
            await classified.wait()
            await asyncio.wait([consultation], timeout=None if wait else _QUICK_FAILURE_S)
        else:
            await self._classify(entry, request, earlier, glance, read)
            self._record(entry)
            self._notify()
        if (is_changed or (waiting and entry.source != "none")) and not await self.kept():
            self._warn_unstored(entry)
            self.history.record(entry)

    def _touches_light(self, read: Reading | Open) -> bool:
        """A timer or an alarm is still set when a newer request has taken the light."""
        if isinstance(read, Open):
            return True
        if not all(isinstance(action, TimingAction | Later) for action in read.actions):
            return True
        before = self.player.moment()
        after = self._performer.copy().perform(read, before).moment
        return light_of(after.lamp) != light_of(before.lamp)

    def _warn_unstored(self, entry: Entry) -> None:
        if not entry.reply.endswith(UNSTORED):
            entry.reply += f" {UNSTORED}"

    async def take_back(self, entry: Entry) -> None:
        """Its sentence went on, and was not for the lamp."""
        async with self._turn:
            if point := self._checkpoint_of(entry):
                self._go_back_to(point)
                entry.source, entry.reply = "none", "Taken back: that was not for the lamp."
                self._record(entry)
                self._notify()

    def _checkpoint_of(self, entry: Entry | None) -> _Checkpoint | None:
        """None once anything newer has touched the light."""
        point = self._checkpoint
        is_open = point and point.entry is entry and self._in_charge <= point.entry.number
        return point if is_open else None

    def _go_back_to(self, point: _Checkpoint) -> None:
        if self._in_charge != point.entry.number:  # a question, which changed nothing
            return
        self._take_charge(point.entry.number)
        self._performer, self._conversation = point.performer, point.conversation
        sign = self.player.now()[0].sign
        lamp = replace(point.moment.lamp, sign=sign, thinking_ms=None)
        self.player.go_to(replace(point.moment, lamp=lamp))

    async def _read(
        self, entry: Entry, request: str, model: str | None, *, is_pending: bool, is_urgent: bool
    ) -> tuple[Glance, Reading | Open]:
        def read_in(situation: Situation, earlier: Conversation) -> tuple[Glance, Reading | Open]:
            for slot in self.slots:
                slot.refresh()
            with _timed(entry, "intent"):
                glance = self._classifier.quick.glance(request, earlier)
            with _timed(entry, "compose"):
                situation = replace(situation, followup=glance.followup)
                return glance, self.composer.read(request, situation)

        if self.player.now()[0].is_marked:
            self.player.change(lambda lamp, now_ms: with_marks_as_program(lamp))
        for _ in range(_REREADS):  # a timer may change the program that an edit is being made of
            situation = self._performer.situation(self.player.moment(), is_pending=is_pending)
            earlier, lamp = self._conversation, situation.moment.lamp
            glance, read = await asyncio.get_running_loop().run_in_executor(
                None if is_urgent else self._reader, read_in, situation, earlier
            )
            if self.player.now()[0].program is lamp.program:
                break
        entry.conversation, entry.showing = earlier.requests, lamp.program.name if lamp.on else None
        entry.takes_back = _taking_back(read)
        if read.wish and read.wish.take:
            self._performer.cache.drop(read.wish.text)
        elif isinstance(read, Open) and not (read.adjusts or self.composer.commands_only):
            score = self._performer.cache.get(request, model)
            return glance, read.answered_by(score) if score else read
        return glance, read

    def _start_consultation(
        self, entry: Entry, glance: Glance, opened: Open, model: str | None
    ) -> tuple[asyncio.Event, asyncio.Task[None]]:
        request, earlier = opened.wish.text, self._conversation
        self._take_charge(entry.number)
        self._conversation = self._joined(entry, earlier, Turn(request, shown=False))
        done = f"{entry.reply} " if opened.also and self._perform(entry, opened.also) else ""
        entry.final, entry.reply = False, f"{done}Thinking…"
        classified = asyncio.Event()

        async def consult() -> None:
            decision = await self._classify(entry, request, earlier, glance, opened)
            is_change = opened.adjusts or (opened.needs_no_history and not earlier)
            is_new = not is_change and (decision.intent is Intent.NEW or opened.wish.take)
            showing, base = "", opened.wish.base or self.player.now()[0].program
            stand_in = opened.stand_in
            if stand_in and (is_new or opened.adjusts) and self._perform(entry, stand_in):
                self._converse(entry, request, Conversation() if is_new else earlier)
                showing, entry.reply = entry.reply, f"{done}{entry.reply} Thinking…"
                self.history.record(entry)
                self._notify()
            classified.set()
            await self._generate(entry, opened, None if is_new else Followup(base, earlier), model)
            if showing and not entry.final:
                entry.reply = f"{showing.rstrip('.')}, the nearest that the lamp has. {entry.reply}"
            entry.reply, entry.is_unmet = done + entry.reply, entry.source == "none"

        def conclude(consultation: asyncio.Task[None]) -> None:
            if consultation.cancelled():
                entry.reply = OVERTAKEN
            elif fault := consultation.exception():
                log.error("Answering request %d failed.", entry.id, exc_info=fault)
                entry.reply = "Something went wrong; the log has the details."
            if entry.source != "none" and self._keeper and self._keeper.is_failing:
                self._warn_unstored(entry)
            if not self.pending:
                self.player.change(lambda lamp, now_ms: lamp.thinking(None))
            classified.set()
            self._record(entry)
            self._notify()

        # A task of its own, so that it goes on when the client that asked goes away.
        self._consultation = consultation = asyncio.create_task(consult())
        consultation.add_done_callback(conclude)
        self.player.change(lambda lamp, now_ms: lamp.thinking(now_ms))
        self.history.record(entry)
        self._notify()
        return classified, consultation

    async def _classify(
        self,
        entry: Entry,
        request: str,
        earlier: Conversation,
        glance: Glance,
        read: Reading | Open,
    ) -> Verdict:
        with _timed(entry, "intent"):
            verdict = await self._classifier.settle(request, earlier, glance, intent_of(read))
        entry.intent, entry.tier, entry.classifier, entry.confidence, entry.model_hash = verdict
        return verdict

    async def _generate(
        self, entry: Entry, opened: Open, followup: Followup | None, model: str | None
    ) -> None:
        before = self.player.now()[0]
        wish = opened.wish._replace(base=followup.running if followup else None)
        if followup and self._performer.wish:  # an answer that needs correcting was not good
            self._performer.cache.drop(self._performer.wish.text)
        self._performer.wish = wish
        entry.turn = entry.turn if followup else 1
        if self._generator is None:
            entry.reply = "That needs the language model, but LAMPD_GENERATOR is set to never."
            return
        with _timed(entry, "model"):
            generated = await self._generator.generate(opened, followup, model)
        entry.raw, entry.reply = generated.raw[:_RAW_CHARS], generated.remark
        lamp = self.player.now()[0]
        is_as_left = lamp.on == before.on and lamp.program is before.program
        if self._in_charge != entry.number or not is_as_left:  # a timer or an alarm counts too
            entry.reply = OVERTAKEN
        elif generated.score:
            if generated.is_good and not followup and not self.history.is_erased(entry):
                self._performer.cache.put(wish.text, model, generated.score)
            answer = Reading((Play(generated.score),), source="cache", wish=wish)
            self._perform(entry, answer, amends=entry.source != "none")
            entry.reply = f"{entry.reply} {generated.remark}".strip()
            entry.source, entry.final = "model", True
            # The conversation is empty if it was reset meanwhile.
            kept = followup.conversation if followup and self._conversation else Conversation()
            self._converse(entry, wish.text, kept)

    def _perform(self, entry: Entry, reading: Reading, *, amends: bool = False) -> bool:
        """Whether it changed anything that a late answer must not overwrite."""
        before = self.player.moment()
        outcome = self._performer.perform(reading, before, amends=amends)
        entry.reply, entry.is_unmet = outcome.reply, not outcome.changed
        if outcome.changed:
            entry.source = reading.source
            self.player.go_to(outcome.moment)
        return outcome.changed and not outcome.is_answer

    def _converse(self, entry: Entry, request: str, earlier: Conversation) -> None:
        self._conversation = self._joined(entry, earlier, Turn(request))
        entry.turn = len(earlier) + 1

    def _joined(self, entry: Entry, earlier: Conversation, turn: Turn) -> Conversation:
        if self.history.is_erased(entry):
            self._performer.wish = None
            return Conversation()
        return earlier.joined_by(replace(turn, at=entry.at))

    def _record(self, entry: Entry) -> None:
        self.history.record(entry)
        # Words go only to a terminal, since erasing cannot reach a log that is kept.
        if self.history.is_kept and sys.stderr.isatty():
            log.info("%r (%s by %s): %s", entry.text, entry.intent, entry.tier, entry.reply)
        else:
            log.info("Request %d (%s by %s): %s", entry.id, entry.intent, entry.tier, entry.source)


def _taking_back(read: Reading | Open) -> Literal["undo", "retry"] | None:
    if read.wish and read.wish.take:
        return "retry"
    return "undo" if isinstance(read, Reading) and Step("undo") in read.actions else None


@contextlib.contextmanager
def _timed(entry: Entry, stage: str) -> Iterator[None]:
    started_s = time.perf_counter()
    try:
        yield
    finally:
        taken_ms = (time.perf_counter() - started_s) * 1000
        entry.timings_ms[stage] = round(entry.timings_ms.get(stage, 0) + taken_ms, 3)
