"""Reads the named scenes of models/scenes, and finds them by name."""

import functools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from pydantic import BaseModel, Field, TypeAdapter, ValidationError

from lampd.errors import BadInput, describe_invalid
from lampd.light.program import Program
from lampd.looks.compact import expand
from lampd.looks.wording import read_yaml, written_out
from lampd.words import request_words


@dataclass(frozen=True)
class Scene:
    name: str
    group: str
    names: tuple[str, ...]
    """The other names that it goes by."""
    cues: tuple[str, ...]
    """Phrases for what the scene suits. Requests are matched to them by meaning."""
    steps: tuple[str, ...]
    """Its steps, in the compact form."""
    loop: bool = False

    @property
    def compact(self) -> dict[str, object]:
        """The scene in the compact form, as a model would write it."""
        return {
            "name": self.name,
            "steps": list(self.steps),
            **({"loop": True} if self.loop else {}),
        }

    @functools.cached_property
    def program(self) -> Program:
        return expand(self.name, self.steps, loop=self.loop)


class _SceneEntry(BaseModel, extra="forbid"):
    steps: tuple[str, ...] = Field(min_length=1)
    names: tuple[str, ...] = ()
    cues: tuple[str, ...] = ()
    loop: bool = False


_FILE = TypeAdapter(dict[str, _SceneEntry])


def _read(path: Path) -> Iterator[Scene]:
    try:
        written = _FILE.validate_python(read_yaml(path) or {})
    except ValidationError as error:
        raise BadInput(f"{path}: {describe_invalid(error.errors())}") from error
    for name, scene in written.items():
        names = tuple(" ".join(words) for words in written_out(scene.names, {}))
        yield Scene(name, path.stem, names, scene.cues, scene.steps, scene.loop)


class Scenes:
    def __init__(self, folder: Path) -> None:
        self.all = [scene for path in sorted(folder.glob("*.yaml")) for scene in _read(path)]
        self._by_name = {_key(request_words(scene.name)): scene for scene in self.all}
        self._by_name |= {
            _key(request_words(name)): scene for scene in self.all for name in scene.names
        }

    def __iter__(self) -> Iterator[Scene]:
        return iter(self.all)

    def __len__(self) -> int:
        return len(self.all)

    def find(self, words: Sequence[str]) -> Scene | None:
        """Finds the scene that exactly these `request_words` name, in the singular or plural."""
        key = _key(words)
        return self._by_name.get(key) or (
            self._by_name.get(key.removesuffix("s")) if len(key) > 4 else None
        )


def _key(words: Sequence[str]) -> str:
    """Joins the words without spaces, since a transcript may have "camp fire" or "campfire"."""
    return "".join(words)
