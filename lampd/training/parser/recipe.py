"""Trains the parser's adapters, calibrates them on writers that were held out, and reports."""

import json
import re
import shutil
import tempfile
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random

import numpy as np
from safetensors.numpy import load_file, save

from lampd.errors import BadInput
from lampd.inference.adapters import Tensors, read_weights
from lampd.training.parser import evaluation, examples
from lampd.training.parser.batches import batch_of, encode, grouped
from lampd.training.parser.examples import Example, Line
from lampd.training.parser.variation import Variation
from lampd.understand.annotation import ROLES, text_of
from lampd.understand.decoding import Decoder
from lampd.understand.operations import OPERATIONS
from lampd.understand.parser import ADAPTERS, Parser, ParserWeights
from lampd.understand.tokens import Vocabulary

_REMARK = re.compile(r"(I|We|He|She|They|The|It|That)\b.{,40}\.")


@dataclass(frozen=True)
class Recipe:
    corpus: Path = examples.REQUESTS
    out: Path = ADAPTERS
    held_out: Sequence[str] = ("home-workers-and-hosts",)
    """Writers' files. With none, the calibration of `start` or of the shipped parser is kept."""
    start: Path | None = None
    """An earlier run's file to go on from."""
    epochs: int = 10
    rate: float = 2e-3
    rank: int = 32
    batch_tokens: int = 640
    seed: int = 0


def train(recipe: Recipe, cache: Path) -> None:
    trained_on, held_out = examples.split(recipe.corpus, recipe.held_out)
    exact = [examples.EXACT] if recipe.corpus == examples.REQUESTS else []
    manual = examples.annotated([*exact, *filter(examples.is_manual, trained_on)])
    lines = examples.annotated([file for file in trained_on if not examples.is_manual(file)])
    if not lines:
        raise BadInput(f"No writer's lines are left to train on in {recipe.corpus}.")
    print(f"{len(lines) + len(manual)} lines. Held out: {' '.join(f.name for f in held_out)}")
    tensors = _fit(recipe, cache, lines, manual)
    if unseen := examples.annotated(held_out):
        parser = _parser(_packed({**tensors, **evaluation.UNCALIBRATED}), cache)
        calibration = evaluation.calibrate(parser, unseen)
    else:
        earlier = load_file(recipe.start or ADAPTERS)
        calibration = {name: earlier[name] for name in evaluation.UNCALIBRATED}
    recipe.out.write_bytes(_packed({**tensors, **calibration}))


def evaluate(recipe: Recipe, cache: Path, misses: Path | None) -> None:
    """Through the 8-bit model that the lamp runs."""
    trained_on, held_out = examples.split(recipe.corpus, recipe.held_out)
    parser = _parser(recipe.out.read_bytes(), cache)
    missed = []
    for name, files in (
        ("Manual", [*filter(examples.is_manual, trained_on)]),
        ("Held out", held_out),
    ):
        if lines := examples.annotated(files):
            print(f"{name},", "\n".join(evaluation.report(parser, lines)))
            missed += [f"# {name}", *evaluation.misses(parser, lines)] if misses else []
    if misses:
        misses.write_text("\n".join(missed) + "\n", "utf-8")


def epochs(
    lines: Sequence[Line], manual: Sequence[Line], random: Random
) -> Iterator[list[Example]]:
    """Each has every line, varied anew, and a fresh draw from the other sources."""
    variation = Variation([*lines, *manual], random)
    wishes, talk, praise = examples.wishes(), examples.other_talk(), examples.praise()

    remarks = [text for text in (text_of(one.clauses) for one in talk) if _REMARK.fullmatch(text)]

    def some(source: list[Example], share: float) -> list[Example]:
        return random.sample(source, min(len(source), round(share * len(lines))))

    while True:
        made = [*variation.joined(len(lines) // 10)]
        made += [variation.long_look() for _ in range(len(lines) // 300)]
        made += variation.after_remarks(remarks, len(lines) // 30)
        names = [*map(Example, variation.values.names_in_frames())]
        drawn = [*some(names, 0.08), *some(wishes, 0.05), *some(talk, 0.1), *some(praise, 0.005)]
        varied = map(variation.varied, [*map(Example, (*lines, *manual, *made)), *drawn])
        # The manual's sentences are promises, so they come once more, just as they are written.
        yield [*varied, *map(Example, manual)]


def _fit(recipe: Recipe, cache: Path, lines: list[Line], manual: list[Line]) -> Tensors:
    from lampd.training.parser.network import Network

    base = ParserWeights(cache).base
    base.fetch()
    vocabulary, decoder = Vocabulary(base.tokenizer_file), Decoder(OPERATIONS, ROLES)
    random = Random(recipe.seed)
    groups = []
    for _, epoch in zip(range(recipe.epochs), epochs(lines, manual, random), strict=False):
        encoded = (encode(example, vocabulary, decoder) for example in epoch)
        groups += grouped(encoded, recipe.batch_tokens, random)
    network = Network(read_weights(base.model_file), decoder, rank=recipe.rank, seed=recipe.seed)
    if recipe.start:
        network.start_from(load_file(recipe.start))
    batches = (batch_of(group, decoder) for group in groups)
    started_s, losses = time.monotonic(), []
    for step, loss in enumerate(network.fit(batches, len(groups), recipe.rate), 1):
        losses.append(loss)
        if step % 100 == 0 or step == len(groups):
            spent_s = time.monotonic() - started_s
            print(
                f"Step {step} of {len(groups)}: loss {np.mean(losses[-100:]):.3f}, "
                f"{sum(map(len, groups[:step])) / spent_s:.0f} lines a second, "
                f"{spent_s * (len(groups) / step - 1):.0f} s to go",
                flush=True,
            )
    return network.adapters()


def _packed(tensors: Tensors) -> bytes:
    """The file names its labels, so it still loads after an operation or a role is added."""
    labels = json.dumps({"operations": OPERATIONS, "roles": ROLES})
    halves = {name: np.ascontiguousarray(values, np.float16) for name, values in tensors.items()}
    return bytes(save(halves, {"labels": labels}))


def _parser(adapters: bytes, cache: Path) -> Parser:
    """Joined in a scratch folder, so that trials leave the lamp's cache alone."""
    with tempfile.TemporaryDirectory() as scratch:
        weights = ParserWeights(Path(scratch), Path(scratch, "adapters"))
        weights.adapters.write_bytes(adapters)
        base = ParserWeights(cache).base
        base.fetch()
        shutil.copytree(base.folder, weights.base.folder)
        weights.fetch()
        return Parser(weights)
