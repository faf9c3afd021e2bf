"""The search and its prior, with a decoder that is a table."""

import math

import numpy as np
import pytest
from tokenizers import Tokenizer, models, pre_tokenizers

from lampd.speech.whisper.tuned.files import END
from lampd.speech.whisper.tuned.prior import START, Prior
from lampd.speech.whisper.tuned.search import search
from lampd.training.speech.prior import packed_prior

WORDS = ["!", ".", END, "Cool", "cool", "Call", "white", "it", "Make", "blue", "turnip"]
USUAL = ["Cool white."] * 30 + ["Make it blue."] * 30 + ["Make it cool white.", "Call it blue."]


@pytest.fixture(scope="module")
def prior(tmp_path_factory):
    tokenizer = Tokenizer(models.WordLevel({word: n for n, word in enumerate(WORDS)}, "!"))
    tokenizer.pre_tokenizer = pre_tokenizers.Whitespace()
    tokenizer.add_special_tokens([END])
    file = tmp_path_factory.mktemp("prior") / "prior.safetensors"
    file.write_bytes(packed_prior(USUAL, tokenizer))
    return Prior(file)


def found(prior, heard, most_tokens=10):
    """`heard` gives the chance of each sentence by its sound."""
    chances = {(*map(WORDS.index, [*text.split(), END]),): p for text, p in heard.items()}

    def mass(start):
        return sum(p for tokens, p in chances.items() if tokens[: len(start)] == start) + 1e-30

    def step(sentences):
        tokens = range(len(WORDS))
        rows = [[math.log(mass((*s, t)) / mass(s)) for t in tokens] for s in sentences]
        return np.array([tokens] * len(rows)), np.array(rows)

    paths = search(step, prior, end=WORDS.index(END), most_tokens=most_tokens)
    return [" ".join(WORDS[t] for t in path.tokens).removesuffix(END).strip() for path in paths]


@pytest.mark.parametrize("history", ["", "Make", "Make it", "Make it cool", "turnip white it"])
def test_the_chances_after_any_words_add_up_to_nearly_one(prior, history):
    words = [int(prior.folded[WORDS.index(word)]) for word in history.split()]
    every = np.unique(prior.folded[2:]).astype(np.int64)
    assert 0.65 < np.exp(prior.log_chances((START, *words), every)).sum() <= 1.01


def test_what_is_usual_wins_where_the_sound_is_doubtful(prior):
    assert found(prior, {"Call white .": 0.8, "Cool white .": 0.2}) == [
        "Cool white .",
        "Call white .",
    ]


def test_clear_sound_wins_however_unusual_its_words(prior):
    odd = "turnip turnip turnip turnip ."
    assert found(prior, {odd: 0.9999, "Cool white .": 0.0001})[0] == odd


def test_noise_is_not_made_into_a_request(prior):
    assert found(prior, {"": 0.99, "Cool white .": 0.01})[0] == ""


def test_a_search_that_never_ends_gives_what_it_has(prior):
    assert found(prior, {"blue " * 9: 1}, most_tokens=3) == ["blue blue blue"]
