"""Notices when the wall clock leaps, so that nothing is deleted before the leap is confirmed."""

import asyncio
import logging
import subprocess

from lampd.daemon.player import Player
from lampd.lamp.timing.leaps import DAY_S, Leaps

log = logging.getLogger(__name__)

_STEADY_WITHIN_S = 2
_CONFIRM_EVERY_S = 60
_MISSED_KEPT_S = 7 * DAY_S
_ASK_TIMEOUT_S = 10


def is_synchronised() -> bool | None:
    """Returns whether the clock is synchronised, or None if there is no systemd to ask.

    The answer is the kernel's, so it holds whichever program sets the clock.
    """
    command = ["timedatectl", "show", "--property=NTPSynchronized", "--value"]
    try:
        answer = subprocess.run(command, capture_output=True, text=True, timeout=_ASK_TIMEOUT_S)
    except (OSError, subprocess.TimeoutExpired):
        return None
    return {"yes": True, "no": False}.get(answer.stdout.strip())


class ClockWatch:
    def __init__(self, player: Player) -> None:
        self._player = player
        self.leaps = Leaps()
        self.revision = 0
        """Counts the changes that must be stored, so that the next start can tell the time passed.
        """
        self._offset_s = self._read_clocks()[1]

    def resume(self, last_seen_s: float, leaps: Leaps) -> None:
        """Resumes from the stored time and leaps, and notes any leap since that time."""
        now_s, self._offset_s = self._read_clocks()
        self.leaps = leaps
        self._note_move(last_seen_s, now_s)
        self.revision += self.leaps != leaps or now_s < last_seen_s

    def check(self) -> float:
        """Notes any leap since the last check, and returns the wall clock's time."""
        now_s, offset_s = self._read_clocks()
        if abs(offset_s - self._offset_s) > _STEADY_WITHIN_S:
            self._note_move(now_s - (offset_s - self._offset_s), now_s)
            self._offset_s, self.revision = offset_s, self.revision + 1
        return now_s

    def surely_ago(self, age_s: float) -> float:
        """Returns the latest time that is at least `age_s` old, even if every leap was wrong."""
        now_s = self.check()
        return self.leaps.surely_ago(age_s, now_s)

    async def run(self) -> None:
        """Trusts the clock once it is synchronised, and then forgets missed timers and alarms."""
        while True:
            seen = self.check(), self.revision
            if self.leaps or self._player.moment().alarms.missed:
                is_right = await asyncio.to_thread(is_synchronised)
                self.check()
                if is_right and self.revision == seen[1]:
                    self.revision += bool(self.leaps)
                    self.leaps = Leaps()
                    self._player.forget_missed(due_before_s=seen[0])
                self._player.forget_missed(due_before_s=self.surely_ago(_MISSED_KEPT_S))
            await asyncio.sleep(_CONFIRM_EVERY_S)

    def _note_move(self, from_s: float, to_s: float) -> None:
        if Leaps().moved(from_s, to_s):
            log.info(
                "The clock is %d days on from when it was last seen. Nothing is deleted for that "
                "time until the clock is synchronised.",
                (to_s - from_s) // DAY_S,
            )
        self.leaps = self.leaps.moved(from_s, to_s)

    def _read_clocks(self) -> tuple[float, float]:
        """Returns the wall clock's time and its offset from the lamp's clock, which never leaps."""
        moment = self._player.moment()
        return moment.wall.timestamp(), moment.wall.timestamp() - moment.now_ms / 1000
