"""Checks that each speech back end in use hears a known clip."""

import asyncio
import contextlib
from collections.abc import Iterator

from lampd.assembly import (
    SPEECH_SELF_TEST,
    build_npu,
    build_transcriber,
    build_wyoming,
    whisper_weights,
)
from lampd.doctor.finding import Finding, State
from lampd.doctor.running import daemon_part
from lampd.errors import Unavailable
from lampd.settings import Settings
from lampd.speech.hailo.files import NpuFiles
from lampd.speech.hailo.npu import NoNpu, Npu

_SET_UP = "Run `lampd setup speech`."


def check_whisper(settings: Settings) -> Iterator[Finding]:
    if settings.speech == "none":
        yield Finding("whisper", "skipped", "Speech is switched off.")
    elif settings.speech != "wyoming":
        name = f"Whisper {settings.whisper_model} on the CPU"
        if not whisper_weights(settings).are_ready():
            raise Unavailable(f"Whisper {settings.whisper_model} has not been fetched.", _SET_UP)
        heard = SPEECH_SELF_TEST.run(
            build_transcriber(settings), name=name, cure="Choose another LAMPD_WHISPER_MODEL."
        )
        yield Finding("whisper", "ok", f'{name} heard "{heard}"')


def check_npu(settings: Settings) -> Iterator[Finding]:
    if not settings.uses_npu:
        return
    # One program holds the NPU at a time, and a daemon has put it through the same self-test.
    theirs = daemon_part(settings, "npu")
    if theirs and theirs.state in ("ready", "loading"):
        state: State = "ok" if theirs.state == "ready" else "skipped"
        cure = "To test every mode, stop the daemon first."
        yield Finding("npu", state, f"It is left to the daemon. {theirs.detail}", cure)
        return
    with contextlib.closing(build_npu(settings)) as npu:
        try:
            board = npu.find()
        except NoNpu as absence:
            if settings.speech == "hailo":
                raise
            yield Finding("npu", "skipped", absence.cause, absence.cure)
            return
        chosen, *others = npu.catalogue.every(board)
        detail = f"{board.name}, HailoRT {board.runtime}. lampd uses its {chosen.mode} mode."
        yield Finding("npu", "ok", detail)
        if whisper_weights(settings).are_ready():  # else that fault is already told
            yield _test_mode(npu, chosen, is_chosen=True)
            yield from (_test_mode(npu, files, is_chosen=False) for files in others)


def _test_mode(npu: Npu, files: NpuFiles, *, is_chosen: bool) -> Finding:
    name = f"npu.{files.mode}"
    if not files.are_ready():
        cause = "Its files have not been fetched."
        if is_chosen:
            return Finding(name, "fault", cause, _SET_UP)
        return Finding(name, "skipped", cause, "To test it, run `lampd setup speech --all-modes`.")
    try:
        return Finding(name, "ok", f'{files}, heard "{npu.open(files)}"')
    except Unavailable as failure:
        return Finding.fault(name, failure)


def check_wyoming(settings: Settings) -> Iterator[Finding]:
    if settings.speech == "wyoming":
        client = build_wyoming(settings)
        server = asyncio.run(client.describe())
        heard = SPEECH_SELF_TEST.run(client, name=server, cure="Give the server an English model.")
        yield Finding("wyoming", "ok", f'{server} heard "{heard}"')
