"""The retrieval tools over LSEG. Capital structure, halves and TTM are left to the metrics."""

import re
from decimal import Decimal, localcontext

from msgspec import Struct
from msgspec.structs import replace

from ...engine.core.periods import Period, Span
from ...engine.core.units import Unit
from ...engine.core.values import EXACT
from ...engine.text.printable import one_line
from ...metrics.ledger import StatementLedger
from ...metrics.rules.rulebook import Rulebook
from ..retrieval import Extract, ExtractRow, Query, Topic, blank, with_rows
from ..settings import Settings, how_to_set
from . import events
from .grid import DataGrid, amount, ask_grid
from .identity import Organisation
from .remarks import LsegExtractRemark
from .session import Session, reading

_STATEMENTS = {
    Topic.INCOME: "TR.F.IncomeStatement",
    Topic.BALANCE: "TR.F.BalanceSheet",
    Topic.CASH_FLOW: "TR.F.CashFlowStatement",
}
_BREAKDOWNS = {
    Topic.BUSINESS: "lseg_business_field",
    Topic.GEOGRAPHIC: "lseg_geographic_field",
    Topic.PRODUCT: "lseg_product_field",
}
_LISTS = {Topic.OPERATING: "lseg_operating_fields", Topic.PENSIONS: "lseg_pension_fields"}
_TOTALS, _ADJUSTMENTS = {"SEGMTL", "CONSTL"}, {"ICELIM", "EXPOTH"}
_DESCRIPTION = re.compile(r"(?P<label>[^\[]*)(?:\[(?P<code>[^\]]*)\])?")
# LSEG states no units, so the label must. The first that fits wins.
_UNITS = (
    (re.compile(r"%|\b(ratio|percent(age)?|rate|factor)\b(?!.*\b(effects?|swaps?|debt))", re.I), Unit.RATIO),
    (re.compile(r"^(EPS|DPS)\b|\bper share\b", re.I), Unit.MONEY_PER_SHARE),
    (re.compile(r"^Shares used|\bShares - (Issued|Outstanding|Treasury|Authori[sz]ed)\b", re.I), Unit.SHARES),
    (re.compile(r"^(Employees|Number of)\b|\bShareholders - Number", re.I), Unit.COUNT),
)


class Extracts(Struct, frozen=True):
    session: Session
    settings: Settings
    rulebook: Rulebook
    who: Organisation
    currency: str | None

    def retrieve(self, ledger: StatementLedger, query: Query) -> Extract | None:
        topic, extract = query.topic, blank(ledger, query)
        if topic is Topic.TRANSCRIPT:
            return events.transcript(self.session, self.who, ledger, query)
        if topic is Topic.ACQUISITIONS:
            return events.acquisitions(self.session, self.who, extract, query)
        setting = _BREAKDOWNS.get(topic) or _LISTS.get(topic)
        fields = self.settings.get(setting) if setting else _STATEMENTS.get(topic)
        if setting and not fields:
            about = {"topic": extract.title.lower(), "setting": setting, "remedy": how_to_set(setting)}
            return extract.lacking(LsegExtractRemark.LSEG_FIELDS_UNKNOWN(**about))
        if not (fields and isinstance(period := extract.period, Period)):
            return None
        if period.span not in (Span.YEAR, Span.QUARTER) or not period.year:
            return extract.lacking(LsegExtractRemark.LSEG_SPAN_UNSUPPORTED()) if setting else None
        with reading():
            if topic in _BREAKDOWNS:
                rows = self._breakdown(fields, period, ledger.figures.metric("revenue", period).number)
            else:
                rows = self._listed(fields, period, topic) if setting else self._statement(fields, period)
        if not rows:
            check = f"; check {setting}" if setting else ""
            reason = LsegExtractRemark.LSEG_HAS_NO_TOPIC(topic=extract.title.lower(), period=period.label, hint=check)
            return extract.lacking(reason)
        location = f"LSEG PermID {self.who.permid}, {fields}, {_code(period)}"
        return with_rows(replace(extract, currency=self.currency, location=location), rows)

    def _grid(self, fields: list[str], period: Period) -> DataGrid:
        return ask_grid(self.session, self.who.permid, fields, _code(period))

    def _statement(self, field: str, period: Period) -> list[ExtractRow]:
        rows = []
        for value, text in self._grid([field, f"{field}.fielddescription"], period).rows(field, "fielddescription"):
            if isinstance(value, int | Decimal) and (parts := _DESCRIPTION.match(one_line(text or ""))):
                label = parts["label"].strip()[:200]
                rows.append(ExtractRow(label, amount(value), _unit(label, Unit.MONEY), concept=parts["code"]))
        return rows

    def _listed(self, written: str, period: Period, topic: Topic) -> list[ExtractRow]:
        fields = written.replace(",", " ").split()
        grid, usual = self._grid(fields, period), Unit.MONEY if topic is Topic.PENSIONS else Unit.COUNT
        return [
            ExtractRow(grid.title(field), amount(value), _unit(grid.title(field), usual), concept=field)
            for field in fields
            for (value,) in grid.rows(field)
            if isinstance(value, int | Decimal)
        ]

    def _breakdown(self, field: str, period: Period, revenue: Decimal | None) -> list[ExtractRow]:
        grid, rows = self._grid([field, f"{field}.segmentName", f"{field}.segmentCode"], period), []
        for value, name, written in grid.rows(field, "segmentName", "segmentCode"):
            codes, label = set(re.findall(r"\w+", str(written))), name or "Unnamed"
            if not codes & _TOTALS:
                role = "adjustment" if codes & _ADJUSTMENTS else "line"
                rows.append(ExtractRow(one_line(label), amount(value), Unit.MONEY, role=role, concept=field))
        if not rows or revenue is None:
            return rows
        with localcontext(EXACT):
            left = revenue - sum(row.value or 0 for row in rows)
        remainder = [ExtractRow("Not allocated", left, Unit.MONEY, role="remainder")] if left else []
        return [*rows, *remainder, ExtractRow("Revenue", revenue, Unit.MONEY, role="total", metric="revenue")]


def _code(period: Period) -> str:
    return f"FY{period.year}" if period.span is Span.YEAR else f"FQ{period.number}{period.year}"


def _unit(label: str, usual: Unit) -> Unit:
    return next((unit for pattern, unit in _UNITS if pattern.search(label)), usual)
