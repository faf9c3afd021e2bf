"""The scenes that people have saved."""

import asyncio

from fastapi import APIRouter, Request, Response
from pydantic_core import to_json

from lampd.compose.actions import Forget, Play, Save, SetBrightness
from lampd.compose.reading import Saved
from lampd.compose.saved import check_room, checked_name, key_of
from lampd.compose.scene_file import exported, imported
from lampd.errors import NotFound
from lampd.in_flight import InFlight
from lampd.light.scheduler import Score
from lampd.pipeline import Pipeline
from lampd.web.acting import done
from lampd.web.bodies import checked, parse_json, read_json, read_text
from lampd.web.schemas import Done, Json, SceneBody, documented

MAX_IMPORT_BYTES = 16 * 1024 * 1024
_MAX_FILES = 8
_FILE_BODY = {"requestBody": {"content": {"application/json": {"schema": {"type": "object"}}}}}


def saved_routes(pipeline: Pipeline) -> APIRouter:
    router = APIRouter(prefix="/saved", tags=["Saved scenes"])
    files = InFlight(_MAX_FILES, "imports and exports")
    named = documented(SceneBody)
    is_command = pipeline.composer.is_command

    async def name_in(request: Request) -> str:
        return checked(SceneBody, await read_json(request)).name

    async def scene_in(request: Request) -> Saved:
        name = await name_in(request)
        if scene := pipeline.saved.get(key_of(name)):
            return scene
        raise NotFound(f'No scene is saved as "{name[:60]}".')

    @router.get("", summary="The saved scenes, as a file to import")
    async def export() -> Response:
        scenes = pipeline.saved.values()
        with files.slot():
            file = await asyncio.to_thread(lambda: to_json(exported(scenes)))
        return Response(file, media_type="application/json")

    @router.post("/import", summary="Add a file's scenes", openapi_extra=_FILE_BODY)
    async def import_file(request: Request) -> Json:
        with files.slot():
            text = await read_text(request, MAX_IMPORT_BYTES)
            scenes = await asyncio.to_thread(lambda: imported(parse_json(text), is_command))
        check_room(pipeline.saved, *(scene.name for scene in scenes))
        return {
            "success": True,
            "imported": len(scenes),
            "stored": await pipeline.add_saved(scenes),
        }

    @router.post("", summary="Save the light that is showing", openapi_extra=named)
    async def save(request: Request) -> Done:
        name = checked_name(await name_in(request), is_command)
        check_room(pipeline.saved, name)
        return await done(pipeline, Save(name))

    @router.post("/play", summary="Show a saved scene", openapi_extra=named)
    async def play(request: Request) -> Done:
        scene = await scene_in(request)
        score = await pipeline.prepare(lambda: Score(scene.program), heavy=True)
        return await done(pipeline, SetBrightness(scene.brightness), Play(score))

    @router.post("/forget", summary="Forget a saved scene", openapi_extra=named)
    async def forget(request: Request) -> Done:
        return await done(pipeline, Forget((await scene_in(request)).name))

    return router
