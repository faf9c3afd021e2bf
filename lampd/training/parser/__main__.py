"""``python -m lampd.training.parser``: trains the parser, or only scores it."""

import sys
from pathlib import Path

from lampd.errors import LampError
from lampd.settings import load_settings
from lampd.training.command_line import options_for
from lampd.training.parser.recipe import Recipe, evaluate, train


def main() -> None:
    arguments = options_for(Recipe(), "python -m lampd.training.parser")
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
