"""Holds what the owner has chosen to stand until further notice."""

from dataclasses import dataclass, fields, replace
from typing import Self

from lampd.lamp.limits import Limit

MAX_VOLUME = 100


@dataclass(frozen=True, kw_only=True)
class Preferences:
    """The lamp holds one of these, and the action `Prefer` changes it.

    Each field is stored as JSON under its own name, so it needs a default and is never renamed.
    """

    twelve_hour: bool = False
    """Whether times are told with a.m. and p.m."""
    volume: int = 70
    """How loud the voice and the chimes are, in percent."""
    is_silent: bool = False
    """Whether all sounds are off until further notice."""
    spares_alarms: bool = False
    """Whether alarms sound even then."""
    silent_until_s: float | None = None
    """Until this POSIX time, only alarms sound."""
    limits: tuple[Limit, ...] = ()
    """The limits on the brightness, in the order in which they were set."""

    @property
    def silences_alarms(self) -> bool:
        return self.is_silent and not self.spares_alarms

    def is_silent_at(self, wall_s: float) -> bool:
        return self.is_silent or wall_s < (self.silent_until_s or 0)

    def with_difference(self, old: Self, new: Self) -> Self:
        """Takes from `new` the fields in which it differs from `old`, and keeps the others."""
        names = (field.name for field in fields(self))
        changes = {n: getattr(new, n) for n in names if getattr(old, n) != getattr(new, n)}
        return replace(self, **changes) if changes else self
