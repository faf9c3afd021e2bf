"""Finds the speech back ends that this machine has, besides the one that is set."""

import contextlib
import functools
from collections.abc import Callable, Iterator
from typing import NoReturn

from lampd.daemon.assembly import build_npu, open_transcriber
from lampd.errors import Unavailable
from lampd.settings import Settings
from lampd.speech.hailo.npu import NoNpu
from lampd.speech.transcriber import Transcriber

Opening = Callable[[], contextlib.AbstractContextManager[Transcriber]]


def other_back_ends(settings: Settings) -> dict[str, Opening]:
    """Returns a way to open each, by name. Opening an unusable one raises `Unavailable`."""

    def as_if(**changes: str) -> Opening:
        return functools.partial(open_transcriber, settings.model_copy(update=changes))

    others: dict[str, Opening] = {}
    try:
        for mode in _hailo_modes(settings):
            others[f"hailo_{mode}"] = as_if(speech="hailo", hailo_mode=mode)
    except NoNpu:
        is_on_cpu = settings.speech != "wyoming"
    except Unavailable as failure:
        others["hailo"] = functools.partial(_refuse, failure)
        is_on_cpu = settings.speech != "wyoming"
    else:
        is_on_cpu = settings.speech == "cpu"
    if not is_on_cpu:
        others["cpu"] = as_if(speech="cpu")
    if settings.speech != "wyoming" and "wyoming_url" in settings.model_fields_set:
        others["wyoming"] = as_if(speech="wyoming")
    return others


def _hailo_modes(settings: Settings) -> Iterator[str]:
    """Lists the NPU's modes whose files have been fetched, apart from the one that is set."""
    with contextlib.closing(build_npu(settings.model_copy(update={"speech": "hailo"}))) as npu:
        every = npu.catalogue.every(npu.find())
    return (files.mode for files in every[settings.uses_npu :] if files.are_ready())


def _refuse(failure: Unavailable) -> NoReturn:
    raise failure
