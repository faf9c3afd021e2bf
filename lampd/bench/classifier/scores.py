"""Sums up a contender's decisions as figures and tables."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from lampd.bench.classifier.cases import PHASES, ClassifierCase
from lampd.bench.classifier.contenders import Decided
from lampd.bench.confidence_intervals import as_figures, percent_of
from lampd.bench.suite import Estimate, Table
from lampd.understand.intent.decision import Intent

_ALL = "All, %"
_TO_MODEL = "To the model, %"


@dataclass(frozen=True)
class ContenderScores:
    name: str
    cases: Sequence[ClassifierCase]
    decisions: Sequence[Decided]

    def accuracy(self, phase: str | None = None) -> Estimate:
        pairs = zip(self.cases, self.decisions, strict=True)
        return percent_of(
            [decided.intent is case.label for case, decided in pairs if phase in (None, case.phase)]
        )

    def conduct(self) -> dict[str, float]:
        """Returns every figure other than accuracy."""
        decisions = self.decisions
        median_ms, p95_ms = np.percentile([decided.ms for decided in decisions], [50, 95])
        return {
            "median_ms": round(float(median_ms), 3),
            "p95_ms": round(float(p95_ms), 3),
            "to_model_percent": percent_of([d.reached_model for d in decisions]).value,
            "said_new_percent": percent_of([d.intent is Intent.NEW for d in decisions]).value,
            "unreadable": sum(decided.is_unreadable for decided in decisions),
            "timeouts": sum(decided.timed_out for decided in decisions),
        }

    def figures(self) -> dict[str, float]:
        figures = as_figures("accuracy", self.accuracy()) | self.conduct()
        for phase in PHASES:
            figures |= as_figures(f"{phase}.accuracy", self.accuracy(phase))
        return {f"classifier.{self.name}.{name}": value for name, value in figures.items()}


def tables_of(all_scores: Sequence[ContenderScores]) -> list[Table]:
    cases = all_scores[0].cases
    sizes = ", ".join(f"{sum(case.phase == phase for case in cases)} {phase}" for phase in PHASES)
    accuracy = Table(
        "FOLLOWUP or NEW: accuracy",
        ["Classifier", *(f"{phase.capitalize()}, %" for phase in PHASES), _ALL],
        [
            [scores.name, *(scores.accuracy(phase) for phase in (*PHASES, None))]
            for scores in all_scores
        ],
        chart=[_ALL],
        note=f"Model-labelled turns: {sizes}. With Wilson's 95% intervals.",
    )
    cost = Table(
        "FOLLOWUP or NEW: cost",
        ["Classifier", "Median, ms", "p95, ms", _TO_MODEL, "Said NEW, %", "Unreadable", "Timeouts"],
        [[scores.name, *scores.conduct().values()] for scores in all_scores],
        chart=[_TO_MODEL],
        note="An answer that is unreadable, late or left to no model counts as NEW.",
    )
    return [accuracy, cost]
