"""Checks the port, the certificate and the key that a phone's microphone depends on."""

import os
import shlex
import stat
from collections.abc import Iterator

from lampd.cli.doctor.finding import Finding
from lampd.cli.doctor.port import holder, is_free
from lampd.cli.doctor.running_daemon import find_daemon
from lampd.errors import Unavailable
from lampd.settings import Settings


def check_https(settings: Settings) -> Iterator[Finding]:
    daemon = find_daemon(settings)  # Its flags may differ from our settings.
    part = daemon.parts.get("https") if daemon else None
    port = settings.https_port
    if part and part.state == "missing":
        yield Finding("https", "fault", part.detail, part.cure)
    elif part and part.state == "ready":
        yield Finding("https", "warning" if part.cure else "ok", part.detail, part.cure)
    elif daemon:
        yield Finding("https", "skipped", part.detail if part else "The daemon does not tell.")
        return
    elif not port:
        yield Finding("https", "skipped", "The lamp is not on the network, or HTTPS is off.")
        return
    elif port != settings.port and is_free(settings.host, port, "LAMPD_HTTPS_PORT"):
        yield Finding("https", "ok", f"Port {port} on {settings.host} is free.")
    else:
        taker = "lampd's own HTTP" if port == settings.port else holder(port)
        detail = f"Port {port} is taken by {taker}, so a phone cannot use hold to talk."
        yield Finding("https", "fault", detail, "Free it, or choose another LAMPD_HTTPS_PORT.")
    yield from _check_files(settings)


def _check_files(settings: Settings) -> Iterator[Finding]:
    from lampd.api.https.certificate import KEY_FILE, read_certificate

    name, key_file = "https.certificate", settings.state_dir / KEY_FILE
    if os.access(key_file, os.F_OK) and not os.access(key_file, os.R_OK):
        yield Finding(name, "skipped", f"This user may not read {key_file}.")
        return
    try:
        certificate = read_certificate(settings.state_dir)
    except Unavailable as failure:
        yield Finding(name, "warning", failure.cause, failure.cure)
        return
    if certificate is None:
        yield Finding(name, "skipped", "There is none yet. lampd makes one when it starts.")
    elif key_file.stat().st_mode & stat.S_IRWXO:
        cure = f"Run `chmod o-rwx {shlex.quote(str(key_file))}`."
        yield Finding(name, "warning", f"{key_file} is open to every user of this machine.", cure)
    else:
        yield Finding(name, "ok", f"Its SHA-256 fingerprint is {certificate.fingerprint}.")
