"""Where the words allow two readings, the classifier's chance of a follow-up chooses."""

import re
from dataclasses import replace

from lampd.lamp.actions import Play, Revise
from lampd.lamp.reading import NeedsModel, Reading, Situation
from lampd.looks.wish import Wish
from lampd.words import plain_words

# Words that all fit a reading are good evidence too, so it takes more than being sure.
_OVERRULES_FROM = 0.56
_REFERS_BACK = re.compile(
    r"\b(?:back|again|before|earlier|return|previous|one|was|were|had|liked|preferred)\b"
)
_ADMIRES = re.compile(
    r"(?:(?:oh|ooh|wow|aw+|ah|yes|yeah) )*(?:"
    r"(?:i|we) (?:\w+ )?(?:love|like|adore) (?:the|that|this|those|these|how)"
    r"|what an? (?:beautiful|lovely|gorgeous|pretty|great|nice|wonderful|cute)"
    r"|(?:it|that|this) (?:\w+ )?(?:reminds|(?:looks|is|feels) (?:just|exactly) like)"
    r"|(?:its|thats|it is) (?:just )?like being"
    r"|(?:(?:its|thats|this is) )?(?:\w+ )?(?:better|nicer|prettier) than"
    r")\b(?!.* (?:but|now|show|give|make|can|could|please|lets)\b)"
)


def in_its_place(
    read: Reading | NeedsModel, wish: Wish, situation: Situation
) -> Reading | NeedsModel:
    """ "Thicker fog" names a scene, but after a lighthouse it asks for none."""
    reading = read.stand_in if isinstance(read, NeedsModel) else read
    if reading is None:
        return read
    words = " ".join(plain_words(wish.text))
    if reading.opens and situation.wish and not situation.is_followup and _ADMIRES.match(words):
        return Reading()  # "I love the orange"
    if situation.followup is None:
        return read
    if isinstance(read, Reading) and read.is_either:
        return replace(read, adjusts=situation.is_followup)
    is_overruled = situation.followup >= _OVERRULES_FROM
    if is_overruled and not (reading.actions or reading.is_other_talk):
        return replace(reading, adjusts=True)  # it cannot be done, but it was meant as a change
    played = [
        action.compiled.program.name for action in reading.actions if isinstance(action, Play)
    ]
    if not (situation.is_followup and reading.opens and played) or reading.is_recall:
        return read
    is_earlier = played[0] in set(situation.lately_shown) - {situation.moment.lamp.program.name}
    if is_earlier and _REFERS_BACK.search(words):
        return replace(reading, adjusts=True)  # "back to the campfire"
    if isinstance(read, Reading) and is_overruled:
        return NeedsModel(wish, read)
    return read


def is_no_edit(reading: Reading, situation: Situation) -> bool:
    """ "Gentle amber waves" can be read as an edit of the sea, but stands alone."""
    is_new = situation.followup is not None and situation.followup <= 1 - _OVERRULES_FROM
    return is_new and any(isinstance(action, Revise) for action in reading.actions)
