"""``python -m lampd.training.parser``: trains the parser, or only scores it."""

import argparse
import dataclasses
import sys
from pathlib import Path

from lampd.errors import LampError
from lampd.settings import load_settings
from lampd.training.parser.recipe import Recipe, evaluate, train


def main() -> None:
    arguments = argparse.ArgumentParser("python -m lampd.training.parser")
    for name, default in dataclasses.asdict(Recipe()).items():
        flag, told = f"--{name.replace('_', '-')}", "default: %(default)s"
        if name in ("held_out", "new"):
            arguments.add_argument(flag, nargs="*", default=default, metavar="WRITER", help=told)
        else:
            kind = type(default) if isinstance(default, int | float) else Path
            arguments.add_argument(flag, type=kind, default=default, help=told)
    arguments.add_argument("--score-only", action="store_true", help="score --out as it is")
    arguments.add_argument("--misses", type=Path, help="write the lines that it gets wrong here")
    given = vars(arguments.parse_args())
    score_only, misses = given.pop("score_only"), given.pop("misses")
    recipe = Recipe(**given)
    if min(recipe.epochs, recipe.rank, recipe.rate) <= 0:
        arguments.error("--epochs, --rank and --rate must be above 0")
    try:
        cache = load_settings().cache_dir
        if not score_only:
            train(recipe, cache)
        evaluate(recipe, cache, misses)
    except (LampError, OSError) as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()
