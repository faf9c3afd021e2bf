"""Holds what the owner has chosen to stand until further notice."""

from dataclasses import dataclass, fields, replace
from typing import Self


@dataclass(frozen=True, kw_only=True)
class Preferences:
    """The lamp holds one of these, and the action `Prefer` changes it.

    Each field is stored as JSON under its own name, so it needs a default and is never renamed.
    """

    twelve_hour: bool = False
    """Whether times are told with a.m. and p.m."""

    def with_difference(self, old: Self, new: Self) -> Self:
        """Takes from `new` the fields in which it differs from `old`, and keeps the others."""
        names = (field.name for field in fields(self))
        changes = {n: getattr(new, n) for n in names if getattr(old, n) != getattr(new, n)}
        return replace(self, **changes) if changes else self
