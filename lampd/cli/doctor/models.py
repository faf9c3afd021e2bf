"""Loads each model besides Whisper, and asks Ollama which ones it has."""

import asyncio
import contextlib
from collections.abc import Iterator

import numpy as np

from lampd.cli.doctor.finding import Finding
from lampd.cli.doctor.ollama_cache import check_prompt_cache
from lampd.daemon.assembly import build_ollama, build_pictures, build_slot, embedding_weights
from lampd.errors import Unavailable
from lampd.inference.embeddings import Embedder
from lampd.inference.ollama import Ollama, full_name, missing_model
from lampd.settings import Settings
from lampd.speech.audio import wake_word
from lampd.speech.audio.chunks import ChunkAnalyser
from lampd.speech.audio.samples import RATE_HZ
from lampd.understand.distilled.slot import INTENT, TALK
from lampd.understand.parser import Parser, ParserWeights


def check_wake_word(settings: Settings) -> Iterator[Finding]:
    if settings.speech == "none":
        return
    if not settings.wake_word:
        yield Finding("wake_word", "skipped", "There is none, so the lamp listens to all speech.")
        return
    asyncio.run(wake_word.check_wake_word(settings.wake_word))
    analyser = ChunkAnalyser(settings.wake_word)
    analyser.hear(np.zeros(RATE_HZ, dtype=np.float32))
    yield Finding("wake_word", "ok", f'The model for "{analyser.wake_phrase}" runs.')


def check_parser(settings: Settings) -> Iterator[Finding]:
    weights = ParserWeights(settings.cache_dir)
    if not weights.are_ready():
        cause = "The parser has not been prepared, so only the commonest commands are understood."
        raise Unavailable(cause, "Run `lampd setup embeddings`.")
    Parser(weights)
    yield Finding("parser", "ok", "It runs.")


def check_embeddings(settings: Settings) -> Iterator[Finding]:
    weights, set_up = embedding_weights(settings), "run `lampd setup embeddings`."
    is_download = weights.folder.is_relative_to(settings.cache_dir)
    if not weights.are_ready():
        cause = f"The embedding model {weights.source} is not in {weights.folder}."
        raise Unavailable(cause, f"Check LAMPD_EMBEDDING_MODEL, and {set_up}")
    try:
        Embedder(weights)
    except Unavailable as failure:
        if is_download:  # `setup` alone would keep the damaged files
            raise Unavailable(failure.cause, f"Delete {weights.folder}, and {set_up}") from failure
        raise
    yield Finding("embeddings", "ok", f"{weights.source} runs.")


def check_classifiers(settings: Settings) -> Iterator[Finding]:
    for role in (INTENT, TALK) if settings.classifier_mode == "hybrid" else (TALK,):
        name, slot = f"classifiers.{role.name}", build_slot(role, settings)
        if slot.loaded is None:
            cure = f"Remove that file, or replace it with `lampd train --for {role.name}`."
            yield Finding(name, "fault", slot.problem, cure)
        elif slot.configured and slot.configured != slot.loaded.path:
            detail = f"There is no {slot.configured}, so {slot.loaded.path} is used."
            yield Finding(name, "warning", detail, f"Check LAMPD_{role.name.upper()}_CLASSIFIER.")
        else:
            yield Finding(name, "ok", f"{slot.loaded.path} ({slot.loaded.digest}).")


def check_pictures(settings: Settings) -> Iterator[Finding]:
    pictures = build_pictures()
    for name in pictures.names[::50]:  # all of them would take a Pi many seconds
        pictures.draw(name)
    yield Finding("pictures", "ok", f"{len(pictures.names)} pictures.")


def check_ollama(settings: Settings) -> Iterator[Finding]:
    """Checks that Ollama answers and has the models.

    It loads none, since that would take a minute and could push out the daemon's.
    """
    if not (settings.uses_lamp_model or settings.uses_classifier_model):
        return
    ollama = build_ollama(settings)
    installed = asyncio.run(_installed(ollama))
    yield Finding("ollama", "ok", f"It answers at {ollama.address}.")
    for name, model, is_used in (
        ("ollama.lamp_model", ollama.lamp_model, settings.uses_lamp_model),
        ("ollama.classifier_model", settings.classifier_model, settings.uses_classifier_model),
    ):
        if is_used and full_name(model) in installed:
            yield Finding(name, "ok", f"{model} has been pulled.")
        elif is_used:
            yield Finding.fault(name, missing_model(model))
    yield from check_prompt_cache(settings)


async def _installed(ollama: Ollama) -> set[str]:
    async with contextlib.aclosing(ollama):
        return await ollama.installed()
