"""Builds the lamp model's prompts and the schema of its answer, in the compact or full form."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any, Literal, NamedTuple

from lampd.inference.conversation import Conversation
from lampd.inference.prompts import Prompt, read_prompt
from lampd.light.layers import MAX_LAYERS
from lampd.light.patterns import PATTERNS
from lampd.light.program import Program
from lampd.looks.compact import DENSITIES, MOVES, SPEEDS
from lampd.looks.compact_layers import ZONES
from lampd.looks.model.compact_writer import compact_form_of
from lampd.looks.model.sprites import Sprites
from lampd.looks.pictures import Pictures
from lampd.looks.wish import LookRequest

Json = dict[str, Any]

_FULL_PROMPTS = ("system-prompt.txt", "user-template.txt", "followup-template.txt")
_FINE_TUNED_PREFIX = "lamp"
# With the prompts, these fit the 4096 tokens of context. Ollama cuts a longer prompt silently.
_FULL_TOKENS = 1500
_COMPACT_TOKENS = 400
_MAX_RUNNING_CHARS = 3000
_MAX_COMPACT_STEPS = 12
_TURNS_SHOWN = 4
_SCENES_SHOWN = 3
_PICTURES_SHOWN = 4


class Followup(NamedTuple):
    running: Program
    conversation: Conversation


class ProgramQuestion(NamedTuple):
    system: str
    """The system prompt. It never varies, so Ollama reads it once and reuses it."""
    user: str
    schema: Json
    max_tokens: int
    sprites: Sprites


class _Prompts(NamedTuple):
    system: Prompt
    new: Prompt
    followup: Prompt

    @classmethod
    def read(cls, folders: Sequence[Path], prefix: str) -> "_Prompts":
        needs: tuple[list[str], ...] = ([], ["request"], ["request", "program"])
        names = zip(_FULL_PROMPTS, needs, strict=True)
        return cls(*(read_prompt(folders, prefix + name, needed) for name, needed in names))


def minified(value: object) -> str:
    return json.dumps(value, separators=(",", ":"), ensure_ascii=False)


def compact_schema(*, needs_layers: bool = False) -> Json:
    """Returns the JSON schema of an answer in the compact form.

    Its pattern uses only plain groups and character classes, because other regex syntax crashes
    some Ollama versions.
    """
    color = " #[0-9a-f]{3}([0-9a-f]{3})?"
    effect = f"({'|'.join(PATTERNS)})({color}){{0,8}}"
    staging = f"({color}){{0,2}}( ({'|'.join(MOVES)}))?( over {effect})?"
    figure = "picture [a-z]{2,14}( [a-z]{2,14}){0,2}|text '[A-Za-z0-9 !?:.,+-]{1,40}'"
    pace = (
        f"( ({'|'.join(SPEEDS)}|period [0-9]{{1,6}}(ms|s)))?"
        f"( ({'|'.join(DENSITIES)}|density 0[.][0-9]{{1,3}}))?( reverse)?"
    )
    manner = pace + "( [+]sparkle)?( [+]pulse)?( [+]music)?( for [0-9]{1,4}(ms|s|m|h))?"
    step = {"type": "string", "pattern": f"^({effect}|({figure}){staging}){manner}$"}
    steps = {"type": "array", "items": {"$ref": "#/$defs/step"}}
    zone, level = f"({'|'.join(ZONES)})( soft)?( clear)?", "level [0-4]([.][0-9]{1,4})?"
    thing = f"({effect}|({figure})({color})?( ({'|'.join(MOVES)}))?){pace}( {level})?"
    layer = {"type": "string", "pattern": f"^({zone} (off|{level})|({zone} )?{thing})$"}
    layers = {"type": "array", "items": {"$ref": "#/$defs/layer"}, "maxItems": MAX_LAYERS}
    return {
        "type": "object",
        "properties": {
            "name": {"type": "string", "maxLength": 30},
            "steps": steps | {"minItems": 1, "maxItems": _MAX_COMPACT_STEPS},
            "layers": layers,
            "loop": {"type": "boolean"},
        },
        "required": ["name", "steps", *["layers"] * needs_layers],
        "$defs": {"step": step, "layer": layer},
    }


class ModelForms:
    def __init__(
        self,
        folders: Sequence[Path],
        form: Literal["auto", "compact", "full"],
        pictures: Pictures | None,
    ) -> None:
        """`folders` hold the prompts. The last is lampd's own, and has the full form's schema."""
        self._pictures = pictures
        self._full = _Prompts.read(folders, "")
        self._compact = _Prompts.read(folders, "compact-")
        self._full_schema = json.loads((folders[-1] / "program-schema.json").read_bytes())
        # An owner who has put in prompts for the full form means them to be used.
        is_own = any((folder / name).exists() for folder in folders[:-1] for name in _FULL_PROMPTS)
        self._form = "full" if form == "auto" and is_own else form

    def question(
        self, model: str, asked: LookRequest, followup: Followup | None
    ) -> ProgramQuestion | None:
        """Builds the model's question, or returns None if the running program is too large."""
        is_tuned = model.lower().rpartition("/")[2].startswith(_FINE_TUNED_PREFIX)
        if self._form == "compact" or (self._form == "auto" and not is_tuned):
            short = followup and compact_form_of(followup.running, self._pictures)
            if not followup or (short and len(short["steps"]) <= _MAX_COMPACT_STEPS):
                return self._in_compact(asked, followup, short or {})
        return self._in_full(asked.wish.text, followup)

    def _in_compact(
        self, asked: LookRequest, followup: Followup | None, running: Json
    ) -> ProgramQuestion:
        request, sprites = asked.wish.text, Sprites(self._pictures)
        if followup:
            sprites.leave_out_layers(followup.running)
            earlier = followup.conversation.summary(_TURNS_SHOWN)
            user = self._compact.followup.fill(
                request=request, program=minified(running), conversation=earlier
            )
        else:
            user = self._compact.new.fill(request=request, nearest=_nearest(asked)).strip()
        system = self._compact.system.fill(effects=", ".join(PATTERNS), moves=", ".join(MOVES))
        schema = compact_schema(needs_layers="layers" in running)
        return ProgramQuestion(system, user, schema, _COMPACT_TOKENS, sprites)

    def _in_full(self, request: str, followup: Followup | None) -> ProgramQuestion | None:
        sprites = Sprites(self._pictures)
        user = self._full.new.fill(request=request)
        if followup:
            program = followup.running.to_dict()
            for command in (step["command"] for step in program["steps"]):
                if command["type"] == "render" and "elements" in command:
                    command["elements"] = list(map(sprites.leave_out, command["elements"]))
            if "layers" in program:
                program["layers"] = sprites.leave_out_layers(followup.running)
            running = minified({"program": program})
            if len(running) > _MAX_RUNNING_CHARS:
                return None
            earlier = followup.conversation.summary(_TURNS_SHOWN)
            user = self._full.followup.fill(request=request, program=running, conversation=earlier)
        return ProgramQuestion(
            self._full.system.text, user, self._full_schema, _FULL_TOKENS, sprites
        )


def _nearest(asked: LookRequest) -> str:
    lines = [minified(scene.compact) for scene in asked.scenes[:_SCENES_SHOWN]]
    lines = ["Similar lights:", *lines] if lines else []
    if asked.pictures:
        lines.append(f"Pictures: {', '.join(asked.pictures[:_PICTURES_SHOWN])}")
    return "\n".join(lines)
