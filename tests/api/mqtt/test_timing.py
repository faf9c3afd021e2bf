"""The sensors and events of timers and alarms, on a lamp whose clock is moved by hand."""

import json
from datetime import datetime, timedelta

import pytest

from lampd.api.mqtt.discovery import HomeAssistantDevice
from lampd.api.mqtt.timing import Timing

DEVICE = HomeAssistantDevice("hall", None, "homeassistant")


@pytest.fixture
async def lamp(boot):
    async with boot() as lamp:
        lamp.timing = Timing(lamp.player, DEVICE)
        lamp.pipeline.listeners.append(lamp.timing.note_rings)
        yield lamp


def minutes_until(lamp, topic):
    due = datetime.fromisoformat(lamp.timing.states()[topic])
    return (due - lamp.player.moment().wall) / timedelta(minutes=1)


def events_after(lamp, **time):
    lamp.wait(timedelta(**time))
    return [json.loads(event)["event_type"] for event in iter(lamp.timing.take_event, None)]


async def test_changes_of_the_light_and_reminders_are_no_timers_or_alarms(lamp):
    await lamp.say("off in five minutes", "red at 1 pm", "remind me to call mum at 2 pm")
    assert set(lamp.timing.states().values()) == {"0", "None", "OFF"}
    await lamp.say("alarm at 3 pm")
    assert minutes_until(lamp, DEVICE.next_alarm) == 180
    await lamp.say("wake me in an hour")
    assert minutes_until(lamp, DEVICE.next_alarm) == 60


async def test_a_timers_end_stands_still_and_follows_a_pause_and_a_leap(lamp):
    await lamp.say("pasta timer for nine minutes")
    first = lamp.timing.states(), lamp.timing.details()
    lamp.leap(timedelta(seconds=0.6))
    assert (lamp.timing.states(), lamp.timing.details()) == first
    lamp.leap(timedelta(hours=2))
    assert minutes_until(lamp, DEVICE.next_timer) == pytest.approx(9, abs=0.1)
    await lamp.say("pause the timer")
    assert lamp.timing.states()[DEVICE.next_timer] == "None"
    assert json.loads(lamp.timing.details())["timers"] == [
        {"name": "pasta", "duration_s": 540, "paused": True, "remaining_s": 538}
    ]


async def test_each_ring_is_one_event_even_while_another_rings(lamp):
    await lamp.say("timer for one minute", "alarm at 12:02")
    assert events_after(lamp, seconds=59) == []
    assert events_after(lamp, seconds=2) == ["timer"]
    assert events_after(lamp, seconds=60) == ["alarm"]
    assert events_after(lamp, seconds=30) == []


async def test_an_event_that_could_not_be_sent_in_time_is_dropped(lamp):
    await lamp.say("timer for one minute")
    lamp.wait(timedelta(seconds=61))
    assert lamp.timing.states()[DEVICE.ringing] == "ON"
    assert events_after(lamp, seconds=61) == []
