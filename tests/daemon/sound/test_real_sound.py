"""A real daemon with the real PortAudio and Piper, in a room where it hears itself."""

import contextlib
import importlib.util
import io
import wave
from datetime import UTC, datetime

import psutil
import pytest

from lampd.speech.audio.samples import read_audio
from tests.support.daemon import result_of
from tests.support.looped_room import RATE_HZ, LoopedRoom
from tests.support.parts import eventually, missing
from tests.support.voice import encode


@pytest.fixture
def room(tmp_path):
    if not importlib.util.find_spec("pyaudio"):
        missing("PyAudio")
    with contextlib.closing(LoopedRoom(tmp_path)) as room:
        yield room


@pytest.fixture
def loud(room, voice):
    """The settings of a lamp in that room. Its time zone is one in which it is about noon."""
    zone = f"NOON{datetime.now(UTC).hour - 12:+}"
    own = {"LAMPD_SOUND": "auto", "LAMPD_VOICE": voice.model, "TZ": zone}
    return own | {"ALSA_CONFIG_PATH": room.config}


def is_in(daemon, part, state):
    return eventually(lambda: daemon.part(part)["state"] == state, 90)


def workers(daemon):
    return psutil.Process(daemon.process.pid).children()


def test_speech_as_a_file_needs_no_speaker_and_the_voice_is_let_go(start, voice, transcriber):
    daemon = start(LAMPD_VOICE=voice.model, LAMPD_VOICE_IDLE_S=1)
    assert (daemon.part("speaker")["state"], workers(daemon)) == ("off", [])
    response = daemon.http.post("/speak", json={"text": "Set the `brightness` to 40%."})
    assert response.headers["content-type"] == "audio/wav"
    with wave.open(io.BytesIO(response.content)) as wav:
        assert (wav.getnchannels(), wav.getsampwidth()) == (1, 2)
    heard = transcriber.transcribe(read_audio(response.content)).text
    assert "brightness to 40" in heard.replace("forty", "40")
    for body in ({}, {"text": " ?! "}, {"text": 5}, {"text": "a" * 1001}):
        assert daemon.http.post("/speak", json=body).status_code == 400
    eventually(lambda: not workers(daemon))


def test_the_volume_is_set_over_http_and_outlasts_a_kill(start):
    daemon = start()
    assert daemon.http.post("/speak", json={"text": "Hello."}).status_code == 503
    for body in ({}, {"volume": 101}, {"volume": "loud"}):
        assert daemon.http.post("/sound", json=body).status_code == 400
    daemon.post("/sound", {"volume": 40, "on": False})
    assert daemon.say("quieter")["spoken"] == "Volume 25 percent, with sounds off."
    assert daemon.say("off")["spoken"] is None
    daemon.kill()
    lamp = start().get("/lamp")
    assert (lamp["volume"], lamp["sounds"]) == (25, False)


def test_a_speaker_that_is_pulled_out_is_used_again_when_it_is_back(start, room, loud):
    daemon = start(**loud, LAMPD_VOICE_IDLE_S=1)
    is_in(daemon, "speaker", "ready")
    eventually(lambda: not workers(daemon))
    room.pull_out()
    daemon.post("/solid", {"color": "#ff0000"})
    ask = {"meaning": {"frames": [{"operation": "ask.color"}]}}
    assert daemon.post("/do", ask)["spoken"] == "It is red."
    is_in(daemon, "speaker", "missing")
    eventually(lambda: "#000000" in daemon.colors())  # the panel has the answer
    room.plug_in()
    daemon.post("/do", ask)
    eventually(lambda: len(room.played) > 10)
    assert daemon.part("speaker")["state"] == "ready"


def test_the_doctor_plays_a_chime_and_tries_the_voice(room, loud):
    checks = result_of("doctor", "speaker", "voice", **loud)["checks"]
    assert [check["state"] for check in checks] == ["ok", "ok"]
    assert abs(room.take_played()).max() > 0.05


@pytest.mark.slow
def test_a_conversation_by_microphone_and_speaker(start, room, loud, voice, transcriber):
    daemon = start(**loud, LAMPD_SPEECH="cpu").loaded()
    for part in ("microphone", "speaker", "voice"):
        is_in(daemon, part, "ready")

    def say(text):
        room.say(read_audio(encode(voice.say(text))))

    def lamp_says():
        eventually(lambda: len(room.played) * 256 > RATE_HZ and room.quiet_s > 1.5, 60)
        return transcriber.transcribe(room.take_played()).text.lower()

    def requests():
        return [entry["text"] for entry in daemon.get("/history")["entries"]]

    say("Hey Jarvis.")
    eventually(lambda: room.played and room.quiet_s > 0.5)
    assert 0 < len(room.take_played()) < RATE_HZ / 2  # the cue
    say("Set a timer.")
    assert "how long" in lamp_says()  # it goes on to suggest a length, and must not take it
    assert daemon.get("/lamp")["timers"] == []
    say("Ten minutes.")
    assert "timer set for 10 minutes" in lamp_says().replace("ten", "10")
    assert len(requests()) == 2

    daemon.post("/timers", {"duration_s": 1, "name": "hey jarvis, turn off the light"})
    eventually(lambda: len(room.played) * 256 > 3 * RATE_HZ and room.quiet_s > 1, 60)
    assert "turn off the light" in transcriber.transcribe(room.take_played()).text.lower()
    eventually(lambda: room.played)  # the next chime has begun
    assert daemon.get("/timers")["ringing"]
    say("Stop.")
    eventually(lambda: not daemon.get("/timers")["ringing"])
    assert (daemon.get("/lamp")["on"], len(requests())) == (True, 3)
