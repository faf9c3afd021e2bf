"""The JSON file, the report, and comparing two runs."""

import json

import pytest

from lampd.bench import runner
from lampd.bench.suite import Findings, Table
from lampd.cli import main


@pytest.fixture
def bench(monkeypatch, capsys):
    """Runs `lampd bench render` with these findings in place of the suite's."""

    def run(parts, *flags, status=0):
        monkeypatch.setattr("lampd.bench.render.measure", lambda options: parts)
        assert main(["bench", "render", *flags]) == status
        return capsys.readouterr()

    return run


def figures(**values):
    return Findings(figures={f"render.{name}": value for name, value in values.items()})


def test_a_run_writes_its_figures_and_a_report_in_which_names_stay_text(bench, tmp_path):
    found = figures(cpu_percent=9)
    found.tables = [Table("Scenes", ("Scene", "Cost, ms"), [("<b>Fire", 2)], ["Cost, ms"])]
    assert "at most 6  NO" in bench(found).out
    report, written = sorted((tmp_path / "bench-results").iterdir())
    assert json.loads(written.read_text())["figures"] == {"render.cpu_percent": 9}
    assert json.loads(written.read_text())["machine"]["hardware"]
    html = report.read_text()
    assert "&lt;b&gt;Fire" in html
    assert "<b>" not in html
    assert "<rect" in html


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_compare_shows_what_changed_came_and_went(bench, tmp_path, encoding):
    old = tmp_path / "old.json"
    old.write_text(bench(figures(cpu_percent=4, gone=1), "--json").out, encoding=encoding)
    out = bench(figures(cpu_percent=5, new=2), "--json", "--compare", str(old)).out
    assert json.loads(out)["changes"] == {
        "render.cpu_percent": {"old": 4, "new": 5, "percent": 25},
        "render.new": {"old": None, "new": 2, "percent": None},
        "render.gone": {"old": 1, "new": None, "percent": None},
    }


@pytest.mark.parametrize("content", ["", "[]", '{"figures": {"a": "fast"}}'])
def test_a_wrong_earlier_file_is_refused_before_any_measuring(bench, tmp_path, content):
    (tmp_path / "old.json").write_text(content)
    told = bench(figures(cpu_percent=5), "--compare", "old.json", status=1).err
    assert "old.json is not the JSON that `lampd bench` writes" in told
    assert "Suite 1" not in told


def test_ctrl_c_keeps_what_was_measured(bench):
    def interrupted():
        yield figures(cpu_percent=5)
        raise KeyboardInterrupt

    result = json.loads(bench(interrupted(), "--json", status=130).out)
    assert result["figures"] == {"render.cpu_percent": 5}
    assert result["skipped"] == {"render": "The run was interrupted."}


def test_the_soak_runs_only_when_named():
    assert "soak" not in runner.chosen_suites([])
    assert runner.chosen_suites(["Soak, render", "soak"]) == ["soak", "render"]
