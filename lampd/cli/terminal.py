"""Keeps control codes out of all that a command prints, whoever wrote the text."""

import os
import re
import sys
from collections.abc import Iterable
from typing import Any, TextIO, cast

from lampd.files import escape_controls

# A progress bar begins a write by going back to the start of its line, or up to that line.
_PROGRESS_BAR_CURSOR_MOVE = re.compile(r"\r|(?:\x1b\[A)+\Z")


class _EscapingStream:
    def __init__(self, stream: TextIO, *, shows_progress: bool) -> None:
        self.unescaped = stream
        self._shows_progress = shows_progress

    def write(self, text: str) -> int:
        move = _PROGRESS_BAR_CURSOR_MOVE.match(text) if self._shows_progress else None
        start = move.end() if move else 0
        self.unescaped.write(text[:start] + escape_controls(text[start:]))
        return len(text)

    def writelines(self, lines: Iterable[str]) -> None:
        for line in lines:
            self.write(line)

    def __getattr__(self, name: str) -> Any:
        return getattr(self.unescaped, name)


def escape_all_output() -> None:
    """Escapes stdout and stderr until the process ends, so that a traceback is escaped too."""
    os.environ["PYTHON_COLORS"] = "0"  # Python's own colours would be shown as text
    if sys.stdout:
        sys.stdout = cast(TextIO, _EscapingStream(sys.stdout, shows_progress=False))
    if sys.stderr:
        sys.stderr = cast(TextIO, _EscapingStream(sys.stderr, shows_progress=True))


def print_unescaped(text: str) -> None:
    """Prints lampd's own colour codes. The text must hold nothing that anybody else wrote."""
    print(text, file=getattr(sys.stdout, "unescaped", sys.stdout))


def one_line(text: str) -> str:
    """Keeps a name or a reply from passing itself off as further lines of our output."""
    return " ".join(text.splitlines())
