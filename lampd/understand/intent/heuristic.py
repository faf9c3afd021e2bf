"""Finds a request's intent by keyword rules that are nearly always right, in microseconds."""

import re
import tomllib
from pathlib import Path
from typing import NamedTuple

from lampd.understand.intent.decision import Intent, Tier
from lampd.words import plain_words


class RuleMatch(NamedTuple):
    intent: Intent
    tier: Tier
    is_weak: bool = False
    """Whether it gives way to a distilled model that is sure of the opposite."""


class IntentRules:
    def __init__(self, path: Path) -> None:
        data = tomllib.loads(path.read_text(encoding="utf-8"))
        self._lists: dict[str, list[str]] = data["words"]
        self._mood = re.compile(self._expand(rf"\b{data['mood']} "))
        # The lead-ins are taken possessively, so a long run of them cannot cause backtracking.
        self._signal, self._weak_signal = (
            re.compile(self._expand(f"(?:<lead_in> )*+(?:{'|'.join(data[kind])})(?= |$)"))
            for kind in ("signals", "weak_signals")
        )

    def _expand(self, pattern: str) -> str:
        def alternatives(name: re.Match[str]) -> str:
            return f"(?:{'|'.join(sorted(self._lists[name[1]], key=len, reverse=True))})"

        return re.sub(r"<(\w+)>", alternatives, pattern)

    def match(self, text: str) -> RuleMatch | None:
        words = " ".join(plain_words(text))
        if self._mood.search(words + " "):
            return RuleMatch(Intent.NEW, Tier.MOOD)
        if self._signal.match(words):
            return RuleMatch(Intent.FOLLOWUP, Tier.KEYWORD)
        if self._weak_signal.match(words):
            return RuleMatch(Intent.FOLLOWUP, Tier.KEYWORD, is_weak=True)
        return None
