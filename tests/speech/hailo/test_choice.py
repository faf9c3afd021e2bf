"""The rules by which `auto` gives a mode up, and tries it again."""

import pytest

from lampd.errors import Unavailable
from lampd.speech.hailo.choice import ModeChoice
from lampd.speech.hailo.files import NpuCatalogue
from lampd.speech.hailo.messages import Board, DeviceFault

BOARD = Board("HAILO10H", "5.2.0")
FAILURE = Unavailable("It broke.", "Mend it.")


@pytest.fixture
def now_s():
    return [0]


@pytest.fixture
def choice(tmp_path, now_s):
    catalogue = NpuCatalogue(whisper_model="whisper-base", mode="auto", cache=tmp_path, mirror=None)
    return ModeChoice(catalogue, lambda: now_s[0])


def fetched(files):
    for path in files.urls:
        path.parent.mkdir(parents=True, exist_ok=True)
        if not path.exists():
            path.touch()
    return files


@pytest.mark.parametrize(
    ("answers_between", "mode"), [(0, "speech2text"), (3, "speech2text"), (4, "encoder")]
)
def test_three_failures_in_ten_give_a_mode_up(choice, answers_between, mode):
    for _ in range(3):
        for _ in range(answers_between):
            choice.note_answer()
        choice.note_failure_in_use(choice.next(BOARD), FAILURE)
    assert choice.next(BOARD).mode == mode


def test_the_next_mode_starts_with_a_clean_record(choice):
    for _ in range(5):
        choice.note_failure_in_use(choice.next(BOARD), FAILURE)
    assert choice.next(BOARD).mode == "speech2text"


def test_faults_of_the_device_in_use_never_count(choice):
    for _ in range(5):
        choice.note_failure_in_use(choice.next(BOARD), DeviceFault("It is busy.", "Wait."))
        assert choice.next(BOARD).mode == "encoder"


def test_modes_are_tried_again_only_once_all_have_failed(choice):
    for mode in ("encoder", "speech2text", "full"):
        choice.start_over()
        files = choice.next(BOARD)
        assert files.mode == mode
        choice.reject(fetched(files), FAILURE)
    with pytest.raises(Unavailable, match=r"No mode.*encoder.*speech2text.*full.*Mend it"):
        choice.next(BOARD)
    choice.start_over()
    assert (choice.next(BOARD).mode, choice.passed_over()) == ("encoder", "")


def test_a_failed_download_waits_ten_minutes(choice, now_s):
    for _ in range(3):
        choice.reject(choice.next(BOARD), FAILURE)
    now_s[0] = 599
    choice.start_over()
    with pytest.raises(Unavailable):
        choice.next(BOARD)
    now_s[0] = 600
    choice.start_over()
    assert choice.next(BOARD).mode == "encoder"


def test_another_runtime_gets_every_mode_afresh(choice):
    choice.reject(choice.next(BOARD), FAILURE)
    assert choice.next(Board("HAILO10H", "5.3.0")).mode == "encoder"
