"""Writes and reads saved scenes as a JSON file, to keep or to take to another lamp.

A file can be far larger than any one scene, so it is written and read a scene at a time.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any

from pydantic import BaseModel, Field, ValidationError, model_validator
from pydantic_core import from_json, to_json

from lampd.errors import BadInput, TooLarge, describe_invalid
from lampd.lamp.saved_scenes import MAX_SAVED, SavedLook, checked_name, scene_key
from lampd.lamp.state import MAX_BRIGHTNESS, MIN_BRIGHTNESS
from lampd.light.program import Program

VERSION = 1
MAX_SCENE_BYTES = 16 * 1024 * 1024
MAX_FILE_BYTES = (MAX_SAVED + 1) * MAX_SCENE_BYTES

_MAX_DEPTH = 200
_BRACKET = re.compile(rb"[\[\]{}]")
_SCENES_KEY = re.compile(rb'"\s*scenes\s*"\s*:\s*\Z', re.IGNORECASE)
_TOO_LARGE = f"A scene is too large: the limit is {MAX_SCENE_BYTES >> 20} MiB for each."


class AnyCaseKeys(BaseModel):
    @model_validator(mode="before")
    @classmethod
    def _lower_keys(cls, data: Any) -> Any:
        if not isinstance(data, dict):
            return data
        return {key.strip().lower(): value for key, value in data.items() if value is not None}


class _SceneInFile(AnyCaseKeys, coerce_numbers_to_str=True):
    name: str
    brightness: int = Field(MAX_BRIGHTNESS, ge=MIN_BRIGHTNESS, le=MAX_BRIGHTNESS)
    program: Program


class _Outline(AnyCaseKeys):
    """The file with each of its scenes emptied. The array may also be the whole file."""

    lampd_scenes: int = VERSION
    scenes: list[AnyCaseKeys] = Field(max_length=MAX_SAVED)


def exported(scenes: Iterable[SavedLook]) -> Iterator[bytes]:
    """Yields the file in pieces, with a line for each scene."""
    yield b'{"lampd_scenes": %d, "scenes": [' % VERSION
    for index, scene in enumerate(scenes):
        yield (b",\n" if index else b"\n") + _as_json(scene)
    yield b"\n]}\n"


def _as_json(scene: SavedLook) -> bytes:
    return to_json(scene._asdict() | {"program": scene.program.to_dict()})


class SceneReader:
    """Reads a file as it arrives. It holds the scenes so far, and the text of only one."""

    def __init__(
        self, saved: Mapping[str, SavedLook], is_command: Callable[[list[str]], bool]
    ) -> None:
        self._saved = saved
        self._is_command = is_command
        self._splitter = _Splitter()
        self._scenes: dict[str, SavedLook] = {}
        self._fault: BadInput | None = None

    def feed(self, chunk: bytes) -> None:
        for text in self._splitter.scenes_in(chunk):
            if self._fault is None:
                try:
                    self._add(text)
                except BadInput as fault:  # raised later, as a newer version may explain it
                    self._fault = fault

    def finish(self) -> list[SavedLook]:
        """Gives all the scenes, or raises `BadInput` naming the first fault."""
        data = _parsed(self._splitter.outline.removeprefix(b"\xef\xbb\xbf"), "The file")
        version = data.get("lampd_scenes") if isinstance(data, dict) else None
        if isinstance(version, int) and version > VERSION:
            raise BadInput("These scenes were exported by a newer lampd. Upgrade this one.")
        try:
            outline = _Outline.model_validate({"scenes": data} if isinstance(data, list) else data)
        except ValidationError as error:
            raise BadInput(f"Not a file of scenes: {describe_invalid(error.errors())}") from error
        if self._fault:
            raise self._fault
        if len(outline.scenes) != len(self._scenes):
            raise BadInput('Not a file of scenes: it must have one array under "scenes".')
        return list(self._scenes.values())

    def _add(self, text: bytearray) -> None:
        place = f"scenes.{len(self._scenes)}"
        try:
            given = _SceneInFile.model_validate(_parsed(text, place))
        except ValidationError as error:
            first = error.errors()[0]
            fault = describe_invalid([{**first, "loc": (place, *first["loc"])}])
            raise BadInput(f"Not a file of scenes: {fault}") from None
        # A name that the lamp already has stays good, even if it has since become a command.
        name = checked_name(
            given.name, lambda words: "".join(words) not in self._saved and self._is_command(words)
        )
        if scene_key(name) in self._scenes:
            raise BadInput(f'Two of the scenes are called "{name}".')
        program, known = given.program, self._saved.get(scene_key(name))
        if known and known.program == program:
            program = known.program  # so that restoring a backup does not hold it twice
        elif not program.name:
            program = program.model_copy(update={"name": name.capitalize()})
        scene = SavedLook(name, program, given.brightness)
        if len(_as_json(scene)) > MAX_SCENE_BYTES:  # it can grow, as "red" becomes "#ff0000"
            raise TooLarge(_TOO_LARGE)
        self._scenes[scene_key(name)] = scene


def _parsed(text: bytearray, what: str) -> object:
    try:
        return from_json(text, allow_inf_nan=False)
    except ValueError as error:
        raise BadInput(f"{what} is not valid JSON: {error}.") from error


class _Splitter:
    """Cuts the scenes out of the file by its brackets. Checking the JSON is left to the parser."""

    def __init__(self) -> None:
        self.outline = bytearray()
        self._scene: bytearray | None = None
        self._count = 0
        self._depth = 0
        self._scenes_depth: int | None = None
        self._is_in_string = False
        self._is_escaped = False

    def scenes_in(self, chunk: bytes) -> Iterator[bytearray]:
        """Yields the text of each scene that ends in this chunk."""
        kept = 0
        for at in self._brackets_in(chunk):
            bracket = chunk[at : at + 1]
            self._depth += 1 if bracket in b"[{" else -1
            if self._depth > _MAX_DEPTH:
                raise BadInput(f"The file is nested more than {_MAX_DEPTH} deep.")
            if self._scene is None:
                self._keep(chunk[kept:at])
                kept = at
                self._follow_outline(bracket)
            elif self._depth == self._scenes_depth:
                self._keep(chunk[kept : at + 1])
                kept = at + 1
                scene, self._scene = self._scene, None
                yield scene
        self._keep(chunk[kept:])

    def _follow_outline(self, bracket: bytes) -> None:
        if bracket == b"[" and self._depth <= 2 and self._scenes_depth is None:
            if self._depth == 1 or _SCENES_KEY.search(self.outline[-200:]):
                self._scenes_depth = self._depth
        elif bracket == b"]" and self._depth + 1 == self._scenes_depth:
            self._scenes_depth = None
        elif bracket == b"{" and self._depth - 1 == self._scenes_depth:
            self._count += 1
            if self._count > MAX_SAVED:
                raise TooLarge(f"A file may hold at most {MAX_SAVED} scenes.")
            self.outline += b"{}"
            self._scene = bytearray()

    def _keep(self, text: bytes) -> None:
        held = self.outline if self._scene is None else self._scene
        held += text
        if len(held) > MAX_SCENE_BYTES:
            raise TooLarge(_TOO_LARGE)

    def _brackets_in(self, chunk: bytes) -> Iterator[int]:
        """Yields the positions of the brackets that are outside strings."""
        if not chunk:
            return
        # With the escapes blanked, each quote that is left begins or ends a string.
        plain = b" " + chunk[1:] if self._is_escaped else chunk
        plain = plain.replace(b"\\\\", b"  ").replace(b'\\"', b"  ")
        self._is_escaped = plain.endswith(b"\\")
        seen = 0
        for bracket in _BRACKET.finditer(plain):
            self._is_in_string ^= plain.count(b'"', seen, bracket.start()) % 2 == 1
            seen = bracket.start()
            if not self._is_in_string:
                yield seen
        self._is_in_string ^= plain.count(b'"', seen) % 2 == 1
