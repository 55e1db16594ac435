"""Puts the figures of printed statements in the place of those that were guessed from tags alone."""

from collections.abc import Iterable, Sequence
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from ...engine.core.display import amount_text
from ..remarks import FigureFault, FigureNote
from ..rules.line_rules import Belongs
from ..rules.rulebook import Rulebook
from ..statements.classify import Classified, Counted, LineTotal
from ..statements.figures import StatementFigures, classified
from ..statements.tree import ROUNDED_DAYS, PrintedReport
from .printed_debt import debt_totals
from .record import Findings
from .resolved import Resolved
from .table import Amount, FactTable, Layer, PrintedFigure, PrintedPart, Series, signed_origin

# Where a metric has no line, one that could be it matters from this share of the total that it stands under.
_MATERIAL_TO_TOTAL = 0.01
# Unusual items are pointed out beside each of these profits that they change by this share.
_PROFITS, _MATERIAL_TO_PROFIT = ("operating_income", "pretax_income", "net_income"), 0.1
_LINES_NAMED = 3
# A company that prints no gross profit may list its direct costs one by one. Where those that are not called a cost of
# sales come to this share of those that are, the latter are no cost of revenue (Xcel Energy, 2009: gas without fuel).
_DOUBTFUL_COSTS = 0.25
# A bank's revenue is net interest income plus the rest, which it seldom prints as one line.
_BANK_LINES = ("noninterest_income", "noninterest_expense")
_COMPANY_DEFINED = ("revenue", "operating_expenses", "ppe_net")
_SUM_BEHIND = {"total_debt": "borrowings", "short_term_debt": "borrowings", "long_term_debt": "borrowings"}


class PrintedColumn(NamedTuple):
    """One column of a printed statement."""

    sheet: Classified
    column: int  # among the statement's columns
    number: int  # among the table's
    report: PrintedReport


def printed_columns(table: FactTable, reports: Iterable[PrintedReport], rulebook: Rulebook) -> list[PrintedColumn]:
    """Pairs each printed column with the table's column of the same filing and dates."""
    filings = {filing.accession: index for index, filing in enumerate(table.filings)}
    reports = [report for report in reports if report.accession in filings]
    by_filing: dict[int, list[int]] = {filings[report.accession]: [] for report in reports}
    for number, column in enumerate(table.columns if reports else ()):
        if column.filing in by_filing:
            by_filing[column.filing].append(number)
    found = []
    for report in reports:
        for sheet in classified(report.statements, rulebook.lines):
            for index, dates in enumerate(sheet.statement.columns):
                if (number := _same_period(table, by_filing[filings[report.accession]], dates)) is not None:
                    found.append(PrintedColumn(sheet, index, number, report))
    return found


def _same_period(table: FactTable, numbers: list[int], dates: tuple[int, int]) -> int | None:
    """Of several near the dates, the one with the most facts: the others are stray dates of the notes."""
    columns, (start, end) = table.columns, dates
    near = [n for n in numbers if abs(columns[n].end - end) <= ROUNDED_DAYS >= abs(columns[n].start - start)]
    if len(near) <= 1:
        return near[0] if near else None
    return max(near, key=lambda number: sum(number in series for series in table.series.values()))


def read_printed(
    table: FactTable, resolved: Resolved, rulebook: Rulebook, columns: Sequence[PrintedColumn]
) -> set[str]:
    """Returns the metrics that changed, so that what is derived from them can follow."""
    reader = _Reader(table, resolved, rulebook)
    for sheet, own in groupby(columns, attrgetter("sheet")):
        figures = StatementFigures(sheet, rulebook)
        for column in own:
            reader.read(column, figures)
            if column.report.by_member:
                reader.read_members(column)
    return reader.changed


def label_lines(findings: dict[str, Findings], resolved: Resolved, columns: Sequence[PrintedColumn]) -> None:
    """A figure that tags gave, and that is one line of a statement, gets that line's label."""
    layers: dict[str, list[tuple[Findings, Series]]] = {}  # by their one concept
    for found in findings.values() if columns else ():
        for layer in found.layers:
            if len(concepts := layer.origin.concepts) == 1:
                layers.setdefault(concepts[0], []).append((found, layer.values))
    for sheet, own in groupby(columns, attrgetter("sheet")):
        indexes = [(column.column, column.number) for column in own]
        for line in sheet.statement.lines:
            if line.concept in layers and line.values and not line.members and not line.memo:
                for found, values in layers[line.concept]:
                    for index, number in indexes:
                        if number in values and line.values[index] is not None:
                            found.labels.setdefault(number, line.label)
    for sheet, _, number, _ in columns:
        if sheet.statement.kind == "income":
            _point_out_unusual_items(findings, resolved, number)


def _point_out_unusual_items(findings: dict[str, Findings], resolved: Resolved, number: int) -> None:
    if not (total := resolved.of("unusual_items").get(number)):
        return
    note = None
    for name in _PROFITS:
        if (profit := resolved.of(name).get(number)) is not None and abs(total) > _MATERIAL_TO_PROFIT * abs(profit):
            findings["unusual_items"].spell_out()
            findings[name].spell_out()
            unusual, figure = findings["unusual_items"].printed.get(number), findings[name].printed.get(number)
            if unusual and figure:
                note = note or FigureNote.HOLDS_UNUSUAL_ITEMS(amount=amount_text(total), lines=_named(unusual.parts))
                figure.notes = (*figure.notes, note)


class _Reader:
    def __init__(self, table: FactTable, resolved: Resolved, rulebook: Rulebook) -> None:
        self.table, self.resolved, self.rulebook = table, resolved, rulebook
        self.changed: set[str] = set()

    def read(self, column: PrintedColumn, figures: StatementFigures) -> None:
        sheet, index, number, report = column
        self.resolved.whole[sheet.statement.kind].add(number)
        totals = figures.totals(index)
        if "borrowings" in totals:
            totals |= debt_totals(sheet, index, number, report, self.table, self.resolved, self.rulebook.debt)
        for name, total in totals.items():
            rule = self.rulebook.rules.get(name)
            if rule is None or not rule.by_lines or ((amount := total.amount) < 0 and rule.never_negative):
                continue
            if amount or (total.counted and not total.doubtful):
                self._offer(name, total, amount, column)
            else:
                self._offer_absence(name, total, column)
        for name, line in figures.own_lines(index):
            if name not in self.rulebook.lines.sums and number not in self.resolved.of(name):
                note = FigureNote.FOUND_BY_PRINTED_LABEL(label=line.line.label)
                self._put(name, number, PrintedFigure(_parts([line]), None, (note,)), line.amount)

    def read_members(self, column: PrintedColumn) -> None:
        """The group's figures that are tagged by member, where they leave no choice."""
        sheet, index, number, report = column
        dated = [fact for fact in report.by_member if (0, fact.end) == sheet.statement.columns[index]]
        for name, rule in self.rulebook.lines.by_member.items() if dated else ():
            found = [fact for fact in dated if rule.claim(fact.concept, fact.label) is Belongs.YES]
            if len({fact.value for fact in found}) == 1 and number not in self.resolved.of(name):
                part = PrintedPart(found[0].label, found[0].value, (found[0].concept, *found[0].members))
                self._put(name, number, PrintedFigure((part,), None), part.amount)

    def _offer(self, name: str, total: LineTotal, amount: Amount, column: PrintedColumn) -> None:
        number, notes = column.number, ()
        tagged = self.resolved.of(name).get(number)
        if total.doubtful:
            named = _named(_parts(total.doubtful))
            if name == "cost_of_revenue" and sum(part.amount for part in total.doubtful) > _DOUBTFUL_COSTS * amount:
                self._put(name, number, PrintedFigure(_parts(total.counted), tagged), amount)
                self.resolved.refuse(name, number, FigureFault.ONE_OF_SEVERAL_COSTS(lines=named))
                return
            notes = (FigureNote.MAY_LEAVE_OUT(lines=named),)
        if tagged != amount:
            if not self._improves_on_tags(name, total, column, *self._tagged(name, number)):
                return
            if total.gap:
                notes = (*notes, FigureNote.STATEMENT_HAS_GAP(gap=amount_text(abs(total.gap))))
        self._put(name, number, PrintedFigure(_parts(total.counted), tagged, notes), amount)

    def _improves_on_tags(
        self, name: str, total: LineTotal, column: PrintedColumn, tagged: Amount | None, concepts: tuple[str, ...]
    ) -> bool:
        """The printed lines win, unless there is a sign that the rules found only some of them."""
        statement = column.sheet.statement
        if total.partial and ((tagged or 0) > total.amount or name == "cost_of_revenue"):
            return False
        if name == "revenue" and any(column.number in self.resolved.of(line) for line in _BANK_LINES):
            return False
        if tagged is None:
            return not total.gap or all(part.amount >= 0 for part in total.counted)
        inside = {line.concept for line in column.sheet.lines_in(total.counted)}
        if total.gap:
            return total.amount > tagged and inside.issuperset(concepts)
        # A company may print a wider subtotal and tag that as its revenue, operating expenses or property.
        on_face = {line.concept for line in statement.lines if not line.members}
        return name not in _COMPANY_DEFINED or inside.issuperset(concepts) or not on_face.issuperset(concepts)

    def _offer_absence(self, name: str, total: LineTotal, column: PrintedColumn) -> None:
        """No line is the metric. That proves it zero if it must be printed, and the statement leaves no room for it."""
        sheet, index, number, _ = column
        wanted = self.rulebook.lines.sums.get(name) or self.rulebook.lines.sums.get(_SUM_BEHIND.get(name, ""))
        if wanted is None or not wanted.zero or total.gap:
            return
        tagged, concepts = self._tagged(name, number)
        if tagged and not wanted.only_printed and not sheet.summed_concepts.issuperset(concepts):
            return  # the notes show it, so it is inside some other line
        if not total.doubtful:
            self._put(name, number, PrintedFigure((), tagged), 0)
            return
        possible, least = _parts(total.doubtful), _MATERIAL_TO_TOTAL * sheet.size_of(wanted.places, index)
        self._put(name, number, PrintedFigure((), tagged, (FigureNote.MAY_LEAVE_OUT(lines=_named(possible)),)), 0)
        if wanted.sides != "both" and any(abs(part.amount) > least for part in possible):
            self.resolved.refuse(name, number, FigureFault.NO_CERTAIN_LINE(lines=_named(possible)))

    def _tagged(self, name: str, number: int) -> tuple[Amount | None, tuple[str, ...]]:
        """What the tags alone gave, and from which concepts."""
        value = self.resolved.of(name).get(number)
        layer = None if value is None else self.resolved.layer_of(name, number)
        return value, layer.origin.concepts if layer else ()

    def _put(self, name: str, number: int, figure: PrintedFigure, amount: Amount) -> None:
        resolved = self.resolved
        resolved.printed.setdefault(name, {})[number] = figure
        for remarks in (resolved.notes, resolved.refused):
            if name in remarks:
                remarks[name].pop(number, None)
        old = resolved.layer_of(name, number)
        if figure.tagged == amount and old and not old.origin.derived:
            return  # it keeps its origin, which lets it be combined with periods that have tags alone
        if figure.tagged != amount:
            self._drop_what_rests_on(name, number)
            self.changed.add(name)
        if old:
            resolved.drop(name, number)
        origin = signed_origin(*[(part.concepts[0], part.amount < 0) for part in figure.parts if part.concepts])
        resolved.layers.setdefault(name, []).append(Layer(origin, {number: amount}))
        resolved.values[name] = resolved.of(name) | {number: amount}

    def _drop_what_rests_on(self, name: str, number: int) -> None:
        for other in self.rulebook.derived_from.get(name, ()):
            layer = self.resolved.layer_of(other, number)
            if layer and name in layer.origin.metrics:
                self.resolved.drop(other, number)
                self._drop_what_rests_on(other, number)


def _parts(counted: Iterable[Counted]) -> tuple[PrintedPart, ...]:
    return tuple([PrintedPart(part.line.full_label, part.amount, part.line.tags) for part in counted])


def _named(parts: Iterable[PrintedPart]) -> str:
    largest = sorted((part for part in parts if part.amount), key=lambda part: -abs(part.amount))[:_LINES_NAMED]
    return " and ".join(f'"{part.label}" ({amount_text(part.amount)})' for part in largest)
