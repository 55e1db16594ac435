"""A statement or breakdown over several periods, as text, HTML, JSON and flat rows."""

import textwrap
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal
from typing import Any, Self

from msgspec import Struct, to_builtins
from msgspec.structs import replace

from ...engine.core.display import display, fixed
from ...engine.core.remarks import Remark
from ...engine.core.tabular import html_table
from ...engine.core.units import Unit
from ...engine.core.values import EXACT, Status, plain
from ...engine.text.printable import printable
from ...sources.comparatives.table import ComparedCell, ComparedRow, ComparedTable
from ..render.grid import STATUS_WORDS, common, grouped
from ..render.retrieval import decimals_needed, money_words, reading_scale, row_label
from ..render.text import GAP, aligned, width_of

DERIVED_MARK, WORKED_OUT_MARK = "*", "†"
_WIDEST_LABEL = 56
_DEEPEST = 6
_SUBJECTS_NAMED = 4
ABOUT_A_LINE = ("statement", "section", "role", "subtracted", "unit", "currency", "metric", "concept", "derived")


class PeriodView(Struct, frozen=True):
    """A column for each period and a row for each line. `rows` keep whole units, whatever the `scale` of display."""

    table: ComparedTable
    scale: Decimal = Decimal(1)

    @property
    def rows(self) -> list[ComparedRow]:
        return self.table.rows

    @property
    def periods(self) -> list[str]:
        return [column.period.label for column in self.table.columns]

    @property
    def title(self) -> str:
        return self.table.columns[0].title

    @property
    def heading(self) -> str:
        return f"{self.title}, {self.table.columns[0].company}"

    @property
    def reason(self) -> str | None:
        """Why there is nothing for any period."""
        reasons = dict.fromkeys(column.reason for column in self.table.columns if column.reason)
        return None if self.rows else "; ".join(reasons) or "no lines are reported"

    @property
    def currency(self) -> str | None:
        """That of all the amounts, if they have but one."""
        currencies = {cell.currency for row in self.rows for cell in row.cells if cell and cell.currency}
        return currencies.pop() if len(currencies) == 1 else None

    @property
    def money(self) -> str:
        return money_words(self.currency, self.scale)

    def in_reading_scale(self) -> Self:
        return replace(self, scale=reading_scale(self._amounts()))

    def only(self, rows: Sequence[ComparedRow]) -> Self:
        """The same with some of its rows, for one page."""
        return replace(self, table=replace(self.table, rows=list(rows)))

    def _amounts(self) -> list[Decimal]:
        money = (row for row in self.rows if row.line.unit is Unit.MONEY)
        return [cell.value for row in money for cell in row.cells if cell and cell.value]

    @property
    def decimals(self) -> int:
        """As many as the amounts of money need on this scale."""
        return decimals_needed(EXACT.divide(amount, self.scale) for amount in self._amounts())

    def label(self, row: ComparedRow) -> str:
        """With the unit, unless that is the table's money or the label says it."""
        line = row.line
        shares = money_words(None if "shares" in line.label.lower() else "shares", self.scale).replace(" ", ", ", 1)
        units = {Unit.MONEY_PER_SHARE: "per share", Unit.SHARES: shares}
        unit = line.detail if line.unit is Unit.COUNT else line.unit and units.get(line.unit)
        label = row_label(line)
        return f"{label} ({unit})" if unit and unit not in label.lower() else label

    def header(self) -> list[list[str]]:
        columns = self.table.columns
        lines = [self.periods, [str(column.period.end or "") for column in columns]]
        if self.currency is None and any(column.currency for column in columns):
            lines.append([column.currency or "" for column in columns])
        return [["", *line] for line in lines]

    def texts(self) -> list[list[str]]:
        """Each row's label and cells. A mark hangs to the right, so that digits stay in line."""
        decimals = self.decimals
        return [
            [
                "  " * min(row.line.depth, _DEEPEST) + printable(self.label(row)),
                *(self._shown(row, cell, decimals) + _mark(cell) for cell in row.cells),
            ]
            for row in self.rows
        ]

    def _shown(self, row: ComparedRow, cell: ComparedCell | None, decimals: int) -> str:
        if cell is None or cell.value is None:
            return STATUS_WORDS[Status.MISSING] if cell else ""
        match row.line.unit:
            case Unit.MONEY:
                return fixed(EXACT.divide(cell.value, self.scale), decimals)
            case Unit.SHARES:
                return fixed(EXACT.divide(cell.value, self.scale), 1 if self.scale > 1 else 0)
            case Unit.MONEY_PER_SHARE | Unit.PERCENT:
                return display(cell.value, Unit.PERCENT if row.line.unit is Unit.PERCENT else None)
            case _:
                return f"{cell.value:,f}"

    def blocks(self, width: int | None = None) -> Iterator[list[tuple[bool, str]]]:
        """Lines of text, each with whether it stands out. Columns that do not fit `width` go on in another block."""
        lines = [(True, [first, *(f"{text} " for text in cells)]) for first, *cells in self.header()]
        for row, (label, *cells) in zip(self.rows, self.texts(), strict=True):
            indent = " " * (len(label) - len(label.lstrip()) + 2)
            *above, last = textwrap.wrap(label, _WIDEST_LABEL, subsequent_indent=indent) or [""]
            own = [*([text, *[""] * len(cells)] for text in above), [last, *cells]]
            lines += ((row.line.role == "total", each) for each in own)
        side, *columns = zip(*(cells for _, cells in lines), strict=True)
        room = (width or 0) - max(map(width_of, side))
        count = (
            max(room // (max(width_of(c) for column in columns for c in column) + len(GAP)), 1)
            if width
            else len(columns)
        )
        for first in range(0, len(columns) if self.rows else 0, count):
            texts = aligned(list(zip(side, *columns[first : first + count], strict=True)))
            yield [(strong, text) for (strong, _), text in zip(lines, texts, strict=True)]

    def details(self) -> list[tuple[str, str]]:
        """What must accompany the table wherever it is shown, as labelled lines."""
        first = self.table.columns[0]
        return [
            *([("amounts", self.money)] if self.money and self._amounts() else []),
            ("source", first.source + (f", as of {first.as_of}" if first.as_of else "")),
            *((f"derived {DERIVED_MARK}", text) for text in self._derivations()),
            *([(f"worked out {WORKED_OUT_MARK}", worked_out)] if (worked_out := self._worked_out()) else []),
            *(("missing", text) for text in self._absences()),
            *(("note", note) for note in self.notes),
        ]

    def _derivations(self) -> Iterator[str]:
        for column, label in enumerate(self.periods):
            cells = ((row, row.cells[column]) for row in self.rows if row.line.role != "remainder")
            derived = [(row, cell.derivation) for row, cell in cells if cell and cell.from_periods]
            if derived:
                usual, count = Counter(how for _, how in derived).most_common(1)[0]
                others = _named([row.line.label for row, how in derived if how != usual])
                subject = f"{label}, {derived[0][0].line.label}" if len(derived) == 1 else label
                yield f"{subject}: {usual}" + (f"; in other ways, {others}" if count < len(derived) else "")

    def _worked_out(self) -> str:
        """Each line that comes from other figures, and how it does in the last period."""
        cells = ((row, cell) for row in self.rows for cell in row.cells if cell and not cell.from_periods)
        ways = {row.line.label: cell.derivation for row, cell in cells if cell.derivation}
        return "; ".join(f"{label}: {how}" for label, how in ways.items())

    def _absences(self) -> Iterator[str]:
        for extract in self.table.columns:
            if extract.reason:
                yield f"{extract.period.label}: {extract.reason}"
        yield from _abridged(why for row in self.rows for cell in row.cells if cell for why in cell.reasons)

    @property
    def notes(self) -> list[str]:
        """Those that hold for every period come once."""
        filled = [column for column in self.table.columns if not column.reasons] or self.table.columns
        shared = common(column.remarks for column in filled)
        notes = [*map(str, self.table.remarks), *_abridged(shared)]
        for column in filled:
            own = (remark for remark in column.remarks if remark not in shared and not remark.get("derivation"))
            label = column.period.label
            notes += (note if label in note else f"{label}: {note}" for note in _abridged(own))
        return list(dict.fromkeys(notes))

    def to_dict(self) -> dict[str, Any]:
        """Each row's `values` are in the order of `periods`."""
        first = self.table.columns[0]
        periods = [
            {"label": each.period.label, "start": to_builtins(each.period.start), "end": to_builtins(each.period.end)}
            | {"status": "missing" if each.reason else "ok", "reason": each.reason, "currency": each.currency}
            | {"location": each.location, "notes": list(each.notes), "codes": each.codes}
            for each in self.table.columns
        ]
        return {
            "title": self.title,
            "company": {"name": first.company.name, "ticker": first.company.ticker, "cik": first.company.cik},
            "periods": periods,
            "as_of": to_builtins(first.as_of),
            "source": first.source,
            "status": "missing" if self.reason else "ok",
            "reason": self.reason,
            "printed": self.table.printed,
            "currency": self.currency,
            "scale": plain(self.scale),
            "rows": [self._as_dict(row) for row in self.rows],
            "notes": self.notes,
        }

    def _as_dict(self, row: ComparedRow) -> dict[str, Any]:
        line, scale = row.line, self.scale if row.line.unit is Unit.MONEY else 1
        cells = {label: cell for label, cell in zip(self.periods, row.cells, strict=True) if cell}
        values = [None if c is None or c.value is None else plain(EXACT.divide(c.value, scale)) for c in row.cells]
        fields = {"label": line.label, "values": values if cells else None, "unit": line.unit and line.unit.value}
        fields |= {"depth": line.depth, "role": line.role, "metric": line.metric, "concept": line.concept}
        fields |= {"subtracted": line.subtracted or None}
        fields["derived"] = {label: cell.derivation for label, cell in cells.items() if cell.derivation} or None
        fields["reasons"] = {label: str(cell.reasons[0]) for label, cell in cells.items() if cell.reasons} or None
        return {name: field for name, field in fields.items() if field is not None}

    def flat(self) -> Iterator[list[object]]:
        """Each line's label, its amounts in whole units, and what describes it. A heading names the lines under it."""
        section, depth = "", 0
        for row in self.rows:
            line, cells = row.line, [cell or ComparedCell() for cell in row.cells]
            if line.role == "heading":
                section, depth = line.label.rstrip(": "), line.depth
                continue
            is_indented = any(other.line.depth > depth for other in self.rows)
            section = "" if is_indented and line.depth <= depth else section
            currencies = " ".join(dict.fromkeys(cell.currency for cell in cells if cell.currency))
            derived = ", ".join(label for label, cell in zip(self.periods, cells, strict=True) if cell.derivation)
            about = [self.title, section, line.role, line.subtracted, line.unit and line.unit.value, currencies]
            yield [line.label, *(cell.value for cell in cells), *about, line.metric, line.concept, derived]

    def __str__(self) -> str:
        lines = (text for block in self.blocks() for _, text in block)
        return "\n".join([self.heading, *lines, *(f"{label}: {text}" for label, text in self.details())])

    __repr__ = __str__

    def _repr_html_(self) -> str:
        strong = [number for number, row in enumerate(self.rows) if row.line.role in ("total", "heading")]
        return html_table(self.heading, self.header(), self.texts(), self.details(), bold=strong)


def _mark(cell: ComparedCell | None) -> str:
    if cell is None or not cell.derivation:
        return " "
    return DERIVED_MARK if cell.from_periods else WORKED_OUT_MARK


def _abridged(remarks: Iterable[Remark]) -> Iterator[str]:
    """Of the remarks of one kind about several lines or periods, the first stands for the rest, which it names."""
    for first, *others in grouped(dict.fromkeys(remarks), _kind).values():
        is_one_period = all(each.get("period") == first.get("period") for each in others)
        names = [each.get("subject") + ("" if is_one_period else f" for {each.get('period')}") for each in others]
        yield f"{first} (likewise {_named(names)})" if others else str(first)


def _kind(remark: Remark) -> object:
    cause = remark.get("cause")
    return (remark.code, cause.code if isinstance(cause, Remark) else None) if remark.get("subject") else remark


def _named(names: Sequence[str]) -> str:
    more = len(names) - _SUBJECTS_NAMED
    return ", ".join(names[:_SUBJECTS_NAMED]) + (f" and {more} more" if more > 0 else "")
