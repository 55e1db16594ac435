"""The eleven retrieval tools: statements, segments, notes and transcripts."""

import re
from functools import partial
from typing import Annotated

from pydantic import AliasChoices, Field

from ...book.book import Book
from ...book.comparatives.tables import PeriodTable
from ...sources.retrieval import STATEMENT_KINDS, Topic
from ..answers import page_of
from ..arguments import Arguments, AsOf, Company, Page, Period
from ..schemas import record
from ..tool import Tool, ToolAnswer

DEFAULT = True
ROWS_A_PAGE = 60
CHARACTERS_A_PAGE = 12_000

# A page ends at white space, unless it has none.
_PAGE = re.compile(rf"(?s).{{1,{CHARACTERS_A_PAGE}}}(?:\s|\Z)|.{{{CHARACTERS_A_PAGE}}}")


class RetrievalArguments(Arguments):
    company: Annotated[Company, Field(validation_alias=AliasChoices("company", "comp_name"))]
    period: Period = "latest"
    source: str | None = None
    as_of: AsOf = None
    page: Page = 1


class ScaledArguments(RetrievalArguments):
    scale: Annotated[str | None, Field(description="For money: millions, or 6")] = None


class StatementArguments(ScaledArguments):
    standard: bool = False


class AcquisitionArguments(ScaledArguments):
    start_date: Annotated[str | None, Field(description="YYYY-MM-DD, instead of period")] = None
    end_date: str | None = None


def retrieve(topic: Topic, book: Book, given: RetrievalArguments) -> ToolAnswer:
    found = book.get(topic, **given.model_dump(exclude={"page"}, exclude_none=True))
    if isinstance(found, PeriodTable):
        page = page_of(found.rows, given.page, ROWS_A_PAGE)
        shown = found.only(page.items)
    elif found.text is None:
        page = page_of(found.rows, given.page, ROWS_A_PAGE)
        shown = found.only(rows=page.items)
    else:
        page = page_of(_PAGE.findall(found.text), given.page, 1)
        shown = found.only(text="".join(page.items))
    return ToolAnswer("\n".join([str(shown), *page.footer]), shown.to_dict() | page.fields)


_DESCRIPTIONS = {
    Topic.INCOME: "The income statement. Here and for segments, period may be a range: FY2021..FY2023.",
    Topic.BALANCE: "The balance sheet.",
    Topic.CASH_FLOW: "The cash flow statement.",
    Topic.BUSINESS: "Revenue and profit by business segment, reconciled to the total.",
    Topic.GEOGRAPHIC: "Revenue by region or country, reconciled to the total.",
    Topic.PRODUCT: "Revenue by product or service, reconciled to the total.",
    Topic.CAPITAL: "Debt by kind and maturity, leases, preferred stock, equity and shares by class.",
    Topic.PENSIONS: "Pension obligation, plan assets, funded status and cost, by plan.",
    Topic.OPERATING: "Stores, employees, volumes and other figures that are not money.",
    Topic.ACQUISITIONS: "Businesses bought: targets, dates and consideration.",
    Topic.TRANSCRIPT: "The text of an earnings call, a page at a time.",
}
_ARGUMENTS: dict[Topic, type[RetrievalArguments]] = {
    **dict.fromkeys(STATEMENT_KINDS, StatementArguments),
    Topic.ACQUISITIONS: AcquisitionArguments,
    Topic.TRANSCRIPT: RetrievalArguments,
}
_ROWS = record(status="string", reason="string?", rows="array", pages="integer")
_TEXT = record(status="string", reason="string?", text="string", pages="integer")

TOOLS = tuple(
    Tool(
        f"get_{topic}",
        description,
        _ARGUMENTS.get(topic, ScaledArguments),
        _TEXT if topic is Topic.TRANSCRIPT else _ROWS,
        partial(retrieve, topic),
    )
    for topic, description in _DESCRIPTIONS.items()
)
