"""Requests that need no model: power, brightness, colours, and talk that asks for nothing."""

import itertools
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import yaml
from hassil import Intents, TextSlotList, recognize

from lampd.compose.actions import (
    Action,
    Play,
    ScaleBrightness,
    SetBrightness,
    ShiftBrightness,
    Switch,
)
from lampd.language.words import plain_words
from lampd.light.color import CSS_COLORS, read_color
from lampd.light.lamp import MAX_BRIGHTNESS
from lampd.light.program import holding
from lampd.light.scheduler import Score

# No command is this long, and matching a long text would hold up the frames.
_MAX_WORDS = 24
_MAX_CLAUSES = 3
_CLAUSE_BREAK = re.compile(r"[,;.!?](?: +|$)(?:and )?| and ", re.IGNORECASE)
_HEX = re.compile(r"#(?:[0-9a-f]{3}){1,2}")
_DIMMER = {"small": 0.85, "usual": 0.7, "large": 0.45, "half": 0.5}


@dataclass(frozen=True)
class Reading:
    """A request understood in full. With no actions, it asks for nothing."""

    actions: tuple[Action, ...] = ()
    remark: str = "The light stays as it is."
    is_aside: bool = False
    """A reason or false start, which counts as understood only beside a command."""

    @property
    def adjusts(self) -> bool:
        """Whether it changes what is showing, as opposed to switching it or leaving it."""
        return bool(self.actions) and not any(isinstance(a, Switch) for a in self.actions)


class CommandReader:
    def __init__(self, sentences: Path, colors: Path) -> None:
        self._intents = Intents.from_dict(yaml.safe_load(sentences.read_bytes()))
        named = yaml.safe_load(colors.read_bytes())
        everyday = {name.replace(" ", ""): value for name, value in named["colors"].items()}
        self._colors: dict[str, str] = {
            name: value
            for name, value in (CSS_COLORS | everyday).items()
            if name not in named["not_colors"]
        }
        # hassil parses templates and spells out numbers on first use, which no request should pay.
        self.read("lamp at fifty percent or so")

    def read(self, text: str) -> Reading | None:
        """None unless every word is accounted for. Changes nothing."""
        if len(plain_words(text)) > _MAX_WORDS:
            return None
        whole = self._read_clause(text)
        return whole if whole and not whole.is_aside else self._read_clauses(text)

    def _read_clauses(self, text: str) -> Reading | None:
        clauses = list(filter(None, _CLAUSE_BREAK.split(text)))
        if not 1 < len(clauses) <= _MAX_CLAUSES:
            return None
        actions: dict[str, Action] = {}
        has_aside = False
        for clause in clauses:
            reading = self._read_clause(clause)
            if reading is None:
                return None
            has_aside |= reading.is_aside
            for action in reading.actions:
                subject = type(action).__name__ if isinstance(action, Switch | Play) else "level"
                if not _agree(actions.get(subject, action), action):
                    return None
                actions[subject] = action
        return None if has_aside and not actions else Reading(tuple(actions.values()))

    def _read_clause(self, text: str) -> Reading | None:
        words = ["percent" if word == "%" else word for word in plain_words(text)]
        if not words:
            return Reading() if text.isascii() else None  # an emoji is a wish, "..." is not
        colors = TextSlotList.from_strings(self._color_names_in(words), allow_template=False)
        match = recognize(" ".join(words), self._intents, {"color": colors})
        if match is None:
            return None
        slots = {name: entity.value for name, entity in match.entities.items()}
        return self._reading(match.intent.name, slots)

    def _color_names_in(self, words: list[str]) -> Iterator[str]:
        """CSS writes "skyblue" where people say "sky blue", so spaces do not count."""
        for start, end in itertools.combinations(range(len(words) + 1), 2):
            joined = "".join(words[start:end])
            if joined in self._colors or _HEX.fullmatch(joined):
                yield " ".join(words[start:end])

    def _reading(self, intent: str, slots: dict[str, Any]) -> Reading:
        match intent:
            case "on" | "off":
                return Reading((Switch(on=intent == "on"),))
            case "level":
                return _level(int(slots["percent"]))
            case "brighter" | "dimmer" if "percent" in slots:
                points = int(slots["percent"])
                return Reading((ShiftBrightness(points if intent == "brighter" else -points),))
            case "brighter" | "dimmer":
                factor = _DIMMER[slots.get("amount", "usual")]
                return Reading((ScaleBrightness(factor if intent == "dimmer" else 1 / factor),))
            case "color":
                level = _level(int(slots["percent"])) if "percent" in slots else None
                if level and not level.actions:
                    return level
                return Reading((self._color(slots["color"]), *(level.actions if level else ())))
            case "aside":
                return Reading(is_aside=True)
            case _:
                return Reading()

    def _color(self, name: str) -> Action:
        color = self._colors.get(name.replace(" ", "")) or read_color(name)
        if color == "#000000":  # as a colour it would leave "on" with nothing to bring back
            return Switch(on=False)
        solid = {"type": "pattern", "name": "solid", "params": {"color": color}}
        return Play(Score(holding(name.capitalize(), solid)))


def _level(percent: int) -> Reading:
    if percent > MAX_BRIGHTNESS:
        return Reading(remark=f"Brightness goes up to 100%, not {percent}%.")
    return Reading((SetBrightness(percent) if percent else Switch(on=False),))


def _agree(first: Action, second: Action) -> bool:
    """Whether two clauses are one wish: "too bright, dim it a bit" is, "on and off" is not."""
    if isinstance(first, ScaleBrightness) and isinstance(second, ScaleBrightness):
        return (first.factor > 1) == (second.factor > 1)
    return first == second
