"""Holds the time of day as a clock face shows it."""

from typing import NamedTuple


class TimeOfDay(NamedTuple):
    ms: float
    """The time since midnight."""
    is_twelve_hour: bool = False

    @property
    def digits(self) -> tuple[str, str]:
        """The hour and the minute. A 12-hour clock has no zero before its hour."""
        hour, minute = divmod(int(self.ms // 60_000) % (24 * 60), 60)
        return str(hour % 12 or 12) if self.is_twelve_hour else f"{hour:02}", f"{minute:02}"

    @property
    def tick(self) -> int:
        """Which of the two dots is lit in this second."""
        return int(self.ms // 1000) % 2
