"""Finds scenes and pictures by meaning, and tells a wish from other talk."""

from collections.abc import Sequence

import numpy as np

from lampd.compose.literals import literal_in
from lampd.compose.looks import LookReader
from lampd.compose.pictures import Pictures
from lampd.compose.scenes import Scene, Scenes
from lampd.language.embeddings import Embedder
from lampd.language.meanings import Meanings, terms_of
from lampd.language.words import bare_words

# One cue may fit by chance, so the mean of a scene's cues counts for more.
_BEST_CUE_SHARE = 0.4
_MOST_WORDS = 48
_DIRECTED = ("either", "is_now", "become", "power")


def _texts_of(scene: Scene) -> list[str]:
    return [scene.name.lower(), *scene.names, *scene.cues]


def texts_to_embed(scenes: Scenes, pictures: Pictures | None) -> list[str]:
    texts = [text for scene in scenes for text in _texts_of(scene)]
    return [*texts, *(pictures.names if pictures else ())]


def features_of(words: Sequence[str], looks: LookReader) -> tuple[str, dict[str, float]]:
    """The sentence to embed and the terms, for training and for use alike."""
    plain = [
        part for word in bare_words(words) for part in (literal_in(word) or word).lower().split()
    ]
    plain = plain[:_MOST_WORDS]
    marks = [
        phrase.meaning + (f":{phrase.value}" if phrase.meaning in _DIRECTED else "")
        for phrase in looks.vocabulary.phrases(plain)
    ]
    names = list(looks.names_in(plain))
    marks += ["scene"] * any(name.scene for name in names) + ["picture"] * any(
        name.picture for name in names
    )
    return " ".join(plain), terms_of(plain, marks)


class Search:
    def __init__(self, embedder: Embedder, meanings: Meanings, looks: LookReader) -> None:
        scenes, pictures = looks.scenes, looks.pictures
        self._looks = looks
        self._embedder = embedder
        self._meanings = meanings
        self._scenes = scenes.all
        self._pictures = pictures.names if pictures else ()
        vectors = embedder.embed_kept(texts_to_embed(scenes, pictures))
        counts = [len(_texts_of(scene)) for scene in scenes]
        self._starts = np.cumsum([0, *counts[:-1]])
        self._cues, self._picture_vectors = np.split(vectors, [sum(counts)])
        centres = np.add.reduceat(self._cues, self._starts)
        self._centres = centres / np.linalg.norm(centres, axis=1, keepdims=True)

    def chances(self, words: Sequence[str]) -> dict[str, float]:
        """Of each label in models/meanings."""
        sentence, terms = features_of(words, self._looks)
        return self._meanings.chances(terms, self._embedder.embed(sentence))

    def scenes_like(self, text: str, count: int) -> list[tuple[Scene, float]]:
        """The nearest first, each with how near it is, up to 1."""
        vector = self._embedder.embed(text)
        best_cue = np.maximum.reduceat(self._cues @ vector, self._starts)
        nearness = _BEST_CUE_SHARE * best_cue + (1 - _BEST_CUE_SHARE) * (self._centres @ vector)
        return [(self._scenes[i], float(nearness[i])) for i in np.argsort(-nearness)[:count]]

    def pictures_like(self, text: str, count: int) -> list[tuple[str, float]]:
        nearness = self._picture_vectors @ self._embedder.embed(text)
        return [(self._pictures[i], float(nearness[i])) for i in np.argsort(-nearness)[:count]]
