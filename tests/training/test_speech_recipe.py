"""What Whisper is tuned on, which needs no PyTorch, and the whole recipe at a tiny size."""

import importlib.util
import itertools
import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from lampd.bench.clips import WITH_WAKE_WORD, spoken_clips
from lampd.speech.audio.samples import RATE_HZ
from lampd.training.speech import rooms
from lampd.training.speech.recordings import Recording
from lampd.training.speech.sentences import WORDNET, Sentences
from lampd.words import plain_words
from tests.support.parts import missing, program

TINY_RUN = """
import functools, sys
from pathlib import Path
from lampd.training.speech import evaluation, network, prior, recipe, recordings, rooms, voices

recordings._CLIPS_A_FILE, recipe._CLIPS_A_ROUND, evaluation._NOISES = 8, 24, 2
rooms._NOISES_A_SHARE = rooms._BABBLES = 1
prior._SENTENCES = 200
work, stop_after = Path(sys.argv[1]), int(sys.argv[2])
save = network.Network.save

def save_and_stop(self, path, rounds_done):
    save(self, path, rounds_done)
    if rounds_done == stop_after:
        sys.exit()

network.Network.save = save_and_stop
flite = functools.partial(voices.flite, "awb")
trained, held = (recordings.Source(f"flite-{n}", flite, files=1, share=n) for n in (1, 0))
run = recipe.Recipe(work=work, out=work / "adapters", rounds=2)
recordings.record([trained, held], run.recordings, run.seed)
recipe.train(run, [trained])
if stop_after < 0:
    print(*evaluation.evaluate(run, [held]), sep="\\n")
"""


@pytest.fixture(scope="module")
def draw():
    if not WORDNET.is_dir():
        missing("WordNet")
    sentences = Sentences()

    def draw(count, seed="a", held_out=False):
        drawn = sentences.drawn(seed, words=range(1, 14), held_out=held_out)
        return [*itertools.islice(drawn, count)]

    return draw


def several_words(texts):
    requests = (plain_words(text.removeprefix("Hey Jarvis")) for text in texts)
    return {" ".join(words) for words in requests if len(words) > 1}


@pytest.mark.slow
def test_the_benchs_sentences_and_the_held_out_ones_are_never_trained_on(draw):
    trained = several_words(sentence.written for sentence in draw(30_000))
    held_out = several_words(s.written for s in draw(300, held_out=True) if "," not in s.written)
    assert trained.isdisjoint(several_words(c.text for c in spoken_clips()))
    assert trained.isdisjoint(several_words(c.text for c in spoken_clips(WITH_WAKE_WORD)))
    assert trained & held_out <= {"okay nabu", "hey mycroft"}


@pytest.mark.slow
def test_a_transcript_is_what_is_said_without_its_fillers(draw):
    drawn = draw(1000)
    assert drawn == draw(1000) != draw(1000, seed="b")
    for spoken, written in drawn:
        assert [w for w in plain_words(spoken) if w not in ("um", "uh", "er")] == plain_words(
            written
        )


def test_a_home_puts_its_noise_as_far_under_the_speech_as_is_asked(monkeypatch):
    for name in ("_NOISES_A_SHARE", "_BABBLES"):
        monkeypatch.setattr(rooms, name, 1)
    monkeypatch.setattr(rooms, "_recorded", lambda sound, random: sound)
    speech = np.random.default_rng(0).normal(0, 3000, 3 * RATE_HZ).astype(np.int16)
    homes = rooms.Homes([Recording(speech, "")], np.random.default_rng(0))
    levels_db = []
    for seed in range(20):
        clean, noisy = (homes.heard(speech, np.random.default_rng(seed), db) for db in (200, 10))
        levels_db.append(10 * np.log10(np.sum(clean**2) / np.sum((noisy - clean) ** 2)))
    assert np.median(levels_db) == pytest.approx(9, abs=1.5)  # the noise fills the margins too


@pytest.mark.slow
def test_a_run_that_is_stopped_goes_on_to_the_same_adapters(whisper, tmp_path):
    torch = Path(sys.prefix, "torch")  # where `make` puts it
    if not (torch.is_dir() or importlib.util.find_spec("torch")) or not WORDNET.is_dir():
        missing("PyTorch and WordNet")
    program("flite")
    path = os.pathsep.join(filter(None, [os.environ.get("PYTHONPATH"), str(torch)]))

    def run(work, stop_after):
        command = [sys.executable, "-c", TINY_RUN, tmp_path / work, str(stop_after)]
        return subprocess.check_output(command, env=os.environ | {"PYTHONPATH": path}, text=True)

    assert "20 dB over the noise" in run("whole", -1)
    run("broken", 1)
    assert not (tmp_path / "broken" / "adapters").exists()
    assert run("broken", 0).startswith("Round 2 of 2")
    whole, broken = ((tmp_path / work / "adapters").read_bytes() for work in ("whole", "broken"))
    assert whole == broken
