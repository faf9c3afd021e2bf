import pytest

from lampd.daemon.assembly import MODELS
from lampd.looks.sounds.distance import SoundDistance
from lampd.looks.sounds.pronouncing import Pronouncer
from lampd.looks.wording import read_yaml

TABLE = read_yaml(MODELS / "wording" / "sounds.yaml")


@pytest.fixture(scope="module")
def pronouncer():
    return Pronouncer(MODELS / "wording" / "pronunciations.txt.gz", TABLE["spelling"])


@pytest.fixture
def apart(pronouncer):
    distance = SoundDistance(TABLE)

    def between(*words):
        first, second = (distance.spoken([pronouncer.sounds(word)]) for word in words)
        return distance.near(first, second, [99])[0][2]

    return between


def test_the_dictionary_is_searched_to_both_ends(pronouncer):
    assert all(map(pronouncer.is_word, ["a", "lamp", "lamps", "zywicki"]))
    assert not any(map(pronouncer.is_word, ["aaaaa", "lampd", "zzzz", "é"]))


@pytest.mark.parametrize(
    ("made_up", "real"), [("phlame", "flame"), ("shyning", "shining"), ("grean", "green")]
)
def test_a_made_up_word_is_said_as_it_is_spelt(pronouncer, made_up, real):
    assert not pronouncer.is_word(made_up)
    assert pronouncer.sounds(made_up) == pronouncer.sounds(real)


def test_voicing_and_vowels_count_for_less_than_other_sounds(apart):
    assert apart("night", "knight") == pytest.approx(0, abs=1e-5)
    assert 0 < apart("dim", "tim") < apart("dim", "kim") < apart("dim", "rim")
    assert apart("dim", "dumb") < apart("dim", "dish")


def test_a_sound_costs_the_same_to_add_as_to_lose(apart):
    assert apart("lime", "slime") == pytest.approx(apart("slime", "lime"))
    assert apart("lime", "slime") < apart("lime", "slimes")
