"""Writes the state before a reply confirms it, and never while nothing changes."""

import asyncio
import math
import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

from lampd.compose.performer import Performer
from lampd.errors import Unavailable
from lampd.health import Health
from lampd.keeping.contents import Contents, read_contents, write_contents
from lampd.player import Player
from lampd.store.state import StateFile

PART = "store"
UNKEPT = "The light works, but a restart will lose what is changed now."

_LOOK_S = 0.4
_STREAM_WRITE_S = 30
_STREAM_COMMANDS = 10
_STREAM_WITHIN_S = 10
_RETRY_S = 5
_LONGEST_WAIT_S = 3
_LEAP_S = 2


class Keeper:
    def __init__(self, file: StateFile, player: Player, health: Health) -> None:
        """Blocks while it reads the file, and gives the player its lamp back."""
        self._file = file
        self._player = player
        self._health = health
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="state")
        self._one_at_a_time = asyncio.Lock()
        self._waits: set[asyncio.Task[bool]] = set()
        self._writing_since_s = math.inf
        self._tried_s = -math.inf
        self._commands_s: deque[float] = deque([-math.inf], maxlen=_STREAM_COMMANDS)

        contents, is_whole = self._read()
        restored = Performer(contents.saved, contents.answers)
        self.performer: Callable[[], Performer] = lambda: restored
        """Gives the one in use, which holds the saved scenes and the answers."""
        self._leaps = 0
        self._written = self._mark() if is_whole else None
        if contents.moment:
            player.resume(contents.moment)
        self._clock_gap_s = self._gap_between_clocks_s()
        if contents.moment and contents.moment.wall > player.moment().wall:
            self._leaps += 1  # the stored time is of no use to the next start either

    async def kept(self, *, may_stream: bool = False) -> bool:
        """Returns once all changes so far are on disk, or with False if they cannot be put there.

        A command that `may_stream` does not wait when it is one of many.
        """
        now_s = time.monotonic()
        if may_stream:
            self._commands_s.append(now_s)
            if now_s - self._commands_s[0] < _STREAM_WITHIN_S:
                return False
        if now_s - self._writing_since_s > _LONGEST_WAIT_S:
            return False
        # A task of its own, so that a client that goes away does not cut a write short.
        wait = asyncio.create_task(self._write())
        self._waits.add(wait)
        wait.add_done_callback(self._waits.discard)
        await asyncio.wait([wait], timeout=_LONGEST_WAIT_S)
        if not wait.done():
            cause = f"Writing {self._file.path} takes over {_LONGEST_WAIT_S} s."
            self._report(Unavailable(cause, "Check the SD card."))
        return wait.done() and wait.result()

    async def run(self) -> None:
        """Writes what no reply waits for, once it has settled: a timer's end, or a stream's."""
        seen = None
        while True:
            await asyncio.sleep(_LOOK_S)
            gap_s = self._gap_between_clocks_s()
            if abs(gap_s - self._clock_gap_s) > _LEAP_S:
                self._leaps, self._clock_gap_s = self._leaps + 1, gap_s
            before, seen = seen, self._mark()
            is_due = seen == before or time.monotonic() - self._tried_s > _STREAM_WRITE_S
            if seen != self._written and is_due and not await self.kept():
                await asyncio.sleep(_RETRY_S)

    def _read(self) -> tuple[Contents, bool]:
        try:
            contents, is_whole = read_contents(self._file)
            if not is_whole:
                self._file.set_aside()
        except Unavailable as failure:
            self._report(failure)
            return Contents(), True
        self._report(None)
        return contents, is_whole

    def _gap_between_clocks_s(self) -> float:
        """The next start tells from the wall clock how long it has been, so a leap is stored."""
        moment = self._player.moment()
        return moment.wall.timestamp() - moment.now_ms / 1000

    def _mark(self) -> object:
        performer = self.performer()
        return self._player.revision, performer.cache.revision, performer.saved, self._leaps

    async def _write(self) -> bool:
        async with self._one_at_a_time:
            moment, performer = self._player.moment(), self.performer()
            if (mark := self._mark()) == self._written:
                return True
            contents = moment, list(performer.saved.values()), list(performer.cache)
            self._writing_since_s = self._tried_s = time.monotonic()
            try:
                await asyncio.wrap_future(
                    self._thread.submit(write_contents, self._file, *contents)
                )
            except Unavailable as failure:
                self._report(failure)
                return False
            except ValueError as fault:
                self._report(Unavailable(f"The state cannot be stored: {fault}", "Report this."))
                return False
            finally:
                self._writing_since_s = math.inf
            self._written = mark
            self._report(None)
            return True

    def _report(self, failure: Unavailable | None) -> None:
        if failure:
            self._health.report(PART, "missing", f"{failure.cause} {UNKEPT}", failure.cure)
        else:
            self._health.report(PART, "ready", f"{self._file.path}.")
