"""Counts the words that a transcript gets wrong."""

from collections.abc import Iterable

import jiwer

from lampd.words import bare_words, request_words


def _spelled_alike(text: str) -> str:
    """Drops case and punctuation and writes numbers as digits, so "6:30" equals "six thirty"."""
    words = bare_words(request_words(text))
    return " ".join(part for word in words for part in word.replace(".", ":").split(":") if part)


def word_errors(said: str, heard: str) -> int:
    """Counts the words that were changed, dropped or added."""
    counts = jiwer.process_words(_spelled_alike(said), _spelled_alike(heard))
    return counts.substitutions + counts.deletions + counts.insertions


def word_error_percent(said_and_heard: Iterable[tuple[str, str]]) -> float:
    pairs = list(said_and_heard)
    words = sum(len(_spelled_alike(said).split()) for said, _ in pairs)
    return 100 * sum(word_errors(said, heard) for said, heard in pairs) / words
