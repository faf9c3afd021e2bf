"""The parts that take words to what the lamp will do."""

import math
from dataclasses import dataclass

from lampd.files import MODELS
from lampd.lamp.resolver import Resolver
from lampd.looks.describe import LookReader
from lampd.understand.context import Context
from lampd.understand.distilled.model import sigmoid
from lampd.understand.distilled.slot import ModelSlot
from lampd.understand.meaning import Meaning
from lampd.understand.understander import Understander
from lampd.words import spoken_form

# The talk classifier gives a margin, of which one counts as much as this in log odds.
_ODDS_PER_MARGIN = 3
_NEVER = 1e-4


@dataclass(frozen=True)
class Composer:
    understander: Understander
    resolver: Resolver
    talk: ModelSlot

    @property
    def looks(self) -> LookReader:
        return self.resolver.looks

    def understand(self, text: str, context: Context) -> Meaning:
        """An owner who has trained a talk classifier has the last word on what is other talk."""
        meaning, loaded = self.understander.understand(text, context), self.talk.loaded
        if meaning.for_lamp == 1 or not loaded or loaded.path.is_relative_to(MODELS):
            return meaning
        for_lamp = min(meaning.for_lamp, sigmoid(self._odds_for_lamp(text)))
        return meaning.model_copy(update={"for_lamp": round(for_lamp, 4)})

    def with_second_opinion(self, meaning: Meaning, text: str) -> Meaning:
        """For words with no wake word, the parser and the talk classifier count alike."""
        if not self.talk.loaded:
            return meaning
        own_odds = math.log((meaning.for_lamp + _NEVER) / (1 - meaning.for_lamp + _NEVER))
        for_lamp = sigmoid((own_odds + self._odds_for_lamp(text)) / 2)
        return meaning.model_copy(update={"for_lamp": for_lamp})

    def _odds_for_lamp(self, text: str) -> float:
        assert self.talk.loaded
        model = self.talk.loaded.model
        sign = -1 if model.classes[1].upper() == "OTHER" else 1
        return sign * _ODDS_PER_MARGIN * model.score(spoken_form(text))
