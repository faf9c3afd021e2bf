"""The page in Chromium, at a phone's size."""

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.daemon import result_of
from tests.support.journal import fill
from tests.support.parts import eventually, program

FIRST_LED, WALL = (4.5 / 18, 4.5 / 22), (3 / 18, 0.5)
PIXEL = """([x, y]) => {
    const canvas = document.querySelector("canvas");
    const context = canvas.getContext("2d");
    return [...context.getImageData(x * canvas.width, y * canvas.height, 1, 1).data];
}"""

expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program("chromium"))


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


def test_words_power_and_brightness_change_the_lamp_that_it_draws(page, daemon):
    fetched = []
    page.on("request", lambda request: fetched.append(request.url))
    page.goto(daemon.url)
    shows(page, [16, 32, 48])

    tell(page, "make it red")
    shows(page, [255, 0, 0])
    red, green, _, alpha = page.evaluate(PIXEL, WALL)
    assert (red > 200, green < 30, alpha > 40) == (True, True, True)
    expect(page.locator("#requests li").first).to_contain_text("make it redShowing Red.")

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
    expect(page.locator("#requests li").first).to_contain_text(markup)
    assert page.locator("img").count() == 0
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    expect(page.locator("#missing")).to_contain_text("Ollama is not running")

    tell(page, "x" * 1001)
    expect(page.get_by_role("alert")).to_contain_text("too long")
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
    page.goto(daemon.url)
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
