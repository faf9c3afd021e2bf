"""``python -m lampd.training.speech``: tunes Whisper, or only scores its adapters."""

import argparse
import dataclasses
import sys
from pathlib import Path

from lampd.errors import LampError
from lampd.training.speech.evaluation import evaluate
from lampd.training.speech.recipe import Recipe, train
from lampd.training.speech.recordings import record, sources


def main() -> None:
    arguments = argparse.ArgumentParser("python -m lampd.training.speech")
    for name, default in dataclasses.asdict(Recipe()).items():
        kind = type(default) if isinstance(default, int | float) else Path
        flag = f"--{name.replace('_', '-')}"
        arguments.add_argument(flag, type=kind, default=default, help="default: %(default)s")
    arguments.add_argument("--score-only", action="store_true", help="score --out as it is")
    given = vars(arguments.parse_args())
    score_only, recipe = given.pop("score_only"), Recipe(**given)
    if min(recipe.rounds, recipe.rate) <= 0:
        arguments.error("--rounds and --rate must be above 0")
    trained_on = [source for source in sources(recipe.kokoro_voices) if source.share]
    held_out = [source for source in sources(recipe.kokoro_voices) if not source.share]
    try:
        record(held_out if score_only else held_out + trained_on, recipe.recordings, recipe.seed)
        if not score_only:
            train(recipe, trained_on)
        print(*evaluate(recipe, held_out), sep="\n")
    except (LampError, OSError) as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()
