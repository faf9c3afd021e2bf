"""The page in Chromium, at a phone's size."""

import re

import numpy as np
import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.daemon import result_of
from tests.support.journal import fill
from tests.support.parts import eventually, program
from tests.support.voice import encode, silence

FIRST_LED, WALL = ("#lamp .leds", 0, 0), ("#glow", 6.5 / 24, 0.5)
PIXEL = """([selector, x, y]) => {
    const canvas = document.querySelector(selector);
    const context = canvas.getContext("2d");
    return [...context.getImageData(x * canvas.width, y * canvas.height, 1, 1).data];
}"""

expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def browser(tmp_path_factory, voice):
    """Its microphone hears one request."""
    heard = tmp_path_factory.mktemp("page") / "heard.wav"
    heard.write_bytes(encode(np.concatenate([silence(1), voice.say("Make the lamp red.")])))
    flags = ["--use-fake-ui-for-media-stream", "--use-fake-device-for-media-stream"]
    flags += [f"--use-file-for-fake-audio-capture={heard}%noloop"]
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program("chromium"), args=flags)


@pytest.fixture
def page(browser):
    with browser.new_context(viewport={"width": 360, "height": 740}, is_mobile=True) as context:
        page, errors = context.new_page(), []
        page.on("pageerror", lambda error: errors.append(error))
        yield page
        assert errors == []


def shows(page, rgb):
    eventually(lambda: page.evaluate(PIXEL, FIRST_LED)[:3] == rgb)


def tell(page, text):
    page.get_by_label("Tell the lamp").fill(text)
    page.keyboard.press("Enter")


def go_to(page, section):
    page.get_by_role("link", name=section).click()


def tab_to(page, control):
    for _ in range(40):
        page.keyboard.press("Tab")
        if control.evaluate("node => node === document.activeElement"):
            return
    raise AssertionError("the keyboard does not reach it")


def test_words_power_and_brightness_change_the_lamp_that_it_draws(page, daemon):
    fetched = []
    page.on("request", lambda request: fetched.append(request.url))
    page.goto(daemon.url)
    shows(page, [16, 32, 48])

    tell(page, "make it red")
    shows(page, [255, 0, 0])
    red, green, _, alpha = page.evaluate(PIXEL, WALL)
    assert (red > 200, green < 30, alpha > 40) == (True, True, True)
    expect(page.locator("#reply")).to_have_text("Showing Red.")

    page.get_by_label("Brightness").fill("20")
    shows(page, [51, 0, 0])
    page.get_by_role("switch").click()
    shows(page, [0, 0, 0])
    expect(page.get_by_role("switch")).not_to_be_checked()

    daemon.say("80%")
    expect(page.get_by_label("Brightness")).to_have_value("80")
    expect(page.get_by_role("switch")).to_be_checked()
    assert all(url.startswith(daemon.url) for url in fetched)


def test_text_stays_text_fits_the_phone_and_is_kept_when_refused(page, daemon):
    page.goto(daemon.url)
    markup = "<img src=x onerror=alert(1)>" + "w" * 300
    tell(page, markup)
    go_to(page, "Journal")
    expect(page.locator("#requests li").first).to_contain_text(markup)
    assert page.locator("img").count() == 0
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    go_to(page, "Health")
    expect(page.locator("#parts li").first).to_contain_text("Ollama is not running")

    tell(page, "x" * 1001)
    expect(page.locator("#error")).to_contain_text("too long")
    expect(page.get_by_label("Tell the lamp")).to_have_value("x" * 1001)


def test_it_comes_in_with_a_token_and_reconnects_by_itself(page, start):
    first = start(LAMPD_TOKEN="se;same")
    page.goto(f"{first.url}/?token=se%3Bsame")
    shows(page, [255, 218, 186])
    assert "token" not in page.url

    first.stop()
    expect(page.locator("#status")).to_have_text("Reconnecting…")
    second = start(LAMPD_TOKEN="se;same", PORT=first.port)
    second.post("/solid?token=se%3Bsame", {"color": "#00ff00"})
    shows(page, [0, 255, 0])
    expect(page.locator("#status")).to_have_text("")


def test_the_journal_has_two_views_and_one_tap_corrects_an_intent(page, start, tmp_path, search):
    fill(tmp_path, [*(f"draw {n} geese" for n in range(8)), "qqzx vvk"])
    result_of("review", "--no-model", LAMPD_STATE_DIR=tmp_path)
    daemon = start()
    page.goto(f"{daemon.url}/#journal")
    requests = page.locator("#requests li")
    expect(requests.first.get_by_text("Review")).to_be_visible()
    expect(requests).to_have_count(6)
    page.get_by_role("button", name="Older").click()
    expect(requests).to_have_count(9)

    page.get_by_role("button", name="By category").click()
    page.get_by_text("picture · 8").click()
    page.locator("#categories li").first.get_by_role("button", name="New").click()
    expect(page.get_by_role("button", name="Follow-up ✓")).to_be_focused()
    assert [entry["corrected_intent"] for entry in daemon.get("/history?limit=2")["entries"]] == [
        None,
        "FOLLOWUP",
    ]


def test_the_gallery_previews_only_what_is_in_view_and_plays_by_keyboard(page, daemon):
    renders = []
    page.on("request", lambda request: request.url.endswith("/render") and renders.append(request))
    page.goto(daemon.url)
    go_to(page, "Scenes")
    flame = ("#gallery canvas", 0.5, 0.7)
    seen = set()
    eventually(lambda: seen.add(tuple(page.evaluate(PIXEL, flame))) or len(seen) > 4)
    assert len(renders) < 30
    daemon.shows("#102030")

    tab_to(page, page.get_by_label("Search scenes"))
    page.keyboard.type("LAVA lamp")
    page.keyboard.press("Enter")
    page.keyboard.press("Enter")
    expect(page.locator("#showing")).to_have_text("Lava lamp")
    assert daemon.get("/lamp")["program"]["name"] == "Lava lamp"


def test_timers_and_alarms_are_set_followed_and_ended(page, daemon):
    page.goto(f"{daemon.url}/#timers")
    page.get_by_label("Name", exact=True).fill("pasta")
    page.keyboard.press("Enter")
    page.get_by_role("button", name="Pause Pasta").click()
    eventually(lambda: [timer["paused"] for timer in daemon.get("/lamp")["timers"]] == [True])

    page.get_by_label("Saturday").check()
    page.get_by_role("button", name="Set alarm").click()
    eventually(lambda: daemon.get("/lamp")["alarms"] == [{"at": "07:00", "days": ["sat"]}])
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    daemon.say("cancel the alarm")
    expect(page.locator("#alarm-list li")).to_have_count(0)
    daemon.say("flash three times at 7 pm")
    daemon.say("turn off at 11 pm")
    expect(page.locator("#alarm-list .note")).to_have_text(
        [re.compile("^3 flashes · "), re.compile("^Switch off · ")]
    )

    daemon.say("egg timer for one second")
    expect(page.locator("#ringing")).to_contain_text("is ringing")
    page.keyboard.press("Escape")
    expect(page.locator("#ringing")).to_be_hidden()


def test_a_light_is_saved_exported_forgotten_and_imported(page, start):
    daemon = start()
    daemon.say("red")
    page.goto(f"{daemon.url}/#saved")
    page.get_by_label("Save the present light as").fill("my nook")
    page.keyboard.press("Enter")
    forget = page.get_by_role("button", name="Forget my nook")
    expect(forget).to_be_visible()
    with page.expect_download() as download:
        page.get_by_role("link", name="Export").click()
    forget.click()
    expect(forget).to_be_hidden()

    daemon.say("blue")
    page.locator("#import").set_input_files(download.value.path())
    page.locator("#saved-list .tile").click()
    shows(page, [255, 0, 0])


def test_holding_the_button_talks_to_the_lamp(page, start, whisper):
    page.goto(start("--no-mic", LAMPD_SPEECH="cpu").loaded().url)
    talk = page.get_by_role("button", name="Hold to talk")
    tab_to(page, talk)
    page.keyboard.down("Space")
    expect(talk).to_have_attribute("aria-pressed", "true")
    page.wait_for_timeout(4000)
    page.keyboard.up("Space")
    shows(page, [255, 0, 0])


def test_where_the_browser_allows_no_microphone_it_says_why(page, daemon):
    page.add_init_script("delete Navigator.prototype.mediaDevices")
    page.goto(daemon.url)
    expect(page.locator("#no-talk")).to_be_visible()
