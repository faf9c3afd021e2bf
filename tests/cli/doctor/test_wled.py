import pytest

from tests.support.parts import free_port
from tests.support.wled import FakeWled


@pytest.fixture
def faults(examine):
    def of(wled, options=""):
        found = examine("outputs", LAMPD_OUTPUTS=f"{wled.url}&{options}")
        assert (wled.frames, wled.posts) == ([], [])
        return {name.rpartition(".")[2]: each for name, each in found.items() if each.state != "ok"}

    return of


def test_a_new_wled_has_three_limits_each_with_its_cure(faults):
    with FakeWled() as wled:
        found = faults(wled)
    assert list(found) == ["count", "current", "brightness"]
    assert "30 LEDs, its default, but lampd sends 172" in found["count"].detail
    assert ("850 mA" in found["current"].detail, "current" in found["current"].cure) == (True, True)
    assert "half" in found["brightness"].detail
    assert "Force max brightness" in found["brightness"].cure


def test_a_wled_that_is_set_up_has_none_and_the_owners_current_limit_is_no_fault(faults):
    with FakeWled(matrix=(16, 16)).well_set_up() as wled:
        wled.info["leds"]["maxpwr"] = 3000
        assert faults(wled, "size=16x16") == {}
        assert list(faults(wled, "size=32x8")) == ["count"]


def test_a_map_must_be_applied_once(faults, tmp_path):
    (file := tmp_path / "ledmap.json").write_text('{"map": [2, 1, 0]}')
    with FakeWled(3).well_set_up() as wled:
        assert faults(wled, f"ledmap={file}") == {}
        wled.files["/ledmap.json"] = {"map": [2, 1, 0]}
        assert "twice" in faults(wled, f"ledmap={file}")["map"].detail
        wled.live["rlm"] = False
        assert faults(wled, f"ledmap={file}") == {}
        assert "does not apply" in faults(wled, "size=3")["map"].detail
    with FakeWled(matrix=(8, 8)).well_set_up() as wled:
        assert "Take serpentine out" in faults(wled, "size=8x8&serpentine")["map"].cure


def test_gamma_twice_a_lost_white_and_an_ignored_stream(faults):
    with FakeWled(60, rgbw=True).well_set_up() as wled:
        wled.live["no-gc"], wled.state["lor"], wled.info["leds"]["lc"] = False, 1, 1
        found = faults(wled, "size=60&order=rgbw")
    assert {name: each.state for name, each in found.items()} == {
        "stream": "fault",
        "gamma": "warning",
        "white": "warning",
    }


def test_a_locked_configuration_hides_no_other_limit(faults):
    with FakeWled(172) as wled:
        wled.files["/json/cfg"] = lambda request: request.reply({"error": 1}, 401)
        assert list(faults(wled)) == ["current", "brightness"]


def test_a_wled_whose_api_is_gone_is_a_warning(examine):
    found = examine("outputs", LAMPD_OUTPUTS=f"ddp://127.0.0.1:{free_port()}?wled={free_port()}")
    assert "No WLED answers" in found["outputs.1.wled"].detail
