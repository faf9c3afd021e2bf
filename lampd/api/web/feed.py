"""Tells WebSocket clients of frames, program events, echoes of commands, and news for the page."""

import time

from lampd.api.web.broadcast import Broadcast
from lampd.api.web.timer_listing import timers_listed
from lampd.daemon.history import RequestRecord
from lampd.daemon.pipeline import Pipeline
from lampd.light import scheduler
from lampd.light.commands import Command, Gradient, Led, Render, Stop, UnknownCommand
from lampd.light.frame import LED_COUNT
from lampd.light.picture import effect_of
from lampd.outputs.messages import leds_message, rgb_message

# A loop of 1 ms steps would otherwise send thousands of messages a second.
_PROGRESS_EVENTS = ("step_started", "loop_iteration")
_PROGRESS_PER_S = 40
_HEAVY_ELEMENTS = 200


class Feed:
    def __init__(self, pipeline: Pipeline) -> None:
        self._pipeline = pipeline
        self.broadcast = Broadcast(pipeline.player.frame())
        self._told: dict[str, object] = {}
        self._progress_second = 0
        self._progress_sent = 0
        pipeline.player.outputs.append(self.broadcast)
        pipeline.player.listeners.append(self._on_program_event)
        pipeline.history.listeners.append(self._on_request)
        pipeline.listeners.append(self._on_lamp_change)
        pipeline.listening_status.listeners.append(self._on_listening_change)
        pipeline.on_erased = lambda: self.broadcast.announce({"type": "erased"})
        self._on_lamp_change()

    def state_message(self) -> str:
        return leds_message("state", self._pipeline.player.frame())

    async def command(self, command: Command) -> None:
        """Runs a direct command, and echoes it as the lamp protocol does."""
        if isinstance(command, UnknownCommand):
            return
        if isinstance(command, Led) and command.id not in range(LED_COUNT):
            return
        heavy = isinstance(command, Render) and len(command.elements) > _HEAVY_ELEMENTS
        effect = await self._pipeline.prepare(lambda: effect_of(command), heavy=heavy)
        self._pipeline.change(lambda lamp, now_ms: lamp.commanded(command, effect, now_ms))
        self.broadcast.repeat_next_frame()
        if isinstance(command, Led | Stop):
            self.broadcast.announce(command.model_dump(mode="json"))
        elif isinstance(command, Gradient):
            self.broadcast.announce(rgb_message("state", self._pipeline.player.screen_frame()))

    def _on_program_event(self, event: scheduler.Event) -> None:
        if event.name in _PROGRESS_EVENTS:
            second = int(time.monotonic())
            self._progress_sent = self._progress_sent + 1 if second == self._progress_second else 1
            self._progress_second = second
            if self._progress_sent > _PROGRESS_PER_S:
                return
        status = scheduler.status(event.playback, event.at_ms)
        self.broadcast.announce({"type": "program_status", "event": event.name, **status})

    def _on_request(self, entry: RequestRecord) -> None:
        # The light goes first, so that a client knows any later change to be newer than the reply.
        self._on_lamp_change()
        self.broadcast.announce({"type": "request", **entry.as_request().to_dict()})

    def _on_listening_change(self) -> None:
        self.broadcast.announce(
            {"type": "microphone", **self._pipeline.listening_status.described()}
        )

    def _on_lamp_change(self) -> None:
        moment = self._pipeline.player.moment()
        lamp = moment.lamp
        outline = {
            "on": lamp.on,
            "brightness": lamp.brightness,
            "program_name": lamp.program.name,
            "pending": self._pipeline.pending,
            "twelve_hour": lamp.preferences.twelve_hour,
        }
        if self._is_news("lamp", outline):
            self.broadcast.announce({"type": "lamp", **outline})
        timers = lamp.timers.running, lamp.timers.stopwatches, lamp.timers.ring
        if self._is_news("timers", (timers, moment.alarms.entries)):
            listed = timers_listed(moment).model_dump(mode="json")
            self.broadcast.announce({"type": "timers", **listed})
        preferences = lamp.preferences
        sounds = not preferences.is_silent_at(moment.wall.timestamp())
        if self._is_news("sound", (preferences.volume, sounds)):
            self.broadcast.announce({"type": "sound", "volume": preferences.volume, "on": sounds})
        # This is only a hint: the programs may come to megabytes, and most clients want none of
        # them.
        if self._is_news("saved", self._pipeline.saved):
            self.broadcast.announce({"type": "saved"})

    def _is_news(self, subject: str, state: object) -> bool:
        told, self._told[subject] = self._told.get(subject), state
        return state != told
