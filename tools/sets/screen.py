"""Screens over every stored company."""

from typing import Annotated, Literal

from pydantic import Field

from ...book.book import Book
from ..arguments import Arguments, AsOf, Companies, Names
from ..schemas import record
from ..tool import Tool, ToolAnswer

DEFAULT = True
MAX_CELLS = 600


class Screening(Arguments):
    where: Annotated[str | None, Field(description="Such as roic > 15% and revenue > 1 billion USD")] = None
    show: Names | None = None
    period: Annotated[str, Field(description="FY2023, CY2023 (calendar-aligned), TTM")] = "latest"
    sort: Annotated[str | None, Field(description="Name to rank by, highest first")] = None
    ascending: bool = False
    limit: Annotated[int, Field(ge=1, le=100)] = 20
    industry: Annotated[str | None, Field(description="general, bank, insurer, reit, utility or SIC prefix")] = None
    companies: Companies | None = None
    peers: Annotated[
        Literal["all", "industry", "sic", "sic3", "sic2"] | None, Field(description="Adds percentiles and medians")
    ] = None
    as_of: AsOf = None


def screen_companies(book: Book, given: Screening) -> ToolAnswer:
    from ...book.screens.screen import screen

    rows = screen(book.workspace, **given.model_dump(exclude_none=True))
    del rows[max(1, MAX_CELLS // max(1, len(rows[0].values))) if rows else 0 :]
    lines = [" | ".join(line) for line in rows.grid()[0]] if rows else []
    remarks = [f"{label}: {text}" for label, text in rows.remarks()]
    data = {"rows": rows.to_dicts(), "matched": rows.matched, "summary": rows.summary, "notes": remarks}
    for cell in (cell for row in data["rows"] for cell in row["values"].values()):
        cell.pop("may_assume", None)  # the notes say it once
    source = ", ".join(sorted({row.source for row in rows})) or None
    return ToolAnswer("\n".join([*lines, rows.summary, *remarks]), data | {"source": source})


TOOLS = (
    Tool(
        "screen_companies",
        "Filter and rank all stored companies by recipes, metrics or formulas.",
        Screening,
        record(rows="array", matched="integer", summary="string", notes="array"),
        screen_companies,
    ),
)
