"""Settles the lamp's place from the settings or the time zone, and says how sure that is."""

from datetime import datetime, timedelta

from dateutil.tz import tzlocal

from lampd.daemon.health import Part
from lampd.place import SET_PLACE, local_zone_name, place_of_zone
from lampd.settings import Settings

# No zone's clock is further than this from the sun. Western China's comes nearest.
_MOST_HOURS_APART = 3.5


def sun_state(settings: Settings) -> Part:
    """The state is "missing" only for a place that the time zone makes unlikely."""
    now = datetime.now(tzlocal())
    in_zone = place_of_zone(now.tzinfo)
    if (place := settings.location) is None:
        if in_zone:
            return Part("ready", f"Times by the sun are those of {in_zone}, from the time zone.")
        zone = local_zone_name() or now.tzname()
        return Part("off", f"The time zone {zone} has no place, so the sun is unknown.", SET_PLACE)
    detail = f"Times by the sun are those of {place}."
    ahead_hours = (now.utcoffset() or timedelta()) / timedelta(hours=1) - place.longitude / 15
    if in_zone and abs((ahead_hours + 12) % 24 - 12) > _MOST_HOURS_APART:
        cure = "Check LAMPD_LOCATION: the latitude comes first, and south and west are negative."
        return Part("missing", f"{detail} That is far from the time zone of {in_zone.city}.", cure)
    return Part("ready", detail)
