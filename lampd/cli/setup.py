"""``lampd setup`` fetches the models, and leaves alone those that are already there.

``lampd setup leds`` is in `lampd.cli.led_setup`.
"""

import asyncio
import contextlib
import functools
import logging
import sys
from argparse import Namespace
from collections.abc import Callable
from typing import NoReturn

from tqdm import tqdm

from lampd.cli.common import present, settings_for
from lampd.cli.doctor.ollama_cache import check_prompt_cache
from lampd.daemon.assembly import (
    build_npu,
    build_ollama,
    build_voice,
    embedding_weights,
    whisper_weights,
)
from lampd.daemon.supervisors.search import prepare
from lampd.errors import BadInput, LampError, Unavailable
from lampd.inference.ollama import Ollama, full_name
from lampd.settings import Settings
from lampd.speech.hailo.npu import NoNpu
from lampd.speech.hailo.on_demand import fetch_first_mode
from lampd.speech.voice.piper import PiperVoice, has_piper
from lampd.understand.parser import BASE_MODEL, ParserWeights

log = logging.getLogger(__name__)

_GEMMA_TERMS = "the Gemma Terms of Use: https://ai.google.dev/gemma/terms"


def _set_up_speech(settings: Settings, *, all_modes: bool) -> list[str]:
    if settings.speech in ("none", "wyoming"):
        return []
    whisper_weights(settings).fetch()
    npu_files = _set_up_npu(settings, all_modes=all_modes) if settings.uses_npu else []
    return [settings.whisper_model, *npu_files]


def _set_up_npu(settings: Settings, *, all_modes: bool) -> list[str]:
    with contextlib.closing(build_npu(settings)) as npu:
        try:
            board = npu.find()
            wanted = npu.catalogue.every(board)
        except Unavailable as failure:
            if settings.speech == "hailo":
                raise
            if not isinstance(failure, NoNpu):
                log.warning("Nothing is fetched for the NPU. %s", failure)
            return []
    if all_modes:
        for files in wanted:
            files.fetch()
    else:
        wanted = [fetch_first_mode(npu.catalogue, board)]
    return list(dict.fromkeys(path.name for files in wanted for path in files.urls))


def _set_up_voice(settings: Settings, *, is_named: bool) -> list[str]:
    """Piper is optional, so its absence is a failure only when the voice is asked for."""
    voice = build_voice(settings)
    if not (isinstance(voice, PiperVoice) and (is_named or has_piper())):
        return []
    voice.fetch()
    return [str(settings.voice)]


def _set_up_embeddings(settings: Settings) -> list[str]:
    ParserWeights(settings.cache_dir).fetch()
    prepare(embedding_weights(settings))
    return [BASE_MODEL, settings.embedding_model]


def _set_up_language(settings: Settings) -> list[str]:
    models = asyncio.run(_pull_missing(settings))
    for finding in check_prompt_cache(settings):
        if finding.state == "warning":
            log.warning("%s %s", finding.detail, finding.cure)
    return models


async def _pull_missing(settings: Settings) -> list[str]:
    async with contextlib.aclosing(build_ollama(settings)) as ollama:
        if not (settings.uses_lamp_model or settings.uses_classifier_model):
            return []
        installed = await ollama.installed()
        wanted = [ollama.lamp_model] if settings.uses_lamp_model else []
        if settings.uses_classifier_model:
            wanted.append(ollama.roles.classifier)
        by_full_name = {full_name(model): model for model in wanted}
        for name, model in by_full_name.items():
            if name not in installed:
                await _pull(ollama, model)
        return list(by_full_name.values())


async def _pull(ollama: Ollama, model: str) -> None:
    if "gemma" in model.lower():
        print(f"Fetching {model}. Google provides Gemma under {_GEMMA_TERMS}", file=sys.stderr)
    bar: tqdm[NoReturn] = tqdm(desc=model, unit="B", unit_scale=True)
    with bar:
        async for progress in ollama.pull(model):
            if progress.total:  # The count starts again for each layer.
                if progress.total != bar.total:
                    bar.reset(progress.total)
                bar.update(progress.completed - bar.n)
            bar.set_description(f"{model}: {progress.status}", refresh=False)


def setup(args: Namespace) -> None:
    if args.part == "leds":
        from lampd.cli.led_setup.command import set_up_leds

        set_up_leds(args)
        return
    if args.addresses or args.all:
        raise BadInput("An address and --all are for `lampd setup leds` alone.")
    settings = settings_for(args)
    ready: dict[str, list[str]] = {}
    failures = []
    parts: dict[str, Callable[[Settings], list[str]]] = {
        "speech": functools.partial(_set_up_speech, all_modes=args.all_modes),
        "voice": functools.partial(_set_up_voice, is_named=args.part == "voice"),
        "embeddings": _set_up_embeddings,
        "language": _set_up_language,
    }
    for part, set_up in parts.items():
        if args.part in (None, part):
            try:
                ready[part] = set_up(settings)
            except Unavailable as failure:  # One part's failure does not hold up the others.
                failures.append(str(failure))
    lines = [
        f"{part}: {', '.join(models) or 'nothing needed'}: ready" for part, models in ready.items()
    ]
    if lines and not (failures and args.json):
        present(args, ready, *lines)
    if failures:
        raise LampError("\n".join(failures))
