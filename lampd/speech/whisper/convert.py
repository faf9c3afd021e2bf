"""Converts the hub's Whisper weights to CTranslate2's int8 format.

CTranslate2's own converter needs PyTorch, which a Pi should not have to install.
"""

import json
import shutil
from pathlib import Path
from typing import Any

import numpy as np
from ctranslate2.specs import WhisperSpec
from safetensors.numpy import load_file
from tokenizers import Tokenizer

from lampd.speech.whisper.short_window import LAST_FRAME_FILE, ShortWhisper


class _Tensors:
    """Copies tensors, by their names on the hub, into the parts of a spec."""

    def __init__(self, path: Path) -> None:
        self._by_name = load_file(path)

    def __getitem__(self, name: str) -> Any:
        return self._by_name[f"model.{name}"].astype(np.float32, copy=False)

    def norm(self, part: Any, name: str) -> None:
        part.gamma, part.beta = self[f"{name}.weight"], self[f"{name}.bias"]

    def linear(self, part: Any, *names: str) -> None:
        """Copies one or more projections into a part, stacked into one."""
        part.weight = np.concatenate([self[f"{name}.weight"] for name in names])
        part.bias = np.concatenate([self._bias(name) for name in names])

    def _bias(self, name: str) -> Any:
        if name.endswith("k_proj"):  # the key projection has no bias
            return np.zeros(len(self[f"{name}.weight"]), dtype=np.float32)
        return self[f"{name}.bias"]

    def attention(self, part: Any, name: str, stacks: tuple[str, ...]) -> None:
        self.norm(part.layer_norm, f"{name}_layer_norm")
        for linear, stack in zip(part.linear, stacks, strict=True):
            self.linear(linear, *(f"{name}.{projection}_proj" for projection in stack.split()))

    def layers(self, part: Any, side: str) -> None:
        part.position_encodings.encodings = self[f"{side}.embed_positions.weight"]
        self.norm(part.layer_norm, f"{side}.layer_norm")
        for index, layer in enumerate(part.layer):
            name = f"{side}.layers.{index}"
            self.attention(layer.self_attention, f"{name}.self_attn", ("q k v", "out"))
            if side == "decoder":
                self.attention(layer.attention, f"{name}.encoder_attn", ("q", "k v", "out"))
            self.norm(layer.ffn.layer_norm, f"{name}.final_layer_norm")
            self.linear(layer.ffn.linear_0, f"{name}.fc1")
            self.linear(layer.ffn.linear_1, f"{name}.fc2")


def convert(source: Path, target: Path) -> None:
    _write_model(source, target)
    np.save(target / LAST_FRAME_FILE, ShortWhisper(target, hint="", threads=1).last_frame)


def _write_model(source: Path, target: Path) -> None:
    shape = json.loads((source / "config.json").read_bytes())
    spec = WhisperSpec(
        shape["encoder_layers"],
        shape["encoder_attention_heads"],
        shape["decoder_layers"],
        shape["decoder_attention_heads"],
    )
    tensors = _Tensors(source / "model.safetensors")
    tensors.linear(spec.encoder.conv1, "encoder.conv1")
    tensors.linear(spec.encoder.conv2, "encoder.conv2")
    tensors.layers(spec.encoder, "encoder")
    tensors.layers(spec.decoder, "decoder")
    spec.decoder.embeddings.weight = tensors["decoder.embed_tokens.weight"]
    spec.decoder.projection.weight = spec.decoder.embeddings.weight

    token_ids = Tokenizer.from_file(str(source / "tokenizer.json")).get_vocab()
    spec.register_vocabulary(sorted(token_ids, key=token_ids.__getitem__))
    generation = json.loads((source / "generation_config.json").read_bytes())
    spec.config.suppress_ids = generation["suppress_tokens"]
    spec.config.suppress_ids_begin = generation["begin_suppress_tokens"]
    spec.config.lang_ids = sorted(generation.get("lang_to_id", {}).values())
    spec.config.alignment_heads = generation.get("alignment_heads", [])

    spec.validate()
    spec.optimize(quantization="int8")
    target.mkdir()
    spec.save(str(target))
    shutil.copyfile(source / "tokenizer.json", target / "tokenizer.json")
