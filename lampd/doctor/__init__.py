"""Finds what is wrong with an installation. It downloads nothing and changes nothing."""

from collections.abc import Callable, Iterable, Iterator

from lampd.doctor import mqtt, outputs, speech
from lampd.doctor.finding import Finding
from lampd.errors import Unavailable
from lampd.settings import Settings

Check = Callable[[Settings], Iterable[Finding]]
"""Gives nothing where it does not apply. Raising `Unavailable` is a fault under its name."""

CHECKS: dict[str, Check] = {
    "whisper": speech.check_whisper,
    "npu": speech.check_npu,
    "wyoming": speech.check_wyoming,
    "outputs": outputs.check_outputs,
    "mqtt": mqtt.check_broker,
}


def examine(settings: Settings) -> Iterator[Finding]:
    for name, check in CHECKS.items():
        try:
            yield from check(settings)
        except Unavailable as failure:
            yield Finding.fault(name, failure)
