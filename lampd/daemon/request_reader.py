"""Reads a request's words and classifies it. This changes nothing, so any thread may do it."""

from dataclasses import dataclass, replace

from lampd.daemon.composer import Composer
from lampd.daemon.heard_meaning import heard_meaning
from lampd.daemon.history import RequestRecord
from lampd.inference.conversation import Conversation
from lampd.lamp.reading import NeedsModel, Reading, Situation
from lampd.lamp.resolver import NOT_UNDERSTOOD
from lampd.understand.context import Context
from lampd.understand.intent.decision import Intent, Verdict
from lampd.understand.intent.quick_tiers import QuickGuess, QuickTiers
from lampd.understand.meaning import Meaning
from lampd.understand.request_text import MAX_REQUEST_CHARS, without_tags

_INTENTS = {True: Intent.FOLLOWUP, False: Intent.NEW}
# Words that changed nothing are left to the classifier unless the parser is this sure of them.
_UNDERSTOOD_FROM = 0.7
_NO_PARSER = Reading(
    remark="I know only the commonest commands until my language files are fetched; "
    "`lampd status` says how."
)


@dataclass
class ReadRequest:
    entry: RequestRecord
    text: str
    """The words, without the tags that Whisper adds."""
    meaning: Meaning
    situation: Situation
    earlier: Conversation
    guess: QuickGuess
    read: Reading | NeedsModel

    @property
    def understood_intent(self) -> Intent | None:
        """The intent that follows from understanding the words, or None if they leave it open."""
        is_idle = isinstance(self.read, Reading) and not self.read.actions
        if self.read.adjusts is None or (is_idle and self.meaning.confidence < _UNDERSTOOD_FROM):
            return None
        return _INTENTS[self.read.adjusts]

    @property
    def quick_verdict(self) -> Verdict:
        """FOLLOWUP or NEW, as far as it can be told with no language model."""
        return self.guess.given(self.understood_intent)


class RequestReader:
    def __init__(self, composer: Composer, quick_tiers: QuickTiers) -> None:
        self.composer = composer
        self._quick_tiers = quick_tiers
        self.slots = [slot for slot in (quick_tiers.slot, composer.talk) if slot]

    def read(
        self, entry: RequestRecord, situation: Situation, earlier: Conversation
    ) -> ReadRequest:
        """Reads one request. Words whose meaning the entry already holds are not parsed again.

        This may take some milliseconds, so the event loop must not call it.
        """
        for slot in self.slots:
            slot.refresh()
        with entry.timing("compose"):
            meaning = entry.meaning = entry.meaning or self._meaning(entry, _context_of(situation))
        text = without_tags(entry.text)
        with entry.timing("intent"):
            guess = self._quick_tiers.guess(text, earlier)
        with entry.timing("compose"):
            situation = replace(situation, followup=guess.followup)
            read = self.composer.resolver.resolve(meaning, situation, text)
            if read is NOT_UNDERSTOOD and text and self.composer.understander.parser is None:
                read = _NO_PARSER
        return ReadRequest(entry, text, meaning, situation, earlier, guess, read)

    def _meaning(self, entry: RequestRecord, context: Context) -> Meaning:
        """Of a hearing, it also settles which words were said."""

        def understand(text: str) -> Meaning:
            return self.composer.understand(without_tags(text[:MAX_REQUEST_CHARS]), context)

        if entry.hearing is None:
            return understand(entry.text)
        text, meaning = heard_meaning(entry.hearing, understand)
        entry.text = text[:MAX_REQUEST_CHARS]
        return meaning


def _context_of(situation: Situation) -> Context:
    timers, last = situation.moment.lamp.timers, situation.last
    return Context(
        last=last[-1].operation if last and situation.is_last_fresh else None,
        asks=situation.question is not None,
        rings=timers.is_ringing,
        has_timer=any(not timer.cue for timer in timers.running),
    )
