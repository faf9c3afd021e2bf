"""Joins low-rank adapters and a head to a BERT encoder, as one 8-bit ONNX model, without PyTorch.

A linear layer NAME gains the product of the tensors NAME.down and NAME.up. A tensor that has the
name of a bias or a norm takes its place.
"""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from onnx import NodeProto, TensorProto, helper, numpy_helper
from safetensors.numpy import load_file

Tensors = Mapping[str, NDArray[np.float32]]

LAYERS = 12
HEADS = 12
WIDTH = 384
NORM_EPSILON = 1e-12
LINEAR = ("attention.self", "attention.output.dense", "intermediate.dense", "output.dense")

_RUNTIME = "com.microsoft"
# Matrices keep to seven bits, since some x86 processors overflow with eight.
_LARGEST_WEIGHT = 64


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
    graph = _Graph({**base, **adapters})
    state = graph.embedded("tokens")
    for layer in (f"encoder.layer.{number}" for number in range(LAYERS)):
        projected = graph.split(graph.linear(f"{layer}.attention.self", state), 3)
        mixed = graph.add("MultiHeadAttention", *projected, domain=_RUNTIME, num_heads=HEADS)
        attended = graph.linear(f"{layer}.attention.output.dense", mixed)
        state = graph.norm(f"{layer}.attention.output", state, attended)
        wide = graph.linear(f"{layer}.intermediate.dense", state)
        narrow = graph.linear(f"{layer}.output.dense", graph.add("Gelu", wide, domain=_RUNTIME))
        state = graph.norm(f"{layer}.output", state, narrow)
    scores = graph.add("MatMul", state, adapters["head.weight"].T)
    return graph.serialized("tokens", graph.add("Add", scores, adapters["head.bias"]))


class _Graph:
    """Each method adds nodes, and returns the name of their output."""

    def __init__(self, weights: Tensors) -> None:
        self._weights = weights
        self._nodes: list[NodeProto] = []
        self._constants: list[TensorProto] = []

    def add(self, operator: str, *inputs: str | NDArray[Any], **attributes: Any) -> str:
        names = [each if isinstance(each, str) else self._constant(each) for each in inputs]
        output = f"node{len(self._nodes)}"
        self._nodes.append(helper.make_node(operator, names, [output], **attributes))
        return output

    def split(self, whole: str, count: int) -> list[str]:
        parts = [f"{whole}.{index}" for index in range(count)]
        self._nodes.append(helper.make_node("Split", [whole], parts, axis=-1))
        return parts

    def embedded(self, tokens: str) -> str:
        words, places, types = (
            self._weights[f"embeddings.{kind}_embeddings.weight"]
            for kind in ("word", "position", "token_type")
        )
        steps, scales = _quantized(words, axis=1, largest=127)
        rows = self.add("Cast", self.add("Gather", steps, tokens), to=TensorProto.FLOAT)
        rows = self.add("Mul", rows, self.add("Gather", scales, tokens))
        length = self.add("Shape", tokens, start=1)
        first_places = self.add("Slice", places + types[0], np.zeros(1, np.int64), length)
        return self.norm("embeddings", rows, first_places)

    def linear(self, name: str, inputs: str) -> str:
        matrix, down, up, bias = (
            self._weights[f"{name}.{kind}"] for kind in ("weight", "down", "up", "bias")
        )
        steps, scales = _quantized(matrix + down @ up, axis=0, largest=_LARGEST_WEIGHT)
        given = (inputs, steps, scales[0], "", bias)
        return self.add("DynamicQuantizeMatMul", *given, domain=_RUNTIME)

    def norm(self, name: str, *terms: str) -> str:
        weight, bias = (self._weights[f"{name}.LayerNorm.{kind}"] for kind in ("weight", "bias"))
        total = self.add("Add", *terms)
        return self.add("LayerNormalization", total, weight, bias, epsilon=NORM_EPSILON)

    def serialized(self, tokens: str, scores: str) -> bytes:
        inputs = [helper.make_tensor_value_info(tokens, TensorProto.INT64, [1, "length"])]
        outputs = [helper.make_tensor_value_info(scores, TensorProto.FLOAT, None)]
        graph = helper.make_graph(self._nodes, "encoder", inputs, outputs, self._constants)
        versions = [helper.make_opsetid("", 17), helper.make_opsetid(_RUNTIME, 1)]
        model = helper.make_model(graph, ir_version=8, opset_imports=versions)
        return bytes(model.SerializeToString())

    def _constant(self, values: NDArray[Any]) -> str:
        name = f"constant{len(self._constants)}"
        self._constants.append(numpy_helper.from_array(values, name))
        return name


def _quantized(
    matrix: NDArray[np.float32], *, axis: int, largest: int
) -> tuple[NDArray[np.int8], NDArray[np.float32]]:
    scales = (np.abs(matrix).max(axis, keepdims=True) / largest).astype(np.float32)
    return np.rint(matrix / scales).astype(np.int8), scales
