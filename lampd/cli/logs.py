"""The log, on standard error: a line for each event, with its priority where journald reads it."""

import logging
import os
import sys

_SYSLOG_PRIORITIES = {logging.CRITICAL: 2, logging.ERROR: 3, logging.WARNING: 4, logging.INFO: 6}
_SYSLOG_DEBUG = 7


class _Lines(logging.Formatter):
    def __init__(self, *, for_journal: bool) -> None:
        super().__init__()
        self._for_journal = for_journal

    def format(self, record: logging.LogRecord) -> str:
        lines = [record.getMessage().rstrip()]
        if record.exc_info:  # indented, since an exception may quote a user's text too
            lines += [f"  {line}" for line in self.formatException(record.exc_info).split("\n")]
        priority = _SYSLOG_PRIORITIES.get(record.levelno, _SYSLOG_DEBUG)
        prefix = f"<{priority}>" if self._for_journal else ""
        return "\n".join(prefix + _escaped(line) for line in lines)


def _escaped(text: str) -> str:
    """A user's text can neither begin a line of its own nor steer a terminal."""
    return "".join(sign if sign.isprintable() else repr(sign)[1:-1] for sign in text)


def _goes_to_journal() -> bool:
    """The variable alone does not tell: it is inherited by a program whose output is redirected."""
    try:
        stream = os.fstat(2)
    except OSError:
        return False
    return os.environ.get("JOURNAL_STREAM") == f"{stream.st_dev}:{stream.st_ino}"


def as_error(message: str) -> str:
    """A command's last words."""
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
    handler.setFormatter(_Lines(for_journal=for_journal))
    logging.basicConfig(handlers=[handler], level=logging.WARNING)
