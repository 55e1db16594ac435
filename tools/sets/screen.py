"""Screens over every stored company."""

from typing import Annotated, Literal

from pydantic import Field

from ...book.book import Book
from ..arguments import Arguments, AsOf, Companies, Names
from ..schemas import record
from ..tool import ToolAnswer, as_tool

DEFAULT = True
MAX_CELLS = 600


class ScreenArguments(Arguments):
    where: Annotated[str | None, Field(description="Such as roic > 15% and revenue > 1 billion USD")] = None
    show: Names | None = None
    period: Annotated[str, Field(description="FY2023, CY2023 (nearest fiscal year), CAL2023 (calendarised), TTM")] = (
        "latest"
    )
    sort: Annotated[str | None, Field(description="Name to rank by, highest first")] = None
    ascending: bool = False
    limit: Annotated[int, Field(ge=1, le=100)] = 20
    industry: Annotated[str | None, Field(description="general, bank, insurer, reit, utility or SIC prefix")] = None
    companies: Companies | None = None
    peers: Annotated[
        Literal["all", "industry", "sic", "sic3", "sic2"] | None, Field(description="Adds percentiles and medians")
    ] = None
    as_of: AsOf = None
    on: str | None = None
    scenario: str | None = None
    no_adjustments: bool = False


@as_tool(
    "Filter and rank all stored companies by recipes, metrics or formulas.",
    record(rows="array", matched="integer", summary="string", notes="array"),
)
def screen_companies(book: Book, given: ScreenArguments) -> ToolAnswer:
    rows = book.screen(**given.model_dump(exclude_none=True))
    if rows and rows[0].values:
        del rows[max(1, MAX_CELLS // len(rows[0].values)) :]
    lines = [" | ".join(line) for line in rows.grid()[0]] if rows else []
    remarks = [f"{label}: {text}" for label, text in rows.remarks()]
    data = {"rows": rows.to_dicts(), "matched": rows.matched, "summary": rows.summary, "notes": remarks}
    for cell in (cell for row in data["rows"] for cell in row["values"].values()):
        cell.pop("may_assume", None)  # the notes say it once
    source = ", ".join(sorted({row.source for row in rows})) or None
    return ToolAnswer("\n".join([*lines, rows.summary, *remarks]), data | {"source": source})


TOOLS = (screen_companies,)
