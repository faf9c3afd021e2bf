"""Implements the worker's calls. Each imports HailoRT itself, so a failed import is a reply."""

import contextlib
import functools
from typing import Any

import numpy as np

from lampd.speech.hailo.messages import Board, NpuDecoded
from lampd.speech.hailo.worker.decoder import Decoder
from lampd.speech.hailo.worker.faults import loading, opening_device
from lampd.speech.hailo.worker.network import Network, Tensor

# HailoRT 5.1 and 5.2 ignore it; lampd's own deadline is what counts.
_SPEECH2TEXT_TIMEOUT_MS = 60_000


class WorkerService:
    _encoder: Network
    _decoder: Decoder
    _speech2text: Any

    def __init__(self, held: contextlib.ExitStack) -> None:
        self._held = held

    @opening_device()
    def identify(self) -> Board | None:
        import hailo_platform

        if not hailo_platform.Device.scan():
            return None
        with hailo_platform.Device() as device:
            chip = device.control.identify().device_architecture.name
        return Board(chip, hailo_platform.__version__)

    @functools.cached_property
    @opening_device()
    def _device(self) -> Any:
        from hailo_platform import HailoSchedulingAlgorithm, VDevice

        params = VDevice.create_params()
        # The scheduler switches between encoder and decoder, and is off by default in HailoRT 4.
        params.scheduling_algorithm = HailoSchedulingAlgorithm.ROUND_ROBIN
        return self._held.enter_context(VDevice(params))

    def load_encoder(self, file: str) -> int:
        """Loads the encoder, and returns its window in mel frames."""
        device = self._device
        with loading(file):
            self._encoder = Network(device, file, self._held)
            ((height, length, _),) = self._encoder.input_shapes.values()
        return int(height * length)

    def load_decoder(self, file: str, tokens: str, positions: str, board: Board) -> None:
        with loading(file):
            network = Network(self._device, file, self._held)
            self._decoder = Decoder(network, tokens, positions, is_10h=board.is_10h)

    def load_speech2text(self, file: str) -> None:
        from hailo_platform.genai import Speech2Text

        device = self._device
        with loading(file):
            self._speech2text = self._held.enter_context(Speech2Text(device, file))

    def encode(self, mel: Tensor) -> Tensor:
        (name,) = self._encoder.input_shapes
        (features,) = self._encoder.run({name: mel}).values()
        return features.reshape(1, -1, features.shape[-1])

    def encode_and_decode(self, mel: Tensor) -> NpuDecoded:
        return self._decoder.decode(self.encode(mel))

    def speech_to_text(self, samples: Tensor) -> str:
        from hailo_platform.genai import Speech2TextTask

        # These keywords are the ones that HailoRT 5.1.1 and 5.2 share.
        text: str = self._speech2text.generate_all_text(
            audio_data=np.array(samples, dtype=np.float32, order="C"),
            task=Speech2TextTask.TRANSCRIBE,
            language="en",
            timeout_ms=_SPEECH2TEXT_TIMEOUT_MS,
        )
        return text
