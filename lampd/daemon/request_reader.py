"""Reads a request's words and classifies it. This changes nothing, so any thread may do it."""

from dataclasses import dataclass, replace

from lampd.daemon.history import RequestRecord
from lampd.inference.conversation import Conversation
from lampd.lamp.reading import NeedsModel, Reading, Situation
from lampd.understand.intent.decision import Intent, Verdict
from lampd.understand.intent.quick_tiers import QuickGuess, QuickTiers
from lampd.understand.request_text import without_tags
from lampd.understand.rules.composer import Composer

_INTENTS = {True: Intent.FOLLOWUP, False: Intent.NEW}


@dataclass
class ReadRequest:
    entry: RequestRecord
    text: str
    """The words, without the tags that Whisper adds."""
    situation: Situation
    earlier: Conversation
    guess: QuickGuess
    read: Reading | NeedsModel

    @property
    def understood_intent(self) -> Intent | None:
        """The intent that follows from understanding the words, or None if they leave it open."""
        return None if self.read.adjusts is None else _INTENTS[self.read.adjusts]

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
        """Reads one request.

        This may take some milliseconds, so the event loop must not call it.
        """
        text = without_tags(entry.text)
        for slot in self.slots:
            slot.refresh()
        with entry.timing("intent"):
            guess = self._quick_tiers.guess(text, earlier)
        with entry.timing("compose"):
            situation = replace(situation, followup=guess.followup)
            read = self.composer.read(text, situation)
        return ReadRequest(entry, text, situation, earlier, guess, read)
