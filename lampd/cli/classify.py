"""``lampd classify`` tells whether a request is a FOLLOWUP or NEW, with no daemon."""

import asyncio
import contextlib
import logging
import subprocess
import sys
from argparse import Namespace

from lampd.cli.common import present, settings_for
from lampd.daemon.assembly import (
    build_classifier,
    build_composer,
    build_ollama,
    load_models_if_there,
)
from lampd.daemon.session import Session
from lampd.settings import Settings, load_settings
from lampd.understand.intent.decision import Tier, Verdict
from lampd.understand.request_text import check_request

log = logging.getLogger(__name__)


async def _decide(settings: Settings, text: str, earlier: list[str]) -> Verdict:
    composer = build_composer(settings)
    load_models_if_there(settings, composer)
    async with contextlib.aclosing(build_ollama(settings)) as ollama:
        classifier = build_classifier(settings, ollama)
        session = Session(composer, classifier.quick)
        for slot in session.reader.slots:
            if not slot.loaded:
                log.warning("%s Going on without it.", slot.problem)
        request = session.read_after(earlier, text)
        decision = await classifier.settle(
            request.text, request.earlier, request.guess, request.understood_intent
        )
        if ollama.is_loading and decision.tier is Tier.DEFAULT:
            _finish_load_in_background()
    return decision


def _finish_load_in_background() -> None:
    """Starts a process that waits for Ollama to load the classifier's model.

    Exiting without it would abort the load, and every later run would time out in the same way.
    """
    subprocess.Popen(
        [sys.executable, "-P", "-m", __name__],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        start_new_session=True,
    )


def classify(args: Namespace) -> None:
    text, *earlier = map(check_request, [" ".join(args.text), *args.after])
    decision = asyncio.run(_decide(settings_for(args), text, earlier))
    present(args, decision._asdict(), f"{decision.intent} ({decision.tier})")


if __name__ == "__main__":
    ollama = build_ollama(load_settings())
    asyncio.run(ollama.load(ollama.roles.classifier))
