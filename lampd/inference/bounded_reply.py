"""Limits how much of an HTTP reply is read, since the Ollama library would buffer any amount."""

from collections.abc import AsyncIterator

import httpx

# A streamed token takes about 130 bytes, and a model in a listing about 400.
_MAX_BYTES = 4 * 2**20


class ReplyTooLong(Exception):
    """The rest of the reply was not read."""


async def bound_reply(response: httpx.Response) -> None:
    """Limits the size of a reply.

    It is an httpx response hook, so it also sees errors and redirects before their bodies are read.
    """
    if response.headers.get("Content-Encoding", "identity").lower() != "identity":
        raise ValueError("a compressed reply could unpack to any size")
    # A download reports its progress for hours, and those lines are not kept.
    is_progress = response.is_success and response.url.path.endswith("/api/pull")
    assert isinstance(response.stream, httpx.AsyncByteStream)
    response.stream = _BoundedStream(response.stream, per_line=is_progress)


class _BoundedStream(httpx.AsyncByteStream):
    def __init__(self, stream: httpx.AsyncByteStream, *, per_line: bool) -> None:
        self._stream = stream
        self._per_line = per_line

    async def __aiter__(self) -> AsyncIterator[bytes]:
        size = 0
        async for chunk in self._stream:
            size = len(chunk) + (0 if self._per_line and b"\n" in chunk else size)
            if size > _MAX_BYTES:
                raise ReplyTooLong
            yield chunk

    async def aclose(self) -> None:
        await self._stream.aclose()
