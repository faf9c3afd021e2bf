"""Reads a request with each source in turn, and stops at the first that accounts for all of it."""

import contextlib
import unicodedata
from dataclasses import replace
from pathlib import Path

from lampd.errors import LampError
from lampd.lamp.actions import Revise, Switch
from lampd.lamp.reading import OTHER_TALK, NeedsModel, Reading, Situation
from lampd.light.edits import UnsupportedEdit
from lampd.looks.pictures import Pictures
from lampd.looks.scenes import Scenes
from lampd.looks.wish import Wish
from lampd.understand.distilled.slot import ModelSlot
from lampd.understand.rules import ambiguous_followups, guessing, saved
from lampd.understand.rules.addressee import chance_of_other
from lampd.understand.rules.commands import MAX_CLAUSES, pointing_at, read_command
from lampd.understand.rules.commands.orders import Act
from lampd.understand.rules.exact import ExactReader, main_color
from lampd.understand.rules.literals import Literals, literal_in
from lampd.understand.rules.looks import LookReader
from lampd.understand.rules.meaning_search import MeaningSearch
from lampd.understand.rules.repair import Repairer
from lampd.understand.rules.resolving import Resolver, joined
from lampd.understand.rules.rewording import reworded
from lampd.understand.rules.timed import TimedReader
from lampd.understand.rules.timing.reader import TimingReader
from lampd.understand.rules.vocabulary import Vocabulary
from lampd.words import request_words

# Nothing that can be understood word by word is this long.
_MAX_WORDS = 7 * MAX_CLAUSES
_MAX_WORDS_OF_OFF = 12


class Composer:
    def __init__(
        self,
        wording: Path,
        scenes: Scenes,
        pictures: Pictures | None,
        talk: ModelSlot,
        *,
        lamp_name: str | None = None,
        commands_only: bool = False,
    ) -> None:
        """With `commands_only`, all else is left to the model."""
        self.scenes = scenes
        self.pictures = pictures
        self.talk = talk
        self.search: MeaningSearch | None = None
        """Set once the embeddings have loaded. Until then, only wordings and names are known."""
        self.commands_only = commands_only
        self._vocabulary = vocabulary = Vocabulary(wording, lamp_name)
        self._literals = Literals(wording / "text.yaml", lambda w: bool(vocabulary.colors.named(w)))
        timing = TimingReader(wording)
        self.looks = LookReader(vocabulary, scenes, pictures)
        self._exact = ExactReader(
            self.looks,
            Resolver(scenes, pictures, vocabulary.colors, timing),
            lamp_name,
        )
        self._timed = TimedReader(timing, self._exact)
        self._repairer = Repairer(wording, self.looks, self._understood)

    def read(self, text: str, situation: Situation) -> Reading | NeedsModel:
        """Changes nothing. It may take some milliseconds, so it is not for the event loop."""
        if written := self._repairer.as_writing(text):
            read = self.read(written, situation)
            return replace(read, is_repaired=True) if isinstance(read, Reading) else read
        wish = Wish(text)
        words, is_sure = self._words(text)
        if not words:
            return (
                Reading() if text.isascii() else NeedsModel(wish)
            )  # an emoji is a wish, "..." is not
        is_short = len(words) <= _MAX_WORDS
        try:
            if is_short and read_command(self._vocabulary.phrases(words)) == [Act("retry")]:
                return self._retry(situation)
            if is_short:
                words = reworded(words, situation, self._vocabulary, self._timed.timing)
            read = self._read(wish, words, situation, is_sure=is_sure)
            return read if is_sure else ambiguous_followups.in_its_place(read, wish, situation)
        except LampError as refusal:
            return Reading(remark=str(refusal))

    def is_command(self, words: list[str]) -> bool:
        return self._exact.is_command(words)

    def is_plain_off(self, text: str) -> bool:
        """Quick enough for the event loop."""
        words = request_words(text)
        is_short = len(words) <= _MAX_WORDS_OF_OFF
        return is_short and read_command(self._vocabulary.phrases(words)) == [Switch(on=False)]

    def chance_of_other_talk(self, text: str) -> float:
        """Whatever reading the words may have."""
        words = self._words(text)[0]
        by_meaning = self.search.chances(words)["other"] if self.search and words else None
        return chance_of_other(words, self.talk, by_meaning)

    def _words(self, text: str) -> tuple[list[str], bool]:
        text = self._repairer.hesitations.removed(text)
        words, is_sure = self._literals.words(text)
        if not is_sure and any(map(literal_in, words)):  # "scroll faster" is no text to show
            plain = request_words(text)
            phrases = self._vocabulary.phrases(plain[:_MAX_WORDS])
            if "scroll" in plain and read_command(pointing_at(phrases, {"text"}, set())):
                return plain, False
        signs = [sign for sign in text if unicodedata.category(sign) == "So"]
        if signs and not any(map(literal_in, words)) and words in ([], ["show"], ["draw"]):
            name = unicodedata.name(signs[0], "").lower().replace("heavy black ", "")
            return self._literals.words(f"draw {name}")
        return words, is_sure

    def _read(
        self, wish: Wish, words: list[str], situation: Situation, *, is_sure: bool
    ) -> Reading | NeedsModel:
        try:
            reading = self._word_by_word(words, situation)
        except UnsupportedEdit:
            repaired = self._repairer.of_impossible_edit(words, situation)
            if repaired:
                return self._for_model(repaired, wish)
            return self._guess(wish, words, situation, is_edit=True)
        if reading and ambiguous_followups.is_no_edit(reading, situation):
            look = self.looks.read(words, main_color(situation))
            reading = self._exact.shown(look, situation) if look else reading
        if reading is None:
            guess = self._guess(wish, words, situation, is_edit=False)
            repaired = self._repairer.of_unread(words, situation, guess)
            return self._for_model(repaired, repaired.wish or wish) if repaired else guess
        reading = self._repairer.of_missing_timer(words, situation, reading) or reading
        is_doubted = reading.is_doubtful and not is_sure
        if reading.is_other_talk or (
            is_doubted and guessing.is_other_talk(words, self.talk, self.search)
        ):
            return NeedsModel(wish) if self.commands_only else OTHER_TALK
        if reading.opens and reading.wish is None:
            reading = replace(reading, wish=wish)
        return self._for_model(reading, wish)

    def _word_by_word(self, words: list[str], situation: Situation) -> Reading | None:
        if len(words) > _MAX_WORDS:
            return None
        saving = saved.read_saving(
            self._vocabulary.phrases(words), situation, self._exact.is_command
        )
        return saving or self._timed.read(words, situation)

    def _understood(self, text: str, situation: Situation) -> Reading | None:
        """Word by word or not at all. Raises `UnsupportedEdit` where only the model can do it."""
        words = reworded(request_words(text), situation, self._vocabulary, self._timed.timing)
        if read_command(self._vocabulary.phrases(words)) == [Act("retry")]:
            raise UnsupportedEdit
        reading = self._word_by_word(words, situation)
        return replace(reading, wish=Wish(text)) if reading and reading.opens else reading

    def _guess(
        self, wish: Wish, words: list[str], situation: Situation, *, is_edit: bool
    ) -> Reading | NeedsModel:
        rest, also = self._timed.without_commands(words, situation)
        if also and (not also.actions or Switch(on=False) in also.actions):
            return also  # a refusal is of the whole request, and "off" leaves nothing to show
        guess: Reading | NeedsModel = NeedsModel(wish, adjusts=True)
        if not is_edit:
            with contextlib.suppress(
                UnsupportedEdit
            ):  # a loosely worded edit may need the model too
                guess = guessing.guess(wish, rest, situation, self._timed, self.talk, self.search)
        if isinstance(guess, Reading):
            if guess.is_other_talk and not also:
                return NeedsModel(wish) if self.commands_only else guess
            return self._for_model(joined([guess, also] if also else [guess]), wish)
        return replace(guess, also=also)

    def _for_model(self, reading: Reading, wish: Wish) -> Reading | NeedsModel:
        if not (self.commands_only and reading.is_for_model):
            return reading
        if reading.source != "edit":
            return NeedsModel(wish, reading, adjusts=False)
        others = tuple(action for action in reading.actions if not isinstance(action, Revise))
        if Switch(on=False) in others:
            return Reading(others)
        return NeedsModel(wish, adjusts=True, also=Reading(others) if others else None)

    def _retry(self, situation: Situation) -> Reading | NeedsModel:
        if situation.wish is None:
            return Reading(remark="There is no scene or picture to try again.", adjusts=True)
        wish = situation.wish._replace(take=situation.wish.take + 1)
        if wish.base:
            return NeedsModel(wish, adjusts=True)
        words, _ = self._timed.without_commands(self._words(wish.text)[0], situation)
        exact = None
        with contextlib.suppress(UnsupportedEdit):
            exact = self._word_by_word(words, situation)
        if exact and exact.wish:  # it chooses at random
            return replace(exact, adjusts=True)
        other = guessing.another_take(wish, words, situation, self._timed, self.search)
        if exact and other.stand_in and not self.commands_only:
            return replace(other.stand_in, adjusts=True, wish=wish)
        return other
