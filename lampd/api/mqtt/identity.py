"""Provides the id by which Home Assistant knows this lamp."""

import fcntl
import hashlib
import os
import re
import secrets
import socket
import uuid
from pathlib import Path

from lampd.errors import BadInput
from lampd.files import write_whole

_FILE = "lamp-id"
_ID = re.compile(r"[A-Za-z0-9_-]{1,64}")
_DIGITS = 12


def claim_lamp_id(state_dir: Path, port: int) -> str:
    """Returns the lamp's id, which is made at random when it is first needed.

    It is stored in the state folder, so that it moves with that folder.
    """
    path = state_dir / _FILE
    try:
        if not (lamp_id := _stored(path)):
            lamp_id = secrets.token_hex(_DIGITS // 2)
            write_whole(path, [lamp_id, "\n"])
        # The lock is held until the process ends: a second daemon in this folder is another lamp.
        fcntl.flock(os.open(path, os.O_RDONLY), fcntl.LOCK_EX | fcntl.LOCK_NB)
    except (OSError, BadInput):
        # This id is not random, or every start would leave one more device in Home Assistant.
        place = f"{socket.gethostname()} {uuid.getnode()} {port}"
        return hashlib.sha256(place.encode()).hexdigest()[:_DIGITS]
    return lamp_id


def _stored(path: Path) -> str | None:
    text = path.read_text("utf-8-sig", errors="replace").strip() if path.exists() else ""
    return text if _ID.fullmatch(text) else None
