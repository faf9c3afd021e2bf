import json
import random

import numpy as np
import pytest

from lampd.cli import main
from lampd.cli import training as training_command
from lampd.daemon.assembly import build_slot
from lampd.errors import BadInput
from lampd.files import MODELS
from lampd.training.corpus import CorpusLine, read_corpus
from lampd.training.distillation import Fitted, train
from lampd.training.merging import key_of
from lampd.training.scoring import evaluated
from lampd.understand.distilled.model import DistilledModel
from lampd.understand.distilled.slot import INTENT, ROLES, TALK
from tests.support.daemon import failure_of, result_of
from tests.support.models import write_jsonl, write_model

CORPUS = MODELS / "corpus"
FOODS = {"fruit": "apple pear plum cherry mango fig", "fish": "cod hake trout salmon eel carp"}


def foods():
    return [
        {"text": f"{opening} {food} {other}", "label": label}
        for label, names in FOODS.items()
        for food in names.split()
        for opening, other in zip(("I like", "buy", "some"), names.split(), strict=False)
    ]


def own_lines(role):
    return read_corpus(*sorted((CORPUS / role.name).glob("*.jsonl")))


@pytest.mark.parametrize("with_conversation", [True, False])
def test_our_arithmetic_on_the_file_equals_scikit_learns(with_conversation):
    lines = own_lines(INTENT)[::12]
    lines = lines if with_conversation else [CorpusLine(text=x.text, label=x.label) for x in lines]
    fitted = Fitted(lines)
    written = json.loads(fitted.exported().model_dump_json(exclude_defaults=True))
    odd = [
        CorpusLine(text=text, after=("a b",))
        for text in ("", "?!", "ÉTÉ  été\tété", "🔥", "a " * 99)
    ]
    unseen = read_corpus(CORPUS / "intent-test.jsonl") + odd

    model = DistilledModel(**written)
    ours = [model.score(line.text, line.after) for line in unseen]
    np.testing.assert_allclose(ours, fitted.scores(unseen), atol=1e-4)
    assert written.keys() - {"classes", "word", "char", "bias"} == (
        {"context"} if with_conversation else set()
    )
    assert (len(written["word"]["idf"]), len(written["char"]["idf"])) == (3000, 2000)


def test_any_two_classes_train_to_the_same_file_each_time(tmp_path):
    corpus, out = write_jsonl(tmp_path / "c.jsonl", foods()), tmp_path / "m.json"
    trained = result_of("train", "--corpus", corpus, "--out", out)
    assert (trained["cv_accuracy"], trained["f1"]) == (1, {"fish": 1, "fruit": 1})
    first = out.read_bytes()
    result_of("train", "--corpus", corpus, "--out", out, fresh=True)  # with another hash seed
    assert out.read_bytes() == first

    test = [{"text": "Trout!", "label": "fish"}, {"text": "a plum", "label": "FISH"}]
    scored = result_of("eval", "--model", out, "--corpus", write_jsonl(corpus, test))
    assert [each["label"] for each in scored["predictions"]] == ["fish", "fruit"]
    assert (scored["accuracy"], scored["f1"]["fish"]) == (0.5, pytest.approx(2 / 3))


def test_paraphrases_do_not_leak_into_the_score_where_groups_are_given():
    chance = random.Random(1)
    words = ["".join(chance.choices("bcdfghklmnprstvz", k=8)) for _ in range(80)]
    lines = [
        CorpusLine(text=f"{word} {ending}", label="ab"[n % 2], group=word)
        for n, word in enumerate(words)
        for ending in ("please", "now", "thanks", "again")
    ]
    assert train(lines).held_out.accuracy < 0.7
    assert train([CorpusLine(text=x.text, label=x.label) for x in lines]).held_out.accuracy > 0.95


def test_the_threshold_comes_from_lines_that_were_held_out():
    trained = train(own_lines(INTENT)[::20])
    for label, share in (("FOLLOWUP", 0.04), ("NEW", 0.15)):
        unsure = [not said.is_sure for said in trained.held_out.predictions if said.label == label]
        assert share - 0.01 < np.mean(unsure) < share + 0.03
    assert trained.held_out.sure_accuracy > trained.held_out.accuracy


@pytest.mark.parametrize(
    ("labels", "message"),
    [("aaaaaa", "every line has 'a'"), ("aaabbbc", "line 7: 'c' is a third"), ("aaaab", "'b'")],
)
def test_a_corpus_that_cannot_be_learnt_is_refused(tmp_path, labels, message):
    rows = [{"text": f"text {n}", "label": label} for n, label in enumerate(labels)]
    with pytest.raises(BadInput, match=message):
        train(read_corpus(write_jsonl(tmp_path / "c.jsonl", rows)))


def test_a_worse_model_replaces_the_one_in_use_only_when_asked(tmp_path):
    rows = [line.model_dump() for line in own_lines(INTENT)[::200]]
    command = ("train", "--corpus", write_jsonl(tmp_path / "c.jsonl", rows))
    assert "--force" in failure_of(*command, LAMPD_STATE_DIR=tmp_path)
    assert not (tmp_path / INTENT.file_name).exists()
    result_of(*command, "--force", LAMPD_STATE_DIR=tmp_path)
    assert result_of("eval", LAMPD_STATE_DIR=tmp_path)["accuracy"] < result_of("eval")["accuracy"]


def test_the_guard_takes_a_test_set_of_your_own(tmp_path):
    test = write_jsonl(tmp_path / "t.jsonl", [{"text": "apple", "label": "fish"}])
    out = write_model(tmp_path / "m.json", classes=("fish", "fruit"), bias=-1)
    before, corpus = out.read_bytes(), write_jsonl(tmp_path / "c.jsonl", foods())
    assert "0.00%" in failure_of("train", "--corpus", corpus, "--out", out, "--test", test)
    assert out.read_bytes() == before


def test_no_other_file_is_overwritten_unasked(tmp_path):
    corpus, other = (write_jsonl(tmp_path / name, foods()) for name in ("c.jsonl", "d.jsonl"))
    assert "another file" in failure_of("train", "--corpus", corpus, "--out", corpus, "--force")
    assert "is no model" in failure_of("train", "--corpus", corpus, "--out", other)


def corrected_to_followup(daemon, text):
    daemon.say("campfire")
    assert daemon.say(text)["intent"] == "NEW"
    (entry,) = daemon.get("/history?limit=1")["entries"]
    daemon.post(f"/history/{entry['id']}/intent", {"intent": "FOLLOWUP"})
    return daemon


def test_a_correction_is_learnt_with_a_slice_of_the_corpus(start, tmp_path, monkeypatch, capsys):
    daemon = corrected_to_followup(start(LAMPD_GENERATOR="never"), "the marmalade hour")
    (tmp_path / "corpus" / "intent").mkdir(parents=True)
    rows = [line.model_dump() for line in own_lines(INTENT)[::100]]
    for name in ("intent/slice.jsonl", "intent-test.jsonl"):
        write_jsonl(tmp_path / "corpus" / name, rows)
    monkeypatch.setattr(training_command, "MODELS", tmp_path)
    monkeypatch.setenv("LAMPD_STATE_DIR", str(tmp_path))

    assert main(["train", "--force", "--json"]) == 0

    assert json.loads(capsys.readouterr().out)["corrections"] == 1
    daemon.say("aurora")
    assert daemon.say("The marmalade hour!")["intent"] == "FOLLOWUP"


@pytest.mark.slow
def test_a_correction_is_learnt_and_the_running_daemon_follows_it(start, tmp_path):
    text = "the marmalade hour"
    daemon = corrected_to_followup(start(LAMPD_GENERATOR="never"), text)

    trained = result_of("train", "--force", LAMPD_STATE_DIR=tmp_path)
    daemon.say("aurora")
    assert (trained["corrections"], daemon.say("The marmalade hour!")["intent"]) == (1, "FOLLOWUP")
    learnt, shipped = (
        DistilledModel(**json.loads((tmp_path / INTENT.file_name).read_text())),
        build_slot(INTENT),
    )
    similar = (f"{text} please", ["campfire"])
    assert learnt.score(*similar) < shipped.loaded.model.score(*similar) - 0.3


@pytest.mark.parametrize(("role", "least"), [(INTENT, 0.87), (TALK, 0.85)])
def test_the_shipped_models_do_well_on_lines_that_they_never_saw(role, least):
    learnt, test = own_lines(role), read_corpus(CORPUS / f"{role.name}-test.jsonl")
    assert len(set(map(key_of, learnt))) == len(learnt) > 6000
    assert not set(map(key_of, learnt)) & set(map(key_of, test))
    assert evaluated(build_slot(role).loaded.model, test).accuracy > least


@pytest.mark.slow
@pytest.mark.parametrize("role", ROLES.values())
def test_the_shipped_models_are_those_of_the_shipped_corpus(role):
    sample = read_corpus(CORPUS / f"{role.name}-test.jsonl")
    shipped = [build_slot(role).loaded.model.score(x.text, x.after) for x in sample[:200]]
    # Terms that tie for the last places in the vocabulary differ between machines.
    assert np.abs(Fitted(own_lines(role)).scores(sample[:200]) - shipped).mean() < 0.03
