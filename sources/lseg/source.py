"""LSEG as a source of statements."""

import time
from collections.abc import Sequence
from datetime import date
from functools import lru_cache

from msgspec.structs import replace

from ...engine.core.company import Company
from ...engine.core.errors import UnknownCompanyError
from ...engine.core.ledger import Leaf
from ...engine.core.periods import AsOf, Period, PeriodSpec
from ...engine.core.values import Status, Value, missing
from ...metrics.ledger import StatementLedger
from ...metrics.stated import StatedHistory
from ..registry import SourceContext
from ..retrieval import Extract, Query
from . import identity
from .extracts import Extracts
from .fundamentals import fetch_fundamentals
from .remarks import LsegRemark
from .session import Session

SOURCE = "lseg"
COMPANIES_KEPT = 64


class LsegHistory(StatedHistory):
    withheld: frozenset[str]
    extracts: Extracts


class LsegLedger(StatementLedger):
    history: LsegHistory

    def read(self, leaf: Leaf, period: Period) -> Value:
        value = super().read(leaf, period)
        if leaf.tool != "metric" or not value.omitted:
            return value
        fields = [term.name for term in self.history.extracts.rulebook.rules[leaf.name].lseg]
        if lacking := [field for field in fields if field in self.history.withheld]:
            return missing(LsegRemark.LSEG_FIELD_WITHHELD(field=lacking[0], subject=leaf.name))
        return value if fields else _unmapped(leaf.name, value)

    def retrieve(self, query: Query) -> Extract | None:
        return self.history.extracts.retrieve(self, query)


class LsegSource:
    def __init__(self, context: SourceContext) -> None:
        self._context = context
        self.session = Session(context.settings, context.store)
        self._load = lru_cache(COMPANIES_KEPT)(self._history)
        self._expires = 0.0

    def open(self, company: str, periods: Sequence[PeriodSpec], as_of: AsOf) -> StatementLedger:
        if time.monotonic() > self._expires:
            self.forget()
            self._expires = time.monotonic() + self._context.settings.max_age_seconds
        return LsegLedger(self._load(company, as_of if isinstance(as_of, date) else None), periods, as_of)

    def forget(self) -> None:
        self._load.cache_clear()

    def _history(self, text: str, as_of: date | None) -> LsegHistory:
        context, is_cik = self._context, text[:3] == "CIK" and text[3:].isdigit()
        who = identity.find(self.session, context.edgar.find(text).name if is_cik else text)
        found = fetch_fundamentals(self.session, who.permid, context.rulebook)
        company = Company(found.name or who.name or f"PermID {who.permid}", who.ticker)
        if not found.figures:
            raise UnknownCompanyError(f"LSEG sent no statements for {company}; check that your licence includes them")
        figures = [f for f in found.figures if as_of is None or found.announced.get(f.end, date.max) <= as_of]
        notice = LsegRemark.LSEG_RESTATED() if as_of else None
        history = LsegHistory(figures, context.rulebook, company, SOURCE, currency=found.currency, notice=notice)
        history.withheld = found.withheld
        history.extracts = Extracts(self.session, context.settings, context.rulebook, who, found.currency)
        return history


def _unmapped(metric: str, absent: Value) -> Value:
    """LSEG was not asked for it, so the company may well have it, and it must not be taken for zero."""
    if absent.status is not Status.MISSING:
        return replace(absent, notes=(*absent.notes, LsegRemark.LSEG_FIELD_NOT_ASKED(subject=metric)))
    kind = LsegRemark.LSEG_OPERATING_PROFIT_DIFFERS if metric == "operating_income" else LsegRemark.LSEG_FIELD_UNMAPPED
    return missing(kind(subject=metric))
