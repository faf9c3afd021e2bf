import asyncio
import functools
import json
import threading

import numpy as np
import pytest

from lampd.errors import BadInput, Busy
from lampd.light.program import read_program
from lampd.light.scheduler import CompiledProgram
from lampd.speech.hearing import Hearing
from tests.support.fake_ollama import SEA
from tests.support.parts import eventually, free_port
from tests.support.programs import answer, held, render, solid

SOUND = np.zeros(16_000, dtype=np.float32)

FOR_THE_MODEL = "make the waves crash from the left"


@pytest.fixture
def make_pipeline(make_pipeline):
    """Here the model gets all but commands. test_stand_ins.py has the default."""
    return functools.partial(make_pipeline, LAMPD_GENERATOR="always", LAMPD_MODEL_FORM="full")


def lamp(pipeline):
    return pipeline.player.now()[0]


def play(pipeline, program):
    pipeline.change(
        lambda lamp, now_ms: lamp.playing(CompiledProgram(read_program(program)), now_ms)
    )


def question(request):
    return request["messages"][-1]["content"]


async def until(condition):
    await asyncio.to_thread(eventually, condition)


async def test_the_models_program_plays_and_keeps_the_brightness(make_pipeline, ollama):
    pipeline = make_pipeline()
    await pipeline.ask("30%")
    await pipeline.ask("off")
    entry = await pipeline.ask("an unproven conjecture")

    assert (entry.source, entry.final, entry.turn, entry.reply) == (
        "model",
        True,
        1,
        "Showing Sea.",
    )
    assert set(entry.timings_ms) == {"compose", "intent", "model"}
    assert lamp(pipeline).program.to_dict() == SEA
    assert (lamp(pipeline).on, lamp(pipeline).brightness) == (True, 30)
    assert "Request: an unproven conjecture\n" in question(ollama.generations[0])
    assert "30%" not in question(ollama.generations[0])


async def test_a_followup_carries_the_running_program_and_a_bounded_conversation(
    make_pipeline, ollama
):
    pipeline = make_pipeline()
    await pipeline.ask("an unproven conjecture")
    for _ in range(30):
        entry = await pipeline.ask("make it slower " + "really " * 100)

    assert (entry.intent, entry.turn) == ("FOLLOWUP", 11)
    first, *_, last = ollama.generations
    assert json.dumps({"program": SEA}, separators=(",", ":")) in question(last)
    assert '"an unproven conjecture"' in question(last)
    assert len(question(last)) < 1600
    assert last["messages"][:-1] == first["messages"][:-1]
    assert len({request["options"]["num_ctx"] for request in ollama.requests}) == 1


async def test_a_new_scene_or_program_starts_a_new_conversation(make_pipeline, ollama):
    pipeline = make_pipeline()
    for text in ("an unproven conjecture", "dimmer", "make it spooky", "thank you", FOR_THE_MODEL):
        await pipeline.ask(text)
    assert 'Earlier requests: "make it spooky"\n' in question(ollama.generations[-1])

    play(pipeline, held(solid("#123456"), "Posted"))
    await pipeline.ask(FOR_THE_MODEL)
    assert 'Earlier requests: "Posted"\n' in question(ollama.generations[-1])
    assert "#123456" in question(ollama.generations[-1])

    pipeline.forget_conversation()
    assert (await pipeline.ask("slower")).tier == "history"


async def test_a_program_too_large_for_the_context_is_not_sent(make_pipeline, ollama):
    pipeline = make_pipeline()
    await pipeline.ask("red")
    play(pipeline, held(render(*[{"type": "pixel", "x": 1, "y": 1}] * 200)))
    assert "too large" in (await pipeline.ask(FOR_THE_MODEL)).reply
    assert ollama.generations == []


@pytest.mark.parametrize(
    ("installed", "settings", "asked_for", "expected"),
    [
        (set(), {}, None, "gemma3:4b"),
        ({"lamp-gemma-v2:latest"}, {}, None, "lamp-gemma-v2"),
        ({"lamp-gemma-v2:latest", "mine:latest"}, {"LAMP_MODEL": "mine"}, None, "mine"),
        ({"guest:1b"}, {}, "guest:1b", "guest:1b"),
    ],
)
async def test_which_model_writes(make_pipeline, ollama, installed, settings, asked_for, expected):
    ollama.models |= installed
    await make_pipeline(**settings).ask("an unproven conjecture", model=asked_for)
    (request,) = ollama.generations
    assert (request["model"], request["keep_alive"]) == (expected, 300 if asked_for else -1)


@pytest.mark.parametrize(
    ("fault", "settings", "cause"),
    [
        ({}, {"OLLAMA_URL": f"127.0.0.1:{free_port()}"}, "model; see `lampd status`."),
        ({}, {"LAMP_MODEL": "nonesuch"}, "model; see `lampd status`."),
        ({}, {"LAMPD_GENERATOR": "never"}, "LAMPD_GENERATOR"),
        ({"fault": "error"}, {}, "runner has stopped"),
        ({"fault": "disconnect"}, {}, "broke off"),
        ({"fault": "html"}, {}, "Check OLLAMA_URL"),
        ({"program_done": threading.Event()}, {"LAMPD_MODEL_TIMEOUT_S": 0.3}, "within 0.3 s"),
        ({"program": "What a nice idea!"}, {}, "no program"),
        ({"program": answer(held(solid("nice")))}, {}, "not a colour"),
        ({"program": answer(SEA)[:90], "done_reason": "length"}, {}, "cut off"),
        ({"program": answer(SEA)[:90], "done_reason": None}, {}, "cut off"),
    ],
)
async def test_a_fault_leaves_the_light_and_is_named(make_pipeline, ollama, fault, settings, cause):
    vars(ollama).update(fault)
    pipeline = make_pipeline(**settings)
    await pipeline.ask("red")
    before = lamp(pipeline)

    entry = await pipeline.ask("make it less predictable")

    assert (entry.source, entry.final, pipeline.pending) == ("none", False, False)
    assert cause in entry.reply
    assert (lamp(pipeline).picture, lamp(pipeline).thinking_ms) == (before.picture, None)


@pytest.mark.parametrize("stage", ["load_done", "label_done", "program_done"])
async def test_off_wins_at_every_stage_of_a_slow_answer(make_pipeline, ollama, never_sure, stage):
    pipeline = make_pipeline(CLASSIFIER_TIMEOUT_MS=60_000, **never_sure)
    await pipeline.ask("red")
    getattr(ollama, stage).clear()
    slow = asyncio.create_task(pipeline.ask("an unproven conjecture"))
    await until(lambda: ollama.generations if stage == "program_done" else ollama.classifications)
    assert pipeline.pending

    await pipeline.ask("off")
    await until(lambda: ollama.abandoned)
    getattr(ollama, stage).set()

    assert ((await slow).source, (await slow).reply) == ("none", "A newer request came first.")
    assert (lamp(pipeline).on, lamp(pipeline).program.name, pipeline.pending) == (
        False,
        "Red",
        False,
    )


@pytest.mark.parametrize("off", ["off", "Turn the light off, please."])
async def test_off_waits_for_no_edit_and_costs_no_timer_that_was_asked_for_before(
    make_pipeline, monkeypatch, off
):
    pipeline, edit_may_end = make_pipeline(), threading.Event()
    await pipeline.ask("campfire")
    resolve, before = pipeline.composer.resolver.resolve, lamp(pipeline).program

    def slow_to_edit(meaning, situation, text):
        assert text != "slower" or edit_may_end.wait(60)
        return resolve(meaning, situation, text)

    monkeypatch.setattr(pipeline.composer.resolver, "resolve", slow_to_edit)
    earlier = asyncio.gather(*map(pipeline.ask, ("slower", "tea timer for 3 minutes")))
    await asyncio.sleep(0)
    try:
        async with asyncio.timeout(20):
            await pipeline.consider(Hearing.of(off), instead_of=None)
            assert (await pipeline.ask(off)).reply == "Switched off."
    finally:
        edit_may_end.set()

    edit, timer = await earlier
    assert (edit.reply, timer.source) == ("A newer request came first.", "command")
    assert (lamp(pipeline).on, lamp(pipeline).program) == (False, before)
    assert [timer.name for timer in lamp(pipeline).timers.running] == ["tea"]


async def test_a_direct_change_overtakes_the_model_but_thanks_does_not(make_pipeline, ollama):
    pipeline = make_pipeline()
    ollama.program_done.clear()
    entry = await pipeline.ask("an unproven conjecture", wait=False)
    await pipeline.ask("Thank you.")
    assert (entry.source, entry.final, pipeline.pending) == ("none", False, True)

    pipeline.change(lambda lamp, now_ms: lamp.switched(on=False))
    assert not pipeline.pending


async def test_without_waiting_the_model_goes_on_behind(make_pipeline, ollama):
    pipeline = make_pipeline()
    ollama.program_done.clear()
    await pipeline.ask("an unproven conjecture", wait=False)
    await pipeline.ask("slower", wait=False)
    ollama.program_done.set()
    await until(lambda: not pipeline.pending)

    assert lamp(pipeline).program.name == "Sea"
    assert '"an unproven conjecture" (not shown yet)' in question(ollama.generations[-1])
    journalled = await pipeline.history.read(list)
    assert [request.source for request in journalled] == ["none", "model"]


class SlowListener:
    def __init__(self, *transcripts):
        self.done = threading.Event()
        self._transcripts = iter(transcripts)

    def transcribe(self, utterance):
        self.done.wait(30)
        return Hearing.of(next(self._transcripts, ""))


async def test_a_late_transcript_never_undoes_off(make_pipeline):
    pipeline = make_pipeline()
    pipeline.transcription.use(listener := SlowListener("Red."))
    transcription = asyncio.create_task(pipeline.hear(SOUND, "microphone"))
    await asyncio.sleep(0)
    await pipeline.ask("off")
    listener.done.set()
    assert (await transcription).source == "none"
    assert not lamp(pipeline).on


async def test_utterances_are_obeyed_in_order_and_only_a_few_may_wait(make_pipeline):
    pipeline = make_pipeline()
    pipeline.transcription.use(listener := SlowListener("Red.", "Dimmer."))
    waiting = [asyncio.create_task(pipeline.hear(SOUND, "microphone")) for _ in range(8)]
    await asyncio.sleep(0)
    with pytest.raises(Busy):
        await pipeline.hear(SOUND, "microphone")
    listener.done.set()
    await asyncio.gather(*waiting)
    assert (lamp(pipeline).program.name, lamp(pipeline).brightness) == ("Red", 70)


async def test_an_owner_can_replace_the_prompts(make_pipeline, ollama, tmp_path):
    (tmp_path / "system-prompt.txt").write_bytes(b'\xef\xbb\xbfWrite {"program":{}}\r\nonly.\r\n')
    (tmp_path / "user-template.txt").write_text("<{request}>")
    await make_pipeline(LAMPD_PROMPT_DIR=tmp_path).ask("sea {request} \\1")
    assert [message["content"] for message in ollama.generations[0]["messages"]] == [
        'Write {"program":{}}\nonly.',
        "<sea {request} \\1>",
    ]

    (tmp_path / "user-template.txt").write_text("no placeholder")
    with pytest.raises(BadInput, match=r"user-template\.txt must contain \{request\}"):
        make_pipeline(LAMPD_PROMPT_DIR=tmp_path)


async def test_a_change_that_is_slow_to_prepare_never_undoes_off(make_pipeline):
    pipeline, done = make_pipeline(), threading.Event()
    preparing = asyncio.create_task(pipeline.prepare(lambda: done.wait(30), heavy=True))
    await asyncio.sleep(0)
    await pipeline.ask("off")
    done.set()
    with pytest.raises(Busy, match="newer request"):
        await preparing


async def test_part_of_an_answer_may_start_a_scene_but_not_replace_one(make_pipeline, ollama):
    pipeline = make_pipeline()
    ollama.program, ollama.done_reason = answer(SEA)[:-3] + ', {"id": "b", "comm', "length"
    entry = await pipeline.ask("an unproven conjecture")
    assert (entry.source, "cut off" in entry.reply) == ("model", True)
    assert (await pipeline.ask("slower")).source == "none"
