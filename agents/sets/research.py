"""A whole research brief as one tool."""

from typing import Annotated

from pydantic import Field

from ...book.book import Book
from ...tools.arguments import Arguments, AsOf
from ...tools.schemas import list_of, record
from ...tools.tool import ToolAnswer, as_tool
from ..research import research as agent

DEFAULT = False


class ResearchArguments(Arguments):
    question: Annotated[str, Field(description="In plain words, naming the companies")]
    as_of: AsOf = None
    fallback: Annotated[bool, Field(description="If a provider fails, carry on and say so")] = True
    trace: Annotated[bool, Field(description="Add every stage and call")] = False


@as_tool(
    "A brief on companies from their statements, prices, news, papers and documents. Every claim cites evidence.",
    record(
        text="string",
        outcome="string",
        title="string",
        plan="object",
        summary=list_of(record(text="string", evidence="array")),
        sections=list_of("object"),
        evidence=list_of(record(id="string", title="string", text="string", links="array")),
        checks=list_of(record(kind="string", text="string")),
        limits=list_of("string"),
    ),
)
def research(book: Book, given: ResearchArguments) -> ToolAnswer:
    data = agent.research(given.question, book, given.as_of, fallback=given.fallback).to_dict(trace=given.trace)
    for exhibit in data["evidence"]:
        del exhibit["figures"]  # its text and links say the same in far less space
    return ToolAnswer(data["text"], data)


TOOLS = (research,)
