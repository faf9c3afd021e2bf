"""Converts the hub's Whisper weights to 8 bits: with our adapters for ONNX, else for CTranslate2.

CTranslate2's own converter needs PyTorch, which a Pi should not have to install.
"""

import json
import re
import shutil
from pathlib import Path
from typing import Any

import numpy as np
from ctranslate2.specs import WhisperSpec
from tokenizers import Tokenizer

from lampd.speech.whisper.stock import LAST_FRAME_FILE, ShortWhisper
from lampd.speech.whisper.tensors import TAILS, Tensors, add_adapters, read_adapters, read_tensors
from lampd.speech.whisper.tuned import files, graphs

# The tuned model writes English alone, and each token that it need not weigh saves time.
_PLAIN_TOKEN = re.compile(r"Ġ?[!-~]+")


class _Copier:
    """Copies tensors, by name, into the parts of a spec."""

    def __init__(self, tensors: Tensors) -> None:
        self._tensors = tensors

    def norm(self, part: Any, name: str) -> None:
        part.gamma, part.beta = self._tensors[f"{name}.weight"], self._tensors[f"{name}.bias"]

    def linear(self, part: Any, name: str) -> None:
        part.weight, part.bias = self._tensors[f"{name}.weight"], self._tensors[f"{name}.bias"]

    def attention(self, part: Any, name: str, *projections: str) -> None:
        self.norm(part.layer_norm, f"{name}_layer_norm")
        for linear, projection in zip(part.linear, (*projections, "out_proj"), strict=True):
            self.linear(linear, f"{name}.{projection}")

    def layers(self, part: Any, side: str) -> None:
        part.position_encodings.encodings = self._tensors[f"{side}.embed_positions.weight"]
        self.norm(part.layer_norm, f"{side}.layer_norm")
        for index, layer in enumerate(part.layer):
            name = f"{side}.layers.{index}"
            self.attention(layer.self_attention, f"{name}.self_attn", "qkv")
            if side == "decoder":
                self.attention(layer.attention, f"{name}.encoder_attn", "q_proj", "kv")
            self.norm(layer.ffn.layer_norm, f"{name}.final_layer_norm")
            self.linear(layer.ffn.linear_0, f"{name}.fc1")
            self.linear(layer.ffn.linear_1, f"{name}.fc2")


def convert(source: Path, target: Path, adapters: Path | None) -> None:
    """Writes the model in `source` to `target`, with the adapters merged into it."""
    tensors = read_tensors(source / "model.safetensors")
    token_ids = Tokenizer.from_file(str(source / "tokenizer.json")).get_vocab()
    tokens = sorted(token_ids, key=token_ids.__getitem__)
    generation = json.loads((source / "generation_config.json").read_bytes())
    target.mkdir()
    shutil.copyfile(source / "tokenizer.json", target / "tokenizer.json")
    if adapters:
        changes = read_adapters(adapters)
        add_adapters(tensors, changes)
        np.save(target / files.TAILS, changes[TAILS])
        shutil.copyfile(files.prior_beside(adapters), target / files.PRIOR)
        _write_tuned(tensors, tokens, {*generation["suppress_tokens"]}, target)
    else:
        shape = json.loads((source / "config.json").read_bytes())
        _write_stock(tensors, tokens, shape, generation, target)
        np.save(target / LAST_FRAME_FILE, ShortWhisper(target, threads=1).last_frame)


def _write_tuned(tensors: Tensors, tokens: list[str], suppressed: set[int], target: Path) -> None:
    end = tokens.index(files.END)
    plain = {number for number, token in enumerate(tokens[:end]) if _PLAIN_TOKEN.fullmatch(token)}
    (target / files.VOCABULARY).write_text("\n".join(tokens), "utf-8")
    (target / files.ENCODER).write_bytes(graphs.encoder(tensors))
    (target / files.BRIDGE).write_bytes(graphs.bridge(tensors))
    written = [*sorted(plain - suppressed), end]
    (target / files.DECODER).write_bytes(graphs.decoder(tensors, written))


def _write_stock(
    tensors: Tensors, tokens: list[str], shape: Any, generation: Any, target: Path
) -> None:
    spec = WhisperSpec(
        shape["encoder_layers"],
        shape["encoder_attention_heads"],
        shape["decoder_layers"],
        shape["decoder_attention_heads"],
    )
    copier = _Copier(tensors)
    copier.linear(spec.encoder.conv1, "encoder.conv1")
    copier.linear(spec.encoder.conv2, "encoder.conv2")
    copier.layers(spec.encoder, "encoder")
    copier.layers(spec.decoder, "decoder")
    spec.decoder.embeddings.weight = tensors["decoder.embed_tokens.weight"]
    spec.decoder.projection.weight = spec.decoder.embeddings.weight

    spec.register_vocabulary(tokens)
    spec.config.suppress_ids = generation["suppress_tokens"]
    spec.config.suppress_ids_begin = generation["begin_suppress_tokens"]
    spec.config.lang_ids = sorted(generation.get("lang_to_id", {}).values())
    spec.config.alignment_heads = generation.get("alignment_heads", [])

    spec.validate()
    spec.optimize(quantization="int8")
    spec.save(str(target))
