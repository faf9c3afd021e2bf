"""An intent, and what decided it."""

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


UNDECIDED = Decision(Intent.NEW, Tier.DEFAULT)
