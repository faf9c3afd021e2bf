"""MiniLM with low-rank adapters and a head, in PyTorch. It is kept lean for a CPU."""

import math
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import torch
from torch import Generator, Tensor
from torch.nn import functional

from lampd.errors import BadInput
from lampd.inference.tuned_encoder import HEADS, LAYERS, LINEAR, NORM_EPSILON, WIDTH, Tensors
from lampd.training.parser.batches import UNKNOWN, Batch
from lampd.understand.decoding import Decoder

BATCHES_A_STEP = 2
"""Each has a thread of its own, which is much faster than sharing out each small product."""

_MASK_TOKEN = 103
_MASKED_SHARE = 0.03
_DROPOUT = 0.1
_SMOOTHING = 0.01
_WARM_UP = 0.04
_NEVER = -1e4


class Network:
    def __init__(self, base: Tensors, decoder: Decoder, *, rank: int, seed: int) -> None:
        torch.manual_seed(seed)
        torch.set_num_threads(1)
        self._randoms = [Generator().manual_seed(seed + n + 1) for n in range(BATCHES_A_STEP)]
        self._decoder = decoder
        # Half-width numbers are several times as fast where the processor has them, else slower.
        processor = Path("/proc/cpuinfo")
        has_bf16 = processor.exists() and "avx512_bf16" in processor.read_text()
        self._type = torch.bfloat16 if has_bf16 else torch.float32
        weights = {name: torch.tensor(values).contiguous() for name, values in base.items()}
        self._frozen = {
            name: weights.pop(f"embeddings.{name}_embeddings.weight")
            for name in ("word", "position", "token_type")
        }
        for name in (f"encoder.layer.{n}.{linear}" for n in range(LAYERS) for linear in LINEAR):
            matrix = self._frozen[name] = weights.pop(f"{name}.weight").to(self._type)
            weights[f"{name}.down"] = torch.randn(len(matrix), rank) / math.sqrt(3 * len(matrix))
            weights[f"{name}.up"] = torch.zeros(rank, matrix.shape[1])
        weights["head.weight"] = torch.randn(decoder.tag_columns.stop, WIDTH) * 0.02
        weights["head.bias"] = torch.zeros(decoder.tag_columns.stop)
        weights["head.bias"][[decoder.START, decoder.tag_columns.start]] = torch.tensor([-4.0, 4.0])
        weights["head.transitions"] = torch.zeros(decoder.transitions.shape)
        weights["head.tag_odds"] = torch.zeros(decoder.tag_odds.shape)
        self._learned = {name: tensor.requires_grad_() for name, tensor in weights.items()}

    def fit(self, steps: Iterator[Sequence[Batch]], count: int, rate: float) -> Iterator[float]:
        """Takes each step, and gives its loss."""
        learned = self._learned
        adapters = [learned[name] for name in learned if name.endswith((".down", ".up"))]
        head = [learned[name] for name in learned if name.startswith("head")]
        rest = [learned[name] for name in learned if "encoder" in name or "embeddings" in name]
        rest = [tensor for tensor in rest if tensor.ndim == 1]
        groups = [{"params": rest}, {"params": head, "lr": 3 * rate}]
        optimizers = [torch.optim.AdamW(groups, rate, (0.9, 0.98), weight_decay=0.01, fused=True)]
        optimizers += [
            torch.optim.Muon(half, rate, 0.01, 0.9, adjust_lr_fn="match_rms_adamw")
            for half in (adapters[0::2], adapters[1::2])
        ]

        def share(step: int) -> float:
            return min((step + 1) / (_WARM_UP * count), (1 - step / count) / (1 - _WARM_UP))

        schedules = [torch.optim.lr_scheduler.LambdaLR(each, share) for each in optimizers]
        with ThreadPoolExecutor(BATCHES_A_STEP) as threads:
            for batches in steps:
                losses, slopes = zip(*threads.map(self._slope, batches, self._randoms), strict=True)
                for tensor, first, *others in zip(learned.values(), *slopes, strict=True):
                    tensor.grad = sum(others, first)
                torch.nn.utils.clip_grad_norm_(learned.values(), 2.0, foreach=True)
                list(threads.map(lambda optimizer: optimizer.step(), optimizers))
                for schedule in schedules:
                    schedule.step()
                yield sum(losses) / len(losses)

    def start_from(self, adapters: Tensors) -> None:
        """Takes over what an earlier run learned."""
        for name, values in self.adapters().items():
            if adapters[name].shape != values.shape:
                raise BadInput("The file to start from has another rank, or other roles.")
            values[...] = adapters[name]

    def adapters(self) -> Tensors:
        """What was learned. The arrays are live views."""
        return {name: tensor.detach().numpy() for name, tensor in self._learned.items()}

    def _slope(self, batch: Batch, random: Generator) -> tuple[float, tuple[Tensor, ...]]:
        loss = self._loss(batch, random)
        return loss.item(), torch.autograd.grad(loss, [*self._learned.values()])

    def _loss(self, batch: Batch, random: Generator) -> Tensor:
        tokens, pooling, starts, tags, word_operations, lines, members, right, is_clause = map(
            torch.tensor, batch
        )
        decoder, learned = self._decoder, self._learned
        is_masked = torch.rand(tokens.shape, generator=random) < _MASKED_SHARE
        seen = tokens.masked_fill(is_masked & (tokens > _MASK_TOKEN), _MASK_TOKEN)
        words = pooling @ self._encode(seen)
        words = words * (torch.rand(words.shape, generator=random) > _DROPOUT) / (1 - _DROPOUT)
        scores = functional.linear(words, learned["head.weight"], learned["head.bias"])
        known = starts != UNKNOWN
        of_starts = functional.binary_cross_entropy_with_logits(
            scores[..., decoder.START][known], starts[known].float(), reduction="sum"
        )
        tag_odds = learned["head.tag_odds"] + torch.tensor(decoder.tag_odds).clamp(min=_NEVER)
        of_tags = self._tag_loss(scores[..., decoder.tag_columns] + tag_odds[word_operations], tags)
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
        for layer in (f"encoder.layer.{number}" for number in range(LAYERS)):
            projected = self._linear(f"{layer}.attention.self", state)
            heads = projected.view(count, length, 3, HEADS, -1).permute(2, 0, 3, 1, 4)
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
        return functional.layer_norm(state, (WIDTH,), weight, bias, NORM_EPSILON)
