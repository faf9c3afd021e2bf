"""A model that keeps its tables in its file must give what ONNX Runtime gives for the whole."""

import shutil

import numpy as np
import onnxruntime
import pytest
from onnx import TensorProto, helper, numpy_helper, save
from tokenizers import Tokenizer, models

from lampd.inference import text_model
from lampd.inference.onnx_file import read_graph
from lampd.inference.text_model import TextModel, read_tokenizer

WORDS, WIDTH = 700, 300
TOKENS = np.array([[0, 699, 5, 5], [131, 2, 0, 400]])


@pytest.fixture
def file(tmp_path):
    random = np.random.default_rng(0)
    tensors = {
        "table": random.integers(-127, 127, (WORDS, WIDTH), np.int8),
        "scales": random.random((WORDS, 1), np.float32),
        "matrix": random.integers(-64, 64, (WIDTH, WIDTH), np.int8),
        "step": random.random(WIDTH, np.float32),
    }
    nodes = [
        helper.make_node("Gather", ["table", "tokens"], ["steps"]),
        helper.make_node("Gather", ["scales", "tokens"], ["scale"]),
        helper.make_node("Cast", ["steps"], ["wide"], to=TensorProto.FLOAT),
        helper.make_node("Mul", ["wide", "scale"], ["rows"]),
        helper.make_node(
            "DynamicQuantizeMatMul", ["rows", "matrix", "step"], ["out"], domain="com.microsoft"
        ),
    ]
    graph = helper.make_graph(
        nodes,
        "test",
        [helper.make_tensor_value_info("tokens", TensorProto.INT64, ["texts", "length"])],
        [helper.make_tensor_value_info("out", TensorProto.FLOAT, None)],
        [numpy_helper.from_array(values, name) for name, values in tensors.items()],
    )
    versions = [helper.make_opsetid("", 17), helper.make_opsetid("com.microsoft", 1)]
    save(helper.make_model(graph, ir_version=8, opset_imports=versions), tmp_path / "model.onnx")
    return tmp_path / "model.onnx"


def whole(file):
    return onnxruntime.InferenceSession(file.read_bytes()).run(None, {"tokens": TOKENS})[0]


@pytest.mark.parametrize("vocabulary_size", [WORDS, WORDS - 1], ids=["tables", "none found"])
def test_it_gives_the_same_numbers_as_the_whole_model(file, vocabulary_size):
    assert (TextModel(file, "tokens", vocabulary_size).run(TOKENS)[0] == whole(file)).all()


def test_the_tables_and_the_weights_stay_in_the_file(file):
    graph, tables = read_graph(file, WORDS)
    assert [table.name for table in tables] == ["table", "scales"]
    assert len(graph) < 3000


def test_it_follows_a_link_and_outlasts_its_file(file, tmp_path):
    link = tmp_path / "snapshot" / "linked.onnx"
    link.parent.mkdir()
    link.symlink_to(file)
    model, expected = TextModel(link, "tokens", WORDS), whole(file)
    shutil.rmtree(tmp_path)
    assert (model.run(TOKENS)[0] == expected).all()


@pytest.mark.parametrize("kept", [1, 1000, -40])
def test_a_file_that_is_cut_short_is_refused(file, kept):
    file.write_bytes(file.read_bytes()[:kept])
    with pytest.raises(ValueError, match="cut short"):
        TextModel(file, "tokens", WORDS)


def test_files_that_tokenize_alike_share_one_tokenizer(tmp_path, monkeypatch):
    monkeypatch.setattr(text_model, "_tokenizers", {})
    for name, word in (("plain", "red"), ("padded", "red"), ("other", "blue")):
        tokenizer = Tokenizer(models.WordLevel({"?": 0, word: 1}, "?"))
        if name == "padded":
            tokenizer.enable_padding(length=8)
        tokenizer.save(str(tmp_path / name), pretty=name == "plain")
    padded, plain, other = (read_tokenizer(tmp_path / n) for n in ("padded", "plain", "other"))
    assert padded is plain
    assert (plain.encode("red").ids, other.encode("red").ids) == ([1], [0])
