"""What `recipe statement` and `recipe get` share."""

from typing import Annotated

from typer import Option

from ..book.statements import Retrieval
from ..engine.text.printable import printable
from . import output

Scale = Annotated[
    str | None, Option("--scale", metavar="WORD", help="For money: units, thousands, millions, or a power of ten.")
]


def print_retrieval(found: Retrieval) -> None:
    output.say(output.bold(found.heading))
    if found.text:
        output.say(found.text)
    for row, line in found.lines():
        text = printable(line)
        output.say("  ", output.bold(text) if row.role == "total" else text)
    if found.reason:
        output.labelled([("missing", found.reason), *found.details()])
    else:
        output.say()
        output.labelled(found.details())
