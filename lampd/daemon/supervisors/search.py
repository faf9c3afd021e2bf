"""Looks after the pictures and the embedding model. Without them, names still work."""

import asyncio
import logging
import os
import sys
from pathlib import Path

from lampd.daemon.assembly import build_composer, build_pictures, build_search, embedding_weights
from lampd.daemon.composer import Composer
from lampd.daemon.health import Health
from lampd.daemon.supervisors.retry import wait_for_other_files
from lampd.errors import Unavailable
from lampd.inference.downloads import run_in_subprocess
from lampd.inference.embeddings import CURE, EmbeddingWeights
from lampd.looks.search import texts_to_embed
from lampd.settings import Settings

log = logging.getLogger(__name__)


def prepare(weights: EmbeddingWeights) -> None:
    """Downloads the model and embeds the scenes and pictures, skipping what is already done."""
    weights.fetch()
    composer = build_composer()
    if not _is_prepared(weights, composer):
        build_search(weights, composer, threads=min(4, os.cpu_count() or 1))


def _is_prepared(weights: EmbeddingWeights, composer: Composer) -> bool:
    texts = texts_to_embed(composer.looks.scenes, composer.looks.pictures)
    return weights.are_ready() and weights.vectors_file(texts).is_file()


class SearchSupervisor:
    def __init__(self, settings: Settings, composer: Composer, health: Health) -> None:
        self._weights = embedding_weights(settings)
        self._composer = composer
        self._health = health
        health.report("embeddings", "loading", f"{settings.embedding_model}.")
        try:
            count = len((composer.looks.pictures or build_pictures()).names)
            health.report("pictures", "ready", f"{count} pictures.")
        except Unavailable as failure:
            health.report_missing("pictures", failure)

    async def run(self) -> None:
        weights, composer = self._weights, self._composer
        while composer.looks.search is None:
            try:
                if not _is_prepared(weights, composer):
                    log.info("Preparing the embedding model %s. This happens once.", weights.source)
                    what = "Preparing the embedding model"
                    await run_in_subprocess(
                        __name__, weights.source, weights.cache, what=what, cure=CURE
                    )
                composer.looks.search = await asyncio.to_thread(build_search, weights, composer)
            except Unavailable as failure:
                self._health.report_missing("embeddings", failure)
                await wait_for_other_files(weights.are_ready)
        detail = f"{weights.source}, over {len(composer.looks.scenes)} scenes."
        self._health.report("embeddings", "ready", detail)


if __name__ == "__main__":
    try:
        prepare(EmbeddingWeights(sys.argv[1], Path(sys.argv[2])))
    except Unavailable as failure:
        print(failure.cause)
        sys.exit(1)
