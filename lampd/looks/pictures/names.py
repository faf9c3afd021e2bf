"""Finds a picture's name from the ways that people say it."""

from collections.abc import Iterable, Iterator, Sequence

from lampd.words import ARTICLES, request_words

# "A heart shape" and "the ghost emoji" ask for no more than a heart and a ghost.
_KINDS = frozenset({"emoji", "emoticon", "icon", "shape", "sign", "symbol"})
_IRREGULAR = {
    "cacti": "cactus",
    "children": "child",
    "feet": "foot",
    "fungi": "fungus",
    "geese": "goose",
    "mice": "mouse",
    "octopi": "octopus",
    "oxen": "ox",
    "teeth": "tooth",
}
_ENDINGS = (("s", ""), ("ies", "y"), ("ves", "f"), ("ves", "fe"), ("men", "man"))
# Only after these is "es" an ending: "cares" are not cars.
_BEFORE_ES = ("s", "x", "z", "ch", "sh", "o")


class PictureNames:
    def __init__(self, pictures: Iterable[Sequence[str]]) -> None:
        """Each picture is given as its name, then its aliases."""
        self.wordings: dict[str, str] = {}
        self._by_key: dict[str, str] = {}
        canonical = []
        for wordings in pictures:
            spellings = [request_words(wording) for wording in wordings]
            name = " ".join(spellings[0])
            canonical.append(name)
            for words in spellings:
                self.wordings[" ".join(words)] = name
                self._by_key[_key(words)] = name
        self.canonical = tuple(canonical)

    def find(self, words: Sequence[str]) -> str | None:
        for reading in _readings(list(words)):
            if name := self._by_key.get(_key(reading)):
                return name
        return None


def _key(words: Sequence[str]) -> str:
    """Joins the words without spaces, since a transcript may have "light bulb" or "lightbulb"."""
    return "".join(word for word in words if word not in ARTICLES)


def _readings(words: list[str]) -> Iterator[list[str]]:
    """Yields the ways to read a name: as it is, in the singular, and without a word like "icon".
    The words as they are come first, so that "glasses" is not read as "glass".
    """
    yield words
    if not words:
        return
    head = words.index("of", 1) - 1 if "of" in words[1:] else len(words) - 1
    for singular in _singulars(words[head]):
        yield [*words[:head], singular, *words[head + 1 :]]
    if words[-1].removesuffix("s") in _KINDS:
        yield words[:-1]


def _singulars(word: str) -> Iterator[str]:
    if word in _IRREGULAR:
        yield _IRREGULAR[word]
    for plural, singular in _ENDINGS:
        if word.endswith(plural) and not word.endswith("ss"):
            yield word.removesuffix(plural) + singular
    if word.endswith("es") and word[:-2].endswith(_BEFORE_ES):
        yield word[:-2]
