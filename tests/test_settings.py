import re
from pathlib import Path

import pytest

from lampd.errors import BadInput
from lampd.settings import NAMES, load_settings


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


def test_the_manual_lists_every_setting():
    manual = (Path(__file__).parent.parent / "docs" / "settings.md").read_text()
    assert set(re.findall(r"^\| `(\w+)`", manual, re.MULTILINE)) == set(NAMES)
