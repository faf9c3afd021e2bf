"""Defines the scenes that people save, and checks their names and their number."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from lampd.errors import BadInput, TooLarge
from lampd.light.program import Program
from lampd.words import bare_words, request_words

MAX_SAVED = 200
MAX_NAME_WORDS = 6
_MAX_NAME_CHARS = 100
NEEDS_A_NAME = 'Give it a name, as in "save this as cabin".'


class SavedLook(NamedTuple):
    name: str
    program: Program
    brightness: int


def scene_key(name: str) -> str:
    """Drops a name's spaces, since a transcript may have "book nook" or "booknook"."""
    return "".join(bare_words(request_words(name)))


def checked_name(written: str, is_command: Callable[[list[str]], bool]) -> str:
    """Returns the tidied name, or raises `BadInput` if saying it could not recall the scene."""
    name = " ".join(written.split())
    if len(name) > _MAX_NAME_CHARS or not name.isprintable():
        raise BadInput(f"A scene's name is plain text of at most {_MAX_NAME_CHARS} characters.")
    words = bare_words(request_words(name))
    if not words:
        raise BadInput(NEEDS_A_NAME)
    if len(words) > MAX_NAME_WORDS:
        raise BadInput(f'"{name}" is too long to say; a name has at most {MAX_NAME_WORDS} words.')
    if is_command(words):
        raise BadInput(f'"{name.capitalize()}" is a command already; choose another name.')
    return name


def check_room(saved: Mapping[str, SavedLook], *names: str) -> None:
    if len({*saved, *map(scene_key, names)}) > MAX_SAVED:
        raise TooLarge(f"The lamp keeps at most {MAX_SAVED} saved scenes; forget one first.")
