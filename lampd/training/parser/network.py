"""MiniLM with low-rank adapters and a head, in PyTorch. It is kept lean for a CPU."""

import math
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from lampd.errors import BadInput
from lampd.inference.adapters import Tensors
from lampd.inference.embeddings import DIMENSIONS
from lampd.training.parser.batches import UNKNOWN, Batch
from lampd.understand.decoding import Decoder

_LAYERS = 6
_HEADS = 12
_ATTENTION = "attention.self"
_PROJECTIONS = ("query", "key", "value")
_LINEAR = (_ATTENTION, "attention.output.dense", "intermediate.dense", "output.dense")
_MASK_TOKEN = 103
_MASKED_SHARE = 0.02
_DROPOUT = 0.1
_SMOOTHING = 0.02
_WARM_UP = 0.06
_NEVER = -1e4


class Network:
    def __init__(self, base: Tensors, decoder: Decoder, *, rank: int, seed: int) -> None:
        torch.manual_seed(seed)
        self._decoder = decoder
        # Half-width numbers are several times as fast where the processor has them, else slower.
        processor = Path("/proc/cpuinfo")
        has_bf16 = processor.exists() and "avx512_bf16" in processor.read_text()
        self._type = torch.bfloat16 if has_bf16 else torch.float32
        weights = {name: torch.tensor(values) for name, values in base.items()}
        self._frozen = {
            name: weights.pop(f"embeddings.{name}_embeddings.weight")
            for name in ("word", "position", "token_type")
        }
        for layer in range(_LAYERS):  # the three projections run as one
            name = f"encoder.layer.{layer}.{_ATTENTION}"
            for kind in ("weight", "bias"):
                parts = [weights.pop(f"{name}.{part}.{kind}") for part in _PROJECTIONS]
                weights[f"{name}.{kind}"] = torch.cat(parts, -1)
        for name in (f"encoder.layer.{n}.{linear}" for n in range(_LAYERS) for linear in _LINEAR):
            matrix = self._frozen[name] = weights.pop(f"{name}.weight").to(self._type)
            weights[f"{name}.down"] = torch.randn(len(matrix), rank) / math.sqrt(3 * len(matrix))
            weights[f"{name}.up"] = torch.zeros(rank, matrix.shape[1])
        weights["head.weight"] = torch.randn(decoder.tag_columns.stop, DIMENSIONS) * 0.02
        weights["head.bias"] = torch.zeros(decoder.tag_columns.stop)
        weights["head.bias"][[decoder.START, decoder.tag_columns.start]] = torch.tensor([-4.0, 4.0])
        weights["head.transitions"] = torch.zeros(decoder.transitions.shape)
        self._learned = {name: tensor.requires_grad_() for name, tensor in weights.items()}

    def fit(self, batches: Iterator[Batch], steps: int, rate: float) -> Iterator[float]:
        """Takes a step for each batch, and gives its loss."""
        head = [self._learned[name] for name in self._learned if name.startswith("head")]
        rest = [self._learned[name] for name in self._learned if not name.startswith("head")]
        groups = [{"params": rest}, {"params": head, "lr": 3 * rate}]
        optimizer = torch.optim.AdamW(groups, rate, (0.9, 0.98), weight_decay=0.01, fused=True)
        schedule = torch.optim.lr_scheduler.LambdaLR(
            optimizer,
            lambda step: min((step + 1) / (_WARM_UP * steps), (1 - step / steps) / (1 - _WARM_UP)),
        )
        for batch in batches:
            loss = self._loss(batch)
            loss.backward()
            torch.nn.utils.clip_grad_norm_([*rest, *head], 2.0, foreach=True)
            optimizer.step()
            optimizer.zero_grad()
            schedule.step()
            yield loss.item()

    def start_from(self, adapters: Tensors) -> None:
        """Takes over what an earlier run learned."""
        for name, values in self.adapters().items():
            if adapters[name].shape != values.shape:
                raise BadInput("The file to start from has another rank, or other labels.")
            values[...] = adapters[name]

    def adapters(self) -> Tensors:
        """What was learned, under the names of the hub's model. The arrays are live views."""
        tensors = {}
        for name, tensor in self._learned.items():
            values = tensor.detach().numpy()
            layer, _, kind = name.rpartition(".")
            if layer.endswith(_ATTENTION):
                parts: Sequence[np.ndarray] = (
                    [values] * 3 if kind == "down" else np.split(values, 3, -1)
                )
                for projection, part in zip(_PROJECTIONS, parts, strict=True):
                    tensors[f"{layer}.{projection}.{kind}"] = part
            else:
                tensors[name] = values
        return tensors

    def _loss(self, batch: Batch) -> Tensor:
        tokens, pooling, starts, tags, lines, members, right, is_clause = map(torch.tensor, batch)
        decoder = self._decoder
        is_masked = (torch.rand(tokens.shape) < _MASKED_SHARE) & (tokens > _MASK_TOKEN)
        words = pooling @ self._encode(tokens.masked_fill(is_masked, _MASK_TOKEN))
        scores = functional.linear(
            functional.dropout(words, _DROPOUT),
            self._learned["head.weight"],
            self._learned["head.bias"],
        )
        known = starts != UNKNOWN
        of_starts = functional.binary_cross_entropy_with_logits(
            scores[..., decoder.START][known], starts[known].float(), reduction="sum"
        )
        of_tags = self._tag_loss(scores[..., decoder.tag_columns], tags)
        operations = scores[..., decoder.operation_columns][lines]
        weights = scores[..., decoder.WEIGHT][lines].masked_fill(~members, _NEVER).softmax(-1)
        pooled = (weights[..., None] * operations).sum(1).log_softmax(-1)
        of_clauses = -pooled.masked_fill(~right, _NEVER).logsumexp(-1) - _SMOOTHING * pooled.mean(
            -1
        )
        # Each word also learns its own clause's operation, which helps to find starts and roles.
        by_word = -operations.log_softmax(-1).masked_fill(~right[:, None], _NEVER).logsumexp(-1)
        of_words = (by_word * members).sum(1) / members.sum(1) * is_clause
        of_operations = (of_clauses * (0.3 + 0.7 * is_clause) + 0.3 * of_words).sum()
        # A fixed divisor, so that a line weighs the same among long lines as among short ones.
        return (of_operations + 0.7 * of_starts + 0.6 * of_tags) / 64

    def _tag_loss(self, scores: Tensor, tags: Tensor) -> Tensor:
        """How unlikely the right tags are among all, in a conditional random field."""
        is_tagged = tags[:, 0] != UNKNOWN
        scores, known, tags = scores[is_tagged], tags[is_tagged] != UNKNOWN, tags[is_tagged].relu()
        transitions = self._learned["head.transitions"] + torch.tensor(self._decoder.transitions)
        before = functional.pad(tags, (1, -1))
        right = scores.gather(2, tags[..., None])[..., 0] + transitions[before, tags]
        factors, rows = transitions.exp(), scores.unbind(1)
        every = transitions[0].clamp(min=_NEVER) + rows[0]
        for row, is_word in zip(rows[1:], known.unbind(1)[1:], strict=True):
            top = every.detach().amax(1, keepdim=True)
            further = ((every - top).exp() @ factors + 1e-20).log() + top + row
            every = torch.where(is_word[:, None], further, every)
        return every.logsumexp(1).sum() - right[known].sum()

    def _encode(self, tokens: Tensor) -> Tensor:
        count, length = tokens.shape
        frozen = self._frozen
        state = frozen["word"][tokens] + frozen["position"][:length] + frozen["token_type"][0]
        state = self._norm("embeddings", state.flatten(0, 1))
        padding = (tokens == 0)[:, None, None] * _NEVER
        for layer in (f"encoder.layer.{number}" for number in range(_LAYERS)):
            projected = self._linear(f"{layer}.{_ATTENTION}", state)
            heads = projected.view(count, length, 3, _HEADS, -1).permute(2, 0, 3, 1, 4)
            query, key, value = heads.to(torch.float32, memory_format=torch.contiguous_format)
            # On short lines this is faster than PyTorch's own attention.
            mixed = (query @ key.mT / math.sqrt(key.shape[-1]) + padding).softmax(-1) @ value
            mixed = mixed.transpose(1, 2).reshape(count * length, -1)
            attended = self._linear(f"{layer}.attention.output.dense", mixed)
            state = self._norm(f"{layer}.attention.output", state + attended)
            wide = functional.gelu(self._linear(f"{layer}.intermediate.dense", state))
            state = self._norm(
                f"{layer}.output", state + self._linear(f"{layer}.output.dense", wide)
            )
        return state.view(count, length, -1)

    def _linear(self, name: str, inputs: Tensor) -> Tensor:
        down, up, bias = (
            self._learned[f"{name}.{kind}"].to(self._type) for kind in ("down", "up", "bias")
        )
        inputs = inputs.to(self._type)
        return torch.addmm(bias, inputs @ down, up).addmm_(inputs, self._frozen[name])

    def _norm(self, name: str, state: Tensor) -> Tensor:
        weight, bias = (self._learned[f"{name}.LayerNorm.{kind}"] for kind in ("weight", "bias"))
        return functional.layer_norm(state, (DIMENSIONS,), weight, bias, 1e-12)
