"""`recipe sync`."""

from typing import Annotated

from ...book.sync import sync
from ...engine.core.errors import SourceError
from ...sources.importing.report import merged
from .. import options, output
from ..parameters import Exit, Option


def command(
    download: Annotated[
        bool, Option("--download/--no-download", help="Fetch from the SEC, or only prepare what is stored.")
    ] = True,
    periods: Annotated[
        str | None,
        Option("--periods", metavar="PERIODS", help="What to prepare; by default latest, TTM and five years."),
    ] = None,
    jobs: options.Jobs = None,
    scheduler: options.Scheduler = None,
    recipes: options.Recipes = None,
    home: options.Home = None,
) -> None:
    """Fetch every company's facts and recent printed statements from the SEC, and prepare screens.

    The archive of facts is about 1.4 GB, and each quarterly data set about 100 MB; the setting dataset_quarters says
    how many. A second run redoes only what changed, and an interrupted run continues.

    Examples:
      recipe sync
      recipe sync --no-download --periods FY2015..FY2024
    """
    workspace = options.open_book(home, recipes).workspace
    done = sync(workspace, download=download, periods=periods, jobs=jobs, scheduler=scheduler, stages=output.progress)
    failures = [*map(str, done.imported.failures), *(f"CIK{cik}: {why}" for cik, why in done.unreadable.items())]
    # The archive has thousands of members with no facts, and those are only counted.
    for warning in merged(outcome for outcome in done.imported.warnings if outcome.cik):
        output.warn(warning)
    for failure in failures:
        output.error(failure)
    output.say(str(done))
    raise Exit(SourceError.exit_code if failures else 0)
