"""Standing preferences are stored with the lamp, and undone only by their own undo."""

import json

import pytest

from lampd.lamp import actions as do
from lampd.lamp.preferences import Preferences
from lampd.lamp.timing.leaps import Leaps
from lampd.store.stored_lamp import StoredMoment
from tests.support.talk import Talk

TWELVE_HOUR = do.Prefer({"twelve_hour": True}, "Twelve hours.")


@pytest.fixture
def talk(composer):
    return Talk(composer)


def test_a_preference_is_replied_to_and_outlasts_a_restart(talk):
    revision = talk.player.revision
    assert talk.session.act(TWELVE_HOUR).reply == "Twelve hours."
    assert talk.player.revision > revision
    assert talk.restart(60).lamp.preferences.twelve_hour


def test_only_its_own_undo_takes_a_preference_back(talk):
    talk.session.act(TWELVE_HOUR)
    assert talk.say("off", "undo").lamp.preferences.twelve_hour
    assert not talk.say("undo").lamp.preferences.twelve_hour
    assert talk.say("redo").lamp.preferences.twelve_hour


def test_a_row_with_no_preferences_has_the_defaults(talk):
    row = StoredMoment.of(talk.player.moment(), Leaps()).model_dump(mode="json")
    del row["lamp"]["preferences"]
    stored = StoredMoment.model_validate_json(json.dumps(row))
    assert stored.live().lamp.preferences == Preferences()


def test_a_state_file_that_is_read_late_brings_its_preferences(talk, composer):
    talk.session.act(TWELVE_HOUR)
    later = Talk(composer)
    later.player.resume_late(talk.player.moment())
    assert later.lamp.preferences.twelve_hour
