"""What shows while the model works, what it is told, and what becomes of its answers."""

import asyncio
import json

import numpy as np
import pytest

from lampd.light.frame import AMBIENT, GRID
from tests.daemon.test_pipeline import lamp, play, question, until
from tests.support.fake_ollama import SEA
from tests.support.parts import free_port
from tests.support.programs import answer, render

WISH = "logs crackling in the grate on a cold night"
COMPACT = '{"name":"Grate","steps":["embers #200 #f40 slow"]}'


@pytest.fixture
def pipeline(make_pipeline, search, ollama):
    ollama.program = COMPACT
    return make_pipeline(search)


async def test_the_nearest_scene_shows_with_a_sign_and_the_models_fades_in(pipeline, ollama):
    ollama.program_done.clear()
    await pipeline.ask("red")
    entry = await pipeline.ask(WISH, wait=False)
    assert (entry.source, entry.final, entry.intent, entry.tier) == (
        "scene",
        False,
        "NEW",
        "distilled",
    )
    assert ollama.classifications == []

    thinking, now_ms = pipeline.player.now()
    signed, plain = (state.frame(now_ms + 1000) for state in (thinking, thinking.thinking(None)))
    assert np.array_equal(signed[GRID], plain[GRID])
    assert not np.allclose(signed[AMBIENT], plain[AMBIENT])

    ollama.program_done.set()
    await until(lambda: entry.final and lamp(pipeline).thinking_ms is None)
    assert (entry.source, lamp(pipeline).program.name) == ("model", "Grate")
    assert lamp(pipeline).fade.started_ms > thinking.fade.started_ms
    assert f'{{"name":"{thinking.program.name}","steps":' in question(ollama.generations[0])

    await pipeline.ask("undo")
    assert lamp(pipeline).program.name == "Red"


async def test_with_no_model_the_stand_in_stays_and_the_reply_says_so(make_pipeline, search):
    pipeline = make_pipeline(search, OLLAMA_URL=f"127.0.0.1:{free_port()}")
    entry = await pipeline.ask(WISH)
    assert (entry.source, entry.final, lamp(pipeline).thinking_ms) == ("scene", False, None)
    assert "the nearest" in entry.reply
    assert entry.reply.endswith("has. That needs the language model; see `lampd status`.")


async def test_while_the_intent_is_unsure_the_light_stays(make_pipeline, ollama, never_sure):
    pipeline = make_pipeline(CLASSIFIER_TIMEOUT_MS=60_000, **never_sure)
    await pipeline.ask("red")
    ollama.label_done.clear()
    ollama.program_done.clear()
    asking = pipeline.ask("the first campfire of a long trip", wait=False)
    task = asyncio.create_task(asking)
    await until(lambda: ollama.classifications)
    assert (lamp(pipeline).program.name, lamp(pipeline).thinking_ms is not None) == ("Red", True)
    ollama.label_done.set()
    assert ((await task).source, lamp(pipeline).program.name) == ("scene", "Campfire")


@pytest.mark.parametrize(
    "text", ["campfire", "show a rocket", "play some jazz", "slower", "10 minutes"]
)
async def test_what_is_understood_calls_no_model(pipeline, ollama, text):
    await pipeline.ask("rain")
    assert ((await pipeline.ask(text)).final, ollama.requests) == (True, [])


async def test_an_edit_that_cannot_be_made_goes_to_the_model_with_the_program(pipeline, ollama):
    await pipeline.ask("#123456")
    pipeline.forget_conversation()
    entry = await pipeline.ask("make the waves crash from the left")
    assert '"steps":["solid #123456"]' in question(ollama.generations[0])
    assert entry.source == "model"


async def test_the_models_program_can_be_edited(pipeline, ollama):
    ollama.program = answer(SEA)
    await pipeline.ask(WISH)
    entry = await pipeline.ask("half speed")
    assert (entry.source, entry.intent, len(ollama.generations)) == ("edit", "FOLLOWUP", 1)
    assert lamp(pipeline).program.steps[0].command.params.period_ms == 8000


async def test_a_good_answer_is_cached_until_it_is_undone(pipeline, ollama):
    sources = [
        (await pipeline.ask(text)).source
        for text in (WISH, "red", f"{WISH.upper()}, please!", "undo", WISH)
    ]
    assert sources == ["model", "command", "cache", "command", "model"]


async def test_try_again_asks_the_model_afresh_and_drops_the_first_answer(pipeline, ollama):
    await pipeline.ask(WISH)
    ollama.program = "Sorry!"
    await pipeline.ask("try again")
    first, second = ollama.generations
    assert f"Request: {WISH}" in question(second)
    assert second["options"]["temperature"] > first["options"]["temperature"]
    assert (await pipeline.ask(WISH)).source == "scene"


@pytest.mark.parametrize(
    "fault", [{"done_reason": "length"}, {"program": '{"steps":["solid #000"]}'}]
)
async def test_a_cut_off_or_dark_answer_is_not_cached(pipeline, ollama, fault):
    vars(ollama).update(fault)
    assert [(await pipeline.ask(WISH)).source for _ in range(2)] == ["model", "model"]


async def test_the_models_program_keeps_the_time_limit(pipeline):
    for source in ("model", "cache"):
        assert (await pipeline.ask(f"{WISH} for ten minutes")).source == source
        assert [timer.duration_ms for timer in lamp(pipeline).timers.running] == [600_000]


async def test_a_late_answer_does_not_undo_what_a_timer_did(pipeline, ollama):
    ollama.program_done.clear()
    await pipeline.ask("off in 2 seconds")
    entry = await pipeline.ask(WISH, wait=False)
    await pipeline.ask("what time is it")
    assert pipeline.pending
    await until(lambda: not lamp(pipeline).on)
    ollama.program_done.set()
    await until(lambda: not pipeline.pending)
    assert (lamp(pipeline).on, entry.source) == (False, "scene")


@pytest.mark.parametrize(
    ("settings", "is_full"),
    [
        ({}, False),
        ({"LAMP_MODEL": "lamp-gemma-v2"}, True),
        ({"LAMP_MODEL": "lamp-gemma-v2", "LAMPD_MODEL_FORM": "compact"}, False),
        ({"LAMPD_MODEL_FORM": "full"}, True),
    ],
)
@pytest.mark.parametrize("written", [COMPACT, answer(SEA)])
async def test_which_form_is_asked_for_and_that_both_are_read(
    make_pipeline, ollama, settings, is_full, written
):
    if "LAMP_MODEL" in settings:
        ollama.models.add("lamp-gemma-v2:latest")
    ollama.program = written
    assert (await make_pipeline(**settings).ask("an unsent apology")).source == "model"
    assert ("program" in ollama.generations[0]["format"]["properties"]) == is_full


async def test_in_the_full_form_a_picture_goes_by_its_name(make_pipeline, ollama):
    pipeline = make_pipeline(LAMPD_MODEL_FORM="full")
    await pipeline.ask("a small blue cat")
    sprite = lamp(pipeline).program.steps[0].command.elements[1]
    ollama.program = json.dumps(render({"type": "picture", "name": "cat"}, {"type": "star"}))
    await pipeline.ask("give it a longer tail")
    assert json.dumps({"type": "picture", "name": "cat"}, separators=(",", ":")) in question(
        ollama.generations[0]
    )
    assert lamp(pipeline).program.steps[0].command.elements[0] == sprite


async def test_the_other_clauses_of_a_wish_hold_for_the_model_and_the_cache(pipeline):
    for source in ("model", "cache"):
        await pipeline.ask("cancel all timers")
        entry = await pipeline.ask(f"{WISH}, and turn off in an hour")
        assert (entry.source, "off in 1 hour" in entry.reply.lower()) == (source, True)
        assert [timer.name for timer in lamp(pipeline).timers.running] == ["off"]


async def test_a_corrected_answer_and_another_emoji_are_not_served_from_the_cache(pipeline):
    await pipeline.ask(f"{WISH} 🌊")
    assert (await pipeline.ask(f"{WISH} 🔥")).source == "model"
    await pipeline.ask("make it look more homemade")
    assert (await pipeline.ask(f"{WISH} 🔥")).source == "model"


async def test_a_plain_change_keeps_a_posted_program_with_no_conversation(pipeline, ollama):
    ollama.program = "Sorry!"
    play(pipeline, SEA)
    entry = await pipeline.ask("make the crests look more uneven")
    assert (entry.source, lamp(pipeline).program.name) == ("none", "Sea")
    assert "#00ffff" in question(ollama.generations[0])
