"""Keeps the phrases that show a saved scene working when that scene is renamed."""

from lampd.lamp.phrases.phrase import Phrase, Phrases
from lampd.lamp.saved_scenes import scene_key


def with_scene_renamed(phrases: Phrases, old: str, new: str) -> Phrases:
    keys = {
        scene_key(wording.format(old)) for wording in ("{}", "my {}", "{} scene", "my {} scene")
    }

    def renamed(phrase: Phrase) -> Phrase:
        frames = tuple(
            frame.model_copy(update={"look": new})
            if frame.operation == "show" and scene_key(frame.look or "") in keys
            else frame
            for frame in phrase.frames
        )
        if frames == phrase.frames:
            return phrase
        return phrase.meaning_instead(frames, phrase.text_with(new, instead_of=old))

    after = {key: renamed(phrase) for key, phrase in phrases.items()}
    return phrases if after == phrases else after
