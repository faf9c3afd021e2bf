"""Serves the journal, in order or by category, and takes the owner's corrections."""

from typing import Annotated

from fastapi import APIRouter, Query, Request

from lampd.api.web.bodies import checked, read_json
from lampd.api.web.schemas import (
    CategoriesReply,
    CorrectionBody,
    HistoryEntry,
    HistoryReply,
    documented,
)
from lampd.daemon.history import MAX_PAGE, History
from lampd.daemon.work_limit import WorkLimit
from lampd.store.journal import Journal

_MAX_READS = 64


def history_routes(history: History) -> APIRouter:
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

    return router
