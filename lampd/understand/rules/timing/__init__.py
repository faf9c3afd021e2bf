"""Timers, alarms and all language about time. Times are computed here, never by a model."""

from lampd.compose.timing.actions import Refusal, Schedule, TimingAction
from lampd.compose.timing.alarms import Alarms
from lampd.compose.timing.moment import Moment, TimingResult
from lampd.compose.timing.performing import perform_timing
from lampd.compose.timing.reader import TimingReader
from lampd.compose.timing.splitting import Split
from lampd.compose.timing.ticking import caught_up, dismiss, joined_by, tick
from lampd.compose.timing.times import After, At, For, Over, Unreadable, Until, When

__all__ = [
    "After",
    "Alarms",
    "At",
    "For",
    "Moment",
    "Over",
    "Refusal",
    "Schedule",
    "Split",
    "TimingAction",
    "TimingReader",
    "TimingResult",
    "Unreadable",
    "Until",
    "When",
    "caught_up",
    "dismiss",
    "joined_by",
    "perform_timing",
    "tick",
]
