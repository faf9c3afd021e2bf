"""Logs to standard error, one line for each event, with a priority if journald is reading."""

import logging
import os
import sys

_SYSLOG_PRIORITIES = {logging.CRITICAL: 2, logging.ERROR: 3, logging.WARNING: 4, logging.INFO: 6}
_SYSLOG_DEBUG = 7


class _LineFormatter(logging.Formatter):
    def __init__(self, *, for_journal: bool) -> None:
        super().__init__()
        self._for_journal = for_journal

    def format(self, record: logging.LogRecord) -> str:
        lines = [record.getMessage().rstrip()]
        # A traceback is indented, since an exception may quote a user's text too.
        if record.exc_info:
            lines += [f"  {line}" for line in self.formatException(record.exc_info).split("\n")]
        priority = _SYSLOG_PRIORITIES.get(record.levelno, _SYSLOG_DEBUG)
        prefix = f"<{priority}>" if self._for_journal else ""
        return "\n".join(prefix + _escaped(line) for line in lines)


def _escaped(text: str) -> str:
    """Escapes control characters, so that a user's text cannot start a line or steer a terminal."""
    return "".join(sign if sign.isprintable() else repr(sign)[1:-1] for sign in text)


def _goes_to_journal() -> bool:
    """Tells whether standard error goes to journald.

    JOURNAL_STREAM alone does not tell, since a program whose output is redirected inherits it.
    """
    try:
        stream = os.fstat(2)
    except OSError:
        return False
    return os.environ.get("JOURNAL_STREAM") == f"{stream.st_dev}:{stream.st_ino}"


def as_error(message: str) -> str:
    """Formats a command's final error, with a priority if it goes to journald."""
    return (
        f"<{_SYSLOG_PRIORITIES[logging.ERROR]}>{_escaped(message)}"
        if _goes_to_journal()
        else message
    )


def set_up_logs() -> None:
    for_journal = _goes_to_journal()
    if for_journal:
        os.environ["TQDM_DISABLE"] = "1"
    handler = logging.StreamHandler(sys.stderr)
    handler.setFormatter(_LineFormatter(for_journal=for_journal))
    logging.basicConfig(handlers=[handler], level=logging.WARNING)
