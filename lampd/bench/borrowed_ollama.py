"""Borrows an Ollama that a daemon may be using too, and leaves the same models loaded as before."""

import asyncio
import contextlib
from collections.abc import Iterator, Sequence
from typing import Any

import psutil

from lampd.daemon.assembly import build_ollama
from lampd.errors import Unavailable
from lampd.inference.ollama import (
    FOR_EVER,
    ChatAnswer,
    LoadedModel,
    ModelRoles,
    Ollama,
    full_name,
    missing_model,
)
from lampd.settings import Settings, is_loopback

# Should the bench be killed, Ollama drops its model after this long.
_OWN_IDLE_S = 60
_CLOCK_SLACK_S = 30
_MEMORY_PER_FILE_BYTE = 1.2


class BorrowedOllama(Ollama):
    """A client with one model in both roles.

    It records the outcome of each call, which the classifier and the generator do not report.
    """

    def __init__(self, url: str, model: str) -> None:
        roles = ModelRoles(lamp=model, classifier=model, lamp_idle_s=None, classifier_idle_s=0)
        super().__init__(url, roles)
        self._calls: list[ChatAnswer | Unavailable | None] = []

    async def chat(self, model: str, messages: Sequence[dict[str, str]], **how: Any) -> ChatAnswer:
        self._calls.append(None)
        try:
            answer = self._calls[-1] = await super().chat(model, messages, **how)
        except Unavailable as failure:
            self._calls[-1] = failure
            raise
        return answer

    def take_answers(self) -> list[ChatAnswer | None]:
        """Returns the answers since the last call, with None for one that came too late.

        Raises `Unavailable` if Ollama failed, since that is no answer of the model's.
        """
        calls, self._calls = self._calls, []
        answers = []
        for call in calls:
            if isinstance(call, Unavailable):
                raise call
            answers.append(call)
        return answers

    def _keep_alive_s(self, model: str) -> None:
        """Sends no keep-alive time, since any number would replace the one that a daemon set."""


@contextlib.contextmanager
def borrow_ollama(runner: asyncio.Runner, url: str, model: str) -> Iterator[BorrowedOllama]:
    """Loads the model and yields a client.

    It raises `Unavailable` if the model cannot be loaded, and never pulls it.
    """
    borrowed, name = BorrowedOllama(url, model), full_name(model)
    try:
        sizes = runner.run(borrowed.sizes())
        if name not in sizes:
            raise missing_model(model)
        found = runner.run(borrowed.resident())
        if found and name not in found and _is_local(borrowed.address.host):
            _check_room(model, sizes[name], list(found))
        try:
            runner.run(borrowed.keep(model, None))
            # A second name for weights that are already loaded shares their memory, and is not
            # listed.
            if name not in found and name in runner.run(borrowed.resident()):
                runner.run(borrowed.keep(model, _OWN_IDLE_S))
            yield borrowed
        finally:
            with contextlib.suppress(Unavailable):  # a server that has gone holds nothing
                runner.run(_restore_loaded_models(borrowed, model, found))
    finally:
        runner.run(borrowed.aclose())


async def lamp_model(settings: Settings) -> str:
    async with contextlib.aclosing(build_ollama(settings)) as ollama:
        return await ollama.choose_lamp_model()


def _is_local(host: str) -> bool:
    return is_loopback(host) or host in ("0.0.0.0", "::")


def _check_room(model: str, size_bytes: int, loaded: Sequence[str]) -> None:
    if size_bytes * _MEMORY_PER_FILE_BYTE > psutil.virtual_memory().available:
        raise Unavailable(
            f"Loading {model} would push {', '.join(loaded)} out of memory.",
            f"Stop the daemon and run `ollama stop {loaded[0]}` first.",
        )


async def _restore_loaded_models(
    borrowed: BorrowedOllama, model: str, found: dict[str, LoadedModel]
) -> None:
    now, name = await borrowed.resident(), full_name(model)
    # If the model is to stay longer than the bench asked, a daemon has begun to use it meanwhile.
    if name in now.keys() - found and now[name].stays_s <= _OWN_IDLE_S + _CLOCK_SLACK_S:
        await borrowed.keep(model, 0)
    for pushed_out in found.keys() - now:
        if found[pushed_out].is_kept_for_ever:
            await borrowed.keep(pushed_out, FOR_EVER)
