"""Trains models/trained/meanings.json from models/corpus/meanings/. `make models` runs it."""

import json
from collections import Counter
from pathlib import Path

import numpy as np

from lampd.daemon.assembly import build_composer, embedding_weights
from lampd.files import MODELS
from lampd.inference.embeddings import DIMENSIONS, Embedder, Vectors
from lampd.settings import load_settings
from lampd.understand.rules.meaning_search import features_of
from lampd.words import request_words

_LEAST_USES = 3
_FOLDS = 5
_STEPS = 200
_RATE = 0.15
_DECAY = 2.5e-5


def read_corpus(folder: Path) -> tuple[list[list[str]], list[str]]:
    """Returns the sentences and their labels. Each file holds the sentences of one label."""
    rows = [
        (request_words(line), path.stem)
        for path in sorted(folder.glob("*.txt"))
        for line in path.read_text(encoding="utf-8-sig").splitlines()
        if line.strip() and not line.startswith("#")
    ]
    return [words for words, _ in rows], [label for _, label in rows]


def _features(sentences: list[list[str]], embedder: Embedder) -> tuple[Vectors, list[str]]:
    """Returns the rows and the terms. A row is the embedding, the terms and a 1 for the bias."""
    looks = build_composer().looks
    texts, weighted = zip(*(features_of(words, looks) for words in sentences), strict=True)
    # Texts are embedded one by one, as the daemon does, because the 8-bit model scales its numbers
    # by the batch.
    vectors = np.array([embedder.embed(text) for text in texts])
    uses = Counter(term for terms in weighted for term in terms)
    columns = {t: i for i, t in enumerate(sorted(t for t in uses if uses[t] >= _LEAST_USES))}
    present = np.zeros((len(sentences), len(columns)), dtype=np.float32)
    for row, terms in enumerate(weighted):
        for term in terms.keys() & columns.keys():
            present[row, columns[term]] = terms[term]
    return np.hstack([vectors, present, np.ones_like(vectors[:, :1])]), list(columns)


def _fit(features: Vectors, targets: Vectors) -> Vectors:
    """Fits a softmax regression with Adam.

    It starts from zero, so that the same corpus gives the same model.
    """
    weights = np.zeros((features.shape[1], targets.shape[1]), dtype=np.float32)
    mean, square = weights.copy(), weights.copy()
    for step in range(1, _STEPS + 1):
        scores = features @ weights
        odds = np.exp(scores - scores.max(axis=1, keepdims=True))
        errors = odds / odds.sum(axis=1, keepdims=True) - targets
        slope = (errors.T @ features).T / len(features) + _DECAY * weights
        mean, square = 0.9 * mean + 0.1 * slope, 0.99 * square + 0.01 * slope**2
        weights -= _RATE * mean / (1 - 0.9**step) / (np.sqrt(square / (1 - 0.99**step)) + 1e-8)
    return weights


def train(corpus: Path, out: Path, embedder: Embedder) -> float:
    """Writes the model, and returns its cross-validated accuracy."""
    sentences, given = read_corpus(corpus)
    labels = sorted(set(given))
    targets = np.array([[label == own for label in labels] for own in given], dtype=np.float32)
    features, terms = _features(sentences, embedder)

    folds = np.arange(len(given)) % _FOLDS
    right = 0
    for held in (folds == fold for fold in range(_FOLDS)):
        guesses = (features[held] @ _fit(features[~held], targets[~held])).argmax(axis=1)
        right += int((guesses == targets[held].argmax(axis=1)).sum())

    weights = _fit(features, targets).astype(float).round(2).tolist()
    model = {
        "labels": labels,
        "bias": weights[-1],
        "dimensions": weights[:DIMENSIONS],
        "terms": dict(zip(terms, weights[DIMENSIONS:-1], strict=True)),
    }
    out.write_text(json.dumps(model, separators=(",", ":")) + "\n", encoding="utf-8")
    return right / len(given)


if __name__ == "__main__":
    weights = embedding_weights(load_settings())
    weights.fetch()
    accuracy = train(
        MODELS / "corpus" / "meanings", MODELS / "trained" / "meanings.json", Embedder(weights)
    )
    print("Wrote models/trained/meanings.json.", end=" ")
    print(f"Right in {_FOLDS}-fold cross-validation: {accuracy:.1%}")
