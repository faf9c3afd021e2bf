"""``python -m lampd.training.speech``: tunes Whisper, or only scores its adapters."""

import sys

from lampd.errors import LampError
from lampd.training.command_line import options_for
from lampd.training.speech.evaluation import evaluate
from lampd.training.speech.prior import write_prior
from lampd.training.speech.recipe import Recipe, train
from lampd.training.speech.recordings import record, sources


def main() -> None:
    arguments = options_for(Recipe(), "python -m lampd.training.speech")
    arguments.add_argument("--prior-only", action="store_true", help="only count the prior anew")
    arguments.add_argument(
        "--hold-out", action="store_true", help="keep the bench's sentences out of the prior"
    )
    given = vars(arguments.parse_args())
    score_only, prior_only, holds_out = map(given.pop, ("score_only", "prior_only", "hold_out"))
    recipe = Recipe(**given)
    if min(recipe.rounds, recipe.rate) <= 0:
        arguments.error("--rounds and --rate must be above 0")
    trained_on = [source for source in sources(recipe.kokoro_voices) if source.share]
    held_out = [source for source in sources(recipe.kokoro_voices) if not source.share]
    try:
        if not score_only:
            write_prior(recipe.out, holds_out=holds_out)
        if prior_only:
            return
        record(held_out if score_only else held_out + trained_on, recipe.recordings, recipe.seed)
        if not score_only:
            train(recipe, trained_on)
        print(*evaluate(recipe, held_out), sep="\n")
    except (LampError, OSError) as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()
