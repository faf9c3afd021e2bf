"""Trains the parser's adapters, and scores them on writers that were held out."""

import json
import re
import shutil
import tempfile
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product
from pathlib import Path
from random import Random

import numpy as np
from safetensors import safe_open
from safetensors.numpy import load_file, save

from lampd.errors import BadInput
from lampd.inference.tuned_encoder import Tensors, read_weights
from lampd.training.parser import evaluation, examples
from lampd.training.parser.batches import batch_of, encode, grouped
from lampd.training.parser.context_odds import context_odds, in_context
from lampd.training.parser.examples import Example, Line
from lampd.training.parser.variation import Variation
from lampd.understand.annotation import ROLES, text_of
from lampd.understand.context import CUES
from lampd.understand.decoding import Decoder
from lampd.understand.operations import OPERATIONS
from lampd.understand.parser import ADAPTERS, Parser, ParserWeights
from lampd.understand.tokens import Vocabulary

_REMARK = re.compile(r"(I|We|He|She|They|The|It|That)\b.{,40}\.")


@dataclass(frozen=True)
class Recipe:
    corpus: Path = examples.REQUESTS
    out: Path = ADAPTERS
    held_out: Sequence[str] = ("evenings-in-america",)
    """Writers' files, to score on."""
    start: Path | None = None
    """An earlier run's file to go on from."""
    new: Sequence[str] = ()
    """Writers that `start` has not seen. An epoch repeats these, with a quarter of the rest."""
    epochs: int = 6
    rate: float = 2e-3
    rank: int = 48
    batch_tokens: int = 640
    seed: int = 0


def train(recipe: Recipe, cache: Path) -> None:
    trained_on, held_out = examples.split(recipe.corpus, recipe.held_out)
    exact = [examples.EXACT] if recipe.corpus == examples.REQUESTS else []
    manual = examples.annotated([*exact, *filter(examples.is_manual, trained_on)])
    lines = examples.annotated([file for file in trained_on if not examples.is_manual(file)])
    lines = [*dict.fromkeys(lines)]  # many writers say "off"
    if not lines:
        raise BadInput(f"No writer's lines are left to train on in {recipe.corpus}.")
    print(f"{len(lines) + len(manual)} lines. Held out: {' '.join(f.name for f in held_out)}")
    new = {*examples.annotated(examples.split(recipe.corpus, recipe.new)[1])} or {*lines}
    known, lines = ([line for line in lines if (line in new) == is_new] for is_new in (False, True))
    drawn = epochs(lines, manual, Random(recipe.seed), known)
    tensors = {**_fit(recipe, cache, drawn), "context_odds": context_odds(trained_on)}
    recipe.out.write_bytes(_packed(tensors))


def evaluate(recipe: Recipe, cache: Path, misses: Path | None) -> None:
    """Through the 8-bit model that the lamp runs."""
    trained_on, held_out = examples.split(recipe.corpus, recipe.held_out)
    parser = _parser(recipe.out, cache)
    missed = []
    for name, files in (
        ("Manual", [*filter(examples.is_manual, trained_on)]),
        ("Held out", held_out),
    ):
        if scored := evaluation.results(parser, [*in_context(files)]):
            print(f"{name},", "\n".join(evaluation.report(scored)))
            missed += [f"# {name}", *evaluation.misses(scored)]
    if misses:
        misses.write_text("\n".join(missed) + "\n", "utf-8")


def epochs(
    new: Sequence[Line], manual: Sequence[Line], random: Random, known: Sequence[Line] = ()
) -> Iterator[list[Example]]:
    """Each has every new line, varied anew, and a fresh draw from the other sources."""
    variation = Variation([*new, *known, *manual], random)
    wishes, talk, praise = examples.wishes(), examples.other_talk(), examples.praise()

    remarks = [text for text in (text_of(one.clauses) for one in talk) if _REMARK.fullmatch(text)]

    def some(source: list[Example], share: float) -> list[Example]:
        return random.sample(source, min(len(source), round(share * len(lines))))

    # A few new lines would be lost among the known ones.
    repeats = max(2, len(known) // 80 // len(new)) if known else 1
    while True:
        lines = [*[*new] * repeats, *random.sample(known, len(known) // 4)]
        made = [*variation.joined(len(lines) // 16)]
        made += [variation.long_look() for _ in range(len(lines) // 600)]
        made += variation.after_remarks(remarks, len(lines) // 60)
        made += variation.cut_short(len(lines) // 40)
        names = [*map(Example, variation.values.names_in_frames())]
        drawn = [*some(names, 0.04), *some(wishes, 0.025), *some(talk, 0.05), *some(praise, 0.002)]
        varied = map(variation.varied, [*map(Example, (*lines, *manual, *made)), *drawn])
        # The manual's sentences are promises, so they come twice more, just as they are written.
        yield [*varied, *map(Example, (*manual, *manual))]


def _fit(recipe: Recipe, cache: Path, drawn: Iterator[list[Example]]) -> Tensors:
    from lampd.training.parser.network import BATCHES_A_STEP, Network

    base = ParserWeights(cache)
    base.download()
    vocabulary, decoder = Vocabulary(base.tokenizer_file), Decoder(OPERATIONS, ROLES)
    random = Random(recipe.seed)
    groups = []
    for _, epoch in zip(range(recipe.epochs), drawn, strict=False):
        encoded = (encode(example, vocabulary, decoder) for example in epoch)
        groups += grouped(encoded, recipe.batch_tokens, random)
    network = Network(read_weights(base.base_file), decoder, rank=recipe.rank, seed=recipe.seed)
    if recipe.start:
        network.start_from(_with_todays_labels(recipe.start))
    steps = [groups[at : at + BATCHES_A_STEP] for at in range(0, len(groups), BATCHES_A_STEP)]
    batches = ([batch_of(group, decoder) for group in step] for step in steps)
    started_s, losses = time.monotonic(), []
    for step, loss in enumerate(network.fit(batches, len(steps), recipe.rate), 1):
        losses.append(loss)
        if step % 100 == 0 or step == len(steps):
            spent_s = time.monotonic() - started_s
            print(
                f"Step {step} of {len(steps)}: loss {np.mean(losses[-100:]):.3f}, "
                f"{sum(map(len, groups[: step * BATCHES_A_STEP])) / spent_s:.0f} lines a second, "
                f"{spent_s * (len(steps) / step - 1):.0f} s to go",
                flush=True,
            )
    return network.adapters()


def _with_todays_labels(file: Path) -> Tensors:
    """An operation or a role that the file does not know starts as a mean of the others."""
    with safe_open(file, "numpy") as opened:
        had = json.loads(opened.metadata()["labels"])
    operations = had["operations"], OPERATIONS
    tags = [[None, *product(roles, ("begins", "goes on"))] for roles in (had["roles"], ROLES)]
    columns = [["start", "weight", *own, *more] for own, more in zip(operations, tags, strict=True)]
    tensors = load_file(file)
    for name, axis, (old, new) in (
        ("head.weight", 0, columns),
        ("head.bias", 0, columns),
        ("head.tag_odds", 0, operations),
        ("head.tag_odds", 1, tags),
        ("head.transitions", 0, tags),
        ("head.transitions", 1, tags),
    ):
        rows = dict(zip(old, np.moveaxis(tensors[name], axis, 0), strict=True))
        mean = tensors[name].mean(axis)
        tensors[name] = np.stack([rows.get(label, mean) for label in new], axis)
    return tensors


def _packed(tensors: Tensors) -> bytes:
    """The file names its labels, so it still loads after an operation or a role is added."""
    labels = json.dumps({"operations": OPERATIONS, "roles": ROLES, "cues": CUES})
    halves = {name: np.ascontiguousarray(values, np.float16) for name, values in tensors.items()}
    return bytes(save(halves, {"labels": labels}))


def _parser(adapters: Path, cache: Path) -> Parser:
    """Joined in a scratch folder, so that trials leave the lamp's cache alone."""
    with tempfile.TemporaryDirectory() as scratch:
        weights = ParserWeights(Path(scratch), adapters)
        base = ParserWeights(cache)
        base.download()
        shutil.copytree(base.folder, weights.folder, ignore=shutil.ignore_patterns("*.onnx"))
        weights.fetch()
        return Parser(weights)
