"""Times and scores each way to tell FOLLOWUP from NEW."""

import asyncio
import contextlib
import functools
from collections.abc import Callable, Iterator

from lampd.bench.borrowed_ollama import borrow_ollama
from lampd.bench.classifier import contenders
from lampd.bench.classifier.cases import all_cases, read_cases, read_prompts
from lampd.bench.classifier.contenders import Contender
from lampd.bench.classifier.scores import ContenderScores, tables_of
from lampd.bench.suite import Findings, Options, progress
from lampd.daemon.assembly import (
    build_classifier,
    build_composer,
    build_ollama,
    build_slot,
    load_models_if_there,
)
from lampd.errors import Unavailable
from lampd.understand.distilled.slot import INTENT


def measure(options: Options) -> Iterator[Findings]:
    with asyncio.Runner() as runner:
        contest = _ClassifierContest(options, runner)
        yield Findings(figures={"classifier.cases": len(contest.cases)})
        yield from contest.without_a_model()
        for model in dict.fromkeys(options.models):
            try:
                yield from contest.with_model(model)
            except Unavailable as missing:
                yield Findings(skipped={f"classifier.{model}": str(missing)})
    if not options.models:
        why = "No language model was named. Name some with --models."
        yield Findings(skipped={"classifier.models": why})
    yield Findings(tables=tables_of(contest.scores))


class _ClassifierContest:
    def __init__(self, options: Options, runner: asyncio.Runner) -> None:
        self.cases = all_cases(quick=options.quick)
        self.scores: list[ContenderScores] = []
        self._runner = runner
        as_shipped = {"classifier_mode": "hybrid", "generator": "auto"}
        self._settings = options.settings.model_copy(update=as_shipped)
        self._composer = build_composer(self._settings)
        # With no embeddings the daemon goes on too. `prototype` is skipped with the reason.
        with contextlib.suppress(Unavailable):
            load_models_if_there(self._settings, self._composer)
        self._warm_up = read_cases("prototypes")[0]._replace(after=self.cases[0].after)

    def without_a_model(self) -> Iterator[Findings]:
        settings = self._settings
        slot = build_slot(INTENT, settings)
        if slot.loaded:
            yield Findings(models={"intent": f"{slot.loaded.path.name} ({slot.loaded.digest})"})
        classifier = build_classifier(settings, build_ollama(settings), asks_model=False)
        builders: dict[str, Callable[[], Contender]] = {
            "always_new": contenders.always_new,
            "heuristic": contenders.heuristic,
            "distilled": functools.partial(contenders.distilled, slot),
            "prototype": functools.partial(contenders.nearest_prototype, settings),
            "hybrid": functools.partial(contenders.hybrid, self._composer, classifier),
        }
        for name, build in builders.items():
            try:
                yield self._score(name, build())
            except Unavailable as missing:
                yield Findings(skipped={f"classifier.{name}": str(missing)})
        if self._composer.looks.search:
            yield Findings(models={"embeddings": settings.embedding_model})

    def with_model(self, model: str) -> Iterator[Findings]:
        settings = self._settings
        with borrow_ollama(self._runner, settings.ollama_url, model) as borrowed:
            yield Findings(models={f"classifier.{model}": model})
            for name, prompt in read_prompts(settings).items():
                alone = contenders.model_alone(borrowed, prompt, settings.model_timeout_s)
                yield self._score(f"{model}.{name}", alone)
                if name == "fewshot":  # Ollama now has the daemon's prompt in its cache
                    classifier = build_classifier(settings, borrowed)
                    hybrid = contenders.hybrid(self._composer, classifier, borrowed)
                    yield self._score(f"{model}.hybrid", hybrid)

    def _score(self, name: str, decide: Contender) -> Findings:
        async def decide_all() -> ContenderScores:
            await decide(self._warm_up)
            decisions = [await decide(case) for case in progress(self.cases, name, "turn")]
            return ContenderScores(name, self.cases, decisions)

        self.scores.append(self._runner.run(decide_all()))
        return Findings(figures=self.scores[-1].figures())
