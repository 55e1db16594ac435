"""Search among a company's printed lines and facts, which is how an agent reaches a figure that is no metric."""

from typing import Annotated

from pydantic import Field

from ...book.book import Book
from ..arguments import Arguments, AsOf, Company, Period
from ..schemas import record
from ..tool import ToolAnswer, as_tool

DEFAULT = True


class FindArguments(Arguments):
    text: Annotated[str, Field(description="Words of its label")]
    company: Company
    period: Period = "latest"
    source: str | None = None
    as_of: AsOf = None
    limit: Annotated[int, Field(ge=1, le=50)] = 10


@as_tool(
    "Find any printed line or fact in the notes that no metric gives, with the formula for compute_ratio.",
    record(matches="array", reason="string?"),
)
def find_facts(book: Book, given: FindArguments) -> ToolAnswer:
    found = book.find(**given.model_dump())
    return ToolAnswer(str(found), found.to_dict())


TOOLS = (find_facts,)
