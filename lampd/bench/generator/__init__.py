"""Times and scores a lamp model's programs, in the compact form beside the full one."""

import asyncio
import contextlib
import statistics
import time
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from lampd.bench.borrowed_ollama import BorrowedOllama, borrow_ollama, lamp_model
from lampd.bench.confidence_intervals import as_figures, percent_of
from lampd.bench.generator.cases import GeneratorCase, read_cases
from lampd.bench.generator.judging import CHECKS, judge
from lampd.bench.suite import Cell, Findings, Options, Table, named, progress
from lampd.daemon.assembly import build_composer, load_models_if_there, prompt_folders
from lampd.daemon.composer import Composer
from lampd.daemon.session import Session
from lampd.errors import Unavailable
from lampd.inference.conversation import Conversation, ConversationTurn
from lampd.inference.ollama import ChatAnswer
from lampd.lamp.reading import NeedsModel
from lampd.looks.model.answer_repair import read_answer
from lampd.looks.model.forms import Followup, ModelForms, minified
from lampd.looks.model.generator import Generator
from lampd.looks.wish import Wish
from lampd.understand.intent.quick_tiers import QuickTiers

_FORMS: tuple[Literal["compact", "full"], ...] = ("compact", "full")
_COSTS = {"median_tokens": "Tokens", "median_s": "Median, s", "tokens_per_s": "Tokens a second"}
_AS_ASKED = "All as asked, %"


class Attempt(NamedTuple):
    seconds: float
    answer: ChatAnswer | None
    """The model's answer, or None if it came too late."""
    is_valid: bool
    outcomes: dict[str, bool]


def measure(options: Options) -> Iterator[Findings]:
    settings = options.settings
    composer = build_composer(settings.model_copy(update={"generator": "always"}))
    with contextlib.suppress(Unavailable):  # the daemon goes on without embeddings too
        load_models_if_there(settings, composer)
    # A Pi takes minutes over even three programs in each form, so more must be asked for.
    cases = read_cases(quick=options.quick or not options.models)
    rows: list[list[Cell]] = []
    with asyncio.Runner() as runner:
        for model in options.models or [runner.run(lamp_model(settings))]:
            try:
                with borrow_ollama(runner, settings.ollama_url, model) as borrowed:
                    for form in _FORMS:
                        forms = ModelForms(prompt_folders(settings), form, composer.looks.pictures)
                        generator = Generator(borrowed, forms, timeout_s=settings.model_timeout_s)
                        attempts = [
                            runner.run(_attempt(case, composer, generator, borrowed))
                            for case in progress(cases, f"{model} {form}", "program")
                        ]
                        figures, row = _summary(attempts)
                        rows.append([f"{model} {form}", *row])
                        yield Findings(
                            figures=named(f"generator.{model}.{form}", figures),
                            models={f"generator.{model}": model},
                        )
            except Unavailable as missing:
                if not options.models:
                    raise
                yield Findings(skipped={f"generator.{model}": str(missing)})
    if rows:
        yield Findings(figures={"generator.cases": len(cases)}, tables=[_table(rows, len(cases))])


async def _attempt(
    case: GeneratorCase, composer: Composer, generator: Generator, borrowed: BorrowedOllama
) -> Attempt:
    opened, followup = NeedsModel(Wish(case.text)), None
    if case.running:
        running = read_answer(minified({"name": case.after, "steps": [case.running]}), case.after)
        followup = Followup(running, Conversation((ConversationTurn(case.after),)))
    elif isinstance(
        read := Session(composer, QuickTiers(None, None)).ask(case.text).read, NeedsModel
    ):
        opened = read  # This includes the nearest scenes, as the daemon's question would.
    started_s = time.perf_counter()
    generated = await generator.generate(opened, followup, borrowed.lamp_model)
    seconds = time.perf_counter() - started_s
    answer = next(iter(borrowed.take_answers()), None)
    program = generated.compiled.program if generated.compiled and generated.is_good else None
    return Attempt(
        seconds, answer, program is not None, judge(case, program, followup and followup.running)
    )


def _summary(attempts: Sequence[Attempt]) -> tuple[dict[str, float], list[Cell]]:
    figures = {"median_s": statistics.median(attempt.seconds for attempt in attempts)}
    if answers := [attempt.answer for attempt in attempts if attempt.answer]:
        figures["median_tokens"] = statistics.median(answer.written_tokens for answer in answers)
    if writing_s := sum(answer.writing_s for answer in answers):
        figures["tokens_per_s"] = sum(answer.written_tokens for answer in answers) / writing_s
    figures["timeouts"] = len(attempts) - len(answers)
    figures["valid_percent"] = percent_of([attempt.is_valid for attempt in attempts]).value
    for check in CHECKS:
        if outcomes := [each.outcomes[check] for each in attempts if check in each.outcomes]:
            figures[f"{check}_percent"] = percent_of(outcomes).value
    as_asked = percent_of([all(attempt.outcomes.values()) for attempt in attempts])
    shown = (*_COSTS, *(f"{name}_percent" for name in ("valid", *CHECKS)))
    return figures | as_figures("as_asked", as_asked), [*map(figures.get, shown), as_asked]


def _table(rows: list[list[Cell]], cases: int) -> Table:
    checks = ("Valid, %", "Colour, %", "Motion, %", "Duration, %", "Follow-up, %")
    return Table(
        "Programs from the lamp model",
        ["Model and form", *_COSTS.values(), *checks, _AS_ASKED],
        rows,
        chart=["Valid, %", _AS_ASKED],
        note=f"{cases} model-written requests. Valid is whole, readable and not dark; a program "
        "that is not fails every check.",
    )
