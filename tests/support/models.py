"""Small distilled models and corpora, written out by hand."""

import json


def block(weights=None, ngram_range=(1, 1), *, binary=True, sublinear_tf=False):
    weights = weights or {}
    return {
        "vocabulary": {term: index for index, term in enumerate(weights)},
        "idf": [1.0] * len(weights),
        "weights": list(weights.values()),
        "ngram_range": list(ngram_range),
        "binary": binary,
        "sublinear_tf": sublinear_tf,
    }


def model(words=None, classes=("FOLLOWUP", "NEW"), **keys):
    return {"classes": list(classes), "word": block(words), "char": block(), "bias": 0} | keys


def write_model(path, *arguments, **keys):
    path.parent.mkdir(exist_ok=True)
    path.write_text(json.dumps(model(*arguments, **keys)))
    return path


def write_jsonl(path, rows):
    path.write_text("".join(json.dumps(row) + "\n" for row in rows))
    return path


def read_jsonl(path):
    return [json.loads(line) for line in path.read_text().splitlines()]
