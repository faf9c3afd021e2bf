"""Serves the route by which a script has the lamp show a notification."""

from fastapi import APIRouter, Request

from lampd.api.web.bodies import checked, read_optional_json
from lampd.api.web.schemas import Done
from lampd.daemon.notifier import Notifier
from lampd.daemon.pipeline import Pipeline
from lampd.looks.notification import Notification


class NotifyReply(Done):
    starts_in_s: float
    duration_s: float


def notify_routes(pipeline: Pipeline) -> APIRouter:
    router, notifier = APIRouter(tags=["The lamp"]), Notifier(pipeline)
    content = {"application/json": {"schema": Notification.model_json_schema()}}

    @router.post(
        "/notify",
        summary="A signal, after which the lamp is as it was",
        openapi_extra={"requestBody": {"required": False, "content": content}},
    )
    async def notify(request: Request) -> NotifyReply:
        notification = checked(Notification, await read_optional_json(request))
        return NotifyReply(**(await notifier.show(notification))._asdict())

    return router
