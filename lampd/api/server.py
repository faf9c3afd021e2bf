"""Runs the pipeline, the ways in and the parts, around a lamp that is already lit."""

import asyncio
import contextlib
import gc
import logging
import socket

from lampd.api.access_token import required_token
from lampd.api.connections import HttpServer
from lampd.api.https.supervisor import HttpsSupervisor
from lampd.api.mdns.supervisor import MdnsSupervisor
from lampd.api.mqtt.supervisor import MqttSupervisor
from lampd.api.web.app import create_app
from lampd.api.web.guard import Guard
from lampd.api.web.phone_routes import phone_routes
from lampd.daemon.assembly import build_ollama, build_pipeline
from lampd.daemon.core import Core
from lampd.daemon.pipeline import Pipeline
from lampd.daemon.supervisors.classifiers import ClassifierSupervisor
from lampd.daemon.supervisors.ollama import OllamaSupervisor
from lampd.daemon.supervisors.parser import ParserSupervisor
from lampd.daemon.supervisors.search import SearchSupervisor
from lampd.daemon.supervisors.sound import SoundSupervisor
from lampd.daemon.supervisors.speech import SpeechSupervisor
from lampd.daemon.supervisors.systemd import SystemdSupervisor
from lampd.inference.ollama import Ollama

log = logging.getLogger(__name__)


async def serve(core: Core, server_socket: socket.socket, *, mic: bool) -> None:
    settings, health = core.settings, core.health

    def build() -> tuple[Ollama, Pipeline]:
        ollama, history = build_ollama(settings), core.store.open_history()
        return ollama, build_pipeline(settings, ollama, history, core.player, core.saver)

    ollama, pipeline = await asyncio.to_thread(build)
    pipeline.listening_status.keep_mute_in(settings.state_dir / "muted")
    sound = SoundSupervisor(settings, pipeline, health)
    mdns = MdnsSupervisor(settings, health)
    https = HttpsSupervisor(settings, health, lambda: mdns.name)
    app = Guard(
        create_app(pipeline, health, sound.output, phone_routes(settings.name, https.status)),
        token=required_token(settings),
        trusts_this_machine=not settings.needs_token,
        origins=settings.allowed_origins,
    )
    server = HttpServer(app)
    log.info("The lamp is at %s", settings.url)
    parts = (
        ClassifierSupervisor(pipeline.session.reader.slots, health),
        SpeechSupervisor(settings, pipeline, health, mic=mic),
        sound,
        ParserSupervisor(settings, pipeline, health),
        SearchSupervisor(settings, pipeline.composer, health),
        OllamaSupervisor(settings, ollama, health),
        MqttSupervisor(settings, pipeline, health),
        mdns,
        SystemdSupervisor(settings, pipeline, health),
    )
    async with (
        contextlib.aclosing(ollama),
        contextlib.aclosing(core.store),
        contextlib.aclosing(pipeline.history),
        asyncio.TaskGroup() as group,
    ):
        tasks = [group.create_task(part.run()) for part in parts]
        tasks.append(group.create_task(https.run(server.new_connection)))
        tasks.append(group.create_task(core.store.run(pipeline)))
        recording = group.create_task(pipeline.history.run())
        serving = group.create_task(server.serve([server_socket]))
        gc.freeze()
        gc.enable()
        await core.stopping.wait()
        pipeline.stop()
        server.stop()
        for task in tasks:
            task.cancel()
        await pipeline.until_stored()
        await serving
        recording.cancel()
