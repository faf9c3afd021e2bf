"""The Ollama server: which models it has, keeping the right ones loaded, and asking them."""

import asyncio
import contextlib
from collections.abc import AsyncIterator, Iterator, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any, NamedTuple

import httpx
import ollama

from lampd.errors import Unavailable

FINE_TUNED_MODEL = "lamp-gemma-v2"
STOCK_MODEL = "gemma3:4b"
FOR_EVER = -1

# Ollama reloads a model whenever these differ from the last call's, so every call sends the same.
_LOAD_OPTIONS = {"num_ctx": 4096}
_LOAD_TIMEOUT_S = 600
_LIST_TIMEOUT_S = 3
_PULL_STALL_S = 600
_MAX_LOADS = 4
_YEAR_S = 365 * 24 * 3600


@dataclass(frozen=True, kw_only=True)
class Roles:
    """Which model does what, and how long each stays in memory unused."""

    lamp: str | None
    """None picks the fine-tuned model where Ollama has it."""
    classifier: str
    lamp_idle_s: int | None
    """None keeps it loaded."""
    classifier_idle_s: int


class Answer(NamedTuple):
    text: str
    complete: bool
    tokens: int = 0
    """Read and written, where the server tells."""
    written_tokens: int = 0
    writing_s: float = 0


class Resident(NamedTuple):
    """A model in memory."""

    size_bytes: int
    stays_s: float
    """If nothing uses it."""

    @property
    def is_kept_for_ever(self) -> bool:
        return self.stays_s > _YEAR_S  # Ollama gives a date centuries away


class PullProgress(NamedTuple):
    status: str
    completed: int
    total: int


def full_name(model: str) -> str:
    return model.lower() if ":" in model.rpartition("/")[2] else f"{model.lower()}:latest"


class Ollama:
    """Every method raises `Unavailable`, with a cure, when the server or a model fails."""

    def __init__(self, url: str, roles: Roles) -> None:
        # trust_env would send calls to this machine through HTTP_PROXY.
        self._client = ollama.AsyncClient(url, trust_env=False)
        self.address = httpx.URL(url).copy_with(userinfo=b"")
        self.roles = roles
        self.lamp_model = roles.lamp or STOCK_MODEL
        self._loads: dict[str, asyncio.Task[Unavailable | None]] = {}

    @property
    def is_loading(self) -> bool:
        return not all(load.done() for load in self._loads.values())

    async def aclose(self) -> None:
        for load in self._loads.values():
            load.cancel()
        await asyncio.gather(*self._loads.values(), return_exceptions=True)
        await self._client.close()  # type: ignore[no-untyped-call]

    async def installed(self) -> set[str]:
        """The full names of the server's models."""
        return set(await self.sizes())

    async def sizes(self) -> dict[str, int]:
        """The size in bytes of each of the server's models, by its full name."""
        with self._translated():
            async with asyncio.timeout(_LIST_TIMEOUT_S):
                listing = await self._client.list()
        sizes = {full_name(m.model): int(m.size or 0) for m in listing.models if m.model}
        if self.roles.lamp is None:
            tuned = full_name(FINE_TUNED_MODEL) in sizes
            self.lamp_model = FINE_TUNED_MODEL if tuned else STOCK_MODEL
        return sizes

    async def resident(self) -> dict[str, Resident]:
        """The models in memory, by their full names."""
        with self._translated():
            async with asyncio.timeout(_LIST_TIMEOUT_S):
                listing = await self._client.ps()
        now = datetime.now(UTC)
        return {
            full_name(m.model): Resident(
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
    ) -> Answer:
        """Ask for an answer under `schema`. The caller sets the deadline."""
        # Ollama abandons a load when the last request waiting for it goes away. This one stays.
        self._start_load(model)
        sampling = {"temperature": temperature, "num_predict": max_tokens, "repeat_penalty": 1.0}
        with self._translated(model):
            response = await self._client.chat(
                model,
                messages,
                format=schema,
                think=False,
                options=_LOAD_OPTIONS | sampling,
                keep_alive=self._keep_alive_s(model),
            )
        written = response.eval_count or 0
        return Answer(
            response.message.content or "",
            complete=response.done_reason == "stop",
            tokens=(response.prompt_eval_count or 0) + written,
            written_tokens=written,
            writing_s=(response.eval_duration or 0) / 1e9,
        )

    async def load(self, model: str) -> None:
        """Bring a model into memory. Cancelling the wait does not stop the load."""
        load = self._start_load(model)
        if load and (failure := await asyncio.shield(load)):
            raise failure

    async def keep(self, model: str, seconds: int | None) -> None:
        """Have a model in memory until it has been idle this long.

        0 unloads it. None leaves the time of a model that is loaded as it is.
        """
        with self._translated(model):
            async with asyncio.timeout(_LOAD_TIMEOUT_S):
                await self._client.chat(model, [], options=_LOAD_OPTIONS, keep_alive=seconds)

    async def pull(self, model: str) -> AsyncIterator[PullProgress]:
        with self._translated(model):
            updates = await self._client.pull(model, stream=True)
            while True:
                async with asyncio.timeout(_PULL_STALL_S):
                    update = await anext(updates, None)
                if update is None:
                    return
                yield PullProgress(update.status or "", update.completed or 0, update.total or 0)

    def _start_load(self, model: str) -> asyncio.Task[Unavailable | None] | None:
        self._loads = {name: load for name, load in self._loads.items() if not load.done()}
        if model not in self._loads and len(self._loads) < _MAX_LOADS:
            self._loads[model] = asyncio.create_task(self._load(model))
        return self._loads.get(model)

    async def _load(self, model: str) -> Unavailable | None:
        """Returns its failure, since often nobody waits for it."""
        try:
            await self.keep(model, self._keep_alive_s(model))
        except Unavailable as failure:
            return failure
        return None

    def _keep_alive_s(self, model: str) -> int | None:
        """Ollama itself unloads an idle model. One in both roles gets the lamp model's time."""
        if full_name(model) == full_name(self.lamp_model):
            return self.roles.lamp_idle_s or FOR_EVER
        return self.roles.classifier_idle_s

    @contextlib.contextmanager
    def _translated(self, model: str = "") -> Iterator[None]:
        see_log = "See its log: journalctl -u ollama"
        try:
            yield
        except ollama.ResponseError as error:
            if error.status_code == httpx.codes.NOT_FOUND and model:
                raise missing_model(model) from error
            problem = " ".join(str(error.error).split())[:200]
            raise Unavailable(f"Ollama failed: {problem}.", see_log) from error
        except (ConnectionError, httpx.ConnectError) as error:
            raise Unavailable(
                f"Ollama is not running at {self.address}.",
                "Install or start it (https://ollama.com/download), then run `lampd setup`.",
            ) from error
        except TimeoutError as error:
            raise Unavailable(f"Ollama at {self.address} does not answer.", see_log) from error
        except httpx.HTTPError as error:
            raise Unavailable("Ollama broke off its answer.", see_log) from error
        except (ValueError, TypeError) as error:  # not JSON, or not Ollama's
            raise Unavailable(
                f"The server at {self.address} does not answer as Ollama does.",
                "Check OLLAMA_URL.",
            ) from error


def missing_model(model: str) -> Unavailable:
    return Unavailable(
        f"Ollama does not have the model {model}.", f"Run `lampd setup` or `ollama pull {model}`."
    )
