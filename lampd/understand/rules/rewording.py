"""Spells out what people leave unsaid, and drops what they take back."""

import itertools
import re

from lampd.lamp.reading import Situation
from lampd.understand.rules.commands import read_command
from lampd.understand.rules.literals import literal_in
from lampd.understand.rules.timing.reader import TimingReader
from lampd.understand.rules.vocabulary import PhraseBag, Vocabulary, words_of
from lampd.words import bare_words, number_of

_BEFORE_A_LENGTH = ("for", "in", "need", "needs", "takes", "take")
_AROUND_AN_ANSWER = ("the", "1", "timer", "please")
_UNHURRIED = ["over", "10", "seconds"]
_FOUR_FOR = re.compile(r"\btimer 4 (?=\d+ (?:sec|min|hour))")
_ABOUT_IT = re.compile(
    r"(?:\w+ , )?(?:the |my |our )?(?P<subject>\w+(?: \w+)??)(?: is| are| looks?| needs?)?"
    r" (?:\w+ ){1,3}?(?:, |so |, so )(?:(?:you can|can you|please|just) )*"
    r"(?P<verb>cancel|stop|pause|restart|give|extend) (?:it|that|them)(?P<rest>(?: [^ ]+)*)"
)
_AFTER_A_WHILE = re.compile(
    r"(?:ill|well|im|were|i|we|let (?:me|us)) (?!want|need|would)(?P<doing>(?:\w+ ){1,6}?)"
    r"for (?P<length>[^,]+?) (?:, )?(?:and )?then (?:, )?(?P<then>.+)"
)
_T_TIMER = re.compile(r"(?<![^ ])t timer\b")


def reworded(
    words: list[str], situation: Situation, vocabulary: Vocabulary, timing: TimingReader
) -> list[str]:
    words = _with_signs_spelt(words)
    phrases = vocabulary.phrases(words)
    meanings = [phrase.meaning for phrase in phrases]
    if meanings[-1] == "retraction" and not PhraseBag(phrases).has("save"):  # "off, actually no"
        return list(phrases[-1].words)
    if "correction" in meanings[1:] and not situation.after_timing:  # "50, I mean 60 percent"
        instead = phrases[meanings.index("correction", 1) + 1 :]
        if read_command(instead) and not PhraseBag(instead).is_spent and "and" not in meanings:
            return words_of(instead)

    if PhraseBag(phrases).has("color", "percentage", "kelvins"):  # then "night light" is no scene
        for place, pair in enumerate(itertools.pairwise(words)):
            if pair in (("night", "light"), ("night", "lights")):
                return [*words[:place], "lamp", *words[place + 2 :]]

    bare = bare_words(words)
    if len(bare) == 2 < len(words) and {bare[0], "".join(bare)} <= {
        *vocabulary.colors.names
    }:  # "Lime, green."
        return bare
    bag = PhraseBag(phrases)
    is_fade = "fade" in bag.values("pattern")
    if is_fade and bag.drop("cancel", "stop") and bag.is_spent and situation.is_ramping:
        return ["stop"]
    if is_fade and bag.drop("out", "off", "away") and bag.is_spent:
        return ["fade", "out", *_UNHURRIED]
    if (
        bare[-2:-1] == ["in"]
        and number_of(bare[-1])
        and read_command(vocabulary.phrases(bare[:-2]))
    ):
        return [*bare, "minutes"]  # "off in five"

    name = [word for word in bare if word not in _AROUND_AN_ANSWER]
    running = [timer.name for timer in situation.moment.lamp.timers.running]
    for spelt in (_with_timer_named(words, running), _with_wait_named(words, timing, vocabulary)):
        if spelt:
            return spelt
    if "timer" in situation.refused.split() and " ".join(name) in running:  # "which timer?"
        return situation.refused.replace("timer", f"{' '.join(name)} timer", 1).split()
    food = next((phrase for phrase in phrases if phrase.meaning not in ("polite", "the")), None)
    if food and food.value == "cooked" and food.words[0] in bare:  # "eggs for six minutes"
        length = [w for w in bare[bare.index(food.words[0]) + 1 :] if w not in _BEFORE_A_LENGTH]
        if timing.duration_ms([word for word in length if word != "please"]):
            return [*food.words, "timer", *length]
    return words


def _with_timer_named(words: list[str], running: list[str | None]) -> list[str] | None:
    """In "the pasta is done, cancel it", "it" is the pasta's timer."""
    said = _ABOUT_IT.fullmatch(" ".join(words))
    subject = said["subject"].removesuffix("s") if said else None
    name = next((name for name in running if name and name.removesuffix("s") == subject), None)
    return f"{said['verb']} the {name} timer{said['rest']}".split() if said and name else None


def _with_wait_named(
    words: list[str], timing: TimingReader, vocabulary: Vocabulary
) -> list[str] | None:
    """In "I'll read for an hour, then lights off", the hour is the wait and not the length."""
    said = _AFTER_A_WHILE.fullmatch(" ".join(words))
    if not said or timing.duration_ms(said["length"].split()) is None:
        return None
    if PhraseBag(vocabulary.phrases(said["doing"].split())).has(
        "lamp", "color", "percentage", "it"
    ):
        return None
    then = ["off"] if said["then"] == "fade out" else said["then"].split()
    return (
        [*then, "in", *said["length"].split()] if read_command(vocabulary.phrases(then)) else None
    )


def _with_signs_spelt(words: list[str]) -> list[str]:
    """Whisper writes "a T timer" and "timer 4 5 minutes", where any word passes for a name."""
    if "timer" not in words or any(map(literal_in, words)):
        return words
    return _FOUR_FOR.sub("timer for ", _T_TIMER.sub("tea timer", " ".join(words))).split()
