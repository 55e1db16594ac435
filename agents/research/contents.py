"""What a brief is made of: its agenda, evidence, claims and checks."""

from datetime import date
from enum import StrEnum
from typing import Any, Literal

from msgspec import Struct

from ...engine.core.company import Company
from ..runtime.answer import Usage
from ..runtime.figures import Figure

USUAL_YEARS = 5


class Specialist(StrEnum):
    FUNDAMENTALS = "fundamentals"
    COMPARISON = "comparison"
    MARKET = "market"
    RISK = "risk"
    NEWS = "news"
    PAPERS = "papers"
    DOCUMENTS = "documents"


class BriefTopic(StrEnum):
    PROFITABILITY = "profitability"
    BALANCE_SHEET = "balance sheet"
    LEVERAGE = "leverage"
    LIQUIDITY = "liquidity"
    CASH_FLOW = "cash flow"
    GROWTH = "growth"
    EFFICIENCY = "efficiency"
    VALUATION = "valuation"


class Agenda(Struct, frozen=True):
    """The supervisor's plan: whom to ask, and about what."""

    specialists: tuple[Specialist, ...] = ()
    companies: tuple[Company, ...] = ()
    topics: tuple[BriefTopic, ...] = ()
    measures: tuple[str, ...] = ()  # named in the question
    periods: tuple[str, ...] = ()  # named in the question, oldest first
    years: int = USUAL_YEARS
    subject: str = ""  # the words to search papers and documents for
    readings: tuple[str, ...] = ()
    decline: str | None = None


class Link(Struct, frozen=True):
    title: str
    url: str | None = None  # always http or https


class Exhibit(Struct, frozen=True, kw_only=True):
    """One piece of evidence. Its title and text may come from outside, so they are never treated as markup."""

    id: str = ""
    kind: Literal["figures", "change", "peers", "prices", "tone", "headline", "paper", "passage"]
    title: str
    text: str
    source: str
    company: str | None = None
    dated: date | None = None  # the last day that it covers
    formula: str | None = None
    figures: tuple[Figure, ...] = ()
    links: tuple[Link, ...] = ()
    fallback: str | None = None  # why the preferred source was not used


class Claim(Struct, frozen=True):
    text: str
    evidence: tuple[str, ...]


class BriefRow(Struct, frozen=True):
    label: str
    cells: tuple[str, ...]
    evidence: tuple[str, ...]


class BriefTable(Struct, frozen=True):
    columns: tuple[str, ...]
    rows: tuple[BriefRow, ...]
    notes: tuple[str, ...] = ()


class BriefSection(Struct, frozen=True):
    title: str
    claims: tuple[Claim, ...] = ()
    table: BriefTable | None = None


class BriefCheck(Struct, frozen=True):
    kind: Literal["missing", "stale", "fallback", "contradiction", "assumption", "misaligned", "unsupported", "unusual"]
    text: str
    evidence: tuple[str, ...] = ()


class BriefStep(Struct, frozen=True):
    """A stage of the work or, with a `tool`, one call made in it."""

    stage: str
    seconds: float
    tool: str | None = None
    arguments: dict[str, Any] = {}
    error: str | None = None


class BriefContents(Struct, frozen=True, kw_only=True):
    question: str
    outcome: Literal["written", "no_evidence", "declined"]
    title: str
    as_of: date
    plan: Agenda
    summary: tuple[Claim, ...] = ()
    sections: tuple[BriefSection, ...] = ()
    evidence: tuple[Exhibit, ...] = ()
    checks: tuple[BriefCheck, ...] = ()
    limits: tuple[str, ...] = ()
    planner: str = "rules"  # or the model's name
    writer: str = "rules"
    usage: Usage = Usage()
    trace: tuple[BriefStep, ...] = ()

    @property
    def claims(self) -> list[Claim]:
        return [*self.summary, *(claim for section in self.sections for claim in section.claims)]
