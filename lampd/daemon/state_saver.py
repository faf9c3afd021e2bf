"""Saves the lamp's state before each reply, and restores it at start-up."""

import asyncio
import contextlib
import math
import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from lampd.daemon.clock_watch import ClockWatch
from lampd.daemon.health import Health
from lampd.daemon.player import Player
from lampd.errors import Unavailable
from lampd.lamp.performer import Performer
from lampd.lamp.timing.leaps import Leaps
from lampd.store.damaged import damaged_copies
from lampd.store.state_file import StateFile
from lampd.store.stored_state import StoredState, read_state, write_state

PART = "store"
_UNSTORED_NOTE = "The light works, but a restart will lose what is changed now."

_CHECK_EVERY_S = 0.4
_STREAM_WRITE_S = 30
_STREAM_COMMANDS = 10
_STREAM_WITHIN_S = 10
_RETRY_S = 5
_LONGEST_WAIT_S = 3

Result = TypeVar("Result")


class StateSaver:
    def __init__(
        self,
        file: StateFile,
        player: Player,
        health: Health,
        *,
        keeps_answers: bool = True,
        last_seen_s: float | None = None,
    ) -> None:
        """Reads the state file and restores the player's lamp.

        This blocks.

        `last_seen_s` is when the daemon last ran, in case the file does not tell.
        """
        self._file = file
        self._player = player
        self._health = health
        self._keeps_answers = keeps_answers
        self._last_seen_s = last_seen_s
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="state")
        self._write_lock = asyncio.Lock()
        self._waits: set[asyncio.Task[bool]] = set()
        self._writing_since_s = math.inf
        self._tried_s = -math.inf
        self._commands_s: deque[float] = deque([-math.inf], maxlen=_STREAM_COMMANDS)
        self._clock = ClockWatch(player)
        self._is_read = False
        """Whether the file has been read. Writing before then would destroy what it holds."""
        self._written_revisions: object = None
        self._failure: Unavailable | None = None
        self._has_damaged_copy = False
        self._needs_scrub = False

        self.performer = Performer()
        """The performer holds the saved scenes and the remembered answers."""
        try:
            contents, is_whole = self._read()
        except Unavailable as failure:
            self._report(failure)
            return
        self.performer = Performer(contents.saved, contents.answers, contents.phrases)
        self._written_revisions = self._revisions() if is_whole and not self._needs_scrub else None
        if contents.moment:
            player.resume(contents.moment)
        self._resume_clock(contents)
        if not is_whole:  # what was rescued is only in memory, and the start may yet fail
            with contextlib.suppress(Unavailable, ValueError):
                write_state(file, self._contents())

    async def until_stored(self, *, may_stream: bool = False) -> bool:
        """Waits until all changes so far are on disk, and returns False if they cannot be stored.

        A command that `may_stream` does not wait when it is one of many.
        """
        now_s = time.monotonic()
        if may_stream:
            self._commands_s.append(now_s)
            if now_s - self._commands_s[0] < _STREAM_WITHIN_S:
                return self._failure is None
        if now_s - self._writing_since_s > _LONGEST_WAIT_S:
            return False
        # The write has its own task, so that a client that goes away does not cut it short.
        wait = asyncio.create_task(self._write())
        self._waits.add(wait)
        wait.add_done_callback(self._waits.discard)
        await asyncio.wait([wait], timeout=_LONGEST_WAIT_S)
        if not wait.done():
            cause = f"Writing {self._file.path} takes over {_LONGEST_WAIT_S} s."
            self._report(self._failure or Unavailable(cause, "Check the SD card."))
        return wait.done() and wait.result()

    def surely_ago(self, age_s: float) -> float:
        """Returns the latest time that is at least `age_s` old, even if every leap was wrong.

        Until the stored leaps of the clock have been read, nothing counts as old.
        """
        return self._clock.surely_ago(age_s) if self._is_read else -math.inf

    async def scrub(self) -> None:
        """Removes from the file every trace of the answers that were dropped."""
        async with self._write_lock:
            self._needs_scrub, self._written_revisions = True, None
        if not await self._write() and self._failure:
            raise self._failure
        if self._needs_scrub:
            cause = f"{self._file.path} could not be written afresh, so it may hold erased words."
            raise Unavailable(cause, "Check the free space.")

    async def run(self) -> None:
        async with asyncio.TaskGroup() as group:
            group.create_task(self._clock.run())
            group.create_task(self._write_when_settled())

    async def aclose(self) -> None:
        await self._in_thread(self._file.close)
        self._thread.shutdown()

    async def _write_when_settled(self) -> None:
        """Writes the changes that no reply waits for, such as the end of a timer or a stream."""
        seen = None
        while True:
            await asyncio.sleep(_CHECK_EVERY_S)
            self._clock.check()
            if self._has_damaged_copy:
                await self._in_thread(self._look_for_damaged_copy)
                self._report(self._failure)
            before, seen = seen, self._revisions()
            is_due = seen == before or time.monotonic() - self._tried_s > _STREAM_WRITE_S
            if seen != self._written_revisions and is_due and not await self.until_stored():
                await asyncio.sleep(_RETRY_S)

    def _read(self) -> tuple[StoredState, bool]:
        contents, is_whole = read_state(self._file)
        if not is_whole:
            self._file.set_aside()
        # A scrub that is still due was for answers that could not be seen then.
        taught = [phrase for phrase in contents.phrases if not phrase.learnt]
        has_words = contents.answers or len(taught) < len(contents.phrases)
        if has_words and (self._needs_scrub or not self._keeps_answers):
            contents, self._needs_scrub = contents._replace(answers=(), phrases=taught), True
        self._look_for_damaged_copy()
        return contents, is_whole

    def _look_for_damaged_copy(self) -> None:
        self._has_damaged_copy = bool(damaged_copies(self._file.path))

    def _resume_clock(self, contents: StoredState) -> None:
        if contents.moment:
            self._clock.resume(contents.moment.wall.timestamp(), contents.leaps)
        elif self._last_seen_s:
            self._clock.resume(self._last_seen_s, Leaps())
        self._is_read = True
        self._report(None)

    def _merge_late(self, contents: StoredState) -> None:
        """Merges a file that could not be read at start-up with what has changed since."""
        self.performer.add_older(contents.saved, contents.answers, contents.phrases)
        if contents.moment:
            self._player.resume_late(contents.moment)
        self._resume_clock(contents)

    def _revisions(self) -> object:
        """Returns a value that changes whenever there is something new to store."""
        performer = self.performer
        answers = performer.cache.revision if self._keeps_answers else 0
        return (
            self._player.revision,
            answers,
            performer.saved,
            performer.phrases,
            self._clock.revision,
        )

    async def _write(self) -> bool:
        async with self._write_lock:
            if self._revisions() == self._written_revisions:
                return True
            self._writing_since_s = self._tried_s = time.monotonic()
            try:
                if not self._is_read:
                    self._merge_late((await self._in_thread(self._read))[0])
                self._clock.check()
                contents, revisions = self._contents(), self._revisions()
                await self._in_thread(lambda: write_state(self._file, contents))
                if self._needs_scrub:
                    with contextlib.suppress(Unavailable):  # the next write tries again
                        await self._in_thread(self._file.scrub)
                        self._needs_scrub = False
            except Unavailable as failure:
                self._report(failure)
                return False
            except ValueError as fault:
                self._report(Unavailable(f"The state cannot be stored: {fault}", "Report this."))
                return False
            finally:
                self._writing_since_s = math.inf
            self._written_revisions = revisions
            self._report(None)
            return True

    def _contents(self) -> StoredState:
        performer = self.performer
        saved = list(performer.saved.values())
        answers = list(performer.cache) if self._keeps_answers else []
        phrases = [p for p in performer.phrases.values() if self._keeps_answers or not p.learnt]
        return StoredState(self._player.moment(), saved, answers, self._clock.leaps, phrases)

    async def _in_thread(self, work: Callable[[], Result]) -> Result:
        return await asyncio.wrap_future(self._thread.submit(work))

    def _report(self, failure: Unavailable | None) -> None:
        self._failure, path = failure, self._file.path
        if failure:
            self._health.report(PART, "missing", f"{failure.cause} {_UNSTORED_NOTE}", failure.cure)
        elif self._has_damaged_copy:
            self._health.report(
                PART,
                "missing",
                f"{path} was damaged, so alarms, timers or saved scenes may have been lost. "
                "Changes are being stored again.",
                f"Set again whatever is gone. Then delete {path}.damaged-* to end this notice.",
            )
        else:
            self._health.report(PART, "ready", f"{path}.")
