"""The scenes in models/scenes, and the command that shows them."""

import json
import re
from collections import Counter, defaultdict
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from lampd.cli import main
from lampd.daemon.assembly import build_scenes
from lampd.light.effects import EFFECTS
from lampd.light.frame import AMBIENT, GRID
from lampd.light.preview import preview
from lampd.light.program import read_program
from lampd.looks.describe.colors import ColorNames
from lampd.looks.sounds import sounds_of
from lampd.looks.wording import read_yaml, written_out
from lampd.words import request_words

MODELS = Path(__file__).parents[2] / "models"
GROUPS = {"moods", "nature", "weather", "times", "activities", "holidays", "places", "fun", "music"}
MOMENTS_MS = (700, 1_900, 4_300, 7_100, 12_700, 29_000, 47_000)


@pytest.fixture(scope="module")
def scenes():
    return list(build_scenes())


@pytest.fixture(scope="module")
def written():
    """The scenes as their files have them, by title."""
    return {
        title: scene
        for path in (MODELS / "scenes").glob("*.yaml")
        for title, scene in read_yaml(path).items()
    }


@pytest.fixture(scope="module")
def owners(written):
    """The titles that each wording of a name belongs to."""
    titles = defaultdict(set)
    for title, scene in written.items():
        for words in written_out(scene["names"], {}):
            titles[" ".join(words)].add(title)
    return dict(titles)


@pytest.fixture(scope="module")
def frames(scenes):
    return {scene.name: np.array(list(preview(scene.program, MOMENTS_MS))) for scene in scenes}


@pytest.fixture
def command(capsys):
    def run(*arguments):
        status = main(["scenes", *map(str, arguments)])
        return status, *capsys.readouterr()

    return run


def effect_of(step):
    return step.split()[0]


def test_there_are_hundreds_of_scenes_and_plenty_in_every_group(scenes):
    sizes = Counter(scene.group for scene in scenes)
    assert len(scenes) >= 200
    assert set(sizes) == GROUPS
    assert min(sizes.values()) >= 15


def test_no_title_is_written_twice(scenes):
    # YAML would keep the later of two equal keys, and say nothing.
    text = "".join(path.read_text() for path in (MODELS / "scenes").glob("*.yaml"))
    titles = re.findall(r"^(\w.*):$", text, re.MULTILINE)
    assert sorted(titles) == sorted({scene.name for scene in scenes})


def test_every_scene_has_several_names_and_cues(written):
    for title, scene in written.items():
        assert 3 <= len(scene["names"]) <= 8, title
        assert 6 <= len(scene["cues"]) <= 9, title
        assert all(2 <= len(cue.split()) <= 9 for cue in scene["cues"]), title


def test_a_name_belongs_to_one_scene(owners):
    assert {name: titles for name, titles in owners.items() if len(titles) > 1} == {}


def test_a_cue_belongs_to_one_scene(written):
    uses = Counter(cue.casefold() for scene in written.values() for cue in scene["cues"])
    assert [cue for cue, count in uses.items() if count > 1] == []


def test_names_are_plain_words(owners):
    assert [name for name in owners if not re.fullmatch(r"[a-z0-9 ]+", name)] == []


def test_a_listed_title_is_one_of_its_scenes_names(written, owners):
    for title in written:
        assert owners.get(title.lower().replace("'", "").replace("-", " ")) == {title}


def test_every_name_finds_its_scene(owners):
    # Stricter than being unique: "night light" and "nightlight" are one name to the reader.
    scenes = build_scenes()
    assert {name: {scenes.find(request_words(name)).name} for name in owners} == owners


def test_no_name_is_a_colour(owners):
    colors = ColorNames(MODELS / "wording" / "colors.yaml", sounds_of(MODELS / "wording"))
    # "Hot chocolate" reads as a tone and a colour, but nobody means that.
    assert {name for name in owners if colors.named(request_words(name))} <= {"hot chocolate"}


# The name "equalizer" belongs to the bars that follow real music.
@pytest.mark.parametrize("effect", [*(name for name in EFFECTS if name != "equalizer"), "rainbow"])
def test_every_effect_is_shown_by_the_scene_that_has_its_name(written, owners, effect):
    # "Twinkle" adds sparkles, and "sunrise" must not begin in the dark.
    (title,) = owners[{"twinkle": "twinkle lights", "sunrise": "slow dawn"}.get(effect, effect)]
    assert effect_of(written[title]["steps"][0]) == effect


def test_every_scene_lights_the_grid_and_the_ring_at_every_moment(frames):
    def dimmest(shown, part):
        return shown[:, part].max(axis=(1, 2)).min()

    dark = [
        title
        for title, shown in frames.items()
        if dimmest(shown, GRID) < 24 or dimmest(shown, AMBIENT) < 16
    ]
    assert dark == []


@pytest.mark.parametrize("title", ["Reading", "Focus", "Study", "Work", "Cooking", "Crafts"])
def test_light_for_close_work_is_bright_and_still(frames, title):
    assert frames[title].mean() > 200
    assert np.ptp(frames[title], axis=0).max() == 0


@pytest.mark.parametrize("title", ["Night light", "Sleepy", "Bedtime"])
def test_light_for_the_night_is_dim_and_has_little_blue(frames, title):
    assert frames[title].mean() < 70
    assert frames[title][..., 2].mean() < 20


def test_no_two_scenes_look_the_same(frames):
    titles = list(frames)
    shown = np.array([each.reshape(-1, 3).T for each in frames.values()], dtype=np.int16)
    alike = []
    for index, title in enumerate(titles):
        # For each LED, the channel that differs most, out of 255.
        apart = np.abs(shown[:index] - shown[index]).max(axis=1).mean(axis=1)
        alike += [(titles[other], title) for other in np.flatnonzero(apart < 15)]
    assert alike == []


def test_the_list_has_every_title_under_its_group(command, scenes):
    status, out, _ = command()
    listed = {}
    for paragraph in out.split("\n\n"):
        heading, titles = paragraph.split("\n", 1)
        listed |= dict.fromkeys(re.split(r",\s+", titles.strip()), heading.split()[0])
    assert status == 0
    assert listed == {scene.name: scene.group for scene in scenes}


def test_the_json_has_programs_that_can_be_read_back(command, scenes):
    listed = json.loads(command("--json")[1])
    assert [entry["name"] for entry in listed] == [scene.name for scene in scenes]
    for entry, scene in zip(listed, scenes, strict=True):
        assert set(entry) == {"name", "group", "names", "program"}
        assert read_program(entry["program"]).to_dict() == scene.program.to_dict()
    assert "bonfire" in next(entry for entry in listed if entry["name"] == "Campfire")["names"]


def test_one_group_can_be_listed(command):
    assert {entry["group"] for entry in json.loads(command("Weather", "--json")[1])} == {"weather"}


def test_the_sheet_has_room_for_every_scene(command, scenes, tmp_path):
    path = tmp_path / "all.png"
    assert command("--sheet", path) == (0, f"Wrote {len(scenes)} scenes to {path}\n", "")
    with Image.open(path) as sheet:
        assert sheet.format == "PNG"
        lit = np.asarray(sheet).max(axis=2) > 40
    assert lit.sum() > len(scenes) * 5_000


def test_the_sheet_can_be_a_jpeg_of_one_group(command, tmp_path):
    path = tmp_path / "times.JPG"
    status, out, _ = command("times", "--sheet", path, "--json")
    assert status == 0
    assert "Sunrise" in [entry["name"] for entry in json.loads(out)]
    with Image.open(path) as sheet:
        assert sheet.format == "JPEG"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--sheet", "sheet.bmp"], ".png or .jpg"),
        (["--sheet", "sheet"], ".png or .jpg"),
        (["--sheet", "nonesuch/sheet.png"], "Cannot write nonesuch/sheet.png"),
        (["nonesuch"], "weather"),
        (["nonesuch", "--sheet", "sheet.png"], "no group"),
    ],
)
def test_a_failure_is_one_line_and_leaves_no_file(command, tmp_path, monkeypatch, arguments, cause):
    monkeypatch.chdir(tmp_path)
    status, out, err = command(*arguments)
    assert (status, out) == (1, "")
    assert cause in err
    assert len(err.splitlines()) == 1
    assert not list(tmp_path.glob("sheet*"))
