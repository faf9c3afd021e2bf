import pytest

from lampd.errors import BadInput
from tests.cli.install.releases import install, planned

BOOT = "console=tty1 root=PARTUUID=0a1b2c3d-02 rootfstype=ext4 rootwait"
WANTED = "spidev.bufsiz=32768"


@pytest.fixture
def cmdline(paths, home):
    (home / ".config/lampd/lampd.toml").write_text('outputs = ["spi:///dev/spidev0.0?order=rgb"]')
    (paths.root / "boot/firmware").mkdir(parents=True)
    return paths.root / "boot/firmware/cmdline.txt"


@pytest.mark.parametrize("ending", ["", "\n", " \r\n\r\n"])
def test_the_buffer_is_raised_once_on_the_one_line_and_the_old_line_is_kept(paths, cmdline, ending):
    cmdline.write_text(BOOT + ending)
    plan = planned(paths)
    assert any(WANTED in step.description for step in plan.steps)
    assert any("Reboot" in note for note in plan.notes)
    assert WANTED not in cmdline.read_text()

    for _ in range(2):
        install(paths)
        assert cmdline.read_bytes() == f"{BOOT} {WANTED}\n".encode()
    assert cmdline.with_name("cmdline.txt.before-lampd").read_bytes() == (BOOT + ending).encode()


def test_a_large_matrix_gets_a_buffer_that_holds_its_frame(paths, home, cmdline):
    (home / ".config/lampd/lampd.toml").write_text('outputs = ["spi:///dev/spidev0.0?size=64x32"]')
    cmdline.write_text(BOOT)
    install(paths)
    assert cmdline.read_text() == f"{BOOT} spidev.bufsiz=65536\n"


def test_a_map_that_the_service_could_not_find_is_refused(paths, home, monkeypatch):
    (home / "map.json").write_text("[0]")
    monkeypatch.chdir(home)
    (home / ".config/lampd/lampd.toml").write_text('outputs = ["ddp://a?ledmap=map.json"]')
    with pytest.raises(BadInput, match="cannot find the LED map"):
        planned(paths)


@pytest.mark.parametrize(
    "text", [f"{BOOT} spidev.bufsiz=4096", f"{BOOT}\nquiet", f"{BOOT} -- single", "Moved.", ""]
)
def test_an_unusual_line_is_left_to_the_owner_with_advice(paths, cmdline, text):
    cmdline.write_text(text)
    install(paths)
    assert cmdline.read_text() == text
    assert any(WANTED in note for note in planned(paths).notes)


@pytest.mark.parametrize(
    ("outputs", "line"),
    [
        ("spi:///dev/spidev0.0", f"{BOOT} spidev.bufsiz=65536"),
        ("ddp://wled.local", BOOT),
        ("spi:///var/lib/lampd/strip", BOOT),
    ],
)
def test_nothing_is_done_or_said_where_nothing_is_needed(paths, home, cmdline, outputs, line):
    (home / ".config/lampd/lampd.toml").write_text(f'outputs = ["{outputs}"]')
    cmdline.write_text(line)
    plan = planned(paths)
    assert "spidev.bufsiz" not in f"{plan.steps} {plan.notes}"
