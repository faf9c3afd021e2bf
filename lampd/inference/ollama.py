"""Talks to the Ollama server: lists its models, keeps the right ones loaded, and asks them."""

import asyncio
import contextlib
import functools
import ssl
import time
from collections.abc import AsyncGenerator, AsyncIterator, Callable, Iterator, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any, NamedTuple, TypeVar, cast

import httpx
import ollama

from lampd.errors import Unavailable
from lampd.inference.bounded_reply import ReplyTooLong, bound_reply

FINE_TUNED_MODEL = "lamp-gemma-v2"
STOCK_MODEL = "gemma3:4b"
FOR_EVER = -1

# Ollama reloads a model whenever these differ from the last call's, so every call sends the same.
_LOAD_OPTIONS = {"num_ctx": 4096}
_LOAD_TIMEOUT_S = 600
_LIST_TIMEOUT_S = 3
_PULL_STALL_S = 600
# Before its first token, a Pi may load the model and read a long prompt for many minutes.
_FIRST_TOKEN_S = 3600
_STALL_S = 30
# Far more than any text averages, so only a server that ignores the limit on tokens reaches it.
_MAX_CHARS_PER_TOKEN = 32
_MAX_LOADS = 4
_YEAR_S = 365 * 24 * 3600
_SEE_LOG = "See its log: journalctl -u ollama"

_Part = TypeVar("_Part")


@dataclass(frozen=True, kw_only=True)
class ModelRoles:
    """Which model does what, and how long each stays in memory unused."""

    lamp: str | None
    """The lamp model's name. None picks the fine-tuned model if Ollama has it."""
    classifier: str
    lamp_idle_s: int | None
    """How long the lamp model stays in memory unused. None keeps it loaded."""
    classifier_idle_s: int


class NotSetUp(Unavailable):
    """Ollama or one of its models is not there at all."""


class ChatAnswer(NamedTuple):
    text: str
    complete: bool
    tokens: int = 0
    """The number of tokens read and written, if the server reports it."""
    written_tokens: int = 0
    writing_s: float = 0


class LoadedModel(NamedTuple):
    """A model in memory."""

    size_bytes: int
    stays_s: float
    """How much longer it stays in memory if nothing uses it."""

    @property
    def is_kept_for_ever(self) -> bool:
        return self.stays_s > _YEAR_S  # Ollama gives a date centuries away


class PullProgress(NamedTuple):
    status: str
    completed: int
    total: int


def full_name(model: str) -> str:
    return model.lower() if ":" in model.rpartition("/")[2] else f"{model.lower()}:latest"


@functools.cache
def _tls_context() -> ssl.SSLContext:
    """Reads the root certificates once, since each client would otherwise read them all."""
    return httpx.create_ssl_context(trust_env=False)


class Ollama:
    """A client of Ollama.

    Every method raises `Unavailable`, with a cure, when the server or a model fails.
    """

    def __init__(self, url: str, roles: ModelRoles) -> None:
        # trust_env would send calls to this machine through HTTP_PROXY.
        self._client = ollama.AsyncClient(
            url,
            trust_env=False,
            verify=_tls_context(),
            headers={"Accept-Encoding": "identity"},
            event_hooks={"response": [bound_reply]},
        )
        self.address = httpx.URL(url).copy_with(userinfo=b"")
        self.roles = roles
        self.lamp_model = roles.lamp or STOCK_MODEL
        self._loads: dict[str, asyncio.Task[Unavailable | None]] = {}
        self._lamp_used_s = time.monotonic()

    @property
    def is_loading(self) -> bool:
        return not all(load.done() for load in self._loads.values())

    @property
    def lamp_stay_left_s(self) -> int:
        """How much longer the lamp model should stay in memory unused, or `FOR_EVER`."""
        if not self.roles.lamp_idle_s:
            return FOR_EVER
        return max(0, int(self._lamp_used_s + self.roles.lamp_idle_s - time.monotonic()))

    async def aclose(self) -> None:
        for load in self._loads.values():
            load.cancel()
        await asyncio.gather(*self._loads.values(), return_exceptions=True)
        await self._client.close()  # type: ignore[no-untyped-call]

    async def installed(self) -> set[str]:
        """Returns the full names of the server's models."""
        return set(await self.sizes())

    async def sizes(self) -> dict[str, int]:
        """Returns the size in bytes of each of the server's models, by its full name."""
        with self._errors_as_unavailable():
            async with asyncio.timeout(_LIST_TIMEOUT_S):
                listing = await self._client.list()
        sizes = {full_name(m.model): int(m.size or 0) for m in listing.models if m.model}
        if self.roles.lamp is None:
            tuned = full_name(FINE_TUNED_MODEL) in sizes
            self.lamp_model = FINE_TUNED_MODEL if tuned else STOCK_MODEL
        return sizes

    async def resident(self) -> dict[str, LoadedModel]:
        """Returns the models that are in memory, by their full names."""
        with self._errors_as_unavailable():
            async with asyncio.timeout(_LIST_TIMEOUT_S):
                listing = await self._client.ps()
        now = datetime.now(UTC)
        return {
            full_name(m.model): LoadedModel(
                int(m.size or 0), ((m.expires_at or now) - now).total_seconds()
            )
            for m in listing.models
            if m.model
        }

    async def choose_lamp_model(self) -> str:
        """Bring `lamp_model` up to date with what the server has."""
        if self.roles.lamp is None:
            await self.installed()
        return self.lamp_model

    async def chat(
        self,
        model: str,
        messages: Sequence[dict[str, str]],
        *,
        schema: dict[str, Any],
        temperature: float,
        max_tokens: int,
        on_text: Callable[[str], None] = lambda text: None,
    ) -> ChatAnswer:
        """Ask for an answer under `schema`. The caller sets the deadline.

        `on_text` gets each piece as it comes, so the caller keeps those if the answer breaks off.
        """
        # Ollama abandons a load when the last request waiting for it goes away. This one stays.
        self._start_load(model)
        sampling = {"temperature": temperature, "num_predict": max_tokens, "repeat_penalty": 1.0}
        text, max_chars = "", max_tokens * _MAX_CHARS_PER_TOKEN
        with self._errors_as_unavailable(model), self._using(model):
            parts = await self._client.chat(
                model,
                messages,
                stream=True,
                format=schema,
                think=False,
                options=_LOAD_OPTIONS | sampling,
                keep_alive=self._keep_alive_s(model),
            )
            give_up_s = _from_now(_FIRST_TOKEN_S)
            async with _closing(parts):
                while len(text) < max_chars and (part := await _next(parts, give_up_s)):
                    if part.message.content or part.message.thinking:
                        give_up_s = _from_now(_STALL_S)
                    piece = part.message.content or ""
                    text += piece
                    on_text(piece)
                    if part.done:
                        return _finished(text, part)
        return ChatAnswer(text, complete=False)

    async def load(self, model: str) -> None:
        """Bring a model into memory. Cancelling the wait does not stop the load."""
        load = self._start_load(model)
        with self._using(model):
            if load and (failure := await asyncio.shield(load)):
                raise failure

    async def keep(self, model: str, seconds: int | None) -> None:
        """Have a model in memory until it has been idle this long.

        0 unloads it. None leaves the time of a model that is loaded as it is.
        """
        with self._errors_as_unavailable(model):
            async with asyncio.timeout(_LOAD_TIMEOUT_S):
                await self._client.chat(model, [], options=_LOAD_OPTIONS, keep_alive=seconds)

    async def pull(self, model: str) -> AsyncIterator[PullProgress]:
        with self._errors_as_unavailable(model):
            updates = await self._client.pull(model, stream=True)
            last, give_up_s = None, _from_now(_PULL_STALL_S)
            async with _closing(updates):
                while update := await _next(updates, give_up_s):
                    if update != last:  # a download that is stuck is reported again and again
                        last, give_up_s = update, _from_now(_PULL_STALL_S)
                    yield PullProgress(
                        update.status or "", update.completed or 0, update.total or 0
                    )

    def _start_load(self, model: str) -> asyncio.Task[Unavailable | None] | None:
        self._loads = {name: load for name, load in self._loads.items() if not load.done()}
        if model not in self._loads and len(self._loads) < _MAX_LOADS:
            self._loads[model] = asyncio.create_task(self._load(model))
        return self._loads.get(model)

    async def _load(self, model: str) -> Unavailable | None:
        """Loads a model. A failure is returned and not raised, since often nobody waits for it."""
        try:
            await self.keep(model, self._keep_alive_s(model))
        except Unavailable as failure:
            return failure
        return None

    def _keep_alive_s(self, model: str) -> int | None:
        """Returns how long Ollama should keep a model that is idle.

        A model that has both roles gets the lamp model's time.
        """
        if full_name(model) == full_name(self.lamp_model):
            return self.roles.lamp_idle_s or FOR_EVER
        return self.roles.classifier_idle_s

    @contextlib.contextmanager
    def _using(self, model: str) -> Iterator[None]:
        """Notes when the lamp model was last used.

        Like Ollama, we count idle time from the end of a request, but on our own clock.
        """
        try:
            yield
        finally:
            if full_name(model) == full_name(self.lamp_model):
                self._lamp_used_s = time.monotonic()

    @contextlib.contextmanager
    def _errors_as_unavailable(self, model: str = "") -> Iterator[None]:
        try:
            yield
        except ollama.ResponseError as error:
            if error.status_code == httpx.codes.NOT_FOUND and model:
                raise missing_model(model) from error
            problem = " ".join(str(error.error).split())[:200]
            raise Unavailable(f"Ollama failed: {problem}.", _SEE_LOG) from error
        except (ConnectionError, httpx.ConnectError) as error:
            raise NotSetUp(
                f"Ollama is not running at {self.address}.",
                "Install or start it (https://ollama.com/download), then run `lampd setup`.",
            ) from error
        except TimeoutError as error:
            raise Unavailable(f"Ollama at {self.address} does not answer.", _SEE_LOG) from error
        except httpx.HTTPError as error:
            raise Unavailable("Ollama broke off its answer.", _SEE_LOG) from error
        except ReplyTooLong as error:
            raise Unavailable(
                f"The reply from {self.address} is too long to be Ollama's.", "Check OLLAMA_URL."
            ) from error
        # The reply is not JSON, or not Ollama's.
        except (ValueError, TypeError, AttributeError, RecursionError) as error:
            raise Unavailable(
                f"The server at {self.address} does not answer as Ollama does.",
                "Check OLLAMA_URL.",
            ) from error


def _closing(parts: AsyncIterator[_Part]) -> contextlib.AbstractAsyncContextManager[object]:
    """Closes a stream on exit, since Ollama works on at full CPU until it is closed."""
    return contextlib.aclosing(cast(AsyncGenerator[_Part, None], parts))


def _from_now(seconds: float) -> float:
    return asyncio.get_running_loop().time() + seconds


async def _next(parts: AsyncIterator[_Part], give_up_s: float) -> _Part | None:
    try:
        async with asyncio.timeout_at(give_up_s):
            return await anext(parts, None)
    except TimeoutError as error:
        raise Unavailable("Ollama has stalled.", _SEE_LOG) from error


def _finished(text: str, last: ollama.ChatResponse) -> ChatAnswer:
    written = last.eval_count or 0
    return ChatAnswer(
        text,
        complete=last.done_reason == "stop",
        tokens=(last.prompt_eval_count or 0) + written,
        written_tokens=written,
        writing_s=(last.eval_duration or 0) / 1e9,
    )


def missing_model(model: str) -> Unavailable:
    return NotSetUp(
        f"Ollama does not have the model {model}.", f"Run `lampd setup` or `ollama pull {model}`."
    )
