import json
import re
import subprocess
import sys

import pytest
from PIL import Image

from tests.support.daemon import lampd
from tests.support.parts import eventually
from tests.support.programs import held, pattern, solid


def output(*arguments, **settings):
    result = lampd(*arguments, "--json", **settings)
    assert result.returncode == 0, result.stderr
    return json.loads(result.stdout)


def assert_fails(result, cause):
    assert result.returncode != 0
    assert cause in result.stderr
    assert len(result.stderr.splitlines()) <= 2


def test_say_and_status(daemon):
    assert lampd("say", "make", "it", "red", PORT=daemon.port).stdout == "Showing Red.\n"
    assert output("say", "40%", "--port", daemon.port)["source"] == "command"
    assert output("status", PORT=daemon.port)["brightness"] == 40
    assert lampd("status", PORT=daemon.port).stdout.startswith("On, 40%, Red\n")


def test_the_client_commands_start_without_the_heavy_libraries():
    code = "import sys, lampd.cli.client; print({'numpy', 'fastapi', 'httpx'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["say", ""], "empty"),
        (["say", "red " * 30_000], "too large"),
        (["hear", "nonesuch.wav"], "Cannot read nonesuch.wav"),
        (["hear", __file__], "not an audio file"),
        (["transcribe", __file__], "not an audio file"),
        (["classify", " "], "empty"),
        (["render", __file__, "--out", "x.png"], "not valid JSON"),
        (["render", "--say", "red", "--out", "x.bmp"], ".png or .gif"),
        (["render", "--say", "red", "--out", "/nonesuch/x.png"], "Cannot write"),
        (["render", "--say", "off", "--out", "x.png"], "no program"),
        (
            ["render", "--say", "make the waves crash from the left", "--out", "x.png"],
            "model; see `lampd doctor`",
        ),
        (["setup", "language"], "Ollama is not running"),
        (["run"], "already in use"),
        (["run", "--port", "many"], "PORT"),
        (["dance"], "invalid choice"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_failure_names_its_cause_in_a_line_or_two(daemon, arguments, cause):
    assert_fails(lampd(*arguments, PORT=daemon.port), cause)
    daemon.shows("#102030")


def test_with_no_daemon():
    result = lampd("say", "red", "--json")
    assert_fails(result, "make run")
    assert json.loads(result.stdout)["success"] is False


def test_classify(ollama, search, never_sure):
    ollama.label = '"FOLLOWUP"'
    assert lampd("classify", "slower").stdout == "NEW (history)\n"

    def decided(*arguments, **settings):
        verdict = output("classify", *arguments, **settings)
        assert len(verdict["model_hash"]) == 12
        return verdict["intent"], verdict["tier"], verdict["classifier"]

    assert decided("slower", "--after", "sea") == ("FOLLOWUP", "keyword", "heuristic")
    learnt = decided("the crests look far too even", "--after", "sea")
    assert learnt == ("FOLLOWUP", "distilled", "intent-classifier")
    asked = decided(
        "the crests look far too even",
        "--after",
        "sea",
        "--after",
        "dim",
        OLLAMA_URL=ollama.url,
        **never_sure,
    )
    assert asked == ("FOLLOWUP", "llm", "gemma3:4b")
    assert '"sea", "dim"' in ollama.classifications[0]["messages"][-1]["content"]


def test_classify_leaves_a_slow_load_running(ollama, never_sure):
    ollama.load_done.clear()
    asked = output(
        "classify",
        "the crests look far too even",
        "--after",
        "sea",
        OLLAMA_URL=ollama.url,
        CLASSIFIER_TIMEOUT_MS=500,
        **never_sure,
    )
    assert asked["tier"] == "default"
    eventually(lambda: len(ollama.abandoned) == 2)
    ollama.load_done.set()
    eventually(lambda: ollama.loaded)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_render_a_png(tmp_path, encoding):
    (tmp_path / "p.json").write_text(json.dumps(held(solid("#00ff00"))), encoding)
    output("render", tmp_path / "p.json", "--out", tmp_path / "p.png")
    with Image.open(tmp_path / "p.png") as image:
        assert image.getpixel((image.width // 2 + 10, image.height // 2 + 10)) == (0, 255, 0)
        red, green, _ = image.getpixel((45, image.height // 2))
        assert green > 3 * red  # the glow on the wall


def test_render_a_gif_and_a_request(tmp_path, ollama):
    (tmp_path / "p.json").write_text(json.dumps({"program": held(pattern("rainbow"))}))
    output("render", tmp_path / "p.json", "--out", tmp_path / "p.GIF", "--seconds", 0.5)
    with Image.open(tmp_path / "p.GIF") as image:
        assert image.n_frames == 10
    drawn = output(
        "render",
        "--say",
        "a harbour waking up in the mist",
        "--out",
        tmp_path / "s.png",
        OLLAMA_URL=ollama.url,
    )
    assert drawn["program"]["name"] == "Sea"


def test_setup_pulls_what_is_missing_with_progress(ollama):
    result = lampd("setup", "language", OLLAMA_URL=ollama.url, LAMP_MODEL="mine")
    assert ollama.models == {"gemma3:4b", "mine:latest"}
    assert "3.00M/3.00M" in result.stderr
    assert "gemma3" not in result.stderr

    result = lampd("setup", "language", OLLAMA_URL=ollama.url, LAMP_MODEL="nonesuch")
    assert result.returncode == 1
    assert "does not exist" in result.stderr


def test_setup_needs_no_network_the_second_time(whisper):
    assert output("setup", "speech", HF_HUB_OFFLINE=1, HF_HOME="/nonesuch") == {
        "speech": [whisper.source]
    }


def test_status_lists_timers_and_alarms(daemon):
    daemon.say("tea timer for 90 seconds, and wake me at 7 am on Mondays")
    daemon.say("pause the timer")
    lines = lampd("status", PORT=daemon.port).stdout.splitlines()
    assert re.fullmatch(r"tea: 0:01:\d\d left, paused", lines[1])
    assert lines[2] == "alarm: 07:00 mon"
