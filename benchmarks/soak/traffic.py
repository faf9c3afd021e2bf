"""Makes a seeded mix of all kinds of request.

Few of them repeat, so that the lamp's caches fill.
"""

import json
from collections.abc import Callable
from random import Random
from typing import Literal, NamedTuple

from benchmarks.soak.samples import SCENE_NAMES, TIMER_NAMES, random_color, solid_steps
from lampd.daemon.assembly import build_pictures, build_scenes
from lampd.files import MODELS
from lampd.light.effects import EFFECTS
from lampd.light.frame import LED_COUNT

_EDITS = (
    *("slower", "a bit faster", "warmer", "paler", "more pink", "no green", "reverse"),
    *("make it blue", "add sparkles", "smaller", "even more", "too much", "try again"),
)
_COMMANDS = ("on", "off", "brighter", "darker", "undo", "redo", "pause", "resume", "surprise me")
_GET_PATHS = ("/lamp", "/frame", "/state", "/health", "/program/status", "/saved", "/")
_BODY_ROUTES = ("/prompt", "/lamp", "/program", "/render", "/leds", "/solid", "/pattern", "/led/7")
_BAD_BODIES = (
    *(b"", b"{", b"[]", b"null", b"\xff\xfe", b"[" * 5000, b'{"prompt": 5}', b'{"prompt": ""}'),
    *(b'{"brightness": 1e999}', b'{"steps": [{}]}', b'{"color": "\\ud83d"}', b'{"name": []}'),
    *(b'{"prompt": "red \\ud83d"}', b'{"prompt": "%s"}' % (b"red " * 500), b" " * 110_000),
)
_BAD_PATHS = ("/nowhere", "/history?limit=0", "/history?before=soon", "/prompt", "/ws")


class Call(NamedTuple):
    method: Literal["GET", "POST", "WEBSOCKET"]
    path: str
    body: bytes = b""


def _post(path: str, body: object) -> Call:
    return Call("POST", path, json.dumps(body).encode())


def _sentences(label: str) -> list[str]:
    lines = (
        (MODELS / "corpus" / "meanings" / f"{label}.txt").read_text(encoding="utf-8").splitlines()
    )
    return [line for line in lines if line.strip() and not line.startswith("#")]


class Traffic:
    def __init__(self, chance: Random) -> None:
        self._chance = chance
        self._scenes = list(build_scenes())
        self._pictures = build_pictures().names
        self._wishes = _sentences("wish") + _sentences("adjust")
        self._talk = _sentences("other") + _sentences("praise")
        self._percent: dict[Callable[[], Call], int] = {
            self._command: 13,
            self._scene: 10,
            self._edit: 10,
            self._picture: 8,
            self._timing: 7,
            self._wish: 12,
            self._other_talk: 7,
            self._program: 5,
            self._direct_command: 8,
            self._render: 3,
            self._history: 3,
            self._reading: 5,
            self._bad_input: 6,
            self._websocket: 3,
        }

    def calls(self, count: int) -> list[Call]:
        kinds = self._chance.choices(list(self._percent), list(self._percent.values()), k=count)
        return [kind() for kind in kinds]

    def _say(self, *texts: str) -> Call:
        wait = self._chance.random() < 0.7
        return _post("/prompt", {"prompt": self._chance.choice(texts), "wait": wait})

    def _command(self) -> Call:
        chance = self._chance
        name = chance.choice(SCENE_NAMES)
        return self._say(
            *chance.sample(_COMMANDS, 3),
            f"{chance.randint(1, 100)}%",
            f"{chance.randint(1000, 12_000)}K",
            random_color(chance),
            chance.choice((f"save this as {name}", name, f"forget {name}")),
        )

    def _scene(self) -> Call:
        name = self._chance.choice(self._scenes).name
        return self._say(name, f"{name} at {self._chance.randint(1, 100)}%", f"{name} in teal")

    def _edit(self) -> Call:
        return self._say(*_EDITS)

    def _picture(self) -> Call:
        name, number = self._chance.choice(self._pictures), self._chance.randrange(1000)
        return self._say(f"show a {name}", f"a bouncing {name}", f"write {name} {number}")

    def _timing(self) -> Call:
        name, number = self._chance.choice(TIMER_NAMES), self._chance.randint(1, 59)
        return self._say(
            f"{name} timer for {number} minutes",
            f"{name} timer for {number} seconds",
            f"pause the {name} timer",
            f"red for {number} seconds",
            f"fade out over {number} minutes",
            f"wake me at 7:{number:02} on weekdays",
            "how long is left?",
            "stop",
            "cancel all timers and alarms",
        )

    def _wish(self) -> Call:
        return self._say(self._chance.choice(self._wishes))

    def _other_talk(self) -> Call:
        return self._say(self._chance.choice(self._talk))

    def _some_program(self) -> object:
        chance = self._chance
        if chance.random() < 0.5:
            return chance.choice(self._scenes).program.to_dict()
        colors = [random_color(chance) for _ in range(chance.randint(1, 100))]
        return solid_steps(colors, chance.randint(1, 2000))

    def _program(self) -> Call:
        if self._chance.random() < 0.3:
            return _post(f"/program/{self._chance.choice(('pause', 'resume', 'cancel'))}", {})
        return _post("/program", self._some_program())

    def _direct_command(self) -> Call:
        chance = self._chance
        color, count = random_color(chance), chance.randint(1, LED_COUNT)
        calls = (
            _post("/solid", {"color": color}),
            _post(f"/led/{count - 1}", {"color": color}),
            _post("/leds", [{"id": led, "color": color} for led in range(count)]),
            _post("/gradient", {"colors": [color, random_color(chance)]}),
            _post("/pattern", {"name": chance.choice(list(EFFECTS)), "params": {"color": color}}),
            _post("/lamp", {"brightness": chance.randint(1, 100)}),
            _post("/stop", {}),
        )
        return chance.choice(calls)

    def _render(self) -> Call:
        at_ms = sorted(self._chance.sample(range(60_000), self._chance.randint(1, 20)))
        return _post("/render", {"program": self._some_program(), "at_ms": at_ms})

    def _history(self) -> Call:
        limit, entry = self._chance.randint(1, 200), self._chance.randint(1, 5000)
        calls = (
            Call("GET", f"/history?limit={limit}"),
            Call("GET", f"/history?before={entry}"),
            Call("GET", "/history/categories"),
            _post(f"/history/{entry}/intent", {"intent": "NEW"}),
        )
        return self._chance.choice(calls)

    def _reading(self) -> Call:
        return Call("GET", self._chance.choice(_GET_PATHS))

    def _bad_input(self) -> Call:
        chance = self._chance
        if chance.random() < 0.15:
            return Call("GET", chance.choice(_BAD_PATHS))
        good = self._direct_command() if chance.random() < 0.5 else self._program()
        cut = good._replace(body=good.body[: chance.randrange(len(good.body))])
        wrong = Call("POST", chance.choice(_BODY_ROUTES), chance.choice(_BAD_BODIES))
        return chance.choice((cut, wrong, wrong))

    def _websocket(self) -> Call:
        led = {"type": "led", "id": 3, "color": random_color(self._chance)}
        message = self._chance.choice((json.dumps(led), '{"type": "getState"}', "not JSON"))
        return Call("WEBSOCKET", "/ws", message.encode())
