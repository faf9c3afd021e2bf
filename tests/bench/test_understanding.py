"""The judge of conversations tells right from missed and from wrong."""

import pytest
import yaml

from lampd.bench.understanding import CONVERSATIONS, play
from lampd.files import MODELS
from lampd.understand.annotation import read_lines, text_of
from lampd.words import plain_words
from tests.support.daemon import result_of


@pytest.mark.parametrize(
    ("said", "checks", "grade"),
    [
        ("red", {"colour": "red"}, "right"),
        ("red", {"colour": "blue"}, "wrong"),
        ("red", {"still": True}, "wrong"),
        ("thank you", {"colour": "red"}, "missed"),
        ("thank you", {"any": [{"power": False}, {"still": True}]}, "right"),
        ("dimmer", {"light": "lower", "look": "same"}, "right"),
        ("dimmer", {"light": "higher"}, "wrong"),
        ("off", {"light": "lower"}, "wrong"),
        ("red at 70%", {"colour": "red"}, "wrong"),
        ("campfire", {"shows": "fire", "motion": "some"}, "right"),
        ("timer for five minutes", {"timers": [300]}, "right"),
        ("timer for five minutes", {"timers": [600]}, "wrong"),
        ("red and a timer for five minutes", {"colour": "red"}, "wrong"),
        ("wake me at 7 on weekdays", {"alarms": ["07:00 weekdays"]}, "right"),
        ("wake me at 7 on weekdays", {"alarms": ["07:00 daily"]}, "wrong"),
    ],
)
def test_grades(composer, tmp_path, said, checks, grade):
    file = tmp_path / "one.yaml"
    file.write_text(yaml.safe_dump([{"turns": [{"say": said, "kind": "plain", **checks}]}]))
    assert [turn.grade for turn in play(file, composer)] == [grade]


def test_the_suite_gives_its_figures_by_kind(parser, tmp_path):
    figures = result_of("bench", "understanding", "--quick", "--out", tmp_path)["figures"]
    shares = [figures[f"understanding.{grade}_percent"] for grade in ("right", "missed", "wrong")]
    assert sum(shares) == pytest.approx(100, abs=0.1)
    assert "understanding.plain.right_percent" in figures


def test_hardly_any_long_sentence_of_the_conversations_is_in_the_corpus():
    files = (MODELS / "corpus" / "requests").glob("*.txt")
    taught = {tuple(plain_words(text_of(line))) for file in files for line in read_lines(file)}
    turns = [turn for one in yaml.safe_load(CONVERSATIONS.read_bytes()) for turn in one["turns"]]
    long = [words for turn in turns if len(words := tuple(plain_words(turn["say"]))) > 6]
    assert len(taught.intersection(long)) <= len(long) / 20
