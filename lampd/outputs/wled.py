"""Talks to WLED's JSON API. Replies are bounded in size and time, and are not trusted."""

import contextlib
import http.client
import json
import socket
import threading
import time
from dataclasses import dataclass
from typing import Annotated, TypeVar

from pydantic import AfterValidator, AliasPath, BaseModel, Field, ValidationError

from lampd.errors import Unavailable

HTTP_PORT = 80

_ANSWER_WITHIN_S = 4
# WLED's own JSON buffer holds 32 KB. A map of 4,096 LEDs, one to a line, is the largest reply.
_MAX_REPLY_BYTES = 256 << 10
_MAX_NAME_CHARS = 40
_HAS_WHITE = 2
_CHECK_ADDRESS = "Check that its page opens in a browser at that address."


def _printable(text: str) -> str:
    return " ".join("".join(c if c.isprintable() else " " for c in text).split())[:_MAX_NAME_CHARS]


_Text = Annotated[str, AfterValidator(_printable)]
_Count = Annotated[int, Field(ge=0, le=10**6)]


class WledInfo(BaseModel, frozen=True):
    """The parts of ``/json/info`` that we use."""

    name: _Text = "WLED"
    version: _Text = Field(validation_alias="ver")
    led_count: _Count = Field(validation_alias=AliasPath("leds", "count"))
    width: _Count = Field(0, validation_alias=AliasPath("leds", "matrix", "w"))
    height: _Count = Field(0, validation_alias=AliasPath("leds", "matrix", "h"))
    max_ma: _Count = Field(0, validation_alias=AliasPath("leds", "maxpwr"))
    """The current limit, or 0 if there is none."""
    has_white_leds: bool = Field(False, validation_alias=AliasPath("leds", "rgbw"))
    capabilities: _Count | None = Field(None, validation_alias=AliasPath("leds", "lc"))

    @property
    def is_matrix(self) -> bool:
        return self.width > 0 and self.height > 0

    @property
    def takes_white(self) -> bool:
        """Whether it shows a white channel that it is sent. Otherwise it works out its own."""
        if self.capabilities is None:
            return self.has_white_leds
        return bool(self.capabilities & _HAS_WHITE)


class WledState(BaseModel, frozen=True):
    """The parts of ``/json/state`` that we use."""

    brightness: int = Field(255, validation_alias="bri", ge=0, le=255)
    live_override: _Count = Field(0, validation_alias="lor")
    ledmap: _Count = 0


class WledSync(BaseModel, frozen=True):
    """What ``/json/cfg`` says of streams. The defaults are WLED's."""

    is_receiving: bool = Field(True, validation_alias=AliasPath("if", "live", "en"))
    forces_brightness: bool = Field(False, validation_alias=AliasPath("if", "live", "maxbri"))
    skips_gamma: bool = Field(True, validation_alias=AliasPath("if", "live", "no-gc"))
    applies_map: bool = Field(True, validation_alias=AliasPath("if", "live", "rlm"))
    timeout_tenths: _Count = Field(25, validation_alias=AliasPath("if", "live", "timeout"))


_Reply = TypeVar("_Reply", bound=BaseModel)


@dataclass(frozen=True)
class Wled:
    """One device. Every call blocks, and raises `Unavailable` if it fails."""

    host: str
    port: int = HTTP_PORT

    def __str__(self) -> str:
        host = f"[{self.host}]" if ":" in self.host else self.host
        return host if self.port == HTTP_PORT else f"{host}:{self.port}"

    def info(self) -> WledInfo:
        return self._read("/json/info", WledInfo)

    def state(self) -> WledState:
        return self._read("/json/state", WledState)

    def sync(self) -> WledSync:
        return self._read("/json/cfg", WledSync)

    def has_ledmap(self, number: int) -> bool:
        """Whether that map's file is there. WLED lists map 0 even when it is not."""
        status, body = self._call(f"/ledmap{number or ''}.json")
        return status == http.HTTPStatus.OK and b'"map"' in body

    def end_stream(self, *, on: bool) -> None:
        """Makes WLED leave our stream at once, for its own effect or to switch off."""
        status, _ = self._call("/json/state", json.dumps({"on": on, "tt": 0, "live": False}))
        if status != http.HTTPStatus.OK:
            raise self._is_not_wled(f"it answers HTTP {status}")

    def _read(self, path: str, kind: type[_Reply]) -> _Reply:
        status, body = self._call(path)
        if status != http.HTTPStatus.OK:
            raise self._is_not_wled(f"it answers HTTP {status} for {path}")
        try:
            # WLED cuts a long name at a byte, which may be in the middle of a letter.
            return kind.model_validate_json(body.decode(errors="replace"))
        except ValidationError:
            raise self._is_not_wled(f"its {path} is not WLED's") from None

    def _call(self, path: str, body: str | None = None) -> tuple[int, bytes]:
        """Uses http.client, which follows no redirect, unpacks nothing and takes no proxy."""
        connection = http.client.HTTPConnection(self.host, self.port, timeout=_ANSWER_WITHIN_S)
        try:
            with contextlib.ExitStack() as stack:
                stack.callback(connection.close)
                connection.connect()
                # The socket's own timeout would let a reply trickle in for ever.
                due_s = time.monotonic() + _ANSWER_WITHIN_S
                deadline = threading.Timer(_ANSWER_WITHIN_S, _cut, [connection.sock])
                deadline.daemon = True
                deadline.start()
                stack.callback(deadline.cancel)
                headers = {"Content-Type": "application/json"} if body else {}
                connection.request("POST" if body else "GET", path, body, headers)
                response = stack.enter_context(connection.getresponse())
                reply = response.read(_MAX_REPLY_BYTES + 1)
                if time.monotonic() >= due_s:
                    raise TimeoutError
        except OSError as error:
            cause = f"No WLED answers at {self}: {error.strerror or 'no whole reply came'}."
            raise Unavailable(cause, _CHECK_ADDRESS) from None
        except (http.client.HTTPException, ValueError):
            raise self._is_not_wled("it does not speak HTTP") from None
        if len(reply) > _MAX_REPLY_BYTES:
            raise self._is_not_wled("its reply is too long")
        return response.status, reply

    def _is_not_wled(self, why: str) -> Unavailable:
        return Unavailable(f"{self} does not seem to be WLED: {why}.", _CHECK_ADDRESS)


def _cut(line: socket.socket) -> None:
    with contextlib.suppress(OSError):
        line.shutdown(socket.SHUT_RDWR)
