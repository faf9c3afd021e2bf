"""Formats the results as tables for a terminal."""

import textwrap
from collections.abc import Iterator

from lampd.bench.results import Results
from lampd.bench.suite import Cell, Estimate, Table

_NOTE_WIDTH = 100


def cell_text(cell: Cell) -> str:
    match cell:
        case None:
            return "–"
        case str():
            return cell
        case Estimate(value, low, high):
            return f"{cell_text(value)} ({cell_text(low)}–{cell_text(high)})"
    return f"{cell:,.0f}" if abs(cell) >= 1000 else f"{round(cell, 3):.4g}"


def is_numeric(table: Table, column: int) -> bool:
    return not all(isinstance(row[column], str) for row in table.rows if column < len(row))


def as_text(results: Results) -> str:
    tables = (*results.setting(), *results.whole.tables, *results.verdict())
    return "\n\n".join("\n".join(_lines(table)) for table in tables)


def _lines(table: Table) -> Iterator[str]:
    rows = [[*map(cell_text, row)] for row in (table.columns, *table.rows) if row]
    widths: dict[int, int] = {}
    for row in rows:
        widths |= {place: max(widths.get(place, 0), len(text)) for place, text in enumerate(row)}
    sides = {place: ">" if is_numeric(table, place) else "<" for place in widths}
    yield table.title
    for row in rows:
        yield "".join(f"  {text:{sides[i]}{widths[i]}}" for i, text in enumerate(row)).rstrip()
    yield from textwrap.wrap(table.note, _NOTE_WIDTH, initial_indent="  ", subsequent_indent="  ")
