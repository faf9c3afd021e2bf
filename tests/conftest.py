import contextlib
import functools
import gc

import pytest
from hypothesis import HealthCheck, settings

from lampd.daemon import clock_watch
from lampd.daemon.assembly import (
    build_composer,
    build_ollama,
    build_pipeline,
    build_search,
    build_transcriber,
    embedding_weights,
    whisper_weights,
)
from lampd.daemon.supervisors.search import prepare
from lampd.errors import Unavailable
from lampd.settings import load_settings
from lampd.settings.loading import NAMES
from lampd.understand.parser import Parser, ParserWeights
from tests.support.daemon import Daemon
from tests.support.fake_ollama import FakeOllama
from tests.support.loaded_models import share_loaded_models
from tests.support.models import write_model
from tests.support.parts import free_port, missing, one_at_a_time
from tests.support.stored_lamp import booter
from tests.support.talk import Talk
from tests.support.timer_talk import TimerTalk

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")
share_loaded_models()


def pytest_collection():
    gc.disable()


def pytest_collection_finish():
    gc.freeze()  # all that is loaded by now stays, and would slow every full collection
    gc.enable()


@pytest.fixture(scope="session", autouse=True)
def _own_settings(tmp_path_factory):
    """Keep the tests away from the developer's settings, state and Ollama."""
    folder = tmp_path_factory.mktemp("settings")
    (folder / "lampd.toml").touch()
    with pytest.MonkeyPatch.context() as patch:
        for name in (*NAMES, "OLLAMA_HOST", "CLASSIFIER_FALLBACK_MODEL"):
            patch.delenv(name, raising=False)
        patch.setenv("LAMPD_CONFIG", str(folder / "lampd.toml"))
        patch.setenv("LAMPD_STATE_DIR", str(folder))
        patch.setenv("OLLAMA_URL", f"http://127.0.0.1:{free_port()}")
        patch.setenv("LAMPD_HAILO_MIRROR", f"http://127.0.0.1:{free_port()}")
        patch.setenv("LAMPD_MDNS", "off")
        patch.setenv("LAMPD_SOUND", "off")
        patch.setenv("LAMPD_VOICE", "off")
        patch.setenv("PORT", str(free_port()))
        yield


@pytest.fixture
def ollama():
    with contextlib.closing(FakeOllama()) as fake:
        yield fake


@pytest.fixture
async def make_pipeline(ollama, parser):
    """Builds a pipeline in this process, talking to the stand-in Ollama."""
    async with contextlib.AsyncExitStack() as stack:

        def make(search=None, **given):
            chosen = load_settings({"OLLAMA_URL": ollama.url} | given)
            client = build_ollama(chosen)
            pipeline = build_pipeline(chosen, client)
            pipeline.composer.looks.search = search
            pipeline.composer.understander.parser = parser
            stack.push_async_callback(client.aclose)
            stack.callback(pipeline.stop)
            return pipeline

        yield make


@pytest.fixture
def never_sure(tmp_path):
    """Settings under which the distilled model leaves everything to the language model."""
    return {"LAMPD_INTENT_CLASSIFIER": write_model(tmp_path / "never-sure.json")}


@pytest.fixture
def start(tmp_path, _embedding_failure):
    """Starts daemons, and checks at the end that each stops cleanly."""
    with contextlib.ExitStack() as stack:

        def start_daemon(*flags, **given):
            daemon = Daemon(tmp_path, *flags, **given)
            stack.callback(daemon.stop)
            return daemon

        yield start_daemon


@pytest.fixture(scope="session")
def _shared_daemon(tmp_path_factory, search):
    daemon = Daemon(tmp_path_factory.mktemp("daemon")).loaded()
    yield daemon
    daemon.stop()


@pytest.fixture
def daemon(_shared_daemon):
    """A daemon with no Ollama and no speech, showing #102030 at full brightness."""
    _shared_daemon.say("cancel all timers and alarms")
    _shared_daemon.post("/lamp", {"brightness": 100})
    _shared_daemon.post("/program/cancel")
    _shared_daemon.post("/prompt/reset")
    _shared_daemon.post("/solid", {"color": "#102030"})
    return _shared_daemon


@pytest.fixture(scope="session")
def _embedding_failure(_own_settings):
    """Prepares MiniLM as `lampd setup` does, so that no daemon has to. Gives the error, if any."""
    try:
        with one_at_a_time("embeddings"):
            prepare(embedding_weights(load_settings()))
            ParserWeights(load_settings().cache_dir).fetch()
    except Unavailable as failure:
        return failure
    return None


@pytest.fixture(scope="session")
def search(_embedding_failure):
    """The real MiniLM."""
    if _embedding_failure:
        missing(_embedding_failure.cause)
    return build_search(embedding_weights(load_settings()), build_composer())


@pytest.fixture(scope="session")
def parser(_embedding_failure):
    """The real parser."""
    if _embedding_failure:
        missing(_embedding_failure.cause)
    return Parser(ParserWeights(load_settings().cache_dir))


@pytest.fixture(scope="session")
def composer(search, parser):
    composer = build_composer()
    composer.understander.parser = parser
    composer.looks.search = search
    return composer


@pytest.fixture
def talk(composer):
    """Says each request to a new lamp at 50%, and gives the `Talk`."""
    return lambda *requests, **state: Talk(composer, **state).say(*requests)


@pytest.fixture(scope="session")
def whisper(_own_settings):
    """The default weights, fetched as `lampd setup` does."""
    weights = whisper_weights(load_settings())
    try:
        with one_at_a_time("whisper"):
            weights.fetch()
    except Unavailable as failure:
        missing(failure.cause)
    return weights


@pytest.fixture(scope="session")
def transcriber(whisper):
    """The real Whisper on the CPU."""
    return build_transcriber(load_settings())


@pytest.fixture(scope="session")
def voice():
    from tests.support.voice import Voice

    try:
        return Voice()
    except OSError as error:
        missing(f"the Piper voice ({error})")


@pytest.fixture
def timer_talk(composer):
    """Says each request about time to a new lamp, at 14:00 on a Wednesday."""
    return functools.partial(TimerTalk, composer)


@pytest.fixture
def boot(tmp_path, ollama, parser, monkeypatch):
    """Starts lamps, one after another, on a machine whose clock is not synchronised."""
    monkeypatch.setattr(clock_watch, "is_synchronised", lambda: False)
    return booter(tmp_path, ollama, parser)
