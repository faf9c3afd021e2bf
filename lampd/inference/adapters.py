"""Joins low-rank adapters to the hub's 8-bit MiniLM, without PyTorch.

A linear layer NAME gains the product of the tensors NAME.down and NAME.up. A tensor that has the
name of a bias or a norm takes its place.
"""

from collections.abc import Mapping
from pathlib import Path

import numpy as np
import onnx
from numpy.typing import NDArray
from onnx import numpy_helper

Tensors = Mapping[str, NDArray[np.float32]]

# Weights keep to seven bits, as the hub's do: some x86 processors overflow with eight.
_LARGEST = 64


def read_weights(model: Path) -> Tensors:
    """In floating point. A linear layer's matrix is NAME.weight, with a row for each input."""
    return _weights(onnx.load(model).graph)


def join(model: Path, adapters: Tensors) -> bytes:
    """The same ONNX model with the adapters merged in, so that they cost no time."""
    joined = onnx.load(model)
    weights = _weights(joined.graph)
    changed: dict[str, NDArray[np.generic]] = dict(adapters)
    for layer, stored in _linear_layers(joined.graph).items():
        matrix = weights[f"{layer}.weight"] + adapters[f"{layer}.down"] @ adapters[f"{layer}.up"]
        scale = np.abs(matrix).max(axis=0) / _LARGEST
        changed[f"{stored}_scale"] = scale.astype(np.float32)
        changed[f"{stored}_quantized"] = np.rint(matrix / scale).astype(np.int8)
    for tensor in joined.graph.initializer:
        if tensor.name in changed:
            tensor.CopyFrom(numpy_helper.from_array(changed[tensor.name], tensor.name))
    return bytes(joined.SerializeToString())


def _linear_layers(graph: onnx.GraphProto) -> dict[str, str]:
    """Each layer's name, and the number-like name under which the file keeps its matrix."""
    return {
        ".".join(node.name.split("/")[1:-1]): node.input[1].removesuffix("_quantized")
        for node in graph.node
        if node.op_type == "MatMulInteger"
    }


def _weights(graph: onnx.GraphProto) -> Tensors:
    stored = {tensor.name: numpy_helper.to_array(tensor) for tensor in graph.initializer}
    names = {name: f"{layer}.weight" for layer, name in _linear_layers(graph).items()}
    weights = {}
    for key, values in stored.items():
        if key.endswith("_quantized"):
            name = key.removesuffix("_quantized")
            steps = values.astype(np.float32) - stored[f"{name}_zero_point"].astype(np.float32)
            weights[names.get(name, name)] = steps * stored[f"{name}_scale"]
        elif key.endswith((".weight", ".bias")):
            weights[key] = values
    return weights
