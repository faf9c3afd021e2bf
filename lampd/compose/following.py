"""Where the words allow two readings, the classifier's chance of a follow-up chooses."""

from dataclasses import replace

from lampd.compose.actions import Play, Revise
from lampd.compose.reading import Open, Reading, Situation, Wish

# Words that all fit a reading are good evidence too, so it takes more than being sure.
_OVERRULES_FROM = 0.56


def in_its_place(read: Reading | Open, wish: Wish, situation: Situation) -> Reading | Open:
    """ "Thicker fog" names a scene, but after a lighthouse it asks for none."""
    reading = read.stand_in if isinstance(read, Open) else read
    if situation.followup is None or reading is None:
        return read
    if isinstance(read, Reading) and read.is_either:
        return replace(read, adjusts=situation.is_followup)
    is_overruled = situation.followup >= _OVERRULES_FROM
    if is_overruled and not (reading.actions or reading.is_other_talk):
        return replace(reading, adjusts=True)  # it cannot be done, but it was meant as a change
    played = [action.score.program.name for action in reading.actions if isinstance(action, Play)]
    if not (situation.is_followup and reading.opens and played) or reading.is_recall:
        return read
    if played[0] in situation.lately_shown and played[0] != situation.moment.lamp.program.name:
        return replace(reading, adjusts=True)  # "back to the campfire"
    if isinstance(read, Reading) and is_overruled:
        return Open(wish, read)
    return read


def is_no_edit(reading: Reading, situation: Situation) -> bool:
    """ "Gentle amber waves" can be read as an edit of the sea, but stands alone."""
    is_new = situation.followup is not None and situation.followup <= 1 - _OVERRULES_FROM
    return is_new and any(isinstance(action, Revise) for action in reading.actions)
