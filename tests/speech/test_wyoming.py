"""The Wyoming back end against the library's own server, on loopback."""

import asyncio
import contextlib
import json
import socket
import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from wyoming.asr import Transcript, TranscriptChunk
from wyoming.audio import AudioChunk, AudioStop
from wyoming.error import Error
from wyoming.info import AsrProgram, Attribution, Describe, Info
from wyoming.server import AsyncEventHandler, AsyncTcpServer

from lampd.daemon.assembly import SPEECH_SELF_TEST
from lampd.errors import BadInput, Unavailable
from lampd.settings import load_settings
from lampd.speech.conditioning import conditioned
from lampd.speech.self_test import WORDS
from lampd.speech.wyoming import WyomingClient
from tests.support.daemon import lampd
from tests.support.parts import eventually, free_port

SOUND = np.linspace(-1, 1, 10_000, dtype=np.float32)
PROGRAM = AsrProgram("fake-whisper", Attribution("", ""), True, None, None, [])


class Handler(AsyncEventHandler):
    def __init__(self, server, *streams):
        super().__init__(*streams)
        self._server = server

    async def handle_event(self, event):
        self._server.events.append(event)
        if Describe.is_type(event.type):
            await self.write_event(Info(asr=self._server.programs).event())
        if not AudioStop.is_type(event.type) or self._server.replies is None:
            return True
        for reply in self._server.replies:
            if isinstance(reply, bytes):
                self.writer.write(reply)
            else:
                await self.write_event(reply.event())
        return False


class Server:
    def __init__(self, port):
        self.url = f"tcp://127.0.0.1:{port}"
        self.events, self.programs = [], [PROGRAM]
        self.replies = [TranscriptChunk("Please"), Transcript(f" {WORDS}")]
        self._server, self._loop = AsyncTcpServer("127.0.0.1", port), asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)
        self._thread.start()
        self._run(self._server.start(lambda *streams: Handler(self, *streams)))

    def _run(self, work):
        asyncio.run_coroutine_threadsafe(work, self._loop).result(30)

    def close(self):
        self._run(self._server.stop())
        self._run(asyncio.sleep(0.01))  # the handlers end
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join(30)
        self._loop.close()


@pytest.fixture
def server():
    with contextlib.closing(Server(free_port())) as running:
        yield running


def test_the_server_gets_the_sound_and_we_its_words(server):
    assert WyomingClient(server.url, timeout_s=30).transcribe(SOUND).text == WORDS
    asking, start, *chunks, stop = server.events
    assert (asking.type, asking.data["language"]) == ("transcribe", "en")
    assert (start.type, stop.type) == ("audio-start", "audio-stop")
    chunks = [AudioChunk.from_event(chunk) for chunk in chunks]
    assert {(chunk.rate, chunk.width, chunk.channels) for chunk in chunks} == {(16_000, 2, 1)}
    sent = np.frombuffer(b"".join(chunk.audio for chunk in chunks), "<i2") / 32767
    assert np.abs(sent - conditioned(SOUND)).max() < 1e-4


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        (Error("out of memory"), r"failed \(out of memory\)"),
        (b"", "hung up"),
        (b"HTTP/1.1 400 Bad Request\r\n", "does not speak Wyoming"),
        (b'{"type": "transcript", "data_length": 99}\n{', "broken reply"),
        (b'{"type": "transcript"}\n', "broken reply"),
        (b"[]\n", "broken reply"),
        (Transcript(None), "no text"),
    ],
)
def test_a_bad_reply_is_named(server, reply, cause):
    server.replies = [reply]
    with pytest.raises(Unavailable, match=f"{cause}.*LAMPD_WYOMING_URL"):
        WyomingClient(server.url, timeout_s=30).transcribe(SOUND)


def test_a_server_that_reads_nothing_is_given_up_on():
    with socket.create_server(("127.0.0.1", 0)) as deaf:
        client = WyomingClient(f"tcp://127.0.0.1:{deaf.getsockname()[1]}", timeout_s=0.3)
        with pytest.raises(Unavailable, match=r"no answer in 0\.3 s"):
            client.transcribe(np.tile(SOUND, 800))


def test_closing_ends_the_wait_for_a_silent_server(server):
    server.replies = None
    client = WyomingClient(server.url, timeout_s=60)
    with ThreadPoolExecutor(1) as thread:
        asking = thread.submit(client.transcribe, SOUND)
        eventually(lambda: server.events)
        client.close()
        with pytest.raises(Unavailable, match="stopping"):
            asking.result()


async def test_a_server_of_another_kind_is_named(server):
    server.programs = []
    with pytest.raises(Unavailable, match="offers no speech to text"):
        await WyomingClient(server.url, timeout_s=30).describe()


def test_the_address_may_be_a_bare_host():
    assert load_settings({"WYOMING_URL": "nas.local"}).wyoming_url == "tcp://nas.local:10300"
    with pytest.raises(BadInput, match="LAMPD_WYOMING_URL"):
        load_settings({"WYOMING_URL": "http://nas.local:10300"})


def test_the_daemon_and_the_commands_use_a_server_that_comes_late(start):
    port, clip = free_port(), SPEECH_SELF_TEST.clip
    settings = {"LAMPD_SPEECH": "wyoming", "LAMPD_WYOMING_URL": f"127.0.0.1:{port}"}
    daemon = start("--no-mic", **settings)
    eventually(lambda: daemon.part("speech")["state"] == "missing")
    assert daemon.http.post("/audio", content=clip.read_bytes()).status_code == 503
    examined = lampd("doctor", "speech", **settings)
    assert (examined.returncode, examined.stdout[:15]) == (1, "wyoming: fault.")

    with contextlib.closing(Server(port)):
        assert daemon.http.post("/audio", content=clip.read_bytes()).json()["transcript"] == WORDS
        assert lampd("transcribe", clip, **settings).stdout == f"{WORDS}\n"
        assert json.loads(lampd("doctor", "speech", "--json", **settings).stdout)["success"]
        eventually(lambda: "fake-whisper" in daemon.part("speech")["detail"])
