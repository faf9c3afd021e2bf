"""``lampd classify``."""

import asyncio
import contextlib
import subprocess
import sys
from argparse import Namespace

from lampd.assembly import add_search_if_there, build_classifier, build_composer, build_ollama
from lampd.cli.common import present, settings_for
from lampd.compose.request_text import check_request, without_tags
from lampd.intent.decision import Decision, Tier
from lampd.language.conversation import Conversation, Turn
from lampd.pipeline import intent_of, likely_intent_of, read_after
from lampd.settings import Settings, load_settings


async def _decide(settings: Settings, request: str, conversation: Conversation) -> Decision:
    composer = build_composer(settings)
    add_search_if_there(settings, composer)
    read = read_after(composer, request, [turn.request for turn in conversation.turns])
    async with contextlib.aclosing(build_ollama(settings)) as ollama:
        decision = await build_classifier(settings, ollama).classify(
            request, conversation, intent_of(read), likely_intent_of(read)
        )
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
