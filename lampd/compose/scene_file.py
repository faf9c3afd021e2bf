"""Saved scenes as a JSON file, to keep or to take to another lamp."""

from collections.abc import Callable, Iterable
from typing import Any

from pydantic import BaseModel, Field, ValidationError, model_validator

from lampd.compose.reading import Saved
from lampd.compose.saved import MAX_SAVED, checked_name, key_of
from lampd.errors import BadInput, describe_invalid
from lampd.light.lamp import MAX_BRIGHTNESS, MIN_BRIGHTNESS
from lampd.light.program import Program

VERSION = 1


class _AnyCase(BaseModel):
    @model_validator(mode="before")
    @classmethod
    def _lower_keys(cls, data: Any) -> Any:
        if not isinstance(data, dict):
            return data
        return {key.strip().lower(): value for key, value in data.items() if value is not None}


class SavedScene(_AnyCase, coerce_numbers_to_str=True):
    name: str
    brightness: int = Field(MAX_BRIGHTNESS, ge=MIN_BRIGHTNESS, le=MAX_BRIGHTNESS)
    program: Program


class SceneFile(_AnyCase):
    """The array may also be the whole file."""

    lampd_scenes: int = VERSION
    scenes: list[SavedScene] = Field(max_length=MAX_SAVED)


def exported(scenes: Iterable[Saved]) -> dict[str, Any]:
    listed = [scene._asdict() | {"program": scene.program.to_dict()} for scene in scenes]
    return {"lampd_scenes": VERSION, "scenes": listed}


def imported(data: object, is_command: Callable[[list[str]], bool]) -> list[Saved]:
    """All of them, or `BadInput` naming the first fault."""
    version = data.get("lampd_scenes") if isinstance(data, dict) else None
    if isinstance(version, int) and version > VERSION:
        raise BadInput("These scenes were exported by a newer lampd. Upgrade this one.")
    try:
        file = SceneFile.model_validate({"scenes": data} if isinstance(data, list) else data)
    except ValidationError as error:
        raise BadInput(f"Not a file of scenes: {describe_invalid(error.errors())}") from error
    scenes: dict[str, Saved] = {}
    for scene in file.scenes:
        name = checked_name(scene.name, is_command)
        if key_of(name) in scenes:
            raise BadInput(f'Two of the scenes are called "{name}".')
        program = scene.program
        if not program.name:
            program = program.model_copy(update={"name": name.capitalize()})
        scenes[key_of(name)] = Saved(name, program, scene.brightness)
    return list(scenes.values())
