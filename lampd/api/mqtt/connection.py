"""Connects to the broker, can give up at any moment, and names the cure for each failure.

Only this module imports aiomqtt, and it is itself imported only when a broker is set.
"""

import asyncio
import contextlib
import logging
import socket
import ssl
from collections.abc import AsyncIterator, Awaitable, Sequence
from typing import Self, TypeVar

import aiomqtt
from aiomqtt.exceptions import MqttConnectError

from lampd.api.mqtt.broker import Broker
from lampd.api.mqtt.discovery import MAX_PAYLOAD_BYTES, OFFLINE
from lampd.errors import Unavailable

_ANSWER_S = 8
# The broker sends the will after one and a half of these in silence.
_KEEPALIVE_S = 20
# Leaving takes two of these, which must fit in the 1.7 s that the daemon has to stop.
_FAREWELL_S = 0.3
_MAX_WAITING = 256
_FAILURES = (OSError, aiomqtt.MqttError)
_CHECK_URL = "Check that the broker runs, and the host and port in LAMPD_MQTT_URL."

# Paho would log every failed attempt. The health report tells of them once.
_SILENT_LOG = logging.Logger(__name__, logging.CRITICAL)

Result = TypeVar("Result")


class _Inbox(asyncio.Queue[aiomqtt.Message]):
    def put_nowait(self, item: aiomqtt.Message) -> None:
        if self.full():  # the newest command wins, so it is the oldest that goes
            self.get_nowait()
        item.payload = item.payload[: MAX_PAYLOAD_BYTES + 1]  # enough to be refused
        super().put_nowait(item)


class Connection(aiomqtt.Client):
    """aiomqtt's client, mended where it would leak a socket or hold up the daemon's stop."""

    async def __aenter__(self) -> Self:
        try:
            return await super().__aenter__()
        except BaseException:
            # aiomqtt would leave the socket open, and its handler trips over a cancelled wait.
            self._client.on_disconnect = None
            self._client.disconnect()
            raise

    async def _wait_for(self, fut: Awaitable[Result], timeout: float | None) -> Result:  # noqa: ASYNC109
        """Avoids `asyncio.wait_for`, which can swallow a cancellation on Python 3.11."""
        async with asyncio.timeout(_ANSWER_S):
            return await fut

    async def send(self, topic: str, payload: str, *, retain: bool) -> None:
        """Returns when the broker has it, so nothing piles up behind a stalled one."""
        await self.publish(topic, payload, qos=1, retain=retain)

    async def listen_to(self, topics: Sequence[str]) -> None:
        answers = await self.subscribe([(topic, 1) for topic in topics])
        for topic, answer in zip(topics, answers, strict=False):
            if getattr(answer, "is_failure", False):
                raise Unavailable(
                    f"The MQTT broker does not let the lamp read {topic}.",
                    "Allow it in the broker's access list.",
                )

    async def leave(self, status_topic: str | None) -> None:
        if status_topic:  # a clean disconnection sends no will
            await _briefly(self.send(status_topic, OFFLINE, retain=True))
        await _briefly(self.__aexit__(None, None, None))
        if self._disconnected.done() and not self._disconnected.cancelled():
            self._disconnected.exception()  # or asyncio logs that nobody looked


@contextlib.asynccontextmanager
async def connected(
    broker: Broker, client_id: str, status_topic: str | None = None
) -> AsyncIterator[Connection]:
    """Yields a connection to the broker, or raises `Unavailable`.

    However the connection ends, `status_topic` is left at "offline".
    """
    tls = await asyncio.to_thread(ssl.create_default_context) if broker.uses_tls else None
    connection = Connection(
        broker.host,
        broker.port,
        username=broker.user,
        password=broker.password,
        identifier=client_id,
        will=aiomqtt.Will(status_topic, OFFLINE, qos=1, retain=True) if status_topic else None,
        keepalive=_KEEPALIVE_S,
        tls_context=tls,
        queue_type=_Inbox,
        max_queued_incoming_messages=_MAX_WAITING,
        socket_options=[(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)],
        logger=_SILENT_LOG,
    )
    try:
        await connection.__aenter__()
    except _FAILURES as error:
        # aiomqtt keeps only the text of what went wrong in dialling.
        cause = error.__context__ if isinstance(error.__context__, OSError) else error
        raise _connect_failure(broker, cause) from error
    try:
        yield connection
    except (OSError, aiomqtt.MqttError, ExceptionGroup) as error:
        if isinstance(error, ExceptionGroup) and error.split(_FAILURES)[1]:
            raise
        raise Unavailable(
            f"The connection to the MQTT broker {broker} was lost.",
            "If the broker runs and this recurs, two lamps may share one lamp-id file: "
            "delete it from the state folder of one.",
        ) from error
    finally:
        await connection.leave(status_topic)


def _connect_failure(broker: Broker, error: Exception) -> Unavailable:
    name = f"The MQTT broker {broker}"
    match error:
        case MqttConnectError() if error.rc in ("Not authorized", "Bad user name or password"):
            problem = "refused the user name or password" if broker.user else "asks for a password"
            return Unavailable(
                f"{name} {problem}.",
                "Set LAMPD_MQTT_URL to mqtt://USER:PASSWORD@HOST, with %25 for a % in either.",
            )
        case MqttConnectError():
            return Unavailable(f"{name} refused the lamp: {error.rc}.", "See the broker's log.")
        case ssl.SSLCertVerificationError():
            return Unavailable(
                f"{name} has an untrusted certificate: {error.verify_message.rstrip('.')}.",
                "Use the host name that it was made for, and name its authority in SSL_CERT_FILE.",
            )
        case ssl.SSLError() | ConnectionResetError() if broker.uses_tls:
            return Unavailable(f"{name} does not speak TLS.", "Use its TLS port, or mqtt://.")
        case OSError(strerror=str(reason)):
            return Unavailable(f"{name} is unreachable: {reason}.", _CHECK_URL)
        case _:
            return Unavailable(f"{name} does not answer.", f"{_CHECK_URL} For TLS, use mqtts://.")


async def _briefly(step: Awaitable[None]) -> None:
    with contextlib.suppress(*_FAILURES):
        async with asyncio.timeout(_FAREWELL_S):
            await step
