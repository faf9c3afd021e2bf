"""The kinds of value that a setting takes, each as people write it."""

import ipaddress
import os
import re
import unicodedata
from pathlib import Path
from typing import Annotated
from urllib.parse import SplitResult, urlsplit

from pydantic import AfterValidator, BeforeValidator, Field

_OLLAMA_PORT = 11434
_WYOMING_PORT = 10300
_STRAIGHT = str.maketrans("‘’“”‐‑–—", "''\"\"----")


def _plain(value: object) -> object:
    """Text as a keyboard types it, where a word processor or a web page has changed it."""
    if not isinstance(value, str):
        return value
    return unicodedata.normalize("NFKC", value).translate(_STRAIGHT)


def _keyword(value: object) -> object:
    return str(_plain(value)).lower() if isinstance(value, str) else value


def _host(written: str) -> str:
    host = written.removeprefix("[").removesuffix("]")
    if re.search(r"[:/@\s]", host):
        try:
            ipaddress.IPv6Address(host)
        except ValueError:
            raise ValueError("expected a host alone, such as 0.0.0.0; PORT has the port") from None
    return host


def _split(address: str) -> SplitResult:
    try:
        url = urlsplit(address)
        _ = url.port
    except ValueError:  # its message quotes the address, which may hold a password
        raise ValueError("the host or the port cannot be read") from None
    return url


def _ollama_url(address: str) -> str:
    """As Ollama reads it: a bare host means its own port, and ``http://host`` means port 80."""
    url = _split(address if "://" in address else f"http://{address}")
    if url.scheme not in ("http", "https") or re.search(r"\s", address) or not url.netloc:
        raise ValueError("expected an address such as http://127.0.0.1:11434")
    netloc = url.netloc if url.hostname else f"127.0.0.1{url.netloc}"
    if url.port is None and "://" not in address:
        netloc += f":{_OLLAMA_PORT}"
    return url._replace(netloc=netloc).geturl()


def _wyoming_url(address: str) -> str:
    url = _split(address if "://" in address else f"tcp://{address}")
    if url.scheme != "tcp" or not url.hostname or url.path.strip("/") or re.search(r"\s", address):
        raise ValueError(f"expected an address such as tcp://speech.local:{_WYOMING_PORT}")
    netloc = url.netloc.rstrip(":")
    return f"tcp://{netloc}:{_WYOMING_PORT}" if url.port is None else f"tcp://{netloc}"


def _web_url(address: str) -> str:
    url = _split(address)
    if url.scheme not in ("http", "https") or not url.hostname or url.port == 0:
        raise ValueError("expected an address such as http://nas.local/hailo")
    return address


def _origins(value: object) -> object:
    origins = re.split(r"[,\s]+", value) if isinstance(value, str) else value
    if not isinstance(origins, list):
        return origins
    return [_origin(str(origin).lower().rstrip("/")) for origin in origins if origin]


def _origin(origin: str) -> str:
    if origin not in ("null", "*") and not re.fullmatch(r"[a-z][a-z0-9+.-]*://[^/]+", origin):
        raise ValueError("expected origins such as http://laptop.local:8000, or null")
    return origin


def _listed(value: object) -> object:
    if not isinstance(value, str):
        return value
    return [item.strip() for item in re.split(r"[,\s]+(?=[A-Za-z]+://)", value.strip(", "))]


def expanded(path: Path) -> Path:
    return Path(os.path.expanduser(path))  # noqa: PTH111 (pathlib raises for an unknown user)


def _existing_folder(path: Path) -> Path:
    if not (os.access(path, os.F_OK) and path.is_dir()):
        raise ValueError("there is no such folder")
    return path


AnyCase = BeforeValidator(_keyword)
Words = Annotated[str, BeforeValidator(_plain)]
Seconds = Annotated[int, Field(ge=1, le=7 * 86_400)]
UserPath = Annotated[Path, AfterValidator(expanded)]
Folder = Annotated[UserPath, AfterValidator(_existing_folder)]
Host = Annotated[str, AfterValidator(_host)]
Origins = Annotated[tuple[str, ...], BeforeValidator(_origins)]
Addresses = Annotated[tuple[str, ...], BeforeValidator(_listed)]
OllamaUrl = Annotated[str, AfterValidator(_ollama_url)]
WyomingUrl = Annotated[str, AfterValidator(_wyoming_url)]
WebUrl = Annotated[str, AfterValidator(_web_url)]
