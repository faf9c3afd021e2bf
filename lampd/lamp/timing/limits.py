"""How long a timer may be."""

import math

from lampd.compose.timing.times import DAY_MS, SECOND_MS

MAX_DURATION_MS = 7 * DAY_MS
UNCLEAR_DURATION = 'I could not tell how long that is; try a time such as "ten minutes".'


def fault_of(duration_ms: float, least_ms: float = SECOND_MS) -> str | None:
    """Why the duration cannot be used, as a reply."""
    if math.isnan(duration_ms):
        return UNCLEAR_DURATION
    if duration_ms < least_ms:
        return "That is too short; the time must be a second or more."
    if duration_ms > MAX_DURATION_MS:
        return f"That is too long; the limit is {MAX_DURATION_MS // DAY_MS} days."
    return None
