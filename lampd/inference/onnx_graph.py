"""Writes a transformer's layers as an ONNX model with 8-bit matrices, without PyTorch."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray
from onnx import NodeProto, TensorProto, helper, numpy_helper

Floats = NDArray[np.float32]

_RUNTIME = "com.microsoft"
_RUNTIMES_OWN = ("DynamicQuantizeMatMul", "Gelu", "MultiHeadAttention")
# Matrices keep to seven bits, since some x86 processors overflow with eight.
_LARGEST_WEIGHT = 64


class Graph:
    """Each method adds nodes, and returns the name of their output."""

    def __init__(self) -> None:
        self._nodes: list[NodeProto] = []
        self._constants: list[TensorProto] = []

    def add(self, operator: str, *inputs: str | NDArray[Any], **attributes: Any) -> str:
        return self.add_with_outputs(1, operator, *inputs, **attributes)[0]

    def add_with_outputs(
        self, count: int, operator: str, *inputs: str | NDArray[Any], **attributes: Any
    ) -> list[str]:
        names = [each if isinstance(each, str) else self._constant(each) for each in inputs]
        outputs = [f"node{len(self._nodes)}.{index}" for index in range(count)]
        domain = _RUNTIME if operator in _RUNTIMES_OWN else ""
        self._nodes.append(helper.make_node(operator, names, outputs, domain=domain, **attributes))
        return outputs

    def split(self, whole: str, count: int) -> list[str]:
        return self.add_with_outputs(count, "Split", whole, axis=-1)

    def rows(self, table: Floats, tokens: str) -> str:
        steps, scales = _quantized(table, axis=1, largest=127)
        rows = self.add("Cast", self.add("Gather", steps, tokens), to=TensorProto.FLOAT)
        return self.add("Mul", rows, self.add("Gather", scales, tokens))

    def product(self, inputs: str, matrix: Floats, bias: Floats | str = "") -> str:
        """The matrix has a row for each input."""
        steps, scales = _quantized(matrix, axis=0, largest=_LARGEST_WEIGHT)
        return self.add("DynamicQuantizeMatMul", inputs, steps, scales[0], "", bias)

    def serialized(self, inputs: Mapping[str, type], outputs: list[str]) -> bytes:
        given = [
            helper.make_tensor_value_info(
                name, helper.np_dtype_to_tensor_dtype(np.dtype(kind)), None
            )
            for name, kind in inputs.items()
        ]
        made = [*map(helper.make_empty_tensor_value_info, outputs)]
        graph = helper.make_graph(self._nodes, "model", given, made, self._constants)
        versions = [helper.make_opsetid("", 17), helper.make_opsetid(_RUNTIME, 1)]
        model = helper.make_model(graph, ir_version=8, opset_imports=versions)
        return bytes(model.SerializeToString())

    def _constant(self, values: NDArray[Any]) -> str:
        name = f"constant{len(self._constants)}"
        self._constants.append(numpy_helper.from_array(values, name))
        return name


def _quantized(matrix: Floats, *, axis: int, largest: int) -> tuple[NDArray[np.int8], Floats]:
    scales = (np.abs(matrix).max(axis, keepdims=True) / largest).astype(np.float32)
    return np.rint(matrix / scales).astype(np.int8), scales
