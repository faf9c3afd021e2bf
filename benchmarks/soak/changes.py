"""Makes random changes to a lamp, each with the state that it must leave.

That state is worked out here and not read back, since a kill may come straight after the reply.
"""

import logging
import time
from collections.abc import Callable, Mapping
from dataclasses import replace
from random import Random
from typing import NamedTuple, TypeVar

import httpx

from benchmarks.soak.samples import SCENE_NAMES, TIMER_NAMES, random_color, solid_steps
from benchmarks.soak.state import (
    ExpectedLook,
    ExpectedScene,
    ExpectedState,
    ExpectedTimer,
    Json,
    Stopwatch,
    Window,
)
from lampd.errors import LampError
from lampd.light.commands import read_command
from lampd.light.program import holding, read_program

log = logging.getLogger(__name__)

# Each is one held step, which "slower" and "faster" apply to.
_SCENES = ("Campfire", "Rain", "Rainbow")
_DAYS = {
    "on weekdays": ["mon", "tue", "wed", "thu", "fri"],
    "on Mondays": ["mon"],
    "on Saturdays": ["sat"],
}
_MOST_ALARMS = 6
# These are far enough ahead that nothing rings or dawns during a run.
_TIMER_MINUTES = (120, 600)
_ALARM_HOURS_AHEAD = (4, 20)

Value = TypeVar("Value")


class ExpectedChange(NamedTuple):
    path: str
    body: Json
    outcome: Callable[[Window], ExpectedState]

    def make(self, http: httpx.Client) -> ExpectedState | None:
        """Sends the change. Returns the state that the reply confirms, or None if it declines."""
        sent_s = time.monotonic()
        response = http.post(self.path, json=self.body)
        if response.is_server_error:
            raise LampError(f"{self.path} answered {response.status_code} between two kills.")
        reply = response.json()
        if reply.get("success") is False or reply.get("source") == "none":
            log.warning("Declined %.200s: %s", self.body, reply.get("error") or reply.get("reply"))
            return None
        state = self.outcome(Window(sent_s, time.monotonic()))
        if state.look.program is None:
            return replace(state, look=state.look._replace(program=reply["program"]))
        return state


def random_change(state: ExpectedState, chance: Random) -> ExpectedChange:
    kinds = (_power, _brightness, _light, _light, _playback, _timer, _alarm, _saved_scene)
    return chance.choice(kinds)(state, chance)


def _said(text: str, outcome: Callable[[Window], ExpectedState]) -> ExpectedChange:
    return ExpectedChange("/prompt", {"prompt": text}, outcome)


def _either_way(chance: Random, text: str, by_route: ExpectedChange) -> ExpectedChange:
    return chance.choice((by_route, _said(text, by_route.outcome)))


def _playing(state: ExpectedState, look: ExpectedLook) -> Callable[[Window], ExpectedState]:
    return lambda window: replace(state, on=True, look=look, place=Stopwatch.showing(0, window))


def _without(items: Mapping[str, Value], key: str) -> dict[str, Value]:
    return {name: item for name, item in items.items() if name != key}


def _power(state: ExpectedState, chance: Random) -> ExpectedChange:
    change = ExpectedChange(
        "/lamp", {"on": not state.on}, lambda _: replace(state, on=not state.on)
    )
    return _either_way(chance, "lights off" if state.on else "lights on", change)


def _brightness(state: ExpectedState, chance: Random) -> ExpectedChange:
    level = chance.choice([level for level in range(1, 101) if level != state.brightness])
    after = replace(state, on=True, brightness=level)
    return _either_way(
        chance, f"{level}%", ExpectedChange("/lamp", {"brightness": level}, lambda _: after)
    )


def _light(state: ExpectedState, chance: Random) -> ExpectedChange:
    if state.look.name in _SCENES and state.on and state.place and state.place.is_running:
        edited = replace(state, look=ExpectedLook(state.look.name))
        if chance.random() < 0.5:
            return _said(chance.choice(("slower", "faster")), lambda _: edited)
    color = random_color(chance)
    if chance.random() < 0.5:
        name = chance.choice((color, chance.choice(_SCENES)))
        return _said(name, _playing(state, ExpectedLook(name)))
    program = solid_steps([color] * chance.randint(5, 30), chance.randint(300, 3000))
    look = ExpectedLook(program["name"], read_program(program).to_dict())
    return ExpectedChange("/program", program, _playing(state, look))


def _direct_command(state: ExpectedState, chance: Random) -> ExpectedChange:
    """Sets a solid colour. No program may be playing, or its next step would paint over it."""
    color = random_color(chance)
    command = read_command({"type": "pattern", "name": "solid", "params": {"color": color}})
    after = replace(state, on=True, look=ExpectedLook("Solid", holding("Solid", command).to_dict()))
    return ExpectedChange("/solid", {"color": color}, lambda _: after)


def _playback(state: ExpectedState, chance: Random) -> ExpectedChange:
    place = state.place
    if place is None:
        return _direct_command(state, chance)
    if not state.on:
        return _light(state, chance)
    if chance.random() < 0.3:
        return ExpectedChange("/program/cancel", {}, lambda _: replace(state, place=None))
    verb = "pause" if place.is_running else "resume"
    change = ExpectedChange(
        f"/program/{verb}", {}, lambda when: replace(state, place=place.toggled(when))
    )
    if state.look.color:  # Asked in words, the lamp would reply "Nothing is moving."
        return change
    return _either_way(chance, f"{verb} the animation", change)


def _timer(state: ExpectedState, chance: Random) -> ExpectedChange:
    name = chance.choice(TIMER_NAMES)

    def set_to(text: str, timer_at: Callable[[Window], ExpectedTimer]) -> ExpectedChange:
        return _said(text, lambda at: replace(state, timers={**state.timers, name: timer_at(at)}))

    if (timer := state.timers.get(name)) is None:
        minutes = chance.randint(*_TIMER_MINUTES)
        text = f"{name} timer for {minutes} minutes"
        return set_to(
            text, lambda window: ExpectedTimer(60 * minutes, Stopwatch.showing(0, window))
        )
    match chance.choice(("add", "toggle", "cancel")):
        case "add":
            longer = timer._replace(duration_s=timer.duration_s + 120)
            return set_to(f"add 2 minutes to the {name} timer", lambda _: longer)
        case "toggle":
            text = f"{'pause' if timer.passed.is_running else 'resume'} the {name} timer"
            return set_to(text, lambda window: timer._replace(passed=timer.passed.toggled(window)))
    after = replace(state, timers=_without(state.timers, name))
    return _said(f"cancel the {name} timer", lambda _: after)


def _alarm(state: ExpectedState, chance: Random) -> ExpectedChange:
    hour = (time.localtime().tm_hour + chance.randint(*_ALARM_HOURS_AHEAD)) % 24
    at = f"{hour:02}:{chance.randrange(60):02}"
    if len(state.alarms) >= chance.randint(1, _MOST_ALARMS):
        at = chance.choice(sorted(state.alarms))
    hour = int(at[:2])
    spoken = f"{hour % 12 or 12}{at[2:]} {'am' if hour < 12 else 'pm'}"
    if at in state.alarms:
        text, alarms = f"cancel the {spoken} alarm", _without(state.alarms, at)
    else:
        days = chance.choice(list(_DAYS))
        text, alarms = f"wake me at {spoken} {days}", {**state.alarms, at: _DAYS[days]}
    return _said(text, lambda _: replace(state, alarms=alarms))


def _saved_scene(state: ExpectedState, chance: Random) -> ExpectedChange:
    name = chance.choice(SCENE_NAMES)
    if (scene := state.saved.get(name)) is None:
        text, path = f"save this as {name}", "/saved"
        saved = {
            **state.saved,
            name: ExpectedScene(state.brightness, state.look._replace(name=name)),
        }
    elif chance.random() < 0.5:
        text, path, saved = f"forget {name}", "/saved/forget", _without(state.saved, name)
    else:
        playing = _playing(replace(state, brightness=scene.brightness), scene.look)
        return _either_way(chance, name, ExpectedChange("/saved/play", {"name": name}, playing))
    change = ExpectedChange(path, {"name": name}, lambda _: replace(state, saved=saved))
    return _either_way(chance, text, change)
