"""The inference API. A "HEF" is JSON that names a chip, a role, weights and tensors."""

import contextlib
import enum
import fcntl
import json
import math
import threading
from pathlib import Path
from types import SimpleNamespace

import numpy as np

from hailo_platform import _board
from hailo_platform._whisper import Half
from hailo_platform.pyhailort._pyhailort import HailoRTStatusException

FormatType = enum.Enum("FormatType", "AUTO UINT8 UINT16 FLOAT32")
HailoSchedulingAlgorithm = enum.Enum("HailoSchedulingAlgorithm", "NONE ROUND_ROBIN")
Architecture = enum.IntEnum("Architecture", "HAILO8 HAILO8L HAILO15H HAILO10H")


class HailoRTException(Exception): ...


class HailoRTInvalidOperationException(HailoRTException): ...


class HailoRTNotFoundException(HailoRTException): ...


class HailoRTTimeout(HailoRTException): ...


class HailoRTInvalidHEFException(HailoRTException): ...


class HailoRTHEFNotCompatibleWithDevice(HailoRTException): ...


def status_error(number, name):
    return HailoRTException(f"libhailort failed with error: {number} ({name})")


class Device(contextlib.AbstractContextManager):
    def __init__(self):
        if not self.scan():
            raise HailoRTStatusException("74")
        if _board.read("permission") == "denied":
            raise HailoRTStatusException("36")
        identity = SimpleNamespace(device_architecture=Architecture[_board.read("identity")])
        self.control = SimpleNamespace(identify=lambda: identity)

    @staticmethod
    def scan():
        if status := _board.read("status"):
            raise HailoRTStatusException(status)
        return ["0001:01:00.0"] if _board.read("chip") else []

    def __exit__(self, *_): ...


class HEF:
    def __init__(self, hef_source):
        if not isinstance(hef_source, str | bytes):
            raise ValueError("HEF can only be created from a file path (str) or a buffer (bytes)")
        try:
            data = Path(hef_source).read_bytes() if isinstance(hef_source, str) else hef_source
            self._facts = json.loads(data)
        except OSError:
            raise status_error(13, "HAILO_OPEN_FILE_FAILURE") from None
        except ValueError:
            raise HailoRTInvalidHEFException("Invalid HEF") from None

    def get_network_group_names(self):
        return [self._facts["network"]]

    def get_sorted_output_names(self):
        return list(self._facts["stored_order"])

    def get_input_vstream_infos(self):
        return self._infos("inputs")

    def get_output_vstream_infos(self):
        return self._infos("outputs")

    def _infos(self, side):
        streams = sorted(self._facts[side].items())
        return [SimpleNamespace(name=name, shape=tuple(shape)) for name, shape in streams]


class VDevice(contextlib.AbstractContextManager):
    def __init__(self, params=None, *, device_ids=None):
        if _board.read("permission") == "denied":
            raise status_error(36, "HAILO_DRIVER_OPERATION_FAILED")
        scheduling = (params or self.create_params()).scheduling_algorithm
        self._is_scheduled = scheduling is HailoSchedulingAlgorithm.ROUND_ROBIN
        self._lock = _board.path("lock").open("w")
        try:
            fcntl.flock(self._lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
            _board.path("chip").stat()
        except OSError:
            self.release()
            raise status_error(74, "HAILO_OUT_OF_PHYSICAL_DEVICES") from None

    @staticmethod
    def create_params():
        return SimpleNamespace(scheduling_algorithm=HailoSchedulingAlgorithm.NONE)

    def create_infer_model(self, hef_source, name=""):
        return InferModel(self, HEF(hef_source))

    def release(self):
        self._lock.close()

    def __exit__(self, *_):
        self.release()

    @property
    def _can_run(self):
        return self._is_scheduled and not self._lock.closed


def _named(streams, name):
    if not name and len(streams) > 1:
        raise HailoRTInvalidOperationException("A name is needed where there are several")
    if name and name not in streams:
        raise HailoRTNotFoundException(name)
    return streams[name] if name else next(iter(streams.values()))


class _Stream:
    def __init__(self, info):
        self.name, self.shape, self._type = info.name, list(info.shape), np.uint8

    def set_format_type(self, format_type):
        self._type = {"FLOAT32": np.float32, "UINT16": np.uint16}.get(format_type.name, np.uint8)


class InferModel:
    def __init__(self, device, hef):
        self._device, self._facts = device, hef._facts
        self.inputs = [_Stream(info) for info in hef.get_input_vstream_infos()]
        self.outputs = [_Stream(info) for info in hef.get_output_vstream_infos()]
        self.input_names = [stream.name for stream in self.inputs]
        self.output_names = [stream.name for stream in self.outputs]

    def input(self, name=""):
        return _named({stream.name: stream for stream in self.inputs}, name)

    def output(self, name=""):
        return _named({stream.name: stream for stream in self.outputs}, name)

    def configure(self):
        if self._facts["chip"] != _board.read("chip"):
            raise HailoRTHEFNotCompatibleWithDevice("The HEF is not compatible with the device")
        return ConfiguredInferModel(self)


class _Binding:
    def __init__(self, shape, element):
        self._shape, self._type, self._buffer = shape, element, None

    def set_buffer(self, buffer):
        if not buffer.flags.c_contiguous:
            raise HailoRTException("Buffer must be C_CONTIGUOUS")
        if not buffer.flags.writeable:
            raise ValueError("array is not writeable")
        self._buffer = buffer

    def get_buffer(self):
        return self._buffer

    def _tensor(self):
        """The caller's memory as the device reads it, whatever its shape and type."""
        size = math.prod(self._shape) * np.dtype(self._type).itemsize
        if self._buffer is None or self._buffer.nbytes != size:
            raise HailoRTInvalidOperationException(f"Expected a buffer of {size} bytes")
        return self._buffer.reshape(-1).view(self._type).reshape(-1, self._shape[-1])


class _Bindings:
    def __init__(self, inputs, outputs):
        self._inputs = {name: _Binding(*form) for name, form in inputs.items()}
        self._outputs = {name: _Binding(*form) for name, form in outputs.items()}

    def input(self, name=""):
        return _named(self._inputs, name)

    def output(self, name=""):
        return _named(self._outputs, name)


class _Job(threading.Thread):
    def wait(self, timeout_ms):
        self.join(timeout_ms / 1000)
        if self.is_alive():
            raise HailoRTTimeout("Received a timeout")


class ConfiguredInferModel(contextlib.AbstractContextManager):
    def __init__(self, model):
        self._device, self._facts = model._device, model._facts
        # Formats are fixed here; setting one later does nothing.
        self._forms = [
            {stream.name: (stream.shape, stream._type) for stream in streams}
            for streams in (model.inputs, model.outputs)
        ]
        self._half = Half(self._facts["weights"], self._facts["role"])

    def __exit__(self, *_):
        self._half = None

    def create_bindings(self, input_buffers=None, output_buffers=None):
        bindings = _Bindings(*self._forms)
        for name, buffer in (input_buffers or {}).items():
            bindings.input(name).set_buffer(buffer)
        for name, buffer in (output_buffers or {}).items():
            bindings.output(name).set_buffer(buffer)
        return bindings

    def run(self, bindings, timeout):
        self.run_async(bindings).wait(timeout)

    def run_async(self, bindings, callback=None):
        if not (self._device._can_run and self._half):
            raise HailoRTInvalidOperationException("The model is not active, or not scheduled")
        frames = [
            [{name: b._tensor() for name, b in side.items()} for side in (f._inputs, f._outputs)]
            for f in bindings
        ]
        job = _Job(target=self._work, args=(frames, callback), daemon=True)
        job.start()
        return job

    def _work(self, frames, callback):
        _board.note(self._facts["role"])
        error = status_error(8, "HAILO_INTERNAL_FAILURE") if _board.take_fault() else None
        for inputs, outputs in [] if error else frames:
            for name, result in zip(self._facts["outputs"], self._infer(inputs), strict=False):
                outputs[name][:] = result
        if callback:
            callback(completion_info=SimpleNamespace(exception=error))

    def _infer(self, inputs):
        tensors = [tensor.astype(np.float32) for _, tensor in sorted(inputs.items())]
        if self._facts["role"] == "encoder":
            return [self._half.encode(*tensors)]
        audio, text = tensors
        if self._facts["adds_positions"]:
            text += self._half.positions[: len(text)]
        return np.split(self._half.decode(text, audio), (12966, 25932, 38898), axis=1)
