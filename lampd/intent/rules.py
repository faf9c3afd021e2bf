"""The heuristic: signals that are nearly always right, found in microseconds."""

import re
import tomllib
from pathlib import Path

from lampd.intent.decision import Decision, Intent, Tier
from lampd.language.words import plain_words


class Rules:
    def __init__(self, path: Path) -> None:
        data = tomllib.loads(path.read_text(encoding="utf-8"))
        self._lists: dict[str, list[str]] = data["words"]
        self._mood = re.compile(self._expand(rf"\b{data['mood']} "))
        signals = "|".join(data["signals"])
        # The lead-ins are taken possessively, so a long run of them cannot cause backtracking.
        self._signal = re.compile(self._expand(f"(?:<lead_in> )*+(?:{signals})(?= |$)"))

    def _expand(self, pattern: str) -> str:
        def alternatives(name: re.Match[str]) -> str:
            return f"(?:{'|'.join(sorted(self._lists[name[1]], key=len, reverse=True))})"

        return re.sub(r"<(\w+)>", alternatives, pattern)

    def decide(self, text: str) -> Decision | None:
        words = " ".join(plain_words(text))
        if self._mood.search(words + " "):
            return Decision(Intent.NEW, Tier.MOOD)
        if self._signal.match(words):
            return Decision(Intent.FOLLOWUP, Tier.KEYWORD)
        return None
