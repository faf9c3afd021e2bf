"""Serves the routes that save, play, rename, forget, import and export the owner's scenes."""

import asyncio

import psutil
from fastapi import APIRouter, Request, Response
from fastapi.responses import StreamingResponse
from starlette.types import Receive, Scope, Send

from lampd.api.web.bodies import checked, read_chunks, read_json
from lampd.api.web.buttons import do_actions, press_button, refuse_names_in_use
from lampd.api.web.schemas import Done, Json, RenameBody, SaveBody, SceneBody, documented
from lampd.daemon.pipeline import Pipeline
from lampd.daemon.work_limit import WorkLimit
from lampd.errors import NotFound, TooLarge
from lampd.lamp.actions import Rename
from lampd.lamp.saved_scenes import SavedLook, check_room, checked_name, scene_key
from lampd.lamp.scene_file import MAX_FILE_BYTES, SceneReader, exported
from lampd.understand.meaning import MeaningFrame

_MAX_FILES = 8
_SMALL_FILE_BYTES = 1024 * 1024
_LONGEST_WRITE_S = 60
_SPARE_BYTES = 256 * 1024 * 1024
_FILE_BODY = {"requestBody": {"content": {"application/json": {"schema": {"type": "object"}}}}}


class _Export(StreamingResponse):
    """Streams the saved scenes, and counts as a file under way until all have been sent."""

    def __init__(self, scenes: list[SavedLook], files: WorkLimit) -> None:
        super().__init__(exported(scenes), media_type="application/json")
        self._files = files

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        with self._files.slot():
            await super().__call__(scope, receive, send)


def _check_memory(received_bytes: int) -> None:
    """Refuses a large file when memory runs low, since scenes take many times their text's size."""
    if received_bytes > _SMALL_FILE_BYTES and psutil.virtual_memory().available < _SPARE_BYTES:
        raise TooLarge("The lamp has too little free memory for these scenes.")


def saved_routes(pipeline: Pipeline) -> APIRouter:
    router = APIRouter(prefix="/saved", tags=["Saved scenes"])
    files = WorkLimit(_MAX_FILES, "imports and exports")
    named = documented(SceneBody)
    is_command = pipeline.composer.looks.is_command

    async def scene_in(request: Request) -> SavedLook:
        return saved_as(checked(SceneBody, await read_json(request)).name)

    def saved_as(name: str) -> SavedLook:
        if scene := pipeline.saved.get(scene_key(name)):
            return scene
        raise NotFound(f'No scene is saved as "{name[:60]}".')

    def check_can_save(*names: str, replace: bool) -> None:
        check_room(pipeline.saved, *names)
        if not replace:
            in_use = (pipeline.saved.get(scene_key(name)) for name in names)
            refuse_names_in_use("saved scene", [scene.name for scene in in_use if scene])

    @router.get("", summary="The saved scenes, as a file to import")
    async def export() -> Response:
        return _Export(list(pipeline.saved.values()), files)

    @router.post("/import", summary="Add a file's scenes", openapi_extra=_FILE_BODY)
    async def import_file(request: Request, replace: bool = True) -> Json:
        with files.slot():
            reader, received_bytes = SceneReader(pipeline.saved, is_command), 0
            async for chunk in read_chunks(request, MAX_FILE_BYTES):
                received_bytes += len(chunk)
                _check_memory(received_bytes)
                await asyncio.to_thread(reader.feed, chunk)
            scenes = await asyncio.to_thread(reader.finish)
        check_can_save(*(scene.name for scene in scenes), replace=replace)
        stored = await pipeline.add_saved(scenes)
        # Writing megabytes takes longer than other replies wait for the disk.
        for _ in range(min(received_bytes // _SMALL_FILE_BYTES, _LONGEST_WRITE_S)):
            if stored:
                break
            await asyncio.sleep(1)
            stored = await pipeline.until_stored()
        return {"success": True, "imported": len(scenes), "stored": stored}

    @router.post("", summary="Save the light that is showing", openapi_extra=documented(SaveBody))
    async def save(request: Request) -> Done:
        body = checked(SaveBody, await read_json(request))
        name = checked_name(body.name, is_command)
        check_can_save(name, replace=body.replace)
        return await press_button(pipeline, MeaningFrame(operation="save", name=name))

    @router.post("/play", summary="Show a saved scene", openapi_extra=named)
    async def play(request: Request) -> Done:
        scene = await scene_in(request)
        return await press_button(pipeline, MeaningFrame(operation="show", look=scene.name))

    @router.post("/forget", summary="Forget a saved scene", openapi_extra=named)
    async def forget(request: Request) -> Done:
        return await press_button(
            pipeline, MeaningFrame(operation="forget", name=(await scene_in(request)).name)
        )

    @router.post("/rename", summary="Rename a saved scene", openapi_extra=documented(RenameBody))
    async def rename(request: Request) -> Done:
        body = checked(RenameBody, await read_json(request))
        old, name = saved_as(body.name).name, checked_name(body.new_name, is_command)
        return await do_actions(pipeline, Rename(old, name))

    return router
