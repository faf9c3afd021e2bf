"""``lampd understand`` prints what a request means, with no daemon."""

import json
from argparse import Namespace

from lampd.cli.common import present, settings_for
from lampd.daemon.assembly import build_composer, build_quick_tiers, load_models_if_there
from lampd.daemon.session import Session
from lampd.errors import Unavailable
from lampd.understand.request_text import check_request


def understand(args: Namespace) -> None:
    text, *earlier = map(check_request, [" ".join(args.text), *args.after])
    settings = settings_for(args)
    composer = build_composer(settings)
    load_models_if_there(settings, composer)
    request = Session(composer, build_quick_tiers(settings)).read_after(earlier, text)
    if not request.meaning.frames and composer.understander.parser is None:
        raise Unavailable("The parser has not been fetched.", "Run `lampd setup embeddings`.")
    meaning = request.meaning.to_dict()
    present(args, meaning, json.dumps(meaning, indent=2, ensure_ascii=False))
