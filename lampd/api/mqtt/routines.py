"""Presents each taught phrase as a button, for as long as the lamp knows the phrase."""

import hashlib
import re

from lampd.api.mqtt.discovery import HomeAssistantDevice
from lampd.daemon.pipeline import Pipeline
from lampd.errors import NotFound
from lampd.lamp.phrases.phrase import Phrase, only_taught, phrase_key

_DIGITS = 12
_ID = re.compile(f"[0-9a-f]{{{_DIGITS}}}")
_MAX_TO_REMOVE = 1000


def _id_of(phrase: Phrase) -> str:
    """A name may be in any script, but Home Assistant takes only Latin letters in an id."""
    return hashlib.sha256(phrase.key.encode()).hexdigest()[:_DIGITS]


class RoutineButtons:
    def __init__(self, pipeline: Pipeline, device: HomeAssistantDevice) -> None:
        self._performer = pipeline.session.performer
        self._device = device
        self._announced: set[str] = set()
        """The topics of the buttons that Home Assistant may have."""
        self._made: tuple[object, dict[str, str]] = None, {}

    def configs(self) -> dict[str, str]:
        phrases = self._performer.phrases
        if self._made[0] is not phrases:
            taught = only_taught(phrases).values()
            named = ((_id_of(one), one.name[:1].upper() + one.name[1:]) for one in taught)
            self._made = phrases, dict(self._device.routine_config(*pair) for pair in named)
            self._announced.update(self._made[1])
        return self._made[1]

    def gone(self) -> set[str]:
        """Returns the topics of the buttons that are still to be removed."""
        present = self.configs()
        return self._announced - present.keys()

    def note_removed(self, topic: str) -> None:
        if topic not in self._made[1]:
            self._announced.discard(topic)

    def name_of(self, pressed: str) -> str:
        """Finds a routine by its button's id, or by its name. Raises `NotFound`."""
        taught = only_taught(self._performer.phrases)
        by_id = {_id_of(phrase): phrase for phrase in taught.values()}
        if phrase := by_id.get(pressed) or taught.get(phrase_key(pressed)):
            return phrase.name
        # It may have been forgotten in an earlier run, while the broker was away.
        if _ID.fullmatch(pressed) and len(self._announced) < _MAX_TO_REMOVE:
            self._announced.add(self._device.routine_config(pressed, "")[0])
        raise NotFound("The lamp has no such routine.")
