"""Runs the review.

Each batch is stored once it is labelled, so a run can be stopped at any time.
"""

import asyncio
import math
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NoReturn, TypeVar

from tqdm import tqdm

from lampd.errors import Busy, Unavailable
from lampd.inference.ollama import ChatAnswer, Ollama, full_name, missing_model
from lampd.inference.prompts import Prompt
from lampd.store.labels import Labels
from lampd.training.questions import OfflineQuestion, ask
from lampd.training.review.examples import Examples, vote
from lampd.training.review.items import ReviewItem
from lampd.training.review.question import labellings_in, question_on

_MAX_BATCH = 5
_VOTES_STORED_TOGETHER = 100
_MAX_ATTEMPTS = 2
_LOOK_EVERY_S = 0.25
_GIVE_UP_AFTER_S = 1800

Thing = TypeVar("Thing")


def in_batches(things: Sequence[Thing], most: int) -> list[Sequence[Thing]]:
    """Splits things into batches of nearly equal size.

    With `most` at 5, no batch is under 3 unless there are fewer than 3 things.
    """
    count = math.ceil(len(things) / most)
    return [things[i * len(things) // count : (i + 1) * len(things) // count] for i in range(count)]


@dataclass
class Progress:
    voted: int = 0
    decided: int = 0
    """How many requests the model has labelled."""
    left: int = 0
    """How many requests are left for the model on a later run."""
    tokens: int = 0
    stopped: str | None = None
    """Why the model was not asked about them all."""


class Review:
    def __init__(self, items: Sequence[ReviewItem], examples: Examples, labels: Labels) -> None:
        self.progress = Progress()
        self._items = items
        self._examples = examples
        self._labels = labels

    def vote(self) -> None:
        """Labels by vote every request that has no label from these examples yet."""
        runs, digest = self._labels.runs(), self._examples.digest
        waiting = [item for item in self._items if not runs.get(item.id, "").startswith(digest)]
        with _bar("Nearest examples", waiting) as bar:
            for batch in in_batches(waiting, _VOTES_STORED_TOGETHER):
                votes = {item.id: vote(self._examples.nearest(item.text)) for item in batch}
                self._labels.add(f"{digest} neighbours", votes)
                self.progress.voted += len(batch)
                bar.update(len(batch))

    async def decide(
        self, ollama: Ollama, model: str, prompt: Prompt, *, budget: int, in_use: Callable[[], bool]
    ) -> None:
        """Has the model label the requests that it has not yet labelled, the newest first.

        `in_use` may block.
        """
        run, runs = f"{self._examples.digest} {full_name(model)}", self._labels.runs()
        waiting = [item for item in reversed(self._items) if runs.get(item.id) != run]
        progress = self.progress
        progress.left = len(waiting)
        try:
            if waiting and full_name(model) not in await ollama.installed():
                raise missing_model(model)
            with _bar(model, waiting) as bar:
                for _ in range(_MAX_ATTEMPTS):
                    batches, waiting = in_batches(waiting, _MAX_BATCH), []
                    for planned in batches:
                        batch = [item for item in planned if self._labels.is_wanted(item.id)]
                        progress.left -= len(planned) - len(batch)
                        if not batch:
                            continue
                        question = question_on(batch, self._examples, prompt)
                        answer = await self._answer(ollama, model, question, budget, in_use, bar)
                        found = labellings_in(answer.text, batch, self._examples.categories, model)
                        self._labels.add(run, found)
                        waiting += [item for item in batch if item.id not in found]
                        progress.decided += len(found)
                        progress.left -= len(found)
                        bar.update(len(found))
            if waiting:
                progress.stopped = f"{model} twice gave no usable answer on {len(waiting)} of them."
        except (Unavailable, Busy) as reason:
            progress.stopped = str(reason)

    async def _answer(
        self,
        ollama: Ollama,
        model: str,
        question: OfflineQuestion,
        budget: int,
        in_use: Callable[[], bool],
        bar: "tqdm[NoReturn]",
    ) -> ChatAnswer:
        """Asks the model, and drops the call to try again later if someone uses the lamp.

        Ollama answers only one call at a time.
        """
        while True:
            if self.progress.tokens + question.most_tokens > budget:
                needed = question.most_tokens
                cure = "Run it again to go on" if needed <= budget else f"One call needs {needed}"
                raise Busy(f"The budget of {budget} tokens is used up. {cure}.")
            await _wait_for_quiet(in_use, bar)
            call = asyncio.create_task(ask(ollama, model, question))
            try:
                while not (call.done() or await asyncio.to_thread(in_use)):
                    await asyncio.wait([call], timeout=_LOOK_EVERY_S)
                answer = call.result() if call.done() else None
            finally:
                call.cancel()
            self.progress.tokens += (answer and answer.tokens) or question.most_tokens
            if answer:
                return answer


async def _wait_for_quiet(in_use: Callable[[], bool], bar: "tqdm[NoReturn]") -> None:
    give_up_s = time.monotonic() + _GIVE_UP_AFTER_S
    while await asyncio.to_thread(in_use):
        if time.monotonic() > give_up_s:
            raise Busy("The lamp has been in use for half an hour. Run it again later.")
        bar.set_postfix_str("waiting while the lamp is in use")
        await asyncio.sleep(_LOOK_EVERY_S)
    bar.set_postfix_str("", refresh=False)


def _bar(what: str, items: Sequence[ReviewItem]) -> "tqdm[NoReturn]":
    return tqdm(desc=what, total=len(items), unit=" requests", disable=not items)
