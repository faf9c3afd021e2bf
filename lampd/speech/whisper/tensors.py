"""Reads the hub's Whisper weights, and adds our adapters to them.

The converter and the training recipe both work on the tensors as they are named here.
"""

from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from safetensors.numpy import load_file

Tensors = dict[str, NDArray[np.float32]]

TAILS = "tails"
"""The adapters' name for the frames that follow an encoding: for ours, then for the NPU's."""


def read_tensors(path: Path) -> Tensors:
    """Projections of the same input are stacked into one, as `qkv` or `kv`."""
    tensors = {
        name.removeprefix("model."): values.astype(np.float32, copy=False)
        for name, values in load_file(path).items()
    }
    for name in [name for name in tensors if name.endswith(".k_proj.weight")]:
        attention = name.removesuffix(".k_proj.weight")
        tensors[f"{attention}.k_proj.bias"] = np.zeros(len(tensors[name]), np.float32)
        stack = "qkv" if attention.endswith("self_attn") else "kv"
        for kind in ("weight", "bias"):
            parts = [tensors.pop(f"{attention}.{letter}_proj.{kind}") for letter in stack]
            tensors[f"{attention}.{stack}.{kind}"] = np.concatenate(parts)
    return tensors


def add_adapters(tensors: Tensors, adapters: Tensors) -> None:
    """An adapter is the change to a tensor, either whole or as two thin factors."""
    for name, change in adapters.items():
        if name in tensors:
            tensors[name] += change
        elif name.endswith(".down"):
            layer = name.removesuffix(".down")
            weight = tensors[f"{layer}.weight"]
            weight += (change @ adapters[f"{layer}.up"]).T.reshape(weight.shape)


def read_adapters(path: Path) -> Tensors:
    return {name: values.astype(np.float32) for name, values in load_file(path).items()}
