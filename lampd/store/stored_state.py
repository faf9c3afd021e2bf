"""Gathers all that survives a restart into one value, and writes it and reads it back."""

import contextlib
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from pydantic import Json, TypeAdapter

from lampd.lamp.answer_cache import CachedAnswer
from lampd.lamp.moment import Moment
from lampd.lamp.phrases.phrase import Phrase
from lampd.lamp.saved_scenes import SavedLook
from lampd.lamp.timing.leaps import Leaps
from lampd.light.program import Program
from lampd.store.database import Damaged
from lampd.store.state_file import Row, StateFile
from lampd.store.stored_lamp import Percent, StoredMoment

_SAVED = TypeAdapter(tuple[str, Json[Program], Percent])
_ANSWER = TypeAdapter(tuple[str, Json[Program], str | None])


class StoredState(NamedTuple):
    moment: Moment | None = None
    saved: Sequence[SavedLook] = ()
    answers: Sequence[CachedAnswer] = ()
    leaps: Leaps = Leaps()
    phrases: Sequence[Phrase] = ()


def _row_of(phrase: Phrase) -> Row:
    return phrase.key, phrase, "learnt" if phrase.learnt else "taught"


def write_state(file: StateFile, contents: StoredState) -> None:
    assert contents.moment
    lamp = StoredMoment.of(contents.moment, contents.leaps).model_dump_json()
    phrases = [_row_of(phrase) for phrase in contents.phrases]
    file.write(
        lamp, {"saved_scenes": contents.saved, "answers": contents.answers, "phrases": phrases}
    )


def read_state(file: StateFile) -> tuple[StoredState, bool]:
    """Returns whatever can be read of the file, and whether that is all of it."""
    is_whole = True

    @contextlib.contextmanager
    def rescuing() -> Iterator[None]:
        nonlocal is_whole
        try:
            yield
        except (Damaged, ValueError, TypeError):
            is_whole = False

    moment, saved, answers, leaps = None, [], [], Leaps()
    with rescuing():
        is_whole = file.is_sound()
    with rescuing():
        if lamp := file.lamp():
            stored = StoredMoment.model_validate_json(lamp)
            moment, leaps = stored.live(), Leaps(stored.leaps_s)
    with rescuing():
        for row in file.rows("saved_scenes"):
            with rescuing():
                saved.append(SavedLook(*_SAVED.validate_python(tuple(row))))
    with rescuing():
        for row in file.rows("answers"):
            with rescuing():
                answers.append(CachedAnswer(*_ANSWER.validate_python(tuple(row))))
    phrases: dict[str, Phrase] = {}
    with rescuing():
        for row in file.rows("phrases"):
            with rescuing():
                phrases[row["key"]] = Phrase.model_validate_json(row["content"])
    # The keys are noted as they are stored, so that a row is filed anew if its key has changed.
    file.note_stored("phrases", [(key, *_row_of(phrase)[1:]) for key, phrase in phrases.items()])
    file.note_stored("saved_scenes", saved)
    file.note_stored("answers", answers)
    return StoredState(moment, saved, answers, leaps, list(phrases.values())), is_whole
