"""Listens for HTTPS, and keeps the certificate fit for the lamp's names and for the date."""

import asyncio
import time
from collections.abc import Callable
from datetime import UTC, datetime
from typing import TYPE_CHECKING

from lampd.api.https.names import lamp_names, lasting_names
from lampd.api.https.tls import TlsConnection
from lampd.api.server_socket import open_server_socket
from lampd.daemon.clock_watch import is_synchronised
from lampd.daemon.health import Health
from lampd.errors import Unavailable
from lampd.settings import Settings

if TYPE_CHECKING:
    from lampd.api.https.certificate import Certificate

_LOOK_EVERY_S = 10
_ASK_CLOCK_EVERY_S = 300
_WITHOUT_IT = "A phone cannot use hold to talk."


def _now() -> datetime:
    return datetime.now(UTC)


class HttpsSupervisor:
    def __init__(
        self, settings: Settings, health: Health, announced_name: Callable[[], str | None]
    ) -> None:
        self._settings = settings
        self._health = health
        self._announced_name = announced_name
        self._certificate: Certificate | None = None
        self._was_damaged = False
        self._ask_clock_at_s = 0.0
        self._listener: asyncio.Server | None = None
        if settings.https_port:
            health.report("https", "loading", "Preparing the certificate.")
        elif settings.https is None:
            health.report("https", "off", "LAMPD_HTTPS_PORT is off.")
        else:
            health.report("https", "off", "The lamp listens only on this machine.")

    def status(self) -> dict[str, int | str | None]:
        """Returns the port and the certificate's fingerprint, which are None until it listens."""
        if self._listener and self._certificate:
            return {"port": self._settings.https_port, "fingerprint": self._certificate.fingerprint}
        return {"port": None, "fingerprint": None}

    async def run(self, new_connection: Callable[[], asyncio.Protocol]) -> None:
        """Serves each client with a `new_connection`, inside TLS."""
        try:
            while port := self._settings.https_port:
                await self._look(port, new_connection)
                await asyncio.sleep(_LOOK_EVERY_S)
        finally:
            if self._listener:
                self._listener.close()

    async def _look(self, port: int, new_connection: Callable[[], asyncio.Protocol]) -> None:
        failure = None
        try:
            await asyncio.to_thread(self._renew_if_needed)
        except Unavailable as error:
            failure = error
        except Exception as error:  # the import and cryptography share no base class
            cause = f"No certificate can be made ({type(error).__name__}: {error})."
            failure = Unavailable(cause, "Install lampd again.")
        if self._certificate and not self._listener:
            try:
                await self._listen(port, new_connection)
            except Unavailable as error:
                failure = error
        self._report(port, failure)

    async def _listen(self, port: int, new_connection: Callable[[], asyncio.Protocol]) -> None:
        def accept() -> TlsConnection:
            assert self._certificate
            return TlsConnection(self._certificate.context, new_connection())

        host = self._settings.host
        opened = await asyncio.to_thread(open_server_socket, host, port, "LAMPD_HTTPS_PORT")
        self._listener = await asyncio.get_running_loop().create_server(accept, sock=opened)

    def _renew_if_needed(self) -> None:
        from lampd.api.https.certificate import Damaged, make_certificate, read_certificate

        folder, now = self._settings.state_dir, _now()
        try:
            last = self._certificate = self._certificate or read_certificate(folder)
        except Damaged:
            last, self._was_damaged = None, True
        names = lamp_names(self._settings, self._announced_name())
        # Either the clock is behind now, or it was ahead when the certificate was made.
        was_made_ahead = last and last.is_ahead_of(now) and self._is_clock_right()
        if last and not was_made_ahead:
            if not last.is_due(now) and lasting_names(names) <= set(last.names):
                return
            now = max(now, last.starts)
        self._certificate = make_certificate(folder, names, now, last)

    def _is_clock_right(self) -> bool:
        """Asks only now and then, since an offline lamp's clock may stay behind for good."""
        if time.monotonic() < self._ask_clock_at_s:
            return False
        self._ask_clock_at_s = time.monotonic() + _ASK_CLOCK_EVERY_S
        return is_synchronised() is not False  # without systemd, the clock is taken at its word

    def _report(self, port: int, failure: Unavailable | None) -> None:
        if self._listener and self._certificate:
            detail = f"On port {port}, with a certificate until {self._certificate.ends:%Y-%m-%d}."
            if self._was_damaged:
                detail += " The last one was damaged, so browsers will warn of this one anew."
            if failure:
                detail += f" It cannot be renewed. {failure.cause}"
            self._health.report("https", "ready", detail, failure.cure if failure else None)
        elif failure:
            self._health.report("https", "missing", f"{_WITHOUT_IT} {failure.cause}", failure.cure)
