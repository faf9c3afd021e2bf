"""Reading a file of scenes as it arrives."""

import itertools
import json
import tracemalloc
from types import SimpleNamespace
from unittest.mock import AsyncMock

import httpx
import psutil
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lampd.api.web.app import create_app
from lampd.daemon.health import Health
from lampd.errors import BadInput, TooLarge
from lampd.lamp import scene_file
from lampd.lamp.scene_file import SceneReader, exported


def scene(name, title="Title", colors=("#ff0000",), **more):
    steps = [{"id": "a", "command": {"type": "gradient", "colors": list(colors)}}]
    return {"name": name, "brightness": 40, "program": {"name": title, "steps": steps}, **more}


def read(chunks, saved=None, is_command=lambda words: False):
    reader = SceneReader(saved or {}, is_command)
    for chunk in chunks:
        reader.feed(chunk)
    return reader.finish()


def read_json(file, *more):
    return read([json.dumps(file).encode()], *more)


@given(st.text('"\\[]{}:, ü', min_size=1), st.integers(1, 40), st.sampled_from([None, 1]))
def test_any_text_survives_wherever_the_chunks_end(title, size, indent):
    scenes = [scene("den", title), scene("attic", title[::-1])]
    file = {"note": [{title: [{}]}], "Scenes": scenes, "more": {"scenes": [{}]}}
    text = json.dumps(file, indent=indent, ensure_ascii=False).encode("utf-8-sig")
    found = read(text[at : at + size] for at in range(0, len(text), size))
    assert json.loads(b"".join(exported(found)))["scenes"] == scenes


def test_a_file_that_is_cut_short_anywhere_is_refused():
    text = json.dumps({"scenes": [scene("den"), scene("attic")]}).encode()
    for length in range(len(text)):
        with pytest.raises(BadInput, match="not valid JSON"):
            read([text[:length]])


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("[DEN DEN]", "not valid JSON"),
        ("[DEN] [DEN]", "not valid JSON"),
        ('[DEN, {"name": NaN}]', "scenes.1 is not valid JSON"),
        ("[DEN, 5]", "scenes.1: expected a JSON object"),
        ("[[DEN]]", "scenes.0: expected a JSON object"),
        ('{"scenes": [DEN], "scenes": []}', "one array"),
        ('{"scenes": [{}], "lampd_scenes": 2}', "newer lampd"),
    ],
)
def test_a_fault_around_the_scenes_is_named(text, cause):
    with pytest.raises(BadInput, match=cause):
        read([text.replace("DEN", json.dumps(scene("den"))).encode()])


@pytest.mark.parametrize(
    ("first", "repeated"), [(b"", b" "), (b'[{"name": "', b"a"), (b"[", b"{},"), (b"", b"[")]
)
def test_an_endless_file_is_refused(first, repeated):
    with pytest.raises((BadInput, TooLarge), match=r"too large|at most 200|200 deep"):
        read(itertools.chain([first], itertools.repeat(repeated * 2**16, 300)))


def test_the_text_of_only_one_scene_is_held():
    def chunks():
        for number in range(40):
            text = json.dumps(scene(f"nook{number}", ignored=" " * 2**18))
            yield f"{',' if number else '['}{text}".encode()
        yield b"]"

    tracemalloc.start()
    try:
        assert len(read(chunks())) == 40
        assert tracemalloc.get_traced_memory()[1] < 4 * 2**20
    finally:
        tracemalloc.stop()


def test_a_scene_is_refused_if_its_export_would_be(monkeypatch):
    monkeypatch.setattr(scene_file, "MAX_SCENE_BYTES", 900)
    assert read_json([scene("den", colors=["red"] * 50)])
    with pytest.raises(TooLarge):
        read_json([scene("den", colors=["red"] * 100)])


def test_a_lamp_takes_its_own_scene_back_even_if_the_name_has_become_a_command():
    [saved] = read_json([scene("Book nook")])
    [again] = read(exported([saved]), {"booknook": saved}, lambda words: True)
    assert again.program is saved.program


@pytest.fixture
async def http(make_pipeline):
    pipeline = make_pipeline()
    transport = httpx.ASGITransport(create_app(pipeline, Health()))
    async with httpx.AsyncClient(transport=transport, base_url="http://localhost") as http:
        http.pipeline = pipeline
        yield http


async def test_a_large_file_is_refused_when_memory_runs_short(http, monkeypatch):
    monkeypatch.setattr(psutil, "virtual_memory", lambda: SimpleNamespace(available=2**27))
    large = await http.post("/saved/import", json=[scene("den", ignored=" " * 2**21)])
    assert (large.status_code, "memory" in large.text, len(http.pipeline.saved)) == (413, True, 0)
    assert (await http.post("/saved/import", json=[scene("den")])).is_success


@pytest.mark.parametrize(("size", "stored"), [(0, False), (2**21, True)])
async def test_only_a_large_file_waits_longer_for_the_disk(http, size, stored):
    http.pipeline.until_stored = AsyncMock(side_effect=[False, True])
    reply = await http.post("/saved/import", json=[scene("den", ignored=" " * size)])
    assert reply.json()["stored"] is stored
