"""Serves the routes that set, edit, skip and cancel alarms without words."""

import re
from dataclasses import replace
from datetime import date, datetime
from typing import Literal

from fastapi import APIRouter, Request

from lampd.api.web.bodies import checked, read_json, read_optional_json
from lampd.api.web.buttons import do_actions, with_id
from lampd.api.web.schemas import AlarmBody, AlarmEditBody, DayBody, Done, documented
from lampd.daemon.pipeline import Pipeline
from lampd.errors import BadInput
from lampd.lamp.moment import Moment
from lampd.lamp.resolver.timing.dates import MOST_DAYS_AHEAD, on_date
from lampd.lamp.timing import replies
from lampd.lamp.timing.actions import OnAlarms, SetAlarm, Verb
from lampd.lamp.timing.alarms import Alarm
from lampd.lamp.timing.times import SECOND_MS, WEEKDAYS, At

_TIME_OF_DAY = re.compile(r"([01]?[0-9]|2[0-3]):([0-5][0-9])")


def _time_of_day(at: str) -> At:
    if not (clock := _TIME_OF_DAY.fullmatch(at)):
        raise BadInput('at: give a time from "00:00" to "23:59".')
    return At(int(clock[1]), int(clock[2]))


def _on_days(at: At, body: AlarmBody | AlarmEditBody, wall: datetime) -> At:
    """Gives the time the body's days or date. With neither, it is the next one to come."""
    if body.days and body.date:
        raise BadInput('Give "days" or "date", but not both.')
    if body.days:
        days = tuple(day for day, name in enumerate(WEEKDAYS) if name in body.days)
        return replace(at, days=days, repeats=True)
    day = body.date or next(at.days_after(wall))
    return on_date(at, _within_a_year(day, wall), wall)


def _within_a_year(day: date, wall: datetime) -> date:
    if not 0 <= (day - wall.date()).days <= MOST_DAYS_AHEAD:
        raise BadInput("date: give one from today to a year ahead.")
    return day


def _on_one_day(action: OnAlarms, alarm: Alarm, day: date, wall: datetime) -> OnAlarms:
    is_its_day = _within_a_year(day, wall).weekday() in alarm.days
    if not (is_its_day or day == alarm.day_of(alarm.due_s, wall)):
        raise BadInput(f"The {replies.alarm(alarm)} is not set for {day}.")
    if alarm.nearest_s(day, wall) <= wall.timestamp():
        raise BadInput("That time has already passed today.")
    return replace(action, dates=(day,), is_once=True)


def _edits(alarm: Alarm, body: AlarmEditBody, wall: datetime) -> list[OnAlarms]:
    is_renamed = "name" in body.model_fields_set and (body.name or None) != alarm.name
    is_one_day = bool(body.date and alarm.days and body.days is None)
    if alarm.cue and (is_renamed or body.sunrise_s):
        raise BadInput("A change of the light has no name or sunrise to edit.")
    if is_one_day and is_renamed:
        raise BadInput("A name is for all the days of an alarm, so leave the date out.")
    edits = [OnAlarms(Verb.RENAME, (alarm.serial,), name=body.name or None)] if is_renamed else []
    if (body.at, body.days, body.date, body.sunrise_s) == (None, None, None, None):
        if not edits:
            raise BadInput('Give a new "at", "days", "date", "name" or "sunrise_s".')
        return edits
    at = None if body.at is None else _time_of_day(body.at)
    sunrise_ms = None if body.sunrise_s is None else body.sunrise_s * SECOND_MS
    change = OnAlarms(Verb.CHANGE, (alarm.serial,), at=at, sunrise_ms=sunrise_ms)
    if body.date and is_one_day:
        at = at and on_date(at, body.date, wall)
        change = _on_one_day(replace(change, at=at), alarm, body.date, wall)
    elif body.days or body.date or (body.days is not None and alarm.days):
        at = at or At(alarm.hour, alarm.minute, sun=alarm.sun)
        change = replace(change, at=_on_days(at, body, wall))
    return [*edits, change]


def _on_its_days(verb: str, alarm: Alarm, day: date | None, moment: Moment) -> OnAlarms:
    usual = moment.alarms.usual_of(alarm, moment.wall)
    if verb == "unskip" and usual and alarm.stands_for:
        day, alarm = alarm.stands_for.day, usual
    action = OnAlarms(Verb.SKIP if verb == "skip" else Verb.RESUME, (alarm.serial,))
    return _on_one_day(action, alarm, day, moment.wall) if day else action


def alarm_routes(pipeline: Pipeline) -> APIRouter:
    router = APIRouter(prefix="/alarms", tags=["Timers and alarms"])

    @router.post("", summary="Set an alarm", openapi_extra=documented(AlarmBody))
    async def set_alarm(request: Request) -> Done:
        body = checked(AlarmBody, await read_json(request))
        at = _on_days(_time_of_day(body.at), body, pipeline.player.moment().wall)
        return await do_actions(
            pipeline, SetAlarm(at, body.sunrise_s * SECOND_MS, body.name or None)
        )

    @router.post("/{id}", summary="Edit an alarm", openapi_extra=documented(AlarmEditBody))
    async def edit(id: int, request: Request) -> Done:
        body, moment = checked(AlarmEditBody, await read_json(request)), pipeline.player.moment()
        alarm = with_id(moment.alarms.entries, id, "alarm")
        return await do_actions(pipeline, *_edits(alarm, body, moment.wall))

    @router.post("/{id}/cancel", summary="Cancel an alarm")
    async def cancel(id: int) -> Done:
        with_id(pipeline.player.moment().alarms.entries, id, "alarm")
        return await do_actions(pipeline, OnAlarms(Verb.CANCEL, (id,)))

    @router.post(
        "/{id}/{verb}",
        summary="Skip one day of an alarm, or take a skip or a move back",
        openapi_extra=documented(DayBody, is_required=False),
    )
    async def on_days(id: int, verb: Literal["skip", "unskip"], request: Request) -> Done:
        body, moment = checked(DayBody, await read_optional_json(request)), pipeline.player.moment()
        alarm = with_id(moment.alarms.entries, id, "alarm")
        return await do_actions(pipeline, _on_its_days(verb, alarm, body.date, moment))

    return router
