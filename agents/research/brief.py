"""What `research` returns."""

import hashlib
import os
from datetime import date
from enum import StrEnum
from pathlib import Path
from typing import Any, Literal

import msgspec
from msgspec import Struct

from ...engine.core.company import Company
from ...sources.store.atomic import save, writing
from ..runtime.answer import Figure, Usage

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
    """One piece of evidence. Its title and text may be a stranger's words, and are only ever text."""

    id: str = ""
    kind: Literal["figures", "change", "peers", "prices", "tone", "headline", "paper", "passage"]
    title: str
    text: str
    source: str
    company: str | None = None
    dated: date | None = None  # the last day that it speaks of
    formula: str | None = None
    figures: tuple[Figure, ...] = ()
    links: tuple[Link, ...] = ()
    fallback: str | None = None  # why the source first in order was not used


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
    kind: Literal["missing", "stale", "fallback", "contradiction", "assumption", "misaligned", "unsupported"]
    text: str
    evidence: tuple[str, ...] = ()


class BriefStep(Struct, frozen=True):
    """A stage of the work or, with a `tool`, one call made in it."""

    stage: str
    seconds: float
    tool: str | None = None
    arguments: dict[str, Any] = {}
    error: str | None = None


class Brief(Struct, frozen=True, kw_only=True):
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

    @property
    def text(self) -> str:
        """The page, in Markdown."""
        from .page import markdown

        return markdown(self)

    @property
    def id(self) -> str:
        """The same for the same page, so that saving never overwrites a different one."""
        return f"{self.as_of}-{hashlib.sha256(self.text.encode()).hexdigest()[:8]}"

    def to_dict(self, *, trace: bool = False) -> dict[str, Any]:
        data = {"id": self.id, "text": self.text} | msgspec.json.decode(msgspec.json.encode(self))
        return {key: value for key, value in data.items() if trace or key != "trace"}

    def save(self, runs: str | os.PathLike[str] = "runs") -> Path:
        """Writes report.md, report.json and trace.json to a folder in `runs`, and returns that folder."""
        folder = Path(runs).expanduser() / self.id
        with writing(folder):
            folder.mkdir(parents=True, exist_ok=True)
        save(folder / "report.md", self.text.encode())
        for name, data in (("report", self.to_dict()), ("trace", {"plan": self.plan, "steps": self.trace})):
            save(folder / f"{name}.json", msgspec.json.format(msgspec.json.encode(data)) + b"\n")
        return folder

    def __str__(self) -> str:
        return self.text

    def __repr__(self) -> str:
        return f"<Brief {self.outcome}: {self.title}>"
