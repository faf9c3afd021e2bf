"""Runs the pipeline, the ways in and the parts, around a lamp that is already lit."""

import asyncio
import contextlib
import gc
import logging
import socket

from lampd.api.access_token import required_token
from lampd.api.connections import Server
from lampd.api.mdns.supervisor import MdnsParts
from lampd.api.mqtt.supervisor import MqttParts
from lampd.api.web.app import create_app
from lampd.api.web.guard import Guard
from lampd.daemon.assembly import build_ollama, build_pipeline
from lampd.daemon.core import Core
from lampd.daemon.pipeline import Pipeline
from lampd.daemon.supervisors.classifiers import ClassifierParts
from lampd.daemon.supervisors.ollama import ModelParts
from lampd.daemon.supervisors.search import SearchParts
from lampd.daemon.supervisors.speech import SpeechParts
from lampd.daemon.supervisors.systemd import SystemdParts
from lampd.inference.ollama import Ollama

log = logging.getLogger(__name__)


async def serve(core: Core, listener: socket.socket, *, mic: bool) -> None:
    settings, health = core.settings, core.health

    def build() -> tuple[Ollama, Pipeline]:
        ollama, history = build_ollama(settings), core.store.open_history()
        return ollama, build_pipeline(settings, ollama, history, core.player, core.keeper)

    ollama, pipeline = await asyncio.to_thread(build)
    pipeline.attention.keep_mute_in(settings.state_dir / "muted")
    app = Guard(
        create_app(pipeline, health),
        token=required_token(settings),
        trusts_this_machine=not settings.needs_token,
        origins=settings.allowed_origins,
    )
    server = Server(app)
    log.info("The lamp is at %s", settings.url)
    parts = (
        ClassifierParts(pipeline.session.reader.slots, health),
        SpeechParts(settings, pipeline, health, mic=mic),
        SearchParts(settings, pipeline.composer, health),
        ModelParts(settings, ollama, health),
        MqttParts(settings, pipeline, health),
        MdnsParts(settings, health),
        SystemdParts(settings, pipeline, health),
    )
    async with (
        contextlib.aclosing(ollama),
        contextlib.aclosing(core.store),
        contextlib.aclosing(pipeline.history),
        asyncio.TaskGroup() as group,
    ):
        tasks = [group.create_task(part.run()) for part in parts]
        tasks.append(group.create_task(core.store.run(pipeline)))
        recording = group.create_task(pipeline.history.run())
        serving = group.create_task(server.serve([listener]))
        gc.freeze()
        gc.enable()
        await core.stopping.wait()
        pipeline.stop()
        server.should_exit = True
        for task in tasks:
            task.cancel()
        await pipeline.kept()
        await serving
        recording.cancel()
