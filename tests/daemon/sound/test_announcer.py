"""What the lamp plays and shows, on clocks that are moved by hand."""

import asyncio
import itertools
from dataclasses import replace
from datetime import timedelta

import numpy as np
import pytest

from lampd.daemon.assembly import build_ollama, build_pipeline
from lampd.daemon.health import Health
from lampd.daemon.lamp_view import Viewer
from lampd.daemon.player import Player
from lampd.daemon.sound import ringer
from lampd.daemon.sound.announcer import Announcer
from lampd.daemon.sound.output import SoundOutput
from lampd.errors import Unavailable
from lampd.light.frame import AMBIENT, GRID
from lampd.settings import load_settings
from lampd.speech.audio import chimes
from lampd.speech.audio.clip import Clip
from lampd.understand.annotation import Parse, read_line
from lampd.understand.understander import meaning_of
from tests.support.talk import MONDAY_NOON

COLOR, QUESTION = "ask.color: what colour is it", "timer: set a timer"
PASTA, TEA = (f"timer: [name {name}] timer [when 5 minutes]" for name in ("pasta", "tea"))
CHIME_SIZES = {len(getattr(chimes, n).clip().samples): n for n in ("WAKE_CUE", "TIMER", "ALARM")}


class Home:
    """A lamp whose speaker and voice are this object, which notes what they are given."""

    def __init__(self, hour):
        self.now_ms, self._began = 1000.0, MONDAY_NOON.replace(hour=hour)
        self.player = Player(lambda: self.now_ms, self._wall)
        settings = load_settings({"CLASSIFIER_MODE": "heuristic", "LAMPD_GENERATOR": "never"})
        self.ollama, self.health = build_ollama(settings), Health()
        self.pipeline = build_pipeline(settings, self.ollama, player=self.player)
        self.status = self.pipeline.listening_status
        self.output = SoundOutput(self, self, self.status.own_sound, self.health)
        self.announcer = Announcer(self.pipeline, self.output)
        self.played, self.texts, self.broken = [], [], set()

    def _wall(self):
        return self._began + timedelta(milliseconds=self.now_ms)

    def _use(self, part):
        if part in self.broken:
            raise Unavailable(f"The {part} is gone.", "Put it back.")

    async def open(self):
        self._use("speaker")
        return "A speaker"

    async def play(self, clip, gain):
        self._use("speaker")
        self.played.append((CHIME_SIZES.get(len(clip.samples), "voice"), gain))
        await asyncio.sleep(0)

    def is_set_up(self):
        return True

    async def set_up(self):
        return "A voice"

    async def load(self):
        pass

    async def synthesize(self, text):
        self._use("voice")
        self.texts.append(text)
        return Clip(np.ones(100, np.float32), 16_000)

    async def say(self, *lines, **fields):
        for line in lines:
            self.played, self.texts = [], []
            entry = self.pipeline.session.new_entry("text")
            entry = replace(entry, meaning=meaning_of(Parse([(read_line(line), 1)], 1)), **fields)
            await self.pipeline.answer(entry, wait=True)
            if task := self.announcer.speaking.task:
                await asyncio.wait([task])
        return self

    def wait(self, seconds):
        self.now_ms += seconds * 1000
        self.played, self.texts = [], []
        return self.player.now()[0]

    async def chimes(self, count=2):
        """Returns the name and the gain of the last of so many chimes."""
        self.played = []
        await until(lambda: sum(name != "voice" for name, _ in self.played) >= count)
        return [sound for sound in self.played if sound[0] != "voice"][-1]

    @property
    def panel(self):
        notice = self.player.now()[0].notice_at(self.now_ms)
        return notice and notice.text


async def until(condition):
    async with asyncio.timeout(30):
        while not condition():  # noqa: ASYNC110
            await asyncio.sleep(0.002)


@pytest.fixture
async def home(monkeypatch):
    monkeypatch.setattr(ringer, "BETWEEN_CHIMES_S", 0.002)
    monkeypatch.setattr(ringer, "RING_ALONE_S", 0.002)
    homes = []

    async def make(*lines, hour=12, without=()):
        homes.append(home := Home(hour))
        home.broken = {*without}
        await home.output.open_speaker()
        await home.output.set_up_voice()
        home.announcer.start()
        return await home.say("color: [color red]", *lines)

    yield make
    for one in homes:
        one.announcer.stop()
        await one.ollama.aclose()


async def test_an_answer_is_spoken_and_a_change_of_light_is_not(home):
    lamp = await home()
    assert lamp.played == []
    assert ((await lamp.say(COLOR)).texts, len(lamp.played), lamp.panel) == (
        ["It is red."],
        1,
        None,
    )


@pytest.mark.parametrize(
    ("lines", "without"), [([], ["speaker"]), ([], ["voice"]), (["sound.off: no sounds"], [])]
)
async def test_the_panel_answers_in_the_voices_place_and_the_light_returns(home, lines, without):
    lamp = await home(*lines, without=without)
    light = lamp.wait(1).frame(lamp.now_ms)
    assert ((await lamp.say(COLOR)).played, lamp.panel) == ([], "red")
    state = lamp.wait(1)
    view = Viewer().view(state, state.frame(lamp.now_ms), lamp.now_ms)
    assert view.words.lines[0].text == "red"  # a matrix sets it again for its own shape
    assert (lamp.wait(4).frame(lamp.now_ms) == light).all()
    assert (await lamp.say(QUESTION)).panel == "For how long?"
    assert (await lamp.say("dimmer: dimmer")).panel is None


async def test_a_time_that_the_request_shows_is_not_replaced(home):
    lamp = await home(PASTA, "ask.timer: how long", without=["speaker"])
    assert lamp.panel == "5:00"


@pytest.mark.parametrize("part", ["speaker", "voice"])
async def test_a_part_that_fails_is_reported_and_used_again_when_it_is_back(home, part):
    lamp = await home()
    lamp.broken = {part}
    assert ((await lamp.say(COLOR)).panel, lamp.health.parts[part].state) == ("red", "missing")
    lamp.broken = set()
    assert (len((await lamp.say(COLOR)).played), lamp.health.parts[part].state) == (1, "ready")


async def test_the_volume_and_the_night_set_the_loudness(home):
    day, night = await home(COLOR), await home(COLOR, hour=23)
    usual = day.played[0][1]
    assert 0 < night.played[0][1] < usual / 5
    assert night.played[0][1] < (await day.say("quieter: quieter", COLOR)).played[0][1] < usual


async def test_two_timers_are_named_and_chime_ever_louder_until_they_are_stopped(home):
    lamp = await home(PASTA, TEA)
    lamp.wait(300)
    heard = [await lamp.chimes()]
    assert " ".join(lamp.texts).replace(",", "") == "The pasta timer and the tea timer are done."
    await until(lambda: lamp.panel == "pasta + tea")
    frame = lamp.wait(1).frame(lamp.now_ms)
    assert (frame[AMBIENT].any(), 0 < frame[GRID].any(axis=1).sum() < 50) == (True, True)
    for _ in range(3):
        lamp.wait(9)
        heard.append(await lamp.chimes())
    assert all(one[1] < later[1] for one, later in itertools.pairwise(heard))
    await lamp.say("stop: stop")
    lamp.wait(0)
    await asyncio.sleep(0.05)
    assert (lamp.played, lamp.panel) == ([], None)
    assert "pasta" not in " ".join((await lamp.say(COLOR)).texts)


async def test_a_reminder_is_spoken_and_can_be_asked_for_again(home):
    lamp = await home("remind: remind me [when in 5 minutes] to [name call mum]")
    lamp.wait(300)
    await lamp.chimes()
    assert lamp.texts == (await lamp.say("ask.repeat: what")).texts == ["Reminder: call mum."]


async def test_at_night_only_an_alarm_grows_loud(home):
    timer = await home(PASTA, hour=5)
    alarm = await home("alarm: wake me [when at 5:05 am]", hour=5)
    for lamp in (timer, alarm):
        lamp.wait(300)
        lamp.wait(60)
    assert await alarm.chimes() == ("ALARM", pytest.approx(0.49))
    assert await timer.chimes() == ("TIMER", pytest.approx(0.49 * 0.15))


@pytest.mark.parametrize(
    ("silence", "line", "chimes"),
    [
        ("sound.off: no sounds", "alarm: wake me [when in 5 minutes]", False),
        ("sound.off: no sounds [when for an hour]", PASTA, False),
        ("sound.off: no sounds [when for an hour]", "alarm: wake me [when in 5 minutes]", True),
    ],
)
async def test_only_a_silence_with_an_end_lets_an_alarm_through(home, silence, line, chimes):
    lamp = await home(silence, line)
    assert lamp.wait(300).timers.is_ringing
    await (lamp.chimes() if chimes else asyncio.sleep(0.1))
    assert bool(lamp.played) == chimes


async def test_it_does_not_answer_back_to_talk_that_it_overhears(home):
    lamp, pizza = await home(), "other: order a pizza"
    assert (await lamp.say(pizza)).played
    assert not (await lamp.say(pizza, is_overheard=True)).played
    assert (await lamp.say(COLOR, is_overheard=True)).played


async def test_it_waits_for_the_end_of_the_request_and_then_listens_for_its_answer(home):
    lamp, opened = await home(), []
    lamp.status.on_question = lambda: opened.append(len(lamp.played))
    lamp.status.note_request(is_being_spoken=True)
    asking = asyncio.create_task(lamp.say(QUESTION))
    await until(lambda: lamp.texts)
    await asyncio.sleep(0.05)
    assert lamp.played == []
    lamp.status.note_request(is_being_spoken=False)
    await asking
    assert opened == [len(lamp.texts)]
