"""Sends frames to a remote controller, as lamp protocol commands over a WebSocket."""

import contextlib
import logging
import socket
import ssl
import threading

import numpy as np
from websockets.exceptions import ConnectionClosed, InvalidStatus, WebSocketException
from websockets.sync.client import ClientConnection, connect

from lampd.errors import Unavailable
from lampd.outputs.messages import leds_message
from lampd.outputs.target import OutputTarget

_ANSWER_WITHIN_S = 5
_CLOSE_WITHIN_S = 0.2
_CHECK_CONTROLLER = "Check that the controller is running, and its address in LAMPD_OUTPUTS."

# The library would log the request with its token. This logger has no parent, so it is silent.
_SILENT_LOGGER = logging.Logger(__name__, logging.CRITICAL + 1)


def _discard_replies(connection: ClientConnection) -> None:
    """Reads and drops the controller's echo of every frame, which would hold up the pongs."""
    with contextlib.suppress(ConnectionClosed):
        while True:
            connection.recv(decode=False)


class Controller:
    doubt_s = 0.0
    stall_cure = _CHECK_CONTROLLER

    def __init__(self, target: OutputTarget) -> None:
        self._target = target
        self._opened = contextlib.ExitStack()
        self._connection: ClientConnection | None = None
        self._sent: bytes | None = None

    def open(self) -> str:
        target, self._sent = self._target, None
        try:
            # With a socket of ours, no proxy or redirect can take the token elsewhere.
            line = socket.create_connection((target.host, target.port), _ANSWER_WITHIN_S)
            self._opened.enter_context(line).settimeout(None)
            line.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            connecting = connect(
                f"{target.scheme}://{target.login}{target.netloc}{target.path}",
                sock=line,
                compression=None,
                open_timeout=_ANSWER_WITHIN_S,
                ping_interval=None,
                close_timeout=_CLOSE_WITHIN_S,
                logger=_SILENT_LOGGER,
            )
            self._connection = self._opened.enter_context(connecting)
        except (OSError, ValueError, WebSocketException) as error:
            raise self._failure(error) from None
        threading.Thread(target=_discard_replies, args=[self._connection], daemon=True).start()
        return f"Connected to {target.address}."

    def send(self, pixels: bytes) -> None:
        assert self._connection
        try:
            if self._sent is None:  # `bulk` alone would leave its own animation running
                self._connection.send('{"type":"stop"}')
            if pixels != self._sent:
                frame = np.frombuffer(pixels, np.uint8).reshape(-1, 3).astype(np.float64)
                self._connection.send(leds_message("bulk", frame))
                self._sent = pixels
            # Waiting for the pong keeps one frame on the way. A slow controller so gets the newest,
            # and not all the old ones that TCP would have kept for it.
            if not self._connection.ping(ack_on_close=True).wait(_ANSWER_WITHIN_S):
                raise TimeoutError
        except (OSError, WebSocketException) as error:
            raise self._failure(error) from None

    def close(self) -> None:
        self._opened.close()

    def _failure(self, error: Exception) -> Unavailable:
        """Describes a failure in our own words, since the library's message may quote the URL."""
        why, cure = "it does not speak WebSocket", "Check the port, and ws:// against wss://."
        if isinstance(error, InvalidStatus):
            why = f"it answers HTTP {error.response.status_code}"
            cure = "Check the URL's path, usually /ws, and its ?token= or password."
        elif isinstance(error, ssl.SSLCertVerificationError):
            why = f"its certificate is not trusted ({error.verify_message})"
            cure = "Use the name on the certificate. If it is your own, name it in SSL_CERT_FILE."
        elif isinstance(error, TimeoutError):
            why, cure = "it does not answer", _CHECK_CONTROLLER
        elif isinstance(error, ConnectionClosed):
            why, cure = "it closed the connection", _CHECK_CONTROLLER
        elif isinstance(error, OSError) and not isinstance(error, ssl.SSLError):
            why, cure = error.strerror or "the connection failed", _CHECK_CONTROLLER
        return Unavailable(f"Cannot reach {self._target.address}: {why}.", cure)
