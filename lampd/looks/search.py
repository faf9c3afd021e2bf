"""Finds scenes and pictures by meaning."""

import numpy as np

from lampd.inference.embeddings import Embedder
from lampd.looks.pictures import Pictures
from lampd.looks.scenes import Scene, Scenes

# One cue may fit by chance, so the mean of a scene's cues counts for more.
_BEST_CUE_SHARE = 0.4


def _texts_of(scene: Scene) -> list[str]:
    return [scene.name.lower(), *scene.names, *scene.cues]


def texts_to_embed(scenes: Scenes, pictures: Pictures | None) -> list[str]:
    texts = [text for scene in scenes for text in _texts_of(scene)]
    return [*texts, *(pictures.names if pictures else ())]


class LookSearch:
    def __init__(self, embedder: Embedder, scenes: Scenes, pictures: Pictures | None) -> None:
        self._embedder = embedder
        self._scenes = scenes.all
        self._pictures = pictures.names if pictures else ()
        vectors = embedder.embed_kept(texts_to_embed(scenes, pictures))
        counts = [len(_texts_of(scene)) for scene in scenes]
        self._starts = np.cumsum([0, *counts[:-1]])
        self._cues, self._picture_vectors = np.split(vectors, [sum(counts)])
        centres = np.add.reduceat(self._cues, self._starts)
        self._centres = centres / np.linalg.norm(centres, axis=1, keepdims=True)

    def scenes_like(self, text: str, count: int) -> list[tuple[Scene, float]]:
        """Returns the nearest scenes first, each with its similarity, which is at most 1."""
        vector = self._embedder.embed(text)
        best_cue = np.maximum.reduceat(self._cues @ vector, self._starts)
        nearness = _BEST_CUE_SHARE * best_cue + (1 - _BEST_CUE_SHARE) * (self._centres @ vector)
        return [(self._scenes[i], float(nearness[i])) for i in np.argsort(-nearness)[:count]]

    def pictures_like(self, text: str, count: int) -> list[tuple[str, float]]:
        nearness = self._picture_vectors @ self._embedder.embed(text)
        return [(self._pictures[i], float(nearness[i])) for i in np.argsort(-nearness)[:count]]
