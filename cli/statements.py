"""What `recipe statement` and `recipe get` share."""

import shutil
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

from ..book.comparatives.tables import PeriodTable, PeriodTables
from ..book.statements import Retrieval
from ..engine.core.errors import RequestError
from ..engine.text.printable import printable
from . import output
from .parameters import Option

Scale = Annotated[
    str | None, Option("--scale", metavar="WORD", help="For money: units, thousands, millions, or a power of ten.")
]
Csv = Annotated[bool, Option("--csv", help="Print CSV: a column a period, with amounts in whole units.")]
Save = Annotated[Path | None, Option("--save", metavar="FILE.xlsx", help="Save a workbook whose totals are formulas.")]


def check_outputs(as_json: bool, csv: bool, save: Path | None) -> None:
    if as_json and csv:
        raise RequestError("--json and --csv both print the answer", "give one of them")
    if save and save.suffix.lower() != ".xlsx":
        raise RequestError(f'Excel opens a workbook only if its name ends in .xlsx, and "{save.name}" does not')


def export(tables: PeriodTables, csv: bool, save: Path | None) -> None:
    """Standard output is left to the CSV or JSON, so all else goes to standard error."""
    if csv:
        output.print_file(tables.to_csv())
        for text in dict.fromkeys(f"{label}: {text}" for table in tables for label, text in table.details()):
            if text.startswith(("missing", "note")):
                output.note(text)
    if save and any(table.rows for table in tables):
        tables.to_xlsx(save)
        output.note(f"Saved {save}")


def print_all(found: Sequence[Retrieval | PeriodTable], *, scaled: bool) -> None:
    for number, each in enumerate(found):
        if number:
            output.say()
        shown = each if scaled else each.in_reading_scale()
        if isinstance(shown, PeriodTable):
            _print_periods(shown)
        else:
            _print_retrieval(shown)


def _print_periods(table: PeriodTable) -> None:
    output.say(output.bold(table.heading))
    for block in table.blocks(shutil.get_terminal_size().columns - 2 if sys.stdout.isatty() else None):
        for strong, text in block:
            output.say("  ", output.bold(text) if strong else text)
        output.say()
    output.labelled(table.details())


def _print_retrieval(found: Retrieval) -> None:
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
