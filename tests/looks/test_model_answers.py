"""Answers that are endless, stall or come too late."""

import asyncio
import contextlib
import gzip
import json

import pytest

from lampd.daemon.assembly import build_ollama
from lampd.errors import BadInput, Unavailable
from lampd.inference import ollama as client_module
from lampd.looks.model.answer_repair import read_answer, read_cut_off_answer
from lampd.settings import load_settings
from tests.support.fake_ollama import SEA
from tests.support.parts import eventually
from tests.support.programs import answer, pattern, render, solid, step

MODEL = "gemma3:4b"
WISH = "an unproven conjecture"
TWO_STEPS_AND_A_BIT = '{"name":"Tide","steps":["water #004 #08f for 3s","surf #0ff for 4s","fire #2'
FILL = {"type": "fill", "color": "#000011"}
DOT = {"type": "pixel", "x": 1, "y": 2, "color": "#00ff00"}
NIGHT = step("a", solid("#000030"), 3000)


def token(text):
    return json.dumps({"message": {"role": "assistant", "content": text}}).encode() + b"\n"


def chat(client):
    question = [{"role": "user", "content": WISH}]
    return client.chat(MODEL, question, schema={}, temperature=0, max_tokens=400)


async def pull(client):
    return [progress async for progress in client.pull(MODEL)]


def program(pipeline):
    return pipeline.player.now()[0].program


def cut(*steps, before):
    text = answer({"name": "Cut", "steps": steps, "loop": {"count": 0}})
    return text[: text.rindex(before)]


@pytest.fixture
async def client(ollama):
    settings = load_settings({"OLLAMA_URL": ollama.url})
    async with contextlib.aclosing(build_ollama(settings)) as client:
        yield client


@pytest.fixture
def pipeline(make_pipeline):
    return make_pipeline(LAMPD_GENERATOR="always", LAMPD_MODEL_TIMEOUT_S=10)


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr(client_module, "_STALL_S", 0.3, raising=False)
    monkeypatch.setattr(client_module, "_PULL_STALL_S", 0.3)


@pytest.mark.parametrize("status", [200, 500])
@pytest.mark.parametrize(
    "call",
    [chat, pull, lambda c: c.installed(), lambda c: c.resident(), lambda c: c.load(MODEL)],
    ids=["chat", "pull", "list", "ps", "load"],
)
async def test_no_call_reads_an_endless_line_to_its_end(ollama, client, call, status):
    ollama.flood = status, b"x"
    with pytest.raises(Unavailable, match="too long"):
        await call(client)
    assert ollama.floods_read == 0


@pytest.mark.parametrize("call", [chat, pull])
async def test_an_error_of_endless_short_lines_is_bounded_too(ollama, client, call):
    ollama.flood = 500, b"sorry\n"
    with pytest.raises(Unavailable, match="too long"):
        await call(client)


async def test_a_compressed_reply_cannot_slip_past_the_bound(ollama, client):
    ollama.flood, ollama.headers = (200, gzip.compress(b" " * 999)), {"Content-Encoding": "gzip"}
    with pytest.raises(Unavailable, match="Check OLLAMA_URL"):
        await client.installed()
    assert ollama.floods_read == 0


@pytest.mark.parametrize("line", [b"[]\n", b"[" * 5000 + b"\n"], ids=["list", "deep"])
async def test_json_that_is_not_ollamas_is_named(ollama, client, line):
    ollama.flood = 200, line
    with pytest.raises(Unavailable, match="Check OLLAMA_URL"):
        await chat(client)


async def test_endless_tokens_end_as_a_cut_off_answer(ollama, client):
    ollama.flood = 200, token("and on ")
    text, complete, *_ = await chat(client)
    assert (text[:14], len(text) < 20_000, complete) == ("and on and on ", True, False)


async def test_a_long_pull_is_not_taken_for_an_endless_reply(ollama, client):
    ollama.flood = 200, json.dumps({"status": "pulling " + "0" * 30_000}).encode() + b"\n"
    async with contextlib.aclosing(client.pull(MODEL)) as updates:
        for _ in range(300):
            assert (await anext(updates)).status.startswith("pulling")


async def test_a_pull_that_only_repeats_itself_has_stalled(ollama, client, impatient):
    ollama.ending = "stall"
    with pytest.raises(Unavailable, match="stalled"):
        await pull(client)


async def test_loading_and_reading_the_prompt_are_no_stall_and_nor_is_slow_writing(
    ollama, client, impatient
):
    for gate, after_s in ((ollama.load_done, 0.4), (ollama.program_done, 0.8)):
        gate.clear()
        asyncio.get_running_loop().call_later(after_s, gate.set)
    ollama.token_s = 0.01
    text, complete, _, written_tokens, _ = await chat(client)
    assert (text, complete, written_tokens) == (answer(SEA), True, len(text) // 4)


@pytest.mark.parametrize(
    ("ending", "cause"),
    [("stall", "stalled"), ("error", "runner has stopped"), ("disconnect", "broke off")],
)
async def test_an_answer_that_breaks_off_shows_its_whole_steps_and_is_not_remembered(
    ollama, pipeline, impatient, ending, cause
):
    ollama.program, ollama.ending = TWO_STEPS_AND_A_BIT, ending
    entry = await pipeline.ask(WISH)
    assert [each.command.name for each in program(pipeline).steps] == ["water", "surf"]
    assert "cut off" in entry.reply
    assert cause in entry.reply

    ollama.program, ollama.ending = answer(SEA), None
    await pipeline.ask("red")
    assert (await pipeline.ask(WISH)).reply == "Showing Sea."


async def test_the_deadline_shows_what_has_arrived_and_stops_the_model(ollama, make_pipeline):
    pipeline = make_pipeline(LAMPD_GENERATOR="always", LAMPD_MODEL_TIMEOUT_S=1.5)
    ollama.program, ollama.ending = TWO_STEPS_AND_A_BIT, "stall"
    entry = await pipeline.ask(WISH)
    assert (program(pipeline).name, entry.raw) == ("Tide", TWO_STEPS_AND_A_BIT)
    assert "cut off" in entry.reply
    assert "within 1.5 s" in entry.reply
    await asyncio.to_thread(eventually, lambda: ollama.abandoned)


async def test_part_of_a_followup_changes_nothing(ollama, pipeline):
    await pipeline.ask(WISH)
    ollama.program, ollama.ending = TWO_STEPS_AND_A_BIT, "error"
    entry = await pipeline.ask("make it slower")
    assert (program(pipeline).name, entry.source) == ("Sea", "none")
    assert "runner has stopped" in entry.reply


@pytest.mark.parametrize(
    ("text", "kept"),
    [
        (TWO_STEPS_AND_A_BIT[:-9], 2),
        (TWO_STEPS_AND_A_BIT[:-10], 1),
        ('{"name":"x","steps":["water #004 #0', 0),
        ('{"name":"x","steps":["solid #000 for 2s","fir', 0),
        ('{"name":"x","steps":["solid #003 for 3s","solid #fff for 100ms","sol', 1),
        ('{"name":"x","steps":["solid #f00 for 1s","solid #000 for 1s"],"loop":tr', 1),
        ('{"name":"x","steps":["solid #f00 for 1s","solid #000 for 1s"],"loop":true} ', 2),
        (cut(NIGHT, step("b", solid("#ffffff"), 100), before='"duration"'), 1),
        (cut(NIGHT, step("b", pattern("pulse", speed=900), 900), before='"count"'), 1),
        (cut(NIGHT, step("b", render(FILL, DOT, DOT), 900), before='"y"'), 1),
        (cut(step("a", solid("#ffffff"), 100), before='"duration"'), 0),
        (cut(step("a", pattern("fire", palette=["red"], speed=9000)), before='"speed"'), 0),
        (cut(step("a", render(FILL, DOT, DOT)), before='"y"'), 1),
        (cut(step("a", render(FILL, DOT)), before='"y"'), 0),
        (cut(step("a", render(FILL)), step("b", render(DOT)), before='"y"'), 0),
    ],
)
async def test_only_whole_steps_are_shown_and_the_last_is_fit_to_stay(ollama, pipeline, text, kept):
    await pipeline.ask("red")
    pipeline.forget_conversation()
    ollama.program, ollama.done_reason = text, "length"
    entry = await pipeline.ask(WISH)
    assert "cut off" in entry.reply
    assert (program(pipeline).name == "Red") == (kept == 0)
    assert len(program(pipeline).steps) == (kept or 1)


@pytest.mark.parametrize("indent", [None, 1])
@pytest.mark.parametrize(
    "steps",
    [
        ["water #004 #08f slow for 30s", "text 'HI' #0f0 for 2s", "fire #200 #c20 for 15m"],
        [
            step("a", pattern("fire", palette=["#ff0000", "#ff8800"], speed=900), 12_000),
            step("b", render(FILL, DOT), 700),
            NIGHT | {"id": "c"},
        ],
    ],
    ids=["compact", "full"],
)
def test_wherever_an_answer_is_cut_each_step_that_is_kept_is_as_it_was_meant(steps, indent):
    text = json.dumps({"name": "Three", "steps": steps, "loop": True}, indent=indent)
    meant, counts = [(s.command, s.duration_ms) for s in read_answer(text, WISH).steps], []
    for end in range(len(text)):
        try:
            kept = [(s.command, s.duration_ms) for s in read_cut_off_answer(text[:end], WISH).steps]
        except BadInput:
            kept = []
        assert kept == meant[: len(kept)], text[:end]
        counts.append(len(kept))
    assert (counts, set(counts)) == (sorted(counts), {0, 1, 2, 3})


async def test_an_answer_that_the_model_itself_ends_midway_is_not_remembered(ollama, pipeline):
    ollama.program = cut(NIGHT, step("b", solid("#ff0000")), before="0000")
    assert "cut off" in (await pipeline.ask(WISH)).reply
    await pipeline.ask("red")
    assert (await pipeline.ask(WISH)).source == "model"
