"""Writes and reads phrases as a JSON file, to keep or to take to another lamp."""

import zlib
from collections.abc import Iterable
from typing import Any

from pydantic import Field, ValidationError

from lampd.errors import BadInput, describe_invalid
from lampd.lamp.phrases.phrase import MAX_LEARNT, MAX_NAME_CHARS, MAX_TAUGHT, MAX_TEXT_CHARS, Phrase
from lampd.lamp.scene_file import AnyCaseKeys
from lampd.understand.meaning import Meaning

VERSION = 1
MAX_FILE_BYTES = 4 * 1024 * 1024


class _PhraseInFile(AnyCaseKeys, coerce_numbers_to_str=True):
    name: str = Field(min_length=1, max_length=MAX_NAME_CHARS)
    text: str = Field(min_length=1, max_length=MAX_TEXT_CHARS)
    learnt: bool = False
    meaning: Meaning = Meaning()
    text_crc: int | None = None

    def phrase(self) -> Phrase:
        """A text that was edited by hand no longer fits its meaning, so that is left out."""
        is_edited = self.text_crc not in (None, _crc(self.text))
        meaning = Meaning(frames=() if is_edited else self.meaning.frames)
        return Phrase(name=self.name, text=self.text, meaning=meaning, learnt=self.learnt)


class _File(AnyCaseKeys):
    lampd_phrases: int = VERSION
    phrases: list[_PhraseInFile] = Field(max_length=MAX_TAUGHT + MAX_LEARNT)


def exported(phrases: Iterable[Phrase]) -> dict[str, Any]:
    listed = [phrase.to_dict() | {"text_crc": _crc(phrase.text)} for phrase in phrases]
    return {"lampd_phrases": VERSION, "phrases": listed}


def phrases_in(data: object) -> list[Phrase]:
    """Returns a file's phrases. One whose text is yet to be read has no frames."""
    try:
        file = _File.model_validate({"phrases": data} if isinstance(data, list) else data)
    except ValidationError as error:
        raise BadInput(f"That is no file of phrases: {describe_invalid(error.errors())}") from error
    if file.lampd_phrases != VERSION:
        raise BadInput(f"This lampd reads version {VERSION} of the file, not {file.lampd_phrases}.")
    return [entry.phrase() for entry in file.phrases]


def _crc(text: str) -> int:
    return zlib.crc32(" ".join(text.split()).encode(errors="replace"))
