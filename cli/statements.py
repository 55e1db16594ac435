"""What `recipe statement` and `recipe get` share."""

from typing import Annotated

from typer import Option

from ..book.statements import Retrieval
from . import output

Scale = Annotated[
    str | None, Option("--scale", metavar="WORD", help="For money: units, thousands, millions, or a power of ten.")
]


def print_retrieval(found: Retrieval) -> None:
    output.say(output.bold(output.one_line(found.heading)))
    if found.text:
        output.say(found.text)
    for row, line in found.lines():
        text = output.one_line(line)
        output.say("  ", output.bold(text) if row.role == "total" else text)
    if not found.reason:
        output.say()
    output.labelled([*([("missing", found.reason)] if found.reason else []), *found.details()])
