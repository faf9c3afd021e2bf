"""A session whose clocks are moved by hand, and ways to look at its lamp."""

import colorsys
import functools
from dataclasses import replace
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

import numpy as np

from lampd.daemon.assembly import build_quick_tiers
from lampd.daemon.player import Player
from lampd.daemon.session import Session
from lampd.lamp.performer import Performer
from lampd.lamp.phrases.phrase import Phrase
from lampd.lamp.timing.leaps import Leaps
from lampd.light.frame import GRID, to_hex
from lampd.light.program import read_program
from lampd.light.scheduler import CompiledProgram
from lampd.store.stored_lamp import StoredMoment

MONDAY_NOON = datetime(2027, 3, 1, 12, tzinfo=ZoneInfo("Europe/London"))


_quick_tiers = functools.cache(build_quick_tiers)


class Talk:
    def __init__(
        self, composer, *, brightness=50, on=True, program=None, wall=MONDAY_NOON, flash_limit=None
    ):
        self._flash_limit = flash_limit
        self._composer, self.now_ms, self.wall = composer, 1000.0, wall
        self._start(Performer())
        if program:
            self.player.change(
                lambda lamp, at: lamp.playing(CompiledProgram(read_program(program)), at)
            )
        self.player.change(lambda lamp, at: lamp.at_brightness(brightness).switched(on=on))

    def _start(self, performer):
        self.player = Player(lambda: self.now_ms, lambda: self.wall, flash_limit=self._flash_limit)
        self.session = Session(self._composer, _quick_tiers(), self.player, performer)
        self.session.microphone = lambda: "open"

    def say(self, *requests):
        for request in requests:
            self.before = self.lamp
            response = self.session.ask(request)
            self.entry, self.read = response.entry, response.read
            self.reply, self.needs_model = response.reply, response.needs_model
            self.source = self.entry.source
        return self

    def wait(self, seconds):
        self.now_ms += seconds * 1000
        self.wall = datetime.fromtimestamp(self.wall.timestamp() + seconds, self.wall.tzinfo)
        self.player.now()
        return self

    def restart(self, after_s=0, *, clock_moved_s=None):
        """Through the stored form, as at a new boot. The wall clock may come back wrong."""
        stored = StoredMoment.of(self.player.moment(), Leaps()).model_dump_json()
        moved_s = after_s if clock_moved_s is None else clock_moved_s
        self.wall = datetime.fromtimestamp(self.wall.timestamp() + moved_s, self.wall.tzinfo)
        self.now_ms = 7.0
        performer = self.session.performer
        phrases = [
            Phrase.model_validate_json(p.model_dump_json()) for p in performer.phrases.values()
        ]
        self._start(Performer(performer.saved.values(), phrases=phrases))
        self.player.resume(StoredMoment.model_validate_json(stored).live())
        return self

    def leap(self, **by):
        """The wall clock alone."""
        self.wall += timedelta(**by)
        return self.wait(1)

    @property
    def lamp(self):
        return self.player.now()[0]

    @property
    def lamp_ms(self):
        return self.player.now()[1]

    @property
    def name(self):
        return self.lamp.program.name

    @property
    def command(self):
        return self.lamp.program.to_dict()["steps"][0]["command"]

    @property
    def timers(self):
        return self.lamp.timers.listed(self.lamp_ms)

    @property
    def alarms(self):
        return self.player.moment().alarms.listed()

    @property
    def is_untouched(self):
        lamp, before = self.lamp, self.before
        same = (lamp.on, lamp.brightness) == (before.on, before.brightness)
        return same and lamp.program is before.program

    def shown(self):
        """The frame once any fade is over, brightness included."""
        return replace(self.lamp, fade=None).frame(self.lamp_ms)

    def frame(self, ahead_ms=0):
        """The same at full brightness."""
        at_ms = self.lamp_ms + ahead_ms
        return replace(self.lamp.advanced(at_ms), fade=None, brightness=100).frame(at_ms)

    @property
    def color(self):
        (color,) = set(to_hex(self.frame()))
        return color

    def mean(self):
        """The grid's colour over some seconds."""
        return np.mean([self.frame(ms)[GRID] for ms in range(0, 6000, 250)], axis=(0, 1))

    @property
    def hue(self):
        return 360 * colorsys.rgb_to_hsv(*self.mean())[0]

    def lit(self, ahead_ms=0):
        """The (x, y) of the grid LEDs that are not dark."""
        return {
            (i % 10, i // 10) for i in np.flatnonzero(self.frame(ahead_ms)[GRID].max(axis=1) > 25)
        }
