"""Asks the lamp model for a program."""

import asyncio
import contextlib
from dataclasses import dataclass, replace

from lampd.errors import BadInput, Unavailable
from lampd.inference.ollama import NotSetUp, Ollama
from lampd.light.scheduler import CompiledProgram
from lampd.looks.model.answer_repair import is_lit, read_answer, read_cut_off_answer
from lampd.looks.model.forms import Followup, ModelForms, ProgramQuestion
from lampd.looks.model.loose_json import ends_midway
from lampd.looks.wish import LookRequest

_NOT_SET_UP = "That needs the language model; see `lampd status`."
_TEMPERATURE = 0.3
# At the usual temperature, "try again" would give the same answer.
_RETRY_TEMPERATURE = 0.9


@dataclass(frozen=True)
class Generated:
    compiled: CompiledProgram | None
    """The program, or None if the light must stay as it is."""
    remark: str = ""
    raw: str = ""
    is_good: bool = False
    """Whether the answer arrived whole and its program is not dark."""


class Generator:
    def __init__(self, ollama: Ollama, forms: ModelForms, *, timeout_s: float) -> None:
        self._ollama = ollama
        self._forms = forms
        self._timeout_s = timeout_s

    async def generate(
        self, asked: LookRequest, followup: Followup | None = None, model: str | None = None
    ) -> Generated:
        """Asks for a program. If the answer breaks off or times out, what arrived is repaired."""
        question, is_complete, fault = None, False, ""
        pieces: list[str] = []
        is_own_model = model is None  # the status tells only of that one
        try:
            async with asyncio.timeout(self._timeout_s):
                model = model or await self._ollama.choose_lamp_model()
                question = await asyncio.to_thread(self._forms.question, model, asked, followup)
                if question is None:
                    return Generated(None, "This program is too large for the model to change.")
                answer = await self._ollama.chat(
                    model,
                    [
                        {"role": "system", "content": question.system},
                        {"role": "user", "content": question.user},
                    ],
                    schema=question.schema,
                    temperature=_RETRY_TEMPERATURE if asked.wish.take else _TEMPERATURE,
                    max_tokens=question.max_tokens,
                    on_text=pieces.append,
                )
                is_complete = answer.complete
        except TimeoutError:
            verb = "finish" if any(pieces) else "answer"
            fault = f"The model did not {verb} within {self._timeout_s:g} s."
        except Unavailable as failure:
            fault = str(failure) if any(pieces) else f"That needs the language model, but {failure}"
            fault = _NOT_SET_UP if isinstance(failure, NotSetUp) and is_own_model else fault

        text = "".join(pieces)
        if question is None or (fault and not text):
            return Generated(None, fault)
        generated = await asyncio.to_thread(
            _read, text, asked.wish.text, question, is_complete=is_complete, followup=followup
        )
        return replace(generated, remark=f"{generated.remark} {fault}".strip())


def _read(
    text: str,
    request: str,
    question: ProgramQuestion,
    *,
    is_complete: bool,
    followup: Followup | None,
) -> Generated:
    if is_complete and not ends_midway(text):
        try:
            program = read_answer(text, request, question.sprites)
        except BadInput as error:
            return Generated(None, f"The model's answer could not be used. {error}.", text)
        return Generated(CompiledProgram(program), "", text, is_good=is_lit(program))
    if not followup:  # part of a program would replace the whole of it
        with contextlib.suppress(BadInput):
            if is_lit(program := read_cut_off_answer(text, request, question.sprites)):
                remark = "The model's answer was cut off, so this is part of it."
                return Generated(CompiledProgram(program), remark, text)
    return Generated(None, "The model's answer was cut off.", text)
