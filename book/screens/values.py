"""Plans for many companies at once: NumPy does the arithmetic, and the exact evaluator what is left in doubt."""

from collections.abc import Iterator, Sequence
from concurrent.futures import Executor
from datetime import date
from decimal import Decimal
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from ...engine.changes.remarks import AdjustmentRemark
from ...engine.compiler.catalogue import Catalogue
from ...engine.compiler.steps import Plan, Read, StepRemark
from ...engine.core.budget import expect
from ...engine.core.company import Company, Industry
from ...engine.core.errors import InvalidRecipesError, RequestError, SourceError
from ...engine.core.ledger import Leaf
from ...engine.core.remarks import Remark, phrase
from ...engine.core.values import Status, Value, missing
from ...engine.evaluation.arrays import Program
from ...engine.evaluation.columns import (
    ABSENT,
    BLURRED,
    IN_DOUBT,
    INDUSTRIES,
    NOT_APPLICABLE,
    STATUSES,
    LeafColumn,
    code_of,
    currency_of,
    flags_of,
    value_in,
)
from ...engine.evaluation.error_bounds import Array
from ...engine.evaluation.exact import evaluate, run_on, without_ledger
from ...engine.evaluation.result import Result
from ..changes.what_ifs import WhatIfs
from ..workspace import Workspace
from .cells import LeafView
from .leaf_cache import NARROW_SCREEN, Progress, load_leaves
from .market import SOURCE, Member
from .remarks import ScreenReason

INDUSTRY_OF = {bit: industry for industry, bit in INDUSTRIES.items()}
_REASONS_SHOWN = 2
_BYTES_PER_CELL = 24  # a double and its state, once in the tables and once joined


def is_tabulated(catalogue: Catalogue, leaf: Leaf) -> bool:
    """Prices, segments and printed lines rest on more than a company's statements."""
    return leaf.tool == "metric" and catalogue.metrics[leaf.name].statement != "market"


def program_for(catalogue: Catalogue, plans: Sequence[Plan]) -> Program:
    return _program(catalogue, tuple(plans))


@lru_cache(16)
def _program(catalogue: Catalogue, plans: tuple[Plan, ...]) -> Program:
    return Program(plans, lambda leaf: is_tabulated(catalogue, leaf))


def statement_plans(catalogue: Catalogue) -> list[Plan]:
    """Every recipe that needs nothing but a company's statements."""
    plans = ((plan, plan.reads) for plan in map(catalogue.plan, catalogue.recipes))
    return [plan for plan, reads in plans if reads and all(is_tabulated(catalogue, read.leaf) for read in reads)]


def decimal(number: float) -> Decimal:
    """Fifteen digits, which is all that a double is sure of."""
    return Decimal(f"{number + 0.0:.15g}")


def _decimals(numbers: Array) -> Iterator[Decimal]:
    """`decimal` of each. One call formats them all."""
    return map(Decimal, ("%.15g " * len(numbers) % tuple((numbers + 0.0).tolist())).split())


class Absence(NamedTuple):
    status: Status
    reason: str  # in words that name no company, so that companies can be counted by them


class Values:
    """`numbers[plan][row]`, with a row for each view and, within it, each member. NaN is no number.

    A cell is final only once `settle` has been called for it.
    """

    def __init__(
        self,
        workspace: Workspace,
        plans: Sequence[Plan],
        members: Sequence[Member],
        views: Sequence[LeafView],
        executor: Executor | None = None,
        progress: Progress | None = None,
        *,
        valued: bool = False,
        what_ifs: WhatIfs | None = None,
    ) -> None:
        """If `valued`, prices are those of each view's date, and not of its period's end."""
        self._valued, self._what_ifs = valued, what_ifs
        self.changes: dict[tuple[Company, Remark], None] = {}  # what was said of the adjusted figures that were read
        self.price_dates: dict[tuple[int, int], date | None] = {}
        self.plans, self.members, self.views = plans, members, views
        self._workspace, self._progress = workspace, progress
        self._surveys = {view: workspace.survey(plans, view.as_of, on=self._day(view)) for view in views}
        self._program = program_for(workspace.library.catalogue, plans)
        self.size, layout = len(members) * len(views), self._program.layout
        expect(NARROW_SCREEN, memory=self.size * (len(layout.columns) + len(plans)) * _BYTES_PER_CELL)
        loaded = load_leaves(workspace, members, views, layout, executor, progress)
        self.headings, self.labels, self._leaves, self.failures = loaded
        self.currencies = self._leaves.currencies[: self.size]
        self.numbers, self._flags = self._program.run(self._leaves)
        self.exact: dict[tuple[int, int], tuple[Decimal | None, str]] = {}  # the number, or why there is none
        self._exact_rows: dict[int, list[int]] = {}
        self._currency_codes: dict[int, Array] = {}

        # The table of leaves holds filed figures, so a company with other figures is opened and evaluated exactly.
        adjuster = workspace.adjuster
        owners = adjuster.ciks if adjuster else set()
        self._changed = self.for_each_view([bool(what_ifs) or member.cik in owners for member in members])
        for flags in self._flags if self._changed.any() else ():
            flags[self._changed] |= IN_DOUBT

    @property
    def failed(self) -> Array:
        """The rows of companies whose documents could not be read. Settling can add to them."""
        return self.for_each_view([member.cik in self.failures for member in self.members])

    def for_each_view(self, by_member: Sequence[bool]) -> Array:
        return np.tile(np.array(by_member, bool), len(self.views))

    def by_view(self, column: Array) -> Array:
        return column.reshape(len(self.views), len(self.members))

    def member(self, row: int) -> Member:
        return self.members[row % len(self.members)]

    def view(self, row: int) -> LeafView:
        return self.views[row // len(self.members)]

    def industry(self, row: int) -> Industry:
        return INDUSTRY_OF[int(self._leaves.industries[row])]

    def settle(self, plans: Sequence[int], rows: Array = True) -> None:
        """Evaluates exactly those of these cells that are in doubt. `rows` is a mask."""
        doubtful: dict[int, list[int]] = {}
        for number in plans:
            if self._flags[number].max(initial=0) >= IN_DOUBT:
                for row in np.flatnonzero((self._flags[number] >= IN_DOUBT) & rows).tolist():
                    doubtful.setdefault(row, []).append(number)
        sizes = [len(plan.steps) for plan in self.plans]
        expect(NARROW_SCREEN, steps=sum(sizes[number] for numbers in doubtful.values() for number in numbers))
        for done, row in enumerate(sorted(doubtful, key=lambda row: row % len(self.members)), 1):
            if (cik := self.member(row).cik) not in self.failures:
                try:
                    for number in doubtful[row]:
                        self._settle(number, row)
                except (SourceError, InvalidRecipesError) as error:
                    self.failures[cik] = str(error)
            if self._progress:
                self._progress(done, len(doubtful))

    def _day(self, view: LeafView) -> date | None:
        return view.as_of if self._valued and isinstance(view.as_of, date) else None

    def _settle(self, plan: int, row: int) -> None:
        output = None if self._changed[row] else self._program.outputs[plan]
        cells = self._leaves.cells(row, output.reading, output.reads.values()) if output else []
        is_in_table = output and not any(state & BLURRED for _, state in cells)  # to the last digit
        value = self._from_table(plan, row, cells) if is_in_table else self._from_ledger(plan, row)
        self.numbers[plan][row] = np.nan if value.number is None else float(value.number)
        self._flags[plan][row] = flags_of(value) & ABSENT
        if self.plans[plan].unit.dimension.money:
            self.currency_codes(plan)[row] = code_of(value.currency)
        self.exact[plan, row] = value.number, _cause(value)
        self._exact_rows.setdefault(plan, []).append(row)

    def _from_ledger(self, number: int, row: int) -> Value:
        plan, view, company = self.plans[number], self.view(row), self.member(row).company.key
        on, survey = self._day(view), self._surveys[view]
        ledgers = self._workspace.ledgers([plan], company, [view.period], view.as_of, SOURCE, on=on, survey=survey)
        try:
            result = (self._what_ifs.changed if self._what_ifs else evaluate)(plan, ledgers, view.period)
        except RequestError as error:  # a change that suits other companies, such as an amount in their currency
            return missing(phrase("{error}", error=error))
        self.price_dates[number, row] = result.price_date
        if self._changed[row]:
            said = (*result.remarks.assumptions, *result.remarks.notes)
            self.changes |= {(result.company, each): None for each in said if each.is_a(*AdjustmentRemark)}
        return _without_particulars(result)

    def _from_table(self, plan: int, row: int, cells: Sequence[tuple[float, int]]) -> Value:
        """Exact arithmetic on the table's leaves, which spares opening the company."""
        output, columns = self._program.outputs[plan], self._program.layout.columns
        assert output
        reads = zip(output.reads.items(), cells, strict=True)
        given = {step: value_in(columns[column], *cell) for (step, column), cell in reads}
        return run_on(self.plans[plan].steps, given, without_ledger(self.member(row).company, self.industry(row)))[-1]

    def currency_codes(self, plan: int) -> Array:
        """For each row; 0 if the result is no amount."""
        if plan not in self._currency_codes:
            output, is_money = self._program.outputs[plan], self.plans[plan].unit.dimension.money
            codes = (output and output.currency) or self.currencies if is_money else 0
            self._currency_codes[plan] = np.full(self.size, codes, np.int32)
        return self._currency_codes[plan]

    def figures(self, plan: int, rows: Array) -> tuple[list[Decimal], list[str | None]]:
        """The numbers and the currencies of rows that are settled and have a number."""
        numbers = list(_decimals(self.numbers[plan][rows]))
        for place, row in self._settled(plan, rows):
            numbers[place] = self.exact[plan, row][0] or numbers[place]
        return numbers, list(map(currency_of, self.currency_codes(plan)[rows].tolist()))

    def absences(self, plan: int, rows: Array) -> list[Absence]:
        """Why rows that are settled have no number. It is worked out once for all that took the same course."""
        output, flags, known = self._program.outputs[plan], self._flags[plan][rows], dict[object, Absence]()
        courses: list[object] = [*self._program.courses(output, self._leaves, rows)] if output else [None] * len(rows)
        for place, row in self._settled(plan, rows):
            courses[place] = row
            known[row] = Absence(STATUSES[flags[place]], self.exact[plan, row][1])
        unsuited = np.flatnonzero(flags & NOT_APPLICABLE)
        for place, industry in zip(unsuited.tolist(), self._leaves.industries[rows[unsuited]].tolist(), strict=True):
            courses[place] = INDUSTRY_OF[industry]
        known |= {industry: _unsuited(industry) for industry in Industry}
        for course, row in dict(zip(courses, rows.tolist(), strict=True)).items():
            if output and course not in known:
                cells = self._leaves.cells(row, output.reading, output.reads.values())
                known[course] = Absence(STATUSES[self._flags[plan][row]], _cause(self._from_table(plan, row, cells)))
        return [known[course] for course in courses]

    def _settled(self, plan: int, rows: Array) -> Iterator[tuple[int, int]]:
        """Those that were evaluated exactly, with their places."""
        places = np.flatnonzero(np.isin(rows, self._exact_rows[plan])) if plan in self._exact_rows else rows[:0]
        return zip(places.tolist(), rows[places].tolist(), strict=True)


@cache
def _unsuited(industry: Industry) -> Absence:
    return Absence(Status.NOT_APPLICABLE, str(ScreenReason.SCREEN_OTHER_INDUSTRY(industry=industry.plural)))


def _cause(value: Value) -> str:
    if any(reason.is_a(StepRemark.CURRENCIES_MIXED) for reason in value.reasons):
        return str(ScreenReason.SCREEN_CURRENCIES_MIXED())
    return "; ".join(map(str, value.reasons[:_REASONS_SHOWN])) or value.status.replace("_", " ")


def _without_particulars(result: Result) -> Value:
    """The outcome, with what its leaves lack put in the same words for every company."""
    outcome = result.trace.values[-1]
    reads = ((step, value) for step, value in result.trace if isinstance(step, Read) and value.status is Status.MISSING)
    words = {reason: LeafColumn(step.leaf, step.where).lacking for step, value in reads for reason in value.reasons}
    return replace(outcome, reasons=tuple(dict.fromkeys(words.get(reason, reason) for reason in outcome.reasons)))
