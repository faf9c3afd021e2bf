"""Measures how well a running daemon understands sets of requests, and how soon it answers.

    python benchmarks/request_sets.py http://127.0.0.1:3001 FOLDER

The folder holds JSON Lines with a `text` in each row: everyday.jsonl (with the `effect` meant: on,
off, dimmer, brighter or a CSS colour), open-requests.jsonl and other-talk.jsonl.
It changes the lamp, and cancels its timers and alarms.
"""

import json
import statistics
import sys
import time
from pathlib import Path

import httpx
import numpy as np

from lampd.light.color import hex_of, read_color
from lampd.light.palettes import distance

START = "#404040"
GIVE_UP_S = 2


class RemoteLamp:
    def __init__(self, url: str) -> None:
        self.http = httpx.Client(base_url=url, trust_env=False)
        self.delays_ms: list[float] = []

    def leds(self) -> list[list[int]]:
        return list(self.http.get("/frame").json()["leds"])

    def ask(self, text: str, *, on: bool = True) -> tuple[dict, dict]:
        """Resets the lamp to 50% with no conversation, and asks.

        Returns the reply and the state.
        """
        self.http.post("/prompt", json={"prompt": "cancel all timers and alarms"})
        self.http.post("/lamp", json={"brightness": 50})
        self.http.post("/solid", json={"color": START})
        if not on:
            self.http.post("/lamp", json={"on": False})
            time.sleep(0.4)
        self.http.post("/prompt/reset")
        before, started_s = self.leds(), time.perf_counter()
        reply = self.http.post("/prompt", json={"prompt": text, "wait": False}).json()
        while reply["source"] != "none" and time.perf_counter() < started_s + GIVE_UP_S:
            if self.leds() != before:
                self.delays_ms.append((time.perf_counter() - started_s) * 1000)
                break
        return reply, self.http.get("/lamp").json()

    def has_effect(self, text: str, effect: str) -> bool:
        _, state = self.ask(text, on=effect != "on")
        if effect in ("on", "off"):
            return state["on"] == (effect == "on")
        if effect in ("dimmer", "brighter"):
            return (
                state["on"] and (state["brightness"] - 50) * (1 if effect == "brighter" else -1) > 0
            )
        preview = self.http.post("/render", json={"program": state["program"], "at_ms": [1000]})
        color = hex_of(np.mean(preview.json()["frames"][0], axis=0))
        return state["on"] and color != START and distance(color, read_color(effect)) < 1


def main(url: str, folder: Path) -> None:
    def rows(name: str) -> list[dict]:
        lines = (folder / f"{name}.jsonl").read_text(encoding="utf-8-sig").splitlines()
        return [json.loads(line) for line in lines if line.strip()]

    def report(what: str, passed: list[bool]) -> None:
        print(f"{what}: {sum(passed)} of {len(passed)} ({statistics.mean(passed):.1%})")

    lamp = RemoteLamp(url)
    report(
        "everyday, effect meant",
        [lamp.has_effect(r["text"], r["effect"]) for r in rows("everyday")],
    )

    replies = [lamp.ask(row["text"])[0] for row in rows("open-requests")]
    lit = [reply for reply in replies if reply["source"] != "none"]
    report("open requests, answered with light", [r["source"] != "none" for r in replies])
    report(
        "open requests, no model needed", [r["source"] != "none" and r["final"] for r in replies]
    )
    print("different programs:", len({json.dumps(reply["program"]["steps"]) for reply in lit}))

    report(
        "other talk, left alone",
        [lamp.ask(r["text"])[0]["source"] == "none" for r in rows("other-talk")],
    )
    median, p95 = np.percentile(lamp.delays_ms, [50, 95])
    print(
        f"text to changed frame: median {median:.1f} ms, p95 {p95:.1f} ms, of {len(lamp.delays_ms)}"
    )


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]))
