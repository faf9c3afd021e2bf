"""The limit on Ollama's cache of old prompts, in `install`, `setup` and `doctor`."""

import argparse
import subprocess

import pytest

from lampd.cli import setup
from lampd.cli.doctor import models, ollama_cache
from lampd.cli.install.steps import uninstall_plan
from lampd.settings import load_settings
from tests.cli.install.releases import follow, install, planned
from tests.support.parts import program

UNIT = "etc/systemd/system/ollama.service"
SERVICE = '[Service]\nExecStart=/bin/true\nEnvironment="PATH=/usr/bin"\n'
LIMIT = "LLAMA_ARG_CACHE_RAM=512"


def write(paths, files):
    for name, text in files.items():
        (paths.root / name).parent.mkdir(parents=True, exist_ok=True)
        (paths.root / name).write_text(text)


def limited(paths):
    return [file for file in paths.root.glob(f"{UNIT}.d/*") if LIMIT in file.read_text()]


def restarts(tmp_path):
    commands = (tmp_path / "commands").read_text()
    return commands.count("daemon-reload\ntry-restart ollama.service\n")


@pytest.mark.parametrize("unit", [UNIT, "usr/lib/systemd/system/ollama.service"])
def test_install_sets_the_limit_once_and_uninstall_removes_it(paths, tmp_path, unit):
    write(paths, {unit: SERVICE})
    assert any(LIMIT in step.description for step in planned(paths).steps)
    assert limited(paths) == []

    install(paths)
    install(paths, "second")
    assert (len(limited(paths)), restarts(tmp_path)) == (1, 1)

    follow(uninstall_plan(paths))
    assert ((paths.root / f"{UNIT}.d").exists(), restarts(tmp_path)) == (False, 2)
    assert (paths.root / unit).read_text() == SERVICE


def test_systemd_reads_the_drop_in_without_complaint(paths):
    write(paths, {UNIT: SERVICE})
    install(paths)
    verify = [program("systemd-analyze"), "verify", paths.root / UNIT]
    done = subprocess.run(
        verify, capture_output=True, text=True, env={"SYSTEMD_LOG_LEVEL": "debug"}
    )
    assert (done.returncode, f"Environment: {LIMIT}" in done.stdout) == (0, True)


@pytest.mark.parametrize(
    "own",
    [
        {UNIT: f"{SERVICE}Environment=A=1 \\\n  'LLAMA_ARG_CACHE_RAM=0'\n"},
        {f"{UNIT}.d/override.conf": '[Service]\nEnvironment = "LLAMA_ARG_CACHE_RAM=1024"\n'},
        {
            UNIT: f"{SERVICE}EnvironmentFile=-/etc/nonesuch\nEnvironmentFile=/etc/default/ollama\n",
            "etc/default/ollama": '# Mine\nLLAMA_ARG_CACHE_RAM="256"\n',
        },
    ],
)
def test_the_owners_value_is_left_alone_and_takes_over_from_ours(paths, own):
    write(paths, {UNIT: SERVICE})
    install(paths)
    assert limited(paths)
    write(paths, own)
    for _ in range(2):
        install(paths)
        assert limited(paths) == []
    follow(uninstall_plan(paths))
    assert {name: (paths.root / name).read_text() for name in own} == own


@pytest.mark.parametrize(
    "lines",
    ["# Environment=LLAMA_ARG_CACHE_RAM=9", "Environment=OLD_LLAMA_ARG_CACHE_RAM=9 'open"],
)
def test_a_mention_is_no_value(paths, lines):
    write(paths, {UNIT: f"{SERVICE}{lines}\n"})
    install(paths)
    assert limited(paths)


@pytest.mark.parametrize(
    ("unit", "settings"),
    [
        ("", ""),  # masked
        (SERVICE, 'ollama_url = "nas.example"'),
        (SERVICE, 'generator = "never"\nclassifier_mode = "heuristic"'),
    ],
)
def test_an_ollama_that_the_lamp_does_not_use_is_not_touched(paths, home, tmp_path, unit, settings):
    write(paths, {UNIT: unit})
    (home / ".config/lampd/lampd.toml").write_text(settings)
    install(paths)
    assert (limited(paths), restarts(tmp_path)) == ([], 0)


def test_doctor_and_setup_tell_of_a_missing_limit(paths, ollama, monkeypatch, caplog):
    monkeypatch.setattr(ollama_cache, "SERVICE", paths)
    monkeypatch.setenv("OLLAMA_URL", ollama.url)

    def look():
        caplog.clear()
        setup.setup(
            argparse.Namespace(
                part="language", addresses=[], all=False, all_modes=False, json=False
            )
        )
        found = {each.name: each.state for each in models.check_ollama(load_settings())}
        return found.get("ollama.cache"), LIMIT in caplog.text

    assert look() == (None, False)
    write(paths, {UNIT: SERVICE})
    assert look() == ("warning", True)
    install(paths)
    assert look() == ("ok", False)
    write(paths, {f"{UNIT}.d/override.conf": "[Service]\nEnvironment=LLAMA_ARG_CACHE_RAM=-1\n"})
    assert look() == ("warning", True)


@pytest.mark.parametrize(
    ("model", "is_named"), [("gemma3:4b", True), ("hf.co/a/Gemma-3-1B", True), ("mine", False)]
)
def test_setup_names_gemmas_terms_when_it_fetches_gemma(
    ollama, monkeypatch, capsys, model, is_named
):
    ollama.models.clear()
    for name, value in (("OLLAMA_URL", ollama.url), ("LAMP_MODEL", model)):
        monkeypatch.setenv(name, value)
    monkeypatch.setenv("CLASSIFIER_MODEL", model)
    setup.setup(
        argparse.Namespace(part="language", addresses=[], all=False, all_modes=False, json=True)
    )
    assert ("https://ai.google.dev/gemma/terms" in capsys.readouterr().err) == is_named
