"""Serves the routes that list, search and play the built-in scenes."""

import asyncio
import functools
from typing import Annotated

from fastapi import APIRouter, Query, Request, Response

from lampd.api.web.bodies import checked, read_json
from lampd.api.web.buttons import press_button
from lampd.api.web.schemas import Done, FoundScenes, ListedScene, SceneBody, ScenesReply, documented
from lampd.daemon.pipeline import Pipeline
from lampd.daemon.work_limit import WorkLimit
from lampd.errors import NotFound, Unavailable
from lampd.looks.describe import LookReader
from lampd.looks.describe.nearest import NEAR_SCENE
from lampd.looks.describe.phrases import GLUE, words_of
from lampd.understand.meaning import MeaningFrame
from lampd.words import bare_words, request_words

_MAX_QUERY_CHARS = 200
_MAX_SEARCHES = 4
_MOST_FOUND = 18
# Beside a scene that fits well, those that are only faintly like the words are noise.
_SHARE_OF_NEAREST = 0.6
# A half-typed word is a little like many scenes, by its letters alone.
_NEAR_A_NON_WORD = 0.5


def _scenes_like(looks: LookReader, text: str) -> list[str]:
    """Names the scenes that are near the text in meaning, the nearest first."""
    if looks.search is None:
        raise Unavailable("Scenes cannot be searched by meaning yet.", "GET /health tells why.")
    phrases = looks.vocabulary.phrases(bare_words(request_words(text)))
    # An opening such as "something for the" is near every scene, and would drown the rest.
    start = next((i for i, phrase in enumerate(phrases) if phrase.meaning not in GLUE), 0)
    if not (gist := " ".join(words_of(phrases[start:]))):
        return []
    found = looks.search.scenes_like(gist, _MOST_FOUND)
    is_english = all(looks.sounds.is_english(word) for word in gist.split() if word.isalpha())
    least = max(NEAR_SCENE if is_english else _NEAR_A_NON_WORD, _SHARE_OF_NEAREST * found[0][1])
    return [scene.name for scene, nearness in found if nearness >= least]


def scene_routes(pipeline: Pipeline) -> APIRouter:
    router = APIRouter(prefix="/scenes", tags=["Scenes"])
    scenes = pipeline.composer.looks.scenes
    searches = WorkLimit(_MAX_SEARCHES, "searches")

    @functools.cache
    def catalogue() -> str:
        listed = [
            ListedScene(
                name=scene.name,
                group=scene.group,
                names=list(scene.names),
                cues=list(scene.cues),
                program=scene.program.to_dict(),
            )
            for scene in scenes
        ]
        return ScenesReply(scenes=listed).model_dump_json()

    @router.get("", summary="The scenes, with their programs", response_model=ScenesReply)
    async def list_scenes() -> Response:
        return Response(await asyncio.to_thread(catalogue), media_type="application/json")

    @router.get("/search", summary="The scenes that are nearest in meaning to some words")
    async def search(q: Annotated[str, Query(max_length=_MAX_QUERY_CHARS)]) -> FoundScenes:
        with searches.slot():
            names = await asyncio.to_thread(_scenes_like, pipeline.composer.looks, q)
        return FoundScenes(names=names)

    @router.post("/play", summary="Play a scene", openapi_extra=documented(SceneBody))
    async def play_scene(request: Request) -> Done:
        name = checked(SceneBody, await read_json(request)).name
        scene = scenes.find(request_words(name))
        if scene is None:
            raise NotFound(f"There is no scene called {name!r}. GET /scenes lists them.")
        return await press_button(
            pipeline, MeaningFrame(operation="show", look=scene.name), is_built_in=True
        )

    return router
