"""Sends frames over DDP, the UDP pixel stream that WLED and similar controllers take."""

import errno
import itertools
import os
import socket
import struct
import sys

from lampd.errors import Unavailable
from lampd.outputs.target import OutputTarget

_HEADER = struct.Struct(">BBBBIH")
_VERSION_1, _PUSH, _DISPLAY = 0x40, 0x01, 1
_RGB_8_BITS, _RGBW_8_BITS = 0x0B, 0x1B
# This fits an Ethernet frame, and holds a whole number of LEDs of three channels or of four.
_PACKET_BYTES = 1440
_IP_RECVERR = 11
_CHECK_NAME = "Check the name and the network, or give its IP address in LAMPD_OUTPUTS."


class Ddp:
    doubt_s = 4.5
    """The kernel looks for a missing host for three seconds, and tells us at the next packet."""
    stall_cure = _CHECK_NAME

    def __init__(self, target: OutputTarget) -> None:
        self._target = target
        self._socket: socket.socket | None = None
        self._kind = _RGBW_8_BITS if target.wiring.has_white else _RGB_8_BITS
        self._sequence = itertools.cycle(range(1, 16))

    def open(self) -> str:
        target = self._target
        try:
            found = socket.getaddrinfo(target.host, target.port, type=socket.SOCK_DGRAM)
        except OSError as error:
            cause = f"Cannot find the host of {target.address}: {error.strerror}."
            raise Unavailable(cause, _CHECK_NAME) from error
        # WLED listens on IPv4 alone.
        family, *_, address = min(found, key=lambda entry: entry[0] != socket.AF_INET)
        try:
            self._socket = socket.socket(family, socket.SOCK_DGRAM)
            self._socket.setblocking(False)
            if sys.platform == "linux" and family == socket.AF_INET:
                # Without it we hear of a closed port, but not of a host that is gone.
                self._socket.setsockopt(socket.IPPROTO_IP, _IP_RECVERR, 1)
            self._socket.connect(address)
        except OSError as error:
            raise self._unreachable(error) from error
        return f"Sending to {target.address}."

    def send(self, pixels: bytes) -> None:
        assert self._socket
        # A frame's packets share a number. Counted one by one, those of a large frame would come
        # round to the numbers that WLED drops as late.
        sequence = next(self._sequence)
        try:
            for offset in range(0, len(pixels), _PACKET_BYTES):
                data = pixels[offset : offset + _PACKET_BYTES]
                flags = _VERSION_1 | _PUSH * (offset + len(data) == len(pixels))
                header = _HEADER.pack(flags, sequence, self._kind, _DISPLAY, offset, len(data))
                self._socket.send(header + data)
            if code := self._socket.getsockopt(socket.SOL_SOCKET, socket.SO_ERROR):
                raise OSError(code, os.strerror(code))
        except OSError as error:
            if error.errno not in (errno.EAGAIN, errno.ENOBUFS):  # a busy network loses a frame
                raise self._unreachable(error) from error

    def close(self) -> None:
        if self._socket:
            self._socket.close()

    def _unreachable(self, error: OSError) -> Unavailable:
        return Unavailable(
            f"Cannot reach {self._target.address}: {error.strerror}.",
            "Check that the controller is on and on this network, and its address and port.",
        )
