"""One company at the SEC on one date. Company facts answer first; a filing is opened only for what they lack.

The modules that read filings are imported on first need, since most requests open none.
"""

from collections.abc import Sequence
from datetime import date
from functools import cached_property
from typing import TYPE_CHECKING

from msgspec.structs import replace

from ...engine.core.ledger import Leaf
from ...engine.core.periods import AsOf, NoPeriod, Period, PeriodSpec
from ...engine.core.remarks import Remark, joined
from ...engine.core.values import Status, Value, missing
from ...metrics.history.concepts import read_concept
from ...metrics.ledger import StatementLedger
from .history import FactsHistory
from .remarks import SecNote
from .reports import Reports

if TYPE_CHECKING:
    from ..retrieval import Extract, Query
    from .filing_search import InForce

# The one metric whose absence is worth fetching a filing for: company facts lacks it for every company with several
# classes of shares. Others are mostly absent because the company has no such line.
WORTH_FETCHING = "shares_outstanding"


class SecLedger(StatementLedger):
    history: FactsHistory
    reports: Reports

    @cached_property
    def in_force(self) -> "InForce":
        from .filing_search import InForce

        return InForce(self.history, self.figures, self.reports)

    def period(self, asked: PeriodSpec) -> Period | NoPeriod:
        return _with_hint(super().period(asked), self.history.naming.note)

    def read(self, leaf: Leaf, period: Period) -> Value:
        value = super().read(leaf, period)
        if value.omitted and leaf.tool == "metric" and value.status is Status.MISSING:
            fetch = leaf.name == WORTH_FETCHING and self.reports.can_fetch(self.history)
            if fetch or self.history.stored:
                from .supplements import supplement

                return supplement(self.in_force, self.history.rulebook.rules[leaf.name], period, fetch) or value
        return value

    def read_other(self, leaf: Leaf, period: Period) -> Value:
        from ..xbrl.names import is_extension

        if leaf.tool != "concept" or is_extension(leaf.name):
            from .lines_and_segments import read_leaf

            return read_leaf(self.in_force, leaf, period)
        history = self.history
        if leaf not in history.raw_concepts:
            history.raw_concepts[leaf] = read_concept(history, history.documents(), leaf.name, leaf.unit)
        found = history.raw_concepts[leaf]
        return self.figures.value(*found, period) if isinstance(found, tuple) else missing(found)

    def retrieve(self, query: "Query") -> "Extract | None":
        from ..retrieval import Topic
        from .extracts import Extractor

        return None if query.topic is Topic.TRANSCRIPT else Extractor(self, self.in_force, query).extract()


class UndatedLedger(SecLedger):
    """For a company with a stored filing whose date is unknown. Answers say so, and show no date for it."""

    def __init__(self, history: FactsHistory, periods: Sequence[PeriodSpec], as_of: AsOf) -> None:
        super().__init__(history, periods, as_of)
        if self.vantage in history.undated.values():
            self.vantage = None
        names = ", ".join(stored.file for stored in history.left_out if isinstance(as_of, date) and stored.end < as_of)
        self._warning = SecNote.UNDATED_FILINGS_LEFT_OUT(files=names) if names else None

    def period(self, asked: PeriodSpec) -> Period | NoPeriod:
        return _with_hint(super().period(asked), self._warning)

    def read(self, leaf: Leaf, period: Period) -> Value:
        value = self.history.without_stand_ins(super().read(leaf, period))
        return replace(value, notes=(*value.notes, self._warning)) if self._warning else value


def _with_hint(period: Period | NoPeriod, hint: Remark | None) -> Period | NoPeriod:
    if hint is None or isinstance(period, Period):
        return period
    return replace(period, why=period.why.changed(hint=joined([period.why.get("hint"), hint])))
