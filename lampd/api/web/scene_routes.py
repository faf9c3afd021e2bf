"""Serves the routes that list and play the built-in scenes."""

import asyncio
import functools

from fastapi import APIRouter, Request, Response

from lampd.api.web.bodies import checked, read_json
from lampd.api.web.buttons import press_button
from lampd.api.web.schemas import Done, ListedScene, SceneBody, ScenesReply, documented
from lampd.daemon.pipeline import Pipeline
from lampd.errors import NotFound
from lampd.understand.meaning import MeaningFrame
from lampd.words import request_words


def scene_routes(pipeline: Pipeline) -> APIRouter:
    router = APIRouter(prefix="/scenes", tags=["Scenes"])
    scenes = pipeline.composer.looks.scenes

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
