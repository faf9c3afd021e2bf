"""Runs one HEF, a model compiled for the NPU, with float32 in and out."""

import contextlib
import queue
from typing import Any

import numpy as np
from numpy.typing import NDArray

Tensor = NDArray[np.float32]

# lampd's own deadline comes first, and kills the process.
_LONGEST_RUN_S = 60


class Network:
    def __init__(self, device: Any, file: str, held: contextlib.ExitStack) -> None:
        from hailo_platform import HEF, FormatType

        hef = HEF(file)
        self.name: str = hef.get_network_group_names()[0]
        self._model = device.create_infer_model(file)
        for stream in (*self._model.inputs, *self._model.outputs):
            stream.set_format_type(FormatType.FLOAT32)  # HailoRT then quantises
        self.input_shapes = {stream.name: tuple(stream.shape) for stream in self._model.inputs}
        self._outputs = {
            name: np.zeros(self._model.output(name).shape, dtype=np.float32)
            for name in hef.get_sorted_output_names()
        }
        self._configured = held.enter_context(self._model.configure())
        self._bindings = self._configured.create_bindings()

    def run(self, inputs: dict[str, Tensor]) -> dict[str, Tensor]:
        """Returns the outputs, in the order stored in the HEF. The next run overwrites them."""
        # HailoRT wants writable, contiguous arrays, and checks nothing but their size.
        buffers = {
            name: np.array(tensor, dtype=np.float32, order="C").reshape(self.input_shapes[name])
            for name, tensor in inputs.items()
        }
        for name, buffer in buffers.items():
            self._bindings.input(name).set_buffer(buffer)
        for name, buffer in self._outputs.items():
            self._bindings.output(name).set_buffer(buffer)

        # The blocking `run` would not tell of a job that fails after its launch.
        outcomes: queue.SimpleQueue[Exception | None] = queue.SimpleQueue()
        job = self._configured.run_async(
            [self._bindings], lambda completion_info: outcomes.put(completion_info.exception)
        )
        job.wait(_LONGEST_RUN_S * 1000)
        if error := outcomes.get(timeout=_LONGEST_RUN_S):
            raise error
        return self._outputs
