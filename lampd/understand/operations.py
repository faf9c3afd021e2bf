"""All that a clause can ask for. models/corpus/requests/README.md has examples of each."""

from typing import Literal, get_args

# fmt: off
LevelOperation = Literal[
    "on", "off", "toggle", "brighter", "dimmer", "level", "lowest", "low", "medium", "high",
    "highest", "fade_out",
]
LookOperation = Literal[
    "color", "paint", "show", "draw", "write", "clock", "surprise", "any_color", "retry", "reset",
    "signal", "shuffle", "music", "daylight",
]
EditOperation = Literal[
    "faster", "slower", "warmer", "cooler", "richer", "paler", "livelier", "calmer", "bigger",
    "smaller", "denser", "sparser", "more", "less", "add", "remove", "replace", "swap", "reverse",
    "flip", "mirror", "move", "only", "music.off", "freeze", "unfreeze", "replay", "change",
]
ContextOperation = Literal[
    "again", "overshot", "undo", "redo", "back", "value", "another", "yes", "no", "stop", "pause",
    "resume", "cancel", "save", "forget", "rename", "mute", "erase",
]
PhraseOperation = Literal["teach", "teach.add", "routine", "unlearn"]
PreferenceOperation = Literal[
    "louder", "quieter", "volume", "sound.off", "sound.on", "limit", "limit.cancel", "hours.12",
    "hours.24",
]
TimeOperation = Literal[
    "timer", "remind", "countdown", "pomodoro", "timer.cancel", "timer.pause", "timer.resume",
    "timer.restart", "timer.add", "timer.cut", "timer.change", "alarm", "alarm.cancel",
    "alarm.change", "alarm.later", "alarm.earlier", "alarm.skip", "snooze", "schedule.cancel",
    "alarm.unskip", "stopwatch",
]
QuestionOperation = Literal[
    "ask.light", "ask.color", "ask.timer", "ask.alarm", "ask.schedule", "ask.time", "ask.date",
    "ask.saved", "ask.help", "ask.sun", "ask.phrases", "ask.repeat",
]
IdleOperation = Literal["keep", "talk", "other", "unknowable", "foreign", "unfinished"]
Operation = Literal[
    LevelOperation, LookOperation, EditOperation, ContextOperation, TimeOperation,
    PhraseOperation, PreferenceOperation, QuestionOperation, IdleOperation,
]
# fmt: on

OPERATIONS: tuple[Operation, ...] = get_args(Operation)
EDITS: tuple[Operation, ...] = (*get_args(EditOperation), "paint", "again", "overshot")
WHOLE_LINE: tuple[Operation, ...] = get_args(IdleOperation)
"""These change nothing, and never share an utterance with another clause."""
NOT_FOR_THE_LAMP: tuple[Operation, ...] = ("talk", "other", "foreign")
