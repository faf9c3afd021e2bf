"""A real Mosquitto on a free loopback port, and a client that does what Home Assistant does."""

import getpass
import json
import os
import shutil
import signal
import socket
import subprocess
import threading

from paho.mqtt import client as paho

from tests.support.parts import eventually, free_port, missing, program


class Mosquitto:
    """It keeps nothing on disk, so a restart loses every retained message."""

    def __init__(self, folder, *, login=None, tls=False):
        path = f"{os.environ['PATH']}:/usr/sbin"
        self._program = shutil.which("mosquitto", path=path) or missing("mosquitto")
        self.port, self.login, self.process = free_port(), login, None
        self.url = f"mqtt://127.0.0.1:{self.port}"
        self.certificate = folder / "broker.pem"
        self._config = folder / f"mosquitto-{self.port}.conf"
        lines = [
            f"user {getpass.getuser()}",  # as root it would become a user who cannot read these
            f"allow_anonymous {'false' if login else 'true'}",
            "set_tcp_nodelay true",
            f"listener {self.port} 127.0.0.1",
        ]
        if login:
            passwords = folder / "passwords"
            subprocess.run([program("mosquitto_passwd"), "-b", "-c", passwords, *login], check=True)
            lines.append(f"password_file {passwords}")
        if tls:
            key = folder / "broker.key"
            request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=test"
            names = ["-addext", "subjectAltName=IP:127.0.0.1"]
            files = ["-keyout", key, "-out", self.certificate]
            command = [program("openssl"), *request.split(), *names, *files]
            subprocess.run(command, check=True, capture_output=True)
            lines += [f"certfile {self.certificate}", f"keyfile {key}"]
        self._config.write_text("\n".join([*lines, ""]))

    def start(self):
        self.process = subprocess.Popen(
            [self._program, "-c", self._config], stderr=subprocess.DEVNULL
        )
        eventually(self._listens)
        return self

    def _listens(self):
        assert self.process.poll() is None
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0

    def freeze(self):
        self.process.send_signal(signal.SIGSTOP)

    def thaw(self):
        self.process.send_signal(signal.SIGCONT)

    def close(self):
        if self.process:
            self.process.kill()
            self.process.wait()


class Home:
    """Hears every message, and finds the lamp's topics from its configs alone."""

    def __init__(self, broker):
        self.messages = []
        self._client = client = paho.Client(paho.CallbackAPIVersion.VERSION2)
        if broker.login:
            client.username_pw_set(*broker.login)
        subscribed = threading.Event()
        client.on_subscribe = lambda *_: subscribed.set()
        client.on_message = lambda _, __, message: self.messages.append(message)
        client.connect("127.0.0.1", broker.port)
        client.subscribe("#")
        client.loop_start()
        assert subscribed.wait(30)

    def close(self):
        self._client.disconnect()
        self._client.loop_stop()

    def publish(self, topic, payload, *, retain=False):
        self._client.publish(topic, payload, qos=1, retain=retain).wait_for_publish(30)

    def heard(self, topic):
        return [message.payload.decode() for message in self.messages if message.topic == topic]

    def configs(self, component):
        """The latest of each that has not been removed, by topic."""
        latest = {
            message.topic: message.payload
            for message in self.messages
            if message.topic.endswith("/config") and message.topic.split("/")[-4] == component
        }
        return {topic: json.loads(payload) for topic, payload in latest.items() if payload}

    def config(self, component="light", name=None):
        """A sensor with no name given is the reply."""
        name = name or ("Reply" if component == "sensor" else None)

        def named():
            return [one for one in self.configs(component).values() if name in (None, one["name"])]

        (config,) = eventually(named)
        return config

    def latest(self, component, key="state_topic", name=None):
        return eventually(lambda: self.heard(self.config(component, name)[key]))[-1]

    def reads(self, component, name, state):
        eventually(lambda: self.latest(component, name=name) == state)

    def send(self, component, name, payload):
        self.publish(self.config(component, name)["command_topic"], payload)

    def press(self, name):
        self.send("button", name, self.config("button", name).get("payload_press", "PRESS"))

    def sees(self, status):
        eventually(lambda: self.latest("light", "availability_topic") == status)
        return self

    def command(self, **command):
        self.publish(self.config()["command_topic"], json.dumps({"state": "ON"} | command))

    def ask(self, text):
        self.publish(self.config("text")["command_topic"], text)

    def light(self, **expected):
        """The state, once it has these values."""

        def matching():
            state = json.loads(self.latest("light"))
            return expected.items() <= state.items() and state

        return eventually(matching)

    def replied(self, words):
        eventually(lambda: words in self.latest("sensor"))
