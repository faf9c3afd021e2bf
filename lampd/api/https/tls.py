"""Puts TLS between a socket and the protocol that serves it.

asyncio's own TLS hides a connection until its handshake is over, and hides the bytes that wait for
a slow reader. The limits in `lampd.api.connections` need to see both.
"""

import asyncio
import contextlib
import ssl
from typing import Any, cast

_RECORD_BYTES = 16 * 1024


class TlsConnection(asyncio.Protocol, asyncio.Transport):
    """Acts as the protocol of the socket, and as the transport of the protocol inside."""

    def __init__(self, context: ssl.SSLContext, inner: asyncio.Protocol) -> None:
        super().__init__()
        self._inner = inner
        self._received, self._to_send = ssl.MemoryBIO(), ssl.MemoryBIO()
        self._tls = context.wrap_bio(self._received, self._to_send, server_side=True)

    # The socket calls these.

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._socket = cast(asyncio.Transport, transport)
        self._inner.connection_made(self)

    def data_received(self, data: bytes) -> None:
        self._received.write(data)
        plain, has_ended = bytearray(), True
        try:
            while piece := self._tls.read(_RECORD_BYTES):  # it does the handshake first
                plain += piece
        except ssl.SSLWantReadError:
            has_ended = False
        except ssl.SSLError:  # a browser hangs up like this before it shows its warning
            pass
        self._flush()
        if plain:
            self._inner.data_received(bytes(plain))
        if has_ended:
            self.close()

    def connection_lost(self, exc: Exception | None) -> None:
        self._inner.connection_lost(exc)

    def pause_writing(self) -> None:
        self._inner.pause_writing()

    def resume_writing(self) -> None:
        self._inner.resume_writing()

    # The protocol inside calls these.

    def write(self, data: bytes | bytearray | memoryview) -> None:
        if self.is_closing():
            return
        try:
            self._tls.write(data)
        except ssl.SSLError:
            self.abort()
        else:
            self._flush()

    def close(self) -> None:
        if self.is_closing():
            return
        had_sent_all = not self.get_write_buffer_size()
        with contextlib.suppress(ssl.SSLError):  # the client's farewell is not waited for
            self._tls.unwrap()
        self._flush()
        if had_sent_all and self.get_write_buffer_size():
            self.abort()  # our farewell alone must not keep open a socket that nobody reads
        else:
            self._socket.close()

    def abort(self) -> None:
        self._socket.abort()

    def is_closing(self) -> bool:
        return self._socket.is_closing()

    def pause_reading(self) -> None:
        self._socket.pause_reading()

    def resume_reading(self) -> None:
        self._socket.resume_reading()

    def get_write_buffer_size(self) -> int:
        return self._socket.get_write_buffer_size()

    def get_extra_info(self, name: str, default: Any = None) -> Any:
        if name == "sslcontext":
            return self._tls.context
        return self._socket.get_extra_info(name, default)

    def set_protocol(self, protocol: asyncio.BaseProtocol) -> None:
        self._inner = cast(asyncio.Protocol, protocol)

    def _flush(self) -> None:
        if encrypted := self._to_send.read():
            self._socket.write(encrypted)
