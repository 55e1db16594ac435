"""Plans for many companies at once: DuckDB does the arithmetic, and the exact evaluator what is left in doubt."""

import os
import re
from collections.abc import Sequence
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import ExitStack
from datetime import date
from decimal import Decimal
from functools import cache, lru_cache, partial
from typing import Any

import duckdb
import numpy as np
import pyarrow as pa
from msgspec.structs import replace

from ...engine.changes.remarks import AdjustmentRemark
from ...engine.compiler.catalogue import Catalogue
from ...engine.compiler.steps import Plan, Read, StepRemark
from ...engine.core.budget import awaited, check, expect
from ...engine.core.company import Company, Industry
from ...engine.core.errors import InvalidRecipesError, RequestError, SourceError
from ...engine.core.ledger import Leaf
from ...engine.core.remarks import Remark, phrase
from ...engine.core.values import Status, Value, missing
from ...engine.evaluation.exact import Ledgers, evaluate, run_on, without_ledger
from ...engine.evaluation.result import Result
from ...engine.evaluation.sql import (
    ABSENT,
    BLURRED,
    IN_DOUBT,
    INDUSTRIES,
    OMITTED,
    Program,
    SqlColumn,
    compile_plans,
    flags_of,
)
from ..changes.what_ifs import WhatIfs
from ..workspace import Workspace
from .cells import CURRENCY_SHIFT, absence_in, code_of, currency_of, is_damaged, value_in
from .leaf_cache import NARROW_SCREEN, LeafView, Progress, load_leaves, state_name
from .market import SOURCE, Member
from .remarks import ScreenReason
from .settled import SettledCells

_INDUSTRY_OF = {bit: industry for industry, bit in INDUSTRIES.items()}
_REASONS_SHOWN = 2
_BYTES_PER_CELL = 24  # a double and its state, once in the tables and once joined
_ROWS_PER_BATCH = 4096  # DuckDB shares batches out among its threads


def is_tabulated(catalogue: Catalogue, leaf: Leaf) -> bool:
    """Prices, segments and printed lines rest on more than a company's statements."""
    return leaf.tool == "metric" and catalogue.metrics[leaf.name].statement != "market"


def program_for(catalogue: Catalogue, plans: Sequence[Plan]) -> Program:
    return _program(catalogue, tuple(plans))


@lru_cache(16)
def _program(catalogue: Catalogue, plans: tuple[Plan, ...]) -> Program:
    return compile_plans(plans, lambda leaf: is_tabulated(catalogue, leaf))


def statement_plans(catalogue: Catalogue) -> list[Plan]:
    """Every recipe that needs nothing but a company's statements."""
    plans = map(catalogue.plan, catalogue.recipes)
    return [plan for plan in plans if plan.reads and all(is_tabulated(catalogue, read.leaf) for read in plan.reads)]


def decimal(number: float) -> Decimal:
    """Fifteen digits, which is all that a double is sure of."""
    return Decimal(f"{number + 0.0:.15g}")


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
        self._program = program = program_for(workspace.library.catalogue, plans)
        self.size = len(members) * len(views)
        expect(NARROW_SCREEN, memory=self.size * (len(program.columns) + len(plans)) * _BYTES_PER_CELL)
        self.headings, self.failures = load_leaves(workspace, members, views, program.columns, executor, progress)
        self._states = [self.headings[state_name(column)] for column in program.columns]
        self._leaves = [self.headings[str(column)] for column in program.columns]
        self.currencies = _currencies(self._states, self.size)
        doubtful = [_doubtful_rows(state, self.currencies) for state in self._states]
        self.exact: dict[tuple[int, int], tuple[Decimal | None, str]] = {}  # the number, or why there is none
        self._lacking: dict[object, str] = {}
        self._settled = {view: SettledCells(workspace, view) for view in views}
        self.numbers, self.flags, self._currency = list[Any](), list[Any](), list[Any]()

        # The table of leaves holds filed figures, so a company with other figures is opened and evaluated exactly.
        adjuster = workspace.adjuster
        owners = adjuster.ciks if adjuster else set()
        self._changed = self.for_each_view([bool(what_ifs) or member.cik in owners for member in members])

        result = self._query()
        for plan, output in zip(plans, program.outputs, strict=True):
            currency = self.currencies
            if output is None:
                numbers, flags = np.full(self.size, np.nan), np.full(self.size, IN_DOUBT, np.int8)
            else:
                numbers, flags = result[output.place : output.place + 2]
                for place in set(output.reads.values()):
                    flags[doubtful[place]] |= IN_DOUBT
                if own := code_of(output.currency):  # the formula names a currency, which rows must share
                    flags[(currency != 0) & (currency != own)] |= IN_DOUBT
                    currency = np.full(self.size, own)
            flags[self._changed] |= IN_DOUBT
            self.numbers.append(numbers)
            self.flags.append(flags)
            self._currency.append(currency.copy() if plan.unit.dimension.money else None)

    def _query(self) -> list[Any]:
        if not (queries := self._program.queries):
            return []
        columns = {"industry": self.headings["industry"]}
        for place, (numbers, states) in enumerate(zip(self._leaves, self._states, strict=True)):
            columns[f"v{place}"] = pa.array(numbers, from_pandas=True)  # NaN becomes NULL
            columns[f"s{place}"] = states
        table = pa.table(columns)
        with ExitStack() as cursors, ThreadPoolExecutor(min(len(queries), os.cpu_count() or 1)) as threads:
            connections = [cursors.enter_context(_database().cursor()) for _ in queries]
            running = [threads.submit(_selected, *each, table) for each in zip(connections, queries, strict=True)]
            try:
                return [column for query in running for column in awaited(query)]
            finally:  # if the screen is given up, DuckDB must be told
                threads.shutdown(wait=False, cancel_futures=True)
                for connection in connections:
                    connection.interrupt()

    @property
    def failed(self) -> Any:
        """The rows of companies whose documents could not be read. Settling can add to them."""
        return self.for_each_view([member.cik in self.failures for member in self.members])

    def for_each_view(self, by_member: Sequence[bool]) -> Any:
        return np.tile(np.array(by_member, bool), len(self.views))

    def by_view(self, column: Any) -> Any:
        return column.reshape(len(self.views), len(self.members))

    def member(self, row: int) -> Member:
        return self.members[row % len(self.members)]

    def view(self, row: int) -> LeafView:
        return self.views[row // len(self.members)]

    def settle(self, plans: Sequence[int], rows: Any = None) -> None:
        """Evaluates exactly those of these cells that are in doubt. `rows` is a mask."""
        doubtful: dict[int, list[int]] = {}
        for number in plans:
            wanted = self.flags[number] >= IN_DOUBT
            for row in np.flatnonzero(wanted if rows is None else wanted & rows).tolist():
                doubtful.setdefault(row, []).append(number)
        sizes = [len(plan.steps) for plan in self.plans]
        expect(NARROW_SCREEN, steps=sum(sizes[number] for numbers in doubtful.values() for number in numbers))
        for done, row in enumerate(sorted(doubtful, key=lambda row: row % len(self.members)), 1):
            if (cik := self.member(row).cik) not in self.failures:
                try:
                    self._settle(row, doubtful[row])
                except (SourceError, InvalidRecipesError) as error:
                    self.failures[cik] = str(error)
            if self._progress:
                self._progress(done, len(doubtful))
        for cells in self._settled.values():
            cells.save()

    def _day(self, view: LeafView) -> date | None:
        return view.as_of if self._valued and isinstance(view.as_of, date) else None

    def _settle(self, row: int, plans: Sequence[int]) -> None:
        view, member = self.view(row), self.member(row)
        opened = partial(self._workspace.ledgers, source=SOURCE, on=self._day(view), survey=self._surveys[view])
        for number in plans:
            plan, output = self.plans[number], self._program.outputs[number]
            blurred = output is None or any(self._states[place][row] & BLURRED for place in output.reads.values())
            # Only a result that rests on filed statements alone changes with nothing but the company's stamp.
            kept = None if output is None or self._changed[row] else self._settled[view]
            if not (blurred or self._changed[row]):
                value = self._from_table(number, row)
            elif (value := kept.get(member, plan) if kept else None) is None:
                ledgers = opened([plan], member.company.key, [view.period], view.as_of)
                value = self._evaluated(number, row, ledgers)
                if kept and not is_damaged(ledgers[None]):
                    kept.put(member, plan, value)
            self.numbers[number][row] = np.nan if value.number is None else float(value.number)
            self.flags[number][row] = flags_of(value) & ABSENT
            if self._currency[number] is not None:
                self._currency[number][row] = code_of(value.currency)
            self.exact[number, row] = value.number, _cause(value)

    def _evaluated(self, number: int, row: int, ledgers: Ledgers) -> Value:
        try:
            result = (self._what_ifs.changed if self._what_ifs else evaluate)(
                self.plans[number], ledgers, self.view(row).period
            )
        except RequestError as error:  # a change that suits other companies, such as an amount in their currency
            return missing(phrase("{error}", error=error))
        self.price_dates[number, row] = result.price_date
        if self._changed[row]:
            said = (*result.remarks.assumptions, *result.remarks.notes)
            self.changes |= {(result.company, each): None for each in said if each.is_a(*AdjustmentRemark)}
        return _without_particulars(result)

    def _from_table(self, number: int, row: int) -> Value:
        """Exact arithmetic on the table's leaves, which spares opening the company."""
        plan, output = self.plans[number], self._program.outputs[number]
        assert output
        given = {
            step: value_in(self._program.columns[place], float(self._leaves[place][row]), int(self._states[place][row]))
            for step, place in output.reads.items()
        }
        return run_on(plan.steps, given, without_ledger(self.member(row).company, self.industry(row)))[-1]

    def number(self, plan: int, row: int) -> Decimal | None:
        if self.status(plan, row) is not Status.OK:
            return None
        exact, _ = self.exact.get((plan, row), (None, ""))
        return exact or decimal(float(self.numbers[plan][row]))

    def status(self, plan: int, row: int) -> Status:
        flags = int(self.flags[plan][row])
        return absence_in(flags) if flags & ABSENT or np.isnan(self.numbers[plan][row]) else Status.OK

    def currency(self, plan: int, row: int) -> str | None:
        codes = self._currency[plan]
        return None if codes is None or np.isnan(self.numbers[plan][row]) else currency_of(int(codes[row]))

    def currency_codes(self, plan: int) -> Any:
        return np.zeros(self.size, np.int32) if self._currency[plan] is None else self._currency[plan]

    def industry(self, row: int) -> Industry:
        return _INDUSTRY_OF[int(self.headings["industry"][row])]

    def reason(self, plan: int, row: int) -> str | None:
        """Why there is no number, in words that do not name the company, so that companies can be counted by them."""
        check()
        status, output = self.status(plan, row), self._program.outputs[plan]
        if status is Status.OK:
            return None
        if status is Status.NOT_APPLICABLE:
            return str(ScreenReason.SCREEN_OTHER_INDUSTRY(industry=self.industry(row).plural))
        if (plan, row) in self.exact:
            return self.exact[plan, row][1]
        if output is None or status is Status.NOT_MEANINGFUL:
            return _cause(self._from_table(plan, row))
        # Rows that lack the same leaves have the same reason, so it is worked out once.
        key = plan, tuple(int(self._states[place][row]) & (ABSENT | OMITTED) for place in output.reads.values())
        if key not in self._lacking:
            self._lacking[key] = _cause(self._from_table(plan, row))
        return self._lacking[key]


def _selected(connection: duckdb.DuckDBPyConnection, sql: str, table: pa.Table) -> list[Any]:
    used = {*re.findall(r"\w+", sql), "industry"}
    needed = table.select([name for name in table.column_names if name in used])
    leaves = pa.Table.from_batches(needed.to_batches(_ROWS_PER_BATCH), needed.schema)
    connection.execute("PRAGMA disable_optimizer")  # it takes longer than the query, and has nothing to find
    result = connection.register("leaves", leaves).execute(sql).fetchnumpy()
    return [np.ma.filled(each, np.nan) if np.ma.is_masked(each) else np.asarray(each) for each in result.values()]


def _cause(value: Value) -> str:
    if any(reason.is_a(StepRemark.CURRENCIES_MIXED) for reason in value.reasons):
        return str(ScreenReason.SCREEN_CURRENCIES_MIXED())
    return "; ".join(map(str, value.reasons[:_REASONS_SHOWN])) or value.status.replace("_", " ")


def _without_particulars(result: Result) -> Value:
    """The outcome, with what its leaves lack put in the same words for every company."""
    outcome = result.trace.values[-1]
    reads = ((step, value) for step, value in result.trace if isinstance(step, Read) and value.status is Status.MISSING)
    words = {reason: SqlColumn(step.leaf, step.where).lacking for step, value in reads for reason in value.reasons}
    return replace(outcome, reasons=tuple(dict.fromkeys(words.get(reason, reason) for reason in outcome.reasons)))


def _currencies(states: Sequence[Any], size: int) -> Any:
    """Each row's currency or, where it has several, one of them."""
    highest = np.zeros(size, np.int32)
    for state in states:
        np.maximum(highest, state, out=highest)
    return highest >> CURRENCY_SHIFT


def _doubtful_rows(state: Any, currencies: Any) -> Any:
    """Where a leaf does not fit a double, or is not in its row's currency."""
    code = state >> CURRENCY_SHIFT
    return np.flatnonzero((state & IN_DOUBT != 0) | ((code != currencies) & (code != 0)))


@cache
def _database() -> duckdb.DuckDBPyConnection:
    return duckdb.connect(config={"enable_external_access": False, "autoinstall_known_extensions": False})
