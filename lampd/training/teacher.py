"""Has a language model label texts and write paraphrases of them."""

import json
from collections.abc import Sequence

from pydantic import BaseModel, ValidationError

from lampd.inference.ollama import Ollama
from lampd.inference.prompts import Prompt
from lampd.training.corpus import CorpusLine
from lampd.training.merging import key_of
from lampd.training.questions import (
    CONFIDENCE_SCHEMA,
    Confidence,
    OfflineQuestion,
    ask,
    object_schema,
    parsed,
)

MAX_PARAPHRASES = 20
_LABEL_TOKENS = 60
_PARAPHRASE_CHARS = 300
_PARAPHRASE_TOKENS = 80
_TURNS_SHOWN = 4


class _Labelled(BaseModel):
    label: str
    confidence: Confidence


def _shown(line: CorpusLine) -> str:
    earlier = {"earlier": line.after[-_TURNS_SHOWN:]} if line.after else {}
    return json.dumps(earlier | {"text": line.text}, ensure_ascii=False)


class Teacher:
    def __init__(self, ollama: Ollama, model: str, prompt: Prompt) -> None:
        self._ollama = ollama
        self._model = model
        self._prompt = prompt

    async def labelled(
        self, line: CorpusLine, labels: Sequence[str], guide: str
    ) -> CorpusLine | None:
        """Returns the line with the model's label, or None if the answer is unusable."""
        system = self._prompt.fill(guide=guide, labels=json.dumps(list(labels), ensure_ascii=False))
        choice = {"type": "string", "enum": list(labels)}
        schema = object_schema(label=choice, confidence=CONFIDENCE_SCHEMA)
        question = OfflineQuestion(system.strip(), _shown(line), schema, _LABEL_TOKENS)
        reply = await ask(self._ollama, self._model, question)
        try:
            answer = _Labelled.model_validate_json(reply.text)
        except ValidationError:
            return None
        label = next((own for own in labels if own.casefold() == answer.label.casefold()), None)
        update = {"label": label, "confidence": answer.confidence}
        return line.model_copy(update=update) if label else None

    async def paraphrased(self, line: CorpusLine, count: int) -> list[CorpusLine]:
        """Returns paraphrases that keep the line's label, group and earlier requests."""
        text = {"type": "string", "maxLength": _PARAPHRASE_CHARS}
        listed = {"type": "array", "items": text, "minItems": count, "maxItems": count}
        question = OfflineQuestion(
            self._prompt.fill(count=str(count)),
            _shown(line),
            object_schema(paraphrases=listed),
            _PARAPHRASE_TOKENS * count,
            temperature=0.9,
        )
        reply = parsed((await ask(self._ollama, self._model, question)).text)
        texts = reply.get("paraphrases") if isinstance(reply, dict) else None
        lines = (
            CorpusLine(
                text=" ".join(text.split()), label=line.label, group=line.group, after=line.after
            )
            for text in (texts if isinstance(texts, list) else ())
            if isinstance(text, str) and len(text) <= _PARAPHRASE_CHARS
        )
        return [other for other in lines if key_of(other)][:count]
