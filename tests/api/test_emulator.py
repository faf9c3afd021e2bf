"""The manual's recipes for LampAI's emulator, with a stand-in for that page in real Chromium."""

import functools
import threading
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.daemon import result_of
from tests.support.home_network import LAMP_NAME, ON_LOOPBACK
from tests.support.parts import program

STAND_IN = Path(__file__).parent.parent / "support" / "emulator" / "index.html"
WISH = "an unproven conjecture"

expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def places():
    """The stand-in's address in each place from which it may be opened."""
    handler = functools.partial(SimpleHTTPRequestHandler, directory=STAND_IN.parent)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        yield {
            "localhost": f"http://localhost:{server.server_port}/",
            "a file": STAND_IN.as_uri(),
            "the Pi": f"http://{LAMP_NAME}:{server.server_port}/",
        }
        server.shutdown()


@pytest.fixture(scope="module")
def page():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program("chromium"), args=ON_LOOPBACK)
        yield browser.new_page()


def ask(page, text):
    page.get_by_label("Prompt").fill(text)
    page.keyboard.press("Enter")
    return page.locator("#answer")


def drives_the_lamp(page, address):
    page.goto(address)
    for name, rgb in (("Red", (255, 0, 0)), ("Green", (0, 255, 0))):
        expect(ask(page, name)).to_contain_text(f"{name}, 1 steps")
        expect(page.locator("#grid i").last).to_have_css("background-color", f"rgb{rgb}")
    expect(page.locator("#halo")).to_have_text("#00ff00")


def is_shut_out(page, address):
    page.goto(address)
    expect(page.locator("#connection")).to_have_text("disconnected")
    answer = ask(page, "blue")
    expect(answer).not_to_be_empty()
    return answer.text_content().startswith(("unreachable", "refused"))


def test_from_localhost_it_needs_nothing_but_from_elsewhere_it_is_shut_out(page, places, daemon):
    query = f"?server=localhost:{daemon.port}"
    assert is_shut_out(page, places["a file"] + query)
    assert is_shut_out(page, places["the Pi"] + query)
    drives_the_lamp(page, places["localhost"] + query)


@pytest.mark.parametrize("given", [{}, {"LAMPD_TOKEN": "a/b+c%20&d?#"}], ids=["loopback", "token"])
def test_with_the_link_it_works_from_anywhere_with_no_setting(page, places, start, tmp_path, given):
    daemon = start(**given)
    link = result_of("link", "--emulator", PORT=daemon.port, LAMPD_STATE_DIR=tmp_path, **given)
    for address in places.values():
        drives_the_lamp(page, address + link["query"])
    assert is_shut_out(page, places["a file"] + link["query"] + "x")
    assert link["token"] not in daemon.log


def test_it_also_works_by_settings_alone(page, places, start):
    origins = f"null,{places['the Pi']}"
    daemon = start(LAMPD_TOKEN="unused", LAMPD_AUTH="off", LAMPD_ALLOWED_ORIGINS=origins)
    for address in places.values():
        drives_the_lamp(page, f"{address}?server={LAMP_NAME}:{daemon.port}")


def test_the_model_that_it_always_names_does_not_replace_the_lamps(page, places, start, ollama):
    ollama.models = {"lamp-gemma-v2:latest", "other:1b"}
    daemon = start(OLLAMA_URL=ollama.url, CLASSIFIER_MODE="heuristic").loaded()
    for chosen in ("", "&model=other:1b"):
        page.goto(f"{places['localhost']}?server=localhost:{daemon.port}{chosen}")
        expect(ask(page, WISH)).to_contain_text("Sea, 1 steps")
    daemon.say(WISH, model="gemma3:4b")  # a script means what it says
    asked = [request["model"] for request in ollama.chats]
    assert asked == ["lamp-gemma-v2", "other:1b", "gemma3:4b"]
