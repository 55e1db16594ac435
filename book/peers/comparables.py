"""Companies in rows and ratios in columns, with the median and quartiles of each column."""

import os
from collections.abc import Iterable, Iterator, Sequence
from datetime import date
from html import escape
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ...engine.compiler.catalogue import Parameters
from ...engine.core.errors import RequestError
from ...engine.core.extras import require
from ...engine.core.peers import CLASSIFICATIONS
from ...engine.core.periods import parse_on, parse_period
from ...engine.evaluation.result import Result
from ...engine.text.lists import split_companies
from ...sources.store.atomic import save
from ..given_prices import Price
from ..render.comparability import short_name
from ..render.frames import csv_text
from ..render.grid import CellValue, ResultGrid, common, grouped, row_texts, row_title
from ..render.layout import undated_remarks
from ..render.text import aligned
from ..table import Table, make_table, split_names
from ..workspace import Workspace
from .columns import COUNTED, QUARTILES, ComparablesColumn, price_date
from .groups import listed_companies

if TYPE_CHECKING:
    import pandas

_LABELS = ("Left out", "No median", "As filed", "Assumed", "Note")  # in the order shown


class Comparables:
    """`results` holds every figure with its trace. A company with no value is left out of a column's statistics."""

    def __init__(self, results: Table) -> None:
        self.results = results
        self.columns = [ComparablesColumn.of(row.values()) for row in ResultGrid(results).rows]
        self.rows = [list(row) for row in zip(*(column.results for column in self.columns), strict=True)]

    def __getitem__(self, name: str) -> ComparablesColumn:
        for column in self.columns:
            if name in (column.name, column.results[0].title):
                return column
        shown = ", ".join(column.name for column in self.columns)
        raise RequestError(f'the comparables do not show "{str(name)[:80]}"', f"they show {shown}")

    @property
    def title(self) -> str:
        first = self.results[0]
        period = {"latest": "last fiscal year", "TTM": "last twelve months"}.get(str(first.asked), first.asked)
        return f"Comparables, {period}" + (f", valued on {first.on}" if first.on else "")

    @property
    def warnings(self) -> list[str]:
        return self.results.warnings

    def grid(self) -> tuple[list[list[str]], int]:
        """Two lines of headings, the companies and the statistics, and how many columns hold words."""
        labels = [*(title for title, _ in QUARTILES.values()), COUNTED]
        columns = [["Company", "", *(short_name(row[0].company) for row in self.rows), *labels]]
        dated = {"Period": [row[0].period.label for row in self.rows], "Ended": [r[0].period.end for r in self.rows]}
        dated |= {"Priced": days} if any(days := list(map(price_date, self.rows))) else {}
        columns += ([name, "", *(str(x or "") for x in cells), *[""] * len(labels)] for name, cells in dated.items())
        for column in self.columns:
            unit, points = column.results[0].unit, column.results[0].in_points
            below = (CellValue(each.status, each.number, unit, each.currency, points) for each in column.statistics)
            words, texts = row_texts([*column.results, *below])
            columns.append([column.name, words, *texts, str(column.counted)])
        return [list(line) for line in zip(*columns, strict=True)], 1 + len(dated)

    def remarks(self) -> list[tuple[str, str]]:
        """Labelled lines, with each remark made once."""
        everywhere = common(undated_remarks(result)[2] for result in self.results if result.inputs)
        places: dict[tuple[str, str], list[Result]] = {}
        for result in self.results:
            for label, text in _remarks(result):
                if text not in everywhere:
                    places.setdefault((label, text), []).append(result)
        lines = [(label, f"{self._where(results)}: {text}") for (label, text), results in places.items()]
        lines += (("No median", column.reason) for column in self.columns if column.reason and column.counted)
        lines += (("Note", note) for note in everywhere)
        lines.sort(key=lambda line: _LABELS.index(line[0]))
        sources = grouped((row[0] for row in self.rows), lambda result: result.source)
        listed = (f"{source}: {', '.join(short_name(each.company) for each in own)}" for source, own in sources.items())
        return [*lines, ("Source", "; ".join(listed)), *(("Warning", warning) for warning in self.warnings)]

    def _where(self, results: Sequence[Result]) -> str:
        companies = grouped(results, lambda result: short_name(result.company))
        by_names = grouped(companies, lambda name: tuple(result.name for result in companies[name]))
        return "; ".join(
            ", ".join(own) + ("" if len(names) == len(self.columns) > 1 else f" ({', '.join(names)})")
            for names, own in by_names.items()
        )

    def to_dict(self, *, inputs: bool = True) -> dict[str, Any]:
        """`figures` are results as `Result.to_dict` gives them, so that a saved copy can be verified."""
        return {
            "title": self.title,
            "figures": self.results.to_dicts(inputs=inputs),
            "statistics": [column.to_dict() for column in self.columns],
            "warnings": self.warnings,
        }

    def _flat(self) -> dict[str, list[Any]]:
        """By column. The statistics follow the companies, and have no ticker, period or dates."""
        firsts, blank = [row[0] for row in self.rows], [None] * len(QUARTILES)
        flat: dict[str, list[Any]] = {
            "company": [*(each.company.name for each in firsts), *(title for title, _ in QUARTILES.values())],
            "ticker": [*(each.company.ticker for each in firsts), *blank],
            "period": [*(each.period.label for each in firsts), *blank],
            "end": [*(each.period.end for each in firsts), *blank],
            "price_date": [*map(price_date, self.rows), *blank],
        }
        for column in self.columns:
            values = [*(each.trace.values[-1] for each in column.results), *column.statistics]
            name = f"{column.name}_value" if column.name in flat else column.name
            flat[name] = [value.number for value in values]
            if column.results[0].unit.dimension.money:
                flat[f"{column.name}_currency"] = [value.currency for value in values]
        return flat

    def to_csv(self, path: str | os.PathLike[str] | None = None) -> str:
        """With exact values. With a path, it is also saved there in a form that Excel reads."""
        flat = self._flat()
        return csv_text(flat, zip(*flat.values(), strict=True), path)

    def to_pandas(self) -> "pandas.DataFrame":
        """Indexed by company, with the statistics last. Values become floats, and NaN where there is none."""
        flat = self._flat()
        types = {name: "string" if name.endswith("_currency") else "float64" for name in flat}
        types |= dict.fromkeys(("company", "ticker", "period"), "string")
        types |= dict.fromkeys(("end", "price_date"), "datetime64[s]")
        return require("pandas", "pandas").DataFrame(flat).astype(types).set_index("company")

    def to_xlsx(self, path: str | os.PathLike[str] | None = None, *, title: str | None = None) -> bytes:
        """A workbook in which ratios, medians and quartiles are live formulas. With a path, it is also saved there."""
        from ..workbook.comparables import comparables_bytes

        content = comparables_bytes(title or self.title, self.columns, self.results)
        if path is not None:
            save(Path(path), content)
        return content

    def __repr__(self) -> str:
        return "\n".join([self.title, *filter(None, aligned(*self.grid())), "", *aligned(self.remarks(), left=2)])

    def _repr_html_(self) -> str:
        (headings, units, *body), left = self.grid()
        names = [*headings[:left], *(row_title(column.results) for column in self.columns)]

        def row(cells: Sequence[str], tag: str) -> str:
            sides = ("left" if place < left else "right" for place in range(len(cells)))
            texts = zip(sides, map(escape, cells), strict=True)
            return (
                "<tr>" + "".join(f'<{tag} style="text-align:{side}">{text}</{tag}>' for side, text in texts) + "</tr>"
            )

        head, rows = row(names, "th") + row(units, "th"), "".join(row(cells, "td") for cells in body)
        below = "<br>".join(f"<b>{escape(label)}</b> {escape(text)}" for label, text in self.remarks())
        table = f"<table><caption>{escape(self.title)}</caption><thead>{head}</thead><tbody>{rows}</tbody></table>"
        return f"{table}<p><small>{below}</small></p>"


def _remarks(result: Result) -> Iterator[tuple[str, str]]:
    reasons, assumptions, notes = undated_remarks(result)
    if reasons:
        yield "Left out", "; ".join(reasons)
    if result.as_filed:
        yield "As filed", result.as_filed.display
    yield from (("Assumed", assumption) for assumption in assumptions)
    yield from (("Note", note) for note in notes)


def make_comparables(
    workspace: Workspace,
    companies: str | Iterable[str],
    show: str | Iterable[str],
    period: str | int | None,
    on: date | str | None,
    as_of: date | str | None,
    price: Price,
    variant: str | None,
    params: Parameters | None,
    source: str | None,
) -> Comparables:
    if not split_names(show):
        raise RequestError("comparables need something to show", "name ratios, such as P/E,operating_margin")
    parse_period(period, parse_on(on))  # refuses a range, which a table would take
    for name in split_companies(companies):
        if name in CLASSIFICATIONS:
            remedy = "list the companies or name a saved group; a screen takes an industry"
            raise RequestError(f'"{name}" means the peers of one company, and comparables have none', remedy)
    groups = workspace.library.entries.peer_groups
    found = listed_companies(companies, groups, lambda text: workspace.company(text, source))
    if not found:
        raise RequestError("comparables need at least one company", "list tickers or names, or name a saved group")
    return Comparables(make_table(workspace, show, list(found), period, variant, as_of, params, source, price, on))
