"""``lampd classify``."""

import asyncio
import contextlib
import logging
import subprocess
import sys
from argparse import Namespace

from lampd.assembly import add_search_if_there, build_classifier, build_composer, build_ollama
from lampd.cli.common import present, settings_for
from lampd.compose.request_text import check_request, without_tags
from lampd.intent.decision import Tier, Verdict
from lampd.language.conversation import Conversation, Turn
from lampd.pipeline import intent_of
from lampd.rehearsal import read_after
from lampd.settings import Settings, load_settings

log = logging.getLogger(__name__)


async def _decide(settings: Settings, request: str, conversation: Conversation) -> Verdict:
    composer = build_composer(settings)
    add_search_if_there(settings, composer)
    async with contextlib.aclosing(build_ollama(settings)) as ollama:
        classifier = build_classifier(settings, ollama)
        for slot in (classifier.quick.slot, composer.talk):
            if slot and not slot.loaded:
                log.warning("%s Going on without it.", slot.problem)
        glance = classifier.quick.glance(request, conversation)
        read = read_after(composer, request, conversation.requests, glance)
        decision = await classifier.settle(request, conversation, glance, intent_of(read))
        if ollama.is_loading and decision.tier is Tier.DEFAULT:
            _hand_over_load()
    return decision


def _hand_over_load() -> None:
    """Leaving would abort the load, and every later run would time out in the same way."""
    subprocess.Popen(
        [sys.executable, "-P", "-m", __name__],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        start_new_session=True,
    )


def classify(args: Namespace) -> None:
    request = without_tags(check_request(" ".join(args.text)))
    conversation = Conversation(tuple(Turn(check_request(earlier)) for earlier in args.after))
    decision = asyncio.run(_decide(settings_for(args), request, conversation))
    present(args, decision._asdict(), f"{decision.intent} ({decision.tier})")


if __name__ == "__main__":
    ollama = build_ollama(load_settings())
    asyncio.run(ollama.load(ollama.roles.classifier))
