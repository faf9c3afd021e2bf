"""Trains a distilled model with scikit-learn, and chooses the thresholds at which it is sure."""

from collections import Counter
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from sklearn.feature_extraction import DictVectorizer
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.model_selection import StratifiedGroupKFold, StratifiedKFold
from sklearn.svm import LinearSVC

from lampd.errors import BadInput
from lampd.training.corpus import CorpusLine, labels_of
from lampd.training.scoring import Scores, scores_of
from lampd.understand.distilled.context_features import context_features, words_in
from lampd.understand.distilled.model import Context, DistilledModel, FeatureBlock, sigmoid
from lampd.words import spoken_form

FOLDS = 5
_WORD_BLOCK = {
    "ngram_range": (1, 2),
    "binary": True,
    "max_features": 3000,
    "token_pattern": r"\b\w+\b",
}
_CHAR_BLOCK = {
    "analyzer": "char_wb",
    "ngram_range": (3, 5),
    "sublinear_tf": True,
    "max_features": 2000,
}
_COMMON_WORDS = 120
_LEAST_USES = 3
_CORRECTION_WEIGHT = 10
_DIGITS = 5
# A class's threshold is the lowest at which this share of its held-out verdicts is right,
_SURE_ACCURACY = 0.97
# unless that leaves more than this share of them unsure. The lamp assumes the second class, NEW,
# when nothing answers, so doubting that one costs only time.
_MOST_UNSURE = (0.04, 0.15)
_LEAST_MARGIN = 0.05


class Fitted:
    """Fits scikit-learn's vectorisers and SVM, and exports them as a `DistilledModel`."""

    def __init__(self, lines: Sequence[CorpusLine]) -> None:
        self._classes = labels_of(lines)
        texts = [line.text for line in lines]
        try:
            self._blocks = [TfidfVectorizer(**block) for block in (_WORD_BLOCK, _CHAR_BLOCK)]
            columns = [block.fit_transform(texts) for block in self._blocks]
        except ValueError as error:
            raise BadInput("The corpus has no words to learn from.") from error
        uses = Counter(word for text in texts for word in words_in(text))
        self._common = frozenset(word for word, _ in uses.most_common(_COMMON_WORDS))
        features = self._context_of(lines)
        used = Counter(name for each in features for name in each)
        names = [name for name in used if used[name] >= _LEAST_USES]
        self._context = DictVectorizer().fit([dict.fromkeys(names, 1)]) if names else None
        self._svm = LinearSVC(
            C=1, class_weight="balanced", dual=True, max_iter=10_000, random_state=0
        )
        self._svm.fit(
            self._joined(columns, features),
            [line.label == self._classes[1] for line in lines],
            sample_weight=[_CORRECTION_WEIGHT if line.corrected else 1 for line in lines],
        )

    def scores(self, lines: Sequence[CorpusLine]) -> NDArray[np.float64]:
        columns = [block.transform([line.text for line in lines]) for block in self._blocks]
        return np.asarray(
            self._svm.decision_function(self._joined(columns, self._context_of(lines)))
        )

    def exported(self) -> DistilledModel:
        sizes = [len(block.vocabulary_) for block in self._blocks]
        *by_block, by_feature = np.split(self._svm.coef_[0].round(_DIGITS), np.cumsum(sizes))
        word, char = (
            FeatureBlock(
                vocabulary={term: int(i) for term, i in sorted(block.vocabulary_.items())},
                idf=block.idf_.round(_DIGITS).tolist(),
                weights=weights.tolist(),
                ngram_range=block.ngram_range,
                binary=block.binary,
                sublinear_tf=block.sublinear_tf,
            )
            for block, weights in zip(self._blocks, by_block, strict=True)
        )
        context = None
        if self._context:
            named = zip(self._context.feature_names_, by_feature.tolist(), strict=True)
            weights = {name: weight for name, weight in named if weight}
            context = Context(common=self._common, weights=weights)
        first, second = self._classes
        bias = round(float(self._svm.intercept_[0]), _DIGITS)
        return DistilledModel(
            classes=(first, second), word=word, char=char, bias=bias, context=context
        )

    def _context_of(self, lines: Sequence[CorpusLine]) -> list[dict[str, float]]:
        return [context_features(line.text, line.after, self._common) for line in lines]

    def _joined(self, columns: list[Any], features: list[dict[str, float]]) -> Any:
        context = [self._context.transform(features)] if self._context else []
        joined = sparse.hstack([*columns, *context], format="csr")
        # liblinear takes only 32-bit indexes, which DictVectorizer does not always give.
        parts = (joined.data, joined.indices.astype(np.int32), joined.indptr.astype(np.int32))
        return sparse.csr_matrix(parts, shape=joined.shape)


class Trained(NamedTuple):
    model: DistilledModel
    held_out: Scores
    folds: int
    by_group: bool


def train(lines: Sequence[CorpusLine]) -> Trained:
    classes = _two_classes(lines)
    splits = _splits(lines)
    margins = np.zeros(len(lines))
    for learnt, held in splits:
        margins[held] = Fitted([lines[i] for i in learnt]).scores([lines[i] for i in held])
    is_right = (margins > 0) == np.array([line.label == classes[1] for line in lines])
    corrections = {spoken_form(line.text): str(line.label) for line in lines if line.corrected}
    corrections.pop("", None)
    thresholds = tuple(
        _threshold(np.abs(margins[side]), is_right[side], most_unsure)
        for side, most_unsure in zip((margins <= 0, margins > 0), _MOST_UNSURE, strict=True)
    )
    update = {"thresholds": thresholds, "corrections": corrections}
    model = Fitted(lines).exported().model_copy(update=update)
    held_out = scores_of([model.prediction(margin) for margin in margins.tolist()], lines, classes)
    return Trained(model, held_out, len(splits), any(line.group for line in lines))


def _two_classes(lines: Sequence[CorpusLine]) -> list[str]:
    sizes = Counter(line.label for line in lines)
    if len(sizes) == 1:
        raise BadInput(f"Training needs two labels, and every line has {lines[0].label!r}.")
    if len(sizes) > 2:
        first, second = (label for label, _ in sizes.most_common(2))
        odd = next(line for line in lines if line.label not in (first, second))
        raise BadInput(
            f"{odd.place}: {odd.label!r} is a third label. "
            f"Training needs two, and the commonest are {first!r} and {second!r}."
        )
    return labels_of(lines)


def _splits(lines: Sequence[CorpusLine]) -> list[tuple[NDArray[np.intp], NDArray[np.intp]]]:
    """Splits the lines into five folds, or as many as the rarer label has groups.

    A line with no group counts as a group of its own.
    """
    groups = [f"group {line.group}" if line.group else str(i) for i, line in enumerate(lines)]
    labels = [line.label for line in lines]
    rarest, count = Counter(
        label for label, _ in sorted(set(zip(labels, groups, strict=True)))
    ).most_common()[-1]
    has_groups = any(line.group for line in lines)
    too_few = BadInput(
        f"Too few {'groups' if has_groups else 'lines'} have the label {rarest!r} to "
        f"cross-validate: {count}. Give each label {FOLDS} or more."
    )
    if count < 2:
        raise too_few
    kind = StratifiedGroupKFold if has_groups else StratifiedKFold
    folds = kind(min(FOLDS, count), shuffle=True, random_state=0)
    splits = list(folds.split(labels, labels, groups if has_groups else None))
    if any(not len(held) or len({labels[i] for i in learnt}) < 2 for learnt, held in splits):
        raise too_few
    return splits


def _threshold(
    margins: NDArray[np.float64], is_right: NDArray[np.bool_], most_unsure: float
) -> float:
    least_sure_first = np.argsort(margins, kind="stable")
    right_from = np.cumsum(is_right[least_sure_first][::-1])[::-1]
    is_too_low = right_from / np.arange(len(margins), 0, -1) < _SURE_ACCURACY
    unsure = int(np.argmin([*is_too_low[: int(most_unsure * len(margins))], False]))
    # Even if the corpus is learnt without a fault, a verdict near 50% must not count as sure.
    margin = max(_LEAST_MARGIN, margins[least_sure_first[unsure]] if unsure else 0)
    return round(sigmoid(margin), 4)
