import contextlib
import fcntl

import pytest

from lampd.errors import Unavailable
from lampd.inference.downloads import download
from tests.support.file_server import FileServer

CONTENT = bytes(range(251)) * 400


@pytest.fixture
def server(tmp_path):
    (tmp_path / "model.hef").write_bytes(CONTENT)
    with contextlib.closing(FileServer(tmp_path)) as files:
        yield files


@pytest.fixture
def target(tmp_path):
    return tmp_path / "cache" / "model.hef"


def fetch(server, target, name="model.hef"):
    download(f"{server.url}/{name}", target, cure="Try again.")
    return target.read_bytes()


def break_off(server, target):
    server.break_after_bytes = 30_000
    with pytest.raises(Unavailable, match=r"model\.hef cannot be downloaded.*Try again"):
        fetch(server, target)
    assert not target.exists()
    server.break_after_bytes = None


def test_a_broken_download_resumes_and_a_finished_one_is_left_alone(server, target):
    break_off(server, target)
    assert fetch(server, target) == fetch(server, target) == CONTENT
    assert [wanted for _, wanted in server.requests] == [None, "bytes=30000-"]
    assert list(target.parent.iterdir()) == [target]


def test_a_server_with_no_ranges_starts_again(server, target):
    break_off(server, target)
    server.knows_ranges = False
    assert fetch(server, target) == CONTENT


def test_a_file_that_changed_meanwhile_is_not_spliced(server, target):
    break_off(server, target)
    (server.folder / "model.hef").write_bytes(CONTENT[::-1])
    assert fetch(server, target) == CONTENT[::-1]


def test_a_part_that_is_too_long_starts_again(server, target):
    target.parent.mkdir()
    target.with_suffix(".hef.part").write_bytes(CONTENT * 2)
    assert fetch(server, target) == CONTENT


def test_an_error_or_a_login_page_is_not_kept(server, target):
    with pytest.raises(Unavailable, match="answered 404"):
        fetch(server, target, "nonesuch")
    server.content_type = "text/html"
    with pytest.raises(Unavailable, match="sent a web page"):
        fetch(server, target)
    assert not target.exists()


def test_two_downloads_do_not_write_one_file(server, target):
    target.parent.mkdir()
    with target.with_suffix(".hef.part").open("w") as part:
        fcntl.flock(part, fcntl.LOCK_EX)
        with pytest.raises(Unavailable, match="Another lampd"):
            fetch(server, target)
