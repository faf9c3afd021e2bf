"""Counts the words that a transcript gets wrong."""

from collections.abc import Iterable

from lampd.language.words import bare_words, request_words


def spelled_alike(text: str) -> list[str]:
    """With no case or punctuation, and numbers as digits: "6:30" is "six thirty"."""
    words = bare_words(request_words(text))
    return [part for word in words for part in word.replace(".", ":").split(":") if part]


def word_errors(said: str, heard: str) -> int:
    """Words changed, dropped or added."""
    heard_words = spelled_alike(heard)
    row = list(range(len(heard_words) + 1))
    for i, word in enumerate(spelled_alike(said), start=1):
        above, row = row, [i]
        for j, other in enumerate(heard_words):
            row.append(min(above[j] + (word != other), above[j + 1] + 1, row[j] + 1))
    return row[-1]


def word_error_percent(said_and_heard: Iterable[tuple[str, str]]) -> float:
    pairs = list(said_and_heard)
    words = sum(len(spelled_alike(said)) for said, _ in pairs)
    return 100 * sum(word_errors(said, heard) for said, heard in pairs) / words
