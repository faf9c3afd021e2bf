"""Checks that the lamp knows its place, which times by the sun need."""

from collections.abc import Iterator

from lampd.cli.doctor.finding import Finding
from lampd.daemon.whereabouts import sun_state
from lampd.settings import Settings


def check_sun(settings: Settings) -> Iterator[Finding]:
    part = sun_state(settings)
    yield Finding("sun", "ok" if part.state == "ready" else "warning", part.detail, part.cure)
