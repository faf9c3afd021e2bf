"""Drives WS2812 LEDs from an SPI port's data line, with several SPI bits for each LED bit."""

import errno
import fcntl
import math
import os
import stat
import struct
from pathlib import Path

import numpy as np

from lampd.errors import Unavailable
from lampd.outputs.target import OutputTarget

_BUFFER_SIZE_FILE = Path("/sys/module/spidev/parameters/bufsiz")
_DEFAULT_BUFFER_BYTES = 4096
_LEAST_ADVISED_BYTES = 32768
# From linux/spi/spidev.h.
_WRITE_MODE, _WRITE_BITS_PER_WORD, _WRITE_MAX_SPEED_HZ = 0x40016B01, 0x40016B03, 0x40046B04
_LATCH_S = 300e-6
_MAX_CAPTURE_BYTES = 64 << 20

_PI_5_INTERNAL = "/dev/spidev10.0"
_USE_THE_HEADER = "The Pi's pin 19 is spi:///dev/spidev0.0."
_CURES = {
    errno.ENOENT: "Put dtparam=spi=on in /boot/firmware/config.txt. {raise_buffer}",
    errno.EACCES: "Add this user to the group spi (sudo adduser $USER spi), and log in again.",
    errno.EPERM: "If SPI was enabled after the service started, restart the service.",
    errno.EMSGSIZE: "{raise_buffer}",
    errno.ENOSPC: "Make room on the disk.",
}


class _BitEncoding:
    def __init__(self, zero: str, one: str, speed_hz: int) -> None:
        self.bits, self.speed_hz = len(zero), speed_hz
        symbols = np.array([list(map(int, zero)), list(map(int, one))], dtype=np.uint8)
        bits = np.unpackbits(np.arange(256, dtype=np.uint8)[:, None], axis=1)
        self._by_byte = np.packbits(symbols[bits].reshape(256, -1), axis=1)
        self._latch = bytes(math.ceil(_LATCH_S * speed_hz / 8))

    def frame_bytes(self, target: OutputTarget) -> int:
        return 2 * len(self._latch) + self.bits * target.led_count * len(target.wiring.order)

    def encoded(self, pixels: bytes) -> bytes:
        # Low before the data too: some boards begin with a stray edge, which would count as a bit.
        return self._latch + self._by_byte[np.frombuffer(pixels, np.uint8)].tobytes() + self._latch


# The first that fits spidev's buffer is used: a frame in two transfers would latch halfway.
_CODES = (_BitEncoding("11000000", "11111000", 6_400_000), _BitEncoding("1000", "1110", 3_400_000))


def _buffer_bytes() -> int:
    try:
        return int(_BUFFER_SIZE_FILE.read_text())
    except OSError:
        return _DEFAULT_BUFFER_BYTES


def advised_buffer_bytes(target: OutputTarget) -> int:
    """Returns a size for spidev's buffer that takes the target's frames in the 8-bit code."""
    return max(_LEAST_ADVISED_BYTES, 1 << (_CODES[0].frame_bytes(target) - 1).bit_length())


def how_to_raise_buffer(target: OutputTarget) -> str:
    parameter = f"spidev.bufsiz={advised_buffer_bytes(target)}"
    return f"Add {parameter} to the line in /boot/firmware/cmdline.txt, and reboot."


def has_timing_margin(target: OutputTarget) -> bool:
    """Whether spidev's buffer takes the 8-bit code. The 4-bit one is near the LEDs' limits."""
    return _CODES[0].frame_bytes(target) <= _buffer_bytes()


class Spi:
    """Writes frames to an SPI device. A plain file or a FIFO in its place gets the same bytes."""

    doubt_s = 0.0
    stall_cure = "If it is a FIFO, read from it. If it is a device, see `dmesg`."

    def __init__(self, target: OutputTarget) -> None:
        self._target, self._path = target, target.path
        self._code = _CODES[-1]
        self._descriptor: int | None = None
        self._is_file = self._is_fifo = False

    def open(self) -> str:
        if self._path == _PI_5_INTERNAL:
            raise Unavailable(f"{self._path} is internal, and reaches no pin.", _USE_THE_HEADER)
        self._code = code = _CODES[0 if has_timing_margin(self._target) else -1]
        frame_bytes = code.frame_bytes(self._target)
        try:
            mode = Path(self._path).stat().st_mode
            self._is_file, self._is_fifo = stat.S_ISREG(mode), stat.S_ISFIFO(mode)
            # Without O_NONBLOCK a FIFO would wait here for its reader, with nothing to report.
            flags = os.O_WRONLY | os.O_APPEND | os.O_NONBLOCK | os.O_NOCTTY
            self._descriptor = os.open(self._path, flags)
            os.set_blocking(self._descriptor, True)
            if self._is_file or self._is_fifo:
                return f"Capturing in {self._path}, no SPI device, {frame_bytes} bytes a frame."
            if frame_bytes > (size := _buffer_bytes()):
                cause = f"spidev's buffer of {size} bytes is too small for a frame."
                raise Unavailable(cause, how_to_raise_buffer(self._target))
            fcntl.ioctl(self._descriptor, _WRITE_MODE, b"\x00")
            fcntl.ioctl(self._descriptor, _WRITE_BITS_PER_WORD, b"\x08")
            fcntl.ioctl(self._descriptor, _WRITE_MAX_SPEED_HZ, struct.pack("I", code.speed_hz))
        except OSError as error:
            raise self._failure(error) from error
        return f"Writing to {self._path} at {code.speed_hz / 1e6} MHz, {code.bits} bits for one."

    def send(self, pixels: bytes) -> None:
        assert self._descriptor is not None
        try:
            if self._is_file and os.fstat(self._descriptor).st_size >= _MAX_CAPTURE_BYTES:
                cause = f"The capture in {self._path} has reached {_MAX_CAPTURE_BYTES >> 20} MiB."
                raise Unavailable(cause, "Empty the file.")
            os.write(self._descriptor, self._code.encoded(pixels))
        except OSError as error:
            raise self._failure(error) from error

    def close(self) -> None:
        if self._descriptor is not None:
            os.close(self._descriptor)
            self._descriptor = None

    def _failure(self, error: OSError) -> Unavailable:
        if self._is_fifo and error.errno in (errno.ENXIO, errno.EPIPE):
            return Unavailable(f"Nothing reads the FIFO {self._path}.", "Start its reader.")
        if error.errno in (errno.ENOTTY, errno.EISDIR):
            return Unavailable(f"{self._path} is no SPI device.", _USE_THE_HEADER)
        cure = _CURES.get(error.errno or 0, "See what `dmesg` says of spi.")
        cure = cure.format(raise_buffer=how_to_raise_buffer(self._target))
        if error.errno == errno.ENOENT and not self._path.startswith("/dev/spidev"):
            cure = f"{_USE_THE_HEADER} To capture the bytes, make the file first."
        return Unavailable(f"Cannot write to {self._path}: {error.strerror}.", cure)
