"""LSEG as a source of statements."""

import time
from collections.abc import Callable, Sequence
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
from .session import Session

SOURCE = "lseg"
COMPANIES_KEPT = 64
AS_OF_NOTICE = "as_of hides periods announced later, but LSEG's figures are restated and may reflect later reports"
_HOW_TO_MAP = "give it under `lseg` in a metrics file, in a folder that the setting recipes names"
# Nearly every company has these lines, so the lack of a field must never pass for a zero.
_NEAR_MISSES = {
    "operating_income": "its operating profit (TR.F.OpProfBefNonRecurIncExpn) leaves out one-off items, which the "
    "company's own includes",
}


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
            return missing(f"LSEG sent no {lacking[0]} for {leaf.name}; your licence may not include it")
        return value if fields else _unmapped(leaf.name, value)

    def retrieve(self, query: Query) -> Extract | None:
        return self.history.extracts.retrieve(self, query)


class LsegSource:
    def __init__(self, surroundings: SourceContext, sleep: Callable[[float], object] = time.sleep) -> None:
        self._surroundings = surroundings
        self.session = Session(surroundings.settings, surroundings.store, sleep)
        self._load = lru_cache(COMPANIES_KEPT)(self._history)
        self._expires = 0.0

    def open(self, company: str, periods: Sequence[PeriodSpec], as_of: AsOf) -> StatementLedger:
        if time.monotonic() > self._expires:
            self.forget()
            self._expires = time.monotonic() + self.session.max_age
        return LsegLedger(self._load(company, as_of if isinstance(as_of, date) else None), periods, as_of)

    def forget(self) -> None:
        self._load.cache_clear()

    def _history(self, text: str, as_of: date | None) -> LsegHistory:
        around = self._surroundings
        who = identity.find(
            self.session, around.edgar.find(text).name if text[:3] == "CIK" and text[3:].isdigit() else text
        )
        found = fetch_fundamentals(self.session, who.permid, around.rulebook)
        company = Company(found.name or who.name or f"PermID {who.permid}", who.ticker)
        if not found.figures:
            raise UnknownCompanyError(f"LSEG sent no statements for {company}; check that your licence includes them")
        figures = [f for f in found.figures if as_of is None or found.announced.get(f.end, date.max) <= as_of]
        notice = AS_OF_NOTICE if as_of else None
        history = LsegHistory(figures, around.rulebook, company, SOURCE, currency=found.currency, notice=notice)
        history.withheld = found.withheld
        history.extracts = Extracts(self.session, around.settings, around.rulebook, who, found.currency)
        return history


def _unmapped(metric: str, absent: Value) -> Value:
    """LSEG was not asked for it, so the company may well have it, and it must not be taken for zero."""
    lacking = f"no LSEG field is mapped to {metric}"
    if absent.status is not Status.MISSING:
        return replace(absent, notes=(*absent.notes, lacking))
    if why := _NEAR_MISSES.get(metric):
        return missing(f"{lacking}, as {why}; to use that field or another, {_HOW_TO_MAP}")
    return missing(f"{lacking}; to use one, {_HOW_TO_MAP}")
