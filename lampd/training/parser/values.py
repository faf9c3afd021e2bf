"""Puts other values in a line's marked places, so that the parser learns places and not values."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable
from random import Random

import webcolors

from lampd.files import MODELS
from lampd.looks.pictures.catalogue import read_catalogue
from lampd.looks.scenes import Scenes
from lampd.looks.wording import read_yaml
from lampd.training.parser.examples import Line
from lampd.understand.annotation import Clause, Role, Span
from lampd.understand.operations import Operation

_ALIKE = [
    words.split()
    for words in (
        "two three four five six seven eight nine",
        "ten eleven twelve",
        "thirteen fourteen fifteen sixteen seventeen eighteen nineteen",
        "twenty thirty forty fifty",
        "sixty seventy eighty ninety",
        "monday tuesday wednesday thursday friday saturday sunday",
        "mondays tuesdays wednesdays thursdays fridays saturdays sundays weekdays weekends",
        "minutes minutes minutes mins seconds hours",
        "minute minute min second hour",
        "am pm",
    )
]
_LIKE = {word: words for words in _ALIKE for word in words}
_WITH_NUMBERS: tuple[Role, ...] = ("when", "which", "level", "from", "by", "count", "rest")
# After other words, such as "it's" or "make it", not every look would make sense.
_BEFORE_ANY_LOOK = re.compile(
    r"(^|\b(show|(show|give|draw|do) (me|us)|do|draw|of|like|about|try|want|have|play|display"
    r"|put on|(back|switch|change) to) )$",
    re.IGNORECASE,
)
_FRAMES = (
    "{}", "{}", "{}", "{}", "{} please", "show {}", "show me {}", "put {} on", "put on {}",
    "do {}", "can I have {}?", "let's have {}", "I'd like {}", "switch to {}", "turn on {}",
)  # fmt: skip
_SCENE_FRAMES = (*_FRAMES, "{} mode", "the {} scene", "play {}", "start {}", "{} lights")
_TONES = ("pale", "deep", "dark", "light", "soft", "bright", "warm", "dusty", "neon", "pastel")


def rewritten(clause: Clause, change: Callable[[str, Span | None], str]) -> Clause:
    """Passes each span, and each stretch between spans, through `change`."""
    text, spans, done = "", [], 0
    for span in clause.spans:
        text += change(clause.text[done : span.start], None)
        value = change(clause.text[span.start : span.end], span)
        spans.append(Span(span.role, len(text), len(text) + len(value)))
        text, done = text + value, span.end
    return Clause(clause.operation, text + change(clause.text[done:], None), tuple(spans))


class Values:
    def __init__(self, lines: Iterable[Line], random: Random) -> None:
        self._random = random
        self._seen = defaultdict[tuple[str, ...], list[str]](list)
        self._taken = set[str]()
        for clause in (clause for line in lines for clause in line):
            if clause.operation != "show":
                self._taken.add(clause.text.lower().strip(".!?"))
            for span in clause.spans:
                value = clause.text[span.start : span.end]
                self._seen[_kind(clause.operation, span.role, value)].append(value)
        own = read_yaml(MODELS / "wording" / "colors.yaml")
        self._colors = [*own["colors"], *sorted({*webcolors.names()} - {*own["not_colors"]})]
        self._taken.update(self._colors)
        scenes = Scenes(MODELS / "scenes")
        self._scenes = [name for scene in scenes for name in (scene.name, *scene.names)]
        self._pictures = read_catalogue(MODELS / "pictures")

    def swapped(self, clause: Clause) -> Clause:
        def change(value: str, span: Span | None) -> str:
            return self._another(clause, span, value) if span else value

        return rewritten(clause, change)

    def names_in_frames(self) -> list[Line]:
        """Each name of a scene, each picture and each colour once, in a frame picked by chance."""
        pick = self._random.choice
        lines = [_framed("show", pick(_SCENE_FRAMES), "look", name) for name in self._scenes]
        for picture in self._pictures:
            name = pick(picture.wordings)
            name = pick((name, f"{'an' if name[0] in 'aeiou' else 'a'} {name}"))
            name = pick([name] * 19 + [getattr(picture.source, "characters", name)])
            operation: Operation = pick(("show", "show", "show", "draw"))
            frame = pick(_FRAMES) if operation == "show" else "draw {}"
            lines.append(_framed(operation, frame, "look", name))
        looks = [
            line for line in lines if line[0].words("look")[0].lower() not in self._taken
            or line[0].text.startswith(("show", "draw"))
        ]  # fmt: skip
        frames = ("{}", "{}", "{} please", "go {}", "{} light", "turn the lamp {}")
        return looks + [_framed("color", pick(frames), "color", name) for name in self._colors]

    def long_look(self) -> Line:
        """Writers seldom go on for as long as the window."""
        looks = self._seen["look", "show"] or self._scenes
        first, *rest = self._random.choices(looks, k=self._random.randint(3, 14))
        links = (", then ", " and then ", ", ", " with ", " and ", ", and after that ")
        look = first + "".join(self._random.choice(links) + part for part in rest)
        return _framed("show", self._random.choice(_FRAMES), "look", look)

    def _another(self, clause: Clause, span: Span, value: str) -> str:
        random, kind = self._random, _kind(clause.operation, span.role, value)
        seen = random.choice(self._seen[kind] or [value])
        if span.role in _WITH_NUMBERS:
            can_move = span.role == "when" and len(kind) > 2 and random.random() < 0.4
            return re.sub(r"\d+|[^\W\d]+", self._like, seen if can_move else value)
        if kind == ("color",):
            return seen if random.random() < 0.6 else self._color()
        if kind == ("look", "show"):
            if not span.start or not _BEFORE_ANY_LOOK.search(clause.text[: span.start]):
                return value
            return seen if random.random() < 0.7 else random.choice(self._scenes)
        return seen if span.role in ("name", "text", "room") else value

    def _like(self, match: re.Match[str]) -> str:
        word = match[0].lower()
        if not word.isdecimal():
            return self._random.choice(_LIKE.get(word, [word]))
        if word.startswith("0") or not 1 < int(word) < 100:
            return word
        low, high = next(
            ends for ends in ((2, 9), (10, 12), (13, 59), (60, 99)) if int(word) <= ends[1]
        )
        return str(self._random.randint(low, high))

    def _color(self) -> str:
        random = self._random
        name = random.choice(self._colors)
        return random.choice(
            [name] * 6
            + [f"{random.choice(_TONES)} {name}"] * 2
            + [f"#{random.getrandbits(24):06x}"]
        )


def _kind(operation: Operation, role: Role, value: str) -> tuple[str, ...]:
    """Values of one kind can stand in each other's places."""
    words = value.lower().split()
    if role in ("color", "old"):
        return ("comparative",) if re.search(r"(er|ish|s)$|^an? ", value.lower()) else ("color",)
    if role == "look":
        return (role, "show" if operation in ("show", "draw", "back") else operation)
    if role == "when" and words[0] in ("in", "at", "for", "over", "until", "every", "on"):
        is_length = re.search(r"min|sec|hour", value.lower())
        group = operation if operation.startswith(("alarm", "timer", "ask", "sched")) else "any"
        return (role, group, words[0], "length" if is_length else "time")
    return (role, operation) if role in ("name", "text", "when") else (role,)


def _framed(operation: Operation, frame: str, role: Role, value: str) -> Line:
    start = frame.index("{}")
    return (Clause(operation, frame.format(value), (Span(role, start, start + len(value)),)),)
