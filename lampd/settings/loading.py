"""Reads the settings once.

A flag beats the environment, which beats the TOML file, which beats the default.
"""

import difflib
import logging
import os
import re
import tomllib
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

import platformdirs
from pydantic import (
    ValidationError,
)

from lampd.errors import BadInput, describe_invalid
from lampd.files import SERVICE, ServicePaths
from lampd.settings.values import Settings, expanded

log = logging.getLogger(__name__)

_FILE_VARIABLE = "LAMPD_CONFIG"
NAMES = [str(field.alias) for field in Settings.model_fields.values()]
# The old server's name, which wins over CLASSIFIER_MODEL as it did there.
_OLD_CLASSIFIER_NAME = "CLASSIFIER_FALLBACK_MODEL"
_SECRETS = ("LAMPD_TOKEN", "LAMPD_MQTT_URL", "LAMPD_OUTPUTS")
_QUOTED = re.compile(r"""^(["'])(.*)\1$""")
# Variables of other programs, which serve as our defaults.
_INHERITED = {
    "OLLAMA_URL": "OLLAMA_HOST",
    "LAMPD_STATE_DIR": "STATE_DIRECTORY",
    "LAMPD_CACHE_DIR": "CACHE_DIRECTORY",
}


def load_settings(
    flags: Mapping[str, object] | None = None,
    environment: Mapping[str, str] = os.environ,
    service: ServicePaths = SERVICE,
) -> Settings:
    """Loads the settings. Warns of each unknown one, and raises `BadInput` naming an invalid one.

    Where the service is installed, its file and folders are the defaults.
    """
    defaults: dict[str, object] = {}
    if service.is_installed:
        defaults = {
            "LAMPD_STATE_DIR": service.state,
            "LAMPD_CACHE_DIR": None if service.is_closed else service.cache,
        }
    file = _file_to_read(environment, service)
    return settings_from(
        [
            ("the service", defaults),
            *((theirs, {name: environment.get(theirs)}) for name, theirs in _INHERITED.items()),
            (str(file), read_settings_file(file) if file else {}),
            ("the environment", our_variables(environment)),
            ("the command line", flags or {}),
        ]
    )


def our_variables(environment: Mapping[str, str]) -> dict[str, str]:
    """Picks lampd's variables out of the environment.

    It strips the quotes that a shell would have taken off, but `docker --env-file` leaves on.
    """
    return {
        name: value if name == "LAMPD_TOKEN" else _QUOTED.sub(r"\2", value.strip())
        for name, value in environment.items()
        if name in NAMES or (name.startswith(("LAMPD_", "CLASSIFIER_")) and name != _FILE_VARIABLE)
    }


def settings_from(layers: Iterable[tuple[str, Mapping[str, object]]]) -> Settings:
    """Merges layers of settings. Each comes with its origin's name, and beats those before it."""
    values, origins = {}, {}
    for origin, layer in layers:
        for name, value in _known(layer, origin):
            values[name], origins[name] = value, origin
    try:
        return Settings.model_validate(values)
    except ValidationError as error:
        name = str(error.errors()[0]["loc"][0])
        shown, problem = repr(values[name]), describe_invalid(error.errors())
        if name in _SECRETS or re.search("[@?]", shown):  # an address with a password or a token
            shown = "the value"
        raise BadInput(f"Invalid setting {problem} ({shown} from {origins[name]}).") from None


def settings_file(
    environment: Mapping[str, str] = os.environ, service: ServicePaths = SERVICE
) -> Path:
    """Returns the file that holds this lamp's settings, whether or not it exists yet."""
    if named := environment.get(_FILE_VARIABLE, "").strip():
        return expanded(Path(named))
    state = our_variables(environment).get("LAMPD_STATE_DIR") or environment.get("STATE_DIRECTORY")
    # Another state folder is another lamp, which must not drive the service's LEDs or broker.
    is_service = service.is_installed and (not state or Path(state).resolve() == service.state)
    return service.settings if is_service else _own_file()


def _own_file() -> Path:
    return platformdirs.user_config_path("lampd") / "lampd.toml"


def _file_to_read(environment: Mapping[str, str], service: ServicePaths) -> Path | None:
    file, own = settings_file(environment, service), _own_file()
    if environment.get(_FILE_VARIABLE, "").strip():
        return file
    has_own = os.access(own, os.F_OK)
    if file != service.settings or service.is_closed:
        return own if has_own else None
    if not os.access(service.settings, os.F_OK):
        return None
    if has_own and own.stat().st_mtime > service.settings.stat().st_mtime:
        log.warning("%s is not read. The service's settings are in %s.", own, service.settings)
    return service.settings


def _known(layer: Mapping[str, object], origin: str) -> Iterator[tuple[str, object]]:
    for key in sorted(layer, key=lambda key: key.upper() == _OLD_CLASSIFIER_NAME):
        value = layer[key]
        value = value.strip() if isinstance(value, str) else value
        if (name := setting_named(key)) is None:
            log.warning("Unknown setting %s in %s is ignored.%s", key, origin, _hint(_short(key)))
        elif value not in (None, ""):
            yield name, value


def setting_named(key: str) -> str | None:
    """Returns the full name of the setting that a key stands for, however it is spelt."""
    return _BY_SHORT_NAME.get(_short(key))


def _hint(unknown: str) -> str:
    # A key that was added at the end of a file belongs to the last table, and gets its prefix.
    near = [short for short in _BY_SHORT_NAME if unknown.endswith(f"_{short}")]
    near = near or difflib.get_close_matches(unknown, _BY_SHORT_NAME, 1, 0.75)
    return f" Did you mean {_BY_SHORT_NAME[max(near, key=len)]}?" if near else ""


def _short(key: str) -> str:
    return key.upper().replace("-", "_").removeprefix("LAMPD_")


_BY_SHORT_NAME = {_short(name): name for name in NAMES} | {_OLD_CLASSIFIER_NAME: "CLASSIFIER_MODEL"}


def read_settings_file(path: Path) -> dict[str, object]:
    """Returns the file's values by their full names, without checking them."""
    try:
        text = path.read_text(encoding="utf-8-sig")
        table = tomllib.loads(text)
    except OSError as error:
        raise BadInput(f"Cannot read the settings file {path}: {error.strerror}.") from error
    except ValueError as error:
        cure = "Save it as UTF-8." if isinstance(error, UnicodeError) else _toml_cure(text, error)
        raise BadInput(f"The settings file {path} is not TOML in UTF-8: {error}. {cure}") from None
    flat: dict[str, object] = {}
    for key, value in _flattened(table):
        if _short(key) in map(_short, flat):
            log.warning("%s is set twice in %s. The later one counts.", key, path)
        flat[key] = value
    return dict(_known(flat, str(path)))


def _flattened(table: dict[str, object], prefix: str = "") -> Iterator[tuple[str, object]]:
    """Flattens TOML tables into keys, so that `mode` under [classifier] is CLASSIFIER_MODE."""
    for key, value in table.items():
        if isinstance(value, dict):
            yield from _flattened(value, f"{prefix}{key}_")
        else:
            yield prefix + key, value


def _toml_cure(text: str, error: ValueError) -> str:
    """Suggests how to mend a TOML error. It never quotes the line, which may hold a password."""
    place = re.search(r"line (\d+), column (\d+)", str(error))
    sign = text.split("\n")[int(place[1]) - 1][int(place[2]) - 1 :][:1] if place else ""
    if not sign.isascii():
        return f"Type that line again: it has a {unicodedata.name(sign, 'stray sign').lower()}."
    if sign == "`":
        return "Remove the ``` lines."
    return 'Each setting comes once, as `port = 3001` or `host = "0.0.0.0"`, with text in quotes.'
