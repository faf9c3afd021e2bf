"""A phone's way from the plain page to hold to talk and to an app, in real Chromium."""

import base64
import contextlib
import hashlib
import json

import numpy as np
import pytest
from cryptography import x509
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from playwright.sync_api import expect, sync_playwright

from tests.support.home_network import LAMP_NAME, ON_LOOPBACK
from tests.support.parts import program
from tests.support.voice import encode, silence

expect.set_options(timeout=30_000)


@pytest.fixture
def phone(tmp_path):
    """Opens a browser with a profile of its own, since a private window installs nothing."""
    with sync_playwright() as playwright, contextlib.ExitStack() as stack:

        def opened(*flags):
            context = playwright.chromium.launch_persistent_context(
                tmp_path / "profile",
                executable_path=program("chromium"),
                args=[*ON_LOOPBACK, *flags],
                viewport={"width": 360, "height": 740},
                is_mobile=True,
            )
            return stack.enter_context(context).pages[0]

        yield opened


def obstacles_to_installing(page):
    told = page.context.new_cdp_session(page).send("Page.getInstallabilityErrors")
    return [error["errorId"] for error in told["installabilityErrors"]]


def test_the_plain_page_leads_past_the_warning_to_hold_to_talk(
    start_secure, phone, tmp_path, voice, whisper
):
    heard = tmp_path / "heard.wav"
    heard.write_bytes(encode(np.concatenate([silence(1), voice.say("Make the lamp red.")])))
    daemon = start_secure("--no-mic", LAMPD_SPEECH="cpu").loaded()
    page = phone(
        "--use-fake-ui-for-media-stream",
        "--use-fake-device-for-media-stream",
        f"--use-file-for-fake-audio-capture={heard}%noloop",
    )
    page.goto(f"http://{LAMP_NAME}:{daemon.port}/?token=sesame")
    assert page.evaluate("navigator.mediaDevices") is None
    page.get_by_role("link", name="open the secure page").click()

    expect(page.locator("#error-code")).to_contain_text("ERR_CERT_AUTHORITY_INVALID")
    page.get_by_role("button", name="Advanced").click()
    page.locator("#proceed-link").click()
    page.wait_for_url(f"https://{LAMP_NAME}:{daemon.https_port}/**")

    talk = page.get_by_role("button", name="Hold to talk")
    talk.hover()
    page.mouse.down()
    expect(talk).to_have_attribute("aria-pressed", "true")
    page.wait_for_timeout(4000)
    page.mouse.up()
    daemon.shows("#ff0000")
    expect(page.locator("#showing")).to_have_text("Red")  # which comes over the WebSocket
    assert obstacles_to_installing(page) == ["not-from-secure-origin"]


def test_with_a_trusted_certificate_it_installs_and_keeps_the_token(start_secure, phone, tmp_path):
    daemon = start_secure()
    certificate = x509.load_pem_x509_certificate((tmp_path / "https-certificate.pem").read_bytes())
    key = certificate.public_key().public_bytes(Encoding.DER, PublicFormat.SubjectPublicKeyInfo)
    trusted = base64.b64encode(hashlib.sha256(key).digest()).decode()
    page = phone(f"--ignore-certificate-errors-spki-list={trusted}")
    lamp = f"https://{LAMP_NAME}:{daemon.https_port}/"
    page.goto(f"{lamp}?token=sesame")
    assert obstacles_to_installing(page) == []

    manifest = json.loads(page.context.new_cdp_session(page).send("Page.getAppManifest")["data"])
    page.context.clear_cookies()  # as in an iPhone's new app
    assert page.goto(lamp).status == 401
    page.goto(lamp + manifest["start_url"])
    daemon.say("green")
    expect(page.locator("#showing")).to_have_text("Green")


def test_where_https_is_off_the_plain_page_says_what_to_do(start_secure, phone):
    page = phone()
    page.goto(f"http://{LAMP_NAME}:{start_secure(LAMPD_HTTPS_PORT='off').port}/?token=sesame")
    expect(page.locator("#no-talk")).to_contain_text("secure page, which is not on")
