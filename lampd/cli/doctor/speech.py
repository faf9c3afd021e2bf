"""Checks that each speech back end in use hears a known clip."""

import asyncio
import contextlib
from collections.abc import Iterator

from lampd.cli.doctor.finding import Finding, FindingState
from lampd.cli.doctor.running_daemon import daemon_part
from lampd.daemon.assembly import (
    SPEECH_SELF_TEST,
    build_npu,
    build_transcriber,
    build_wyoming,
    whisper_weights,
)
from lampd.errors import Unavailable
from lampd.settings import Settings
from lampd.speech.hailo.messages import Board, DeviceFault
from lampd.speech.hailo.npu import NoNpu, Npu

_SET_UP = "Run `lampd setup speech`."


def check_whisper(settings: Settings) -> Iterator[Finding]:
    if settings.speech == "none":
        yield Finding("whisper", "skipped", "Speech is switched off.")
    elif settings.speech != "wyoming":
        name = f"Whisper {settings.whisper_model} on the CPU"
        weights = whisper_weights(settings)
        if not (folder := weights.folder if weights.are_ready() else weights.stopgap()):
            raise Unavailable(f"Whisper {settings.whisper_model} has not been fetched.", _SET_UP)
        heard = SPEECH_SELF_TEST.run(
            build_transcriber(settings, folder),
            name=name,
            cure="Choose another LAMPD_WHISPER_MODEL.",
        )
        if weights.are_ready():
            yield Finding("whisper", "ok", f'{name} heard "{heard}"')
        else:
            yield Finding("whisper", "warning", f"{name} lacks our newest adapters.", _SET_UP)


def check_npu(settings: Settings) -> Iterator[Finding]:
    if not settings.uses_npu:
        return
    # One program holds the NPU at a time, and a daemon has put it through the same self-test.
    theirs = daemon_part(settings, "npu")
    if theirs and theirs.state in ("ready", "loading"):
        state: FindingState = "ok" if theirs.state == "ready" else "skipped"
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
        order = ", then ".join(files.mode for files in npu.catalogue.candidates(board))
        yield Finding("npu", "ok", f"{board.name}, HailoRT {board.runtime}. lampd tries {order}.")
        # Missing weights are reported by the Whisper check.
        if whisper_weights(settings).are_ready():
            yield from _test_modes(npu, board)


def _test_modes(npu: Npu, board: Board) -> Iterator[Finding]:
    candidates = npu.catalogue.candidates(board)
    for files in npu.catalogue.every(board):
        name, unfetched = f"npu.{files.mode}", "Its files have not been fetched."
        if files.are_ready():
            try:
                yield Finding(name, "ok", f'{files}, heard "{npu.open(files)}"')
            except DeviceFault as failure:
                yield Finding.fault("npu.device", failure)
                return
            except Unavailable as failure:
                yield Finding.fault(name, failure)
        elif files == candidates[0]:
            has_another = any(other.are_ready() for other in candidates)
            yield Finding(name, "warning" if has_another else "fault", unfetched, _SET_UP)
        else:
            cure = "To test it, run `lampd setup speech --all-modes`."
            yield Finding(name, "skipped", unfetched, cure)


def check_wyoming(settings: Settings) -> Iterator[Finding]:
    if settings.speech == "wyoming":
        client = build_wyoming(settings)
        server = asyncio.run(client.describe())
        heard = SPEECH_SELF_TEST.run(client, name=server, cure="Give the server an English model.")
        yield Finding("wyoming", "ok", f'{server} heard "{heard}"')
