"""Lists the saved and built-in scenes under the names that Home Assistant shows as effects."""

from collections.abc import Iterable
from typing import NamedTuple

from lampd.errors import NotFound
from lampd.lamp.saved_scenes import SavedLook
from lampd.looks.scenes import Scene, Scenes
from lampd.words import request_words


class ListedEffect(NamedTuple):
    name: str
    scene: SavedLook | Scene


class EffectList:
    """The saved scenes come first, and hide built-in ones of the same name, as in a request."""

    def __init__(self, scenes: Scenes, saved: Iterable[SavedLook]) -> None:
        self._scenes = scenes
        self._by_key: dict[str, ListedEffect] = {}
        groups: tuple[Iterable[SavedLook | Scene], ...] = (saved, scenes)
        for group in groups:
            for scene in sorted(group, key=lambda scene: scene.name.casefold()):
                name = scene.name[:1].upper() + scene.name[1:]
                self._by_key.setdefault(_key(name), ListedEffect(name, scene))

    @property
    def names(self) -> list[str]:
        return [effect.name for effect in self._by_key.values()]

    def listed_as(self, name: str | None) -> str | None:
        effect = self._by_key.get(_key(name or ""))
        return effect.name if effect else None

    def find(self, name: str) -> SavedLook | Scene:
        """Finds a scene by its listed name, or by another name, which an automation may use."""
        if effect := self._by_key.get(_key(name)):
            return effect.scene
        if scene := self._scenes.find(request_words(name)):
            return scene
        raise NotFound(f"No scene is called {name!r}.")


def _key(name: str) -> str:
    return "".join(name.casefold().split())
