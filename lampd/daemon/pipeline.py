"""Runs a session's steps on the event loop, with the threads, models and stores between them."""

import asyncio
import contextlib
import logging
import sys
from collections.abc import Callable, Iterable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime
from typing import TypeVar

from lampd.daemon.composer import Composer
from lampd.daemon.history import History, RequestRecord, Via
from lampd.daemon.listening.status import ListeningStatus
from lampd.daemon.model_request import NO_MODEL, OVERTAKEN, ModelRequest
from lampd.daemon.player import Player
from lampd.daemon.request_reader import ReadRequest
from lampd.daemon.session import MicrophoneState, Session
from lampd.daemon.state_saver import StateSaver
from lampd.daemon.transcription import TranscriptionQueue
from lampd.daemon.work_limit import WorkLimit
from lampd.errors import BadInput, Busy, Unavailable
from lampd.inference.conversation import Conversation
from lampd.lamp.actions import Action
from lampd.lamp.answer_cache import answer_key
from lampd.lamp.dialogue import Dialogue
from lampd.lamp.performer import ActionResult
from lampd.lamp.reading import NeedsModel, Situation
from lampd.lamp.resolver.policy import acts_if_overheard
from lampd.lamp.saved_scenes import SavedLook
from lampd.lamp.state import Lamp
from lampd.looks.model.generator import Generator
from lampd.speech.audio.samples import Samples
from lampd.speech.hearing import Hearing
from lampd.store.journal import Expired
from lampd.understand.intent.classifier import Classifier
from lampd.understand.intent.decision import Tier
from lampd.understand.meaning import Meaning, MeaningFrame
from lampd.understand.request_text import MAX_REQUEST_CHARS, check_request, without_tags

log = logging.getLogger(__name__)

UNSTORED = "It could not be stored, so a restart will lose it."

# This is long enough to learn that Ollama is down, so a reply that does not wait can say so.
_QUICK_FAILURE_S = 0.03
# The stand-in's first frame goes out before any work for the model begins.
_FRAME_FIRST_S = 0.003
_REREADS = 3
_PARSER_WAIT_S = 15
_MAX_PREPARING = 4

Prepared = TypeVar("Prepared")


class Pipeline:
    def __init__(
        self,
        composer: Composer,
        classifier: Classifier,
        generator: Generator | None,
        history: History,
        player: Player | None = None,
        saver: StateSaver | None = None,
    ) -> None:
        """Builds the pipeline. With no `saver`, the lamp's state is lost when the process ends."""
        performer = saver.performer if saver else None
        self.session = Session(composer, classifier.quick, player, performer)
        self.composer = composer
        self.player = self.session.player
        self.transcription = TranscriptionQueue()
        self.listening_status = ListeningStatus(self.player)
        self.session.microphone = self._microphone_state
        self.history = history
        self.listeners: list[Callable[[], None]] = []
        """These are called when the lamp, its timers, saved scenes or `pending` may have changed.
        """
        self.on_reply: Callable[[RequestRecord], None] = lambda entry: None
        """This is called as soon as a request has a reply, and again if the reply changes."""
        self.forgetters: list[Callable[[datetime], None]] = []
        """Each is called with a time, and must forget the requests that were made up to then."""
        self.on_erased: Callable[[], None] = lambda: None
        """This is called once all of the history has been erased."""
        self.parser_settled = asyncio.Event()
        """It is clear while the parser is being loaded from files that are there."""
        self.parser_settled.set()
        self._classifier = classifier
        self._generator = generator
        self._saver = saver
        # Requests are read one at a time and in order, since each may refer to the one before.
        self._in_order = asyncio.Lock()
        self._reading_thread = ThreadPoolExecutor(1, thread_name_prefix="compose")
        self._late_checks: set[asyncio.Task[None]] = set()
        self._preparing = WorkLimit(_MAX_PREPARING, "large programs")
        self.player.watchers.append(self._notify)
        self.listeners.append(self.listening_status.follow_lamp)
        self.forgetters.append(self.listening_status.own_sound.forget_words)
        history.on_expiry = self._forget_expired

    @property
    def pending(self) -> bool:
        """Whether a request is waiting for a model."""
        return self.session.waiting is not None

    @property
    def saved(self) -> Mapping[str, SavedLook]:
        """The saved scenes, by `scene_key` their names."""
        return self.session.performer.saved

    async def ask(self, text: str, *, wait: bool = True, model: str | None = None) -> RequestRecord:
        entry = self.session.new_entry("text", check_request(text))
        await self.answer(entry, wait=wait, model=model)
        return entry

    async def hear(self, sound: Samples | bytes, via: Via, *, wait: bool = True) -> RequestRecord:
        entry = self.session.new_entry(via)
        with entry.timing("speech"):
            entry.hearing = await self.transcription.transcribe(sound)
        entry.text = entry.hearing.text[:MAX_REQUEST_CHARS]
        if entry.text:
            await self.answer(entry, wait=wait)
        else:
            entry.tier = Tier.DEFAULT if self.session.conversation else Tier.HISTORY
            entry.reply = "No speech was heard."
        return entry

    async def do(self, meaning: Meaning, *, wait: bool = True) -> RequestRecord:
        entry = self.session.new_entry("text")
        entry.meaning = meaning
        await self.answer(entry, wait=wait)
        return entry

    async def consider(
        self, hearing: Hearing, *, instead_of: RequestRecord | None
    ) -> tuple[ReadRequest, bool]:
        """Reads what was heard without acting on it.

        Also returns whether the lamp would act on it with no wake word.
        """
        text = hearing.text[:MAX_REQUEST_CHARS]
        entry = RequestRecord(number=0, via="microphone", text=text, hearing=hearing)
        await self._wait_for_parser(entry)
        situation, earlier = self.session.context_without(instead_of)

        def consider() -> tuple[ReadRequest, bool]:
            request = self.session.reader.read(entry, situation, earlier)
            meaning = self.composer.with_second_opinion(request.meaning, request.text)
            return request, acts_if_overheard(meaning, request.read, situation)

        thread = None if self._jumps_the_queue(entry) else self._reading_thread
        return await asyncio.get_running_loop().run_in_executor(thread, consider)

    async def answer(
        self,
        entry: RequestRecord,
        *,
        wait: bool,
        model: str | None = None,
        instead_of: RequestRecord | None = None,
    ) -> None:
        """Reads the request, does it, and writes the reply into `entry`.

        `instead_of` is the first part of the same sentence, which is taken back.
        """
        is_urgent = self._jumps_the_queue(entry)
        async with contextlib.nullcontext() if is_urgent else self._in_order:
            request = await self._read(entry, instead_of, is_urgent=is_urgent)
            # This comes before the classifier, which takes seconds in `llm` mode, so that "off"
            # waits for nothing.
            model_request = self.session.apply(request, model)
        await self._erase_if_asked(entry)
        self.on_reply(entry)
        if model_request:
            await self._hand_to_model(request, model_request, wait=wait)
            await self._erase_if_asked(entry)
        else:
            await self._classify(request)
            self._conclude(entry)
        await self._warn_if_unstored(entry)

    async def take_back(self, entry: RequestRecord) -> None:
        """Undoes a spoken request whose sentence went on, and turned out not to be for the lamp."""
        async with self._in_order:
            if self.session.take_back(entry):
                entry.reply_kind = "light"
                self.on_reply(entry)
                self._conclude(entry)
        await self._warn_if_unstored(entry)

    def change(self, change: Callable[[Lamp, float], Lamp], *, fade: bool = False) -> None:
        """Changes the lamp directly. Await `until_stored` before confirming the change."""
        self.session.change(change, fade=fade)
        self._notify()

    async def actions_for(
        self, *frames: MeaningFrame, is_built_in: bool = False
    ) -> Sequence[Action]:
        """Resolves a button's frames, which refer to nothing that was said. Raises `BadInput`.

        With `is_built_in`, a look is a built-in scene even if a saved one has its name.
        """
        situation = Situation(self.player.moment(), {} if is_built_in else self.saved)
        read = await self.prepare(
            lambda: self.composer.resolver.resolve(Meaning(frames=frames), situation),
            heavy=not is_built_in and any(frame.look for frame in frames),
        )
        if isinstance(read, NeedsModel):
            raise BadInput("The lamp has no such scene.")
        if not read.actions:
            raise BadInput(read.remark)
        return read.actions

    async def act(self, *actions: Action) -> ActionResult:
        """Does actions that came with no words, and returns once the change is stored."""
        outcome = self.session.act(*actions)
        self._notify()
        if outcome.changed and not await self.until_stored():
            return outcome._replace(reply=f"{outcome.reply} {UNSTORED}")
        return outcome

    async def add_saved(self, scenes: Iterable[SavedLook]) -> bool:
        """Saves the scenes, replacing any of the same name. Returns whether they are on disk."""
        self.session.performer.add_saved(scenes)
        self._notify()
        return await self.until_stored()

    async def prepare(self, work: Callable[[], Prepared], *, heavy: bool) -> Prepared:
        """Does the work for a change, in a thread if it would hold up the frames."""
        if not heavy:
            return work()
        number = self.session.take_number()
        with self._preparing.slot():
            prepared = await asyncio.to_thread(work)
        if self.session.is_overtaken(number):
            raise Busy(OVERTAKEN)
        return prepared

    async def until_stored(self, *, may_stream: bool = False) -> bool:
        """Waits until all changes are on disk, and returns False if they cannot be stored.

        A command that `may_stream` does not wait when it is one of many.
        """
        mute_failure = await self.listening_status.until_stored()
        is_stored = self._saver is None or await self._saver.until_stored(may_stream=may_stream)
        return is_stored and not mute_failure

    async def warning_if_unstored(self, *, may_stream: bool = False) -> dict[str, str]:
        """Waits until all changes are on disk, and returns a warning if that fails.

        A route whose answer has no `reply` adds the result to its answer.
        """
        return {} if await self.until_stored(may_stream=may_stream) else {"warning": UNSTORED}

    def forget_conversation(self) -> None:
        self.session.conversation, self.session.performer.dialogue = Conversation(), Dialogue()
        self.session.performer.previous = None

    async def erase(self) -> int:
        """Forgets every request so far, in memory and in the files. Returns how many there were."""
        last_number = self.session.erase()
        for forget in self.forgetters:
            forget(datetime.max.replace(tzinfo=UTC))
        count = await self.history.erase(last_number)
        if self._saver:
            await self._saver.scrub()
        self.on_erased()
        return count

    async def _erase_if_asked(self, entry: RequestRecord) -> None:
        if not entry.erases:
            return
        entry.erases = False
        try:
            await asyncio.shield(self.erase())  # it must not stop halfway if its asker goes
        except Unavailable as failure:
            entry.reply, entry.is_unmet = f"Not all of the history was erased. {failure}", True

    async def check_alive(self) -> None:
        """Returns once a request would have its turn, and the thread that reads it is free."""
        async with self._in_order:
            await asyncio.get_running_loop().run_in_executor(self._reading_thread, int)

    def stop(self) -> None:
        """Abandons the requests and transcriptions that are under way."""
        self.session.take_charge(self.session.take_number())
        self.transcription.close()

    def _microphone_state(self) -> MicrophoneState:
        status = self.listening_status
        return "muted" if status.is_muted else "open" if status.meter else "absent"

    def _jumps_the_queue(self, entry: RequestRecord) -> bool:
        """Returns whether this is a plain "off" that has another request ahead of it.

        An edit of a large program takes a while to read, and "off" must not wait for it.
        """
        meaning = self._known_meaning(entry) if self._in_order.locked() else None
        return meaning is not None and meaning.frames == (MeaningFrame(operation="off"),)

    def _known_meaning(self, entry: RequestRecord) -> Meaning | None:
        """Returns its meaning if that takes no parser."""
        session = self.session
        # The words that a phrase is taught to mean have yet to be parsed.
        if entry.meaning and any(f.operation.startswith("teach") for f in entry.meaning.frames):
            return None
        text, phrases = without_tags(entry.text), session.performer.phrases
        return entry.meaning or session.reader.phrases.exactly(text, phrases)

    async def until_parser_settled(self) -> None:
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(_PARSER_WAIT_S):
                await self.parser_settled.wait()

    async def _wait_for_parser(self, entry: RequestRecord) -> None:
        """Just after a start it is still loading, and the request would be turned away."""
        if not (self.parser_settled.is_set() or self._known_meaning(entry)):
            await self.until_parser_settled()

    async def _read(
        self, entry: RequestRecord, instead_of: RequestRecord | None, *, is_urgent: bool
    ) -> ReadRequest:
        session, thread = self.session, None if is_urgent else self._reading_thread
        await self._wait_for_parser(entry)
        is_pending = session.begin(entry, instead_of)
        for _ in range(_REREADS):  # a timer may change the program that an edit is being made of
            situation = session.situation(is_pending)
            request = await asyncio.get_running_loop().run_in_executor(
                thread, session.reader.read, entry, situation, session.conversation
            )
            if self.player.now()[0].program is situation.moment.lamp.program:
                break
        return request

    async def _classify(self, request: ReadRequest) -> None:
        with request.entry.timing("intent"):
            verdict = await self._classifier.settle(
                request.text, request.earlier, request.guess, request.understood_intent
            )
        request.entry.note_verdict(verdict)

    async def _hand_to_model(self, read: ReadRequest, request: ModelRequest, *, wait: bool) -> None:
        entry, classified = request.entry, asyncio.Event()

        async def consult() -> None:
            await self._classify(read)
            if request.show_stand_in():
                self.history.record(entry)
                self._notify()
                await asyncio.sleep(_FRAME_FIRST_S)
            classified.set()
            generated = NO_MODEL
            if self._generator:
                with entry.timing("model"):
                    generated = await self._generator.generate(
                        request.opened, request.followup, request.model
                    )
            request.finish(generated)

        def conclude(task: asyncio.Task[None]) -> None:
            request.stop_waiting()
            if task.cancelled():
                entry.reply = OVERTAKEN
            elif fault := task.exception():
                log.error("Answering request %d failed.", entry.id, exc_info=fault)
                entry.reply = "Something went wrong; the log has the details."
            if not self.pending:
                self.player.change(lambda lamp, now_ms: lamp.thinking(None))
            classified.set()
            if entry.is_unmet:
                self.on_reply(entry)
            self._conclude(entry)
            if not wait:  # its asker has gone, and hears of the outcome as news
                check = asyncio.create_task(self._warn_if_unstored(entry))
                self._late_checks.add(check)
                check.add_done_callback(self._late_checks.discard)

        # This runs in its own task, so that it goes on when the client that asked goes away.
        task = asyncio.create_task(consult())
        task.add_done_callback(conclude)
        request.on_overtaken = task.cancel
        self.player.change(lambda lamp, now_ms: lamp.thinking(now_ms))
        self.history.record(entry)
        self._notify()
        await classified.wait()
        await asyncio.wait([task], timeout=None if wait else _QUICK_FAILURE_S)

    async def _forget_expired(self, expired: Expired) -> None:
        for forget in (self.session.forget_until, *self.forgetters):
            forget(expired.until)
        if not expired.wishes:
            return
        keys = await asyncio.to_thread(lambda: set(map(answer_key, expired.wishes)))
        if self.session.performer.cache.drop_keys(keys) and self._saver:
            with contextlib.suppress(Unavailable):  # the saver reports it, and tries again
                await self._saver.scrub()

    async def _warn_if_unstored(self, entry: RequestRecord) -> None:
        is_unstored = entry.has_changed and not await self.until_stored()
        if is_unstored and not entry.reply.endswith(UNSTORED):
            entry.reply += f" {UNSTORED}"
            self.on_reply(entry)
            self.history.record(entry)

    def _conclude(self, entry: RequestRecord) -> None:
        self.history.record(entry)
        # Words go only to a terminal, since erasing cannot reach a log that is kept.
        if self.history.is_kept and sys.stderr.isatty():
            log.info("%r (%s by %s): %s", entry.text, entry.intent, entry.tier, entry.reply)
        else:
            log.info("Request %d (%s by %s): %s", entry.id, entry.intent, entry.tier, entry.source)
        self._notify()

    def _notify(self) -> None:
        for listener in self.listeners:
            listener()
