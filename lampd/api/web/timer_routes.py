"""Serves the routes that set timers and alarms without words, and control each by its id."""

import re
from collections.abc import Sequence
from typing import Literal, TypeVar

from fastapi import APIRouter, Request

from lampd.api.web.bodies import checked, parse_json, read_json, read_text
from lampd.api.web.buttons import press_button
from lampd.api.web.schemas import AlarmBody, Done, SnoozeBody, TimerBody, TimersReply, documented
from lampd.api.web.timer_listing import timers_listed
from lampd.daemon.pipeline import Pipeline
from lampd.errors import BadInput, NotFound
from lampd.lamp.timing.alarms import Alarm
from lampd.lamp.timing.timers import Timer
from lampd.lamp.timing.times import WEEKDAYS
from lampd.understand.meaning import MeaningFrame
from lampd.understand.time_values import Clock, Days, Sunrise, Time

_TIME_OF_DAY = re.compile(r"([01]?[0-9]|2[0-3]):([0-5][0-9])")

_Item = TypeVar("_Item", Timer, Alarm)


def _timer_frame(body: TimerBody) -> MeaningFrame:
    if body.ending == "off":
        return MeaningFrame(operation="off", time=Time(after_s=body.duration_s))
    if body.ending == "fade":
        return MeaningFrame(operation="fade_out", time=Time(over_s=body.duration_s))
    return MeaningFrame(
        operation="timer", time=Time(length_s=body.duration_s), name=body.name or None
    )


def _alarm_frame(body: AlarmBody) -> MeaningFrame:
    clock = _TIME_OF_DAY.fullmatch(body.at)
    if not clock:
        raise BadInput('at: give a time from "00:00" to "23:59".')
    weekdays = tuple(day for day, name in enumerate(WEEKDAYS) if name in body.days)
    days = Days(weekdays=weekdays, repeats=True) if weekdays else None
    time = Time(at=Clock(hour=int(clock[1]), minute=int(clock[2])), days=days)
    return MeaningFrame(operation="alarm", time=time, sunrise=Sunrise(length_s=body.sunrise_s))


def _by_id(operation: str, id: int) -> MeaningFrame:
    return MeaningFrame.model_validate({"operation": operation, "which": {"id": id}})


def _with_id(items: Sequence[_Item], id: int, noun: str) -> _Item:
    for item in items:
        if item.serial == id:
            return item
    raise NotFound(f"There is no {noun} {id}; it may have ended. GET /timers lists them.")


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
        _with_id(pipeline.player.moment().lamp.timers.running, id, "timer")
        return await press_button(pipeline, _by_id(f"timer.{verb}", id))

    @router.post("/alarms", summary="Set an alarm", openapi_extra=documented(AlarmBody))
    async def set_alarm(request: Request) -> Done:
        return await press_button(
            pipeline, _alarm_frame(checked(AlarmBody, await read_json(request)))
        )

    @router.post("/alarms/{id}/{verb}", summary="Cancel an alarm, or skip its next time")
    async def on_alarm(id: int, verb: Literal["skip", "cancel"]) -> Done:
        _with_id(pipeline.player.moment().alarms.entries, id, "alarm")
        return await press_button(pipeline, _by_id(f"alarm.{verb}", id))

    @router.post("/ringing/dismiss", summary="End the signal of a timer or an alarm")
    async def dismiss() -> Done:
        if not pipeline.player.now()[0].timers.is_ringing:  # "stop" would then pause the light
            return Done(reply="Stopped.")
        return await press_button(pipeline, MeaningFrame(operation="stop"))

    @router.post(
        "/ringing/snooze", summary="Have it ring again later", openapi_extra=documented(SnoozeBody)
    )
    async def snooze(request: Request) -> Done:
        body = checked(SnoozeBody, parse_json((await read_text(request)).strip() or "{}"))
        return await press_button(
            pipeline, MeaningFrame(operation="snooze", time=Time(length_s=body.duration_s))
        )

    return router
