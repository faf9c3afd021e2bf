"""Asks the lamp model for a program."""

import asyncio
from dataclasses import dataclass

from lampd.compose.model_forms import Followup, ModelForms, Question
from lampd.compose.reader import read_answer
from lampd.compose.reading import Open
from lampd.errors import BadInput, Unavailable
from lampd.language.ollama import Answer, Ollama
from lampd.light.lamp import preview
from lampd.light.scheduler import Score

_TEMPERATURE = 0.3
# At the usual temperature, another take would be the same again.
_RETRY_TEMPERATURE = 0.9
_LOOKED_AT_MS = (100, 1000, 5000, 30_000)


@dataclass(frozen=True)
class Generated:
    score: Score | None
    """None when the light must stay as it is."""
    remark: str = ""
    raw: str = ""
    is_good: bool = False
    """Whole, and not dark."""


class Generator:
    def __init__(self, ollama: Ollama, forms: ModelForms, *, timeout_s: float) -> None:
        self._ollama = ollama
        self._forms = forms
        self._timeout_s = timeout_s

    async def generate(
        self, opened: Open, followup: Followup | None = None, model: str | None = None
    ) -> Generated:
        try:
            async with asyncio.timeout(self._timeout_s):
                model = model or await self._ollama.choose_lamp_model()
                question = await asyncio.to_thread(self._forms.question, model, opened, followup)
                if question is None:
                    return Generated(None, "This program is too large for the model to change.")
                answer = await self._ollama.chat(
                    model,
                    [
                        {"role": "system", "content": question.system},
                        {"role": "user", "content": question.user},
                    ],
                    schema=question.schema,
                    temperature=_RETRY_TEMPERATURE if opened.wish.take else _TEMPERATURE,
                    max_tokens=question.max_tokens,
                )
        except TimeoutError:
            return Generated(None, f"The model did not answer within {self._timeout_s:g} s.")
        except Unavailable as failure:
            return Generated(None, f"That needs the language model, but {failure}")

        if followup and not answer.complete:  # part of a program would replace the whole of it
            return Generated(None, "The model's answer was cut off.", answer.text)
        return await asyncio.to_thread(_read, answer, opened.wish.text, question)


def _read(answer: Answer, request: str, question: Question) -> Generated:
    try:
        program = read_answer(answer.text, request, question.sprites)
    except BadInput as error:
        fault = "could not be used" if answer.complete else "was cut off"
        return Generated(None, f"The model's answer {fault}. {error}.", answer.text)
    remark = "" if answer.complete else "The model's answer was cut off, so this is part of it."
    is_lit = any(frame.any() for frame in preview(program, _LOOKED_AT_MS))
    return Generated(Score(program), remark, answer.text, answer.complete and is_lit)
