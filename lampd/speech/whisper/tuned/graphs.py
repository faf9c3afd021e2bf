"""Writes Whisper as three ONNX models, so that a search of our own can take it step by step."""

from collections.abc import Sequence

import numpy as np

from lampd.inference.onnx_graph import Floats, Graph
from lampd.speech.whisper.tensors import Tensors

_HEAD_WIDTH = 64
_CHOICES = 32
"""So many of the likeliest next tokens are given."""


class _Whisper(Graph):
    def __init__(self, tensors: Tensors, side: str) -> None:
        super().__init__()
        self.tensors = tensors
        self.places = tensors[f"{side}.embed_positions.weight"]
        self.heads = self.places.shape[1] // _HEAD_WIDTH
        count = sum(name.startswith(side) and name.endswith("fc1.bias") for name in tensors)
        self.layers = [f"{side}.layers.{number}" for number in range(count)]

    def of(self, name: str) -> tuple[Floats, Floats]:
        return self.tensors[f"{name}.weight"], self.tensors[f"{name}.bias"]

    def norm(self, name: str, state: str) -> str:
        return self.add("LayerNormalization", state, *self.of(name))

    def linear(self, name: str, inputs: str) -> str:
        matrix, bias = self.of(name)
        return self.product(inputs, matrix.T, bias)

    def normed_product(self, norm: str, state: str, matrix: Floats, bias: Floats | float) -> str:
        """The norm's weights go into the matrix, which leaves inputs that fit eight bits better."""
        scale, shift = self.of(norm)
        plain = self.add("LayerNormalization", state, np.ones_like(scale))
        return self.product(plain, (matrix * scale).T, matrix @ shift + bias)

    def projected(self, attention: str, projection: str, state: str) -> str:
        weights = self.of(f"{attention}.{projection}")
        return self.normed_product(f"{attention}_layer_norm", state, *weights)

    def plus(self, state: str, name: str, inputs: str) -> str:
        return self.add("Add", state, self.linear(name, inputs))

    def fed_forward(self, layer: str, state: str) -> str:
        wide = self.normed_product(f"{layer}.final_layer_norm", state, *self.of(f"{layer}.fc1"))
        active = self.add("Gelu", wide)
        # A few frames are hundreds of times as large as the rest, so each gets a scale of its own.
        sizes = self.add("ReduceMax", active, axes=[-1])
        sizes = self.add("Max", sizes, np.ones(1, np.float32))
        matrix, bias = self.of(f"{layer}.fc2")
        narrow = self.add("Mul", self.product(self.add("Div", active, sizes), matrix.T), sizes)
        return self.add("Add", state, self.add("Add", narrow, bias))


def encoder(tensors: Tensors) -> bytes:
    """It takes a spectrogram, and gives its encoding."""
    graph, state = _Whisper(tensors, "encoder"), "mel"
    for name, stride in (("encoder.conv1", 1), ("encoder.conv2", 2)):
        state = graph.add("Conv", state, *graph.of(name), pads=[1, 1], strides=[stride])
        state = graph.add("Gelu", state)
    length = graph.add("Shape", state, start=2)
    places = graph.add("Slice", graph.places, np.zeros(1, np.int64), length)
    state = graph.add("Add", graph.add("Transpose", state, perm=[0, 2, 1]), places)
    for layer in graph.layers:
        own = graph.split(graph.projected(f"{layer}.self_attn", "qkv", state), 3)
        mixed = graph.add("MultiHeadAttention", *own, num_heads=graph.heads)
        state = graph.fed_forward(layer, graph.plus(state, f"{layer}.self_attn.out_proj", mixed))
    return graph.serialized({"mel": np.float32}, [graph.norm("encoder.layer_norm", state)])


def bridge(tensors: Tensors) -> bytes:
    """It takes an encoding, and gives the keys and values for each of the decoder's layers."""
    graph, outputs = _Whisper(tensors, "decoder"), []
    by_head = np.array([1, -1, graph.heads, _HEAD_WIDTH])
    for layer in graph.layers:
        for half in graph.split(graph.linear(f"{layer}.encoder_attn.kv", "encoded"), 2):
            outputs += [
                graph.add("Transpose", graph.add("Reshape", half, by_head), perm=[0, 2, 1, 3])
            ]
    return graph.serialized({"encoded": np.float32}, outputs)


def decoder(tensors: Tensors, written: Sequence[int]) -> bytes:
    """It takes some tokens, and gives the likeliest of the `written` tokens to follow each.

    The tokens may belong to different sentences. All that were ever given share one past, and
    `mask` says which of those each one follows.
    """
    graph, words = _Whisper(tensors, "decoder"), tensors["decoder.embed_tokens.weight"]
    places = graph.add("Gather", graph.places, "places")
    state = graph.add("Add", graph.rows(words, "tokens"), places)
    heard: list[str] = []
    past: list[str] = []
    present: list[str] = []
    for layer in graph.layers:
        past += [f"past{len(past) + half}" for half in (0, 1)]  # keys and values
        own = graph.split(graph.projected(f"{layer}.self_attn", "qkv", state), 3)
        mixed, *grown = graph.add_with_outputs(
            3, "MultiHeadAttention", *own, "", "", "mask", *past[-2:], num_heads=graph.heads
        )
        present += grown
        state = graph.plus(state, f"{layer}.self_attn.out_proj", mixed)
        heard += [f"heard{len(heard) + half}" for half in (0, 1)]
        query = graph.projected(f"{layer}.encoder_attn", "q_proj", state)
        mixed = graph.add("MultiHeadAttention", query, *heard[-2:], num_heads=graph.heads)
        state = graph.fed_forward(layer, graph.plus(state, f"{layer}.encoder_attn.out_proj", mixed))
    scores = graph.normed_product("decoder.layer_norm", state, words[written], 0)
    chances, columns = graph.add_with_outputs(
        2, "TopK", graph.add("LogSoftmax", scores), np.array([_CHOICES])
    )
    inputs: dict[str, type] = dict.fromkeys(("tokens", "places"), np.int64)
    inputs |= dict.fromkeys(("mask", *heard, *past), np.float32)
    choices = graph.add("Gather", np.array(written), columns)
    return graph.serialized(inputs, [choices, chances, *present])
