"""Whether a request that names rooms or lamps is for this one."""

from collections.abc import Iterable

from lampd.understand.meaning import MeaningFrame
from lampd.words import plain_words

_ANY_LAMP = {"the", "my", "our", "in", "lamp", "light", "lights", "lamps", "room", "one"}
_EVERYWHERE = {"all", "every", "whole", "house", "home", "flat", "apartment", "this", "here"}


def is_for_another_lamp(frame: MeaningFrame, lamp_name: str | None) -> bool:
    """A lamp with no name answers to any, and is never the one that is left out."""
    if lamp_name is None:
        return False
    own = _naming(lamp_name)

    def names_this(rooms: Iterable[str]) -> bool:
        return any(
            _naming(room) and (_naming(room) in own or own in _naming(room)) for room in rooms
        )

    places = [room for room in frame.rooms if _naming(room)]
    is_everywhere = any(_EVERYWHERE & set(plain_words(room)) for room in places)
    return names_this(frame.except_rooms) or not (names_this(places) or is_everywhere or not places)


def _naming(name: str) -> str:
    """Without spaces, since a transcript may have "bed room"."""
    return "".join(word for word in plain_words(name) if word not in _ANY_LAMP).removesuffix("room")
