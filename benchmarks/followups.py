"""Measures the accuracy, doubt and speed of telling FOLLOWUP from NEW with no language model.

    python benchmarks/followups.py benchmarks/turns-ordinary.jsonl benchmarks/turns-hard.jsonl

Each line's earlier requests are said to a new lamp first. A line with no label is NEW, and one
with no earlier request follows one of four scenes. What is left unsure counts as NEW.
It also counts the follow-ups that go to the lamp model, or for which the lamp offers to ask it.
"""

import itertools
import statistics
import sys
from pathlib import Path

import numpy as np

from lampd.daemon.assembly import build_composer, build_quick_tiers, load_models_if_there
from lampd.daemon.session import Session
from lampd.settings import load_settings
from lampd.training.corpus import read_lines

SCENES = ("campfire", "ocean waves", "show a heart", "party mode")


def main(paths: list[Path]) -> None:
    settings = load_settings()
    composer, quick_tiers = build_composer(settings), build_quick_tiers(settings)
    load_models_if_there(settings, composer)
    for path in paths:
        right, entries, for_lamp_model = [], [], []
        for line, scene in zip(read_lines(path), itertools.cycle(SCENES)):
            session = Session(composer, quick_tiers)
            for text in (*(line.after or [scene]), line.text):
                response = session.ask(text)
            entry = response.entry
            if line.label == "FOLLOWUP":
                is_offered = "ask the language model" in response.reply
                for_lamp_model.append(response.needs_model or is_offered)
            right.append(entry.intent == (line.label or "NEW"))
            entries.append(entry)
        unsure = statistics.mean(entry.tier == "default" for entry in entries)
        quick_ms = [entry.timings_ms["intent"] for entry in entries]
        median, p99 = np.percentile(quick_ms, [50, 99])
        print(
            f"{path.name}: {sum(right)} of {len(right)} right ({statistics.mean(right):.1%}), "
            f"{unsure:.1%} left to the model; median {median:.2f} ms, p99 {p99:.2f} ms; "
            f"{sum(for_lamp_model)} of {len(for_lamp_model)} follow-ups need the lamp model"
        )


if __name__ == "__main__":
    main([Path(name) for name in sys.argv[1:]])
