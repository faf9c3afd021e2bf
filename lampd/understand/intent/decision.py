"""Defines the intents, and the tiers that can decide one."""

from enum import StrEnum
from typing import NamedTuple


class Intent(StrEnum):
    FOLLOWUP = "FOLLOWUP"
    NEW = "NEW"


class Tier(StrEnum):
    HISTORY = "history"
    MOOD = "mood"
    KEYWORD = "keyword"
    DISTILLED = "distilled"
    UNDERSTOOD = "understood"
    LLM = "llm"
    DEFAULT = "default"


class Decision(NamedTuple):
    intent: Intent
    tier: Tier


class Verdict(NamedTuple):
    """A decision, with what the journal keeps of it."""

    intent: Intent
    tier: Tier
    classifier: str
    confidence: float | None
    """The confidence in the intent. Rules give 1, and a language model gives None."""
    model_hash: str | None
    """The hash of the distilled model in use, whichever tier decided."""


UNDECIDED = Decision(Intent.NEW, Tier.DEFAULT)
