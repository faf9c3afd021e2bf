"""Synthesised speech through real PortAudio, voice detection and Whisper to a real WebSocket."""

import importlib.util
import json

import numpy as np

from tests.support.daemon import all_leds, lampd, receive
from tests.support.parts import eventually, missing
from tests.support.voice import encode, noise, silence

# ALSA's file plugin plays a file into PortAudio with no sound card, as fast as it is read.
ALSA_CONFIG = """pcm.!default {{
    type file; slave.pcm {{ type null }}; file "/dev/null"; infile "{sound}"; format "raw"
}}"""


def test_speaking_to_the_microphone_changes_the_leds(start, whisper, voice, tmp_path):
    if not importlib.util.find_spec("pyaudio"):
        missing("PyAudio")
    sound = np.concatenate(
        [
            *(silence(2), voice.say("Make it green."), silence(1)),
            voice.say("Hey Jarvis, turn the light blue."),
            *(silence(1), noise(3)),
            *(silence(1), voice.say("Set the brightness to twenty percent."), silence(3)),
        ]
    )
    (tmp_path / "sound.raw").write_bytes(encode(sound, "s16le"))
    (tmp_path / "alsa.conf").write_text(ALSA_CONFIG.format(sound=tmp_path / "sound.raw"))
    daemon = start(fresh=True, LAMPD_SPEECH="auto", ALSA_CONFIG_PATH=tmp_path / "alsa.conf")

    with daemon.socket() as socket:
        receive(socket, "bulk", all_leds("#000033"), timeout_s=90)

    entries = daemon.get("/history")["entries"]
    assert [(entry["via"], entry["source"]) for entry in entries] == [("microphone", "command")] * 2
    assert daemon.part("microphone")["state"] == "ready"


def test_hear_transcribe_and_the_audio_route_agree(start, whisper, voice, ollama, tmp_path):
    red, hiss = tmp_path / "red.wav", tmp_path / "hiss.wav"
    red.write_bytes(encode(voice.say("Make it red.")))
    hiss.write_bytes(encode(noise(3)))
    daemon = start("--no-mic", LAMPD_SPEECH="auto", OLLAMA_URL=ollama.url)

    assert lampd("hear", red, PORT=daemon.port).stdout == 'Heard "Make it red."\nShowing Red.\n'
    daemon.shows("#ff0000")
    assert json.loads(lampd("transcribe", red, hiss, "--json").stdout) == [
        {"file": str(red), "transcript": "Make it red."},
        {"file": str(hiss), "transcript": ""},
    ]

    quiet = daemon.http.post("/audio", content=hiss.read_bytes()).json()
    assert (quiet["transcript"], quiet["source"], quiet["success"]) == ("", "none", True)
    assert ollama.classifications == ollama.generations == []

    ollama.program_done.clear()
    slower = daemon.http.post(
        "/audio?wait=false", content=encode(voice.say("Make the waves crash from the left."))
    ).json()
    assert (slower["intent"], slower["final"], slower["turn"]) == ("FOLLOWUP", False, 2)
    assert "speech" in slower["timings_ms"]
    ollama.program_done.set()
    eventually(lambda: daemon.get("/lamp")["program"]["name"] == "Sea")
