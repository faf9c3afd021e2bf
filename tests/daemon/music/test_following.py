"""From the microphone's bytes to the frames, in the daemon's parts and in `lampd render`."""

import asyncio
import functools
import json
import math
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from lampd.bench.music.delay import beat_delays_ms
from lampd.bench.music.tunes import Tune, tune
from lampd.bench.room_noise import as_pcm
from lampd.cli import main
from lampd.daemon.music.follower import MusicFollower
from lampd.daemon.music.tracker import Recording
from lampd.daemon.player import Player
from lampd.light.preview import preview
from lampd.light.program import read_program
from lampd.light.sample_sound import sample_sound
from lampd.light.scheduler import CompiledProgram
from lampd.speech.audio.microphone import open_microphone
from lampd.speech.audio.music.analyser import MusicAnalyser
from tests.support.daemon import eventually
from tests.support.programs import held, pattern, solid
from tests.support.voice import VOICE_HZ, encode

STAND_INS = Path(__file__).parents[2] / "support" / "stand_ins"
BARS = held(pattern("music_bars"))
PULSING = held(solid("#ff0000")) | {"overlay": {"music": True}}


@functools.cache
def house():
    return as_pcm(tune("house", 120, 2).samples)


def house_as(*form, seconds=4):
    times = np.arange(seconds * VOICE_HZ) * 16_000 / VOICE_HZ % len(house())
    return encode(np.interp(times, np.arange(len(house())), house() / 32768), *form)


def playing(player, program):
    compiled = CompiledProgram(read_program(program))
    player.change(lambda lamp, now_ms: lamp.playing(compiled, now_ms))
    return player


class Room:
    def __init__(self, program):
        self.now_ms = 0
        self.player = playing(Player(lambda: self.now_ms), program)
        self.follower = MusicFollower(self.player)

    def hears(self, pcm):
        frames = []
        for block in pcm.reshape(-1, 256):
            self.now_ms += 16
            self.follower.hear(block.tobytes(), 16_000, 1)
            frames.append(self.player.frame())
        return np.array(frames)


@pytest.fixture
def analysed(monkeypatch):
    lengths, hear = [], MusicAnalyser.hear
    monkeypatch.setattr(
        MusicAnalyser, "hear", lambda self, sound: lengths.append(len(sound)) or hear(self, sound)
    )
    return lengths


@pytest.mark.parametrize("program", [BARS, PULSING])
def test_a_recording_gives_the_frames_that_the_daemon_shows(program):
    live = Room(program).hears(house())
    times_ms = 16 * np.arange(1, len(live) + 1)
    recording = Recording((house() / 32768).astype(np.float32))
    assert np.ptp(live, axis=0).max() > 100
    assert np.allclose(
        live, list(preview(read_program(program), times_ms, recording.sound_at)), atol=1
    )


def test_nothing_is_analysed_unless_the_light_follows_music(analysed):
    Room(held(pattern("fire"))).hears(house())
    room = Room(BARS)
    room.player.change(lambda lamp, now_ms: lamp.switched(on=False))
    room.hears(house())
    assert analysed == []


def test_after_a_stall_only_the_newest_sound_is_analysed(analysed):
    Room(BARS).follower.hear(house().tobytes(), 16_000, 1)
    assert analysed == [3200]


def test_when_the_sound_stops_coming_the_light_rests_and_so_does_the_loop():
    room = Room(PULSING)
    assert room.hears(house())[-1, 0, 0] < 200
    assert room.player.now()[0].next_change_ms(room.now_ms) == room.now_ms
    room.now_ms += 1500
    assert room.player.frame()[0, 0] == 255
    assert room.player.now()[0].next_change_ms(room.now_ms) == math.inf


def test_a_light_that_no_longer_follows_is_not_left_with_the_last_sound():
    room = Room(BARS)
    room.hears(house())
    playing(room.player, BARS | {"overlay": {"music": False}})
    assert not room.player.now()[0].sound.presence


def test_a_paused_light_holds_its_frame():
    room = Room(BARS)
    last = room.hears(house())[-1]
    room.player.change(lambda lamp, now_ms: lamp.frozen(now_ms))
    assert np.array_equal(room.hears(house()), [last] * 250)


async def test_a_beat_is_sent_without_waiting_for_the_next_frame(monkeypatch):
    async def frames_after(sound):
        player.hear(sound)
        for _ in range(5):
            await asyncio.sleep(0)
        return player.frames_sent

    monkeypatch.setattr("lampd.daemon.player.FRAME_MS", 3_600_000)
    player, sound = playing(Player(), BARS), sample_sound(0)
    running = asyncio.create_task(player.run())
    assert await frames_after(sound) == await frames_after(sound) == 1
    assert await frames_after(sound._replace(beats=sound.beats + 1)) == 2
    running.cancel()


async def test_the_tap_gets_sound_while_nobody_reads_the_microphone(tmp_path, monkeypatch):
    """That is how it is while Whisper works."""
    played = house_as("s16le", "pcm_s16le", 48_000, "stereo", seconds=1)
    (tmp_path / "microphone").write_bytes(played)
    monkeypatch.setenv("FAKE_MICROPHONE", str(tmp_path / "microphone"))
    monkeypatch.setenv("PYTHONPATH", str(STAND_INS), prepend=":")
    tapped = asyncio.Queue()
    async with open_microphone("usb", lambda *block: tapped.put_nowait(block)) as microphone:
        blocks = [await asyncio.wait_for(tapped.get(), 20) for _ in range(5)]
        assert {block[1:] for block in blocks} == {(48_000, 2)}
        heard = b"".join(block[0] for block in blocks)
        assert heard in played + bytes(len(heard))
        assert any(heard)
        assert await microphone.block(0.01) == played[:1920]


def test_a_daemon_follows_its_microphone_until_muted_and_stores_no_sound(start, whisper, tmp_path):
    def red():
        return daemon.get("/frame")["leds"][0][0]

    microphone, state = tmp_path / "microphone", tmp_path / "state"
    played = house_as("s16le", "pcm_s16le", 48_000, "stereo")
    microphone.write_bytes(played * 30)
    daemon = start(
        LAMPD_SPEECH="cpu",
        LAMPD_MICROPHONE="usb",
        LAMPD_STATE_DIR=state,
        FAKE_MICROPHONE=microphone,
        PYTHONPATH=STAND_INS,
    )
    eventually(lambda: daemon.get("/microphone")["state"] == "waiting", 100)
    assert daemon.say("equaliser")["reply"] == "Showing Music."
    daemon.post("/program", PULSING)
    eventually(lambda: 50 < red() < 150)
    daemon.post("/microphone", {"muted": True})
    eventually(lambda: red() == 255)
    assert daemon.say("equaliser")["reply"].startswith("The microphone is muted")
    daemon.stop()
    stored = [path.read_bytes() for path in state.rglob("*") if path.is_file()]
    assert stored
    assert not any(played[4000:4032] in data for data in stored)


@pytest.fixture
def render(tmp_path, capsys):
    def run(sound, *flags, program=BARS):
        (tmp_path / "p.json").write_text(json.dumps(program))
        if sound is not None:
            (tmp_path / "song").write_bytes(sound)
        files = tmp_path / "p.json", "--sound", tmp_path / "song", "--out", tmp_path / "p.png"
        status = main(["render", *map(str, (*files, *flags))])
        return status, "".join(capsys.readouterr())

    return run


def test_render_follows_a_whole_song(render, tmp_path):
    song, lit = house_as(seconds=34), []
    for at_ms in (32_480, 32_560):  # a beat falls between them
        assert render(song, "--at-ms", at_ms, program=PULSING)[0] == 0
        with Image.open(tmp_path / "p.png") as image:
            lit.append(np.asarray(image)[..., 0].max())
    assert lit[0] < 170 < 210 < lit[1]


def test_render_says_what_is_wrong_with_the_sound(render, monkeypatch, tmp_path):
    def error(*arguments):
        status, words = render(*arguments)
        assert (status, len(words.splitlines()), (tmp_path / "p.png").exists()) == (1, 1, False)
        return words

    assert "Cannot read" in error(None)
    assert "not an audio file" in error(b"")
    assert "not an audio file" in error(b"la la la" * 99)
    assert "ends at 4000 ms" in error(house_as(), "--at-ms", 5000)
    monkeypatch.setattr("lampd.cli.render._MAX_SOUND_S", 2)
    assert "limit is 2 seconds" in error(house_as())


def test_render_says_when_a_program_ignores_the_sound(render):
    assert "does not follow music" in render(house_as(), program=held(pattern("fire")))[1]


def test_the_bench_times_each_beat_and_counts_one_that_never_shows():
    came_s = 10 + np.arange(300) / 100
    levels = 100.0 * ((came_s - 10.035) % 1 < 0.2) * (came_s < 12)
    played = Tune(np.zeros(16_000), np.array([0.0]))
    assert list(beat_delays_ms(played, 7, came_s, levels)) == [pytest.approx(40), math.inf]


async def test_a_daemon_with_no_microphone_says_so(make_pipeline):
    entry = await make_pipeline().ask("equaliser")
    assert entry.reply == "I have no microphone, so I cannot hear the music. Showing Music."
