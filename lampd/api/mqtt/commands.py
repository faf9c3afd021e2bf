"""Does what arrives on the command topics, in order, and waits for no model and no disk."""

import asyncio
import logging
import textwrap
from collections import deque
from collections.abc import Awaitable, Callable, Coroutine, Sequence
from typing import Any

from pydantic import ValidationError

from lampd.api.mqtt.discovery import MAX_PAYLOAD_BYTES, ONLINE, HomeAssistantDevice
from lampd.api.mqtt.light import Light
from lampd.api.mqtt.light_command import read_light_command
from lampd.api.mqtt.reporter import Reporter
from lampd.api.mqtt.routines import RoutineButtons
from lampd.daemon.notifier import Notifier
from lampd.daemon.pipeline import UNSTORED, Pipeline
from lampd.errors import BadInput, LampError, TooLarge, describe_invalid
from lampd.lamp.actions import Action, Dismiss
from lampd.lamp.state import Muted
from lampd.looks.notification import MAX_TEXT_CHARS, Notification
from lampd.understand.meaning import Meaning, MeaningFrame
from lampd.understand.request_text import check_request

log = logging.getLogger(__name__)

_MAX_UNFINISHED = 256


class CommandHandler:
    def __init__(
        self,
        pipeline: Pipeline,
        device: HomeAssistantDevice,
        light: Light,
        routines: RoutineButtons,
        reporter: Reporter,
    ) -> None:
        self._pipeline = pipeline
        self._device = device
        self._light = light
        self._routines = routines
        self._reporter = reporter
        self._notifier = Notifier(pipeline)
        self._unfinished: deque[asyncio.Task[object]] = deque()
        self._handlers: dict[str, Callable[[str], Awaitable[None]]] = {
            device.set_light: self._set_light,
            device.set_request: self._ask,
            device.run_routine: self._run_routine,
            device.notify: self._notify,
            device.dismiss: self._dismiss,
            device.snooze: self._snooze,
            device.set_mute: self._set_mute,
            device.set_sounds: self._set_sounds,
            device.set_volume: self._set_volume,
        }
        self.topics = [*self._handlers, *device.births]

    async def receive(self, topic: str, payload: bytes, *, is_retained: bool) -> None:
        # A retained command would be done again at every start. An empty message only clears one.
        if is_retained or not payload:
            return
        try:
            if handler := self._handlers.get(topic):
                await handler(_text_of(payload))
            elif payload == ONLINE.encode():
                self._reporter.repeat_all()
        except Exception as fault:
            self._report(fault)

    async def _set_light(self, text: str) -> None:
        command = read_light_command(text)
        flash = await self._light.flash_for(command) if command.flash_s else None
        # A flash leaves the light as it is, unless it comes with "off".
        if flash is None or command.state == "OFF":
            await self._do(await self._light.actions_for(command), self._device.light)
        if flash:
            await self._notifier.show(flash)

    async def _notify(self, text: str) -> None:
        await self._notifier.show(_notification_of(text))

    async def _dismiss(self, text: str) -> None:
        lamp = self._pipeline.player.now()[0]
        if lamp.timers.is_ringing or lamp.signals:
            await self._do([Dismiss()], self._device.ringing)

    async def _snooze(self, text: str) -> None:
        await self._press(MeaningFrame(operation="snooze"), self._device.ringing)

    async def _set_mute(self, text: str) -> None:
        mute = Muted() if _is_on(text) else None
        with self._reporter.answering(self._device.mute):
            await self._begin(self._pipeline.listening_status.set_mute(mute))

    async def _set_sounds(self, text: str) -> None:
        frame = MeaningFrame(operation="sound.on" if _is_on(text) else "sound.off")
        await self._press(frame, self._device.sounds)

    async def _set_volume(self, text: str) -> None:
        try:
            frame = MeaningFrame(operation="volume", percent=float(text))
        except ValueError as error:
            raise BadInput("The volume is a number from 0 to 100.") from error
        await self._press(frame, self._device.volume)

    async def _press(self, frame: MeaningFrame, answer_topic: str) -> None:
        await self._do(await self._pipeline.actions_for(frame), answer_topic)

    async def _do(self, actions: Sequence[Action], answer_topic: str) -> None:
        with self._reporter.answering(answer_topic):
            await self._begin(self._act(actions))

    async def _act(self, actions: Sequence[Action]) -> None:
        outcome = await self._pipeline.act(*actions)
        if outcome.reply.endswith(UNSTORED) or not outcome.changed:
            self._reporter.tell(outcome.reply)

    async def _ask(self, text: str) -> None:
        await self._request(self._pipeline.ask(check_request(text), wait=False))

    async def _run_routine(self, text: str) -> None:
        frame = MeaningFrame(operation="routine", name=self._routines.name_of(text.strip()))
        await self._request(self._pipeline.do(Meaning(frames=(frame,)), wait=False))

    async def _request(self, work: Coroutine[Any, Any, object]) -> None:
        with self._reporter.answering(self._device.request):
            await self._begin(work)
            # Wait until it has been read and done, or the next command would overtake it.
            await self._pipeline.check_alive()

    async def _begin(self, work: Coroutine[Any, Any, object]) -> None:
        """Starts the work in a task, which goes on whatever becomes of the connection."""
        if len(self._unfinished) == _MAX_UNFINISHED:
            self._unfinished.popleft().cancel()  # its change is made; it was only waiting
        task = asyncio.create_task(work)
        task.add_done_callback(self._conclude)
        self._unfinished.append(task)
        await asyncio.sleep(0)  # it runs up to its first wait

    def _conclude(self, task: asyncio.Task[object]) -> None:
        if task in self._unfinished:
            self._unfinished.remove(task)
        if not task.cancelled() and (fault := task.exception()):
            self._report(fault)

    def _report(self, fault: BaseException) -> None:
        if isinstance(fault, LampError):
            self._reporter.tell(str(fault))
        else:
            log.error("A command from the MQTT broker failed.", exc_info=fault)
            self._reporter.tell("Something went wrong; the log has the details.")


def _is_on(text: str) -> bool:
    if (word := text.strip().upper()) not in ("ON", "OFF"):
        raise BadInput("A switch takes ON or OFF.")
    return word == "ON"


def _notification_of(message: str) -> Notification:
    """A message is the text to show, or else a JSON object like the body of `POST /notify`."""
    if not message.lstrip().startswith("{"):
        # Home Assistant sends one message to many devices, so a long one is no mistake.
        words = " ".join(word[: MAX_TEXT_CHARS // 2] for word in message.split())
        return Notification(text=textwrap.shorten(words, MAX_TEXT_CHARS, placeholder=".."))
    try:
        return Notification.model_validate_json(message)
    except ValidationError as error:
        raise BadInput(f"Not a valid notification: {describe_invalid(error.errors())}.") from error


def _text_of(payload: bytes) -> str:
    if len(payload) > MAX_PAYLOAD_BYTES:
        raise TooLarge(f"The command is too long; the limit is {MAX_PAYLOAD_BYTES} bytes.")
    try:
        return payload.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        raise BadInput("The command is not text in UTF-8.") from error
