import pytest

from lampd.errors import BadInput
from lampd.looks.scenes import Scenes

CLEAN = 'Den:\n  steps: ["fire #200 #f70"]\n  names: [The Snug]\n'


@pytest.mark.parametrize(
    "saved",
    [CLEAN.encode("utf-8-sig"), CLEAN.encode("utf-16"), CLEAN.replace("\n", "\r\n\r\n").encode()],
)
def test_a_file_as_editors_save_it(tmp_path, saved):
    (tmp_path / "own.yaml").write_bytes(saved)
    (tmp_path / "empty.yaml").touch()
    scene = Scenes(tmp_path).find(["the", "snug"])
    assert scene.program.steps[0].command.params.palette == ("#220000", "#ff7700")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Den:\n  steps: [fire\n", "own.yaml is not valid YAML.*line"),
        ("Den:\n  step: [fire]\n", "Den.steps"),
    ],
)
def test_a_broken_file_is_named(tmp_path, text, cause):
    (tmp_path / "own.yaml").write_text(text)
    with pytest.raises(BadInput, match=cause):
        Scenes(tmp_path)
