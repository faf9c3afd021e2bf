"""Reads a request's words and classifies it. This changes nothing, so any thread may do it."""

from dataclasses import dataclass, replace

from lampd.daemon.composer import Composer
from lampd.daemon.heard_meaning import heard_meaning
from lampd.daemon.history import RequestRecord
from lampd.daemon.phrase_reader import PhraseReader
from lampd.inference.conversation import Conversation
from lampd.lamp.phrases.last_request import LastRequest
from lampd.lamp.reading import NeedsModel, Reading, Situation
from lampd.lamp.resolver import NOT_UNDERSTOOD
from lampd.lamp.resolver.phrases.corrections import resolve_request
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
    remembered: LastRequest | None
    """What a correction would be about once this request is done."""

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
        self.phrases = PhraseReader(composer)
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
            given = entry.meaning and self.phrases.completed(entry.meaning, situation)
            meaning = entry.meaning = given or self._meaning(entry, situation)
        text = without_tags(entry.text)
        with entry.timing("intent"):
            guess = self._quick_tiers.guess(text, earlier)
        with entry.timing("compose"):
            situation = replace(situation, followup=guess.followup)
            situation = self.phrases.judged(meaning, situation)
            read = resolve_request(self.composer.resolver, meaning, situation, text)
            if read is NOT_UNDERSTOOD and text and self.composer.understander.parser is None:
                read = _NO_PARSER
            remembered = self.phrases.remembered(text, meaning, read, situation)
        return ReadRequest(entry, text, meaning, situation, earlier, guess, read, remembered)

    def _meaning(self, entry: RequestRecord, situation: Situation) -> Meaning:
        """Of a hearing, it also settles which words were said."""

        def understand(text: str) -> Meaning:
            words = without_tags(text[:MAX_REQUEST_CHARS])
            return self.phrases.understand(words, situation, _context_of(situation))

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
