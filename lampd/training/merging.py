"""Merges corpora into one, and makes a corpus from the journal."""

import random
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from lampd.errors import BadInput
from lampd.store.journal import JournalRow
from lampd.training.corpus import CorpusLine, labels_of, with_one_spelling
from lampd.understand.request_text import without_tags

_ODD_IF_RARER_BY = 4


def key_of(line: CorpusLine) -> str:
    """Returns a key that is the same for texts that differ only in case, spacing or punctuation."""
    folded = unicodedata.normalize("NFKC", line.text).casefold().replace("’", "").replace("'", "")
    signs = (" " if unicodedata.category(sign)[0] == "P" else sign for sign in folded)
    return " ".join("".join(signs).split()) or folded.strip()


def extracted(requests: Iterable[JournalRow]) -> list[CorpusLine]:
    """Returns a line for each distinct text.

    Only the owner's corrections get a label, since the lamp's own verdicts may be wrong.
    """
    lines: dict[str, CorpusLine] = {}
    for request in requests:
        line = CorpusLine(
            text=without_tags(request.text),
            label=request.corrected_intent,
            after=tuple(request.conversation),
            corrected=request.corrected_intent is not None,
        )
        if (key := key_of(line)) and (line.corrected or key not in lines):
            lines[key] = line
    return list(lines.values())


class Merged(NamedTuple):
    lines: list[CorpusLine]
    dropped: dict[str, int]
    """The number of lines that were dropped for each reason."""


def merged(given: Sequence[CorpusLine], *, balance: bool) -> Merged:
    labelled = [line for line in with_one_spelling(given) if line.label and key_of(line)]
    by_text: dict[str, list[CorpusLine]] = defaultdict(list)
    for line in labelled:
        by_text[key_of(line)].append(line)
    agreed = [_with_winning_label(same) for same in by_text.values()]
    unique = [line for same in agreed for line in _first_of_each_label(same)]
    kept = _balanced(unique) if balance else unique
    dropped = {
        "unlabelled": len(given) - len(labelled),
        "conflicting": len(labelled) - sum(map(len, agreed)),
        "duplicates": sum(map(len, agreed)) - len(unique),
        "for_balance": len(unique) - len(kept),
    }
    return Merged(kept, dropped)


def _with_winning_label(same: list[CorpusLine]) -> list[CorpusLine]:
    """Settles a conflict of labels among lines with the same text.

    The owner's last correction wins. Otherwise the majority wins among lines that follow the same
    earlier requests, and a tie drops them all.
    """
    if last := next((line for line in reversed(same) if line.corrected), None):
        return [last, *(line for line in same if line is not last and line.label == last.label)]
    labels = labels_of(same)
    # "You are coming?" and "You are coming." may rightly differ.
    votes = Counter((line.after, line.text.casefold().strip(), line.label) for line in same)

    def wins(line: CorpusLine) -> bool:
        case = (line.after, line.text.casefold().strip())
        others = (votes[*case, label] for label in labels if label != line.label)
        return votes[*case, line.label] > max(others, default=0)

    return list(filter(wins, same))


def _first_of_each_label(same: list[CorpusLine]) -> list[CorpusLine]:
    first: dict[str | None, CorpusLine] = {}
    for line in same:
        first.setdefault(line.label, line)
    return list(first.values())


def _balanced(lines: list[CorpusLine]) -> list[CorpusLine]:
    """Drops lines until the labels are equally common, but never a correction.

    The same lines are kept every time, in their order.
    """
    sizes = Counter(line.label for line in lines)
    rarest = min(lines, key=lambda line: sizes[line.label], default=None)
    if rarest and len(sizes) > 2 and sizes[rarest.label] * _ODD_IF_RARER_BY < max(sizes.values()):
        raise BadInput(
            f"{rarest.place}: only {sizes[rarest.label]} of the lines have the label "
            f"{rarest.label!r}, so balancing would drop most. Mend it, or add --no-balance."
        )
    spare = {label: size - min(sizes.values()) for label, size in sizes.items()}
    dropped = set()
    for index in random.Random(0).sample(range(len(lines)), len(lines)):
        if spare[lines[index].label] and not lines[index].corrected:
            spare[lines[index].label] -= 1
            dropped.add(index)
    return [line for index, line in enumerate(lines) if index not in dropped]
