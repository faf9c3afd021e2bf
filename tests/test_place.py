"""The lamp's place, from what people type and from time zones."""

import random
import zoneinfo
from datetime import UTC, datetime, timedelta, timezone
from zoneinfo import ZoneInfo

import pytest
from dateutil.tz import tzlocal

from lampd.errors import BadInput
from lampd.place import Place, located, place_at, place_of_zone, read_place
from lampd.settings.loading import settings_from


def coordinates(place):
    return pytest.approx((place.latitude, place.longitude), abs=0.02)


@pytest.mark.parametrize(
    "written",
    [
        *(
            "51.5,-0.12",
            " 51.5, -0.12 ",
            "51.5 -0.12",
            "+51.5;-0.12",
            "(51.5, -0.12)",
            "51.5/-0.12",
        ),
        *("51.5, −0.12", "51.5, –0.12", "51,5 -0,12", "51,5; -0,12", "51,5, -0,12", "51,5,-0,12"),
        *("51.5N 0.12W", "51.5N0.12W", "51.5074° N, 0.1278° W", "N51.5 W0.12", "N 51.5, W 0.12"),
        *("0.12W 51.5N", "51.5º north, 0.12º west", "51.5 degrees N 0.12 degrees W"),
        *("51°30'26\"N 0°7'39\"W", "51° 30′ 26″ N, 0° 7′ 39″ W", "51 30 26 N 0 7 39 W"),
        *("51°30'N 0°7'W", "N 51° 30.44' W 0° 7.65'", "51°30', -0°7'", "51.5 N, -0.12 W"),
        *("lat=51.5 lon=-0.12", "Longitude: -0.12, Latitude: 51.5", '{"lat": 51.5, "lng": -0.12}'),
        *("geo:51.5,-0.12", "https://maps.example/maps/@51.5,-0.12,15z"),
        *("https://maps.example/#map=12/51.5/-0.12", "London", "europe/london", [51.5, -0.12]),
    ],
)
def test_a_place_as_people_write_it(written):
    place = settings_from([("a test", {"LAMPD_LOCATION": written})]).location
    assert coordinates(place) == (51.5, -0.12)


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("52,13", (52, 13)),
        ("-34,151", (-34, 151)),
        ("0,0", (0, 0)),
        ("33.9S 151.2E", (-33.9, 151.2)),
    ],
)
def test_whole_degrees_and_the_south(written, meant):
    assert coordinates(read_place(written)) == meant


@pytest.mark.parametrize(
    "written",
    [
        "51.5",
        "home",
        "151.2,-33.9",
        "51,200",
        "nan,nan",
        "51N 3S",
        "1,2,3",
        "-51N 3E",
        "51°70'N 3°E",
    ],
)
def test_what_is_no_place_names_the_setting(written):
    with pytest.raises(BadInput, match=r"LAMPD_LOCATION.*latitude"):
        settings_from([("a test", {"LAMPD_LOCATION": written})])


def test_any_text_is_a_place_or_a_plain_error():
    chance, read = random.Random(1), 0
    for _ in range(2000):
        text = "".join(chance.choices("0123456789 .,-°'NW@", k=chance.randint(1, 9)))
        try:
            place = read_place(text)
        except ValueError:
            continue
        read += 1
        assert abs(place.latitude) <= 90
        assert abs(place.longitude) <= 180
    assert read


@pytest.mark.parametrize(
    ("zone", "city"),
    [
        ("Europe/Oslo", "Oslo"),
        ("America/Argentina/Buenos_Aires", "Buenos Aires"),
        ("US/Eastern", "New York"),
        ("Asia/Calcutta", "Kolkata"),
        ("GB", "London"),
        ("Iceland", "Reykjavik"),
        *((zone, None) for zone in ("UTC", "Etc/UTC", "GMT", "Etc/GMT+5", "CET", "EST5EDT", "EST")),
    ],
)
def test_the_city_of_a_zone(zone, city, monkeypatch):
    monkeypatch.setenv("TZ", f":/usr/share/zoneinfo/{zone}")
    place = place_of_zone(tzlocal())
    assert (place and place.city) == city


def test_a_zone_has_its_citys_coordinates_and_a_plain_offset_has_none():
    assert coordinates(place_of_zone(ZoneInfo("America/Lima"))) == (-12.05, -77.05)
    assert place_of_zone(UTC) is place_of_zone(timezone(timedelta(hours=2))) is None


def test_with_no_tables_coordinates_still_work(monkeypatch, tmp_path):
    monkeypatch.setattr(zoneinfo, "TZPATH", (str(tmp_path),))
    assert read_place("1.5,2.5") == Place(1.5, 2.5)
    with pytest.raises(ValueError, match="latitude"):
        read_place("London")


def test_a_located_time_keeps_its_zones_rules_in_the_repeated_hour():
    zone, place = ZoneInfo("Europe/London"), Place(51, 0)
    wall = located(datetime(2027, 10, 31, tzinfo=zone), place)
    for minutes in range(0, 240, 30):
        time_s = wall.timestamp() + minutes * 60
        ours, theirs = (datetime.fromtimestamp(time_s, one) for one in (wall.tzinfo, zone))
        assert (ours.isoformat(), ours.timestamp()) == (theirs.isoformat(), time_s)
        assert place_at(ours) == place
