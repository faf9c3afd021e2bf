"""Classifies a request with the quick tiers, and asks a language model if they are unsure."""

import asyncio
import logging
from typing import Literal

from lampd.errors import Unavailable
from lampd.inference.conversation import Conversation, quoted
from lampd.inference.ollama import Ollama
from lampd.inference.prompts import Prompt
from lampd.understand.intent.decision import Intent, Tier, Verdict
from lampd.understand.intent.quick_tiers import QuickGuess, QuickTiers

log = logging.getLogger(__name__)

Mode = Literal["hybrid", "heuristic", "llm"]

# A bare enum is half the tokens of an object that holds one.
_SCHEMA = {"type": "string", "enum": [intent.value for intent in Intent]}
_MAX_TOKENS = 12
_TURNS_SHOWN = 4


class Classifier:
    def __init__(
        self, *, mode: Mode, quick: QuickTiers, ollama: Ollama, prompt: Prompt, timeout_ms: int
    ) -> None:
        self.quick = quick
        self._mode = mode
        self._ollama = ollama
        self._prompt = prompt
        self._timeout_ms = timeout_ms

    async def settle(
        self, text: str, conversation: Conversation, guess: QuickGuess, understood: Intent | None
    ) -> Verdict:
        verdict = guess.given(understood)
        is_open = verdict.tier is Tier.DEFAULT and self._mode == "hybrid"
        if not (is_open or (self._mode == "llm" and conversation)):
            return verdict
        if intent := await self._ask_model(text, conversation):
            return Verdict(
                intent, Tier.LLM, self._ollama.roles.classifier, None, verdict.model_hash
            )
        return guess.verdict

    async def _ask_model(self, text: str, conversation: Conversation) -> Intent | None:
        question = f"Earlier: {conversation.summary(_TURNS_SHOWN)}\nNow: {quoted(text)}"
        messages = [
            {"role": "system", "content": self._prompt.text},
            {"role": "user", "content": question},
        ]
        try:
            async with asyncio.timeout(self._timeout_ms / 1000):
                answer = await self._ollama.chat(
                    self._ollama.roles.classifier,
                    messages,
                    schema=_SCHEMA,
                    temperature=0,
                    max_tokens=_MAX_TOKENS,
                )
        except TimeoutError:
            log.info("The classifier's model took over %d ms; taking NEW.", self._timeout_ms)
        except Unavailable as failure:
            log.info("%s Taking NEW.", failure.cause)
        else:
            return next((intent for intent in Intent if intent in answer.text.upper()), None)
        return None
