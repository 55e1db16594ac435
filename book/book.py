"""`Book`: the one object that a Python program needs.

Most methods import what they need when called, so that a single `compute` starts fast.
"""

import os
from collections.abc import Callable, Iterable
from datetime import date
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, TypeAlias, TypedDict, Unpack

from ..engine.compiler.catalogue import Catalogue, Parameters
from ..engine.core.company import Company
from ..engine.core.periods import parse_on, parse_period, parse_vantage
from ..engine.evaluation.exact import evaluate
from ..engine.evaluation.result import Result
from .given_prices import Price
from .workspace import Workspace

if TYPE_CHECKING:
    from ..engine.analysis.attribution import Attribution
    from ..engine.analysis.closed_form import ClosedForm
    from ..engine.analysis.graphs import Dependent
    from ..engine.analysis.sensitivity import Sensitivities
    from ..engine.analysis.solve import Solved
    from ..engine.changes.definitions import Amount, Changes
    from ..sources.importing.frames import DataFrame
    from ..sources.importing.importer import ImportReport
    from .audit import AuditReport
    from .catalogue.validation import Validation
    from .comparatives.tables import PeriodTable, PeriodTables
    from .find import FoundFacts
    from .peers.comparables import Comparables
    from .screens.rows import Screen
    from .sql.query import Rows
    from .statements import Retrieval
    from .sync import Synced
    from .table import Table
    from .verify.verification import Verification

PathLike: TypeAlias = str | os.PathLike[str]
Many: TypeAlias = str | Iterable[str]
Periods: TypeAlias = int | str | Iterable[int | str] | None
When: TypeAlias = date | str | None


class Options(TypedDict, total=False):
    """As `Book.compute` takes them."""

    variant: str | None
    as_of: When
    params: Parameters | None
    source: str | None
    no_adjustments: bool


class ValuedOptions(Options, total=False):
    on: When


class WhatIfOptions(ValuedOptions, total=False):
    flow: bool
    scenario: str | None


class ScreenOptions(TypedDict, total=False):
    """As `screens.screen.screen` takes them."""

    as_of: When
    on: When
    companies: Many | None
    industry: str | int | Iterable[str | int] | None
    sort: str | None
    ascending: bool
    limit: int | None
    peers: str | None
    keep_stale: bool
    params: Parameters | None
    jobs: int | None
    set: "Changes | None"
    flow: bool
    scenario: str | None
    no_adjustments: bool


class Book:
    """Ratios over one store of filings and one catalogue of recipes.

    >>> Book().compute("current_ratio", "AAPL", "FY2023").display
    '0.99'

    `home` is the store's folder, `recipes` are folders of your own recipes and metrics, and any other
    keyword overrides the setting of that name. A book may be shared between threads.
    """

    def __init__(
        self, home: PathLike | None = None, recipes: PathLike | Iterable[PathLike] | None = None, **settings: object
    ) -> None:
        folders = None if recipes is None else _paths(recipes)
        self.workspace = Workspace(None if home is None else Path(home), folders, settings)

    def __repr__(self) -> str:
        return f"<Book of {len(self.catalogue.recipes)} recipes at {self.workspace.settings.home}>"

    @property
    def catalogue(self) -> Catalogue:
        """The recipes and metrics in force."""
        return self.workspace.library.catalogue

    def compute(
        self,
        name: str,
        company: str,
        period: str | int | None = "latest",
        variant: str | None = None,
        as_of: When = None,
        params: Parameters | None = None,
        source: str | None = None,
        price: Price = None,
        on: When = None,
        set: "Changes | None" = None,
        flow: bool = False,
        scenario: str | None = None,
        no_adjustments: bool = False,
    ) -> Result:
        """A recipe, a metric or a formula, for one company and period.

        Figures are as the period's own report printed them. `as_of` takes a date to hide all that was filed
        later, or "latest" for restated figures. `on` takes a date, or "today", to value the latest twelve months
        filed by then at that day's close. `price` is your own share price.

        `set`, `flow` and `scenario` make it a what-if. `no_adjustments` leaves out your saved adjustments.
        """
        plan, day = self.catalogue.plan(name, variant, params), parse_on(on)
        workspace, asked = self.workspace.as_asked(no_adjustments), parse_period(period, day)
        ledgers = workspace.ledgers([plan], str(company), [asked], parse_vantage(as_of, day), source, price, day)
        if not (set or flow or scenario):
            return evaluate(plan, ledgers, asked)
        from .changes.what_ifs import WhatIfs

        return WhatIfs(workspace.library, set, flow, scenario).alone(plan, ledgers, asked)

    def table(
        self,
        names: Many,
        companies: Many,
        periods: Periods = "latest",
        variant: str | None = None,
        as_of: When = None,
        params: Parameters | None = None,
        source: str | None = None,
        price: Price = None,
        on: When = None,
        set: "Changes | None" = None,
        flow: bool = False,
        scenario: Many | None = None,
        no_adjustments: bool = False,
    ) -> "Table":
        """Every name for every company and period. A family's name, such as "liquidity", stands for its recipes.

        Each company's figures are as its report for the last period asked printed them. With `on`, they are as
        filed by that day, and every period is valued at its close. `price` takes your own: {"AAPL": 174, "MSFT": 317}.

        `set` changes figures in every column. `scenario` names saved ones, and each gets a column beside the base.
        """
        from .changes.what_ifs import what_ifs_for
        from .table import make_table

        workspace = self.workspace.as_asked(no_adjustments)
        what_ifs = what_ifs_for(workspace.library, set, flow, scenario)
        return make_table(workspace, names, companies, periods, variant, as_of, params, source, price, on, what_ifs)

    def comps(
        self,
        companies: Many,
        show: Many,
        period: str | int | None = "latest",
        *,
        on: When = None,
        as_of: When = None,
        price: Price = None,
        variant: str | None = None,
        params: Parameters | None = None,
        source: str | None = None,
        no_adjustments: bool = False,
    ) -> "Comparables":
        """Companies in rows, then each ratio's median and quartiles. `companies` may name saved peer groups.

        "TTM" and calendar years such as "CAL2023" line up companies whose fiscal years differ.
        """
        from .peers.comparables import make_comparables

        workspace = self.workspace.as_asked(no_adjustments)
        return make_comparables(workspace, companies, show, period, on, as_of, price, variant, params, source)

    def screen(
        self, where: str | None = None, show: Many = (), period: Periods = "latest", **options: Unpack[ScreenOptions]
    ) -> "Screen":
        """The stored companies for which the formula `where` holds, with the figures in `show`."""
        from .screens.screen import screen

        return screen(self.workspace, where, show, period, **options)

    def panel(
        self,
        dates: str | Iterable[date | str],
        where: str | None = None,
        show: Many = (),
        period: Periods = "latest",
        **options: Unpack[ScreenOptions],
    ) -> "Screen":
        """The screen as it would have come out on each date, at its prices. `dates` may be "2021-01-31..2021-06-30"."""
        from .screens.screen import screen

        return screen(self.workspace, where, show, period, dates=dates, **options)

    def query(self, sql: str, limit: int = 100) -> "Rows":
        """Read-only SQL over company attributes and imported tables. Its rows are evidence, not figures."""
        from .sql.query import read_query

        return read_query(self.workspace, sql, limit)

    def get(
        self,
        tool: str,
        company: str,
        period: Periods = "latest",
        *,
        scale: str | int = "units",
        as_of: When = None,
        source: str | None = None,
        start_date: When = None,
        end_date: When = None,
        standard: bool = False,
    ) -> "Retrieval | PeriodTable":
        """A statement, segments, capital structure, pensions, acquisitions or a transcript, by the tool's name.

        Several periods, such as "FY2021..FY2023", give a column each. `standard` is for a statement's standard lines.
        """
        from .statements import get

        options = {"start_date": start_date, "end_date": end_date, "as_of": as_of}
        return get(self.workspace, tool, company, period, scale=scale, source=source, standard=standard, **options)

    def statement(
        self,
        company: str,
        periods: Periods = "latest",
        *,
        income: bool = False,
        balance: bool = False,
        cash_flow: bool = False,
        standard: bool = False,
        as_of: When = None,
        source: str | None = None,
    ) -> "PeriodTables":
        """The three statements, or those named, with a column for each period. Quarters are derived where need be."""
        from .comparatives.tables import PeriodTables
        from .statements import chosen_statements, over_periods

        topics = chosen_statements(income, balance, cash_flow)
        tables = over_periods(self.workspace, topics, company, periods, as_of=as_of, source=source, standard=standard)
        return PeriodTables(table.in_reading_scale() for table in tables)

    def find(
        self,
        text: str,
        company: str,
        period: str | int | None = "latest",
        *,
        as_of: When = None,
        source: str | None = None,
        limit: int = 15,
    ) -> "FoundFacts":
        """The printed lines and facts that match the words, best first, each with the formula that reads it."""
        from .find import find

        return find(self.workspace, text, company, period, as_of=as_of, source=source, limit=limit)

    def formula(self, name: str, variant: str | None = None, params: Parameters | None = None) -> "ClosedForm":
        """The recipe written out in line items, as text and LaTeX. Parameters not given stay symbols."""
        from .analysis import formula

        return formula(self, name, variant, params)

    def why(
        self, name: str, company: str, periods: Many = "FY-1..FY0", by: str = "item", **options: Unpack[ValuedOptions]
    ) -> "Attribution":
        """The change between two periods, split by line "item" or by the recipe's own "factor". The parts sum to it.

        A margin also gets a `bridge`: the points that each line of the income statement added or took away.
        """
        from .analysis import why

        return why(self, name, company, periods, by, **options)

    def what_if(
        self,
        name: str,
        company: str,
        period: str | int | None,
        changes: "Changes" = (),
        **options: Unpack[WhatIfOptions],
    ) -> Result:
        """The result with some inputs changed, as in {"revenue": "+10%"}. With `flow`, subtotals follow them."""
        from .analysis import what_if

        return what_if(self, name, company, period, changes, **options)

    def sensitivities(
        self, name: str, company: str, period: str | int | None = "latest", **options: Unpack[ValuedOptions]
    ) -> "Sensitivities":
        """The result's derivative and elasticity in each line item and parameter."""
        from .analysis import sensitivities

        return sensitivities(self, name, company, period, **options)

    def solve(
        self,
        name: str,
        company: str,
        period: str | int | None,
        unknown: str,
        target: "Amount",
        **options: Unpack[ValuedOptions],
    ) -> "Solved":
        """The value of one input at which the result meets the target, and how far that is from the actual one."""
        from .analysis import solve

        return solve(self, name, company, period, unknown, target, **options)

    def graph(
        self, name: str, notation: str = "mermaid", variant: str | None = None, params: Parameters | None = None
    ) -> str:
        """The recipe's graph down to line items, in "mermaid" or "dot"."""
        from .analysis import graph

        return graph(self, name, notation, variant, params)

    def dependents(self, name: str) -> "list[Dependent]":
        """The recipes that rest on this metric or recipe."""
        from .analysis import dependents

        return dependents(self, name)

    def find_company(self, text: str) -> Company:
        """The one company with this ticker, CIK or name."""
        from .companies import find

        return find(self.workspace, text)

    def search_companies(self, text: str, limit: int = 10) -> list[Company]:
        from .companies import search

        return search(self.workspace, text, limit)

    def companies(self) -> list[Company]:
        """Those whose facts are in the store, and then those imported from spreadsheets, which have no CIK."""
        from .companies import own

        return [*self.workspace.edgar.companies(), *own(self.workspace)]

    def import_data(
        self,
        paths: "PathLike | DataFrame | Iterable[PathLike | DataFrame]",
        *more: "PathLike | DataFrame",
        company: str | None = None,
        progress: Callable[[int, int], object] | None = None,
        jobs: int | None = None,
        scheduler: str | None = None,
    ) -> "ImportReport":
        """Read files, folders, archives and data frames into the store. What fails is in the report's `failures`."""
        from .sync import import_given

        return import_given(self.workspace, [paths, *more], company, progress, jobs, scheduler)

    def sync(self, periods: Many | None = None, *, jobs: int | None = None, scheduler: str | None = None) -> "Synced":
        """Download and import every filer's facts, and prepare screens. Only what has changed is done again."""
        from .sync import sync

        return sync(self.workspace, periods=periods, jobs=jobs, scheduler=scheduler)

    def validate(self, paths: PathLike | Iterable[PathLike] = ()) -> "Validation":
        """Every problem in these files or, with no paths, in the whole catalogue. Entries are tried on the data."""
        from .catalogue.validation import validate_files

        return validate_files(_paths(paths), self.workspace.folders, self.workspace.adjustment_problems)

    def verify(self, path: PathLike, source: str | None = None) -> "Verification":
        """Recompute the results saved in a JSON file, and compare them with today's definitions and data."""
        from .verify.verification import verify_file

        return verify_file(self.workspace, Path(path), source)

    def audit(
        self, companies: Many = (), years: str | None = None, progress: Callable[[int, int], object] | None = None
    ) -> "AuditReport":
        """Coverage per metric, and the figures and statements that do not tie, for these companies or all stored."""
        from .audit import audit

        return audit(self.workspace, companies, years, progress)

    def reload(self) -> bool:
        """Pick up edits to your recipes, and say if there were any. If they are broken, raises and keeps the old."""
        return self.workspace.reload()


def _paths(given: PathLike | Iterable[PathLike]) -> list[Path]:
    return [Path(path).expanduser() for path in ([given] if isinstance(given, str | os.PathLike) else given)]


def default_book() -> Book:
    """The book that `ratiobook.compute` uses."""
    return _book(tuple(sorted(item for item in os.environ.items() if item[0].startswith("RATIOBOOK_"))))


@lru_cache(maxsize=1)
def _book(environment: tuple[tuple[str, str], ...]) -> Book:
    """A change of RATIOBOOK_HOME or another setting gives a new book."""
    return Book()


def compute(
    name: str,
    company: str,
    period: str | int | None = "latest",
    variant: str | None = None,
    as_of: When = None,
    params: Parameters | None = None,
    source: str | None = None,
    price: Price = None,
    on: When = None,
    set: "Changes | None" = None,
    flow: bool = False,
    scenario: str | None = None,
    no_adjustments: bool = False,
) -> Result:
    """`Book.compute` on a book with the default store and settings."""
    return default_book().compute(
        name, company, period, variant, as_of, params, source, price, on, set, flow, scenario, no_adjustments
    )
