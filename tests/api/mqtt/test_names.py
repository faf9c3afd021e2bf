"""The broker's address and the lamp's id."""

import pytest

from lampd.api.mqtt.broker import Broker, read_broker
from lampd.api.mqtt.identity import claim_lamp_id
from lampd.errors import BadInput


@pytest.mark.parametrize(
    ("url", "broker"),
    [
        ("nas.local", Broker("nas.local", 1883)),
        (" NAS:1884 ", Broker("nas", 1884)),
        ("MQTTS://nas/", Broker("nas", 8883, uses_tls=True)),
        ("mqtt://[::1]:1884", Broker("::1", 1884)),
        ("me@core_mosquitto", Broker("core_mosquitto", 1883, user="me")),
        ("mqtt://a%3Ab:p%40ss%25@nas", Broker("nas", 1883, user="a:b", password="p@ss%")),
        ("mqtt://me:p@s/s#?: +@nas", Broker("nas", 1883, user="me", password="p@s/s#?: +")),
    ],
)
def test_addresses(url, broker):
    assert read_broker(url) == broker


@pytest.mark.parametrize(
    "url",
    [
        "http://me:secret@nas",
        "mqtt://me:secret",
        "mqtt://me:secret@",
        "mqtt://:secret@nas",
        "mqtt://me:secret@nas:0",
        "mqtt://me:secret@nas:99999",
        "mqtt://me:secret@nas/topic",
        "mqtt://me:secret@nas..local",
        "mqtt://me:secret@[::1",
        "mqtt://me:secret\udcff@nas",
        "mqtt://",
    ],
)
def test_a_bad_address_is_refused_and_not_quoted(url):
    with pytest.raises(BadInput, match="LAMPD_MQTT_URL") as refusal:
        read_broker(url)
    assert "secret" not in str(refusal.value)


def test_each_state_folder_has_its_own_id(tmp_path):
    assert claim_lamp_id(tmp_path / "a", 3001) != claim_lamp_id(tmp_path / "b", 3001)


def test_an_id_may_be_written_by_hand(tmp_path):
    (tmp_path / "lamp-id").write_bytes(b"\xef\xbb\xbfhall\r\n")
    assert claim_lamp_id(tmp_path, 3001) == "hall"


def test_a_damaged_id_is_replaced(tmp_path):
    (tmp_path / "lamp-id").write_bytes(b"\xff/#")
    lamp_id = claim_lamp_id(tmp_path, 3001)
    assert (lamp_id.isalnum(), (tmp_path / "lamp-id").read_text()) == (True, f"{lamp_id}\n")


def test_an_id_that_cannot_be_kept_is_the_same_at_every_start(tmp_path):
    (tmp_path / "file").touch()
    first, again, other = (claim_lamp_id(tmp_path / "file", port) for port in (1, 1, 2))
    assert first == again != other
