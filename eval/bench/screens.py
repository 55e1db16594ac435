"""Our side of the rows that run on a market, and their floors. Each run opens a new book, as a command does."""

import json
from collections.abc import Callable
from itertools import count
from pathlib import Path
from shutil import rmtree
from zipfile import ZipFile

from ...book.book import Book
from .market import every_recipe
from .ours import TABLE_RATIOS, Subjects, Work

FAMILIES, YEARS = "liquidity,margins,returns,solvency", "FY2020..FY2024"
PANEL_RATIOS, PANEL_DATES, PANEL_PERIOD = TABLE_RATIOS[:10], "2022-01-31..2024-12-31", "TTM"


def from_files(folder: Path, subjects: Subjects) -> Work:
    runs = count()

    def work() -> int:
        book = Book(folder / "first" / str(next(runs)))
        imported = book.import_data(folder / "copies.zip").imported
        return len(imported) if book.screen(show=FAMILIES, period=YEARS) else 0

    return work


def json_floor(folder: Path, subjects: Subjects) -> Work:
    def work() -> int:
        with ZipFile(folder / "copies.zip") as archive:
            return sum(bool(json.loads(archive.read(name))) for name in archive.namelist())

    return work


def market(folder: Path, subjects: Subjects) -> Work:
    workspace = Book(folder / "market").workspace

    def work() -> int:
        values = every_recipe(workspace)
        return len(values.plans) * values.size

    return work


def unchanged(folder: Path, subjects: Subjects) -> Work:
    return lambda: int(bool(Book(folder / "market").screen(show=FAMILIES, period=YEARS)))


def after_a_change(folder: Path, subjects: Subjects) -> Work:
    """The store tells documents apart by their bytes, so one more space makes it read the company afresh."""
    with ZipFile(folder / "copies.zip") as archive:
        file = folder / archive.namelist()[0]
        document = archive.read(file.name)
    spaces, screen = count(1), unchanged(folder, subjects)

    def work() -> int:
        file.write_bytes(document + b" " * next(spaces))
        return screen() if Book(folder / "market").import_data(file).imported else 0

    return work


def panel(folder: Path, subjects: Subjects) -> Work:
    return _without_tables(folder, lambda book: book.panel(PANEL_DATES, show=PANEL_RATIOS, period=PANEL_PERIOD))


def one_date(folder: Path, subjects: Subjects) -> Work:
    last = PANEL_DATES.partition("..")[2]
    return _without_tables(folder, lambda book: book.screen(show=PANEL_RATIOS, period=PANEL_PERIOD, on=last))


def _without_tables(folder: Path, ask: Callable[[Book], object]) -> Work:
    def work() -> int:
        book = Book(folder / "market")
        rmtree(book.workspace.store.cache_path("screens"), ignore_errors=True)
        return int(bool(ask(book)))

    return work
