import pytest

from lampd.outputs import spi
from tests.support.leds import DdpReceiver, RemoteController
from tests.support.parts import eventually, free_port


def test_each_output_is_opened_and_none_is_lit(examine, tmp_path):
    (capture := tmp_path / "spi").touch()
    with DdpReceiver() as wled, RemoteController() as remote:
        broken = [f"ws://127.0.0.1:{free_port()}", "spi:///dev/spidev9.9"]
        found = examine(
            "outputs",
            LAMPD_OUTPUTS=[f"{wled.url}?wled=off", remote.url, f"spi://{capture}", *broken],
        )
    assert [each.state for each in found.values()] == ["ok", "ok", "warning", "fault", "fault"]
    assert "max_ma" in found["outputs.3"].cure
    assert "dtparam=spi=on" in found["outputs.5"].cure
    assert "spidev.bufsiz=32768" in found["outputs.5"].cure
    assert (wled.frames, remote.kinds, capture.read_bytes()) == ([], [], b"")


@pytest.mark.parametrize(
    ("buffer", "options", "state"),
    [(4096, "?max_ma=3000", "warning"), (32768, "", "ok"), (32768, "?max_ma=off", "warning")],
)
def test_spi_is_led_to_a_large_buffer_and_a_current_limit(
    examine, tmp_path, monkeypatch, buffer, options, state
):
    (tmp_path / "bufsiz").write_text(f"{buffer}\n")
    monkeypatch.setattr(spi, "_BUFFER_SIZE_FILE", tmp_path / "bufsiz")
    (capture := tmp_path / "spi").touch()
    found = examine("outputs", LAMPD_OUTPUTS=f"spi://{capture}{options}")["outputs.1"]
    assert found.state == state
    assert ("spidev.bufsiz=32768" in found.cure) == (buffer == 4096)
    assert "max_ma" in found.cure


def test_a_running_daemon_tells_that_nothing_takes_its_packets(examine, start):
    url = f"ddp://127.0.0.1:{free_port()}?wled=off"
    daemon = start(LAMPD_OUTPUTS=url)
    eventually(lambda: daemon.part("output 1")["state"] == "missing")
    assert examine("outputs", LAMPD_OUTPUTS=url, PORT=daemon.port)["outputs.1"].state == "fault"


def test_a_mistyped_output_is_a_fault(examine):
    assert "unknown scheme" in examine("outputs", LAMPD_OUTPUTS="dpp://wled")["outputs"].detail
