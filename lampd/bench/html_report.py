"""Formats the results as one HTML file with charts. It has no script, and loads nothing."""

from collections.abc import Iterable, Iterator
from html import escape
from pathlib import Path

from lampd.bench.results import Results
from lampd.bench.suite import Cell, Estimate, Table
from lampd.bench.text_report import cell_text, is_numeric

_STYLE = Path(__file__).with_name("html_report.css")
_SERIES_COLORS = 6


def as_html(results: Results) -> Iterator[str]:
    title = escape(f"lampd bench on {results.machine['hardware']}")
    yield (
        '<!doctype html><html lang="en"><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f'<link rel="icon" href="data:,"><title>{title}</title>'
        f"<style>{_STYLE.read_text(encoding='utf-8')}</style>"
        f"<main><h1>{title}</h1><p>{results.started:%Y-%m-%d %H:%M}</p>"
    )
    yield from _section("Summary", [*results.setting(), *results.verdict()])
    for name, findings in results.suites.items():
        if findings.tables:
            yield from _section(name.capitalize(), findings.tables)
    if figures := results.whole.figures:
        yield "<details><summary>Every figure, by its name in the JSON file</summary>"
        yield from _table(Table("", (), [*figures.items()]))
        yield "</details>"
    yield "</main></html>\n"


def _section(heading: str, tables: Iterable[Table]) -> Iterator[str]:
    yield f"<h2>{escape(heading)}</h2>"
    for table in tables:
        yield f"<section><h3>{escape(table.title)}</h3>"
        yield from _chart(table)
        yield from _table(table)
        yield f"<p>{escape(table.note)}</p></section>\n" if table.note else "</section>\n"


def _table(table: Table) -> Iterator[str]:
    def row_of(tag: str, cells: Iterable[Cell]) -> Iterator[str]:
        yield "<tr>"
        for place, cell in enumerate(cells):
            kind = ' class="number"' if is_numeric(table, place) else ""
            yield f"<{tag}{kind}>{escape(cell_text(cell))}</{tag}>"

    yield '<div class="table" tabindex="0"><table>'
    if table.columns:
        yield from row_of("th", table.columns)
    for row in table.rows:
        yield from row_of("td", row)
    yield "</table></div>"


def _chart(table: Table) -> Iterator[str]:
    """Draws a group of bars for each row, from zero, with whiskers for confidence intervals."""
    places = [place for place, heading in enumerate(table.columns) if heading in table.chart]
    groups = [
        (cell_text(row[0]), bars)
        for row in table.rows
        if (bars := [(n, row[p], span) for n, p in enumerate(places) if (span := _span(row[p]))])
    ]
    ends = [0, *(end for _, bars in groups for *_, span in bars for end in (span.low, span.high))]
    least, width = min(ends), max(ends) - min(ends) or 1
    if not groups:
        return

    def at(value: float) -> float:
        return round(100 * (value - least) / width, 2)

    yield "<figure><figcaption>"
    for series, place in enumerate(places):
        yield f'<span class="s{series % _SERIES_COLORS}">{escape(table.columns[place])}</span>'
    yield '</figcaption><div class="chart">'
    for name, bars in groups:
        yield f"<span>{escape(name)}</span><div>"
        for series, cell, span in bars:
            left, right = sorted((at(0), at(span.value)))
            yield (
                f'<svg class="s{series % _SERIES_COLORS}">'
                f'<rect x="{left}%" width="{right - left:.2f}%" height="100%" rx="2"/>'
                f'<line x1="{at(span.low)}%" x2="{at(span.high)}%" y1="50%" y2="50%"/>'
                f'<text x="{max(right, at(span.high))}%" dx="6" y="50%">'
                f"{cell_text(cell.value if isinstance(cell, Estimate) else cell)}</text></svg>"
            )
        yield "</div>"
    yield "</div></figure>"


def _span(cell: Cell) -> Estimate | None:
    if cell is None or isinstance(cell, str):
        return None
    return cell if isinstance(cell, Estimate) else Estimate(cell, cell, cell)
