"""A description, such as "a slow campfire in blue", to a program."""

from collections.abc import Callable
from pathlib import Path

from lampd.light.named_colors import NamedColor
from lampd.looks.describe.colors import ColorNames
from lampd.looks.pictures import Pictures
from lampd.looks.scenes import Scenes
from lampd.looks.search import LookSearch
from lampd.looks.sounds import sounds_of


class LookReader:
    def __init__(self, wording: Path, scenes: Scenes, pictures: Pictures | None) -> None:
        self.scenes = scenes
        self.pictures = pictures
        self.search: LookSearch | None = None
        """It is set once the embeddings have loaded. Until then, only names are known."""
        self.is_command: Callable[[list[str]], bool] = lambda _: False
        """Whether some `request_words` are a command, which no saved scene may be named."""
        self.sounds = sounds_of(wording)
        self.colors = ColorNames(wording / "colors.yaml", self.sounds)

    def color(self, words: str) -> NamedColor | None:
        """One colour with its tone, such as "pale teal", "2700K", "#ff8800" or "redder"."""
        return self.colors.said(words)
