"""Scores a distilled model on labelled lines. It needs no scikit-learn."""

from collections.abc import Sequence
from typing import NamedTuple

from lampd.errors import BadInput
from lampd.training.corpus import CorpusLine, with_one_spelling
from lampd.understand.distilled.model import DistilledModel, Prediction


class Scores(NamedTuple):
    accuracy: float
    f1: dict[str, float]
    unsure: float
    """The share of predictions whose confidence is below the threshold."""
    sure_accuracy: float | None
    predictions: Sequence[Prediction]

    def __str__(self) -> str:
        by_class = ", ".join(f"{label} {f1:.3f}" for label, f1 in self.f1.items())
        sure = (
            "" if self.sure_accuracy is None else f", and {self.sure_accuracy:.1%} right on those"
        )
        return f"{self.accuracy:.1%} right; F1 {by_class}; sure of {1 - self.unsure:.1%}{sure}"


def scores_of(
    predictions: Sequence[Prediction], lines: Sequence[CorpusLine], classes: Sequence[str]
) -> Scores:
    pairs = [(said.label, line.label) for said, line in zip(predictions, lines, strict=True)]
    is_right = [said == meant for said, meant in pairs]
    sure = [right for right, said in zip(is_right, predictions, strict=True) if said.is_sure]

    def f1(label: str) -> float:
        mentions = sum(pair.count(label) for pair in pairs)
        return 2 * pairs.count((label, label)) / mentions if mentions else 0.0

    return Scores(
        accuracy=sum(is_right) / len(pairs),
        f1={label: f1(label) for label in classes},
        unsure=1 - len(sure) / len(pairs),
        sure_accuracy=sum(sure) / len(sure) if sure else None,
        predictions=predictions,
    )


def evaluated(model: DistilledModel, given: Sequence[CorpusLine]) -> Scores:
    lines = with_one_spelling(given, model.classes)
    for line in lines:
        if line.label not in model.classes:
            known = " and ".join(map(repr, model.classes))
            raise BadInput(f"{line.place}: the label is {line.label!r}, but the model has {known}.")
    return scores_of([model.predict(line.text, line.after) for line in lines], lines, model.classes)
