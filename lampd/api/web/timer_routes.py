"""Serves the routes that list timers and alarms, and control timers and rings without words."""

from typing import Literal

from fastapi import APIRouter, Request

from lampd.api.web.bodies import checked, read_json, read_optional_json
from lampd.api.web.buttons import do_actions, press_button, with_id
from lampd.api.web.schemas import (
    Done,
    SnoozeBody,
    StopwatchBody,
    TimerBody,
    TimersReply,
    documented,
)
from lampd.api.web.timer_listing import timers_listed
from lampd.daemon.pipeline import Pipeline
from lampd.lamp.timing.actions import OnStopwatches, StartStopwatch, Verb
from lampd.understand.meaning import MeaningFrame
from lampd.understand.time_values import Time


def _timer_frame(body: TimerBody) -> MeaningFrame:
    if body.ending == "off":
        return MeaningFrame(operation="off", time=Time(after_s=body.duration_s))
    if body.ending == "fade":
        return MeaningFrame(operation="fade_out", time=Time(over_s=body.duration_s))
    return MeaningFrame(
        operation="timer", time=Time(length_s=body.duration_s), name=body.name or None
    )


def _by_id(operation: str, id: int) -> MeaningFrame:
    return MeaningFrame.model_validate({"operation": operation, "which": {"id": id}})


def timer_routes(pipeline: Pipeline) -> APIRouter:
    router = APIRouter(tags=["Timers and alarms"])

    @router.get("/timers", summary="Timers and alarms with their ids, and what rings")
    async def list_timers() -> TimersReply:
        return timers_listed(pipeline.player.moment())

    @router.post("/timers", summary="Start a timer", openapi_extra=documented(TimerBody))
    async def start_timer(request: Request) -> Done:
        return await press_button(
            pipeline, _timer_frame(checked(TimerBody, await read_json(request)))
        )

    @router.post("/timers/{id}/{verb}", summary="Pause, resume or cancel a timer")
    async def on_timer(id: int, verb: Literal["pause", "resume", "cancel"]) -> Done:
        with_id(pipeline.player.moment().lamp.timers.running, id, "timer")
        return await press_button(pipeline, _by_id(f"timer.{verb}", id))

    @router.post(
        "/stopwatches",
        summary="Start a stopwatch",
        openapi_extra=documented(StopwatchBody, is_required=False),
    )
    async def start_stopwatch(request: Request) -> Done:
        name = checked(StopwatchBody, await read_optional_json(request)).name
        return await do_actions(pipeline, StartStopwatch(name or None))

    @router.post("/stopwatches/{id}/{verb}", summary="Pause, resume, restart or stop a stopwatch")
    async def on_stopwatch(id: int, verb: Literal["pause", "resume", "restart", "stop"]) -> Done:
        with_id(pipeline.player.moment().lamp.timers.stopwatches, id, "stopwatch")
        own = Verb.CANCEL if verb == "stop" else Verb[verb.upper()]
        return await do_actions(pipeline, OnStopwatches(own, (id,)))

    @router.post("/ringing/dismiss", summary="End the signal of a timer or an alarm")
    async def dismiss() -> Done:
        if not pipeline.player.now()[0].timers.is_ringing:  # "stop" would then pause the light
            return Done(reply="Stopped.")
        return await press_button(pipeline, MeaningFrame(operation="stop"))

    @router.post(
        "/ringing/snooze", summary="Have it ring again later", openapi_extra=documented(SnoozeBody)
    )
    async def snooze(request: Request) -> Done:
        body = checked(SnoozeBody, await read_optional_json(request))
        return await press_button(
            pipeline, MeaningFrame(operation="snooze", time=Time(length_s=body.duration_s))
        )

    return router
