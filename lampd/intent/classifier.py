"""The hybrid classifier: rules first, and a language model for what they leave."""

import asyncio
import logging
from typing import Literal

from lampd.errors import Unavailable
from lampd.intent.decision import UNDECIDED, Decision, Intent, Tier
from lampd.intent.rules import Rules
from lampd.language.conversation import Conversation, quoted
from lampd.language.ollama import Ollama
from lampd.language.prompts import Prompt

log = logging.getLogger(__name__)

Mode = Literal["hybrid", "heuristic", "llm"]

# A bare enum is half the tokens of an object that holds one.
_SCHEMA = {"type": "string", "enum": [intent.value for intent in Intent]}
_MAX_TOKENS = 12
_TURNS_SHOWN = 4


def decide_by_rules(
    rules: Rules, text: str, conversation: Conversation, understood: Intent | None
) -> Decision | None:
    """`understood` is the intent of a request that was understood in full, if it was."""
    if not conversation:
        return Decision(Intent.NEW, Tier.HISTORY)
    decision = rules.decide(text)
    if decision and (decision.tier is Tier.MOOD or understood in (None, decision.intent)):
        return decision
    return Decision(understood, Tier.UNDERSTOOD) if understood else None


class Classifier:
    def __init__(
        self, *, mode: Mode, rules: Rules, ollama: Ollama, prompt: Prompt, timeout_ms: int
    ) -> None:
        self._mode = mode
        self._rules = rules
        self._ollama = ollama
        self._prompt = prompt
        self._timeout_ms = timeout_ms

    async def classify(
        self,
        text: str,
        conversation: Conversation,
        understood: Intent | None = None,
        likely: Intent | None = None,
    ) -> Decision:
        """`likely` is the verdict of the trained model, where it is sure."""
        if self._mode == "llm" and conversation:
            return await self._ask_model(text, conversation)
        if decision := decide_by_rules(self._rules, text, conversation, understood):
            return decision
        if self._mode == "heuristic":
            return UNDECIDED
        if likely:
            return Decision(likely, Tier.DISTILLED)
        return await self._ask_model(text, conversation)

    async def _ask_model(self, text: str, conversation: Conversation) -> Decision:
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
            for intent in Intent:
                if intent in answer.text.upper():
                    return Decision(intent, Tier.LLM)
        return UNDECIDED
