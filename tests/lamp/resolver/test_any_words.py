"""Whatever is said, in whatever order, the lamp stays whole."""

import random

import numpy as np

from lampd.files import MODELS
from lampd.light.program import read_program
from lampd.looks.wording import read_yaml, written_out

EXTRA = (
    "red,pale blue,black,campfire,rocket,rain,50,0,7:30,2700,-3,"
    "for ten minutes,in 5 seconds,over a minute,HELLO,write,timer"
)


def phrases():
    rules, found = {}, []
    for name in ("common", "commands", "edits", "looks"):
        data = read_yaml(MODELS / "wording" / f"{name}.yaml")
        rules |= data.get("rules", {})
        for listed in data["phrases"].values():
            for templates in listed.values() if isinstance(listed, dict) else [listed]:
                found.append([" ".join(words) for words in written_out(templates, rules)])
    return [*found, *([word] for word in EXTRA.split(",") * 6)]


def test_random_phrases_never_break_the_lamp(talk):
    chance, meanings, said = random.Random(3), phrases(), talk()
    sources = set()
    for _ in range(2500):
        text = " ".join(chance.choice(chance.choice(meanings)) for _ in range(chance.randint(1, 4)))
        frame = said.say(text).wait(chance.choice([0, 0.3, 70])).shown()
        assert np.isfinite(frame).all(), text
        assert 0 <= frame.min() <= frame.max() < 255.5, text
        assert read_program(said.lamp.program.to_dict()) == said.lamp.program, text
        assert said.source != "none" or said.needs_model or said.reply, text
        sources.add(said.source)
    assert sources == {"none", "command", "edit", "scene", "picture"}
