"""``lampd review`` labels the requests of the journal, or of a file, by what they ask for."""

import asyncio
import contextlib
import functools
import hashlib
import os
from argparse import Namespace
from collections.abc import Iterable, Iterator
from pathlib import Path

from lampd.cli.client import is_in_use
from lampd.cli.common import present, settings_for
from lampd.cli.history import badges, category_lines, opened_journal, printable
from lampd.daemon.assembly import build_ollama, embedding_weights, prompt_folders
from lampd.files import MODELS
from lampd.inference.embeddings import Embedder
from lampd.inference.prompts import read_prompt
from lampd.settings import Settings
from lampd.store.database import Database
from lampd.store.labels import Labels
from lampd.store.schema import JOURNAL
from lampd.training.corpus import CorpusLine, read_corpus, read_lines
from lampd.training.review.examples import Examples
from lampd.training.review.items import ReviewItem, with_neighbours
from lampd.training.review.run import Progress, Review

_FILES_REMEMBERED = 10


def review(args: Namespace) -> None:
    os.nice(10)  # the lamp's frames and Whisper come first
    settings = settings_for(args)
    if args.requests:
        _review_file(args, settings, read_lines(args.requests))
        return
    with opened_journal(settings) as journal:
        items = (ReviewItem(request.id, request.text, request.showing) for request in journal)
        progress = _label(args, settings, items, journal.labels)
        summary = journal.categories()
        lines = category_lines(journal, summary)
        present(args, vars(progress) | summary, *lines, _outcome(progress))


def _review_file(args: Namespace, settings: Settings, lines: list[CorpusLine]) -> None:
    with _labels_for(lines, settings.cache_dir / "reviews") as labels:
        items = (ReviewItem(index, line.text) for index, line in enumerate(lines))
        progress = _label(args, settings, items, labels)
        found = [(line, label) for index, line in enumerate(lines) if (label := labels.of(index))]
    result = vars(progress) | {
        "skipped": len(lines) - len(found),
        "requests": [{"text": line.text} | label.to_dict() for line, label in found],
    }
    report = [printable(f'"{line.text}"  {badges(label)}') for line, label in found]
    if agreed := [
        line.label.casefold() == label.primary.category.casefold()
        for line, label in found
        if line.label
    ]:
        result["accuracy"] = sum(agreed) / len(agreed)
        report.append(f"{sum(agreed)} of {len(agreed)} agree with the file's own labels.")
    present(args, result, *report, _outcome(progress))


@contextlib.contextmanager
def _labels_for(lines: list[CorpusLine], folder: Path) -> Iterator[Labels]:
    """Opens the labels stored for these texts, so that a second run resumes the first."""
    digest = hashlib.sha256(repr([line.text for line in lines]).encode()).hexdigest()[:16]
    with contextlib.closing(Database(folder / f"{digest}.sqlite3", JOURNAL)) as database:
        yield Labels(database, of_requests=False)
    for old in sorted(folder.glob("*.sqlite3"), key=os.path.getmtime)[:-_FILES_REMEMBERED]:
        old.unlink(missing_ok=True)


def _label(
    args: Namespace, settings: Settings, given: Iterable[ReviewItem], labels: Labels
) -> Progress:
    lines = read_corpus(args.examples or MODELS / "corpus" / "review-examples.jsonl")
    prompt = read_prompt(prompt_folders(settings), "review-prompt.txt", needs=["categories"])
    items = list(with_neighbours(given))
    if not items:
        return Progress()
    weights = embedding_weights(settings)
    weights.fetch()
    examples = Examples(lines, Embedder(weights), shelf="given" if args.examples else "examples")
    run = Review(items, examples, labels)
    run.vote()

    async def decide() -> None:
        async with contextlib.aclosing(build_ollama(settings)) as ollama:
            model = args.model or settings.classifier_model
            in_use = functools.partial(is_in_use, settings)
            await run.decide(ollama, model, prompt, budget=args.budget, in_use=in_use)

    if not args.no_model:
        asyncio.run(decide())
    return run.progress


def _outcome(progress: Progress) -> str:
    done = f"The neighbours voted on {progress.voted}, and the model decided {progress.decided}"
    left = f"\n{progress.left} wait for the model. {progress.stopped}" if progress.left else ""
    return f"{done}{f' in {progress.tokens} tokens' if progress.tokens else ''}.{left}"
