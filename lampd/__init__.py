"""lampd runs a 172-LED lamp by voice. The names in ``__all__`` are public; all else is internal."""

import importlib
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from lampd.api.library import LampError, Program, classify, read_program, render

__version__ = "0.1.0"
__all__ = ["LampError", "Program", "classify", "read_program", "render"]


def __getattr__(name: str) -> Any:
    # On first use, so that the command line starts without numpy.
    if name in __all__:
        return getattr(importlib.import_module("lampd.api.library"), name)
    raise AttributeError(f"module 'lampd' has no attribute {name!r}")
