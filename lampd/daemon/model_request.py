"""Handles a request for the lamp model: it shows a stand-in, and then plays the answer."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from lampd.daemon.history import RequestRecord
from lampd.inference.conversation import Conversation, ConversationTurn
from lampd.lamp.actions import Play
from lampd.lamp.reading import NeedsModel, Reading
from lampd.light.edits.music import following_music
from lampd.light.scheduler import CompiledProgram
from lampd.looks.model.forms import Followup
from lampd.looks.model.generator import Generated
from lampd.understand.intent.decision import Intent

if TYPE_CHECKING:
    from lampd.daemon.session import Session

OVERTAKEN = "A newer request came first."
NO_MODEL = Generated(None, "That needs the language model, but LAMPD_GENERATOR is set to never.")

_RAW_CHARS = 1000


class ModelRequest:
    """A request that is waiting for the lamp model.

    Once the entry has its intent, call `show_stand_in`, ask the model, and call `finish`.
    """

    def __init__(
        self, session: "Session", entry: RequestRecord, opened: NeedsModel, model: str | None
    ) -> None:
        """Begins the request, and at once does those of its clauses that need no model."""
        self.entry, self.opened, self.model = entry, opened, model
        self.followup: Followup | None = None
        """What the model is to change, or None if the request is for a new look."""
        self.on_overtaken: Callable[[], object] = lambda: None
        self._session = session
        self._earlier = session.conversation
        self._wish = opened.wish
        self._stand_in_reply = ""
        session.converse(entry, ConversationTurn(self._wish.text, shown=False), self._earlier)
        is_part_done = opened.also and session.perform(entry, opened.also)
        self._done_reply = f"{entry.reply} " if is_part_done else ""
        entry.final, entry.reply = False, f"{self._done_reply}Thinking…"
        self._lamp_as_left = session.player.now()[0]

    def show_stand_in(self) -> bool:
        """Decides whether the request is a follow-up, and shows a stand-in if one fits.

        Returns whether a stand-in now shows.
        """
        session, entry, opened, earlier = self._session, self.entry, self.opened, self._earlier
        is_change = opened.adjusts or (opened.needs_no_history and not earlier)
        is_new = not is_change and (entry.intent is Intent.NEW or opened.wish.take)
        base = opened.wish.base or session.player.now()[0].program
        stand_in = opened.stand_in if is_new or opened.adjusts else None
        if stand_in and session.perform(entry, stand_in):
            session.converse(
                entry, ConversationTurn(opened.wish.text), Conversation() if is_new else earlier
            )
            self._stand_in_reply, entry.reply = (
                entry.reply,
                f"{self._done_reply}{entry.reply} Thinking…",
            )

        performer = session.performer
        if is_new:
            entry.turn = 1
        else:
            self.followup = Followup(base, earlier)
            if not stand_in:
                performer.forget_change()
            if performer.wish:  # an answer that needs correcting was not good
                performer.cache.drop(performer.wish.text)
        self._wish = opened.wish._replace(base=None if is_new else base)
        performer.wish = None if session.is_erased(entry) else self._wish
        self._lamp_as_left = session.player.now()[0]
        return bool(self._stand_in_reply)

    def finish(self, generated: Generated) -> None:
        """Plays the model's answer, unless the light has changed meanwhile, and sets the reply."""
        session, entry, left = self._session, self.entry, self._lamp_as_left
        entry.raw, entry.reply = generated.raw[:_RAW_CHARS], generated.remark
        lamp = session.player.now()[0]
        # A follow-up shows no stand-in while the model works, but it is better than nothing.
        held_back = None if self._stand_in_reply else self.opened.stand_in
        is_as_left = lamp.on == left.on and lamp.program is left.program  # an alarm counts too
        if session.is_overtaken(entry.number) or not is_as_left:
            entry.reply = OVERTAKEN
        elif generated.compiled:
            self._play(generated.compiled, is_good=generated.is_good)
            entry.reply = f"{entry.reply} {generated.remark}".strip()
        elif held_back and session.perform(entry, held_back):
            self._stand_in_reply, entry.reply = entry.reply, generated.remark
            session.converse(entry, ConversationTurn(self._wish.text), Conversation())
        if self._stand_in_reply and not entry.final:
            showing = self._stand_in_reply.rstrip(".")
            entry.reply = f"{showing}, the nearest that the lamp has. {entry.reply}"
        entry.reply, entry.is_unmet = self._done_reply + entry.reply, entry.source == "none"
        self.stop_waiting()

    def stop_waiting(self) -> None:
        if self._session.waiting is self:
            self._session.waiting = None

    def _play(self, compiled: CompiledProgram, *, is_good: bool) -> None:
        session, entry, followup = self._session, self.entry, self.followup
        if self._wish.follows_music:
            compiled = CompiledProgram(following_music(compiled.program))
        if is_good and not followup and not session.is_erased(entry):
            session.performer.cache.put(self._wish.text, self.model, compiled)
        answer = Reading((Play(compiled),), source="cache", wish=self._wish)
        session.perform(entry, answer, amends=entry.source != "none")
        entry.source, entry.final = "model", True
        # The conversation is empty if it was reset meanwhile.
        earlier = followup.conversation if followup and session.conversation else Conversation()
        session.converse(entry, ConversationTurn(self._wish.text), earlier)
