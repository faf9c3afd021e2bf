"""Runs the tiers that take microseconds: the conversation, the rules and the distilled model."""

from typing import NamedTuple

from lampd.inference.conversation import Conversation
from lampd.understand.distilled.slot import ModelSlot
from lampd.understand.intent.decision import Intent, Tier, Verdict
from lampd.understand.intent.heuristic import IntentRules
from lampd.words import spoken_form

_HEURISTIC = "heuristic"
_OWNER = "correction"


class QuickGuess(NamedTuple):
    """What the quick tiers make of a request."""

    verdict: Verdict
    """The verdict, whose tier is `default` if no tier is sure."""
    followup: float | None = None
    """The distilled model's chance of FOLLOWUP, where it is sure and the rules do not object."""

    def given(self, understood: Intent | None) -> Verdict:
        """Returns the verdict, given the intent of the request if it was understood in full."""
        verdict = self.verdict
        is_final = verdict.tier in (Tier.HISTORY, Tier.MOOD) or verdict.classifier == _OWNER
        agrees = verdict.tier is Tier.KEYWORD and verdict.intent is understood
        if understood is None or is_final or agrees:
            return verdict
        return Verdict(understood, Tier.UNDERSTOOD, "wording", 1.0, verdict.model_hash)


class QuickTiers:
    def __init__(self, rules: IntentRules | None, slot: ModelSlot | None) -> None:
        self._rules = rules
        self.slot = slot

    def guess(self, text: str, conversation: Conversation) -> QuickGuess:
        loaded = self.slot.loaded if self.slot else None
        digest = loaded.digest if loaded else None
        if not conversation:
            return QuickGuess(Verdict(Intent.NEW, Tier.HISTORY, _HEURISTIC, 1.0, digest))
        rule = self._rules.match(text) if self._rules else None
        ruled = rule and Verdict(rule.intent, rule.tier, _HEURISTIC, 1.0, digest)
        if loaded is None:
            return QuickGuess(ruled or Verdict(Intent.NEW, Tier.DEFAULT, _HEURISTIC, None, None))

        earlier = [spoken_form(request) for request in conversation.requests]
        label, confidence, is_sure = loaded.model.predict(spoken_form(text), earlier)
        intent, name = Intent(label.upper()), loaded.path.stem
        followup = confidence if intent is Intent.FOLLOWUP else 1 - confidence
        if loaded.model.corrected(text):
            return QuickGuess(Verdict(intent, Tier.DISTILLED, _OWNER, 1.0, digest), followup)
        if rule and ruled and (rule.intent is intent or not (rule.is_weak and is_sure)):
            return QuickGuess(ruled, followup if rule.intent is intent else None)
        if not is_sure:
            return QuickGuess(
                Verdict(Intent.NEW, Tier.DEFAULT, name, round(1 - followup, 4), digest)
            )
        return QuickGuess(
            Verdict(intent, Tier.DISTILLED, name, round(confidence, 4), digest), followup
        )
