"""Whatever the scores are, the clauses are well formed."""

from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lampd.understand.annotation import ROLES, read_lines
from lampd.understand.decoding import Decoder, takes
from lampd.understand.operations import OPERATIONS, WHOLE_LINE
from lampd.understand.tokens import Word, places_of_words

DECODER = Decoder(OPERATIONS, ROLES)


def words_of(text):
    return [Word(start, end, (0,)) for start, end in places_of_words(text)]


def decode(text, operations, starts=(), tags=None, odds=0.0):
    """Scores that are sure of each word's operations, best first, and of these starts and tags."""
    words = words_of(text)
    scores = np.zeros((len(words), DECODER.tag_columns.stop), np.float32)
    scores[:, DECODER.START] = [12 if at in starts else -12 for at in range(len(words))]
    for at, names in enumerate(operations):
        for place, name in enumerate(names.split()):
            scores[at, DECODER.operation_columns][OPERATIONS.index(name)] = 20 - 5 * place
        scores[at, DECODER.tag_columns][(tags or {}).get(at, 0)] = 15
    return written(DECODER.decode(text, words, scores, odds))


def written(parse):
    return {
        " | ".join(clause.annotated() for clause in clauses): chance
        for clauses, chance in parse.candidates
    }


@pytest.mark.parametrize(
    "value",
    ["-5°", "#ff8800", "7:30", "a.m.", "7p.m.", "50%", "0.5", ".5", "-.5", "1/2", "2,700K", "👍🏽"],
)
def test_a_value_is_one_word_without_the_punctuation_around_it(value):
    text = f'("{value}"), ok?'
    words = [text[start:end] for start, end in places_of_words(text)]
    assert words == ["(", '"', value, '"', ")", ",", "ok", "?"]


def test_clauses_and_spans_follow_the_scores():
    tags = {0: DECODER.tag("color", begins=True), 1: DECODER.tag("color", begins=False)}
    found = decode("Deep RED, then off", ["color"] * 3 + ["off"] * 2, [3], tags)
    assert found == {"color: [color Deep RED], | off: then off": pytest.approx(1, abs=0.01)}


def test_talk_is_never_one_clause_among_others():
    found, chance = next(iter(decode("hello off", ["talk on", "off"], [1]).items()))
    assert found == "on: hello | off: off"
    assert chance < 0.02


def test_an_operation_gets_no_value_that_it_cannot_take():
    found = decode("yes later", ["yes"] * 2, tags={1: DECODER.tag("when", begins=True)})
    assert not any("[when" in line for line in found)


def test_the_context_shifts_the_odds_of_the_first_clause_alone():
    odds = np.where(np.array(OPERATIONS) == "again", 10, 0)
    found = decode("more, more", ["brighter again"] * 3, [2], odds=odds)
    assert next(iter(found)) == "again: more, | brighter: more"


def test_every_way_to_tag_the_words_gets_its_share():
    decoder = Decoder(["color"], ["color"])
    scores = np.zeros((2, decoder.tag_columns.stop), np.float32)
    scores[:, decoder.START] = -20
    ways = ("deep red", "[color deep] red", "deep [color red]", "[color deep red]")
    wanted = {f"color: {way}": pytest.approx(1 / 5) for way in (*ways, "[color deep] [color red]")}
    assert written(decoder.decode("deep red", words_of("deep red"), scores)) == wanted


@settings(max_examples=60)
@given(st.text("ab5 .,'-:\n🔥", min_size=1, max_size=40).filter(str.strip), st.integers(0, 9999))
def test_any_scores_give_well_formed_clauses(text, seed):
    words = words_of(text)
    scores = np.random.default_rng(seed).normal(0, 4, (len(words), DECODER.tag_columns.stop))
    parse = DECODER.decode(text, words, scores)
    clauses = parse.clauses
    assert sum(chance for _, chance in parse.candidates) <= 1 + 1e-6
    assert " ".join(clause.text for clause in clauses).split() == text.split()
    for clause in clauses:
        assert len(clauses) == 1 or clause.operation not in WHOLE_LINE
        starts, ends = zip(*places_of_words(clause.text), strict=True)
        for span in clause.spans:
            assert takes(clause.operation, span.role)
            assert span.start in starts
            assert span.end in ends


def test_every_role_in_the_corpus_can_be_decoded_so_that_training_drops_no_line():
    files = list((Path(__file__).parents[2] / "models/corpus/requests").glob("*.txt"))
    clauses = (clause for file in files for line in read_lines(file) for clause in line)
    used = {(clause.operation, span.role) for clause in clauses for span in clause.spans}
    assert ("add", "text") in used
    assert [pair for pair in used if not takes(*pair)] == []
