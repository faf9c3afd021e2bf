"""Serves the journal, in order or by category, and takes the owner's corrections."""

import asyncio
from typing import Annotated

from fastapi import APIRouter, Query, Request

from lampd.api.web.bodies import checked, read_json
from lampd.api.web.request_routes import reply_to
from lampd.api.web.schemas import (
    CategoriesReply,
    ClearedReply,
    CorrectionBody,
    HistoryEntry,
    HistoryReply,
    MeantBody,
    PromptReply,
    documented,
)
from lampd.daemon.history import MAX_PAGE
from lampd.daemon.pipeline import Pipeline
from lampd.daemon.work_limit import WorkLimit
from lampd.errors import BadInput
from lampd.store.journal import Journal
from lampd.understand.meaning import Meaning, MeaningFrame
from lampd.understand.request_text import check_request, without_tags

_MAX_READS = 64


def history_routes(pipeline: Pipeline) -> APIRouter:
    history = pipeline.history
    router = APIRouter(tags=["The journal"])
    reads = WorkLimit(_MAX_READS, "readings of the journal")

    @router.get("/history", summary="The requests, newest first")
    async def page(
        limit: Annotated[int, Query(ge=1, le=MAX_PAGE)] = 50,
        before: int | None = None,
        category: Annotated[str | None, Query(max_length=200)] = None,
    ) -> HistoryReply:
        def read(journal: Journal) -> HistoryReply:
            found = journal.page(limit + 1, before=before, category=category)
            return HistoryReply(
                entries=[HistoryEntry(**request.to_dict()) for request in found[:limit]],
                next_before=found[limit - 1].id if len(found) > limit else None,
            )

        with reads.slot():
            return await history.read(read)

    @router.get("/history/categories", summary="What the requests ask for, and how they fare")
    async def categories() -> CategoriesReply:
        with reads.slot():
            return CategoriesReply(**await history.read(Journal.categories))

    @router.post(
        "/history/{id}/intent",
        summary="Correct a request's intent, for training",
        openapi_extra=documented(CorrectionBody),
    )
    async def correct(id: int, request: Request) -> HistoryEntry:
        intent = checked(CorrectionBody, await read_json(request)).intent
        with reads.slot():
            corrected = await history.read(lambda journal: journal.correct(id, intent))
        return HistoryEntry(**corrected.to_dict())

    @router.post(
        "/history/{id}/meant",
        summary="Do what a request was meant to, and learn its words",
        openapi_extra=documented(MeantBody),
    )
    async def meant(id: int, request: Request) -> PromptReply:
        text = check_request(checked(MeantBody, await read_json(request)).text)
        with reads.slot():
            said = (await history.read(lambda journal: journal.get(id))).text
            if not (name := without_tags(said).strip(" ,.!?")):
                raise BadInput(f"Request {id} had no words.")
            frame = MeaningFrame(operation="teach", name=name, text=text, meant=text)
            entry = await pipeline.do(Meaning(frames=(frame,)))
        if not entry.has_changed:
            raise BadInput(entry.reply)
        return PromptReply(**reply_to(entry, pipeline))

    @router.post("/history/clear", summary="Erase every request, for good")
    async def clear() -> ClearedReply:
        with reads.slot():
            count = await asyncio.shield(pipeline.erase())  # it goes on if the client leaves
        return ClearedReply(reply=f"Erased {count} request{'s' * (count != 1)}.", cleared=count)

    return router
