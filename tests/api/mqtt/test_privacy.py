"""What the broker is left holding, and what it is told of a change that cannot be stored."""

import pytest

from tests.support.daemon import result_of
from tests.support.parts import eventually


def _retained(broker, watch):
    newcomer = watch(broker)
    newcomer.sees("online")
    eventually(lambda: newcomer.latest("sensor", "json_attributes_topic"))
    return b" ".join(message.payload for message in newcomer.messages).lower()


def _looks(folder):
    return "".join(file.read_text() for file in folder.glob("looks/[!.]*"))


@pytest.mark.parametrize("journal", ["on", "off"])
def test_the_broker_retains_no_words(start, broker, watch, tmp_path, journal):
    (tmp_path / "lamp-id").write_text("0123abcd\n")
    home = watch(broker)
    for topic in ("request", "reply", "reply/details"):  # as an earlier release left them
        home.publish(f"lampd/0123abcd/{topic}", "mombasa", retain=True)
    lamp = start(LAMPD_MQTT_URL=broker.url, LAMPD_JOURNAL=journal)
    home.sees("online")
    lamp.say("zanzibar timer for five minutes")
    home.replied("anzibar")
    lamp.post("/phrases", {"name": "zanzibar night", "text": "red"})
    home.config("button", "Zanzibar night")
    lamp.say("write zanzibar")
    eventually(lambda: "#" in (home.light()["effect"] or ""))
    lamp.post("/timers", {"duration_s": 1, "name": "zanzibar tea"})
    assert "zanzibar" in home.latest("event")
    if journal == "on":
        eventually(lambda: "ZANZIBAR" in _looks(tmp_path))
    else:
        assert not _looks(tmp_path)
    retained = _retained(broker, watch)
    assert (b"zanzibar" in retained, b"mombasa" in retained) == (False, False)

    result_of("history", "--clear", LAMPD_STATE_DIR=tmp_path)
    eventually(lambda: (home.latest("text"), home.latest("sensor")) == ("", "None"))
    assert not _looks(tmp_path)


def test_a_command_that_cannot_be_stored_is_answered_with_a_warning(start, broker, watch):
    start()
    start(LAMPD_MQTT_URL=broker.url)
    home = watch(broker)
    home.sees("online")
    home.command(state="OFF")
    home.replied("a restart will lose it")
