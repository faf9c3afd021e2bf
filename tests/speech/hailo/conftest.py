import contextlib
import functools
import os
import shutil

import pytest

from lampd.cli import main
from lampd.daemon.assembly import build_npu, build_transcriber
from lampd.inference.downloads import from_hub
from lampd.settings import load_settings
from lampd.speech.whisper.stock import ShortWhisper
from lampd.speech.whisper.weights import WhisperWeights
from tests.support.file_server import FileServer
from tests.support.hailo import RUNTIME, Board, publish
from tests.support.parts import one_at_a_time


@pytest.fixture(scope="session")
def published(whisper, tmp_path_factory):
    with one_at_a_time("whisper"):
        WhisperWeights("openai/whisper-tiny", whisper.cache).fetch()
    weights = {
        size: from_hub(f"openai/whisper-{size}", ["model.safetensors", "tokenizer.json"])[0].parent
        for size in ("tiny", "base")
    }
    root = tmp_path_factory.mktemp("published")
    publish(root, weights)
    yield root
    shutil.rmtree(root)


@pytest.fixture(scope="session")
def cpu(published):
    return build_transcriber(load_settings({"LAMPD_WHISPER_MODEL": "openai/whisper-tiny"}))


@pytest.fixture
def mirror(published):
    with contextlib.closing(FileServer(published)) as server:
        yield server


@pytest.fixture(scope="session")
def results(tmp_path_factory):
    """What the stand-in has computed in this run, in any of its workers."""
    own = tmp_path_factory.getbasetemp()
    folder = (own.parent if "PYTEST_XDIST_WORKER" in os.environ else own) / "npu-results"
    folder.mkdir(exist_ok=True)
    return folder


@pytest.fixture(scope="package")
def _shared_whisper():
    """Each opening would load the CPU's weights again. They hold no state, so one copy serves."""
    load = functools.cache(ShortWhisper)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(
            "lampd.speech.whisper.cpu.ShortWhisper",
            lambda folder, **rest: load(folder.resolve(), **rest),
        )
        yield


@pytest.fixture
def board(whisper, mirror, results, _shared_whisper, tmp_path, monkeypatch):
    """A machine with HailoRT, Whisper tiny for the CPU, no NPU yet and no files for one."""
    board, cache = Board(tmp_path / "board"), tmp_path / "cache"
    cache.mkdir()
    for fetched in whisper.cache.iterdir():
        if fetched.name != "hailo":
            (cache / fetched.name).symlink_to(fetched)
    monkeypatch.syspath_prepend(RUNTIME)
    for name, value in {
        "PYTHONPATH": os.pathsep.join(filter(None, (str(RUNTIME), os.getenv("PYTHONPATH")))),
        "FAKE_HAILO": board.folder,
        "FAKE_HAILO_RESULTS": results,
        "OPENBLAS_NUM_THREADS": 1,
        "LAMPD_CACHE_DIR": cache,
        "LAMPD_HAILO_MIRROR": mirror.url,
        "LAMPD_HAILO_TIMEOUT_S": 60,
        "LAMPD_WHISPER_MODEL": "openai/whisper-tiny",
    }.items():
        monkeypatch.setenv(name, str(value))
    yield board
    shutil.rmtree(cache)


@pytest.fixture
def fetch_for_npu(board):
    """Gives the NPU, not yet open, and the files that it has fetched."""
    with contextlib.ExitStack() as stack:

        def fetch(**given):
            npu = stack.enter_context(contextlib.closing(build_npu(load_settings(given))))
            files = npu.catalogue.every(npu.find())[0]
            files.fetch()
            return npu, files

        yield fetch


@pytest.fixture
def command(board, capsys, monkeypatch):
    """Runs lampd in this process, which spares its imports. Gives the status and the output."""

    def run(*arguments, **settings):
        capsys.readouterr()
        with monkeypatch.context() as patch:
            for name, value in settings.items():
                patch.setenv(name, value)
            return main([str(argument) for argument in arguments]), *capsys.readouterr()

    return run
