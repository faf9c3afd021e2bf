"""One utterance, and what has been made of it."""

from dataclasses import dataclass, field

from lampd.audio.endpointing import Utterance, chunks_in
from lampd.audio.samples import Samples
from lampd.history import Entry
from lampd.listening.drafts import Draft, Regard

# So much speech after the wake word has fired may still be its own last sound.
_WAKE_TAIL = chunks_in(0.2)


@dataclass
class Turn:
    utterance: Utterance = field(default_factory=Utterance)
    regard: Regard = Regard.NOTHING
    wake_word: Samples | None = None
    """Its sound, if this runs straight on from it."""
    draft: Draft | None = None
    hesitates: bool = False
    answered: Draft | None = None
    entry: Entry | None = None

    @property
    def current(self) -> Draft | None:
        """The draft, unless more was said since."""
        is_current = self.draft and self.draft.spoken == self.utterance.spoken
        return self.draft if is_current else None

    @property
    def is_wake_words_tail(self) -> bool:
        return self.wake_word is not None and self.utterance.spoken <= _WAKE_TAIL

    @property
    def is_heeded(self) -> bool:
        is_speech = self.utterance.is_speech and not self.is_wake_words_tail
        return is_speech and self.regard is not Regard.NOTHING

    @property
    def is_drafted(self) -> bool:
        """Whether decoding again could tell no more."""
        if (draft := self.current) is None:
            return False
        return draft.is_whole or draft.has_whole_tail == self.utterance.has_whole_tail
