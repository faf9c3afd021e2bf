"""Holds one exchange with a Wyoming server, and turns each way of failing into `Unavailable`."""

import asyncio
from collections.abc import Callable, Iterable
from typing import TypeVar
from urllib.parse import urlsplit

from wyoming.error import Error
from wyoming.event import Event, async_read_event, async_write_event
from wyoming.info import Describe, Info

from lampd.errors import Unavailable

_Answer = TypeVar("_Answer")
_DESCRIBE_TIMEOUT_S = 5


class WyomingServer:
    """Connects for each exchange, because servers close after each answer."""

    def __init__(self, url: str, *, timeout_s: float, cure: str) -> None:
        self.url = url
        self._timeout_s = timeout_s
        self._cure = cure

    async def info(self) -> Info:
        def take(reply: Event) -> Info | None:
            return Info.from_event(reply) if Info.is_type(reply.type) else None

        timeout_s = min(self._timeout_s, _DESCRIBE_TIMEOUT_S)
        return await self.exchange([Describe().event()], take, timeout_s)

    async def exchange(
        self,
        events: Iterable[Event],
        take: Callable[[Event], _Answer | None],
        timeout_s: float | None = None,
    ) -> _Answer:
        """Sends the events, and hands each reply to `take` until that returns the answer."""
        timeout_s = timeout_s or self._timeout_s
        try:
            async with asyncio.timeout(timeout_s):
                return await self._converse(events, take)
        except TimeoutError as error:
            raise self.failure(f"gave no answer in {timeout_s:g} s") from error
        except (OSError, UnicodeError) as error:  # the latter for a name that cannot be one
            raise self.failure(f"cannot be reached ({error})") from error
        except (EOFError, LookupError, TypeError, AttributeError, ValueError) as error:
            # The library does not check what it reads.
            raise self.failure("sent a broken reply") from error

    def failure(self, what: str) -> Unavailable:
        return Unavailable(f"The Wyoming server at {self.url} {what}.", self._cure)

    async def _converse(
        self, events: Iterable[Event], take: Callable[[Event], _Answer | None]
    ) -> _Answer:
        address = urlsplit(self.url)
        # Not the library's client: on leaving, that waits for ever for a server that reads nothing.
        reader, writer = await asyncio.open_connection(address.hostname, address.port)
        try:
            for event in events:
                await async_write_event(event, writer)
            while reply := await async_read_event(reader):
                if Error.is_type(reply.type):
                    raise self.failure(f"failed ({Error.from_event(reply).text[:200]})")
                if (answer := take(reply)) is not None:
                    return answer
            raise self.failure("hung up, or does not speak Wyoming")
        finally:
            writer.transport.abort()
