"""How the engine gets data: a source opens a ledger for a company, and the ledger reads leaves."""

import json
import re
from collections.abc import Collection, Sequence
from datetime import date
from typing import Literal, Protocol, TypeAlias, TypeGuard, runtime_checkable

from msgspec import Struct

from .company import Company, Industry
from .peers import PeerReader
from .periods import AsOf, Move, NoPeriod, Period, PeriodSpec
from .remarks import Remark
from .units import Unit
from .values import Value


class Leaf(Struct, frozen=True, cache_hash=True):
    """What to read: a metric, a raw concept, a printed line, or one segment's part of a metric."""

    tool: Literal["metric", "concept", "line", "segment"]
    name: str
    unit: Unit = Unit.MONEY  # what the formula takes it for; a ledger must refuse a figure in another unit
    member: str | None = None  # the segment's name; None is the largest
    by: str | None = None  # business, geographic or product; None is wherever the name is found
    members: str | None = None  # of a concept that is tagged for a part of the company, with commas between them
    timing: Literal["flow", "balance"] | None = None  # what a time tool takes it for; a ledger must refuse the other

    def __str__(self) -> str:
        if self.tool == "metric":
            return self.name
        if self.tool != "segment":
            members = f", members={json.dumps(self.members, ensure_ascii=False)}" if self.members else ""
            return f"{self.tool}({json.dumps(self.name, ensure_ascii=False)}{members})"
        by = f', by="{self.by}"' if self.by else ""
        if self.member is None:
            return f"largest_segment({self.name}{by})"
        return f"segment({self.name}, {json.dumps(self.member, ensure_ascii=False)}{by})"

    @property
    def with_unit(self) -> str:
        """The call of `line` or `concept` with its unit written out."""
        return f'{str(self).removesuffix(")")}, unit="{self.unit}")'

    @property
    def formula(self) -> str:
        """The call that reads a line or concept. Only money may go without its unit."""
        return str(self) if self.unit is default_unit(self.name) is Unit.MONEY else self.with_unit


def default_unit(name: str) -> Unit:
    """For a call that gives none. A ledger refuses the figure if its real unit is another, and says what to write."""
    letters = re.sub("[^a-z]", "", name.lower())
    if re.search("per(basic|diluted|common)*share", letters):
        return Unit.MONEY_PER_SHARE
    return Unit.SHARES if re.search("shares(outstanding|issued|authorized|$)", letters) else Unit.MONEY


@runtime_checkable
class Suggester(Protocol):
    """A reader that can point to something like a figure that it lacks. It is asked only when a reason is read."""

    def suggest(self, leaf: Leaf, period: Period) -> Remark | None: ...


Wanted: TypeAlias = tuple[Leaf, Period]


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


class RevisedLedger(Ledger, Protocol):
    """A ledger whose figures can be recast, so that two periods read apart may not be comparable."""

    def read_together(self, wanted: Collection[Wanted], compared: Collection[Wanted]) -> dict[Wanted, Value]:
        """All on one basis, or with a note. Those `compared`, as the ends of a growth rate are, may be refused."""
        ...


def is_revised(ledger: Ledger) -> TypeGuard[RevisedLedger]:
    """`isinstance` with a protocol takes as long as reading a figure."""
    return hasattr(ledger, "read_together")


class Overlay:
    """The base of ledgers that add something to another: calendar years, prices, peers, adjustments.

    It passes everything on to the ledger below. A subclass that overrides `read` overrides `read_together` too.
    """

    def __init__(self, below: Ledger) -> None:
        self.below = below
        self.company, self.source = below.company, below.source
        self.vantage, self.industry = below.vantage, below.industry
        self.on = below.on if isinstance(below, Overlay) else None
        self.peers: PeerReader | None = below.peers if isinstance(below, Overlay) else None

    def period(self, asked: PeriodSpec) -> Period | NoPeriod:
        return self.below.period(asked)

    def move(self, period: Period, move: Move) -> Period | NoPeriod:
        return self.below.move(period, move)

    def read(self, leaf: Leaf, period: Period) -> Value:
        return self.below.read(leaf, period)

    def read_together(self, wanted: Collection[Wanted], compared: Collection[Wanted]) -> dict[Wanted, Value]:
        if is_revised(self.below):
            return self.below.read_together(wanted, compared)
        return {each: self.below.read(*each) for each in wanted}

    def suggest(self, leaf: Leaf, period: Period) -> Remark | None:
        return self.below.suggest(leaf, period) if isinstance(self.below, Suggester) else None


class Source(Protocol):
    def open(self, company: str, periods: Sequence[PeriodSpec], as_of: AsOf) -> Ledger:
        """Without `as_of`, the last of `periods` sets the vantage date. Raises if the company is unknown."""
        ...
