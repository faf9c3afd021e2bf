"""All that outlasts a restart, and reading it back."""

import contextlib
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from pydantic import Json, TypeAdapter

from lampd.compose.cache import Answer
from lampd.compose.reading import Saved
from lampd.compose.timing import Moment
from lampd.keeping.stored_lamp import Percent, StoredLamp
from lampd.light.program import Program
from lampd.store.database import Damaged
from lampd.store.state import StateFile

_SAVED = TypeAdapter(tuple[str, Json[Program], Percent])
_ANSWER = TypeAdapter(tuple[str, Json[Program], str | None])


class Contents(NamedTuple):
    moment: Moment | None = None
    saved: Sequence[Saved] = ()
    answers: Sequence[Answer] = ()


def write_contents(
    file: StateFile, moment: Moment, saved: Sequence[Saved], answers: Sequence[Answer]
) -> None:
    file.write(StoredLamp.of(moment).model_dump_json(), {"saved_scenes": saved, "answers": answers})


def read_contents(file: StateFile) -> tuple[Contents, bool]:
    """Whatever can be read of it, and whether that is all."""
    is_whole = True

    @contextlib.contextmanager
    def rescuing() -> Iterator[None]:
        nonlocal is_whole
        try:
            yield
        except (Damaged, ValueError, TypeError):
            is_whole = False

    moment, saved, answers = None, [], []
    with rescuing():
        is_whole = file.is_sound()
    with rescuing():
        if lamp := file.lamp():
            moment = StoredLamp.model_validate_json(lamp).live()
    with rescuing():
        for row in file.rows("saved_scenes"):
            with rescuing():
                saved.append(Saved(*_SAVED.validate_python(tuple(row))))
    with rescuing():
        for row in file.rows("answers"):
            with rescuing():
                answers.append(Answer(*_ANSWER.validate_python(tuple(row))))
    file.holds("saved_scenes", saved)
    file.holds("answers", answers)
    return Contents(moment, saved, answers), is_whole
