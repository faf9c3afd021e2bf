"""Times requests to a usual lamp and to one with ten times the scenes, journal or saved scenes.

The two lamps take turns. Means are compared, so that a few slow requests count in full.
"""

import asyncio
import contextlib
import json
import statistics
import tempfile
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from random import Random
from typing import NamedTuple

import numpy as np

from benchmarks import long_journal
from lampd.bench.clips import lamp_requests
from lampd.bench.own_daemon import OwnDaemon, without_ollama
from lampd.bench.suite import Cell, Findings, Options, Table, named, progress
from lampd.bench.timing import time_ms
from lampd.daemon.assembly import (
    build_classifier,
    build_composer,
    build_ollama,
    build_scenes,
    embedding_weights,
)
from lampd.daemon.history import History
from lampd.daemon.pipeline import Pipeline
from lampd.inference.embeddings import Embedder, Vectors
from lampd.lamp.saved_scenes import MAX_SAVED
from lampd.looks.scenes import Scenes
from lampd.looks.search import LookSearch, texts_to_embed
from lampd.understand.parser import Parser, ParserWeights

_COPY_SUFFIXES = ("ka", "lo", "mi", "nu", "pe", "ro", "su", "ti", "vo")
_ROUNDS = 3
_COLUMNS = ("Usual, ms", "With ten times, ms")


class _MeasuredLamp(NamedTuple):
    size: int
    ask: Callable[[str], object]


class _EmbedderOfCopies(Embedder):
    """Gives each copy its original's vector, since embedding them would take a Pi many minutes."""

    originals: Sequence[str] = ()

    def embed_kept(self, texts: Sequence[str], shelf: str = "") -> Vectors:
        known = dict(zip(self.originals, super().embed_kept(self.originals), strict=True))
        return np.array([known[t if t in known else t.rpartition(" ")[0]] for t in texts])


def measure(options: Options) -> Findings:
    texts = lamp_requests(quick=options.quick)
    figures: dict[str, float] = {}
    rows: list[Sequence[Cell]] = []
    for name, lamp_with in (
        ("scenes", _lamp_with_scenes),
        ("journal", _lamp_with_journal),
        ("saved", _lamp_with_saved),
    ):
        with lamp_with(options, 1) as usual, lamp_with(options, 10) as grown:
            usual_ms, grown_ms = _take_turns([usual, grown], texts, name)
        figures[f"ten_times_{name}_ratio"] = ratio = grown_ms / usual_ms
        rows.append((f"{name}: {usual.size:,} and {grown.size:,}", usual_ms, grown_ms, ratio))
    table = Table(
        "A request, as the lamp grows", ("What grows", *_COLUMNS, "Ratio"), rows, _COLUMNS
    )
    return Findings(figures=named("latency", figures), tables=[table])


def _take_turns(lamps: Sequence[_MeasuredLamp], texts: Sequence[str], what: str) -> list[float]:
    times_ms: dict[_MeasuredLamp, list[float]] = {lamp: [] for lamp in lamps}
    for round_number in progress(range(_ROUNDS + 1), f"ten times the {what}", "round"):
        for text in texts:
            for lamp in lamps if round_number % 2 else reversed(lamps):
                times_ms[lamp].append(time_ms(lamp.ask, text))
    # The first round fills the caches.
    return [statistics.mean(times[len(texts) :]) for times in times_ms.values()]


@contextlib.contextmanager
def _lamp_with_scenes(options: Options, times: int) -> Iterator[_MeasuredLamp]:
    """Builds the lamp in this process, since a daemon has only the scenes that it ships with."""
    settings, shipped = options.settings, build_scenes()
    written = {
        scene.name + ending: {
            "steps": scene.steps,
            "names": [name + ending for name in scene.names],
            "cues": scene.cues,
            "loop": scene.loop,
        }
        for ending in ("", *(f" {copy}" for copy in _COPY_SUFFIXES[: times - 1]))
        for scene in shipped
    }
    with tempfile.TemporaryDirectory(prefix="lampd-bench-") as folder:
        Path(folder, "all.yaml").write_bytes(json.dumps(written, ensure_ascii=False).encode())
        composer = build_composer(settings, Scenes(Path(folder)))
    if (parser_weights := ParserWeights(settings.cache_dir)).are_ready():
        composer.understander.parser = Parser(parser_weights)
    if (weights := embedding_weights(settings)).are_ready():
        embedder = _EmbedderOfCopies(weights)
        embedder.originals = texts_to_embed(shipped, composer.looks.pictures)
        composer.looks.search = LookSearch(embedder, composer.looks.scenes, composer.looks.pictures)
    classifier = build_classifier(settings, build_ollama(settings), asks_model=False)
    pipeline = Pipeline(composer, classifier, None, History())
    with asyncio.Runner() as runner:
        yield _MeasuredLamp(len(composer.looks.scenes), lambda text: runner.run(pipeline.ask(text)))


@contextlib.contextmanager
def _lamp_with_journal(options: Options, times: int) -> Iterator[_MeasuredLamp]:
    rows = times * (100 if options.quick else 10_000)
    with (
        long_journal.state_folder(options.settings, rows, Random(rows)) as folder,
        without_ollama(options.settings, folder, LAMPD_JOURNAL_ROWS=rows) as daemon,
    ):
        yield _loaded(daemon, rows)


@contextlib.contextmanager
def _lamp_with_saved(options: Options, times: int) -> Iterator[_MeasuredLamp]:
    """Starts a daemon with saved scenes, and leaves room for one that a request may save."""
    count = times * MAX_SAVED // 10 - 1
    programs = (scene.program.to_dict() for scene in build_scenes().all[:count])
    scenes = [{"name": f"nook{n}", "program": program} for n, program in enumerate(programs)]
    with without_ollama(options.settings) as daemon:
        yield _loaded(daemon, daemon.post("/saved/import", scenes)["imported"])


def _loaded(daemon: OwnDaemon, size: int) -> _MeasuredLamp:
    daemon.until_loaded()
    return _MeasuredLamp(size, lambda text: daemon.say(text, wait=False))
