"""`recipe import`."""

from pathlib import Path
from typing import Annotated

from ...book.sync import import_data
from ...engine.core.errors import SourceError
from ...sources.importing.report import merged
from .. import options, output
from ..parameters import Argument, Exit, Option


def command(
    paths: Annotated[list[Path], Argument(metavar="PATH", help="Files, folders or archives.", readable=False)],
    company: Annotated[
        str | None, Option("--company", metavar="NAME", help="The company, for files that name none.")
    ] = None,
    jobs: options.Jobs = None,
    scheduler: options.Scheduler = None,
    as_json: options.Json = False,
    recipes: options.Recipes = None,
    home: options.Home = None,
) -> None:
    """Read files, folders or archives into the store.

    Files are recognised by their content. One that cannot be read is named and skipped, the rest is imported, and
    the exit code is 3, as it is when no file was of use. --json lists every file.

    Examples:
      recipe import companyfacts.zip company_tickers.json
      recipe import downloads/edgar
    """
    book = options.open_book(home, recipes)
    with output.progress("Importing") as progress:
        report = import_data(book.workspace, paths, company, progress, jobs, scheduler)
    for warning in merged(report.warnings):
        output.warn(warning)
    for outcome in report.failures:
        output.error(str(outcome))
    output.json_or_text(as_json, report.outcomes, report)
    raise Exit(SourceError.exit_code if report.failures or report.used_nothing else 0)
