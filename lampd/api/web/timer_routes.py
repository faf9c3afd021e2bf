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
from lampd.lamp.actions import Action, Dismiss, Later, Switch
from lampd.lamp.timing.actions import (
    OnAlarms,
    OnTimers,
    SetAlarm,
    Snooze,
    StartTimer,
    Verb,
)
from lampd.lamp.timing.alarms import Alarm
from lampd.lamp.timing.timers import Kind, Timer
from lampd.lamp.timing.times import SECOND_MS, WEEKDAYS, After, At

_TIME_OF_DAY = re.compile(r"([01]?[0-9]|2[0-3]):([0-5][0-9])")

_Item = TypeVar("_Item", Timer, Alarm)


def _timer_action(body: TimerBody) -> Action:
    duration_ms = body.duration_s * SECOND_MS
    if body.ending == "off":
        return Later(After(duration_ms), (Switch(on=False),))
    kind = Kind.FADE if body.ending == "fade" else Kind.TIMER
    return StartTimer(duration_ms, body.name or None, kind)


def _alarm_action(body: AlarmBody) -> Action:
    clock = _TIME_OF_DAY.fullmatch(body.at)
    if not clock:
        raise BadInput('at: give a time from "00:00" to "23:59".')
    days = tuple(day for day, name in enumerate(WEEKDAYS) if name in body.days)
    at = At(int(clock[1]), int(clock[2]), days=days, repeats=bool(days))
    return SetAlarm(at, body.sunrise_s * SECOND_MS)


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
            pipeline, _timer_action(checked(TimerBody, await read_json(request)))
        )

    @router.post("/timers/{id}/{verb}", summary="Pause, resume or cancel a timer")
    async def on_timer(id: int, verb: Literal["pause", "resume", "cancel"]) -> Done:
        _with_id(pipeline.player.moment().lamp.timers.running, id, "timer")
        return await press_button(pipeline, OnTimers(Verb[verb.upper()], (id,)))

    @router.post("/alarms", summary="Set an alarm", openapi_extra=documented(AlarmBody))
    async def set_alarm(request: Request) -> Done:
        return await press_button(
            pipeline, _alarm_action(checked(AlarmBody, await read_json(request)))
        )

    @router.post("/alarms/{id}/{verb}", summary="Cancel an alarm, or skip its next time")
    async def on_alarm(id: int, verb: Literal["skip", "cancel"]) -> Done:
        _with_id(pipeline.player.moment().alarms.entries, id, "alarm")
        return await press_button(pipeline, OnAlarms(Verb[verb.upper()], (id,)))

    @router.post("/ringing/dismiss", summary="End the signal of a timer or an alarm")
    async def dismiss() -> Done:
        return await press_button(pipeline, Dismiss())

    @router.post(
        "/ringing/snooze", summary="Have it ring again later", openapi_extra=documented(SnoozeBody)
    )
    async def snooze(request: Request) -> Done:
        body = checked(SnoozeBody, parse_json((await read_text(request)).strip() or "{}"))
        return await press_button(pipeline, Snooze(body.duration_s * SECOND_MS))

    return router
