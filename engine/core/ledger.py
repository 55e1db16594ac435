"""How the engine gets data: a source opens a ledger for a company, and the ledger reads leaves."""

import json
from collections.abc import Sequence
from datetime import date
from typing import Literal, Protocol

from msgspec import Struct

from .company import Company, Industry
from .periods import AsOf, Move, NoPeriod, Period, PeriodSpec
from .units import Unit
from .values import Value


class Leaf(Struct, frozen=True, cache_hash=True):
    """What to read: a metric, a raw concept, a printed line, or one segment's part of a metric."""

    tool: Literal["metric", "concept", "line", "segment"]
    name: str
    unit: Unit = Unit.MONEY  # what the formula takes it for; a ledger must refuse a figure in another unit
    member: str | None = None  # the segment's name; None is the largest
    by: str | None = None  # business, geographic or product; None is wherever the name is found

    def __str__(self) -> str:
        if self.tool == "metric":
            return self.name
        if self.tool != "segment":
            return f"{self.tool}({json.dumps(self.name, ensure_ascii=False)})"
        by = f', by="{self.by}"' if self.by else ""
        if self.member is None:
            return f"largest_segment({self.name}{by})"
        return f"segment({self.name}, {json.dumps(self.member, ensure_ascii=False)}{by})"


class LeafReader(Protocol):
    """As much of a ledger as a step needs, once its period is known."""

    @property
    def company(self) -> Company: ...

    @property
    def industry(self) -> Industry: ...

    def read(self, leaf: Leaf, period: Period) -> Value: ...


class Ledger(LeafReader, Protocol):
    """One company's calendar and figures from one source, as they were known on the vantage date."""

    @property
    def source(self) -> str: ...

    @property
    def vantage(self) -> date | None: ...

    def period(self, asked: PeriodSpec) -> Period | NoPeriod: ...

    def move(self, period: Period, move: Move) -> Period | NoPeriod: ...


class Source(Protocol):
    def open(self, company: str, periods: Sequence[PeriodSpec], as_of: AsOf) -> Ledger:
        """Without `as_of`, the last of `periods` sets the vantage date. Raises if the company is unknown."""
        ...
