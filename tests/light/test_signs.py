import pytest

from lampd.light.frame import AMBIENT, GRID
from tests.support.talk import MONDAY_NOON

SIGNS = {
    "listening": lambda lamp, now_ms: lamp.signing("listening", now_ms),
    "not_understood": lambda lamp, now_ms: lamp.signing("not_understood", now_ms),
    "thinking": lambda lamp, now_ms: lamp.thinking(now_ms - 500),
}


def with_sign(said, kind):
    said.wait(1).player.change(SIGNS[kind])
    return said.wait(0.3).shown()


@pytest.mark.parametrize("light", ["white", "blue", "amber", "off"])
@pytest.mark.parametrize("kind", SIGNS)
def test_a_sign_shows_on_any_light_and_only_on_the_ring(talk, light, kind):
    plain, signed = talk(light).shown(), with_sign(talk(light), kind)
    assert (signed[GRID] == plain[GRID]).all()
    assert abs(signed[AMBIENT] - plain[AMBIENT]).max() > 20


@pytest.mark.parametrize("kind", SIGNS)
def test_in_a_dark_room_at_night_it_is_dim(talk, kind):
    by_day, at_night = (
        with_sign(talk("off", wall=MONDAY_NOON.replace(hour=hour)), kind).max() for hour in (12, 3)
    )
    assert 2 < at_night < by_day / 4 < 20
