"""Does what arrives on the command topics, in order, and waits for no model and no disk."""

import asyncio
import logging
from collections import deque
from collections.abc import Coroutine, Sequence
from typing import Any

from lampd.api.mqtt.discovery import MAX_PAYLOAD_BYTES, ONLINE, HomeAssistantDevice
from lampd.api.mqtt.light import Light
from lampd.api.mqtt.light_command import read_light_command
from lampd.api.mqtt.reporter import Reporter
from lampd.daemon.pipeline import UNSTORED, Pipeline
from lampd.errors import BadInput, LampError, TooLarge
from lampd.lamp.actions import Action
from lampd.understand.request_text import check_request

log = logging.getLogger(__name__)

_MAX_UNFINISHED = 256


class CommandHandler:
    def __init__(
        self, pipeline: Pipeline, device: HomeAssistantDevice, light: Light, reporter: Reporter
    ) -> None:
        self._pipeline = pipeline
        self._device = device
        self._light = light
        self._reporter = reporter
        self._unfinished: deque[asyncio.Task[object]] = deque()
        self.topics = [device.set_light, device.set_request, *device.births]

    async def receive(self, topic: str, payload: bytes, *, is_retained: bool) -> None:
        # A retained command would be done again at every start. An empty message only clears one.
        if is_retained or not payload:
            return
        try:
            if topic == self._device.set_light:
                await self._set_light(_text_of(payload))
            elif topic == self._device.set_request:
                await self._ask(_text_of(payload))
            elif payload == ONLINE.encode():
                self._reporter.repeat_all()
        except Exception as fault:
            self._report(fault)

    async def _set_light(self, text: str) -> None:
        actions = await self._light.actions_for(read_light_command(text))
        with self._reporter.answering(self._device.light):
            await self._begin(self._act(actions))

    async def _act(self, actions: Sequence[Action]) -> None:
        reply = (await self._pipeline.act(*actions)).reply
        if reply.endswith(UNSTORED):
            self._reporter.tell(reply)

    async def _ask(self, text: str) -> None:
        request = check_request(text)
        with self._reporter.answering(self._device.request):
            await self._begin(self._pipeline.ask(request, wait=False))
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


def _text_of(payload: bytes) -> str:
    if len(payload) > MAX_PAYLOAD_BYTES:
        raise TooLarge(f"The command is too long; the limit is {MAX_PAYLOAD_BYTES} bytes.")
    try:
        return payload.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        raise BadInput("The command is not text in UTF-8.") from error
