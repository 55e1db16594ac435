"""`recipe mapping`."""

from itertools import groupby
from typing import Annotated

from ...engine.core.errors import RequestError
from ...sources.spreadsheets import report, shelf
from ...sources.spreadsheets.records import SheetReading
from ...sources.spreadsheets.source import find_holding, stored_reading
from ...sources.store.store import Store
from .. import options, output
from ..parameters import Argument, Option


def command(
    company: Annotated[str | None, Argument(metavar="COMPANY", help="Without one, lists your own.")] = None,
    remove: Annotated[bool, Option("--remove", help="Take the company's files out of the store.")] = False,
    as_json: options.Json = False,
    recipes: options.Recipes = None,
    home: options.Home = None,
) -> None:
    """Show how the lines of your own statements were read.

    Examples:
      recipe mapping
      recipe mapping "Acme Ltd"
    """
    workspace = options.open_book(home, recipes).workspace
    if company is None:
        if remove:
            raise RequestError("--remove needs a company; `recipe mapping` lists them")
        for damage in shelf.SHELF.damaged_labels(workspace.store).values():
            output.warn(str(damage))
        _list(shelf.holdings(workspace.store), as_json)
        return
    if remove:
        _remove(workspace.store, company)
        return
    holding = find_holding(workspace.store, company)
    reading = stored_reading(workspace.store, workspace.library.rulebook, holding)
    if as_json:
        output.print_json(report.to_dict(reading))
    else:
        _show(reading)


def _remove(store: Store, company: str) -> None:
    key = None if shelf.matches(shelf.holdings(store), company) else shelf.damaged_list(store, company)
    if key is None:
        company = find_holding(store, company).company
    shelf.remove(store, key or shelf.name_key(company))
    output.note(f"removed {company}; your own copies of its files are untouched")


def _list(holdings: list[shelf.Holding], as_json: bool) -> None:
    files = {holding.company: [file.name for file in holding.files] for holding in holdings}
    if as_json:
        output.print_json([{"company": company, "files": names} for company, names in files.items()])
    elif files:
        output.grid(("Company", "Files"), ((company, ", ".join(names)) for company, names in files.items()), left=2)
    else:
        output.say("No statements have been imported; run `recipe import FILE --company NAME`.")


def _show(reading: SheetReading) -> None:
    output.say(
        output.bold(reading.company), f", {report.years_of(reading)}, {reading.currency or 'no currency stated'}"
    )
    for file, entries in groupby(reading.entries, key=lambda entry: entry.file):
        output.heading(file)
        rows = (
            (entry.cell, entry.label[:60], entry.metric or "(not mapped)", report.outcome(entry)) for entry in entries
        )
        output.grid(("Cell", "Label", "Metric", ""), rows, left=4)
    lists = {
        "Decided": [f"{each.file}: {report.decided(each)}" for each in reading.decisions],
        "Not used": list(map(str, reading.problems)),
        "Notes": report.assumptions(reading),
    }
    for title, lines in lists.items():
        if lines:
            output.heading(title)
            output.labelled(("-", line) for line in lines)
