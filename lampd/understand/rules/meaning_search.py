"""Tells a wish from other talk by its meaning."""

from collections.abc import Sequence

from lampd.inference.embeddings import Embedder
from lampd.looks.search import LookSearch
from lampd.understand.rules.literals import literal_in
from lampd.understand.rules.looks import LookReader
from lampd.understand.rules.meanings import Meanings, terms_of
from lampd.words import bare_words

_MOST_WORDS = 48
_DIRECTED = ("either", "is_now", "become", "power")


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


class MeaningSearch(LookSearch):
    def __init__(self, embedder: Embedder, meanings: Meanings, looks: LookReader) -> None:
        super().__init__(embedder, looks.scenes, looks.pictures)
        self._looks = looks
        self._meanings = meanings

    def chances(self, words: Sequence[str]) -> dict[str, float]:
        """Of each label in models/corpus/meanings."""
        sentence, terms = features_of(words, self._looks)
        return self._meanings.chances(terms, self._embedder.embed(sentence))
