"""Repairs a request that was nearly heard: "Tim the lamp", "turn the light screen"."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from lampd.errors import LampError
from lampd.lamp import actions as do
from lampd.lamp.reading import STAYS, NeedsModel, Reading, Situation
from lampd.lamp.timing.actions import OnTimers, Refusal, StartTimer, Verb
from lampd.lamp.timing.dispatch import perform_timing
from lampd.lamp.timing.selection import timers_meant
from lampd.light.edits import UnsupportedEdit
from lampd.looks.wording import read_yaml
from lampd.understand.rules.literals import literal_in
from lampd.understand.rules.looks import LookReader
from lampd.understand.rules.repair.hesitations import Hesitations
from lampd.understand.rules.repair.lexicon import lexicon_of
from lampd.understand.rules.repair.sound_alikes import NamesByWords, SoundAlike, SoundAlikes
from lampd.understand.rules.vocabulary import GLUE, PhraseBag
from lampd.words import BREAK, bare_words

__all__ = ["Repairer"]

_MOST_READ = 8
_TIE_WITHIN = 0.3
# The odds that a hearing needs, by what would become of the request without it.
_OVER_A_GUESS = 2.0
_OVER_A_WISH = 0.0
_FOR_OFF_UNANCHORED = 1.2
_FOR_ANOTHER_TIMER = -0.6
_OVER_A_MISSING_TIMER = -1.5
_OVER_AN_IMPOSSIBLE_EDIT = -3.0
# A wish is more often near a scene's name by chance, there being so many.
_MORE_FOR_A_SCENE = 0.6

_Allows = Callable[[SoundAlike, Reading], bool]


class Repairer:
    def __init__(
        self,
        wording: Path,
        looks: LookReader,
        understood: Callable[[str, Situation], Reading | None],
    ) -> None:
        lists = read_yaml(wording / "repairs.yaml")
        self.hesitations = Hesitations(lists["hesitations"], lists["fresh_starts"])
        self._hearings = SoundAlikes(lexicon_of(wording, looks), lists)
        self._vocabulary = looks.vocabulary
        self._understood = understood
        self._switching = frozenset(lists["switching"])
        verbs, greetings = ("|".join(lists[name]) for name in ("like_write", "greetings"))
        self._like_write = re.compile(rf"(?:{verbs}),? (?=(?:{greetings})\b)", re.I)

    def as_writing(self, text: str) -> str | None:
        """ "Right, happy birthday". Before other words, "right" is more likely what it seems."""
        match = self._like_write.match(text)
        return f"Write {text[match.end() :]}" if match else None

    def of_unread(
        self, words: list[str], situation: Situation, guess: Reading | NeedsModel
    ) -> Reading | None:
        """For words that no wording accounts for, of which `guess` has been made."""
        is_other_talk = isinstance(guess, Reading) and guess.is_other_talk
        if isinstance(guess, Reading) and not (guess.actions or is_other_talk):
            return None  # praise, or a refusal
        least = _OVER_A_WISH if isinstance(guess, NeedsModel) or is_other_talk else _OVER_A_GUESS

        def allows(hearing: SoundAlike, reading: Reading) -> bool:
            is_for_the_lamp = hearing.mends_non_word or hearing.is_anchored or hearing.is_of_names
            if is_other_talk and not is_for_the_lamp:
                return False
            is_told = hearing.is_anchored or (words[0] in self._switching and not is_other_talk)
            is_told |= "off" in words and hearing.odds >= _FOR_OFF_UNANCHORED  # "limp off"
            if do.Switch(on=False) in _all(reading.actions) and not is_told:
                return False
            if reading.source == "picture" or self._asks_for_a_thing(words):
                return self._keeps_the_thing(words, hearing)
            return reading.source != "scene" or hearing.odds >= least + _MORE_FOR_A_SCENE

        return self._nearest(words, self._heard(words, situation), situation, least, allows)

    def of_impossible_edit(self, words: list[str], situation: Situation) -> Reading | None:
        """ "Smaller" for "slower". With more words, as in "smaller flames", it was meant."""
        phrases = self._vocabulary.phrases(words)
        asked = [p for p in phrases if p.meaning not in GLUE and p.meaning != "amount"]
        if [(phrase.meaning, len(phrase.words)) for phrase in asked] != [("become", 1)]:
            return None
        heard = asked[0].words[0]

        def is_alike(hearing: SoundAlike) -> bool:
            others = self._vocabulary.phrases([w for w in hearing.words if w not in words])
            found = [(phrase.meaning, phrase.words[0][0]) for phrase in others]
            return found == [("become", heard[0])] and heard not in hearing.words

        hearings = list(filter(is_alike, self._heard(words, situation)))
        return self._nearest(
            words, hearings, situation, _OVER_AN_IMPOSSIBLE_EDIT, lambda _, r: r.source == "edit"
        )

    def of_missing_timer(
        self, words: list[str], situation: Situation, read: Reading
    ) -> Reading | None:
        """For "cancel the pastor timer", and "is that a timer for five minutes" with none such."""
        missed = _without_timer(read, situation)
        if missed is None:
            return None
        may_be_new = missed.verb is Verb.ASK and "a timer" in " ".join(words)

        def allows(hearing: SoundAlike, reading: Reading) -> bool:
            match reading.actions:
                case (StartTimer(name=None),):
                    return may_be_new
                case (OnTimers(verb=missed.verb),) if not _without_timer(reading, situation):
                    return hearing.is_of_names and hearing.odds >= _FOR_ANOTHER_TIMER
            return False

        hearings = [
            hearing
            for hearing in self._heard(words, situation)
            if hearing.is_of_names or (may_be_new and hearing.words[0] in ("set", "start"))
        ]
        return self._nearest(words, hearings, situation, _OVER_A_MISSING_TIMER, allows)

    def _heard(self, words: list[str], situation: Situation) -> list[SoundAlike]:
        bare = bare_words(words)
        if any(map(literal_in, bare)):
            return []
        return self._hearings.of(bare, _names(situation))

    def _nearest(
        self,
        words: list[str],
        hearings: Sequence[SoundAlike],
        situation: Situation,
        least_odds: float,
        allows: _Allows,
    ) -> Reading | None:
        best: Reading | None = None
        for hearing in hearings[:_MOST_READ]:
            if hearing.odds < least_odds:
                break
            try:
                reading = self._understood(_with_breaks(words, hearing), situation)
            except (UnsupportedEdit, LampError):
                return None  # it may well have been said, so another will not do
            if reading and not (reading.actions or best or reading.remark == STAYS):
                return None  # the same holds for what would be refused
            if not (reading and _is_request(reading) and allows(hearing, reading)):
                continue
            if best is None:
                best, least_odds = reading, hearing.odds - _TIE_WITHIN
            elif _effect(reading) != _effect(best):
                return None
        return best and replace(best, is_repaired=True)

    def _asks_for_a_thing(self, words: Sequence[str]) -> bool:
        return PhraseBag(self._vocabulary.phrases(words)).has("draw", "show")

    def _keeps_the_thing(self, words: Sequence[str], hearing: SoundAlike) -> bool:
        """ "Draw a coat" is no goat, but "draw a hart" and "drawer a dog" can be read."""
        if hearing.sounds_the_same or hearing.is_of_names:
            return True
        is_regrouped = all(swap.end - swap.start > 1 for swap in hearing.swaps)
        is_verb = hearing.swaps[-1].end == 1 < len(words)
        is_near = hearing.distance < 1 and (is_verb or is_regrouped)
        return is_near and self._asks_for_a_thing(hearing.words)


def _names(situation: Situation) -> NamesByWords:
    timers = (timer.name for timer in situation.moment.lamp.timers.running if timer.name)
    scenes = (saved.name for saved in situation.saved.values())
    return {
        **{tuple(name.split()): "pasta" for name in timers},
        **{tuple(name.split()): "campfire" for name in scenes},
    }


def _with_breaks(words: Sequence[str], hearing: SoundAlike) -> str:
    """The hearing with those breaks of `words` that are not in or beside a swap."""
    places = [place for place, word in enumerate(words) if word != BREAK]
    said = list(words)
    for swap in reversed(hearing.swaps):
        start = places[swap.start - 1] + 1 if swap.start else 0
        said[start : places[swap.end] if swap.end < len(places) else None] = swap.words
    return " ".join(said)


def _is_request(reading: Reading) -> bool:
    """Nothing is forgotten on a guess, since that cannot be undone."""
    if any(isinstance(action, do.Forget | Refusal) for action in reading.actions):
        return False
    return bool(reading.actions) and not reading.is_doubtful


def _without_timer(reading: Reading, situation: Situation) -> OnTimers | None:
    match reading.actions:
        case (OnTimers(target=target) as action,) if target.name or target.duration_ms:
            moment = situation.moment
            is_met = timers_meant(target, moment) or perform_timing(action, moment).changed
            return None if is_met else action
    return None


def _all(actions: Sequence[do.Action]) -> Iterator[do.Action]:
    for action in actions:
        yield action
        if isinstance(action, do.Later | do.Briefly):
            yield from _all(action.actions)


def _effect(reading: Reading) -> list[object]:
    """In a form that can be compared, which a score cannot."""
    effect: list[object] = [] if reading.actions else [reading.remark]
    for action in _all(reading.actions):
        if isinstance(action, do.Play | do.Revise):
            effect.append(action.compiled.program.steps)
        else:
            effect.append(action.when if isinstance(action, do.Later | do.Briefly) else action)
    return effect
