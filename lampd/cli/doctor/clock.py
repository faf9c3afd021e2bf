"""Checks the wall clock and the time zone, which alarms go by."""

import contextlib
import os
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from pathlib import Path

from dateutil import tz

from lampd.cli.doctor.finding import Finding
from lampd.daemon.clock_watch import is_synchronised
from lampd.place import local_zone_name
from lampd.settings import Settings

_PLAUSIBLE_YEARS = range(2025, 2075)
_SLACK = timedelta(minutes=10)
_SET_CLOCK = (
    "Join a network and run `sudo timedatectl set-ntp true`, "
    "or set it by hand with `sudo date -s 'YYYY-MM-DD HH:MM'`."
)
_SET_ZONE = "`sudo timedatectl set-timezone AREA/CITY`, then restart lampd."


def check_clock(settings: Settings) -> Iterator[Finding]:
    now = datetime.now(tz.tzlocal())
    yield judge_time(now, _last_written(settings.state_dir), is_synchronised())
    yield _judge_zone(now)


def judge_time(now: datetime, written: datetime | None, is_synchronised: bool | None) -> Finding:
    says = f"It says {now:%Y-%m-%d %H:%M}"
    if now.year not in _PLAUSIBLE_YEARS:
        return Finding("clock", "fault", f"{says}, which cannot be right.", _SET_CLOCK)
    if is_synchronised:
        return Finding("clock", "ok", f"{says}, and is synchronised.")
    if written and written > now + _SLACK:
        stored = f"lampd stored its state at {written.astimezone(now.tzinfo):%Y-%m-%d %H:%M}"
        return Finding("clock", "fault", f"{says}, but {stored}: it has gone back.", _SET_CLOCK)
    if is_synchronised is None:
        return Finding("clock", "ok", f"{says}. The system does not tell if it is synchronised.")
    detail = f"{says}, and is not synchronised. After a power cut, alarms may ring late."
    cure = f"{_SET_CLOCK} Offline, a battery for the Pi's clock keeps the time."
    return Finding("clock", "warning", detail, cure)


def _last_written(folder: Path) -> datetime | None:
    with contextlib.suppress(OSError, ValueError):  # it cannot be read, or is empty
        return datetime.fromtimestamp(max(file.stat().st_mtime for file in folder.iterdir()), UTC)
    return None


def _judge_zone(now: datetime) -> Finding:
    chosen = os.environ.get("TZ", "").removeprefix(":")
    if chosen and tz.gettz(chosen) is None:
        detail = f"TZ is {chosen!r}, which is no time zone, so alarms go by UTC."
        return Finding("clock.zone", "fault", detail, f"Unset it and run {_SET_ZONE}")
    name = local_zone_name() or now.tzname()
    if now.tzname() == "UTC":
        cure = f"If that is not your time, run {_SET_ZONE}"
        return Finding("clock.zone", "warning", "Alarms go by UTC, as when no zone is set.", cure)
    return Finding("clock.zone", "ok", f"Alarms go by {name} (UTC{now:%z}).")
