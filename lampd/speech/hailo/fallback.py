"""Transcribes on the NPU first, and on the CPU whatever the NPU is not sure of."""

import logging

from lampd.errors import Unavailable
from lampd.speech.audio.samples import Samples
from lampd.speech.hearing import Hearing
from lampd.speech.transcriber import Transcriber

log = logging.getLogger(__name__)

_SURE_FROM = 0.85


class NpuThenCpu:
    """The CPU takes what is too long for the NPU, what it is unsure of, and what it fails on."""

    def __init__(self, npu: Transcriber, cpu: Transcriber) -> None:
        self._npu = npu
        self._cpu = cpu

    def transcribe(self, utterance: Samples) -> Hearing:
        try:
            hearing = self._npu.transcribe(utterance)
            if hearing.text and hearing.confidence >= _SURE_FROM:
                return hearing
        except Unavailable as failure:
            log.warning("%s The CPU takes this utterance.", failure.cause)
        return self._cpu.transcribe(utterance)
