"""A stand-in for HailoRT's binding: real Whisper weights, in numpy, behind the real interface.

It refuses what the real one refuses, and like it checks only a buffer's size. Its float weights
say nothing of a real NPU's accuracy or speed. tests/support/hailo.py sets its board up.
"""

from hailo_platform import _board
from hailo_platform.pyhailort.pyhailort import (
    HEF,
    Device,
    FormatType,
    HailoRTException,
    HailoSchedulingAlgorithm,
    VDevice,
)

__version__ = _board.read("runtime")
__all__ = ["HEF", "Device", "FormatType", "HailoRTException", "HailoSchedulingAlgorithm", "VDevice"]

_board.note("import")
