"""Whisper's two passes in numpy, from the hub's weights."""

import functools
import hashlib
import os
from pathlib import Path

import numpy as np
from safetensors import safe_open

_HEAD_WIDTH = 64


def remembered(compute, *inputs):
    """Many tests play one clip, so each result is kept in FAKE_HAILO_RESULTS by all its inputs."""
    parts = [(x.shape, x.dtype, hashlib.sha1(x.tobytes()).digest()) for x in map(np.array, inputs)]
    file = Path(os.environ["FAKE_HAILO_RESULTS"]) / hashlib.sha1(repr(parts).encode()).hexdigest()
    if not file.exists():
        unfinished = file.with_suffix(f".{os.getpid()}.npy")
        np.save(unfinished, compute())
        unfinished.rename(file)
    return np.load(file)


def _gelu(x):
    # erf by Abramowitz and Stegun 7.1.26, which is good to float32's last digit.
    z = np.abs(x) * 0.70710678
    t = 1 / (1 + 0.3275911 * z)
    series = 0.254829592 + t * (
        -0.284496736 + t * (1.421413741 + t * (-1.453152027 + t * 1.061405429))
    )
    return 0.5 * (x + np.abs(x) * (1 - t * series * np.exp(-z * z)))


class Half:
    """The encoder or the decoder."""

    def __init__(self, folder, side):
        self._folder, self._start = folder, f"model.{side}."
        self._file = safe_open(f"{folder}/model.safetensors", "np")
        names = self._file.keys()
        self._names = {n.removeprefix(self._start) for n in names if n.startswith(self._start)}
        self._depth = sum(name.endswith("fc1.bias") for name in self._names)
        self.weight = functools.cache(lambda name: self._file.get_tensor(self._start + name))
        self.positions = self.weight("embed_positions.weight")

    def encode(self, mel):
        """From (T, 80) to (T/2, D)."""

        def compute():
            x = _gelu(self._convolve(_gelu(self._convolve(mel, "conv1", 1)), "conv2", 2))
            return self._layers(x + self.positions[: len(x)], None)

        return remembered(compute, self._folder, mel)

    def decode(self, embeddings, audio, rows=slice(None)):
        """From (L, D), with the positions added already, to (L, vocabulary)."""
        x = remembered(lambda: self._layers(embeddings, audio), self._folder, embeddings, audio)
        return x[rows] @ self.weight("embed_tokens.weight").T

    def _layers(self, x, audio):
        mask = 0 if audio is None else np.triu(np.full((len(x), len(x)), -np.inf, "f4"), 1)
        for layer in (f"layers.{index}" for index in range(self._depth)):
            normed = self._norm(x, f"{layer}.self_attn_layer_norm")
            x = x + self._attend(normed, normed, f"{layer}.self_attn", mask)
            if audio is not None:
                normed = self._norm(x, f"{layer}.encoder_attn_layer_norm")
                x = x + self._attend(normed, audio, f"{layer}.encoder_attn", 0)
            hidden = self._linear(self._norm(x, f"{layer}.final_layer_norm"), f"{layer}.fc1")
            x = x + self._linear(_gelu(hidden), f"{layer}.fc2")
        return self._norm(x, "layer_norm")

    def _attend(self, x, source, name, mask):
        def heads(rows, part):
            projected = self._linear(rows, f"{name}.{part}_proj")
            return np.ascontiguousarray(
                projected.reshape(len(rows), -1, _HEAD_WIDTH).swapaxes(0, 1)
            )

        scores = heads(x, "q") @ heads(source, "k").swapaxes(1, 2) / 8 + mask
        shares = np.exp(scores - scores.max(-1, keepdims=True))
        mixed = shares / shares.sum(-1, keepdims=True) @ heads(source, "v")
        return self._linear(mixed.swapaxes(0, 1).reshape(x.shape), f"{name}.out_proj")

    def _convolve(self, x, name, stride):
        padded, kernel = np.pad(x, ((1, 1), (0, 0))), self.weight(f"{name}.weight")
        taps = np.stack([padded[tap : tap + len(x) : stride] for tap in range(3)], axis=-1)
        flat = taps.reshape(len(taps), -1) @ kernel.reshape(len(kernel), -1).T
        return flat + self.weight(f"{name}.bias")

    def _linear(self, x, name):
        bias = self.weight(f"{name}.bias") if f"{name}.bias" in self._names else 0
        return x @ self.weight(f"{name}.weight").T + bias

    def _norm(self, x, name):
        scaled = (x - x.mean(-1, keepdims=True)) / np.sqrt(x.var(-1, keepdims=True) + 1e-5)
        return scaled * self.weight(f"{name}.weight") + self.weight(f"{name}.bias")
