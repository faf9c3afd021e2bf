import pytest

import lampd
from lampd.daemon.assembly import build_rules
from lampd.files import MODELS
from lampd.training.corpus import read_corpus

MOODS = (
    "calm peaceful cozy warm romantic energetic relaxing chill mellow serene soothing dreamy "
    "lively intense spooky festive cheerful"
)


def classify(text):
    return tuple(lampd.classify(text, after=["a stormy sea"]))


@pytest.mark.parametrize("text", ["slower", "make it warmer", "make it cozy"])
def test_with_no_conversation_everything_is_new(text):
    assert tuple(lampd.classify(text)) == ("NEW", "history")


@pytest.mark.parametrize(
    "text",
    [f"make it {mood}" for mood in MOODS.split()]
    + [
        "Make it COSY!",
        "could you make it feel really calm in here",
        "now make it nice and spooky",
    ],
)
def test_make_it_and_a_mood_is_new(text):
    assert classify(text) == ("NEW", "mood")


@pytest.mark.parametrize(
    "text",
    [
        "slower",
        "more",
        "less",
        "same but in green",
        "can you speed it up",
        "make it warmer",
        "make it calmer",
        "make it less intense",
        "make it a bit more romantic",
        "make it not so intense",
        "make it slower but keep it cozy",
        "make it red",
        "make it look more blue",
        "Um, a little faster, please.",
        "Nice, but could you slow it down?",
        "that’s way too fast",
        "less purple",
        "make it calm down",
        "make it warm white",
        "would you mind making it slower",
        "and add a moon",
        "change the blue to green",
        "move it up a bit",
        "the foam should be whiter",
        "make the waves bigger",
        "(coughs) Brighter!",
    ],
)
def test_a_signal_in_its_role_is_a_followup(text):
    assert classify(text) == ("FOLLOWUP", "keyword")


@pytest.mark.parametrize(
    "text",
    [
        "an endless ocean",
        "a slower pace of life",
        "a sycamore in autumn",
        "faster than light",
        "darker woods of the north",
        "the road less travelled",
        "a sky that slowly gets brighter",
        "draw a lighter",
        "moreish strawberries",
        "I feel calm",
        "not quite",
        "just a touch",
        "perfect but the blue",
    ],
)
def test_all_else_is_left_to_the_models(text):
    assert build_rules().match(text) is None


@pytest.mark.parametrize("text", ["keep it just the way it is", "make it elegant"])
def test_a_weak_signal_gives_way_to_the_distilled_model(text):
    assert build_rules().match(text) == ("FOLLOWUP", "keyword", True)
    assert classify(text)[0] == "NEW"


def test_the_other_signals_are_nearly_always_right():
    rules = build_rules()
    lines = read_corpus(*(MODELS / "corpus" / "intent").glob("*.jsonl"))
    matches = ((rules.match(line.text), line.label) for line in lines)
    right = [match.intent == label for match, label in matches if match and not match.is_weak]
    assert len(right) > 500
    assert sum(right) / len(right) > 0.95


@pytest.mark.parametrize(
    ("text", "intent"),
    [
        ("turn it off", "NEW"),
        ("make it go off", "NEW"),
        ("thanks, that's lovely", "NEW"),
        ("fifty percent", "FOLLOWUP"),
        ("can you show a key", "NEW"),
        ("make it look like embers", "NEW"),
        ("make it a jungle", "NEW"),
        ("make it rain", "NEW"),
        ("a timer for five minutes", "NEW"),
        ("almost there", "FOLLOWUP"),
        ("close, keep going", "FOLLOWUP"),
        ("hmm, try again", "FOLLOWUP"),
    ],
)
def test_a_request_understood_in_full_settles_its_intent(text, intent):
    assert classify(text) == (intent, "understood")
