"""Holds a run's results, turns them into JSON and tables, and compares them with an earlier run."""

import json
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from pydantic import BaseModel, FiniteFloat, ValidationError

from lampd.bench.aims import beside_aims
from lampd.bench.suite import Findings, Table
from lampd.errors import BadInput, describe_invalid

CHANGE = "Change, %"


class Earlier(BaseModel):
    machine: dict[str, Any] = {}
    figures: dict[str, FiniteFloat]


def read_earlier(data: bytes, name: str) -> Earlier:
    try:
        return Earlier.model_validate(json.loads(data))
    except (ValueError, RecursionError) as error:
        problem = describe_invalid(error.errors()) if isinstance(error, ValidationError) else error
        raise BadInput(f"{name} is not the JSON that `lampd bench` writes ({problem}).") from error


@dataclass
class Results:
    machine: Mapping[str, str | float]
    earlier: Earlier | None = None
    suites: dict[str, Findings] = field(default_factory=dict)
    started: datetime = field(default_factory=datetime.now)

    @property
    def whole(self) -> Findings:
        whole = Findings()
        for findings in self.suites.values():
            whole.add(findings)
        return whole

    def to_json(self) -> dict[str, Any]:
        whole = self.whole
        result = {
            "machine": {**self.machine, "models": whole.models},
            "figures": whole.figures,
            "skipped": whole.skipped,
        }
        if self.earlier:
            result["changes"] = {
                name: {"old": old, "new": new, "percent": percent}
                for name, old, new, percent in self._changes(self.earlier)
            }
        return result

    def setting(self) -> list[Table]:
        """Returns the tables that name the machine and the models."""
        return _non_empty(
            Table("Machine", (), [(name, str(value)) for name, value in self.machine.items()]),
            Table("Models", (), [*self.whole.models.items()]),
        )

    def verdict(self) -> list[Table]:
        whole = self.whole
        return _non_empty(
            beside_aims(whole.figures),
            *(self._comparison(self.earlier) if self.earlier else ()),
            Table("Skipped", (), [*whole.skipped.items()]),
        )

    def _changes(
        self, earlier: Earlier
    ) -> Iterator[tuple[str, float | None, float | None, float | None]]:
        """Compares the figures of the suites that ran. One that a run lacks is None there."""
        figures = self.whole.figures
        for name in figures | earlier.figures:
            if name in figures or name.partition(".")[0] in self.suites:
                old, new, percent = earlier.figures.get(name), figures.get(name), None
                if old is not None and new is not None and (old or not new):
                    percent = round(100 * (new - old) / abs(old or 1), 1)
                yield name, old, new, percent

    def _comparison(self, earlier: Earlier) -> Iterator[Table]:
        yield Table(
            "Changes",
            ("Figure", "Earlier", "Now", CHANGE),
            [*self._changes(earlier)],
            chart=[CHANGE],
        )
        models = earlier.machine.get("models")
        then = earlier.machine | (models if isinstance(models, dict) else {})
        now = {**self.machine, **self.whole.models}
        yield Table(
            "What else differs",
            ("Part", "Earlier", "Now"),
            [
                (k, str(then[k]), str(value))
                for k, value in now.items()
                if then.get(k, value) != value
            ],
        )


def _non_empty(*tables: Table) -> list[Table]:
    return [table for table in tables if table.rows]
