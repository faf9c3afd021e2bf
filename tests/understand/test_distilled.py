import json
import math

import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.feature_extraction.text import TfidfVectorizer

from lampd.errors import BadInput
from lampd.understand.distilled.model import (
    DistilledModel,
    FeatureBlock,
    char_terms,
    read_model,
    word_terms,
)
from lampd.understand.distilled.slot import INTENT, ModelSlot
from tests.support.models import block, model, write_model

TEXTS = st.text(st.sampled_from("ab É'_,.1\t\nİß🔥"), max_size=30)
SIZES = st.tuples(st.integers(1, 4), st.integers(0, 3)).map(lambda n: (n[0], n[0] + n[1]))


@given(TEXTS, SIZES)
def test_the_terms_are_scikit_learns(text, sizes):
    words = TfidfVectorizer(ngram_range=sizes, token_pattern=r"\b\w+\b").build_analyzer()
    chars = TfidfVectorizer(ngram_range=sizes, analyzer="char_wb").build_analyzer()
    assert (list(word_terms(text, sizes)), list(char_terms(text, sizes))) == (
        words(text),
        chars(text),
    )


@pytest.mark.parametrize(
    ("binary", "sublinear_tf", "tf"),
    [(True, False, 1), (True, True, 1), (False, True, 1 + math.log(3)), (False, False, 3)],
)
def test_a_block_is_weighted_as_its_flags_say_and_normalised(binary, sublinear_tf, tf):
    given = block({"a": 2, "b": -1}, binary=binary, sublinear_tf=sublinear_tf) | {"idf": [1.5, 4]}
    expected = (2 * 1.5 * tf - 4) / math.hypot(1.5 * tf, 4)
    assert FeatureBlock(**given).score("a A a b unknown", word_terms) == pytest.approx(expected)


@pytest.mark.parametrize(("bias", "label"), [(2, "b"), (-2, "a"), (-1e9, "a"), (0, "a")])
def test_the_sigmoid_is_the_confidence_in_the_second_class(bias, label):
    said = DistilledModel(**model(classes="ab", bias=bias)).predict("")
    assert (said.label, said.confidence) == (label, pytest.approx(1 / (1 + math.exp(-abs(bias)))))


@pytest.mark.parametrize(
    ("keys", "named"),
    [
        ({"bias": "high"}, "bias"),
        ({"bias": math.nan}, "bias"),
        ({"classes": ["a", "b", "c"]}, "classes"),
        ({"classes": ["a", "a"]}, "classes"),
        ({"char": {}}, "char.vocabulary"),
        ({"word": block({"a": 1}) | {"idf": []}}, "word: weights has 1 numbers, and idf 0"),
        ({"word": block({"a": 1}) | {"vocabulary": {"a": 7}}}, "word: vocabulary gives 'a'"),
        ({"word": block({"a": 1}) | {"vocabulary": {"a": -1}}}, "word.vocabulary.a"),
        ({"char": block(ngram_range=(5, 3))}, "char: ngram_range"),
        ({"thresholds": [0.6, 2]}, "thresholds.1"),
    ],
)
def test_a_malformed_model_names_its_key(tmp_path, keys, named):
    with pytest.raises(BadInput, match=f"malformed: {named}"):
        read_model(write_model(tmp_path / "m.json", **keys))


def test_a_model_saved_by_an_editor_loads_and_a_cut_one_names_its_line(tmp_path):
    path, text = tmp_path / "m.json", json.dumps(model({"a": 1}, note="mine"), indent=1)
    path.write_text(text, encoding="utf-8-sig", newline="\r\n")
    assert read_model(path).model.predict("a").label == "NEW"
    path.write_text(text[:20])
    with pytest.raises(BadInput, match="line 3"):
        read_model(path)


def test_the_first_place_that_has_a_file_counts_even_if_it_is_broken(tmp_path):
    own, state, package = tmp_path / "own.json", tmp_path / "state", tmp_path / "package"
    slot = ModelSlot(INTENT, [state, package], own)
    assert (slot.loaded, slot.problem) == (None, "There is no intent-classifier.json.")
    for path in (package / INTENT.file_name, state / INTENT.file_name, own):
        write_model(path)
        slot.refresh()
        assert slot.loaded.path == path

    write_model(own, classes=("cat", "dog"))
    slot.refresh()
    assert (slot.loaded, "FOLLOWUP and NEW" in slot.problem) == (None, True)
    own.unlink()
    slot.refresh()
    assert slot.loaded.path.parent == state
