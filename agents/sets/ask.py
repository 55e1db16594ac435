"""A whole question as one tool, for hosts that would rather not plan."""

from typing import Annotated

from pydantic import Field

from ...book.book import Book
from ...tools.arguments import Arguments, AsOf
from ...tools.schemas import list_of, record
from ...tools.tool import ToolAnswer, as_tool
from ..ask import ask as agent

DEFAULT = False


class Question(Arguments):
    question: Annotated[str, Field(description="In plain words, naming the company")]
    as_of: AsOf = None


@as_tool(
    "Answers a question about companies' figures with computed results or cited passages, or says why not.",
    record(
        text="string",
        outcome="string",
        headline="object?",
        figures=list_of("object"),
        plan="object",
        citations=list_of("object"),
    ),
)
def ask(book: Book, given: Question) -> ToolAnswer:
    data = agent.ask(given.question, book, given.as_of).to_dict()
    for figure in filter(None, (data["headline"], *data["figures"])):
        figure.pop("inputs", None)
    return ToolAnswer(data["text"], data)


TOOLS = (ask,)
