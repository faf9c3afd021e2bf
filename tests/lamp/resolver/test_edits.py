import numpy as np
import pytest

import lampd
from lampd.light.frame import GRID, to_hex
from lampd.light.named_colors import kelvin_of
from lampd.light.palettes import Hsv, distance
from tests.support.programs import held, pattern, render, solid, step

WAVE = held(pattern("wave", color="#ff0000", color2="#0000ff", speed=4000))
BLINKING = {
    "steps": [step("a", solid("#ff0000"), 400), step("b", solid("#0000ff"), 400)],
    "loop": {"count": 0},
}
BLACK = {"type": "fill", "color": "#000000"}
DISC = held(render(BLACK, {"type": "circle", "r": 2, "color": "#ff0000"}))
PIXELS = held(
    render(
        BLACK,
        *(
            {"type": "pixel", "x": x, "y": y, "color": "#00ff00"}
            for x, y in [(3, 5), (3, 6), (3, 7), (3, 8), (4, 8), (5, 8), (6, 8)]
        ),
    )
)


def centre(said):
    return np.mean(list(said.lit()), axis=0)


def test_a_followup_forgets_nothing(talk):
    said = talk("Slow blue pulse.")
    before = said.command
    after = said.say("Make it faster.").command
    assert (after["name"], after["params"]["color"]) == ("breathing", "#0000ff")
    assert after["params"]["speed"] < before["params"]["speed"]
    assert (said.source, said.lamp.brightness) == ("edit", 50)


@pytest.mark.parametrize(
    ("text", "period_ms"),
    [
        ("a touch slower", 5060),
        ("slower", 6400),
        ("way slower", 10240),
        ("too fast", 6400),
        ("it's a bit too quick for me", 5060),
        ("not so fast", 6400),
        ("turn the speed down", 6400),
        ("half speed", 8000),
        ("half as fast", 8000),
        ("twice as slow", 8000),
        ("twice as fast", 2000),
        ("double the speed", 2000),
        ("50% faster", 2667),
        ("not fast enough", 2500),
        ("speed up the waves", 2500),
    ],
)
def test_speed_in_amounts(talk, text, period_ms):
    assert talk(text, program=WAVE).command["params"] == WAVE["steps"][0]["command"]["params"] | {
        "speed": period_ms
    }


@pytest.mark.parametrize("wish", ["campfire", "rainbow", "a heart that beats", "slow blue pulse"])
@pytest.mark.parametrize("text", ["faster", "much slower", "reverse"])
def test_the_frame_does_not_jump(talk, wish, text):
    said = talk(wish).wait(7.3)
    before = said.frame()
    assert np.abs(said.say(text).frame() - before).max() < 2


def test_an_edit_keeps_the_step_and_a_long_step_its_time(talk):
    steps = [
        step("a", solid("#00ff00"), 60_000),
        step("b", pattern("wave"), 600_000),
        step("c", solid("#ff0000")),
    ]
    said = talk(program={"steps": steps}).wait(100).say("faster", "warmer")
    assert (said.lamp.playback.index, said.lamp.playback.elapsed_ms(said.now_ms)) == (1, 40_000)
    assert [said.wait(s).lamp.playback.index for s in (559, 2)] == [1, 2]


def test_the_steps_of_an_animation_are_its_speed(talk):
    said = talk(program=BLINKING).wait(0.6).say("half speed")
    assert [s.duration_ms for s in said.lamp.program.steps] == [800, 800]
    assert [said.wait(s).color for s in (0.39, 0.02)] == ["#0000ff", "#ff0000"]


def test_an_edit_of_a_program_that_has_ended_does_not_start_it_again(talk):
    program = {"steps": BLINKING["steps"]}
    said = talk(program=program).wait(5).say("make the blue green")
    assert (said.lamp.playback, said.color) == (None, "#00ff00")


def test_reverse_runs_time_backwards(talk):
    said = talk(program=WAVE).wait(1)
    earlier = said.frame()
    said.wait(0.5).say("the other way")
    assert np.allclose(said.frame(500), earlier)


def test_warmer_lowers_the_kelvin_and_keeps_the_brightness(talk):
    said = talk("4000K", "A little warmer.", brightness=30)
    assert (kelvin_of(said.color), said.name, said.lamp.brightness) == (3650, "White, 3650 K", 30)
    assert kelvin_of(said.say("too warm").color) > 4000


@pytest.mark.parametrize("wish", ["ocean", "rainbow", "forest", "show a rocket", "lilac"])
def test_warmth_and_saturation_of_anything(talk, wish):
    red, _, blue = talk(wish).mean()
    warm, cool = talk(wish, "warmer").mean(), talk(wish, "cooler").mean()
    assert warm[0] / warm[2] > red / blue > cool[0] / cool[2]

    def saturation(said):
        return np.ptp(said.frame(), axis=1).mean()

    assert saturation(talk(wish, "paler")) < saturation(talk(wish))
    assert saturation(talk(wish, "paler", "more vivid")) > saturation(talk(wish, "paler"))


def share(said, channel):
    return said.mean()[channel] / said.mean().sum()


@pytest.mark.parametrize("wish", ["rainbow", "sunset", "purple", "confetti", "campfire"])
def test_more_and_less_of_a_colour(talk, wish):
    assert share(talk(wish, "less red"), 0) < share(talk(wish), 0)
    assert share(talk(wish, "needs more blue"), 2) > share(talk(wish), 2)


@pytest.mark.parametrize("text", ["no green", "get rid of the green", "I don't like the green"])
def test_none_of_a_colour(talk, text):
    said = talk("rainbow", text)
    palette = said.command["params"]["palette"]
    shown = {color for ms in range(0, 3000, 100) for color in to_hex(said.frame(ms))}
    assert all(distance(color, "#00ff00") >= 1 for color in shown)
    assert {"#eb4747", "#4747eb"} <= set(palette)


def test_what_is_not_there_cannot_be_removed(talk):
    said = talk("no green", program=WAVE)
    assert (said.is_untouched, said.reply) == (True, "There is no green in it.")


@pytest.mark.parametrize(
    ("text", "colors"),
    [
        ("swap the colours", ("#0000ff", "#ff0000")),
        ("swap red and blue", ("#0000ff", "#ff0000")),
        ("change the red to yellow", ("#ffff00", "#0000ff")),
        ("yellow instead of blue", ("#ff0000", "#ffff00")),
        ("make it gold and teal", ("#ffd700", "#00ffd8")),
    ],
)
def test_recolouring_keeps_the_pattern(talk, text, colors):
    params = talk(text, program=WAVE).command["params"]
    assert (params["color"], params["color2"], params["speed"]) == (*colors, 4000)


def test_make_it_blue_recolours_a_scene_and_blue_replaces_it(talk):
    said = talk("campfire", "make it blue")
    assert (said.command["name"], round(said.hue, -1)) == ("fire", 240)
    assert talk("campfire", "blue lights").color == "#0000ff"
    assert talk("campfire", "make it warm white").command["name"] == "solid"


def test_a_recoloured_picture_keeps_its_shape_and_eyes(talk):
    said = talk("show a smiley face")
    shape = said.lit()
    assert (said.say("in purple").lit(), round(said.hue, -1)) == (shape, 280)
    assert len(said.say("make the background navy").lit()) > len(shape)


@pytest.mark.parametrize("program", [WAVE, DISC, BLINKING, held(solid("#004000"))])
@pytest.mark.parametrize(
    ("add", "remove"), [("add sparkles", "no more sparkles"), ("make it pulse", "stop pulsing")]
)
def test_decorations_come_and_go_on_any_program(talk, program, add, remove):
    said = talk(program=program)
    plain = [said.frame(ms) for ms in (300, 1500)]
    assert not np.allclose(plain, [said.say(add).frame(300), said.frame(1500)])
    assert np.allclose(plain, [said.say(remove).frame(300), said.frame(1500)])


def test_stop_flickering_holds_a_fire_still(talk):
    said = talk("campfire", "stop flickering")
    assert np.array_equal(said.frame(), said.frame(900))


@pytest.mark.parametrize("start", [{"program": DISC}, {"program": PIXELS}, {}])
def test_size_and_position(talk, start):
    said = talk(**start) if start else talk("show a small heart")
    size, (x, y) = len(said.lit()), centre(said)
    assert len(said.say("much bigger").lit()) > size
    assert len(said.say("undo", "too big").lit()) < size
    assert tuple(centre(said.say("undo", "move it up"))) == pytest.approx((x, y - 2))
    assert tuple(centre(said.say("a bit to the left"))) == pytest.approx((x - 1, y - 2))
    assert max(y for _, y in said.say("put it at the bottom").lit()) == 13
    assert np.abs(centre(said.say("centre it")) - (4.5, 6.5)).max() <= 1.2


def test_a_picture_cannot_be_pushed_off_the_grid(talk):
    said = talk(*["move it way up"] * 9, program=DISC)
    assert (bool(said.lit()), said.reply) == (True, "That is as far as it goes.")


def test_upside_down(talk):
    said = talk("show a heart")
    rows = said.frame()[GRID].reshape(14, 10, 3).any(axis=2)
    turned = said.say("put it on its head").frame()[GRID].reshape(14, 10, 3).any(axis=2)
    assert np.array_equal(turned[turned.any(axis=1)], rows[rows.any(axis=1)][::-1])


def test_parts_of_a_scene_by_name(talk):
    usual = talk("campfire", "slower").command["params"]["density"]
    assert talk("campfire", "make the flames bigger").command["params"]["density"] > usual
    assert talk("rain", "less rain").command["params"]["density"] < 0.5
    assert talk("write HELLO", "scroll faster").command["elements"][1]["column_ms"] < 125


@pytest.mark.parametrize(
    ("texts", "period_ms"),
    [
        (["even more"], 10240),
        (["again"], 10240),
        (["almost there"], 8095),
        (["too much"], 5060),
        (["too much", "still too much"], 4499),
        (["perfect", "thanks", "a bit more"], 8095),
    ],
)
def test_continuing_and_taking_back(talk, texts, period_ms):
    assert talk("slower", *texts, program=WAVE).command["params"]["speed"] == period_ms


def test_continuing_and_taking_back_brightness(talk):
    assert talk("dimmer", "even more", brightness=100).lamp.brightness == 49
    assert talk("down 20%", "more", brightness=100).lamp.brightness == 60
    assert talk("20%", "too much", brightness=100).lamp.brightness == 60


def test_several_edits_at_once(talk):
    said = talk("Slower, dimmer and a bit paler.", program=WAVE)
    params = said.command["params"]
    assert (params["speed"], said.lamp.brightness) == (6400, 35)
    assert Hsv.of(params["color"]).saturation < 1


@pytest.mark.parametrize("text", ["move it left", "make it look more homemade"])
def test_what_cannot_be_done_here_is_left_to_the_model(talk, text):
    said = talk("rain", text)
    assert (said.needs_model, lampd.classify(text, after=["rain"]).intent) == (True, "FOLLOWUP")


def test_a_half_understood_edit_is_made_at_once_and_still_goes_to_the_model(talk):
    said = talk("slower, and have the crests break", program=WAVE)
    assert (said.command["params"]["speed"], said.needs_model) == (6400, True)


def test_an_edit_beside_off_ends_in_off(talk):
    said = talk("make it slower and turn it off", program=WAVE)
    assert (said.lamp.on, said.command["params"]["speed"]) == (False, 6400)


def test_too_much_refers_only_to_an_edit_of_what_still_shows(talk):
    said = talk("reverse", "timer for 5 minutes", "too much", program=WAVE)
    assert ("reverse" in said.command["params"], len(said.timers)) == (False, 1)
    assert (
        talk("rain", "slower", "campfire in one minute").wait(61).say("too much").name == "Campfire"
    )
    assert talk("dimmer", "too much", "still too much").lamp.brightness == 46


def test_a_cancelled_program_is_edited_where_it_stopped(talk):
    said = talk(program=BLINKING)
    said.player.change(lambda lamp, now_ms: lamp.cancelled(now_ms))
    assert said.say("paler").hue == 0


@pytest.mark.parametrize(
    ("wish", "text"),
    [
        ("northern lights", "make the green brighter"),
        ("campfire", "flicker faster"),
        ("draw a cat", "a blue one"),
        ("a bouncing cat", "stop bouncing"),
        ("rainbow", "black and white"),
    ],
)
def test_these_edit_and_do_not_replace(talk, wish, text):
    name = talk(wish).name
    said = talk(wish, text)
    assert (said.source, said.name, said.lamp.brightness) == ("edit", name, 50)


@pytest.mark.parametrize("text", ["give it sunglasses", "make the eyes blue"])
def test_a_change_to_a_picture_is_no_other_picture(talk, text):
    said = talk("draw a cat", text)
    assert (said.is_untouched, said.needs_model) == (True, True)


@pytest.mark.parametrize(("text", "kelvin"), [("warmer by 500 kelvin", 3500), ("too yellow", 4900)])
def test_a_white_stays_a_white(talk, text, kelvin):
    assert kelvin_of(talk("4000K", text).color) == kelvin


def test_a_loosely_worded_edit_that_cannot_be_made_goes_to_the_model(talk):
    said = talk("slow blue pulse", "bathe the animation lights in gold and teal")
    assert (said.is_untouched, said.needs_model, said.read.adjusts) == (True, True, True)
