"""``lampd bench``."""

from argparse import Namespace
from collections.abc import Mapping

from lampd.bench.machine import describe_machine
from lampd.bench.running import run_suites
from lampd.bench.suite import Options
from lampd.cli.common import present, settings_for


def _table(title: str, rows: Mapping[str, object]) -> list[str]:
    if not rows:
        return []
    width = max(map(len, rows))
    return [title, *(f"  {name:{width}}  {value}" for name, value in rows.items())]


def bench(args: Namespace) -> None:
    findings = run_suites(
        args.suites,
        Options(
            settings=settings_for(args),
            clips=args.clips,
            models=tuple(args.models),
            quick=args.quick,
        ),
    )
    machine = describe_machine()
    present(
        args,
        {
            "machine": {**machine, "models": findings.models},
            "figures": findings.figures,
            "skipped": findings.skipped,
        },
        *_table("Machine", machine),
        *_table("Models", findings.models),
        *_table("Figures", {name: f"{value:8g}" for name, value in findings.figures.items()}),
        *_table("Skipped", findings.skipped),
    )
