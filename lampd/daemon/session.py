"""Holds one lamp and its conversation, and turns a request into the new state and the reply.

Nothing here waits: there is no event loop, disk or language model. `Session.ask` does a whole
request at once. The pipeline calls the same steps, and puts threads and models between them.

Every request and direct change takes a number as it arrives, and may touch the light only while no
higher number has. That is how the newest request wins over a slow transcript or a late answer.
"""

import functools
import itertools
from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import UTC, datetime
from typing import Literal, NamedTuple

from lampd.daemon.composer import Composer
from lampd.daemon.history import ReplyKind, RequestRecord, Via
from lampd.daemon.model_request import NO_MODEL, OVERTAKEN, ModelRequest
from lampd.daemon.player import Player, light_of
from lampd.daemon.request_reader import ReadRequest, RequestReader
from lampd.inference.conversation import MAX_TURNS, Conversation, ConversationTurn
from lampd.lamp import actions as do
from lampd.lamp.actions import Action, Later, Play, Prefer, UndoOrRedo
from lampd.lamp.moment import Moment
from lampd.lamp.overruling import chosen
from lampd.lamp.performer import ActionResult, Performer
from lampd.lamp.reading import OTHER_TALK, STAYS, NeedsModel, Reading, Situation
from lampd.lamp.revision import with_marks_as_program
from lampd.lamp.state import Lamp
from lampd.lamp.timing.actions import TimingAction
from lampd.speech.hearing import Hearing
from lampd.understand.intent.quick_tiers import QuickTiers
from lampd.understand.meaning import Meaning
from lampd.understand.request_text import check_request

MicrophoneState = Literal["open", "muted", "absent"]

_CANNOT_HEAR: dict[MicrophoneState, str] = {
    "open": "",
    "muted": "The microphone is muted, so I cannot hear the music. ",
    "absent": "I have no microphone, so I cannot hear the music. ",
}
_SEEN_AT_ONCE = do.Switch | Play | do.Seek | do.Revise | do.Hold | do.Flash | do.Dismiss


class Response(NamedTuple):
    state: Moment
    """The lamp, its timers and its alarms afterwards."""
    entry: RequestRecord
    read: Reading | NeedsModel

    @property
    def reply(self) -> str:
        return self.entry.reply

    @property
    def needs_model(self) -> bool:
        return isinstance(self.read, NeedsModel)


class _Checkpoint(NamedTuple):
    """The state before a spoken request, kept in case the speaker had only paused for breath."""

    entry: RequestRecord
    moment: Moment
    performer: Performer
    conversation: Conversation
    was_pending: bool


class Session:
    def __init__(
        self,
        composer: Composer,
        quick_tiers: QuickTiers,
        player: Player | None = None,
        performer: Performer | None = None,
    ) -> None:
        self.reader = RequestReader(composer, quick_tiers)
        self.player = player or Player()
        self.performer = performer or Performer()
        self.conversation = Conversation()
        self.waiting: ModelRequest | None = None
        """The request that waits for a language model, if one does."""
        self.microphone: Callable[[], MicrophoneState] = lambda: "absent"
        self._numbers = itertools.count(1)
        self._number_in_charge = 0
        self._erased_through = 0
        self._checkpoint: _Checkpoint | None = None

    def ask(self, text: str) -> Response:
        """Does a request as the daemon does when it has no language model."""
        return self._respond(self.new_entry("text", check_request(text)))

    def hear(self, hearing: Hearing) -> Response:
        """Does what a recogniser heard, as `ask` does typed words."""
        return self._respond(replace(self.new_entry("audio", hearing.text), hearing=hearing))

    def do(self, meaning: Meaning) -> Response:
        """Does a meaning that came with no words, as `ask` does a request."""
        return self._respond(replace(self.new_entry("text"), meaning=meaning))

    def _respond(self, entry: RequestRecord) -> Response:
        request = self.reader.read(entry, self.situation(self.begin(entry)), self.conversation)
        model_request = self.apply(request)
        entry.note_verdict(request.quick_verdict)
        if model_request:
            model_request.show_stand_in()
            model_request.finish(NO_MODEL)
        return Response(self.player.moment(), entry, request.read)

    def read_after(self, earlier: Sequence[str], text: str) -> ReadRequest:
        """Does the earlier requests, and then reads one more without doing it."""
        said = [self.ask(request).entry.text for request in earlier[-MAX_TURNS:]]
        # Whoever names earlier requests wants them counted, even if the lamp could do none.
        conversation = self.conversation or Conversation(tuple(map(ConversationTurn, said)))
        entry = self.new_entry("text", check_request(text))
        return self.reader.read(entry, self.situation(), conversation)

    def take_number(self) -> int:
        return next(self._numbers)

    def new_entry(self, via: Via, text: str = "") -> RequestRecord:
        at = self.player.moment().wall.astimezone(UTC)
        return RequestRecord(number=self.take_number(), via=via, text=text, at=at)

    def situation(self, is_pending: bool = False) -> Situation:
        return self.performer.situation(self.player.moment(), is_pending=is_pending)

    def context_without(self, entry: RequestRecord | None) -> tuple[Situation, Conversation]:
        """Returns the situation and conversation as they would be without that spoken request."""
        if point := self._checkpoint_of(entry):
            situation = point.performer.situation(point.moment, is_pending=point.was_pending)
            return situation, point.conversation
        return self.situation(self.waiting is not None), self.conversation

    def begin(self, entry: RequestRecord, instead_of: RequestRecord | None = None) -> bool:
        """Prepares to read a request.

        Returns whether an earlier one was waiting for a model.

        `instead_of` is the first part of the same sentence, which is taken back.
        """
        is_pending = self.waiting is not None
        if point := self._checkpoint_of(instead_of):
            self._go_back_to(point)
            entry.id, is_pending = point.entry.id, point.was_pending
        elif instead_of:
            entry.number = instead_of.number  # whatever overtook its first part overtakes it
        if entry.via == "microphone":
            state = (self.player.moment(), self.performer.copy(), self.conversation)
            self._checkpoint = _Checkpoint(entry, *state, is_pending)
        if self.player.now()[0].is_marked:
            self.player.change(lambda lamp, now_ms: with_marks_as_program(lamp))
        return is_pending

    def apply(self, request: ReadRequest, model: str | None = None) -> ModelRequest | None:
        """Does what was read. If that needs the lamp model, returns the work that is left."""
        entry, earlier, lamp = request.entry, self.conversation, request.situation.moment.lamp
        entry.conversation, entry.showing = earlier.requests, lamp.program.name if lamp.on else None
        entry.turn, entry.takes_back = len(earlier) + 1, _taking_back(request.read)
        if not (self.is_erased(entry) or self.is_overtaken(entry.number)):
            self.performer.previous = request.remembered
        read = request.read = self._with_remembered_answer(request, model)
        if isinstance(read, Reading) and not read.actions:
            entry.reply, entry.asks = read.remark, read.question is not None
            is_refused = read.remark != STAYS and not (entry.asks or read.is_answer)
            entry.is_unmet = is_refused or read.is_other_talk
            entry.reply_kind = "answer" if read.is_answer else "light"
            if not (read.is_other_talk or read.remark == STAYS or self.is_erased(entry)):
                self.performer.said = entry.reply
            now_ms = self.player.now()[1]
            self.performer.dialogue = self.performer.dialogue.after_remark(read, now_ms)
        elif self.is_overtaken(entry.number) and self._touches_light(read):
            entry.reply, entry.final = OVERTAKEN, isinstance(read, Reading)
        elif isinstance(read, NeedsModel):
            self.take_charge(entry.number)
            self.waiting = ModelRequest(self, entry, read, model)
            return self.waiting
        elif self.perform(entry, read) and not self.is_overtaken(entry.number):
            self.take_charge(entry.number)
            self.converse(
                entry, ConversationTurn(request.text), Conversation() if read.opens else earlier
            )
        return None

    def take_back(self, entry: RequestRecord) -> bool:
        """Undoes a spoken request whose sentence went on, and turned out not to be for the lamp.

        Returns whether it could still be undone.
        """
        if point := self._checkpoint_of(entry):
            self._go_back_to(point)
            dialogue, now_ms = self.performer.dialogue, self.player.now()[1]
            self.performer.dialogue = dialogue.after_remark(OTHER_TALK, now_ms)
            entry.source, entry.reply = "none", "Taken back: that was not for the lamp."
        return point is not None

    def act(self, *actions: Action) -> ActionResult:
        """Does actions that came with no words. They make one change, which is undone as one."""
        before = self.player.moment()
        outcome = self.performer.perform(Reading(actions), before)
        if outcome.changed:
            self.player.go_to(outcome.moment)
            self._note_direct_change(before)
        return outcome

    def change(self, change: Callable[[Lamp, float], Lamp], *, fade: bool = False) -> None:
        """Changes the lamp directly, as the lamp protocol's commands do."""
        before = self.player.moment()
        self.player.change(functools.partial(chosen, change), fade=fade)
        self.performer.note_direct(before, self.player.moment())
        self._note_direct_change(before)

    def perform(self, entry: RequestRecord, reading: Reading, *, amends: bool = False) -> bool:
        """Does the reading's actions, and writes the reply into `entry`.

        Returns whether they changed anything that a late answer must not overwrite.
        """
        before = self.player.moment()
        outcome = self.performer.perform(reading, before, amends=amends)
        entry.reply, entry.is_unmet = outcome.reply, not outcome.changed
        if outcome.changed:
            if entry.reply_kind == "light":
                entry.reply_kind = _reply_kind(reading, before, outcome)
            is_music = _asks_for_music(reading, before.lamp, outcome.moment.lamp)
            if is_music and (warning := _CANNOT_HEAR[self.microphone()]):
                entry.reply, entry.reply_kind = warning + entry.reply, "confirmation"
            entry.source = reading.source
            entry.erases |= do.Erase() in reading.actions
            self.player.go_to(outcome.moment)
        self.performer.said = "" if self.is_erased(entry) else entry.reply
        has_changed = outcome.changed and not outcome.is_answer
        entry.has_changed |= has_changed
        return has_changed

    def converse(self, entry: RequestRecord, turn: ConversationTurn, earlier: Conversation) -> None:
        """Sets the conversation to the earlier turns, followed by this one."""
        entry.turn = len(earlier) + 1
        if self.is_erased(entry):
            self.performer.forget_words()
        elif turn.request:
            self.conversation = earlier.joined_by(replace(turn, at=entry.at))

    def is_overtaken(self, number: int) -> bool:
        return number < self._number_in_charge

    def take_charge(self, number: int) -> None:
        """Gives the light to that number, and abandons any request that waits for a model."""
        self._number_in_charge = number
        if waiting := self.waiting:
            self.waiting = None
            waiting.on_overtaken()

    def forget_until(self, time: datetime) -> None:
        """Forgets the words of the requests that were made up to that time."""
        left = self.conversation.after(time)
        if len(left) < len(self.conversation):
            self.conversation, self._checkpoint = left, None
            self.performer.forget_words()

    def erase(self) -> int:
        """Forgets the words of every request so far. Returns the last number given."""
        self.conversation, self._checkpoint = Conversation(), None
        self.performer.forget_words()
        self.performer.forget_learnt()
        self.performer.cache.clear()
        self._erased_through = self.take_number()
        return self._erased_through

    def is_erased(self, entry: RequestRecord) -> bool:
        """Returns whether the request was erased while it was still being answered."""
        return entry.number < self._erased_through

    def _with_remembered_answer(
        self, request: ReadRequest, model: str | None
    ) -> Reading | NeedsModel:
        read, cache = request.read, self.performer.cache
        if read.wish and read.wish.take:
            cache.drop(read.wish.text)
        elif isinstance(read, NeedsModel) and not (
            read.adjusts or self.reader.composer.resolver.commands_only
        ):
            compiled = cache.get(read.wish.text, model)
            return read.answered_by(compiled) if compiled else read
        return read

    def _touches_light(self, read: Reading | NeedsModel) -> bool:
        """Returns whether doing this would change the light.

        A request that only sets a timer or an alarm is still done after a newer one has taken the
        light.
        """
        if isinstance(read, NeedsModel) or not all(
            isinstance(
                action, TimingAction | Later | Prefer | do.Mute | do.Erase | do.ChangePhrases
            )
            for action in read.actions
        ):
            return True
        before = self.player.moment()
        after = self.performer.copy().perform(read, before).moment
        return light_of(after.lamp) != light_of(before.lamp)

    def _note_direct_change(self, before: Moment) -> None:
        program = self.player.now()[0].program
        if self.conversation and program is not before.lamp.program:  # its light is gone
            self.conversation = Conversation((ConversationTurn(program.name or "a program"),))
        self.take_charge(self.take_number())

    def _checkpoint_of(self, entry: RequestRecord | None) -> _Checkpoint | None:
        """Returns that request's checkpoint, or None if anything newer has touched the light."""
        point = self._checkpoint
        if not point or point.entry is not entry or self.is_overtaken(point.entry.number):
            return None
        return point if point.performer.additions == self.performer.additions else None

    def _go_back_to(self, point: _Checkpoint) -> None:
        if self._number_in_charge != point.entry.number:  # it changed nothing but the dialogue
            self.performer.reopen_as(point.performer)
            return
        self.take_charge(point.entry.number)
        self.performer.go_back_to(point.performer)
        self.conversation = point.conversation
        now = self.player.now()[0]
        lamp = replace(point.moment.lamp, sign=now.sign, mute=now.mute, thinking_ms=None)
        self.player.go_to(replace(point.moment, lamp=lamp))


def _reply_kind(reading: Reading, before: Moment, outcome: ActionResult) -> ReplyKind:
    """A change needs no words if all of it can be seen at once."""
    if outcome.is_answer or any(isinstance(action, do.Tell) for action in reading.actions):
        return "answer"
    has_moved = light_of(before.lamp) != light_of(outcome.moment.lamp)
    is_seen = all(
        has_moved
        if isinstance(action, UndoOrRedo | do.Brightness)
        else isinstance(action, _SEEN_AT_ONCE)
        for action in reading.actions
    )
    return "light" if is_seen else "confirmation"


def _asks_for_music(reading: Reading, before: Lamp, after: Lamp) -> bool:
    is_named = any(frame.operation == "music" for frame in reading.frames)
    is_new = any(isinstance(action, Play) for action in reading.actions)
    return after.follows_music and (is_named or is_new or not before.follows_music)


def _taking_back(read: Reading | NeedsModel) -> Literal["undo", "retry"] | None:
    if (read.wish and read.wish.take) or do.TakeBack() in read.at_once:
        return "retry"
    return "undo" if isinstance(read, Reading) and UndoOrRedo("undo") in read.actions else None
