"""Finds where on earth the lamp is, from coordinates as people write them or from a time zone."""

import contextlib
import functools
import os
import re
import unicodedata
import zoneinfo
from dataclasses import dataclass
from datetime import datetime, timedelta, tzinfo
from pathlib import Path

from dateutil.tz import tzlocal

SET_PLACE = "Set LAMPD_LOCATION to your latitude and longitude, such as 51.5,-0.1, and restart."

_EXPECTED = "expected a latitude and a longitude, such as 51.5,-0.1 or 51°30'N 0°7'W"
_LOCALTIME = Path("/etc/localtime")
_DEBIAN_ZONE = Path("/etc/timezone")
_SIGNS = str.maketrans("−–—‐‑′’‘″”“", "-----'''\"\"\"")
_LABEL = r"\"?\b(lat|lon|lng)[a-z]*\"?\s*[:=]?\s*"
_NUMBER = r"\d{1,3}(?:\.\d+)?"
_ANGLE = (
    rf"([-+]?)\s*({_NUMBER})(?:\s*°)?"
    rf"(?:(?:\s+|(?<=°))({_NUMBER})(?:\s*'|(?=[\d. ]*[nsew]))"
    rf"(?:\s*({_NUMBER})\s*(?:\"|'')?)?)?"
)
_HALF = rf"{_ANGLE}\s*([nsew]?)"
_PAIR = re.compile(rf"{_HALF}(?:\s*[,;/]\s*|\s+|(?<=[nsew])){_HALF}")
_MOST_CHARS = 300
_ISO_6709 = re.compile(r"([-+])(\d\d)(\d\d)(?:\d\d)?([-+])(\d{3})(\d\d)(?:\d\d)?")
# Names such as CET and EST5EDT are linked to a city, but tell only the clock.
_NO_CITY = re.compile(r"[A-Z]{2}T(?:\d.*)?")
# The tables link these old names to a far city that keeps the same time.
_OLD_NAMES = {
    "Iceland": "Atlantic/Reykjavik",
    "Africa/Asmera": "Africa/Asmara",
    "Africa/Timbuktu": "Africa/Bamako",
    "America/Coral_Harbour": "America/Atikokan",
    "Atlantic/Jan_Mayen": "Arctic/Longyearbyen",
    "Antarctica/South_Pole": "Antarctica/McMurdo",
    "Pacific/Ponape": "Pacific/Pohnpei",
    "Pacific/Truk": "Pacific/Chuuk",
    "Pacific/Yap": "Pacific/Chuuk",
}


@dataclass(frozen=True)
class Place:
    latitude: float
    longitude: float
    """East is positive."""
    city: str | None = None

    def __str__(self) -> str:
        north = f"{abs(self.latitude):.1f}° {'S' if self.latitude < 0 else 'N'}"
        east = f"{abs(self.longitude):.1f}° {'W' if self.longitude < 0 else 'E'}"
        return f"{self.city} ({north}, {east})" if self.city else f"{north}, {east}"


class LocalZone(tzinfo):
    """A time zone with a place in it, so that a local time also tells where the sun stands."""

    def __init__(self, zone: tzinfo, place: Place) -> None:
        self._zone, self.place = zone, place

    def utcoffset(self, time: datetime | None) -> timedelta | None:
        return self._zone.utcoffset(time and time.replace(tzinfo=self._zone))

    def dst(self, time: datetime | None) -> timedelta | None:
        return self._zone.dst(time and time.replace(tzinfo=self._zone))

    def tzname(self, time: datetime | None) -> str | None:
        return self._zone.tzname(time and time.replace(tzinfo=self._zone))

    def fromutc(self, time: datetime) -> datetime:
        return self._zone.fromutc(time.replace(tzinfo=self._zone)).replace(tzinfo=self)


def located(wall: datetime, place: Place | None) -> datetime:
    """Returns the same time, in a zone that knows the place."""
    return wall.replace(tzinfo=LocalZone(wall.tzinfo, place)) if place and wall.tzinfo else wall


def place_at(wall: datetime) -> Place | None:
    """Returns the place that `located` gave to this time, or to one that it was made from."""
    return wall.tzinfo.place if isinstance(wall.tzinfo, LocalZone) else None


def read_place(written: str) -> Place:
    """Reads coordinates, a link to a map, or the city of a time zone. Raises `ValueError`."""
    text = unicodedata.normalize("NFKC", written.translate(_SIGNS).replace("º", "°"))
    text = text.lower().strip()[:_MOST_CHARS]
    if named := _city_named(text):
        return named
    if link := re.search(r"(?:@|geo:|[?&](?:q|ll)=|map=\d+/)(-?[\d.]+)[,/](-?[\d.]+)", text):
        text = f"{link[1]} {link[2]}"
    is_east_first = re.findall(_LABEL, text)[:1] in (["lon"], ["lng"])
    text = re.sub(r"\s*deg(?:rees?)?", "°", re.sub(_LABEL, "", text)).strip("()[]{} ")
    text = re.sub(r"^([\"'])(.*)\1$", r"\2", text)
    text = re.sub(r"(n)orth|(s)outh|(e)ast|(w)est", lambda word: word[0][0], text)
    text = re.sub(r"^([nsew])(.+?)[,;\s]*([nsew])(.+)", r"\2\1 \4\3", text)  # as in N51.5 W0.1
    if "." not in text and len(re.findall(r"\d,\d", text)) > bool(re.fullmatch(r"[-+\d,]+", text)):
        text = re.sub(r"(\d+),(\d+)", r"\1.\2", text)  # these are decimal commas
    if not (found := _PAIR.fullmatch(" ".join(text.split()))):
        raise ValueError(_EXPECTED)
    (first, first_side), (second, second_side) = map(
        _angle, (found.groups()[:5], found.groups()[5:])
    )
    if is_east_first or first_side in ("e", "w") or second_side in ("n", "s"):
        first, first_side, second, second_side = second, second_side, first, first_side
    if first_side in ("e", "w") or second_side in ("n", "s"):
        raise ValueError(_EXPECTED)
    if abs(first) > 90 or abs(second) > 180:
        raise ValueError(
            "the latitude comes first and is at most 90, and the longitude at most 180"
        )
    return Place(first, second)


def _angle(parts: tuple[str | None, ...]) -> tuple[float, str]:
    """Returns the degrees, and the letter of the compass that came with them."""
    sign, degrees, minutes, seconds, side = (part or "" for part in parts)
    is_contrary = sign == "-" and side in ("n", "e")
    if is_contrary or max(float(minutes or 0), float(seconds or 0)) >= 60:
        raise ValueError(_EXPECTED)
    size = float(degrees) + float(minutes or 0) / 60 + float(seconds or 0) / 3600
    return -size if sign == "-" or side in ("s", "w") else size, side


def place_of_zone(zone: tzinfo | None) -> Place | None:
    """Returns the city that a zone is named after. UTC and plain offsets have none."""
    name = local_zone_name() if isinstance(zone, tzlocal) else getattr(zone, "key", None)
    return _place_of_name(name) if name else None


def local_zone_name() -> str:
    """Returns the name of this machine's time zone, or "" if it cannot be told."""
    name = os.environ.get("TZ", str(_LOCALTIME)).removeprefix(":")
    with contextlib.suppress(OSError, ValueError):
        # One link is enough: the file for Oslo may itself be a link to the one for Berlin.
        if name.startswith("/") and "zoneinfo/" not in name:
            path = Path(name)
            name = str(path.readlink()) if path.is_symlink() else _DEBIAN_ZONE.read_text().strip()
    return "" if name == str(_LOCALTIME) else re.sub(r".*zoneinfo/|(?:posix|right)/", "", name)


@functools.lru_cache(maxsize=16)
def _place_of_name(name: str) -> Place | None:
    if _NO_CITY.fullmatch(name):
        return None
    cities = _cities()
    if found := cities.get(_OLD_NAMES.get(name, name)):
        return found
    link = re.search(rf"^L (\S+) {re.escape(name)}$", _table("tzdata.zi"), re.MULTILINE)
    return cities.get(link[1]) if link else None


def _city_named(text: str) -> Place | None:
    if re.search(r"\d", text):
        return None
    ending = f"/{'_'.join(text.split())}"
    return next(
        (place for zone, place in _cities().items() if f"/{zone.lower()}".endswith(ending)), None
    )


def _cities() -> dict[str, Place]:
    cities = {}
    for line in _table("zone.tab").splitlines():
        row = line.split("\t")
        if len(row) > 2 and (found := _ISO_6709.fullmatch(row[1])):
            north, east = (
                int(f"{sign}1") * (int(degrees) + int(minutes) / 60)
                for sign, degrees, minutes in (found.groups()[:3], found.groups()[3:])
            )
            cities[row[2]] = Place(north, east, row[2].rpartition("/")[2].replace("_", " "))
    return cities


def _table(name: str) -> str:
    for folder in zoneinfo.TZPATH:
        with contextlib.suppress(OSError, ValueError):
            return (Path(folder) / name).read_text(encoding="utf-8")
    return ""
