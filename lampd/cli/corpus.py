"""``lampd corpus`` extracts, ingests, generates and augments training data."""

import asyncio
import contextlib
import hashlib
from argparse import Namespace
from collections import Counter
from collections.abc import AsyncIterator, Callable, Iterator
from pathlib import Path

from tqdm import tqdm

from lampd.cli.common import present, refuse_overwriting, settings_for
from lampd.cli.history import opened_journal
from lampd.daemon.assembly import build_ollama, prompt_folders
from lampd.errors import BadInput, Unavailable
from lampd.inference.prompts import read_prompt
from lampd.training.corpus import CorpusLine, as_json, read_corpus, read_lines, write_lines
from lampd.training.merging import extracted, key_of, merged
from lampd.training.teacher import MAX_PARAPHRASES, Teacher
from lampd.understand.distilled.slot import ROLES

_GIVE_UP_AFTER = 3


def extract(args: Namespace) -> None:
    with opened_journal(settings_for(args)) as journal:
        lines = extracted(journal)
    if args.out is None:
        present(
            args, [line.model_dump(exclude_defaults=True) for line in lines], *map(as_json, lines)
        )
        return
    write_lines(args.out, lines)
    corrected = sum(line.corrected for line in lines)
    result = {"out": str(args.out), "lines": len(lines), "corrected": corrected}
    present(
        args, result, f"Wrote {len(lines)} requests to {args.out}, {corrected} with your label."
    )


def ingest(args: Namespace) -> None:
    given = [line for path in args.files for line in read_lines(path)]
    lines, dropped = merged(given, balance=not args.no_balance)
    if not lines:
        raise BadInput("No labelled line is left. `lampd corpus generate` adds labels.")
    write_lines(args.out, lines)
    _report(args, lines, dropped)


def generate(args: Namespace) -> None:
    given = [line for path in args.files for line in read_lines(path) if key_of(line)]
    labels = [label.strip() for label in (args.labels or "").split(",") if label.strip()]
    if args.labels is not None and len(set(labels)) < 2:
        raise BadInput("--labels needs two or more, such as --labels QUESTION,ORDER.")
    guide = read_prompt([args.guide.parent], args.guide.name).text if args.guide else ""
    if not labels:
        labels = list(ROLES[args.role].classes)
        folders = prompt_folders(settings_for(args))
        guide = guide or read_prompt(folders, f"{args.role}-guide.txt").text
    dropped = {"unsure": 0, "unanswered": 0}

    async def label_all(done: list[CorpusLine], add: Callable[[CorpusLine], None]) -> None:
        known = {(key_of(line), line.after) for line in done}
        waiting = [line for line in given if (key_of(line), line.after) not in known]
        async with _teacher(args, "labelling-prompt.txt") as teacher:
            for line in tqdm(waiting, unit=" lines", disable=not waiting):
                answer = line if line.label else await teacher.labelled(line, labels, guide)
                if answer is None:
                    dropped["unanswered"] += 1
                elif not line.label and (answer.confidence or 0) < args.min_confidence:
                    dropped["unsure"] += 1
                else:
                    add(answer)

    with _appending_to_out(args) as (lines, add):
        asyncio.run(label_all(lines, add))
    _report(args, lines, dropped)


def augment(args: Namespace) -> None:
    if args.count > MAX_PARAPHRASES:
        raise BadInput(f"--count can be {MAX_PARAPHRASES} at most.")
    given = [
        line.model_copy(update={"group": line.group or _group_of(line)})
        for line in read_corpus(*args.files)
    ]
    dropped = {"duplicates": 0, "unanswered": 0}

    async def add_to_all(done: list[CorpusLine], add: Callable[[CorpusLine], None]) -> None:
        finished = set(map(key_of, done))
        waiting = [line for line in given if key_of(line) not in finished]
        known = finished | set(map(key_of, given))
        async with _teacher(args, "paraphrase-prompt.txt") as teacher:
            for number, line in enumerate(tqdm(waiting, unit=" lines", disable=not waiting), 1):
                others = await teacher.paraphrased(line, args.count)
                dropped["unanswered"] += not others
                if dropped["unanswered"] == min(len(waiting), _GIVE_UP_AFTER) == number:
                    raise Unavailable("The model writes no paraphrases.", "Try another --model.")
                add(line)
                for other in others:
                    if key_of(other) in known:
                        dropped["duplicates"] += 1
                    else:
                        known.add(key_of(other))
                        add(other)

    with _appending_to_out(args) as (lines, add):
        asyncio.run(add_to_all(lines, add))
    _report(args, lines, dropped)


def _group_of(line: CorpusLine) -> str:
    return hashlib.sha256(key_of(line).encode()).hexdigest()[:12]


@contextlib.asynccontextmanager
async def _teacher(args: Namespace, prompt_name: str) -> AsyncIterator[Teacher]:
    settings = settings_for(args)
    prompt = read_prompt(prompt_folders(settings), prompt_name)
    async with contextlib.aclosing(build_ollama(settings)) as ollama:
        yield Teacher(ollama, args.model or settings.classifier_model, prompt)


@contextlib.contextmanager
def _appending_to_out(
    args: Namespace,
) -> Iterator[tuple[list[CorpusLine], Callable[[CorpusLine], None]]]:
    """Yields the lines already in --out, and a function that adds one.

    A model takes hours, so each line is written at once.
    """
    out: Path = args.out
    refuse_overwriting(out, *args.files)
    lines = read_lines(out) if out.is_file() else []
    write_lines(out, lines)
    with out.open("a", encoding="utf-8") as file:

        def add(line: CorpusLine) -> None:
            lines.append(line)
            print(as_json(line), file=file, flush=True)

        yield lines, add


def _report(args: Namespace, lines: list[CorpusLine], dropped: dict[str, int]) -> None:
    sizes = Counter(str(line.label) for line in lines)
    summary = ", ".join(f"{size} {label}" for label, size in sorted(sizes.items()))
    reasons = ", ".join(f"{n} {why.replace('_', ' ')}" for why, n in dropped.items() if n)
    present(
        args,
        {"out": str(args.out), "lines": len(lines), "labels": sizes, "dropped": dropped},
        f"{args.out} holds {summary or 'no lines'}." + (f" Dropped: {reasons}." if reasons else ""),
    )
