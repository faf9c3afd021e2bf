"""Makes a journal as months of use would leave it."""

import contextlib
import tempfile
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from pathlib import Path
from random import Random

from lampd.bench.suite import progress
from lampd.daemon.history import RequestRecord
from lampd.settings import Settings
from lampd.store.journal import Journal
from lampd.store.labels import Label, Labelling

TEXTS = ("campfire", "slower", "show a rocket", "warm white", "brighter", "off", "on")

_BATCH = 5000
# This is within the 90 days for which rows are kept.
_SPAN = timedelta(days=80)
_LABELLED_EVERY = 10
_CATEGORIES = ("Colour", "Brightness", "Scene", "Timer", "Picture")


@contextlib.contextmanager
def state_folder(owner: Settings, rows: int, chance: Random) -> Iterator[Path]:
    """Yields a scratch state folder whose journal has that many rows."""
    with tempfile.TemporaryDirectory(prefix="lampd-bench-") as folder:
        _fill(_file_in(Path(folder), owner), rows, chance)
        yield Path(folder)


def rows_in(folder: Path, owner: Settings) -> int:
    with contextlib.closing(Journal(_file_in(folder, owner))) as journal:
        return len(journal)


def _file_in(folder: Path, owner: Settings) -> Path:
    return owner.model_copy(update={"state_dir": folder}).journal_file


def _fill(path: Path, rows: int, chance: Random) -> None:
    began = datetime.now(UTC) - _SPAN
    with contextlib.closing(Journal(path)) as journal:
        for first in progress(range(1, rows + 1, _BATCH), "filling a journal", "batch"):
            ids = range(first, min(first + _BATCH, rows + 1))
            entries = (_entry(number, began + _SPAN * number / rows, chance) for number in ids)
            journal.save([entry.as_request() for entry in entries], {})
            journal.labels.add("soak", {id: _labelling(chance) for id in ids[::_LABELLED_EVERY]})


def _entry(number: int, at: datetime, chance: Random) -> RequestRecord:
    text = random_request(chance)
    return RequestRecord(
        number=number,
        id=number,
        at=at,
        via="microphone",
        text=text,
        conversation=tuple(chance.sample(TEXTS, 3)),
        showing="Campfire",
        source="command",
        reply=f"Showing {text}.",
        timings_ms={stage: round(chance.random(), 3) for stage in ("speech", "intent", "compose")},
    )


def _labelling(chance: Random) -> Labelling:
    label = Label(chance.choice(_CATEGORIES), chance.random())
    return Labelling(primary=label, rationale="Drawn by lot.", model=None)


def random_request(chance: Random) -> str:
    return chance.choice(
        (
            chance.choice(TEXTS),
            f"{chance.randint(1, 100)}%",
            f"#{chance.randrange(0x404040, 1 << 24):06x}",
        )
    )
