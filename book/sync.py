"""Bringing in many companies at once: parallel imports, the SEC's bulk files, and tables built ahead."""

import os
from collections.abc import Callable, Iterable
from concurrent.futures import Executor
from contextlib import AbstractContextManager, nullcontext
from datetime import date
from pathlib import Path
from typing import Any, TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from ..engine.core.errors import RequestError, SourceError
from ..engine.core.periods import PeriodSpec, parse_periods
from ..sources.datasets.importers import DATASET
from ..sources.edgar.datasets import download_dataset, recent_quarters
from ..sources.files.archives import is_intact
from ..sources.importing.frames import as_file, is_frame
from ..sources.importing.importer import import_files, import_paths, import_with
from ..sources.importing.report import FileOutcome, ImportReport
from ..sources.store.atomic import WriteError
from ..sources.workers import Workers
from .screens.market import PackedRules, members
from .workspace import Workspace

YEARS_PREPARED = 5  # past fiscal years for which screens are prepared by default

Progress: TypeAlias = Callable[[int, int | None], object]
Stages: TypeAlias = Callable[[str], AbstractContextManager[Progress | None]]  # a stage's name gives its progress


class Synced(Struct, frozen=True):
    imported: ImportReport
    companies: int
    periods: tuple[str, ...]
    unreadable: dict[int, str]  # stored companies, by CIK, with the reason
    unpublished: tuple[str, ...] = ()  # quarters for which the SEC has no data set yet, such as 2024q2

    def __str__(self) -> str:
        ready = f"{self.companies - len(self.unreadable):,} companies are ready to screen for {', '.join(self.periods)}"
        if self.unpublished:
            ready += f"\nThe SEC has published no data set for {', '.join(self.unpublished)}."
        return f"{self.imported}; {ready}" if self.imported.outcomes else ready


def import_data(
    workspace: Workspace,
    paths: Iterable[Path],
    company: str | None = None,
    progress: Callable[[int, int], object] | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
) -> ImportReport:
    """A large import is shared among the cores."""
    with Workers(workspace.store.home, jobs, scheduler) as workers:
        return _import(workspace, paths, company, progress, workers)


def import_given(
    workspace: Workspace,
    given: Iterable[Any],
    company: str | None = None,
    progress: Callable[[int, int], object] | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
) -> ImportReport:
    """Each of `given` is a path, a data frame, or several of them."""
    items = [item for each in given for item in (each if _is_several(each) else [each])]
    if wrong := [item for item in items if not (is_frame(item) or isinstance(item, str | os.PathLike))]:
        raise RequestError(f"paths and data frames can be imported, but not {wrong[0]!r:.60}")
    paths = [Path(item).expanduser() for item in items if not is_frame(item)]
    report = import_data(workspace, paths, company, progress, jobs, scheduler)
    try:
        frames = import_files((as_file(item) for item in items if is_frame(item)), workspace.store, company)
    finally:
        workspace.forget()
    return ImportReport((*report.outcomes, *frames.outcomes))


def _is_several(given: object) -> bool:
    return isinstance(given, Iterable) and not (isinstance(given, str | bytes) or is_frame(given))


def sync(
    workspace: Workspace,
    *,
    download: bool = True,
    periods: str | Iterable[str] | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    stages: Stages = lambda name: nullcontext(),
) -> Synced:
    """Every stage skips what is up to date, so a run that was interrupted continues when it is repeated."""
    from .screens.leaf_cache import LeafView, fill_tables
    from .screens.values import program_for, statement_plans
    from .sql.versions import version_files

    asked, catalogue, report = _periods(periods), workspace.library.catalogue, ImportReport(())
    quarters: dict[str, FileOutcome | None] = {}
    with Workers(workspace.store.home, jobs, scheduler) as workers:
        if download:
            with stages("Downloading") as progress:
                archive = workspace.edgar.download_archive(progress)
            with stages("Importing") as progress:
                report = _import(workspace, [archive], None, progress, workers)
            if report.failures and not is_intact(archive):
                archive.unlink()  # or the next run would only ask the SEC whether it has changed
            for quarter in recent_quarters(workspace.settings, date.today()):
                quarters[quarter] = _sync_dataset(workspace, quarter, stages)
            report = ImportReport((*report.outcomes, *filter(None, quarters.values())))
        everyone, layout = members(workspace), program_for(catalogue, statement_plans(catalogue)).layout
        with stages("Preparing screens") as progress:
            failures = fill_tables(workspace, everyone, list(map(LeafView, asked)), layout, workers, progress)
        with stages("Tabulating versions") as progress:
            version_files(workspace, workers, progress)
    unpublished = tuple(quarter for quarter, outcome in quarters.items() if outcome is None)
    return Synced(report, len(everyone), tuple(map(str, asked)), failures, unpublished)


def _sync_dataset(workspace: Workspace, quarter: str, stages: Stages) -> FileOutcome | None:
    """What came of the quarter's data set, or None if it is not published. Its failure stops nothing else."""
    name, file = f"{quarter}.zip", None
    try:
        with stages(f"Downloading {name}") as progress:
            file = download_dataset(workspace.edgar.client, workspace.settings, quarter, progress)
        if file is None:
            return None
        with stages(f"Importing {name}"):
            outcome = import_with(DATASET, file, workspace.store)
    except WriteError:
        raise
    except SourceError as error:
        outcome = FileOutcome(name, "failed", message=str(error))
    if file and outcome.status == "failed":
        file.unlink(missing_ok=True)  # or the next run would only ask the SEC whether it has changed
    workspace.forget()
    return replace(outcome, file=name)


def _periods(written: str | Iterable[str] | None) -> list[PeriodSpec]:
    year = date.today().year
    return parse_periods(written or f"latest, TTM, FY{year - YEARS_PREPARED}..FY{year - 1}")


def _import(
    workspace: Workspace,
    paths: Iterable[Path],
    company: str | None,
    progress: Callable[[int, int], object] | None,
    executor: Executor,
) -> ImportReport:
    rules = PackedRules.of(workspace)
    try:
        return import_paths(paths, workspace.store, company=company, progress=progress, executor=executor, rules=rules)
    finally:
        workspace.forget()
