"""Records each request and its outcome. A thread writes the journal, so no reply waits."""

import asyncio
import contextlib
import copy
import itertools
import math
import time
from collections import deque
from collections.abc import Awaitable, Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Literal, TypeVar

from lampd.errors import Unavailable
from lampd.lamp.timing.leaps import DAY_S
from lampd.speech.hearing import Hearing
from lampd.store.damaged import delete_damaged_copies
from lampd.store.database import Damaged
from lampd.store.journal import (
    SAVED_FIELDS,
    Expired,
    Journal,
    JournalRow,
    Retention,
    erase_journal,
    rescued_journal,
)
from lampd.understand.intent.decision import UNDECIDED, Intent, Tier, Verdict
from lampd.understand.meaning import Meaning
from lampd.words import plain_words

MAX_PAGE = 500
IN_MEMORY = Retention(rows=500, days=36_500)

_MAX_UNSAVED = 1000
_MOST_UNDONE = 20
_RETRY_S = 10
_PRUNE_EVERY_S = 3600
# A request that comes later than this says nothing about the one before it.
_LONGEST_SEQUEL_GAP = timedelta(minutes=2)

Via = Literal["text", "audio", "microphone"]
Source = Literal["command", "edit", "cache", "scene", "picture", "model", "none"]
Sequel = Literal["undo", "retry", "followup", "new"]
ReplyKind = Literal["light", "answer", "confirmation"]
Result = TypeVar("Result")


@dataclass(kw_only=True)
class RequestRecord:
    """The record of one request, which is filled in as the request is answered."""

    number: int
    """Its number in the order in which requests and direct changes arrived."""
    via: Via
    id: int = 0
    """Its id in the journal, which is 0 until it has been recorded."""
    text: str = ""
    at: datetime = field(default_factory=lambda: datetime.now(UTC))
    hearing: Hearing | None = None
    """All that spoken words may have been. Only the likeliest are journalled, as `text`."""
    meaning: Meaning | None = None
    conversation: tuple[str, ...] = ()
    showing: str | None = None
    intent: Intent = UNDECIDED.intent
    tier: Tier = UNDECIDED.tier
    confidence: float | None = None
    classifier: str | None = None
    model_hash: str | None = None
    source: Source = "none"
    final: bool = True
    reply: str = ""
    turn: int = 1
    raw: str = ""
    timings_ms: dict[str, float] = field(default_factory=dict)
    takes_back: Literal["undo", "retry"] | None = None
    is_unmet: bool = False
    """Whether it asked for something that the lamp could not do."""
    asks: bool = False
    """The reply is a question, and awaits an answer."""
    reply_kind: ReplyKind = "light"
    """What a reply is that neither asks nor refuses. With "light", the light says it all."""
    is_overheard: bool = False
    """It was spoken with no wake word, so it may not have been meant for the lamp."""
    erases: bool = False
    has_changed: bool = False
    """Whether it changed something that must be stored."""

    def note_verdict(self, verdict: Verdict) -> None:
        self.intent, self.tier, self.classifier, self.confidence, self.model_hash = verdict

    @contextlib.contextmanager
    def timing(self, stage: str) -> Iterator[None]:
        """Adds the time that the block takes to that stage's entry in `timings_ms`."""
        started_s = time.perf_counter()
        try:
            yield
        finally:
            taken_ms = (time.perf_counter() - started_s) * 1000
            self.timings_ms[stage] = round(self.timings_ms.get(stage, 0) + taken_ms, 3)

    def as_request(self) -> JournalRow:
        fields = {name: copy.copy(getattr(self, name)) for name in SAVED_FIELDS}
        fields["meaning"] = self.meaning and self.meaning.to_dict()
        return JournalRow(**fields)

    @property
    def was_attempted(self) -> bool:
        return self.source != "none" or not self.final

    def repeats(self, earlier: "RequestRecord") -> bool:
        """Returns whether this retries the earlier request in the same words.

        A command or an edit that worked does not count: saying "brighter" twice is no complaint
        about the first time.
        """
        is_same = plain_words(self.text) == plain_words(earlier.text)
        return is_same and (earlier.is_unmet or earlier.source not in ("command", "edit", "none"))


class History:
    def __init__(
        self,
        journal: Journal | None = None,
        keep: Retention = IN_MEMORY,
        surely_ago: Callable[[float], float] = lambda age_s: time.time() - age_s,
        *,
        unused_file: Path | None = None,
    ) -> None:
        """Keeps the requests in `journal`, or in memory if there is none.

        `surely_ago` takes an age, and returns the latest POSIX time that is known to be that old.
        `unused_file` is where an earlier journal may lie, which erasing must reach too.
        """
        self.listeners: list[Callable[[RequestRecord], None]] = []
        self.on_write: Callable[[Unavailable | None], None] = lambda failure: None
        self.on_expiry: Callable[[Expired], Awaitable[None]] | None = None
        self.is_kept = journal is not None
        self._journal = Journal(None) if journal is None else journal
        self._keep = keep
        self._unused_file = unused_file
        self._surely_ago = surely_ago
        self._erased_through = 0
        self._expired: deque[Expired] = deque(maxlen=_MAX_UNSAVED)
        self._ids = itertools.count(self._journal.last_id() + 1)
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="journal")
        self._unsaved: dict[int, RequestRecord] = {}
        self._sequels: dict[int, Sequel] = {}
        self._has_work = asyncio.Event()
        self._latest: RequestRecord | None = None
        self._previous: RequestRecord | None = None
        self._undoable: deque[RequestRecord] = deque(maxlen=_MOST_UNDONE)
        """The requests before the latest that tried to change the light and were not undone."""

    def record(self, entry: RequestRecord) -> None:
        """Adds an entry or notes that it has changed, and tells the listeners."""
        if self._is_erased(entry):
            return
        if not entry.id:
            entry.id = next(self._ids)
            previous = self._previous = self._latest
            self._latest = entry
            if previous and previous.takes_back == "undo" and self._undoable:
                self._undoable.pop()
            elif previous and previous.was_attempted:
                self._undoable.append(previous)
        if self._latest and entry.id == self._latest.id:
            self._latest = entry
            self._note_sequel(entry, self._previous)
        self._unsaved[entry.id] = entry
        for waiting in (self._unsaved, self._sequels):
            while len(waiting) > _MAX_UNSAVED:  # the disk is failing
                del waiting[next(iter(waiting))]
        self._has_work.set()
        for listener in self.listeners:
            listener(entry)

    async def read(self, reading: Callable[[Journal], Result]) -> Result:
        """Saves any waiting entries, and then calls `reading` in the journal's thread."""
        if self._unsaved:
            await self._save()
        return await asyncio.wrap_future(self._thread.submit(self._with_rescue, reading))

    def _is_erased(self, entry: RequestRecord) -> bool:
        """Returns whether the request was erased while it was still being answered."""
        return 0 < entry.number <= self._erased_through

    async def erase(self, through_number: int) -> int:
        """Erases every request whose number is at most `through_number`, and counts them."""
        self._erased_through, self._latest, self._previous = through_number, None, None
        self._undoable.clear()
        count = await self.read(Journal.clear)
        if self._unused_file:
            count += await asyncio.to_thread(erase_journal, self._unused_file)
        return count

    async def run(self) -> None:
        while True:
            self._has_work.clear()
            is_saved = await self._save()
            while self._expired:
                expired = self._expired.popleft()
                if self.on_expiry:
                    await self.on_expiry(expired)
            if not is_saved:
                await asyncio.sleep(_RETRY_S)
                continue
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(_PRUNE_EVERY_S):
                    await self._has_work.wait()

    async def aclose(self) -> None:
        await self.read(Journal.close)
        self._thread.shutdown()

    def _note_sequel(self, entry: RequestRecord, previous: RequestRecord | None) -> None:
        """Notes what this request says about an earlier one, such as that it was undone."""

        def note(earlier: RequestRecord | None, sequel: Sequel) -> None:
            if earlier and timedelta(0) <= entry.at - earlier.at < _LONGEST_SEQUEL_GAP:
                self._sequels[earlier.id] = sequel

        note(previous, "followup" if entry.intent is Intent.FOLLOWUP else "new")
        if entry.takes_back and self._undoable:
            note(self._undoable[-1], entry.takes_back)
        elif previous and entry.repeats(previous):
            note(previous, "retry")

    async def _save(self) -> bool:
        entries, self._unsaved = self._unsaved, {}
        sequels, self._sequels = self._sequels, {}
        requests = [entry.as_request() for entry in entries.values()]

        old_s = max(0, self._surely_ago(self._keep.days * DAY_S))

        def write(journal: Journal) -> None:
            journal.save(requests, sequels)
            expired = journal.prune(self._keep.rows, datetime.fromtimestamp(old_s, UTC))
            if expired:
                self._expired.append(expired)
            if journal.path:  # a damaged copy may hold any request from before it was made
                delete_damaged_copies(journal.path, math.inf if expired else old_s)
            journal.remove_traces()

        try:
            await asyncio.shield(asyncio.wrap_future(self._thread.submit(self._with_rescue, write)))
        except Unavailable as failure:
            entries = {id: entry for id, entry in entries.items() if not self._is_erased(entry)}
            self._unsaved, self._sequels = entries | self._unsaved, sequels | self._sequels
            self.on_write(failure)
            return False
        finally:
            if self._expired:
                self._has_work.set()
        self.on_write(None)
        return True

    def _with_rescue(self, work: Callable[[Journal], Result]) -> Result:
        """Does the work. If the journal is damaged, it rescues the rows and tries once more."""
        try:
            self._journal.reopen_if_gone()
            return work(self._journal)
        except Damaged:
            if self._journal.path is None:
                raise
        self._journal.close()
        self._journal = rescued_journal(self._journal.path)
        return work(self._journal)
