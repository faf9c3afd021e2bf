"""A real Ollama server with SmolLM2 135M. This proves the plumbing, not the quality."""

import asyncio
import contextlib
import os
import re
import signal
import subprocess

import ollama
import pytest

from lampd.cli.doctor.ollama_cache import check_prompt_cache
from lampd.daemon.assembly import build_ollama
from lampd.files import MODELS
from lampd.inference.downloads import from_hub
from lampd.settings import load_settings
from tests.support.daemon import result_of
from tests.support.journal import fill
from tests.support.models import write_jsonl
from tests.support.parts import eventually, free_port, missing, program

pytestmark = pytest.mark.slow

TEMPLATE = (
    "{{ range .Messages }}<|im_start|>{{ .Role }}\n{{ .Content }}<|im_end|>\n{{ end }}"
    "<|im_start|>assistant\n"
)


class Server:
    def __init__(self, folder):
        self.address = f"127.0.0.1:{free_port()}"
        self.environment = os.environ | {
            "HOME": str(folder),
            "OLLAMA_HOST": self.address,
            "OLLAMA_MODELS": str(folder / "models"),
            "OLLAMA_NO_CLOUD": "1",
            "LLAMA_ARG_CACHE_RAM": "300",
        }
        self.client = ollama.Client(self.address, trust_env=False)

    def is_up(self):
        with contextlib.suppress(ConnectionError):
            return self.client.list()

    def loaded(self):
        return [model.model for model in self.client.ps().models]


@pytest.fixture(scope="module")
def weights():
    tables = ("config", "generation_config", "tokenizer", "tokenizer_config", "special_tokens_map")
    files = [*(f"{name}.json" for name in tables), "model.safetensors"]
    try:
        return from_hub("HuggingFaceTB/SmolLM2-135M-Instruct", files)
    except OSError as error:
        missing(f"SmolLM2 ({error})")


@pytest.fixture(scope="module")
def server(tmp_path_factory, weights):
    server = Server(tmp_path_factory.mktemp("ollama"))
    process = subprocess.Popen(
        [program("ollama"), "serve"],
        env=server.environment,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        start_new_session=True,  # its runners would outlive it
    )
    try:
        eventually(server.is_up)
        server.client.create(
            "small",
            files={path.name: server.client.create_blob(path) for path in weights},
            template=TEMPLATE,
            parameters={"stop": ["<|im_end|>"], "num_thread": 1, "seed": 1},
        )
        yield server
    finally:
        os.killpg(process.pid, signal.SIGKILL)
        process.wait()


def test_the_classifier_loads_on_demand_despite_its_timeout_and_unloads_when_idle(server, start):
    daemon = start(
        OLLAMA_URL=server.address,
        CLASSIFIER_MODEL="small",
        CLASSIFIER_TIMEOUT_MS=50,
        LAMPD_CLASSIFIER_IDLE_S=3,
        LAMPD_GENERATOR="never",
        CLASSIFIER_MODE="llm",
    )
    daemon.say("red")
    assert server.loaded() == []
    assert daemon.say("not quite")["tier"] == "default"
    eventually(lambda: server.loaded() == ["small:latest"], 90)
    eventually(lambda: server.loaded() == [], 90)


@pytest.mark.parametrize(
    ("form", "opening"), [("full", '{"program":{"name":'), ("auto", '{"name":')]
)
def test_both_model_calls_follow_their_schemas_and_the_lamp_model_stays(
    server, start, form, opening
):
    daemon = start(
        LAMPD_MODEL_FORM=form,
        CLASSIFIER_MODE="llm",
        OLLAMA_URL=server.address,
        LAMP_MODEL="small",
        CLASSIFIER_MODEL="small",
        CLASSIFIER_TIMEOUT_MS=90_000,
    )
    eventually(lambda: daemon.part("lamp_model")["state"] == "ready", 90)
    assert server.loaded() == ["small:latest"]

    first = daemon.loaded().say("a lagoon where the pearl divers rest")
    assert first["source"] == "model", first
    assert "".join(first["raw"].split()).startswith(opening)
    assert first["program"] == daemon.get("/lamp")["program"]

    assert daemon.say("not quite", wait=False)["tier"] == "llm"
    assert server.client.ps().models[0].expires_at.year > 2100


async def test_an_answer_comes_in_pieces_and_giving_up_on_it_frees_the_model(server):
    settings = load_settings({"OLLAMA_URL": server.address, "LAMP_MODEL": "small"})
    question = [{"role": "user", "content": "Count from 1."}]
    numbers = {"type": "array", "items": {"type": "integer"}, "minItems": 900}
    async with contextlib.aclosing(build_ollama(settings)) as client:

        def ask(max_tokens, pieces):
            how = {"schema": numbers, "temperature": 0.8, "on_text": pieces.append}
            return client.chat("small", question, max_tokens=max_tokens, **how)

        early, later = [], []
        long = asyncio.create_task(ask(3000, early))
        await asyncio.to_thread(eventually, lambda: len(early) >= 3, 90)
        assert long.cancel()
        answer = await ask(8, later)  # it would queue behind the other
    assert (answer.text, answer.complete, answer.written_tokens) == ("".join(later), False, 8)
    assert answer.text.lstrip().startswith("[")


def test_a_lamp_model_that_leaves_memory_is_loaded_again(server, start):
    daemon = start(OLLAMA_URL=server.address, LAMP_MODEL="small")
    eventually(lambda: daemon.part("lamp_model")["state"] == "ready", 90)
    server.client.generate("small", keep_alive=0)
    eventually(lambda: server.loaded() == [])
    eventually(lambda: server.loaded() == ["small:latest"], 90)


def test_the_cache_limit_is_read_from_a_server_that_was_started_by_hand(server):
    (finding,) = check_prompt_cache(load_settings({"OLLAMA_URL": server.address}))
    assert (finding.state, "300 MiB" in finding.detail) == ("ok", True)


def test_a_missing_model_is_told_of(server, start):
    reply = start(OLLAMA_URL=server.address).say("a lagoon where the pearl divers rest")
    assert "see `lampd status`" in reply["reply"]


def test_ollama_accepts_the_modelfile_and_lampd_prefers_what_it_makes(server, start, tmp_path):
    modelfile = re.sub(r"(?m)^FROM .*", "FROM small", (MODELS / "Modelfile").read_text())
    (tmp_path / "Modelfile").write_text(modelfile)
    create = [program("ollama"), "create", "lamp-gemma-v2", "-f", tmp_path / "Modelfile"]
    subprocess.run(create, env=server.environment, check=True, capture_output=True)

    daemon = start(OLLAMA_URL=server.address)
    eventually(lambda: daemon.part("lamp_model")["state"] == "ready", 90)
    assert daemon.part("lamp_model")["detail"] == "lamp-gemma-v2."


def test_the_offline_tools_get_answers_that_fit_their_schemas(server, tmp_path, search):
    texts = write_jsonl(tmp_path / "in.jsonl", [{"text": t} for t in ("off", "slower", "a fox")])
    labelled, more = tmp_path / "labelled.jsonl", tmp_path / "more.jsonl"

    def run(*command):
        settings = {"OLLAMA_URL": server.address, "LAMPD_STATE_DIR": tmp_path}
        return result_of(*command, "--model", "small", **settings)

    assert run("corpus", "generate", texts, "--out", labelled, "--min-confidence", 0)["lines"] == 3
    augmented = run("corpus", "augment", labelled, "--out", more, "--count", 1)
    assert augmented["lines"] + augmented["dropped"]["duplicates"] > 3
    fill(tmp_path, ["off", "slower", "a fox"])
    reviewed = run("review")
    assert (reviewed["decided"] > 0, reviewed["tokens"] > 100) == (True, True)
