"""Mends the name of a timer that the recogniser garbled."""

from lampd.lamp.moment import Moment
from lampd.looks.sounds import Sounds
from lampd.understand.meaning import MeaningFrame
from lampd.words import plain_words


def with_known_names(frame: MeaningFrame, moment: Moment, sounds: Sounds) -> MeaningFrame:
    """Gives "the pasta timer" for "the pastor timer", if that one is running."""
    if not (frame.which and frame.which.names):
        return frame
    timers = moment.lamp.timers
    names = [timer.name for timer in timers.running] + [watch.name for watch in timers.stopwatches]
    known = [" ".join(plain_words(name)) for name in names if name]
    words = {word for name in known for word in name.split()}

    def meant(name: str) -> str:
        heard = plain_words(name)
        return (words.isdisjoint(heard) and sounds.closest(" ".join(heard), known)) or name

    which = frame.which.model_copy(update={"names": tuple(map(meant, frame.which.names))})
    return frame.model_copy(update={"which": which})
