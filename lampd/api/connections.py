"""Serves HTTP and WebSockets, and drops the connections that keep the lamp waiting.

uvicorn waits for ever for a request. It also closes a connection only after sending all that it
has queued, which never happens if the client does not read.
"""

import asyncio
import contextlib
import socket
import struct
from asyncio import Transport
from collections.abc import Iterator

import uvicorn
from starlette.types import ASGIApp
from uvicorn.protocols.http.h11_impl import H11Protocol
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol

from lampd.api.web.bodies import MAX_JSON_BYTES

_MAX_CONNECTIONS = 512
# In this time a client must finish its request, or move this much of a body or of a reply.
_PATIENCE_S = 8
_PROGRESS_BYTES = 8 * 1024
_CHECK_EVERY_S = 1

_PING_EVERY_S = 5
_PING_TIMEOUT_S = 20
_MAX_UNSENT_BYTES = 1024 * 1024


class HttpServer(uvicorn.Server):
    def __init__(self, app: ASGIApp) -> None:
        config = uvicorn.Config(
            app,
            lifespan="off",
            http=_HttpConnection,
            ws=_WebSocketConnection,
            ws_max_size=MAX_JSON_BYTES,
            ws_per_message_deflate=False,  # it would compress each frame once for every client
            ws_ping_interval=_PING_EVERY_S,
            ws_ping_timeout=_PING_TIMEOUT_S,
            limit_concurrency=_MAX_CONNECTIONS + 1,  # the first one that is refused
            timeout_graceful_shutdown=1,
            log_config=None,
            log_level="warning",  # below this it logs addresses, which may hold the token
            access_log=False,
        )
        super().__init__(config)
        self._stopping = asyncio.Event()

    def new_connection(self) -> asyncio.Protocol:
        """Returns a connection for another listener. It shares this server's places and limits."""
        return _HttpConnection(self.config, self.server_state, app_state={})

    def stop(self) -> None:
        self.should_exit = True
        self._stopping.set()

    @contextlib.contextmanager
    def capture_signals(self) -> Iterator[None]:
        """Leaves signals to the daemon, since uvicorn would exit before the parts have stopped."""
        yield

    async def main_loop(self) -> None:
        """Replaces uvicorn's loop, which wakes ten times a second to see whether it should stop."""
        while not await self.on_tick(0):  # tick 0 renews the Date header
            for connection in list(self.server_state.connections):
                if isinstance(connection, _HttpConnection | _WebSocketConnection):
                    connection.drop_if_stalled()
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(_CHECK_EVERY_S):
                    await self._stopping.wait()


class _HttpConnection(H11Protocol):
    def connection_made(self, transport: Transport) -> None:  # type: ignore[override]
        self._unsent_bytes = 0
        self._restart_wait()
        self._make_room()
        super().connection_made(transport)

    def data_received(self, data: bytes) -> None:
        super().data_received(data)
        # A body that has been refused buys no more time, or an endless one would never end.
        if self.cycle and self.cycle.more_body and not self.cycle.response_complete:
            self._count_progress(len(data))

    def resume_writing(self) -> None:
        super().resume_writing()
        self._restart_wait()

    def on_response_complete(self) -> None:
        self._restart_wait()
        super().on_response_complete()

    def drop_if_stalled(self) -> None:
        unsent_bytes = self.transport.get_write_buffer_size()
        self._count_progress(max(0, self._unsent_bytes - unsent_bytes))
        self._unsent_bytes = unsent_bytes
        if not self._is_clients_turn():
            self._restart_wait()
        elif self.loop.time() - self._waiting_since_s > _PATIENCE_S:
            self._drop()

    def _is_clients_turn(self) -> bool:
        """Returns whether we are waiting for the client to send or to read.

        The time that our own work takes never counts against the client.
        """
        if self.transport.get_write_buffer_size() or not self.cycle or self.cycle.response_complete:
            return True
        return self.cycle.more_body and not self.flow.read_paused

    def _count_progress(self, moved_bytes: int) -> None:
        self._moved_bytes += moved_bytes
        if self._moved_bytes >= _PROGRESS_BYTES:
            self._restart_wait()

    def _restart_wait(self) -> None:
        self._waiting_since_s: float = self.loop.time()
        self._moved_bytes: int = 0

    def _make_room(self) -> None:
        """Drops the client that has been silent longest, if every place is taken.

        Otherwise, silent clients that keep reconnecting could hold every place.
        """
        if len(self.connections) < _MAX_CONNECTIONS:
            return
        others = (each for each in self.connections if isinstance(each, _HttpConnection))
        if silent := [each for each in others if each._is_clients_turn()]:
            min(silent, key=lambda each: each._waiting_since_s)._drop()

    def _drop(self) -> None:
        self.connections.discard(self)
        if self.transport.get_write_buffer_size():
            _reset(self.transport)
        else:
            self.transport.close()

    def _should_upgrade(self) -> bool:
        """Refuses to upgrade HTTP/1.0, which uvicorn would pass on as 1.1.

        That would hide a proxy from the guard.
        """
        return self.scope["http_version"] != "1.0" and super()._should_upgrade()


class _WebSocketConnection(WebSocketsSansIOProtocol):
    _closing_since_s: float | None = None

    def data_received(self, data: bytes) -> None:
        super().data_received(data)
        # Our messages wait for the client to read, but the answers to its pings do not.
        if self.transport.get_write_buffer_size() > _MAX_UNSENT_BYTES:
            _reset(self.transport)

    def keepalive_timeout(self) -> None:
        super().keepalive_timeout()
        _reset(self.transport)

    def drop_if_stalled(self) -> None:
        """Resets a connection that takes too long to close.

        Pings stop once either side has begun to close, so closing needs its own limit.
        """
        if self.transport.is_closing():
            self._closing_since_s = self._closing_since_s or self.loop.time()
            if self.loop.time() - self._closing_since_s > _PATIENCE_S:
                _reset(self.transport)


def _reset(transport: Transport) -> None:
    """Closes at once, and has the kernel discard what it would go on trying to send."""
    with contextlib.suppress(OSError):  # it is closed already
        linger = struct.pack("ii", 1, 0)
        transport.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, linger)
    transport.abort()
