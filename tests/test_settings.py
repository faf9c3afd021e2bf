import re
import traceback
from pathlib import Path

import pytest

from lampd.errors import BadInput
from lampd.settings import load_settings
from lampd.settings.loading import NAMES


@pytest.fixture
def load(tmp_path):
    def load(file=b"", flags=None, **environment):
        (tmp_path / "lampd.toml").write_bytes(file)
        return load_settings(flags, {"LAMPD_CONFIG": str(tmp_path / "lampd.toml")} | environment)

    return load


def test_a_flag_beats_the_environment_which_beats_the_file_and_the_default(load):
    assert load().port == 3001
    assert load(b"port = 1").port == 1
    assert load(b"port = 1", PORT="").port == 1
    assert load(b"port = 1", PORT="2").port == 2
    assert load(b"port = 1", {"PORT": "3"}, PORT="2").port == 3


@pytest.mark.parametrize(
    "file",
    [
        b'classifier_mode = "llm"\nhost = "::1"',
        b'\xef\xbb\xbf\r\nCLASSIFIER_MODE = " LLM "\r\n\r\nLAMPD_HOST = "::1"\r\n',
        b'classifier-mode = "llm"\n[lampd]\nhost = "::1"',
        b'host = "::1"\n[classifier]\nmode = "llm"',
    ],
)
def test_the_file_as_people_write_it(load, file, caplog):
    settings = load(file)
    assert (settings.classifier_mode, settings.url) == ("llm", "http://[::1]:3001")
    assert caplog.text == ""


def test_the_old_name_for_the_classifiers_model_wins(load):
    assert load(CLASSIFIER_FALLBACK_MODEL="a", CLASSIFIER_MODEL="b").classifier_model == "a"


@pytest.mark.parametrize(
    ("environment", "url"),
    [
        ({"OLLAMA_HOST": "pi"}, "http://pi:11434"),
        ({"OLLAMA_HOST": ":9"}, "http://127.0.0.1:9"),
        ({"OLLAMA_HOST": "pi", "OLLAMA_URL": "https://box/llm"}, "https://box/llm"),
    ],
)
def test_ollamas_address(load, environment, url):
    assert load(**environment).ollama_url == url


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("PORT", "http"),
        ("PORT", "70000"),
        ("CLASSIFIER_MODE", "psychic"),
        ("CLASSIFIER_TIMEOUT_MS", "-1"),
        ("OLLAMA_URL", "pi:port"),
        ("LAMPD_ALLOWED_ORIGINS", "laptop"),
        ("LAMPD_PROMPT_DIR", "/nonesuch"),
    ],
)
def test_an_invalid_setting_is_named_with_its_value(load, name, value):
    with pytest.raises(BadInput, match=f"{name}.*'{value}' from the environment"):
        load(**{name: value})


def test_an_invalid_token_is_not_shown(load):
    with pytest.raises(BadInput, match="LAMPD_TOKEN") as raised:
        load(LAMPD_TOKEN="my secret")
    assert "secret" not in str(raised.value)


def test_a_broken_file_is_named_with_its_line(load):
    with pytest.raises(BadInput, match=r"lampd\.toml.*line 2"):
        load(b"\nport = = 3")


def test_an_unknown_setting_is_named_with_the_nearest(load, caplog):
    load(b"colour = 1", LAMPD_SPEACH="none")
    assert "Unknown setting colour" in caplog.text
    assert "LAMPD_SPEACH in the environment is ignored. Did you mean LAMPD_SPEECH?" in caplog.text


@pytest.mark.parametrize(
    ("line", "name", "value"),
    [
        ("auth = false", "auth", "off"),
        ("auth = true", "auth", "auto"),
        ('speech = "Off"', "speech", "none"),
        ('speech = "ｃｐｕ"', "speech", "cpu"),
        ("generator = false", "generator", "never"),
        ("flash_limit = true", "flash_limit", 3),
        ("flash_limit = 1", "flash_limit", 1),
        ("flash_limit = false", "flash_limit", None),
        ('wake_word = "on"', "wake_word", "hey_jarvis"),
        ('outputs = "none"', "outputs", ()),
        ('mqtt_url = "off"', "mqtt_url", None),
        ('host = "[::1]"', "host", "::1"),
        ('name = "Zoe\u0308’s\xa0room"', "name", "Zoë's room"),
        ("token = 1234", "token", "1234"),
        ('port = "4000"  # mine', "port", 4000),
        ('[lampd.mqtt]\nurl = "mqtt://broker"', "mqtt_url", "mqtt://broker"),
    ],
)
def test_values_as_people_write_them(load, line, name, value):
    assert getattr(load(line.encode()), name) == value


@pytest.mark.parametrize("written", ["4000\r", " 4000 ", '"4000"', "'4000'\r"])
def test_a_variable_from_an_env_file(load, written):
    assert load(PORT=written).port == 4000


@pytest.mark.parametrize(
    ("file", "cause"),
    [
        (b"port = true", "PORT: expected a value"),
        (b"token = true", "LAMPD_TOKEN: expected a value"),
        (b'host = "0.0.0.0:3001"', "a host alone"),
        (b'host = "http://lamp.local"', "a host alone"),
        (b"LAMPD_HOST=0.0.0.0", "line 1.*text in quotes"),
        (b"port = 1\nport = 2\n", "line 2.*comes once"),
        ("\r\nhost = “::1”".encode(), "line 2.*left double quotation mark"),
        ("port =\xa04000".encode(), "line 1.*no-break space"),
        (b"```toml\nport = 1\n```", "Remove the ``` lines"),
        ("port = 1".encode("utf-16"), "Save it as UTF-8"),
        (b"port =", "end of document"),
    ],
)
def test_what_cannot_be_read_is_refused_with_its_cause(load, file, cause):
    with pytest.raises(BadInput, match=cause):
        load(file)


def test_a_setting_given_twice_or_under_the_wrong_table_is_named(load, caplog):
    assert load(b"port = 1\nPORT = 2\n[classifier]\nhost = '::1'").port == 2
    assert "PORT is set twice" in caplog.text
    assert re.search("classifier_host .* Did you mean LAMPD_HOST", caplog.text)


@pytest.mark.parametrize(
    "line",
    [
        "token = hunter2",
        'token = "hunter2',
        'token = ["hunter2"]',
        'tokn = "hunter2"',
        'mqtt_url = ["mqtt://me:hunter2@broker"]',
        'mqtt = { url = 1.5, password = "hunter2" }',
        'outputs = [["ws://pi/?token=hunter2"]]',
        'ollama_url = "http://me:hunter2@pi:port"',
        'ollama_url = "http://me:hunter2/@pi"',
        'host = "me:hunter2@broker"',
        'token = "hunter2"\nmqtt_url = "mqtt://me:hunter2@broker"\nport = -1',
        'token = "hunter2"\nmqtt_url = "mqtt://me:hunter2@broker"',
    ],
)
def test_no_secret_is_in_an_error_a_traceback_or_the_log(load, line, caplog):
    try:
        shown = repr(load(line.encode()))
    except BadInput as error:
        shown = "".join(traceback.format_exception(error))
    assert "hunter2" not in shown + caplog.text


def test_the_manuals_example(load, caplog):
    manual = (Path(__file__).parent.parent / "docs" / "reference" / "settings.md").read_text()
    assert load(re.search(r"```toml(.*?)```", manual, re.DOTALL)[1].encode()).port == 4000
    assert caplog.text == ""


def test_the_guides_examples(load, caplog):
    guides = "".join(page.read_text() for page in Path(__file__).parents[1].glob("docs/*.md"))
    examples = re.findall(r"```toml(.*?)```", guides, re.DOTALL)
    assert examples
    for example in examples:
        assert load(example.encode()) != load(b"")
    assert caplog.text == ""


def test_the_manual_lists_every_setting():
    manual = (Path(__file__).parent.parent / "docs" / "reference" / "settings.md").read_text()
    assert set(re.findall(r"^\| `(\w+)`", manual, re.MULTILINE)) == set(NAMES)
