"""Whisper with low-rank adapters, in PyTorch. It is kept lean for a CPU.

One decoder learns to read two encoders: the tuned one, and the stock one that an NPU runs. A few
learned frames after the encoding tell it which it has, and that the sound is over.
"""

import math
from collections.abc import Sequence
from concurrent.futures import Executor
from pathlib import Path
from typing import Any

import torch
from torch import Generator, Tensor
from torch.nn import functional

from lampd.speech.whisper.tensors import TAILS, Tensors
from lampd.training.speech.batches import IGNORED, Batch

BATCHES_A_STEP = 2
"""Each has a thread of its own, which is much faster than sharing out each small product."""

_RANKS = {"encoder": 48, "decoder": 24}
# The decoder's knowledge of English is easily worn away by a few thousand sentences.
_RATE_SHARES = {"encoder": 1, "decoder": 0.75}
_HEAD_WIDTH = 64
_TAIL_FRAMES = 6
_FULL_WINDOW_FRAMES = 3000
_SILENCE = -1.5
# An NPU's encoder is quantised, so its encodings are a little off.
_NPU_NOISE = 0.12


class Network:
    def __init__(self, base: Tensors, *, rate: float, seed: int) -> None:
        torch.manual_seed(seed)
        torch.set_num_threads(1)
        # Half-width numbers are several times as fast where the processor has them, else slower.
        processor = Path("/proc/cpuinfo")
        has_bf16 = processor.exists() and "avx512_bf16" in processor.read_text()
        self._type = torch.bfloat16 if has_bf16 else torch.float32
        self._base = {name: torch.tensor(values) for name, values in base.items()}
        self._layers = sum(name.endswith("encoder_attn.kv.bias") for name in base)
        self._learned: dict[str, Tensor] = {}
        for name, values in [*self._base.items()]:
            if values.ndim == 1:
                self._learned[name] = torch.zeros_like(values)
            elif "embed_positions" not in name:
                matrix = self._base[name] = values.flatten(1).to(self._type)
                if "embed_tokens" not in name:
                    layer, (outputs, inputs) = name.removesuffix(".weight"), matrix.shape
                    rank = _RANKS[name.partition(".")[0]]
                    self._learned[f"{layer}.down"] = torch.randn(inputs, rank) / math.sqrt(
                        3 * inputs
                    )
                    self._learned[f"{layer}.up"] = torch.zeros(rank, outputs)
        bands = self._base["encoder.conv1.weight"].shape[1] // 3
        silence = self._encode(torch.full((1, _FULL_WINDOW_FRAMES, bands), _SILENCE), {})
        self._learned[TAILS] = silence[0, -1].repeat(2, _TAIL_FRAMES, 1)
        for tensor in self._learned.values():
            tensor.requires_grad_()
        self._optimizers = [
            torch.optim.Muon(
                self._named(side, 2), rate * share, 0.02, 0.9, adjust_lr_fn="match_rms_adamw"
            )
            for side, share in _RATE_SHARES.items()
        ]
        small = [{"params": self._named("", 1)}, {"params": [self._learned[TAILS]], "lr": rate}]
        self._optimizers.append(
            torch.optim.AdamW(small, rate / 4, (0.9, 0.98), weight_decay=0, fused=True)
        )
        self._rates = [group["lr"] for group in self._groups()]

    def step(
        self, batches: Sequence[Batch], npu_frames: int | None, pace: float, threads: Executor
    ) -> float:
        """Learns from the batches, at `pace` times the full rate, and returns their loss.

        With `npu_frames`, they are heard by the stock encoder in a window of that length.
        """
        slopes = [*threads.map(lambda batch: self._slope(batch, npu_frames), batches)]
        for tensor, *parts in zip(self._learned.values(), *(s for _, s in slopes), strict=True):
            known = [part for part in parts if part is not None]
            tensor.grad = sum(known[1:], known[0]) if known else None
        torch.nn.utils.clip_grad_norm_(self._learned.values(), 2.0, foreach=True)
        for group, rate in zip(self._groups(), self._rates, strict=True):
            group["lr"] = rate * pace
        list(threads.map(lambda optimizer: optimizer.step(), self._optimizers))
        return sum(loss for loss, _ in slopes) / sum((b.wanted != IGNORED).sum() for b in batches)

    def adapters(self) -> Tensors:
        return {name: tensor.detach().numpy() for name, tensor in self._learned.items()}

    def save(self, path: Path, rounds_done: int) -> None:
        part = path.with_suffix(".part")
        torch.save(
            (self._learned, [each.state_dict() for each in self._optimizers], rounds_done), part
        )
        part.replace(path)

    def restore(self, path: Path) -> int:
        """Goes back to what `save` wrote, and returns the rounds that were done by then."""
        learned, states, rounds_done = torch.load(path)
        for name, tensor in self._learned.items():
            tensor.data = learned[name].data
        for optimizer, state in zip(self._optimizers, states, strict=True):
            optimizer.load_state_dict(state)
        return int(rounds_done)

    def _groups(self) -> list[dict[str, Any]]:
        return [group for optimizer in self._optimizers for group in optimizer.param_groups]

    def _named(self, start: str, dimensions: int) -> list[Tensor]:
        return [t for n, t in self._learned.items() if n.startswith(start) and t.ndim == dimensions]

    def _slope(self, batch: Batch, npu_frames: int | None) -> tuple[float, tuple[Tensor, ...]]:
        mels, given, wanted = map(torch.tensor, batch)
        if npu_frames and mels.shape[1] <= npu_frames:
            silence = mels[:, -1:].expand(-1, npu_frames - mels.shape[1], -1)
            encoded = self._encode(torch.cat([mels, silence], 1), {})[:, : mels.shape[1] // 2]
            random = Generator().manual_seed(int(given.sum()))
            noise = torch.randn(encoded.shape, generator=random) * torch.rand(1, generator=random)
            encoded, tail = encoded + _NPU_NOISE * encoded.std() * noise, self._learned[TAILS][1]
        else:
            encoded, tail = self._encode(mels, self._learned), self._learned[TAILS][0]
        state = self._decode(given, torch.cat([encoded, tail.expand(len(mels), -1, -1)], 1))
        counted = wanted != IGNORED
        scores = state[counted].to(self._type) @ self._base["decoder.embed_tokens.weight"].T
        loss = functional.cross_entropy(scores.float(), wanted[counted], reduction="sum")
        # A fixed divisor, so that a word weighs the same in every batch.
        slope = torch.autograd.grad(loss / 100, [*self._learned.values()], allow_unused=True)
        return loss.item(), slope

    def _encode(self, mels: Tensor, changes: dict[str, Tensor]) -> Tensor:
        """With no `changes`, it is the stock encoder."""
        state = mels
        for name, stride in (("encoder.conv1", 1), ("encoder.conv2", 2)):
            windows = functional.pad(state, (0, 0, 1, 1)).unfold(1, 3, stride).flatten(2)
            state = functional.gelu(self._linear(name, windows, changes))
        state = state + self._base["encoder.embed_positions.weight"][: state.shape[1]]
        for layer in range(self._layers):
            state = self._layer(f"encoder.layers.{layer}", state, None, changes)
        return self._norm("encoder.layer_norm", state, changes)

    def _decode(self, tokens: Tensor, encoded: Tensor) -> Tensor:
        places = self._base["decoder.embed_positions.weight"][: tokens.shape[1]]
        state, encoded = (
            self._base["decoder.embed_tokens.weight"][tokens] + places,
            encoded.to(self._type),
        )
        for layer in range(self._layers):
            state = self._layer(f"decoder.layers.{layer}", state, encoded, self._learned)
        return self._norm("decoder.layer_norm", state, self._learned)

    def _layer(
        self, layer: str, state: Tensor, encoded: Tensor | None, changes: dict[str, Tensor]
    ) -> Tensor:
        def linear(name: str, inputs: Tensor) -> Tensor:
            return self._linear(f"{layer}.{name}", inputs, changes)

        def normed(name: str) -> Tensor:
            return self._norm(f"{layer}.{name}_layer_norm", state, changes)

        own = linear("self_attn.qkv", normed("self_attn")).chunk(3, -1)
        state = state + linear("self_attn.out_proj", _attend(own, is_causal=encoded is not None))
        if encoded is not None:
            query = linear("encoder_attn.q_proj", normed("encoder_attn"))
            heard = _attend(
                [query, *linear("encoder_attn.kv", encoded).chunk(2, -1)], is_causal=False
            )
            state = state + linear("encoder_attn.out_proj", heard)
        return state + linear("fc2", functional.gelu(linear("fc1", normed("final"))))

    def _linear(self, name: str, inputs: Tensor, changes: dict[str, Tensor]) -> Tensor:
        rows, weight = inputs.flatten(0, 1).to(self._type), self._base[f"{name}.weight"]
        bias = (self._base[f"{name}.bias"] + changes.get(f"{name}.bias", 0)).to(self._type)
        if not changes:
            return torch.addmm(bias, rows, weight.T).unflatten(0, inputs.shape[:2])
        down, up = (changes[f"{name}.{factor}"].to(self._type) for factor in ("down", "up"))
        return (
            torch.addmm(bias, rows @ down, up).addmm_(rows, weight.T).unflatten(0, inputs.shape[:2])
        )

    def _norm(self, name: str, state: Tensor, changes: dict[str, Tensor]) -> Tensor:
        names = (f"{name}.weight", f"{name}.bias")
        weight, bias = (self._base[name] + changes.get(name, 0) for name in names)
        return functional.layer_norm(state, weight.shape, weight, bias)


def _attend(query_key_value: Sequence[Tensor], *, is_causal: bool) -> Tensor:
    """On a CPU this is several times as fast as PyTorch's own attention."""
    query, key, value = (
        part.unflatten(2, (-1, _HEAD_WIDTH)).transpose(1, 2).contiguous()
        for part in query_key_value
    )
    scores = query / math.sqrt(_HEAD_WIDTH) @ key.mT
    if is_causal:
        scores = scores + torch.full_like(scores[0, 0], -math.inf).triu(1)
    return (scores.softmax(-1) @ value).transpose(1, 2).flatten(2)
