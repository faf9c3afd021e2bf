"""The page in Chromium, at a phone's size."""

import re
from datetime import date, timedelta

import numpy as np
import pytest
from playwright.sync_api import expect, sync_playwright

from lampd.understand.operations import OPERATIONS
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
# The words in some elements that lie on two lines, or run out of their box.
BROKEN_WORDS = """(nodes) => nodes.flatMap((node) => {
    const text = [...node.childNodes].find((child) => child.data?.trim());
    const box = node.getBoundingClientRect();
    return [...text.data.matchAll(/[^\\s-]+/g)].filter((word) => {
        const range = new Range();
        range.setStart(text, word.index);
        range.setEnd(text, word.index + word[0].length);
        const [first, ...more] = range.getClientRects();
        return more.length || first.right > box.right + 1;
    }).map(([word]) => word);
})"""
COUNT_SOUNDS = """{
    const start = AudioBufferSourceNode.prototype.start;
    AudioBufferSourceNode.prototype.start = function () {
        window.played = [...(window.played ?? []), this.buffer.duration];
        start.call(this);
    };
}"""
EVERY_DAY = ["mon", "tue", "wed", "thu", "fri", "sat", "sun"]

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
    phone = {"viewport": {"width": 360, "height": 740}, "is_mobile": True, "has_touch": True}
    with browser.new_context(**phone) as context:
        page, errors = context.new_page(), []
        page.on("pageerror", lambda error: errors.append(error))
        yield page
        assert errors == []


@pytest.fixture
def daemon(daemon):
    """The shared daemon, which is left with nothing of the owner's."""
    yield daemon
    for alarm in daemon.get("/timers")["alarms"]:
        daemon.http.post(f"/alarms/{alarm['id']}/cancel")  # a moved day goes with its alarm
    for kind, key in (("saved", "scenes"), ("phrases", "phrases")):
        for each in daemon.get(f"/{kind}")[key]:
            daemon.post(f"/{kind}/forget", {"name": each["name"]})
    do(daemon, operation="limit.cancel", which={"is_all": True})
    do(daemon, operation="hours.24")
    daemon.post("/microphone", {"muted": False})
    daemon.post("/sound", {"volume": 70, "on": True})


def do(daemon, **frame):
    return daemon.post("/do", {"meaning": {"frames": [frame]}})


def button(page, name):
    return page.get_by_role("button", name=name, exact=isinstance(name, str))


def focused(control):
    """Playwright types at once, even while a dialog that is about to close holds the focus."""
    eventually(lambda: control.evaluate("it => (it.focus(), document.activeElement === it)"))
    return control


def press(page, name):
    """Presses by keyboard, so that two quick presses in one place are no double tap."""
    focused(button(page, name)).press("Enter")


def middle_of(control):
    control.scroll_into_view_if_needed()
    box = control.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def tap_twice(page, control, is_done):
    """The second tap comes just as the page shows what the first did, on a clock that stands."""
    place = middle_of(control)
    page.evaluate("window.nowMs = performance.now(); performance.now = () => window.nowMs; null")
    page.touchscreen.tap(*place)
    is_done()
    page.touchscreen.tap(*place)


def swipe(page, x, y, across, down):
    touch = page.context.new_cdp_session(page)
    for step in range(7):
        point = {"x": x + across * step / 6, "y": y + down * step / 6}
        kind = "touchMove" if step else "touchStart"
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [point]})
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def posts_of(page):
    """A list that gathers the paths to which the page posts, previews aside."""
    paths = []

    def note(request):
        if request.method == "POST" and not request.url.endswith("/render"):
            paths.append(request.url.split("/", 3)[3])

    page.on("request", note)
    return paths


def saved(daemon):
    return {scene["name"]: scene["program"]["steps"] for scene in daemon.get("/saved")["scenes"]}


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

    page.get_by_role("slider", name="Brightness").fill("20")
    shows(page, [51, 0, 0])
    page.get_by_role("switch", name="Power").click()
    shows(page, [0, 0, 0])
    expect(page.get_by_role("switch", name="Power")).not_to_be_checked()

    daemon.say("80%")
    expect(page.get_by_role("slider", name="Brightness")).to_have_value("80")
    expect(page.get_by_role("switch", name="Power")).to_be_checked()
    assert all(url.startswith(daemon.url) for url in fetched)


def test_text_stays_text_fits_the_phone_and_is_kept_when_refused(page, daemon):
    page.goto(daemon.url)
    markup = "<img src=x onerror=alert(1)>" + "w" * 300
    tell(page, markup)
    go_to(page, "Journal")
    expect(page.locator("#requests li").first).to_contain_text(markup)
    assert page.locator("img").count() == 0
    assert page.evaluate("document.documentElement.scrollWidth") == 360

    tell(page, "x" * 1001)
    expect(page.locator("#error")).to_contain_text("too long")
    expect(page.get_by_label("Tell the lamp")).to_have_value("x" * 1001)


def test_it_comes_in_with_a_token_says_when_it_is_offline_and_reconnects(page, start):
    first = start(LAMPD_TOKEN="se;same")
    page.goto(f"{first.url}/?token=se%3Bsame")
    expect(page.locator("#showing")).not_to_have_text("Lamp")
    assert "token" not in page.url

    first.stop()
    expect(page.locator("#status")).to_have_text("Reconnecting…")
    for section in ("Timers", "Health"):
        go_to(page, section)
        expect(page.locator("#offline")).to_contain_text("The lamp cannot be reached")
        expect(page.locator("#offline")).to_be_in_viewport()
    expect(page.locator("#troubles h3")).to_have_text(["The lamp cannot be reached"])
    expect(page.locator("#works")).to_be_hidden()

    second = start(LAMPD_TOKEN="se;same", PORT=first.port)
    second.post("/solid?token=se%3Bsame", {"color": "#00ff00"})
    shows(page, [0, 255, 0])
    expect(page.locator("#status")).to_have_text("")
    expect(page.locator("#offline")).to_be_hidden()
    expect(page.locator("#works")).to_be_visible()


def test_the_journal_has_two_views_and_explains_a_mark_for_training(page, start, tmp_path, search):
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
    page.locator("#categories li").first.get_by_role("button", name="Details").click()
    expect(page.get_by_role("dialog")).to_contain_text("as a new request, which stands alone")
    expect(page.get_by_role("dialog")).to_contain_text("only an example for the next")
    press(page, "Mark as a follow-up")
    expect(page.get_by_role("dialog")).to_be_hidden()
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

    press(page, "New alarm")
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


def test_a_light_is_saved_exported_forgotten_and_imported(page, daemon):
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


def test_the_light_is_edited_undone_and_redone_with_no_typing(page, daemon):
    campfire = daemon.say("campfire")["program"]
    page.goto(daemon.url)
    press(page, "Faster")
    expect(page.locator("#done")).to_have_text("Faster.")
    faster = daemon.get("/lamp")["program"]
    assert faster != campfire
    press(page, "Undo")
    expect(page.locator("#done")).to_have_text("Undone.")
    assert daemon.get("/lamp")["program"] == campfire
    press(page, "Redo")
    eventually(lambda: daemon.get("/lamp")["program"] == faster)

    press(page, "Add snow")
    press(page, "Take away snow")
    expect(page.locator("#done")).to_have_text("Without the snow.")


def test_every_edit_button_changes_a_scene_with_no_model(page, daemon):
    page.goto(daemon.url)
    daemon.say("campfire")
    for zone in ("Whole lamp", "Ring"):
        page.get_by_role("radio", name=zone).check()
        edits = page.locator("#edits button:visible").all()
        assert len(edits) == 12
        for edit in edits:
            with page.expect_response("**/do") as response:
                edit.press("Enter")
            assert response.value.json()["source"] in ("edit", "command"), edit.inner_text()


def test_the_ring_and_the_panel_are_set_apart(page, daemon):
    page.goto(daemon.url)
    for zone, color in (("Ring", "Red"), ("Panel", "Blue")):
        page.get_by_role("radio", name=zone).check()
        press(page, color)
        expect(page.locator("#done")).to_contain_text(zone)
    eventually(lambda: daemon.colors() == ["#0000ff"] * 140 + ["#ff0000"] * 32)
    press(page, "Off")
    eventually(lambda: daemon.colors() == ["#000000"] * 140 + ["#ff0000"] * 32)


def test_swatches_are_named_in_view_and_the_colour_that_the_lamp_shows(page, daemon):
    page.goto(daemon.url)
    picker = page.get_by_label("Any colour")
    expect(picker).to_be_in_viewport(ratio=1)
    picker.fill("#12ab34")
    daemon.shows("#12ab34")

    swatches = page.locator("button.swatch").all()
    assert "Orange" in [swatch.inner_text() for swatch in swatches]
    for swatch in swatches:
        box = swatch.bounding_box()
        assert 0 <= box["x"] <= 360 - box["width"]
        swatch.press("Enter")
        expect(page.locator("#showing")).to_have_text(swatch.inner_text())
        drawn = swatch.evaluate("node => node.style.getPropertyValue('--color')")
        shows(page, [int(level) for level in re.findall(r"\d+", drawn)])


def test_warm_white_is_drawn_as_a_white_and_orange_as_orange(page, daemon):
    def is_cream(place, least_red):
        red, green, blue, _ = page.evaluate(PIXEL, place)
        return red >= least_red and red > green > blue > 0.65 * red

    page.goto(daemon.url)
    daemon.say("warm white")
    daemon.shows("#ffac59")
    eventually(lambda: is_cream(FIRST_LED, 255) and is_cream(WALL, 250))
    daemon.post("/lamp", {"brightness": 10})
    eventually(lambda: is_cream(FIRST_LED, 20) and page.evaluate(PIXEL, FIRST_LED)[0] < 30)
    daemon.say("orange at 100%")
    shows(page, [255, 165, 0])


def test_a_scroll_that_starts_on_the_brightness_bar_leaves_the_lamp_off(page, daemon):
    daemon.post("/lamp", {"on": False, "brightness": 20})
    posts = posts_of(page)
    page.goto(daemon.url)
    bar = page.get_by_role("slider", name="Brightness")
    expect(bar).to_have_value("20")
    _, y = middle_of(bar)
    swipe(page, 280, y, across=4, down=-90)
    eventually(lambda: page.evaluate("scrollY") > 0)
    expect(bar).to_have_value("20")
    assert (posts, daemon.get("/lamp")["on"]) == ([], False)

    page.reload()
    page.evaluate("scrollTo(0, 0)")
    expect(bar).to_have_value("20")
    page.wait_for_timeout(300)  # a touch on a moving page only stops it
    swipe(page, 100, y, across=180, down=4)
    eventually(lambda: daemon.get("/lamp")["brightness"] > 75)
    page.touchscreen.tap(180, y)
    eventually(lambda: 45 < daemon.get("/lamp")["brightness"] < 55)


def test_a_reply_is_whole_says_what_was_understood_and_goes_with_its_light(page, daemon):
    page.goto(daemon.url)
    shows(page, [16, 32, 48])
    reply = page.locator("#reply")
    tell(page, "make it red")
    expect(page.locator("#understood")).to_have_text("Understood: colour it red")
    daemon.post("/scenes/play", {"name": "ocean"})
    expect(page.locator("#showing")).to_have_text("Ocean")
    expect(reply).to_be_empty()

    for hour in range(1, 9):
        daemon.post("/alarms", {"at": f"{hour}:15", "days": ["mon", "thu"], "name": f"job {hour}"})
    expect(reply).to_have_text(daemon.say("what alarms are set?")["reply"])
    height, whole = reply.evaluate("node => [node.clientHeight, node.scrollHeight]")
    assert height == whole > 4 * 23
    daemon.post("/lamp", {"brightness": 30})
    expect(reply).to_be_empty()


def test_the_lamps_question_is_answered_with_a_tap(page, daemon):
    page.goto(daemon.url)
    shows(page, [16, 32, 48])
    tell(page, "erase my history")
    press(page, "No")
    expect(page.locator("#asked")).to_have_text("no")
    expect(button(page, "Yes")).to_be_hidden()


def test_erasing_in_words_is_confirmed_and_clears_the_open_page(page, daemon):
    page.goto(f"{daemon.url}/#journal")
    shows(page, [16, 32, 48])
    daemon.say("write qqzx")
    expect(page.locator("#requests")).to_contain_text("qqzx")
    tell(page, "erase my history")
    press(page, "Yes")
    expect(page.locator("#reply")).to_have_text("Erased the history.")
    expect(button(page, "Yes")).to_be_hidden()
    expect(page.locator("#requests li")).to_have_count(0)


def test_every_meaning_is_put_into_plain_words(page, daemon):
    def words_for(*frames):
        script = """async (frames) => {
            const { understood } = await import("./page/understood.js");
            return frames.map((frame) => understood({ frames: [frame], confidence: 1 }));
        }"""
        return page.evaluate(script, list(frames))

    page.goto(daemon.url)
    table = daemon.http.get("/page/understood.js").text
    assert [name for name in OPERATIONS if not re.search(rf'[ "]{name}"?: "', table)] == []
    weekdays = {"weekdays": [0, 1, 2, 3, 4], "repeats": True}
    before_sunset = {"hour": 18, "sun": {"event": "sunset", "offset_s": -1800}}
    assert words_for(
        {"operation": "off", "time": {"after_s": 1200}},
        {"operation": "alarm", "time": {"at": {"hour": 6, "minute": 30}, "days": weekdays}},
        {"operation": "show", "look": "campfire", "percent": 20, "time": {"at": before_sunset}},
        {"operation": "dimmer", "part": "ring", "steps": 0.5},
        {"operation": "timer.cancel", "which": {"is_all": True, "excepted": {"names": ["tea"]}}},
    ) == [
        "switch off in 20 min",
        "set an alarm at 06:30 on weekdays",
        "show campfire at 20% at 30 min before sunset",
        "ring: dimmer by a little",
        "cancel a timer (all except tea)",
    ]


def test_nothing_overflows_and_no_title_breaks_a_word_at_any_width(page, daemon):
    daemon.post("/scenes/play", {"name": "bioluminescence"})
    daemon.post("/alarms", {"at": "07:00", "days": EVERY_DAY, "name": "w" * 60})
    page.emulate_media(reduced_motion="reduce")
    page.goto(daemon.url)
    expect(page.locator("#showing")).to_have_text("Bioluminescence")
    page.locator("#gallery .tile").first.wait_for(state="attached")
    for width, height in (
        (360, 740),
        (600, 900),
        (844, 390),
        (844, 1100),
        (1152, 700),
        (1280, 800),
    ):
        page.set_viewport_size({"width": width, "height": height})
        for tab in page.locator("nav a").all():
            tab.press("Enter")
            expect(tab).to_have_attribute("aria-current", "true")
            expect(tab).to_be_in_viewport(ratio=0.99)
            assert page.evaluate("document.documentElement.scrollWidth") == width
            titles = page.locator(":is(h1, h2, nav a, .swatch, .tile > :last-child):visible")
            assert titles.evaluate_all(BROKEN_WORDS) == [], width


def test_mute_looks_different_on_and_off(page, daemon):
    daemon.post("/microphone", {"muted": True})
    page.goto(daemon.url)
    mute = page.get_by_role("switch", name="Microphone")

    def look():
        color = mute.evaluate("node => getComputedStyle(node).backgroundColor")
        return mute.inner_text().strip(), color, mute.locator("use").get_attribute("href")

    expect(mute).not_to_be_checked()
    muted = look()
    mute.click()
    expect(mute).to_be_checked()
    assert all(one != other for one, other in zip(muted, look(), strict=True))
    assert not daemon.get("/microphone")["muted"]


def test_scenes_are_searched_by_meaning(page, daemon):
    page.goto(f"{daemon.url}/#scenes")
    page.get_by_label("Search scenes").fill("something for the sea")
    found = page.locator("#gallery .tile:visible")
    expect(found.first).to_have_text("Ocean")
    assert "Tense" not in found.all_inner_texts()
    page.get_by_label("Search scenes").fill("quarterly tax invoice")
    expect(button(page, "Ask the lamp for it")).to_be_visible()
    page.get_by_label("Search scenes").fill("")
    expect(found).to_have_count(len(daemon.get("/scenes")["scenes"]))


def test_a_double_tap_cancels_one_alarm_and_undo_brings_it_back(page, daemon):
    for at in ("06:00", "07:00"):
        daemon.post("/alarms", {"at": at, "days": EVERY_DAY})
    posts = posts_of(page)
    page.goto(f"{daemon.url}/#timers")
    rows = page.locator("#alarm-list > li")
    first = button(page, "Cancel Alarm at 06:00")
    tap_twice(page, first, lambda: first.wait_for(state="detached"))
    focused(page.locator("#offer")).press("Enter")
    expect(rows).to_have_count(2)
    assert [path.rpartition("/")[2] for path in posts] == ["cancel", "do"]


def test_a_second_tap_on_skip_skips_no_more_and_the_row_names_the_day(page, daemon):
    def skipped():
        return daemon.get("/timers")["alarms"][0]["skipped"]

    daemon.post("/alarms", {"at": "07:00", "days": EVERY_DAY})
    day = date.fromisoformat(daemon.get("/timers")["alarms"][0]["next"][:10])
    page.goto(f"{daemon.url}/#timers")
    skip, row = button(page, f"Skip {day:%a} {day.day} {day:%b}"), page.locator("#alarm-list > li")
    place = middle_of(skip)
    tap_twice(page, skip, lambda: expect(row).to_contain_text(f"{day.day} {day:%b} is skipped"))
    page.evaluate("window.nowMs += 5000")
    page.touchscreen.tap(*place)
    assert skipped() == [str(day)]

    press(page, "Edit Alarm at 07:00")
    press(page, re.compile("^Skip "))
    expect(row.locator("li")).to_have_count(2)
    focused(row.get_by_role("button", name="Take back").first).press("Enter")
    eventually(lambda: skipped() == [str(day + timedelta(days=1))])


def test_an_alarm_is_edited_for_good_or_for_one_day(page, daemon):
    daemon.post("/alarms", {"at": "07:00", "days": ["mon"], "sunrise_s": 900})
    page.goto(f"{daemon.url}/#timers")
    dialog = page.get_by_role("dialog")
    press(page, "Edit Alarm at 07:00")
    dialog.get_by_label("Time").fill("06:45")
    dialog.get_by_label("Friday").check()
    dialog.get_by_label("Name").fill("gym")
    page.keyboard.press("Enter")
    expect(dialog).to_be_hidden()
    (alarm,) = daemon.get("/timers")["alarms"]
    edited = alarm["at"], alarm["days"], alarm["name"], alarm["sunrise_s"]
    assert edited == ("06:45", ["mon", "fri"], "gym", 900)

    press(page, "Edit Gym at 06:45")
    dialog.get_by_label("only").check()
    dialog.get_by_label("Time").fill("08:00")
    press(page, "Save")
    expect(page.locator("#alarm-list")).to_contain_text("at 08:00 instead")
    moved = [(one["at"], one["moved"]) for one in daemon.get("/timers")["alarms"] if one["days"]]
    assert moved == [("06:45", [{"date": alarm["next"][:10], "at": "08:00"}])]


def test_times_follow_the_choice_of_a_twelve_hour_clock(page, daemon):
    for at in ("00:05", "09:00", "12:30", "19:30"):
        daemon.post("/alarms", {"at": at, "sunrise_s": 0})
    do(daemon, operation="limit", percent=20, time={"at": {"hour": 13}, "until": {"hour": 14}})
    page.goto(f"{daemon.url}/#timers")
    times = page.locator("#alarm-list b")
    expect(times).to_have_text(["00:05", "09:00", "12:30", "19:30"])
    do(daemon, operation="hours.12")
    expect(times).to_have_text(["12:05 am", "9:00 am", "12:30 pm", "7:30 pm"])
    assert {time.evaluate("node => node.getClientRects().length") for time in times.all()} == {1}
    go_to(page, "Light")
    expect(page.locator("#limits li")).to_contain_text("1:00 pm to 2:00 pm")
    do(daemon, operation="hours.24")
    expect(page.locator("#limits li")).to_contain_text("13:00 to 14:00")


def test_a_double_tap_on_start_timer_does_nothing_more(page, daemon):
    page.goto(f"{daemon.url}/#timers")
    form = page.locator("#new-timer")
    form.evaluate("node => node.onclick = () => (window.taps = (window.taps ?? 0) + 1)")
    tap_twice(page, button(page, "Start timer"), page.locator("#timer-list li").wait_for)
    assert (page.evaluate("window.taps"), len(daemon.get("/timers")["timers"])) == (1, 1)


def test_a_stopwatch_counts_up_and_is_stopped(page, daemon):
    page.goto(f"{daemon.url}/#timers")
    press(page, "Stopwatch")
    expect(page.locator("#timer-list li", has_text="Stopwatch")).to_contain_text(
        re.compile("0:0[1-9]")
    )
    press(page, "Stop Stopwatch")
    expect(page.locator("#timer-list li")).to_have_count(0)
    assert "stopwatches" not in daemon.get("/timers")


def test_a_name_in_use_is_replaced_only_when_the_owner_says_so(page, daemon):
    def save(name):
        focused(page.get_by_label("Save the present light as")).fill(name)
        page.keyboard.press("Enter")
        expect(page.get_by_role("dialog")).to_contain_text('called "Cozy 🔥"')

    red = daemon.say("red")["program"]["steps"]
    daemon.post("/saved", {"name": "Cozy 🔥"})
    blue = daemon.say("blue")["program"]["steps"]
    page.goto(f"{daemon.url}/#saved")
    save("Cozy ❄️")
    page.keyboard.press("Enter")  # the focus is on Cancel
    expect(page.get_by_role("dialog")).to_be_hidden()
    assert saved(daemon) == {"Cozy 🔥": red}
    save("Cozy ❄️")
    press(page, "Keep both")
    expect(page.get_by_role("dialog")).to_be_hidden()
    assert saved(daemon) == {"Cozy 🔥": red, "Cozy ❄️ 2": blue}
    save("cozy")
    press(page, "Replace")
    eventually(lambda: saved(daemon) == {"cozy": blue, "Cozy ❄️ 2": blue})


def test_a_scene_that_is_brought_back_or_renamed_replaces_no_other(page, daemon):
    red = daemon.say("red")["program"]["steps"]
    daemon.post("/saved", {"name": "den"})
    page.goto(f"{daemon.url}/#saved")
    press(page, "Forget den")
    expect(button(page, "Bring it back")).to_be_visible()
    blue = daemon.say("blue")["program"]["steps"]
    daemon.post("/saved", {"name": "den"})
    press(page, "Bring it back")
    press(page, "Keep both")
    eventually(lambda: saved(daemon) == {"den": blue, "den 2": red})

    press(page, "Rename den 2")
    page.get_by_label("New name").fill("Den")
    page.keyboard.press("Enter")
    expect(page.get_by_role("dialog")).to_contain_text("already saved")
    page.get_by_label("New name").fill("<b>attic</b>")
    page.keyboard.press("Enter")
    expect(page.locator("#saved-list .tile")).to_have_text(["Den", "<b>attic</b>"])
    assert saved(daemon) == {"den": blue, "<b>attic</b>": red}


def test_a_routine_is_taught_run_edited_and_forgotten(page, daemon):
    def fill_in(name, text):
        focused(page.get_by_label("When I say")).fill(name)
        page.get_by_label("The lamp should").fill(text)
        page.get_by_label("When I say").press("Enter")

    page.goto(f"{daemon.url}/#saved")
    press(page, "New routine")
    fill_in("off", "go blue")
    expect(page.locator("dialog .refusal")).not_to_be_empty()
    fill_in("bath time", "go blue")
    press(page, "Run bath time")
    daemon.shows("#0000ff")

    press(page, "New routine")
    fill_in("Bath time!", "go green")
    expect(page.get_by_role("dialog", name="That name is in use")).to_be_visible()
    page.keyboard.press("Escape")
    press(page, "Cancel")
    expect(page.locator("#routines .note")).to_have_text(["go blue"])

    press(page, "Edit bath time")
    fill_in("story time", "go red")
    press(page, "Run story time")
    daemon.shows("#ff0000")
    press(page, "Forget story time")
    expect(page.locator("#routines li")).to_have_count(0)


def test_the_journal_teaches_what_was_meant_at_once_and_is_erased(page, daemon):
    daemon.say("the qqzx one")
    page.goto(f"{daemon.url}/#journal")
    entry = page.locator("#requests li", has_text="“the qqzx one”").last
    expect(entry).to_contain_text("Understood: ")
    entry.get_by_role("button", name="It should have…").click()
    page.get_by_label("What should it have done?").fill("aquarium")
    page.keyboard.press("Enter")
    expect(page.locator("#showing")).to_have_text("Aquarium")
    daemon.say("red")
    assert daemon.say("the qqzx one")["program"]["name"] == "Aquarium"
    go_to(page, "Saved")
    expect(page.locator("#learnt li")).to_contain_text(["the qqzx one"])

    go_to(page, "Journal")
    press(page, "Erase all…")
    assert daemon.get("/history")["entries"]
    press(page, "Erase")
    expect(page.get_by_text("Nothing has been asked yet.")).to_be_visible()
    assert daemon.get("/history")["entries"] == []
    assert "qqzx" not in page.locator("body").inner_text()


def test_the_volume_and_limits_are_set_and_followed(page, daemon):
    page.goto(daemon.url)
    volume = page.get_by_role("slider", name="Volume")
    daemon.post("/sound", {"volume": 15})
    expect(volume).to_have_value("15")
    volume.fill("40")
    eventually(lambda: daemon.get("/lamp")["volume"] == 40)
    page.get_by_label("Chimes and voice").uncheck()
    eventually(lambda: not daemon.get("/lamp")["sounds"])

    do(daemon, operation="limit", percent=20, time={"at": {"hour": 13}, "until": {"hour": 14}})
    press(page, "New limit")
    press(page, "Set limit")
    expect(page.locator("#limits li")).to_contain_text(["13:00 to 14:00", "22:00 to 07:00"])
    focused(button(page, "Remove the limit of 20%").last).press("Enter")
    expect(page.locator("#limits li")).to_have_count(1)
    assert [limit["from"] for limit in daemon.get("/lamp")["limits"]] == ["13:00"]


def test_the_answer_is_played_on_a_tap_or_read_aloud(page, start, voice):
    page.add_init_script(COUNT_SOUNDS)
    page.goto(start(LAMPD_VOICE=voice.model).url)
    expect(page.locator("#showing")).not_to_have_text("Lamp")
    tell(page, "what time is it")
    expect(button(page, "Play the answer")).to_be_visible()
    assert page.evaluate("window.played") is None
    press(page, "Play the answer")
    assert eventually(lambda: page.evaluate("window.played"), 90)[0] > 0.5

    page.get_by_label("Read answers aloud").check()
    page.reload()
    tell(page, "what time is it")
    assert eventually(lambda: page.evaluate("window.played"), 90)[0] > 0.5


def test_health_leads_with_what_cannot_be_done_and_the_next_step(page, daemon):
    page.goto(f"{daemon.url}/#health")
    troubles = page.locator("#troubles li")
    expect(troubles.locator("h3")).to_have_text(
        ["The lamp cannot hear you", "The lamp cannot invent new looks", "No LEDs are connected"]
    )
    expect(troubles.nth(1)).to_contain_text("Next step: Install or start it")
    expect(page.locator("#works")).to_contain_text("Understand everyday sentences")
    assert not re.search(r"NPU|[0-9a-f]{8}", page.locator("section:visible").inner_text())
    page.get_by_text("Technical details").click()
    expect(page.get_by_role("heading", name="NPU")).to_be_visible()


@pytest.mark.parametrize(
    ("name", "state", "detail", "lead", "step"),
    [
        ("microphone", "missing", "None is plugged in.", "cannot hear you", "Plug <b>it</b> in."),
        ("microphone", "off", "Muted.", "cannot hear you", "Unmute"),
        ("output 1", "missing", "No answer.", "cannot reach its LEDs", "Plug <b>it</b> in."),
        ("new_part", "missing", "It broke.", "New part is not working", "Plug <b>it</b> in."),
        ("npu", "missing", "There is none.", None, None),
    ],
)
def test_health_tells_each_fault_by_what_it_costs(page, daemon, name, state, detail, lead, step):
    health = daemon.get("/health")
    ready = {"state": "ready", "detail": "Fine.", "cure": None}
    health["parts"] = dict.fromkeys([*health["parts"], "output 1"], ready)
    health["parts"][name] = {"state": state, "detail": detail, "cure": "Plug <b>it</b> in."}
    page.route("**/health", lambda route: route.fulfill(json=health))
    page.goto(f"{daemon.url}/#health")
    if lead:
        expect(page.locator("#troubles h3")).to_contain_text([lead])
        expect(page.locator("#troubles").get_by_text(step)).to_be_visible()
    else:
        expect(page.locator("#verdict")).to_have_text("Everything works.")
        expect(page.locator("#missing")).to_be_hidden()
