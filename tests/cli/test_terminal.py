"""What people and servers write cannot steer the terminal of whoever runs a command."""

import http.server
import json
import os
import subprocess
import sys
import threading

import pytest

from tests.support.daemon import LAMPD

CODES = "\x1b]0;x\x07\x1b[2J\x9b1A\r\x08\x7f\u202e"
NAME = f"Zoë 👩\u200d🚀{CODES}\nforged"


def printed(*command, **settings):
    """Both streams, with nothing translated on the way."""
    env = os.environ | {name: str(value) for name, value in settings.items()}
    run = subprocess.run(command, env=env, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    return run.stdout.decode()


def controls_in(text):
    return {sign for sign in text if not sign.isprintable()} - {"\n", "\u200d"}


@pytest.fixture
def lamp(daemon):
    steps = [{"id": "a", "command": {"type": "stop"}}]
    daemon.post("/program", {"name": NAME, "steps": steps})
    daemon.post("/saved/import", [{"name": "den", "program": {"name": NAME, "steps": steps}}])
    yield daemon
    daemon.post("/saved/forget", {"name": "den"})


@pytest.mark.parametrize("command", [["status"], ["say", "what is showing?"]])
def test_a_programs_name_is_shown_as_text_on_one_line(lamp, command):
    output = printed(LAMPD, *command, PORT=lamp.port)
    assert ("Zoë 👩\u200d🚀" in output, "\nforged" in output) == (True, False)
    assert not controls_in(output)


def test_an_export_to_the_terminal_is_harmless_and_loses_nothing(lamp):
    output = printed(LAMPD, "saved", "--export", "/dev/stdout", PORT=lamp.port)
    assert not controls_in(output)
    file, _ = json.JSONDecoder().raw_decode(output)
    assert file["scenes"][0]["program"]["name"] == NAME


def test_a_servers_error_is_shown_as_text():
    class Refusing(http.server.BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(400)
            self.end_headers()
            self.wfile.write(json.dumps({"error": NAME}).encode())

    with http.server.HTTPServer(("127.0.0.1", 0), Refusing) as server:
        threading.Thread(target=server.handle_request, daemon=True).start()
        output = printed(LAMPD, "status", PORT=server.server_port)
    assert (output.startswith("lampd: Zoë"), output.count("\n")) == (True, 1)
    assert not controls_in(output)


@pytest.mark.parametrize("arguments", [["status", NAME], ["hear", os.fsdecode(b"\x1b[2J\x9b")]])
def test_so_is_an_argument(arguments):
    output = printed(LAMPD, *arguments)
    assert ("[2J" in output, controls_in(output)) == (True, set())


def in_a_command(code):
    script = f"""
import logging, sys, threading, warnings
import lampd.cli.client
text = {NAME!r}
def status(args):
    {code}
lampd.cli.client.status = status
lampd.cli.main(["status"])
"""
    return printed(sys.executable, "-c", script)


@pytest.mark.parametrize(
    "code",
    [
        "print(text)",
        "print(text, file=sys.stderr)",
        "logging.warning(text, exc_info=OSError(text))",
        "warnings.warn(text)",
        "raise OSError(text)",
        "threading.Thread(target=exec, args=[f'raise OSError({text!r})']).start()",
    ],
)
def test_no_way_of_printing_lets_a_code_through(code):
    output = in_a_command(code)
    assert ("Zoë" in output, controls_in(output)) == (True, set())


def test_a_progress_bar_still_redraws_its_line():
    output = in_a_command("from tqdm import tqdm; list(tqdm([1], text, position=1))")
    assert ("\rZoë" in output, "\x1b[A" in output, "\x1b[2J" in output) == (True, True, False)
