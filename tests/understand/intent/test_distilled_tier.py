import hashlib

import pytest

from lampd.files import MODELS
from tests.support.models import write_model
from tests.support.parts import eventually


@pytest.fixture
def after(make_pipeline, search):
    async def ask(*requests, **settings):
        pipeline = make_pipeline(search, LAMPD_GENERATOR="never", **settings)
        for request in requests:
            entry = await pipeline.ask(request)
        return entry, pipeline.player.now()[0].program.name

    return ask


@pytest.mark.parametrize(
    ("earlier", "text"),
    [
        ("draw a pumpkin", "he needs some bigger teeth"),
        ("lighthouse", "the beam should reach the rocks"),
        ("scroll dinner is ready", "bolder letters"),
        ("draw a rabbit", "the ears should flop"),
        ("thunderstorm", "no lightning please"),
        ("aurora", "the curtains should ripple sideways"),
    ],
)
async def test_a_followup_is_taken_neither_for_other_talk_nor_for_a_scene(after, earlier, text):
    _, before = await after(earlier)
    entry, showing = await after(earlier, text)
    assert (entry.intent, showing, entry.final) == ("FOLLOWUP", before, entry.source != "none")


@pytest.mark.parametrize(
    "text",
    [
        "a little blue fishing boat",
        "almost dawn over the marshes",
        "solid teal",
        "fade from red to gold",
    ],
)
async def test_what_stands_alone_is_new_whatever_its_words(after, ollama, text):
    entry, showing = await after("ocean waves", text)
    assert (entry.intent, showing != "Ocean", ollama.requests) == ("NEW", True, [])


@pytest.mark.parametrize("text", ["go back to the campfire", "let's have the campfire one again"])
async def test_a_reference_back_shows_that_scene_as_a_followup(after, text):
    entry, showing = await after("campfire", "aurora", text)
    assert (entry.intent, showing) == ("FOLLOWUP", "Campfire")


@pytest.mark.parametrize(
    "text", ["I love the orange", "what a beautiful sunset", "it reminds me of the beach"]
)
async def test_admiring_it_shows_no_other_scene(after, text):
    assert (await after("campfire", text))[1] == "Campfire"


@pytest.mark.parametrize("text", ["play the next song", "what's on my calendar on friday"])
async def test_other_talk_is_known_with_and_without_embeddings(after, make_pipeline, text):
    bare = make_pipeline()
    await bare.ask("campfire")
    for entry in ((await after("campfire", text))[0], await bare.ask(text)):
        assert (entry.intent, entry.source, entry.final) == ("NEW", "none", True)


async def test_case_and_punctuation_do_not_sway_it(after):
    ways = ["hmm that's not quite it", "Hmm... That’s NOT quite it!"]
    assert len({(await after("aurora", text))[0].confidence for text in ways}) == 1


async def test_it_decides_only_where_it_is_sure(after, ollama, tmp_path):
    path = write_model(tmp_path / "mine.json", {"zorp": -2, "conjecture": -0.1})
    digest, ollama.label = hashlib.sha256(path.read_bytes()).hexdigest()[:12], '"FOLLOWUP"'

    sure, _ = await after("red", "a zorp in the mist", LAMPD_INTENT_CLASSIFIER=path)
    assert (sure.intent, sure.tier, sure.confidence) == ("FOLLOWUP", "distilled", 0.8808)
    assert (sure.classifier, sure.model_hash, ollama.requests) == ("mine", digest, [])
    unsure, _ = await after("red", "an unproven conjecture", LAMPD_INTENT_CLASSIFIER=path)
    assert (unsure.tier, unsure.classifier, unsure.model_hash) == ("llm", "gemma3:4b", digest)


def test_the_daemon_picks_up_new_and_broken_files(start, tmp_path):
    daemon = start(LAMPD_GENERATOR="never")
    path = tmp_path / "intent-classifier.json"

    def decided():
        daemon.say("red")
        reply = daemon.say("an unproven conjecture")
        return reply["intent"], reply["tier"], reply["model_hash"] is not None

    assert str(MODELS) in daemon.part("intent_classifier")["detail"]
    assert decided() == ("NEW", "distilled", True)
    write_model(path, bias=-9)
    assert decided() == ("FOLLOWUP", "distilled", True)

    path.write_text('{"classes": ["FOLLOWUP", "NEW"]}')
    assert decided() == ("NEW", "default", False)
    assert daemon.say("slower")["tier"] == "keyword"
    eventually(lambda: daemon.part("intent_classifier")["state"] == "missing")
    assert "malformed: word" in daemon.log
    path.unlink()
    assert decided() == ("NEW", "distilled", True)
