import pytest

from lampd.errors import BadInput
from tests.support.programs import colors, held, pattern, solid, step


@pytest.mark.parametrize(
    ("name", "at_ms", "led", "color"),
    [
        ("solid", 0, 171, "#ff6b4a"),
        ("gradient", 0, 0, "#ffdaba"),
        ("gradient", 0, 64, "#ff7554"),
        ("gradient", 0, 140, "#ffa887"),
        ("breathing", 50, 0, "#b44b34"),
        ("breathing", 500, 150, "#ff6b4a"),
        ("wave", 50, 0, "#ffb191"),
        ("wave", 50, 10, "#ffccac"),
        ("wave", 50, 140, "#ffa887"),
        ("rainbow", 50, 0, "#eb5847"),
        ("rainbow", 50, 139, "#47eb7a"),
        ("rainbow", 50, 140, "#d93826"),
        ("pulse", 30, 0, "#4d4d4d"),
        ("pulse", 100, 171, "#ffffff"),
        ("pulse", 60_000, 0, "#0d0d0d"),
    ],
)
def test_defaults_give_the_protocols_check_values(name, at_ms, led, color):
    assert colors(held(pattern(name)), at_ms)[led] == color


@pytest.mark.parametrize(
    "written",
    [
        "#FF8800",
        "ff8800",
        "#f80",
        " #ff8800 ",
        "rgb(255, 136, 0)",
        "RGB(300,136,-4)",
        {"r": 255, "g": 135.5},
    ],
)
def test_every_spelling_of_a_colour_agrees(written):
    assert colors(held(pattern("wave", color=written, color2=written))) == ["#ff8800"] * 172


@pytest.mark.parametrize("written", ["#12345", "reddish", [1, 2, 3], 7, {"hue": 3}])
def test_an_unreadable_colour_is_named(written):
    with pytest.raises(BadInput, match=r"steps\.0.*color.*is not a colour"):
        colors(held(solid(written)))


@pytest.mark.parametrize("blank", [None, "", 0])
def test_blank_params_take_the_default(blank):
    blanks = pattern("sparkle", color=blank, speed=blank, density=blank)
    assert colors(held(blanks), 730) == colors(held(pattern("sparkle")), 730)


def test_sparkle_ticks_over_the_last_picture_and_spares_the_ambient_leds():
    sparkle = pattern("sparkle", color="#ffffff", bgColor="#000011", speed=200, density=0.2)
    program = {"steps": [step("a", solid("#ff0000"), 1000), step("b", sparkle)]}

    first, settled = colors(program, 1000), colors(program, 60_000)

    assert set(first[:140]) == {"#ff0000", "#ffffff", "#000011"}
    assert colors(program, 1199) == first != colors(program, 1200)
    assert set(settled[:140]) == {"#ffffff", "#000011"}
    assert 45 < settled.count("#ffffff") < 85  # 0.2 of the 0.44 that change in a tick
    assert settled[140:] == ["#ff0000"] * 32


@pytest.mark.parametrize("command", [{"type": "stop"}, pattern("nonesuch")])
def test_stop_and_unknown_patterns_freeze_the_picture(command):
    program = {"steps": [step("a", pattern("rainbow"), 700), step("b", command)]}
    assert colors(program, 5000) == colors(held(pattern("rainbow")), 700)


def test_an_unknown_command_does_nothing():
    program = {"steps": [step("a", pattern("rainbow"), 700), step("b", {"type": "dance"})]}
    assert colors(program, 5000) == colors(held(pattern("rainbow")), 5000)


def test_the_gradient_command_is_radial_only_when_told():
    command = {"type": "gradient", "colors": ["#ff6b4a", "#ffe4c4", "#000000"]}
    assert colors(held(command)) == ["#ff6b4a"] * 172
    assert colors(held(command | {"direction": "radial"})) == colors(held(pattern("gradient")))


def test_single_leds_do_not_end_an_animation():
    mark = {"type": "bulk", "leds": [{"id": 150, "color": "#00ff00"}, {"id": 999}, "junk"]}
    program = {"steps": [step("a", pattern("sparkle"), 250), step("b", mark)]}
    shown = colors(program, 3000)
    assert shown[:140] == colors(held(pattern("sparkle")), 3000)[:140]
    assert shown[150] == "#00ff00"


def test_an_led_stays_after_a_pulse_has_ended():
    led = {"type": "led", "id": 0, "color": "#00ff00"}
    program = {"steps": [step("a", pattern("pulse"), 900), step("b", led)]}
    assert colors(program, 2000)[:2] == ["#00ff00", "#0d0d0d"]


def test_types_and_names_may_be_in_any_case():
    assert colors(held({"type": " PATTERN ", "name": "Rainbow"})) == colors(
        held(pattern("rainbow"))
    )
    assert colors(held({"type": "Render", "elements": [{"type": "Rect"}]}))[0] == "#ffffff"
