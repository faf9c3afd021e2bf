"""Trains Whisper's adapters in rounds. Each is seeded and saved, so a run can stop and go on."""

import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from safetensors.numpy import save
from tokenizers import Tokenizer

from lampd.inference.downloads import from_hub
from lampd.speech.whisper.tensors import Tensors, read_tensors
from lampd.speech.whisper.tuned.files import ADAPTERS
from lampd.speech.whisper.weights import TUNED_SOURCE
from lampd.training.speech.batches import Examples
from lampd.training.speech.recordings import Source, recordings
from lampd.training.speech.rooms import Homes

_CLIPS_A_ROUND = 256
# The share of steps that each encoder takes: ours, and the NPUs' with their windows, in mel frames.
_ENCODERS = {None: 0.88, 500: 0.09, 1000: 0.03}
_WARM_UP_ROUNDS = 3
# The rate falls to nothing over this last share of the run.
_COOLING = 0.8
# Part of what was learnt is true only of synthetic voices. Keeping less hears people better.
_KEPT = {"encoder": 0.7, "decoder": 0.6}


@dataclass(frozen=True)
class Recipe:
    work: Path = Path("build/speech")
    """The recordings and the state of the run are kept here."""
    out: Path = ADAPTERS
    rounds: int = 180
    rate: float = 4e-4
    seed: int = 0
    kokoro_voices: Path | None = None
    """A folder of Kokoro's voice files, to use instead of the hub's."""

    @property
    def recordings(self) -> Path:
        return self.work / "recordings"


def train(recipe: Recipe, sources: list[Source]) -> None:
    from lampd.training.speech.network import BATCHES_A_STEP, Network

    weights, tokenizer = from_hub(TUNED_SOURCE, ["model.safetensors", "tokenizer.json"])
    network = Network(read_tensors(weights), rate=recipe.rate, seed=recipe.seed)
    state = recipe.work / f"run-{recipe.seed}-{recipe.rate}.pt"
    done = network.restore(state) if state.exists() else 0
    recorded = {one: recordings(one, recipe.recordings, recipe.seed) for one in sources}
    talk = [clip for clips in recorded.values() for clip in clips]
    homes = Homes(talk, np.random.default_rng(recipe.seed))
    examples = Examples(recorded, homes, Tokenizer.from_file(str(tokenizer)))
    started_s = time.monotonic()
    with ThreadPoolExecutor(BATCHES_A_STEP) as threads:
        for number in range(done, recipe.rounds):
            random, *seeded = (
                np.random.default_rng([recipe.seed, 1 + number, n])
                for n in range(1 + _CLIPS_A_ROUND)
            )
            batches = [*examples.batches([*threads.map(examples.drawn, seeded)], random)]
            order = random.permutation(len(batches))[len(batches) % BATCHES_A_STEP :]
            steps, losses = order.reshape(-1, BATCHES_A_STEP), []
            for at, step in enumerate(steps):
                npu_frames = [*_ENCODERS][random.choice(len(_ENCODERS), p=[*_ENCODERS.values()])]
                pace = _pace(number + (at + 0.5) / len(steps), recipe.rounds)
                loss = network.step([batches[n] for n in step], npu_frames, pace, threads)
                losses += [] if npu_frames else [loss]
            network.save(state, number + 1)
            left_s = (
                (time.monotonic() - started_s) / (number + 1 - done) * (recipe.rounds - number - 1)
            )
            told = f"Round {number + 1} of {recipe.rounds}: loss {np.mean(losses):.3f}"
            print(f"{told}, {left_s / 60:.0f} min to go", flush=True)
    recipe.out.write_bytes(packed(_tempered(network.adapters())))


def _tempered(adapters: Tensors) -> Tensors:
    """Of an adapter's two factors, only one is scaled."""
    return {
        name: values * (1 if name.endswith(".down") else _KEPT.get(name.partition(".")[0], 1))
        for name, values in adapters.items()
    }


def packed(adapters: Tensors) -> bytes:
    return bytes(save({name: values.astype(np.float16) for name, values in adapters.items()}))


def _pace(rounds_done: float, rounds: int) -> float:
    return min(1, rounds_done / _WARM_UP_ROUNDS, (1 - rounds_done / rounds) / _COOLING)
