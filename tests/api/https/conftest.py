import pytest

from tests.support.parts import eventually, free_port


@pytest.fixture
def start_secure(start, tmp_path):
    """Starts a daemon that serves HTTPS too, on loopback. Its token is "sesame"."""

    def started(*flags, **given):
        settings = {"LAMPD_HTTPS_PORT": free_port(), "LAMPD_TOKEN": "sesame", "LAMPD_NAME": "test"}
        daemon = start(*flags, **settings | given)
        daemon.settings = settings | given | {"PORT": daemon.port, "LAMPD_STATE_DIR": tmp_path}
        daemon.https_port = daemon.settings["LAMPD_HTTPS_PORT"]
        daemon.http.headers["Authorization"] = "Bearer sesame"
        eventually(lambda: daemon.part("https")["state"] != "loading")
        return daemon

    return started
