"""Builds the ways to tell FOLLOWUP from NEW, each from the parts that the daemon runs."""

import time
from collections.abc import Awaitable, Callable
from typing import NamedTuple

import numpy as np

from lampd.bench.borrowed_ollama import BorrowedOllama
from lampd.bench.classifier.cases import ClassifierCase, read_cases
from lampd.daemon.assembly import build_rules, embedding_weights
from lampd.daemon.composer import Composer
from lampd.daemon.history import History
from lampd.daemon.pipeline import Pipeline
from lampd.errors import Unavailable
from lampd.inference.embeddings import Embedder
from lampd.inference.prompts import Prompt
from lampd.settings import Settings
from lampd.understand.distilled.slot import ModelSlot
from lampd.understand.intent.classifier import Classifier
from lampd.understand.intent.decision import Intent, Tier
from lampd.understand.intent.quick_tiers import QuickTiers
from lampd.words import spoken_form

_MOST_TIMEOUTS_IN_A_ROW = 3


class Decided(NamedTuple):
    intent: Intent
    ms: float
    reached_model: bool = False
    """Whether the request reached the language model, or would have if there were one."""
    is_unreadable: bool = False
    timed_out: bool = False


Contender = Callable[[ClassifierCase], Awaitable[Decided]]


def always_new() -> Contender:
    return _timed(lambda case: Intent.NEW)


def heuristic() -> Contender:
    quick = QuickTiers(build_rules(), None)
    return _timed(lambda case: quick.guess(case.text, case.conversation).verdict.intent)


def distilled(slot: ModelSlot) -> Contender:
    """Takes the distilled model's likelier label, however unsure it is."""
    if slot.loaded is None:
        raise Unavailable(slot.problem, "Remove that file, or replace it with `lampd train`.")
    model = slot.loaded.model

    def decide(case: ClassifierCase) -> Intent:
        earlier = [spoken_form(request) for request in case.after]
        return Intent(model.predict(spoken_form(case.text), earlier).label.upper())

    return _timed(decide)


def nearest_prototype(settings: Settings) -> Contender:
    weights = embedding_weights(settings)
    if not weights.are_ready():
        raise Unavailable("The embedding model is not there.", "Run `lampd setup embeddings`.")
    embedder, prototypes = Embedder(weights), read_cases("prototypes")
    vectors = embedder.embed_all([prototype.text for prototype in prototypes])
    return _timed(lambda case: prototypes[np.argmax(vectors @ embedder.embed(case.text))].label)


def model_alone(borrowed: BorrowedOllama, prompt: Prompt, timeout_s: float) -> Contender:
    quick = QuickTiers(None, None)
    classifier = Classifier(
        mode="llm", quick=quick, ollama=borrowed, prompt=prompt, timeout_ms=round(timeout_s * 1000)
    )
    timeouts_in_a_row = 0

    async def decide(case: ClassifierCase) -> Decided:
        nonlocal timeouts_in_a_row
        guess, started_s = quick.guess(case.text, case.conversation), time.perf_counter()
        verdict = await classifier.settle(case.text, case.conversation, guess, None)
        decided = _with_call(verdict.intent, verdict.tier, _ms_since(started_s), borrowed)
        timeouts_in_a_row = timeouts_in_a_row + 1 if decided.timed_out else 0
        if timeouts_in_a_row == _MOST_TIMEOUTS_IN_A_ROW:
            raise Unavailable(
                f"{borrowed.lamp_model} took over {timeout_s:g} s, "
                f"{timeouts_in_a_row} times running.",
                "Raise LAMPD_MODEL_TIMEOUT_S.",
            )
        return decided

    return decide


def hybrid(
    composer: Composer, classifier: Classifier, borrowed: BorrowedOllama | None = None
) -> Contender:
    """Says the whole conversation to a new lamp, since what is showing affects the reading."""
    pipeline: Pipeline | None = None
    said: tuple[str, ...] = ()

    async def decide(case: ClassifierCase) -> Decided:
        nonlocal pipeline, said
        if pipeline is None or case.after != said:
            pipeline = Pipeline(composer, classifier, None, History())
            for text in case.after:
                await pipeline.ask(text)
            if borrowed:
                borrowed.take_answers()
        entry = await pipeline.ask(case.text)
        said = (*case.after, case.text)
        ms = entry.timings_ms["intent"] + entry.timings_ms["compose"]
        return _with_call(entry.intent, entry.tier, ms, borrowed)

    return decide


def _with_call(intent: Intent, tier: Tier, ms: float, borrowed: BorrowedOllama | None) -> Decided:
    answers = borrowed.take_answers() if borrowed else []
    return Decided(
        intent,
        ms,
        reached_model=tier in (Tier.LLM, Tier.DEFAULT),
        is_unreadable=any(answers) and tier is not Tier.LLM,
        timed_out=None in answers,
    )


def _timed(choose: Callable[[ClassifierCase], Intent]) -> Contender:
    async def decide(case: ClassifierCase) -> Decided:
        started_s = time.perf_counter()
        return Decided(choose(case), _ms_since(started_s))

    return decide


def _ms_since(started_s: float) -> float:
    return (time.perf_counter() - started_s) * 1000
