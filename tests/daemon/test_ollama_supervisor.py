"""The daemon keeps the lamp model in memory for as long as the settings ask, and no longer."""

import contextlib
from types import SimpleNamespace

import pytest

from lampd.daemon.assembly import build_ollama
from lampd.daemon.health import Health
from lampd.daemon.supervisors import ollama as ollama_module
from lampd.inference import ollama as client_module
from lampd.settings import load_settings

MODEL = "gemma3:4b"


class Watched:
    def __init__(self, settings, clock):
        self.health, self.client, self._clock = Health(), build_ollama(settings), clock
        self._parts = ollama_module.OllamaSupervisor(settings, self.client, self.health)

    async def after(self, seconds):
        """Moves the clock, has the daemon look once, and gives the lamp model's status."""
        self._clock.now_s += seconds
        await self._parts._check()
        return str(self.health.parts.get("lamp_model"))


@pytest.fixture
async def watch(ollama, monkeypatch):
    clock = SimpleNamespace(now_s=1000.0, monotonic=lambda: clock.now_s)
    for module in (ollama_module, client_module):
        monkeypatch.setattr(module, "time", clock, raising=False)
    async with contextlib.AsyncExitStack() as stack:

        async def watch(**given):
            watched = Watched(load_settings({"OLLAMA_URL": ollama.url} | given), clock)
            stack.push_async_callback(watched.client.aclose)
            assert await watched.after(0) == f"ready. {MODEL}."
            return watched

        yield watch


def kept_for(ollama):
    return [load["keep_alive"] for load in ollama.loads]


async def test_a_restart_between_two_looks_is_told_and_the_model_loaded_again(
    ollama, watch, caplog
):
    watched = await watch()
    await watched.after(5)
    ollama.loaded.clear()
    assert await watched.after(5) == f"ready. {MODEL}."
    assert (ollama.loaded, kept_for(ollama)) == ({MODEL}, [-1, -1])
    assert "no longer has gemma3:4b in memory" in caplog.text


async def test_a_model_that_keeps_getting_lost_is_loaded_ever_less_often(ollama, watch):
    watched = await watch()
    for _ in range(40):
        ollama.loaded.clear()
        status = await watched.after(5)
    assert status.startswith("loading.")
    assert 4 <= len(ollama.loads) <= 8


async def test_an_idle_model_stays_unloaded_even_after_an_outage(ollama, watch):
    watched = await watch(LAMPD_MODEL_IDLE_S=60)
    ollama.loaded.clear()
    assert "on demand" in await watched.after(60)
    ollama.flood = 500, b"x"
    assert await watched.after(5) == "None"
    ollama.flood = None
    assert "on demand" in await watched.after(5)
    assert kept_for(ollama) == [60]


async def test_a_restart_gives_the_model_only_the_rest_of_its_idle_time(ollama, watch):
    watched = await watch(LAMPD_MODEL_IDLE_S=600)
    await watched.after(500)
    question = [{"role": "user", "content": "the sea"}]
    await watched.client.chat(MODEL, question, schema={}, temperature=0, max_tokens=400)
    await watched.client.load(MODEL)
    ollama.loaded.clear()
    await watched.after(200)
    assert (ollama.loaded, kept_for(ollama)[-1]) == ({MODEL}, 400)


async def test_a_model_that_took_its_place_is_not_pushed_out_in_turn(ollama, watch):
    watched = await watch()
    ollama.loaded = {"big:70b"}
    assert "big:70b" in await watched.after(5)
    assert await watched.after(5) == await watched.after(500)
    assert kept_for(ollama) == [-1]
    ollama.loaded.clear()
    await watched.after(5)
    assert ollama.loaded == {MODEL}


async def test_weights_that_are_listed_under_another_name_count_as_loaded(ollama, watch):
    class UnderFirstName(set):
        def add(self, model):
            super().add("first:latest")

    ollama.loaded = UnderFirstName()
    watched = await watch()
    assert (await watched.after(5), kept_for(ollama)) == (f"ready. {MODEL}.", [-1])
    ollama.loaded.clear()
    await watched.after(5)
    assert kept_for(ollama) == [-1, -1]
