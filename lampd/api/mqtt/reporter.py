"""Keeps the broker's messages equal to the lamp's state.

Nothing is queued: a change only marks the state as stale, and what differs is sent when its turn
comes. So a stream of changes costs a few messages, and the last is always right.

Requests, replies and the names of timers and routines are never retained, since the broker would
keep them after they are erased. Home Assistant gets them again when it says that it has started.
"""

import asyncio
import contextlib
import json
from collections.abc import Iterator
from datetime import UTC, datetime
from typing import TYPE_CHECKING, NoReturn

from lampd.api.mqtt.discovery import (
    MAX_STATE_CHARS,
    ONLINE,
    UNKNOWN,
    HomeAssistantDevice,
    on_or_off,
)
from lampd.api.mqtt.light import Light
from lampd.api.mqtt.routines import RoutineButtons
from lampd.api.mqtt.timing import Timing
from lampd.daemon.history import RequestRecord
from lampd.daemon.pipeline import Pipeline

if TYPE_CHECKING:
    from lampd.api.mqtt.connection import Connection

_REST_S = 0.5
_REST_AFTER_COMMAND_S = 0.1
# Nothing announces the end of a silence, or a leap of the clock.
_LOOK_AGAIN_S = 10


def _shortened(text: str) -> str:
    return text if len(text) <= MAX_STATE_CHARS else f"{text[: MAX_STATE_CHARS - 1]}…"


class Reporter:
    def __init__(
        self,
        pipeline: Pipeline,
        device: HomeAssistantDevice,
        light: Light,
        routines: RoutineButtons,
    ) -> None:
        self._pipeline = pipeline
        self._device = device
        self._light = light
        self._routines = routines
        self._timing = Timing(pipeline.player, device)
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
            device.reply: UNKNOWN,
        }
        self._exchange = dict(self._empty_exchange)
        self._exchanged_at = datetime.now(UTC)
        pipeline.forgetters.append(self._forget)
        pipeline.listeners += [self._is_stale.set, self._timing.note_rings]
        pipeline.listening_status.listeners.append(self._is_stale.set)
        pipeline.player.listeners.append(lambda event: self._is_stale.set())
        pipeline.history.listeners.append(self._on_request)
        self._timing.note_rings()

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
        # These take the place of any words that the broker holds.
        for topic, payload in self._empty_exchange.items():
            await connection.send(topic, payload, retain=True)
        self._sent = dict(self._empty_exchange)
        self._has_answer = True  # the last connection may have left one unsent
        while True:
            self._is_stale.clear()
            self._is_awaited.clear()
            owed, self._owed = self._owed, set()
            await self._remove_buttons(connection)
            wanted = await self._wanted()
            # Only an answer waits for the disk, since a stream of direct LED commands is not stored
            # frame by frame.
            if self._has_answer or self._is_answering:
                self._has_answer = False
                await self._pipeline.until_stored()  # if the disk fails, the light is still told
            for topic, (payload, retain) in wanted.items():
                if topic in owed or self._sent.get(topic) != payload:
                    await connection.send(topic, payload, retain=retain)
                    self._sent[topic] = payload
            while event := self._timing.take_event():
                await connection.send(self._device.ring, event, retain=False)
            await asyncio.sleep(_REST_AFTER_COMMAND_S)
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(_REST_S - _REST_AFTER_COMMAND_S):
                    await self._is_awaited.wait()
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(_LOOK_AGAIN_S):
                    await self._is_stale.wait()

    async def _remove_buttons(self, connection: "Connection") -> None:
        for topic in self._routines.gone():
            await connection.send(topic, "", retain=False)
            self._sent.pop(topic, None)
            self._routines.note_removed(topic)

    async def _wanted(self) -> dict[str, tuple[str, bool]]:
        """Returns what each topic should hold and whether it is retained, in the order of sending.

        An effect is listed before a state names it, and "online" comes last.
        """
        device, light = self._device, await self._light.state()
        moment = self._pipeline.player.moment()
        preferences = moment.lamp.preferences
        retained = {
            **device.configs(self._light.effects().names),
            device.light: light,
            **self._timing.states(),
            device.mute: on_or_off(self._pipeline.listening_status.is_muted),
            device.sounds: on_or_off(not preferences.is_silent_at(moment.wall.timestamp())),
            device.volume: str(preferences.volume),
        }
        words = {
            **self._routines.configs(),
            device.timer_details: self._timing.details(),
            **self._exchange,
        }
        return {
            **{topic: (payload, True) for topic, payload in retained.items()},
            **{topic: (payload, False) for topic, payload in words.items()},
            device.status: (ONLINE, True),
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
        self._exchange[self._device.reply] = _shortened(reply) or UNKNOWN
        self._is_stale.set()

    def _owe(self, *topics: str) -> None:
        self._owed.update(topics)
        self._is_stale.set()
