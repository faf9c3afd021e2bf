"""Keeps the broker's messages equal to the lamp's state.

Nothing is queued: a change only marks the state as stale, and what differs is sent when its turn
comes. So a stream of changes costs a few messages, and the last is always right.

Requests and replies are never retained, since the broker would keep them after they are erased.
"""

import asyncio
import contextlib
import json
from collections.abc import Iterator
from datetime import UTC, datetime
from typing import TYPE_CHECKING, NoReturn

from lampd.api.mqtt.discovery import MAX_STATE_CHARS, ONLINE, HomeAssistantDevice
from lampd.api.mqtt.light import Light
from lampd.daemon.history import RequestRecord
from lampd.daemon.pipeline import Pipeline

if TYPE_CHECKING:
    from lampd.api.mqtt.connection import Connection

_REST_S = 0.5
_REST_AFTER_COMMAND_S = 0.1
_UNKNOWN = "None"


def _shortened(text: str) -> str:
    return text if len(text) <= MAX_STATE_CHARS else f"{text[: MAX_STATE_CHARS - 1]}…"


class Reporter:
    def __init__(self, pipeline: Pipeline, device: HomeAssistantDevice, light: Light) -> None:
        self._pipeline = pipeline
        self._device = device
        self._light = light
        self._sent: dict[str, str] = {}
        self._owed: set[str] = set()
        """These topics are sent again even if nothing in them differs."""
        self._is_stale = asyncio.Event()
        self._is_awaited = asyncio.Event()
        self._is_answering = False
        self._has_answer = False
        """Whether the next messages confirm a command or a request."""
        self._entry_number = 0
        self._empty_exchange = {
            device.request: "",
            device.reply_details: "{}",
            device.reply: _UNKNOWN,
        }
        self._exchange = dict(self._empty_exchange)
        self._exchanged_at = datetime.now(UTC)
        pipeline.forgetters.append(self._forget)
        pipeline.listeners.append(self._is_stale.set)
        pipeline.player.listeners.append(lambda event: self._is_stale.set())
        pipeline.history.listeners.append(self._on_request)

    def repeat_all(self) -> None:
        self._owe(*self._sent)

    @contextlib.contextmanager
    def answering(self, topic: str) -> Iterator[None]:
        """Wraps a command, so that it is soon answered on the topic even if it changes nothing."""
        self._is_answering = True
        try:
            yield
        finally:
            self._is_answering, self._has_answer = False, True
            self._owe(topic)
            self._is_awaited.set()

    def tell(self, reason: str) -> None:
        """Says why a command was refused, or what else is amiss with it."""
        self._tell("", reason, source="none", final=True)
        self._owe(self._device.reply)

    async def run(self, connection: "Connection") -> NoReturn:
        """Reports over one connection until it fails, and begins by sending everything."""
        for (
            topic,
            payload,
        ) in self._empty_exchange.items():  # in place of any words that the broker holds
            await connection.send(topic, payload, retain=True)
        self._sent = dict(self._empty_exchange)
        self._has_answer = True  # the last connection may have left one unsent
        while True:
            self._is_stale.clear()
            self._is_awaited.clear()
            owed, self._owed = self._owed, set()
            wanted = await self._wanted()
            # Only an answer waits for the disk, since a stream of direct LED commands is not stored
            # frame by frame.
            if self._has_answer or self._is_answering:
                self._has_answer = False
                await self._pipeline.until_stored()  # if the disk fails, the light is still told
            for topic, payload in wanted.items():
                if topic in owed or self._sent.get(topic) != payload:
                    await connection.send(topic, payload, retain=topic not in self._exchange)
                    self._sent[topic] = payload
            await asyncio.sleep(_REST_AFTER_COMMAND_S)
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(_REST_S - _REST_AFTER_COMMAND_S):
                    await self._is_awaited.wait()
            await self._is_stale.wait()

    async def _wanted(self) -> dict[str, str]:
        """Returns what each topic should hold, in the order of sending.

        An effect is listed before a state names it, and "online" comes last.
        """
        state = await self._light.state()
        return {
            **self._device.configs(self._light.effects().names),
            self._device.light: state,
            **self._exchange,
            self._device.status: ONLINE,
        }

    def _on_request(self, entry: RequestRecord) -> None:
        if entry.number < self._entry_number:  # the end of one that was overtaken
            return
        if entry.number > self._entry_number:  # the same reply again is still a reply
            self._owe(self._device.reply)
        self._entry_number, self._has_answer, self._exchanged_at = entry.number, True, entry.at
        # Whoever turns the journal off wants their words kept on no broker either.
        request = entry.text if self._pipeline.history.is_kept else ""
        self._exchange[self._device.request] = _shortened(request)
        self._tell(request, entry.reply, source=entry.source, final=entry.final)

    def _forget(self, until: datetime) -> None:
        if self._exchanged_at <= until:
            self._exchange = dict(self._empty_exchange)
            self._is_stale.set()

    def _tell(self, request: str, reply: str, *, source: str, final: bool) -> None:
        details = {"request": request, "reply": reply, "source": source, "final": final}
        self._exchange[self._device.reply_details] = json.dumps(details)
        self._exchange[self._device.reply] = _shortened(reply) or _UNKNOWN
        self._is_stale.set()

    def _owe(self, *topics: str) -> None:
        self._owed.update(topics)
        self._is_stale.set()
