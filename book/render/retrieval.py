"""What a retrieval tool found, as text and as JSON."""

import textwrap
from collections.abc import Iterable, Sequence
from decimal import Decimal
from typing import TYPE_CHECKING, Any

from msgspec import Struct, to_builtins
from msgspec.structs import replace

from ...engine.core.display import display, fixed
from ...engine.core.tabular import data_frame, html_table
from ...engine.core.units import SCALES, Unit
from ...engine.core.values import EXACT, plain
from ...sources.retrieval import TITLES, Extract, ExtractRow, Topic

if TYPE_CHECKING:
    import pandas

_WIDEST_LABEL = 76
_DEEPEST = 10
_MOST_PLACES = 3  # of decimals
_LOCATIONS_SHOWN = 3
_ABOUT = ("role", "subtracted", "part_of", "metric", "concept", "detail")


class Retrieval(Struct, frozen=True):
    """An extract, with the scale in which to show its money. `rows` keep whole units."""

    extract: Extract
    scale: Decimal = Decimal(1)

    @property
    def rows(self) -> tuple[ExtractRow, ...]:
        return self.extract.rows

    @property
    def text(self) -> str | None:
        return self.extract.text

    @property
    def reason(self) -> str | None:
        return self.extract.reason

    @property
    def heading(self) -> str:
        extract, period = self.extract, self.extract.period
        dates = f" ({period.start} to {period.end})" if period.start else ""
        if extract.title == TITLES[Topic.BALANCE] and period.end:
            dates = f" (at {period.end})"
        return ", ".join(filter(None, [extract.title, str(extract.company), period.label])) + dates

    @property
    def money(self) -> str:
        """What amounts are in: "USD millions"."""
        return money_words(self.extract.currency, self.scale)

    def in_reading_scale(self) -> "Retrieval":
        """In millions or thousands, as the statements print their amounts."""
        amounts = [row.value for row in self.rows if row.value and row.unit is Unit.MONEY]
        return replace(self, scale=reading_scale(amounts))

    def only(self, rows: Sequence[ExtractRow] = (), text: str | None = None) -> "Retrieval":
        """The same with a part of its content, for one page."""
        return replace(self, extract=replace(self.extract, rows=tuple(rows), text=text))

    def lines(self) -> list[tuple[ExtractRow, str]]:
        """Each row with its text, the numbers in one column."""
        places = decimals_needed(self._scaled(row) for row in self.rows if row.unit is Unit.MONEY)
        cells: list[tuple[ExtractRow, str, str]] = []
        for row in self.rows:
            indent = "  " * min(row.depth, _DEEPEST)
            *above, last = textwrap.wrap(row_label(row), _WIDEST_LABEL - len(indent), subsequent_indent="  ") or [""]
            cells += [(row, indent + text, "") for text in above]
            cells.append((row, indent + last, self._shown(row, places)))
        left = max((len(label) for _, label, shown in cells if shown), default=0)
        right = max((len(shown) for *_, shown in cells), default=0)
        return [
            (row, f"{label:<{left}}  {shown:>{right}} {self._suffix(row)}".rstrip() if shown else label)
            for row, label, shown in cells
        ]

    def details(self) -> list[tuple[str, str]]:
        extract = self.extract
        vantage = f", as of {extract.as_of}" if extract.as_of else ""
        places = dict.fromkeys(filter(None, (extract.location, *(row.location for row in self.rows))))
        return [
            *([("amounts", self.money)] if self.money and any(row.unit is Unit.MONEY for row in self.rows) else []),
            ("source", extract.source + vantage),
            *(("location", place) for place in list(places)[:_LOCATIONS_SHOWN]),
            *(("note", note) for note in extract.notes),
        ]

    def to_dict(self) -> dict[str, Any]:
        extract, company, period = self.extract, self.extract.company, self.extract.period
        return {
            "title": extract.title,
            "company": {"name": company.name, "ticker": company.ticker, "cik": company.cik},
            "period": {"label": period.label, "start": to_builtins(period.start), "end": to_builtins(period.end)},
            "as_of": to_builtins(extract.as_of),
            "source": extract.source,
            "status": "missing" if extract.reason else "ok",
            "reason": extract.reason,
            "currency": extract.currency,
            "scale": plain(self.scale),
            "location": extract.location,
            **({"rows": list(map(self._as_dict, self.rows))} if extract.text is None else {"text": extract.text}),
            "notes": list(extract.notes),
            "codes": extract.codes,
        }

    def __str__(self) -> str:
        body = f"missing: {self.reason}" if self.reason else self.text
        details = (f"{name}: {text}" for name, text in self.details())
        return "\n".join([self.heading, *filter(None, [body]), *(line for _, line in self.lines()), *details])

    def __repr__(self) -> str:
        return f"<Retrieval: {self.heading}>"

    def _repr_html_(self) -> str:
        places = decimals_needed(self._scaled(row) for row in self.rows if row.unit is Unit.MONEY)
        rows = [("  " * row.depth + row_label(row), self._shown(row, places), self._suffix(row)) for row in self.rows]
        strong = [number for number, row in enumerate(self.rows) if row.role in ("total", "heading")]
        below = [*([("missing", self.reason)] if self.reason else []), *self.details()]
        return html_table(self.heading, [], [(self.text,)] if self.text else rows, below, bold=strong)

    def to_pandas(self) -> "pandas.DataFrame":
        """A row for each line, with its `value` in whole units."""
        rows = (
            (row.label, row.value, row.unit and row.unit.value, self._currency(row), *(getattr(row, n) for n in _ABOUT))
            for row in self.rows
        )
        return data_frame(("line", "value", "unit", "currency", *_ABOUT), rows, ["value"]).set_index("line")

    def _currency(self, row: ExtractRow) -> str | None:
        return (row.currency or self.extract.currency) if row.unit and row.unit.dimension.money else None

    def _scaled(self, row: ExtractRow) -> Decimal | None:
        return EXACT.divide(row.value, self.scale) if row.value and row.unit is Unit.MONEY else row.value

    def _shown(self, row: ExtractRow, places: int) -> str:
        if (value := self._scaled(row)) is None:
            return ""
        if row.unit is Unit.PERCENT:
            return display(value, row.unit)
        if row.unit in (Unit.MONEY, Unit.SHARES):
            return fixed(value, places if row.unit is Unit.MONEY else 0)
        return f"{value:,f}"

    def _suffix(self, row: ExtractRow) -> str:
        per_share = f"{row.currency or self.extract.currency or ''} per share".strip()
        units = {Unit.MONEY: row.currency, Unit.MONEY_PER_SHARE: per_share}
        units |= {Unit.SHARES: "shares", Unit.COUNT: row.detail}
        derived = "(derived)" if row.detail and row.unit not in (None, Unit.COUNT) else None
        return " ".join(filter(None, [row.unit and units.get(row.unit), derived]))

    def _as_dict(self, row: ExtractRow) -> dict[str, Any]:
        value = self._scaled(row)
        fields = {"label": row.label, "value": None if value is None else plain(value)}
        fields |= {"unit": row.unit and row.unit.value, "depth": row.depth, "role": row.role, "metric": row.metric}
        fields |= {"concept": row.concept, "location": row.location, "currency": row.currency, "detail": row.detail}
        fields |= {"part_of": row.part_of, "subtracted": row.subtracted or None}
        return {name: field for name, field in fields.items() if field is not None}


def money_words(currency: str | None, scale: Decimal) -> str:
    word = next((word for word, size in SCALES.items() if size == scale), f"× {scale:,f}")
    return " ".join(filter(None, [currency, word if scale != 1 else None]))


def reading_scale(amounts: Sequence[Decimal]) -> Decimal:
    """The largest amount keeps two digits, and none needs more than one decimal."""
    for size in (SCALES["millions"], SCALES["thousands"]):
        if amounts and max(map(abs, amounts)) >= 10 * size and all(amount * 10 % size == 0 for amount in amounts):
            return size
    return Decimal(1)


def decimals_needed(amounts: Iterable[Decimal | None]) -> int:
    exponents = (int(amount.normalize(EXACT).as_tuple().exponent) for amount in amounts if amount)
    return min(-min([0, *exponents]), _MOST_PLACES)


def row_label(row: ExtractRow) -> str:
    if row.role == "heading":
        return f"{row.label}, {row.detail}" if row.detail else row.label
    if row.subtracted:
        return f"Less: {row.label}"
    return f"Memo: {row.label}" if row.role == "memo" else row.label
