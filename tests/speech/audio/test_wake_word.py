import json
import shutil
from pathlib import Path

import numpy as np
import pymicro_wakeword
import pytest

from lampd.errors import Unavailable
from lampd.speech.audio.chunks import ChunkAnalyser
from lampd.speech.audio.samples import read_audio
from lampd.speech.audio.wake_word import check_wake_word
from tests.support.voice import encode


@pytest.fixture
def own_model(tmp_path):
    for file in (Path(pymicro_wakeword.__file__).parent / "models").glob("alexa.*"):
        shutil.copy(file, tmp_path)
    return tmp_path / "alexa.json"


async def test_an_owners_model_wakes_to_its_word_and_to_no_other(own_model, voice):
    await check_wake_word(str(own_model))
    for text, wakes in (("Alexa.", True), ("Hey Jarvis.", False)):
        sound = np.pad(read_audio(encode(voice.say(text))), 32_000)
        assert any(chunk.wakes for chunk in ChunkAnalyser(str(own_model)).hear(sound)) == wakes


@pytest.mark.parametrize("name", ["Hey Mycroft", "OK Nabu", "okay-nabu"])
def test_a_built_in_one_is_named_as_it_is_said(name):
    assert ChunkAnalyser(name).wake_phrase in ("Hey Mycroft", "Okay Nabu")


@pytest.mark.parametrize("fault", ["weights", "key", "absent"])
async def test_a_broken_model_is_told_and_crashes_nothing(own_model, fault):
    if fault == "weights":
        own_model.with_suffix(".tflite").write_bytes(b"not a model")
    elif fault == "key":
        own_model.write_text(json.dumps({"model": "alexa.tflite"}))
    else:
        own_model.unlink()
    with pytest.raises(Unavailable, match="LAMPD_WAKE_WORD"):
        await check_wake_word(str(own_model))
