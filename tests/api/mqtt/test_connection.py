"""Brokers and daemons that come and go."""

import json
import socket
import subprocess
import sys
from urllib.parse import quote

import pytest

from lampd.cli.doctor.mqtt import check_broker
from lampd.errors import Unavailable
from lampd.settings import load_settings
from tests.support.daemon import Daemon, failure_of
from tests.support.parts import eventually

PASSWORD = "p@ss/w:rd #1%"


def fault_of(lamp, words):
    return eventually(lambda: words in (part := lamp.part("mqtt"))["detail"] and part)


def examined(url):
    (finding,) = check_broker(load_settings({"LAMPD_MQTT_URL": url}))
    return finding


def test_a_broker_that_comes_late_and_restarts(make_broker, start, watch):
    broker = make_broker()
    lamp = start(LAMPD_MQTT_URL=f"127.0.0.1:{broker.port}", LAMPD_MQTT_DISCOVERY_PREFIX="ha/")
    fault = fault_of(lamp, "unreachable")
    assert (fault["state"], "LAMPD_MQTT_URL" in fault["cure"]) == ("missing", True)
    lamp.say("campfire")
    home = watch(broker.start()).sees("online")
    home.light(effect="Campfire")
    assert lamp.part("mqtt")["state"] == "ready"
    (topic,) = home.configs("light")
    assert topic.startswith("ha/light/")

    broker.close()
    fault_of(lamp, "unreachable")
    lamp.say("ocean")
    home = watch(broker.start()).sees("online")
    home.light(effect="Ocean")
    assert list(home.configs("light")) == [topic]
    home.command(state="OFF")
    eventually(lambda: not lamp.get("/lamp")["on"])


def test_one_lamp_across_a_kill_a_move_and_a_stop(broker, start, watch, tmp_path):
    home = watch(broker)
    first = Daemon(tmp_path, LAMPD_MQTT_URL=broker.url, LAMPD_STATE_DIR=tmp_path / "old")
    try:
        home.sees("online")
    finally:
        first.process.kill()
        first.process.wait()
    home.sees("offline")

    home.publish(home.config()["command_topic"], '{"state": "OFF"}', retain=True)
    home.publish(home.config("text")["command_topic"], "off", retain=True)
    moved = (tmp_path / "old").rename(tmp_path / "new")
    second = start(LAMPD_MQTT_URL=broker.url, LAMPD_STATE_DIR=moved, LAMPD_JOURNAL="off")
    home.sees("online")
    home.ask("what time is it")  # it is done after the retained ones would have been
    home.replied("It is")
    assert second.get("/lamp")["on"]
    assert len(home.configs("light")) == 1
    assert home.latest("text") == ""  # the journal is off

    second.stop()
    watch(broker).sees("offline")


def test_two_lamps_keep_apart_even_in_one_folder(broker, start, watch):
    lamps = {name: start(LAMPD_MQTT_URL=broker.url, LAMPD_NAME=name) for name in ("Hall", "Den")}
    home = watch(broker)
    eventually(lambda: len(home.configs("light")) == 2)
    configs = {config["device"]["name"]: config for config in home.configs("light").values()}
    home.publish(configs["Den"]["command_topic"], '{"state": "OFF"}')
    eventually(lambda: not lamps["Den"].get("/lamp")["on"])
    assert lamps["Hall"].get("/lamp")["on"]
    assert configs["Den"]["unique_id"] != configs["Hall"]["unique_id"]


def test_off_does_not_wait_for_a_model(broker, start, watch, ollama):
    ollama.label_done.clear()
    ollama.program_done.clear()
    lamp = start(
        LAMPD_MQTT_URL=broker.url,
        OLLAMA_URL=ollama.url,
        CLASSIFIER_MODE="llm",
        CLASSIFIER_TIMEOUT_MS=600_000,
    )
    home = watch(broker).sees("online")
    for switch_off in (lambda: home.command(state="OFF"), lambda: home.ask("off")):
        home.ask("red")
        home.light(state="ON")
        home.ask("a garden through the year, from planting to harvest")
        eventually(lambda: lamp.get("/lamp")["pending"])
        switch_off()
        home.light(state="OFF")
        assert not lamp.get("/lamp")["pending"]


def test_a_password_and_the_doctor(make_broker, start, watch):
    broker = make_broker(login=("lamp", PASSWORD)).start()
    url = f"mqtt://lamp:{quote(PASSWORD, safe='')}@127.0.0.1:{broker.port}"
    lamp = start(LAMPD_MQTT_URL=url)
    home = watch(broker).sees("online")
    assert examined(url).state == "ok"
    home.command(brightness=7)
    home.light(brightness=7)
    assert home.heard(home.config()["availability_topic"]) == ["online"]
    assert "ss/w" not in lamp.log + json.dumps(lamp.get("/health"))
    with pytest.raises(Unavailable, match="asks for a password"):
        examined(broker.url)


def test_a_wrong_password_is_named_and_not_shown(make_broker, start):
    broker = make_broker(login=("lamp", PASSWORD)).start()
    lamp = start(LAMPD_MQTT_URL=f"mqtt://lamp:hunter2@127.0.0.1:{broker.port}")
    assert "LAMPD_MQTT_URL" in fault_of(lamp, "refused the user name or password")["cure"]
    assert "hunter2" not in lamp.log + json.dumps(lamp.get("/health"))


def test_tls_needs_a_trusted_certificate(make_broker, broker, monkeypatch):
    secure = make_broker(tls=True).start()
    with pytest.raises(Unavailable, match=r"untrusted certificate.*SSL_CERT_FILE"):
        examined(f"mqtts://127.0.0.1:{secure.port}")
    monkeypatch.setenv("SSL_CERT_FILE", str(secure.certificate))
    assert examined(f"mqtts://127.0.0.1:{secure.port}").state == "ok"
    with pytest.raises(Unavailable, match="does not speak TLS"):
        examined(f"mqtts://127.0.0.1:{broker.port}")


def test_the_daemon_stops_while_the_broker_is_frozen(broker, start, watch):
    lamp = start(LAMPD_MQTT_URL=broker.url)
    home = watch(broker).sees("online")
    broker.freeze()
    lamp.say("red")
    lamp.process.terminate()
    assert lamp.process.wait(6) == 0  # less than the wait for the broker's answer
    broker.thaw()
    home.sees("offline")


def test_the_daemon_stops_in_the_middle_of_connecting(start):
    with socket.create_server(("127.0.0.1", 0)) as silent:
        silent.settimeout(60)
        lamp = start(LAMPD_MQTT_URL=f"mqtts://127.0.0.1:{silent.getsockname()[1]}")
        with silent.accept()[0]:
            lamp.process.terminate()
            assert lamp.process.wait(10) == 0  # the handshake would wait for 20 s


def test_a_mistyped_url_is_named_without_its_password():
    url = "mqtt://lamp:hunter2"
    complaint = failure_of("run", LAMPD_MQTT_URL=url, LAMPD_SPEECH="none")
    assert ("LAMPD_MQTT_URL" in complaint, "hunter2" in complaint) == (True, False)
    assert (examined(url).state, "hunter2" in str(examined(url))) == ("fault", False)


def test_aiomqtt_is_not_imported_without_a_broker():
    code = "import sys, lampd.api.server, lampd.cli.doctor; sys.exit('aiomqtt' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
