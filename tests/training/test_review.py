import json
import sqlite3

import pytest

from lampd.daemon.assembly import embedding_weights
from lampd.files import MODELS
from lampd.settings import load_settings
from lampd.store.labels import Label
from lampd.training.review.items import ReviewItem, is_filler, labelling
from lampd.training.review.question import labellings_in
from lampd.training.review.run import in_batches
from tests.support import journal
from tests.support.daemon import failure_of, launch, result_of
from tests.support.models import write_jsonl
from tests.support.parts import eventually

pytestmark = pytest.mark.usefixtures("search")
TEXTS = [f"draw {n} ducks" for n in range(1, 12)]


def items_of(body):
    return [json.loads(line) for line in body["messages"][-1]["content"].splitlines()]


def answer(number, category="text", confidence=90, **more):
    return {"id": number, "category": category, "confidence": confidence, "rationale": "So."} | more


@pytest.fixture
def review(tmp_path, ollama):
    ollama.reply = lambda body: json.dumps({"items": [answer(i["id"]) for i in items_of(body)]})
    settings = {"LAMPD_STATE_DIR": tmp_path, "OLLAMA_URL": ollama.url}
    return lambda *flags, **more: result_of("review", *flags, **settings | more)


@pytest.fixture
def empty_cache(tmp_path):
    """Settings under which no earlier run's labels of a file are found."""
    folder = embedding_weights(load_settings()).folder
    return {"LAMPD_CACHE_DIR": tmp_path / "cache", "LAMPD_EMBEDDING_MODEL": folder}


@pytest.fixture
def background(tmp_path, ollama, review):
    """Starts a review whose calls to the model hang until a test lets them go."""
    processes = []

    def start(**more):
        settings = {"LAMPD_STATE_DIR": str(tmp_path), "OLLAMA_URL": ollama.url} | more
        log = tmp_path / f"review-{len(processes)}.log"
        processes.append(launch(["review"], settings, log, log))
        return processes[-1]

    yield start
    for process in processes:
        process.kill()
        process.wait()


def labels(folder):
    with journal.opened(folder) as opened:
        return [request.label for request in opened]


def test_the_limits_on_labels():
    ranked = [Label("a", 0.69), Label("a", 0.6), Label("b", 0.3), Label("c", 0.9), Label("d", 0.5)]
    made = labelling(ranked, "why " * 99, "m")
    assert [label.category for label in made.secondary] == ["c", "d"]
    assert (made.needs_review, len(made.rationale)) == (True, 150)
    assert not labelling([Label("a", 0.7)], "", "m").needs_review

    weak = labelling([Label("a", 0.29), Label("b", 0.29)], "", "m")
    assert (weak.primary.category, weak.secondary) == ("Uncategorized", ())
    assert labelling([Label("a", 0.3), Label("b", 0.3)], "", "m").secondary == (Label("b", 0.3),)


def test_fillers_say_nothing():
    assert all(map(is_filler, ["", " ... ", "Ummm, er", "[MUSIC]", "hmm okay"]))
    assert not any(map(is_filler, ["um, off", "🔥", "50", "no"]))


def test_a_call_holds_three_to_five_requests():
    for count in range(3, 60):
        batches = in_batches(range(count), 5)
        assert {len(batch) for batch in batches} <= {3, 4, 5}
        assert [n for batch in batches for n in batch] == list(range(count))


def test_of_a_muddled_reply_the_sound_items_count():
    items = [
        answer(2, "Text", 0.75, secondary=[{"category": "scene", "confidence": 40}, "x"]),
        answer(2, "scene"),
        answer(9),
        answer(1, "nonsense"),
        "prose",
        answer(3),
    ]
    batch, known = [ReviewItem(n, "") for n in (10, 20, 30)], ["scene", "text"]
    (found,) = labellings_in(json.dumps({"items": items})[:-6], batch, known, "m").items()
    assert (found[0], found[1].primary) == (20, Label("text", 0.75))
    assert found[1].secondary == (Label("scene", 0.4),)
    assert labellings_in("Sorry, no.", batch, known, "m") == {}


def test_with_no_model_the_neighbours_vote_and_the_row_says_so(review, ollama, tmp_path):
    ollama.models = set()
    journal.fill(tmp_path, ["kill the lamp", "um", "draw me a badger", "egg timer, six minutes"])
    result = review()
    assert (result["voted"], result["left"], "gemma3:4b" in result["stopped"]) == (3, 3, True)
    rows = result_of("history", LAMPD_STATE_DIR=tmp_path)[::-1]
    assert [row["label"] and (row["label"]["category"], row["label"]["by"]) for row in rows] == [
        ("power", "neighbours"),
        None,
        ("picture", "neighbours"),
        ("timer", "neighbours"),
    ]
    assert review()["voted"] == 0


def test_the_model_sees_the_context_may_leave_the_candidates_and_is_asked_once(
    review, ollama, tmp_path
):
    journal.fill(tmp_path, ["campfire " * 50, "erm", "a timer for two minutes", "off"])
    assert review()["decided"] == 3
    (call,) = ollama.chats
    timer = items_of(call)[1]
    assert (timer["before"], timer["after"], timer["showing"]) == (
        ("campfire " * 50)[:200],
        "off",
        "Red",
    )
    assert list(timer["candidates"]) == ["timer"]
    assert (labels(tmp_path)[2].primary, labels(tmp_path)[2].model) == (
        Label("text", 0.9),
        "gemma3:4b",
    )

    before = labels(tmp_path)
    review()
    review("--no-model")
    assert (len(ollama.chats), labels(tmp_path)) == (1, before)


def test_what_a_reply_leaves_out_is_asked_again_and_else_keeps_its_vote(review, ollama, tmp_path):
    def reply(body):
        skipped = ("draw 3 ducks", "draw 4 ducks") if len(ollama.chats) < 4 else ("draw 3 ducks",)
        kept = [answer(item["id"]) for item in items_of(body) if item["request"] not in skipped]
        return json.dumps({"items": [*kept, answer(77)]})

    ollama.reply = reply
    journal.fill(tmp_path, TEXTS)
    assert review()["left"] == 1
    assert [n for n, label in enumerate(labels(tmp_path), 1) if label.model is None] == [3]


def test_it_keeps_to_its_budget_and_takes_the_newest_first(review, tmp_path):
    journal.fill(tmp_path, TEXTS)
    result = review("--budget", 1200)
    assert (0 < result["tokens"] <= 1200, "budget" in result["stopped"]) == (True, True)
    decided = [label.model is not None for label in labels(tmp_path)]
    assert decided == [False] * result["left"] + [True] * result["decided"]
    assert review()["decided"] == result["left"] > 0


def test_it_goes_on_where_it_was_killed(review, background, ollama, tmp_path):
    journal.fill(tmp_path, TEXTS)
    whole = ollama.reply
    ollama.reply = lambda body: ollama.program_done.clear() or whole(body)
    process = background()
    eventually(lambda: len(ollama.chats) == 2, 120)
    process.kill()
    process.wait()
    ollama.reply = whole
    ollama.program_done.set()

    assert review()["decided"] == len(TEXTS) - len(items_of(ollama.chats[0]))
    with sqlite3.connect(tmp_path / "journal.sqlite3") as sql:
        assert sql.execute("SELECT count(*) FROM labels").fetchone() == (len(TEXTS),)
        with pytest.raises(sqlite3.IntegrityError):
            sql.execute("INSERT INTO labels SELECT * FROM labels")


def test_clearing_the_journal_ends_it_and_leaves_no_labels(background, ollama, tmp_path):
    journal.fill(tmp_path, TEXTS)
    ollama.program_done.clear()
    process = background()
    eventually(lambda: ollama.chats, 120)
    with journal.opened(tmp_path) as opened:
        opened.clear()
        ollama.program_done.set()
        assert (process.wait(100), len(ollama.chats)) == (0, 1)
        assert (opened.labels.runs(), opened.last_id()) == ({}, len(TEXTS))


def test_it_gives_way_to_a_person(background, start, ollama, tmp_path):
    daemon = start(LAMPD_GENERATOR="never", LAMPD_STATE_DIR=tmp_path / "other")
    journal.fill(tmp_path, TEXTS[:3])
    ollama.program_done.clear()
    process = background(PORT=str(daemon.port))
    eventually(lambda: ollama.chats, 120)
    daemon.say("red")
    eventually(lambda: ollama.abandoned)
    ollama.program_done.set()
    assert (process.wait(100), len(ollama.chats)) == (0, 2)
    assert all(label.model for label in labels(tmp_path))


def test_any_texts_against_any_examples(review, empty_cache, tmp_path):
    kinds = {"sport": ["who won the match", "football scores"], "food": ["how to bake bread"]}
    examples = [{"text": text, "category": kind} for kind in kinds for text in kinds[kind]]
    flags = ("--no-model", "--examples", write_jsonl(tmp_path / "e.jsonl", examples))
    (tmp_path / "r.txt").write_text("a recipe for rye bread\n\num\nthe tennis match\nzzxq qxz\n")
    result = review(*flags, "--requests", tmp_path / "r.txt", **empty_cache)
    assert [row["category"] for row in result["requests"]] == ["food", "sport", "Uncategorized"]
    assert (result["skipped"], result["requests"][-1]["review"]) == (1, True)
    assert "r.txt, line 1" in failure_of("review", "--examples", tmp_path / "r.txt")


def test_the_vote_is_right_on_requests_that_are_not_among_the_examples(review, empty_cache):
    cases = MODELS.parent / "benchmarks" / "review-cases.jsonl"
    assert review("--no-model", "--requests", cases, **empty_cache)["accuracy"] > 0.85
