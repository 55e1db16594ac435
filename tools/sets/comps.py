"""Comparables."""

from ...book.book import Book
from ...engine.core.errors import LimitError
from ..arguments import Arguments, Companies, Names, Prices
from ..schemas import record
from ..tool import ToolAnswer, as_tool

DEFAULT = True
MAX_CELLS = 600
_OF_A_CELL = ("status", "value", "currency", "display", "price_date")


class ComparablesArguments(Arguments):
    companies: Companies
    show: Names
    period: str = "latest"
    on: str | None = None
    as_of: str | None = None
    price: Prices = None
    no_adjustments: bool = False


@as_tool(
    'Comparables of companies or a saved group, with median and quartiles. In formulas: peer_median(x, peers="A,B").',
    record(rows="array", statistics="array"),
)
def compare_companies(book: Book, given: ComparablesArguments) -> ToolAnswer:
    comps = book.comps(**given.model_dump(exclude_none=True))
    if len(comps.results) > MAX_CELLS:
        raise LimitError(f"the comparables have more than {MAX_CELLS} cells", "ask for fewer companies or names")
    rows = [
        {name: cells[0][name] for name in ("company", "period", "as_of", "source")}
        | {"values": {cell["name"]: {key: cell[key] for key in _OF_A_CELL if cell[key]} for cell in cells}}
        for cells in ([result.to_dict(inputs=False) for result in row] for row in comps.rows)
    ]
    remarks = [f"{label}: {text}" for label, text in comps.remarks()]
    lines = [" | ".join(line) for line in comps.grid()[0] if any(line)]
    source = ", ".join(sorted({result.source for result in comps.results}))
    data = {"rows": rows, "statistics": [each.to_dict() for each in comps.columns], "notes": remarks, "source": source}
    return ToolAnswer("\n".join([comps.title, *lines, *remarks]), data)


TOOLS = (compare_companies,)
