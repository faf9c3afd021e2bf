"""Joins low-rank adapters and a head to a BERT encoder, as one 8-bit ONNX model, without PyTorch.

A linear layer NAME gains the product of the tensors NAME.down and NAME.up. A tensor that has the
name of a bias or a norm takes its place.
"""

from collections.abc import Mapping
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from safetensors.numpy import load_file

from lampd.inference.onnx_graph import Graph

Tensors = Mapping[str, NDArray[np.float32]]

LAYERS = 12
HEADS = 12
WIDTH = 384
NORM_EPSILON = 1e-12
LINEAR = ("attention.self", "attention.output.dense", "intermediate.dense", "output.dense")


def read_weights(file: Path) -> Tensors:
    """A matrix has a row for each input, and a layer's three projections are joined as one."""
    weights = {
        name: values.T if name.startswith("encoder") else values
        for name, values in load_file(file).items()
        if name.endswith(("weight", "bias")) and not name.startswith("pooler")
    }
    for name in (f"encoder.layer.{number}.{LINEAR[0]}" for number in range(LAYERS)):
        for kind in ("weight", "bias"):
            parts = [weights.pop(f"{name}.{part}.{kind}") for part in ("query", "key", "value")]
            weights[f"{name}.{kind}"] = np.concatenate(parts, -1)
    return weights


def join(base: Tensors, adapters: Tensors) -> bytes:
    """The model takes one line's tokens, and gives the head's scores for each."""
    graph = _Bert({**base, **adapters})
    state = graph.embedded("tokens")
    for layer in (f"encoder.layer.{number}" for number in range(LAYERS)):
        projected = graph.split(graph.linear(f"{layer}.attention.self", state), 3)
        mixed = graph.add("MultiHeadAttention", *projected, num_heads=HEADS)
        attended = graph.linear(f"{layer}.attention.output.dense", mixed)
        state = graph.norm(f"{layer}.attention.output", state, attended)
        wide = graph.linear(f"{layer}.intermediate.dense", state)
        narrow = graph.linear(f"{layer}.output.dense", graph.add("Gelu", wide))
        state = graph.norm(f"{layer}.output", state, narrow)
    scores = graph.add("MatMul", state, adapters["head.weight"].T)
    return graph.serialized({"tokens": np.int64}, [graph.add("Add", scores, adapters["head.bias"])])


class _Bert(Graph):
    def __init__(self, weights: Tensors) -> None:
        super().__init__()
        self._weights = weights

    def embedded(self, tokens: str) -> str:
        words, places, types = (
            self._weights[f"embeddings.{kind}_embeddings.weight"]
            for kind in ("word", "position", "token_type")
        )
        length = self.add("Shape", tokens, start=1)
        first_places = self.add("Slice", places + types[0], np.zeros(1, np.int64), length)
        return self.norm("embeddings", self.rows(words, tokens), first_places)

    def linear(self, name: str, inputs: str) -> str:
        matrix, down, up, bias = (
            self._weights[f"{name}.{kind}"] for kind in ("weight", "down", "up", "bias")
        )
        return self.product(inputs, matrix + down @ up, bias)

    def norm(self, name: str, *terms: str) -> str:
        weight, bias = (self._weights[f"{name}.LayerNorm.{kind}"] for kind in ("weight", "bias"))
        total = self.add("Add", *terms)
        return self.add("LayerNormalization", total, weight, bias, epsilon=NORM_EPSILON)
