"""Asks the lamp model for a program."""

import asyncio
import json
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from lampd.compose.reader import read_answer
from lampd.errors import BadInput, Unavailable
from lampd.language.conversation import Conversation
from lampd.language.ollama import Ollama
from lampd.language.prompts import read_prompt
from lampd.light.program import Program
from lampd.light.scheduler import Score

_TEMPERATURE = 0.3
# With the prompts, these two fit the 4096 tokens of context. Ollama cuts a longer prompt silently.
_MAX_TOKENS = 1500
_MAX_RUNNING_CHARS = 3000
_TURNS_SHOWN = 4


class Followup(NamedTuple):
    running: Program
    conversation: Conversation


@dataclass(frozen=True)
class Generated:
    score: Score | None
    """None when the light must stay as it is."""
    remark: str = ""
    raw: str = ""


class Generator:
    def __init__(
        self, ollama: Ollama, *, prompt_folders: Sequence[Path], schema: Path, timeout_s: float
    ) -> None:
        self._ollama = ollama
        self._system = read_prompt(prompt_folders, "system-prompt.txt")
        self._new = read_prompt(prompt_folders, "user-template.txt", ["request"])
        self._followup = read_prompt(
            prompt_folders, "followup-template.txt", ["request", "program"]
        )
        self._schema = json.loads(schema.read_bytes())
        self._timeout_s = timeout_s

    async def generate(
        self, request: str, followup: Followup | None = None, model: str | None = None
    ) -> Generated:
        question = self._question(request, followup)
        if question is None:
            return Generated(None, "This program is too large for the model to change.")
        # The system prompt never varies, so Ollama reads it once and reuses it.
        messages = [
            {"role": "system", "content": self._system.text},
            {"role": "user", "content": question},
        ]
        try:
            async with asyncio.timeout(self._timeout_s):
                answer = await self._ollama.chat(
                    model or await self._ollama.choose_lamp_model(),
                    messages,
                    schema=self._schema,
                    temperature=_TEMPERATURE,
                    max_tokens=_MAX_TOKENS,
                )
        except TimeoutError:
            return Generated(None, f"The model did not answer within {self._timeout_s:g} s.")
        except Unavailable as failure:
            return Generated(None, f"That needs the language model, but {failure}")

        if followup and not answer.complete:  # part of a program would replace the whole of it
            return Generated(None, "The model's answer was cut off.", answer.text)
        try:
            score = await asyncio.to_thread(lambda: Score(read_answer(answer.text, request)))
        except BadInput as error:
            fault = "could not be used" if answer.complete else "was cut off"
            return Generated(None, f"The model's answer {fault}. {error}.", answer.text)
        remark = "" if answer.complete else "The model's answer was cut off, so this is part of it."
        return Generated(score, remark, answer.text)

    def _question(self, request: str, followup: Followup | None) -> str | None:
        if followup is None:
            return self._new.fill(request=request)
        running = json.dumps(
            {"program": followup.running.to_dict()}, separators=(",", ":"), ensure_ascii=False
        )
        if len(running) > _MAX_RUNNING_CHARS:
            return None
        earlier = followup.conversation.summary(_TURNS_SHOWN)
        return self._followup.fill(request=request, program=running, conversation=earlier)
