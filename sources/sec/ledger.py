"""One company at the SEC on one date. Its record answers first; a filing is opened only for what that lacks.

The modules that read filings are imported on first need, since most requests open none.
"""

from collections.abc import Iterator, Sequence
from datetime import date
from functools import cached_property
from typing import TYPE_CHECKING

from msgspec.structs import replace

from ...engine.core.ledger import Leaf
from ...engine.core.periods import AsOf, Move, NoPeriod, Period, PeriodSpec
from ...engine.core.remarks import Remark, joined
from ...engine.core.values import Basis, Input, Status, Value, missing
from ...metrics.facts.record import DATE_SLACK
from ...metrics.history.gist import Gist
from ...metrics.ledger import StatementLedger
from .history import FactsHistory
from .inventory import FilingReceipt
from .remarks import SecAbsence, SecNote
from .reports import Reports

if TYPE_CHECKING:
    from ...metrics.history.printed.listing import FactListing
    from ...metrics.statements.classify import Classified
    from ..retrieval import Extract, Query
    from .filing_search import InForce

# The metrics whose absence is worth fetching a filing for: company facts lacks them for a company that gives them only
# by class of shares. Others are mostly absent because the company has no such line.
WORTH_FETCHING = ("shares_outstanding", "shares_basic", "shares_diluted", "eps_basic", "eps_diluted")
# By statement, the totals whose filings are those that print it.
_MAIN_TOTALS = {
    "income": ("net_income", "net_income_including_minorities", "revenue"),
    "balance": ("total_assets",),
    "cashflow": ("operating_cash_flow",),
}


class SecLedger(StatementLedger):
    history: FactsHistory

    def __init__(self, history: FactsHistory, periods: Sequence[PeriodSpec], as_of: AsOf, reports: Reports) -> None:
        super().__init__(history, periods, as_of)
        self.reports, self.lacking = reports, history.lacking(self._as_of)
        self.unfetched: dict[str, Remark] = {}  # by accession, why a filing that the request wanted did not arrive
        self._later = self._later_report(periods)

    @property
    def fetches(self) -> bool:
        return self.reports.can_fetch(self.history)

    @cached_property
    def in_force(self) -> "InForce":
        from .filing_search import InForce

        return InForce(self.history, self.figures, self.reports)

    def period(self, asked: PeriodSpec) -> Period | NoPeriod:
        period = super().period(asked)
        if isinstance(period, NoPeriod) and self.lacking and (receipts := self.lacking.behind(asked)):
            return NoPeriod(period.label, self._needs(period.label, receipts[0]))
        return _with_hint(period, self.history.naming.note)

    def move(self, period: Period, move: Move) -> Period | NoPeriod:
        moved = super().move(period, move)
        if isinstance(moved, NoPeriod) and self.lacking:
            receipts = self.lacking.behind(PeriodSpec(period.span, end=period.end), [move])
            return NoPeriod(moved.label, self._needs(moved.label, receipts[0])) if receipts else moved
        return moved

    def read(self, leaf: Leaf, period: Period) -> Value:
        """Only damage and supplements change what a metric comes to, which `gist` relies on."""
        value = super().read(leaf, period)
        if self.history.inventory.is_damaged and (reason := self._lost_to_damage(leaf, period, value)):
            return missing(reason)
        if leaf.tool == "metric" and value.status is Status.MISSING:
            value = self._supplemented(leaf.name, period, value)
        if value.input and (earlier := self.history.inventory.predecessor):
            filers = {self.history.filer_on(figure.filed) for figure in _reported(value.input)}
            note = SecNote.FROM_PREDECESSOR(name=earlier.name, cik=earlier.cik).about(str(leaf), period.label)
            value = replace(value, notes=(*value.notes, note)) if earlier.cik in filers else value
        if self.unfetched or self._later:
            return replace(value, notes=(*value.notes, *self._cautions(leaf, period, value)))
        return value

    @property
    def is_plain(self) -> bool:
        return not (self.history.undated or self.history.inventory.is_damaged)

    def gist(self, leaf: Leaf, period: Period) -> Gist:
        if leaf.tool != "metric" or leaf.timing or not self.is_plain:
            return super().gist(leaf, period)
        gist = self.figures.gist(leaf.name, period)
        return super().gist(leaf, period) if gist.omitted and self._may_supplement(leaf.name) else gist

    def unread_behind(self, name: str, period: Period) -> list[FilingReceipt]:
        """The filings, not yet stored, that a sum of lines is read from, or would be if it had a tag."""
        history, value = self.history, self.figures.metric(name, period)
        used = {name, *(part.metric for part in _reported(value.input))} if value.input else None
        if value.status is Status.NOT_APPLICABLE or (used and used.isdisjoint(history.sums_of_lines)):
            return []
        totals = _MAIN_TOTALS.get(history.rulebook.rules[name].metric.statement, ())
        total = next(filter(None, (self.figures.metric(each, period).input for each in totals)), None)
        behind = {part.accession for figure in (value.input, total) if figure for part in _reported(figure)}
        unread = behind - (history.stored.keys() - history.inventory.damage.keys())
        filings = (filing for filing in history.filings if filing.accession in unread) if unread else ()
        return [FilingReceipt(f.accession, f.filed, f.form or "", f.end) for f in filings if f.accession and f.filed]

    def _supplemented(self, name: str, period: Period, value: Value) -> Value:
        """For a metric without a figure: one from a filing's notes, or the report that would give it."""
        if not value.omitted:
            receipts = self.lacking.reporting(period) if self.lacking else []
            return replace(value, reasons=(*value.reasons, *(self._needs(period.label, each) for each in receipts[:1])))
        if not self._may_supplement(name):
            return value
        from .supplements import supplement

        fetch = name in WORTH_FETCHING and self.fetches
        return supplement(self.in_force, self.history.rulebook.rules[name], period, fetch) or value

    def _may_supplement(self, name: str) -> bool:
        return bool(self.history.stored) or (name in WORTH_FETCHING and self.fetches)

    def _later_report(self, periods: Sequence[PeriodSpec]) -> FilingReceipt | None:
        """The report for want of which "latest", or a period counted back from it, is an earlier one."""
        for asked in periods if self.lacking else ():
            if self.lacking and asked.year is None and asked.end is None:
                newest = replace(asked, back=0)
                own = self.calendar.find(newest)
                after = own.end.toordinal() + DATE_SLACK if own else self.lacking.last_end
                receipts = self.lacking.behind(newest) if self.lacking.last_end > after else ()
                if receipts and receipts[0].end > after:
                    return receipts[0]
        return None

    def _cautions(self, leaf: Leaf, period: Period, value: Value) -> Iterator[Remark]:
        if self._later:
            yield SecNote.LATER_REPORT_NOT_AT_HAND(report=self._name(self._later), cause=self._why_unread(self._later))
        for receipt in self._unread_for(leaf, period, value):
            if receipt.accession in self.unfetched:
                yield SecNote.STATEMENTS_UNREAD(report=self._name(receipt), cause=self._why_unread(receipt))

    def _lost_to_damage(self, leaf: Leaf, period: Period, value: Value) -> Remark | None:
        """A sum that a stored filing gave is not guessed from tags instead, since the guess may be another number."""
        inventory = self.history.inventory
        of_list = inventory.notice and inventory.notice.get("cause")
        for receipt in self._unread_for(leaf, period, value):
            if damage := inventory.damage.get(receipt.accession) or of_list:
                return SecAbsence.COPY_DAMAGED(cause=damage)
        return None

    def _unread_for(self, leaf: Leaf, period: Period, value: Value) -> list[FilingReceipt]:
        is_sum = leaf.tool == "metric" and leaf.name in self.history.resting_on_sums
        is_printed = value.input and all(part.basis is Basis.PRINTED for part in _reported(value.input))
        return self.unread_behind(leaf.name, period) if is_sum and not is_printed else []

    def _needs(self, period: str, receipt: FilingReceipt) -> Remark:
        about = {"period": period, "company": self.company.name, "report": self._name(receipt)}
        return SecAbsence.REPORT_NOT_AT_HAND(**about, cause=self._why_unread(receipt))

    def _name(self, receipt: FilingReceipt) -> str:
        if (stored := self.history.stored.get(receipt.accession)) and not stored.filed:
            return f"the {stored.form} to {stored.end}"
        return f"the {receipt.form} filed {receipt.filed} ({receipt.accession})"

    def _why_unread(self, receipt: FilingReceipt) -> Remark:
        if damage := self.history.inventory.damage.get(receipt.accession):
            return SecAbsence.COPY_DAMAGED(cause=damage)
        is_contradicted = receipt.accession in self.history.inventory.contradicted
        absence = SecAbsence.DATASET_CONTRADICTS_ITSELF if is_contradicted else SecAbsence.NOT_STORED
        return self.unfetched.get(receipt.accession) or absence(remedy=self.reports.how_to_get())

    def read_other(self, leaf: Leaf, period: Period) -> Value:
        from ...metrics.history.concepts import read_concept
        from ..xbrl.names import is_extension

        if leaf.tool == "line":
            from .lines_and_segments import read_line

            return read_line(self.in_force, self.lines, leaf, period)
        if leaf.tool != "concept" or leaf.members or is_extension(leaf.name):
            from .lines_and_segments import read_leaf

            return read_leaf(self.in_force, leaf, period)
        history = self.history
        if leaf not in history.raw_concepts:
            history.raw_concepts[leaf] = read_concept(history, history.documents(), leaf.name, leaf.unit)
        found = history.raw_concepts[leaf]
        return self.figures.value(*found, period) if isinstance(found, tuple) else missing(found)

    def trees(self, filing: int) -> "list[Classified]":
        return self.in_force.trees(filing) if self.fetches else self.history.trees(filing)

    def listing(self, period: Period) -> "FactListing":
        from .lines_and_segments import with_facts

        self.in_force.fetch_statements(period)
        return with_facts(self.in_force, super().listing(period).entries, period)

    def retrieve(self, query: "Query") -> "Extract | None":
        from ..retrieval import Topic
        from .extracts import Extractor

        return None if query.topic is Topic.TRANSCRIPT else Extractor(self, self.in_force, query).extract()


class UndatedLedger(SecLedger):
    """For a company with a stored filing whose date is unknown. Answers say so, and show no date for it."""

    def __init__(self, history: FactsHistory, periods: Sequence[PeriodSpec], as_of: AsOf, reports: Reports) -> None:
        super().__init__(history, periods, as_of, reports)
        if self.vantage in history.undated.values():
            self.vantage = None
        left_out = history.inventory.left_out
        names = ", ".join(stored.file for stored in left_out if isinstance(as_of, date) and stored.end < as_of)
        self._warning = SecNote.UNDATED_FILINGS_LEFT_OUT(files=names) if names else None

    def period(self, asked: PeriodSpec) -> Period | NoPeriod:
        return _with_hint(super().period(asked), self._warning)

    def read(self, leaf: Leaf, period: Period) -> Value:
        value = self.history.without_stand_ins(super().read(leaf, period))
        return replace(value, notes=(*value.notes, self._warning)) if self._warning else value


def _reported(figure: Input) -> list[Input]:
    """The figures that it is made of, each from one filing."""
    return [each for part in figure.parts for each in _reported(part)] or [figure]


def _with_hint(period: Period | NoPeriod, hint: Remark | None) -> Period | NoPeriod:
    if hint is None or isinstance(period, Period):
        return period
    return replace(period, why=period.why.changed(hint=joined([period.why.get("hint"), hint])))
