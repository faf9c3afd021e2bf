"""Kills a daemon at random moments, and checks after each restart that nothing is lost."""

import contextlib
import logging
import signal
import statistics
import threading
import time
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from random import Random

import httpx

from benchmarks.soak.changes import random_change
from benchmarks.soak.daemons import logged_faults, soak_daemon
from benchmarks.soak.state import ExpectedState, Window, read_state
from lampd.bench.ddp_receiver import DdpReceiver
from lampd.bench.own_daemon import OwnDaemon
from lampd.bench.suite import progress
from lampd.errors import LampError
from lampd.settings import Settings

log = logging.getLogger(__name__)

_LONGEST_STREAM_S = 0.6
_MOST_CHANGES = 20
_FRAME_WAIT_S = 5
_COUNTED = (
    *("among_requests", "after_reply", "while_starting"),
    *("confirmed", "declined", "lost", "wrong_light"),
)


class KillTrial:
    """Kills and restarts one lamp again and again.

    Each kill takes a seed of its own, since timing decides how many random numbers it draws.
    """

    def __init__(self, daemon: OwnDaemon, strip: DdpReceiver) -> None:
        self._daemon = daemon
        self._strip = strip
        self._state = read_state(daemon.http)
        self._in_flight: ExpectedState | None = None
        self.counts: Counter[str] = Counter()
        self.answers_ms: list[float] = []
        self.frames_ms: list[float] = []

    def kill_after_a_reply(self, chance: Random) -> None:
        for _ in range(chance.randint(1, _MOST_CHANGES)):
            if not self._change(chance):
                raise LampError("The bench's daemon stopped answering before it was killed.")
        self._daemon.process.kill()
        self.counts["after_reply"] += 1

    def kill_among_requests(self, chance: Random) -> None:
        killer = threading.Timer(chance.uniform(0, _LONGEST_STREAM_S), self._daemon.process.kill)
        killer.start()
        while self._change(chance):
            pass
        killer.join()
        if self._daemon.process.wait() != -signal.SIGKILL:
            raise LampError("The bench's daemon ended before it was killed.")
        self.counts["among_requests"] += 1

    def kill_while_starting(self, chance: Random) -> None:
        """Starts a daemon that is down, and kills it while it is starting."""
        daemon, earlier = self._daemon, self._daemon.process
        usual_s = statistics.median(self.answers_ms) / 1000
        with ThreadPoolExecutor(1) as pool:
            starting = pool.submit(daemon.start)
            while daemon.process is earlier and not starting.done():
                time.sleep(0.001)
            time.sleep(chance.uniform(0, usual_s))
            daemon.process.kill()
            with contextlib.suppress(LampError):
                starting.result()
        self.counts["while_starting"] += 1

    def restart_and_check(self) -> None:
        self._daemon.kill()
        self._strip.forget()
        started_s = time.monotonic()
        self._daemon.start()
        self.answers_ms.append((time.monotonic() - started_s) * 1000)
        found = read_state(self._daemon.http)
        allowed = filter(None, (self._state, self._in_flight))
        lost = min((state.differences(found) for state in allowed), key=len)
        for difference in lost:
            log.warning("Lost at a kill: %.600s", difference)
        self.counts["lost"] += len(lost)
        self._state, self._in_flight = found, None
        if not lost and (color := _color_of(found)):
            if shown_s := self._strip.first_showing(color, _FRAME_WAIT_S):
                self.frames_ms.append((shown_s - started_s) * 1000)
            else:
                self.counts["wrong_light"] += 1

    def _change(self, chance: Random) -> bool:
        """Sends a random change, and returns whether a reply came."""
        change, sent_s = random_change(self._state, chance), time.monotonic()
        try:
            confirmed = change.make(self._daemon.http)
        except httpx.TransportError:
            self._in_flight = change.outcome(Window(sent_s, time.monotonic()))
            return False
        self._state = confirmed or self._state
        self.counts["confirmed" if confirmed else "declined"] += 1
        return True


def _color_of(state: ExpectedState) -> Sequence[float] | None:
    """Returns the colour that the LEDs must show, or None for a moving scene.

    The bench cannot tell which frame of such a scene is right.
    """
    if not (color := state.look.color if state.on else "#000000"):
        return None
    return [level * state.brightness / 100 for level in bytes.fromhex(color[1:])]


def run(owner: Settings, chance: Random, *, kills: int) -> Mapping[str, float]:
    with (
        contextlib.closing(DdpReceiver()) as strip,
        soak_daemon(owner, LAMPD_OUTPUTS=strip.url) as daemon,
    ):
        daemon.until_loaded()  # the first start may have models to prepare
        trial = KillTrial(daemon, strip)
        reply, among = trial.kill_after_a_reply, trial.kill_among_requests
        ways = [among, reply, trial.kill_while_starting, among, among]
        for number in progress(range(kills), "kills", "kill"):
            ways[number % len(ways)](Random(chance.random()))
            if ways[(number + 1) % len(ways)] != trial.kill_while_starting or number == kills - 1:
                trial.restart_and_check()
        faults = logged_faults(daemon)
    return {
        "count": kills,
        **{name: trial.counts[name] for name in _COUNTED},
        "logged_faults": faults,
        "frames_checked": len(trial.frames_ms) + trial.counts["wrong_light"],
        **dict(_times("first_frame", trial.frames_ms)),
        **dict(_times("first_answer", trial.answers_ms)),
    }


def _times(name: str, times_ms: Sequence[float]) -> Iterator[tuple[str, float]]:
    if times_ms:
        yield f"{name}_ms", statistics.median(times_ms)
        yield f"{name}_worst_ms", max(times_ms)
