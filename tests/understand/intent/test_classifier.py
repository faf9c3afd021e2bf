import asyncio

import pytest

from tests.support.parts import eventually, free_port


@pytest.fixture
def after_red(make_pipeline, never_sure):
    async def make(**settings):
        pipeline = make_pipeline(LAMPD_GENERATOR="never", **never_sure, **settings)
        await pipeline.ask("red")
        return pipeline

    return make


async def decided(pipeline, text):
    entry = await pipeline.ask(text)
    return entry.intent, entry.tier


@pytest.mark.parametrize("label", ["FOLLOWUP", "NEW"])
async def test_the_model_decides_what_the_rules_leave(after_red, ollama, label):
    ollama.label = f'"{label}"'
    assert await decided(await after_red(), "the crests look far too even") == (label, "llm")

    (request,) = ollama.classifications
    assert request["format"] == {"type": "string", "enum": ["FOLLOWUP", "NEW"]}
    assert (request["options"]["temperature"], request["think"]) == (0, False)
    assert (
        request["messages"][-1]["content"] == 'Earlier: "red"\nNow: "the crests look far too even"'
    )


async def test_hybrid_mode_asks_no_model_about_what_it_knows(after_red, ollama):
    ollama.label = '"FOLLOWUP"'
    pipeline = await after_red()
    assert await decided(pipeline, "make it spooky") == ("NEW", "mood")
    assert await decided(pipeline, "slower") == ("FOLLOWUP", "keyword")
    assert await decided(pipeline, "off") == ("NEW", "understood")
    assert ollama.requests == []


async def test_heuristic_mode_never_asks(after_red, ollama):
    pipeline = await after_red(CLASSIFIER_MODE="heuristic")
    assert await decided(pipeline, "the crests look far too even") == ("NEW", "default")
    assert ollama.requests == []


async def test_llm_mode_has_no_rules_but_needs_a_conversation(after_red, ollama):
    pipeline = await after_red(CLASSIFIER_MODE="llm")
    assert ollama.requests == []
    assert await decided(pipeline, "slower") == ("NEW", "llm")
    ollama.label = '"FOLLOWUP"'
    assert await decided(pipeline, "make it cozy") == ("FOLLOWUP", "llm")


async def test_off_does_not_wait_for_the_model_even_in_llm_mode(after_red, ollama):
    pipeline = await after_red(CLASSIFIER_MODE="llm", CLASSIFIER_TIMEOUT_MS=60_000)
    ollama.label_done.clear()
    asking = asyncio.create_task(pipeline.ask("off"))
    await asyncio.to_thread(eventually, lambda: ollama.classifications)
    assert not pipeline.player.now()[0].on
    ollama.label_done.set()
    assert (await asking).tier == "llm"


@pytest.mark.parametrize("fault", ["error", "disconnect", "html", "missing", "nonsense", "down"])
async def test_any_error_means_new(after_red, ollama, fault):
    ollama.fault, ollama.label = fault, "maybe" if fault == "nonsense" else '"FOLLOWUP"'
    settings = {
        "missing": {"CLASSIFIER_MODEL": "nonesuch"},
        "down": {"OLLAMA_URL": f"127.0.0.1:{free_port()}"},
    }
    pipeline = await after_red(**settings.get(fault, {}))
    assert await decided(pipeline, "the crests look far too even") == ("NEW", "default")


async def test_a_timeout_means_new_and_does_not_abort_the_load(after_red, ollama):
    pipeline = await after_red(CLASSIFIER_TIMEOUT_MS=500)
    ollama.label = '"FOLLOWUP"'
    ollama.load_done.clear()
    for _ in range(2):
        assert await decided(pipeline, "the crests look far too even") == ("NEW", "default")
    await asyncio.to_thread(eventually, lambda: len(ollama.abandoned) == 2)

    ollama.load_done.set()
    await asyncio.to_thread(eventually, lambda: ollama.loaded)
    assert len(ollama.loads) == 1


@pytest.mark.parametrize(
    ("settings", "keep_alive"),
    [
        ({"LAMP_MODEL": "other"}, 300),
        ({"LAMP_MODEL": "other", "LAMPD_CLASSIFIER_IDLE_S": 20}, 20),
        ({}, -1),
        ({"LAMP_MODEL": "both", "CLASSIFIER_MODEL": "both:latest"}, -1),
        ({"LAMPD_MODEL_IDLE_S": 900}, 900),
    ],
)
async def test_it_is_unloaded_when_idle_unless_it_is_the_lamp_model_too(
    after_red, ollama, settings, keep_alive
):
    await (await after_red(**settings)).ask("the crests look far too even")
    assert {request["keep_alive"] for request in ollama.requests} == {keep_alive}
