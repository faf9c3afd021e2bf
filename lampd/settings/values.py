"""Declares each setting, with its default and the ways in which people write it."""

import ipaddress
import os
import re
import unicodedata
from pathlib import Path
from typing import Annotated, Literal
from urllib.parse import SplitResult, urlsplit

import platformdirs
from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    Field,
    ValidationInfo,
    field_validator,
)

from lampd.place import Place, read_place

_ON, _OFF = ("on", "yes", "true"), ("off", "none", "no", "false", "0")
# What "off" means for each setting that is no plain switch. "On" means its default, if it has one.
_WHEN_OFF = {
    "auth": "off",
    "flash_limit": None,
    "generator": "never",
    "https": None,
    "model_idle_s": None,
    "mqtt_url": None,
    "outputs": (),
    "sound": None,
    "speech": "none",
    "voice": None,
    "wake_word": None,
}

# This turns the usual port, 3001, into 3443.
_HTTPS_OFFSET = 442
_OLLAMA_PORT = 11434
_WYOMING_PORT = 10300
_WYOMING_VOICE_PORT = 10200
_TO_KEYBOARD_SIGNS = str.maketrans("‘’“”‐‑–—", "''\"\"----")


def _plain(value: object) -> object:
    """Undoes the typographic quotes and dashes that a word processor or a web page puts in."""
    if not isinstance(value, str):
        return value
    return unicodedata.normalize("NFKC", value).translate(_TO_KEYBOARD_SIGNS)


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


def _https_port(value: object) -> object:
    word = str(_keyword(value))
    if word.isdecimal() and 1 <= int(word) <= 65535:
        return int(word)
    if value is not None and word != "auto":
        raise ValueError("expected a port such as 3443, or auto, or off")
    return value and word


def _split(address: str) -> SplitResult:
    try:
        url = urlsplit(address)
        _ = url.port
    except ValueError:  # its message quotes the address, which may hold a password
        raise ValueError("the host or the port cannot be read") from None
    return url


def _ollama_url(address: str) -> str:
    """Reads an address as Ollama does: a bare host means its port, and ``http://host`` means 80."""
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


def _voice(voice: str) -> str:
    if "://" not in voice:
        return voice
    url = _split(voice)
    if url.scheme != "tcp" or not url.hostname:
        raise ValueError(f"expected an address such as tcp://speech.local:{_WYOMING_VOICE_PORT}")
    netloc = url.netloc if url.port else f"{url.netloc.rstrip(':')}:{_WYOMING_VOICE_PORT}"
    return url._replace(netloc=netloc).geturl()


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


def _place(value: object) -> object:
    if str(value).lower() in ("auto", "none"):
        return None
    if isinstance(value, list):  # as TOML has it in `location = [51.5, -0.1]`
        value = ", ".join(map(str, value))
    return value if isinstance(value, Place) else read_place(str(value))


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
HttpsPort = Annotated[int | Literal["auto"] | None, BeforeValidator(_https_port)]
Origins = Annotated[tuple[str, ...], BeforeValidator(_origins)]
Addresses = Annotated[tuple[str, ...], BeforeValidator(_listed)]
OllamaUrl = Annotated[str, AfterValidator(_ollama_url)]
WyomingUrl = Annotated[str, AfterValidator(_wyoming_url)]
VoiceName = Annotated[str, AfterValidator(_voice)]
WebUrl = Annotated[str, AfterValidator(_web_url)]
Location = Annotated[Place | None, BeforeValidator(_place)]


class Settings(BaseModel, frozen=True, coerce_numbers_to_str=True):
    """All of lampd's settings. docs/reference/settings.md explains each."""

    host: Host = Field("127.0.0.1", alias="LAMPD_HOST")
    port: int = Field(3001, alias="PORT", ge=0, le=65535)
    https: HttpsPort = Field("auto", alias="LAMPD_HTTPS_PORT")
    auth: Annotated[Literal["auto", "off"], AnyCase] = Field("auto", alias="LAMPD_AUTH")
    token: str | None = Field(None, alias="LAMPD_TOKEN", pattern=r"^[!-~]+$", repr=False)
    allowed_origins: Origins = Field((), alias="LAMPD_ALLOWED_ORIGINS")

    mdns: bool = Field(True, alias="LAMPD_MDNS")
    mqtt_url: str | None = Field(None, alias="LAMPD_MQTT_URL", repr=False)
    mqtt_discovery_prefix: str = Field(
        "homeassistant", alias="LAMPD_MQTT_DISCOVERY_PREFIX", pattern=r"^[^#+\s]+$"
    )

    outputs: Addresses = Field((), alias="LAMPD_OUTPUTS", max_length=16, repr=False)
    flash_limit: float | None = Field(3, alias="LAMPD_FLASH_LIMIT", ge=1, le=30)

    ollama_url: OllamaUrl = Field("http://127.0.0.1:11434", alias="OLLAMA_URL")
    classifier_mode: Annotated[Literal["hybrid", "heuristic", "llm"], AnyCase] = Field(
        "hybrid", alias="CLASSIFIER_MODE"
    )
    classifier_model: str = Field("gemma3:4b", alias="CLASSIFIER_MODEL")
    classifier_timeout_ms: int = Field(3000, alias="CLASSIFIER_TIMEOUT_MS", ge=1, le=600_000)
    classifier_idle_s: Seconds = Field(300, alias="LAMPD_CLASSIFIER_IDLE_S")
    generator: Annotated[Literal["auto", "always", "never"], AnyCase] = Field(
        "auto", alias="LAMPD_GENERATOR"
    )
    lamp_model: str | None = Field(None, alias="LAMP_MODEL")
    model_form: Annotated[Literal["auto", "compact", "full"], AnyCase] = Field(
        "auto", alias="LAMPD_MODEL_FORM"
    )
    model_timeout_s: float = Field(120, alias="LAMPD_MODEL_TIMEOUT_S", gt=0, le=3600)
    model_idle_s: Seconds | None = Field(None, alias="LAMPD_MODEL_IDLE_S")
    prompt_dir: Folder | None = Field(None, alias="LAMPD_PROMPT_DIR")

    speech: Annotated[Literal["auto", "hailo", "cpu", "wyoming", "none"], AnyCase] = Field(
        "auto", alias="LAMPD_SPEECH"
    )
    whisper_model: str = Field("openai/whisper-base", alias="LAMPD_WHISPER_MODEL")
    hailo_mode: Annotated[Literal["auto", "encoder", "full", "speech2text"], AnyCase] = Field(
        "auto", alias="LAMPD_HAILO_MODE"
    )
    hailo_timeout_s: float = Field(10, alias="LAMPD_HAILO_TIMEOUT_S", gt=0, le=60)
    hailo_mirror: WebUrl | None = Field(None, alias="LAMPD_HAILO_MIRROR")
    wyoming_url: WyomingUrl = Field("tcp://127.0.0.1:10300", alias="LAMPD_WYOMING_URL")
    wyoming_timeout_s: float = Field(20, alias="LAMPD_WYOMING_TIMEOUT_S", gt=0, le=100)
    microphone: Words | None = Field(None, alias="LAMPD_MICROPHONE")
    wake_word: str | None = Field("hey_jarvis", alias="LAMPD_WAKE_WORD")
    follow_up_s: float = Field(8, alias="LAMPD_FOLLOW_UP_S", ge=0, le=600)
    max_no_speech: float = Field(0.5, alias="LAMPD_SPEECH_MAX_NO_SPEECH", ge=0, le=1)
    min_log_probability: float = Field(-1.3, alias="LAMPD_SPEECH_MIN_LOGPROB", le=0)

    sound: Words | None = Field("auto", alias="LAMPD_SOUND")
    voice: VoiceName | None = Field("en_US-ljspeech-medium", alias="LAMPD_VOICE")
    voice_idle_s: Seconds = Field(120, alias="LAMPD_VOICE_IDLE_S")

    name: Words | None = Field(None, alias="LAMPD_NAME", max_length=60)
    location: Location = Field(None, alias="LAMPD_LOCATION", repr=False)
    embedding_model: str = Field("Xenova/all-MiniLM-L6-v2", alias="LAMPD_EMBEDDING_MODEL")

    intent_classifier: UserPath | None = Field(None, alias="LAMPD_INTENT_CLASSIFIER")
    talk_classifier: UserPath | None = Field(None, alias="LAMPD_TALK_CLASSIFIER")

    journal: bool = Field(True, alias="LAMPD_JOURNAL")
    journal_days: int = Field(90, alias="LAMPD_JOURNAL_DAYS", ge=0, le=36_500)
    journal_rows: int = Field(100_000, alias="LAMPD_JOURNAL_ROWS", ge=0, le=10_000_000)

    state_dir: UserPath = Field(
        default_factory=lambda: platformdirs.user_state_path("lampd"), alias="LAMPD_STATE_DIR"
    )
    cache_dir: UserPath = Field(
        default_factory=lambda: platformdirs.user_cache_path("lampd"), alias="LAMPD_CACHE_DIR"
    )

    @field_validator("*", mode="before")
    @classmethod
    def _switched(cls, value: object, info: ValidationInfo) -> object:
        name, word = str(info.field_name), str(value).lower()
        field = cls.model_fields[name]
        if name in _WHEN_OFF and word in _OFF:
            return _WHEN_OFF[name]
        if name in _WHEN_OFF and word in _ON and field.default:
            return field.default
        if value is True and field.annotation is not bool:  # pydantic would take it for 1
            raise ValueError("expected a value, and not a switch")
        return value

    @property
    def uses_lamp_model(self) -> bool:
        return self.generator != "never"

    @property
    def uses_classifier_model(self) -> bool:
        return self.classifier_mode != "heuristic"

    @property
    def keeps_journal(self) -> bool:
        return self.journal and self.journal_days > 0 and self.journal_rows > 0

    @property
    def journal_file(self) -> Path:
        return self.state_dir / "journal.sqlite3"

    @property
    def state_file(self) -> Path:
        return self.state_dir / "state.sqlite3"

    @property
    def uses_npu(self) -> bool:
        return self.speech in ("auto", "hailo")

    @property
    def url(self) -> str:
        """The URL at which this machine reaches the daemon."""
        host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(self.host, self.host)
        return f"http://[{host}]:{self.port}" if ":" in host else f"http://{host}:{self.port}"

    @property
    def https_port(self) -> int | None:
        """The port for HTTPS, or None if there is to be none."""
        if self.https != "auto":
            return self.https
        if is_loopback(self.host) or not self.port:
            return None
        above = self.port + _HTTPS_OFFSET
        return above if above <= 65535 else self.port - _HTTPS_OFFSET

    @property
    def needs_token(self) -> bool:
        return self.auth != "off" and (self.token is not None or not is_loopback(self.host))


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")
