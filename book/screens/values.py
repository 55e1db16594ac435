"""Plans for many companies at once: DuckDB does the arithmetic, and the exact evaluator what is left in doubt."""

import os
import re
from collections.abc import Sequence
from concurrent.futures import Executor, ThreadPoolExecutor
from decimal import Decimal
from functools import cache, lru_cache, partial
from typing import Any, cast

import duckdb
import numpy as np
import pyarrow as pa
from msgspec import Struct
from msgspec.structs import replace

from ...engine.compiler.catalogue import Catalogue
from ...engine.compiler.steps import Plan, Read
from ...engine.core.company import Company, Industry
from ...engine.core.errors import SourceError
from ...engine.core.ledger import Leaf, Ledger
from ...engine.core.periods import NoPeriod
from ...engine.core.values import Status, Value
from ...engine.evaluation.exact import evaluate
from ...engine.evaluation.result import Result
from ...engine.evaluation.sql import (
    ABSENT,
    BLURRED,
    IN_DOUBT,
    INDUSTRIES,
    NOT_APPLICABLE,
    OMITTED,
    Program,
    SqlColumn,
    compile_plans,
    flags_of,
)
from ..workspace import Workspace
from .leaf_cache import (
    CURRENCY_SHIFT,
    LeafView,
    Progress,
    code_of,
    currency_of,
    load_leaves,
    state_name,
    value_in,
    value_name,
)
from .market import SOURCE, Member

_INDUSTRY_OF = {bit: industry for industry, bit in INDUSTRIES.items()}
_REASONS_SHOWN = 2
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


class _Business(Struct):
    """All that a plan asks of a ledger besides its leaves."""

    company: Company
    industry: Industry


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
    ) -> None:
        self.plans, self.members, self.views = plans, members, views
        self._workspace, self._progress = workspace, progress
        self._program = program = program_for(workspace.library.catalogue, plans)
        leaves = load_leaves(workspace, members, views, program.columns, executor, progress)
        self.headings, self.failures = leaves.arrays, leaves.failures
        self._states = [leaves.arrays[state_name(column)] for column in program.columns]
        self._leaves = [leaves.arrays[value_name(column)] for column in program.columns]
        self.size = len(members) * len(views)
        self.currencies = _currencies(self._states, self.size)
        doubtful = [_doubtful_rows(state, self.currencies) for state in self._states]
        self.exact: dict[tuple[int, int], tuple[Decimal | None, str]] = {}  # the number, or why there is none
        self._lacking: dict[object, str] = {}
        self.numbers, self.flags, self._currency = list[Any](), list[Any](), list[Any]()

        result = self._query()
        for plan, output in zip(plans, program.outputs, strict=True):
            currency = self.currencies
            if output is None:
                numbers, flags = np.full(self.size, np.nan), np.full(self.size, IN_DOUBT, np.int8)
            else:
                numbers, flags = result[output.place : output.place + 2]
                for place in set(output.reads.values()):
                    flags[doubtful[place]] |= IN_DOUBT
                if own := code_of(output.currency):
                    flags[(currency != 0) & (currency != own)] |= IN_DOUBT
                    currency = np.full(self.size, own)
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
        with ThreadPoolExecutor(min(len(queries), os.cpu_count() or 1)) as threads:
            results = threads.map(partial(_selected, _database(), pa.table(columns)), queries)
            return [column for result in results for column in result]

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
        for done, row in enumerate(sorted(doubtful, key=lambda row: row % len(self.members)), 1):
            if (cik := self.member(row).cik) not in self.failures:
                try:
                    self._settle(row, doubtful[row])
                except SourceError as error:
                    self.failures[cik] = str(error)
            if self._progress:
                self._progress(done, len(doubtful))

    def _settle(self, row: int, plans: Sequence[int]) -> None:
        view, company = self.view(row), self.member(row).company
        for number in plans:
            plan, output = self.plans[number], self._program.outputs[number]
            if output and not any(self._states[place][row] & BLURRED for place in output.reads.values()):
                value = self._from_table(number, row)
            else:
                ledgers = self._workspace.ledgers([plan], company.key, [view.period], view.as_of, SOURCE)
                value = _anonymous(evaluate(plan, ledgers, view.period))
            self.numbers[number][row] = np.nan if value.number is None else float(value.number)
            self.flags[number][row] = flags_of(value) & ABSENT
            if self._currency[number] is not None:
                self._currency[number][row] = code_of(value.currency)
            self.exact[number, row] = value.number, _cause(value)

    def _from_table(self, number: int, row: int) -> Value:
        """Exact arithmetic on the table's leaves, which spares opening the company."""
        plan, output = self.plans[number], self._program.outputs[number]
        assert output
        spot = cast(Ledger, _Business(self.member(row).company, self.industry(row))), NoPeriod("", "")
        values, spots = list[Value](), dict.fromkeys(plan.wheres, spot)
        for index, step in enumerate(plan.steps):
            if (place := output.reads.get(index)) is None:
                values.append(step.evaluate(values, spots))
            else:
                cell = float(self._leaves[place][row]), int(self._states[place][row])
                values.append(value_in(self._program.columns[place], *cell))
        return values[-1]

    def status(self, plan: int, row: int) -> Status:
        flags = int(self.flags[plan][row])
        if flags & ABSENT:
            return Status.NOT_APPLICABLE if flags & NOT_APPLICABLE else Status.MISSING
        return Status.NOT_MEANINGFUL if np.isnan(self.numbers[plan][row]) else Status.OK

    def currency(self, plan: int, row: int) -> str | None:
        codes = self._currency[plan]
        return None if codes is None or np.isnan(self.numbers[plan][row]) else currency_of(int(codes[row]))

    def currency_codes(self, plan: int) -> Any:
        return np.zeros(self.size, np.int32) if self._currency[plan] is None else self._currency[plan]

    def industry(self, row: int) -> Industry:
        return _INDUSTRY_OF[int(self.headings["industry"][row])]

    def reason(self, plan: int, row: int) -> str | None:
        """Why there is no number, in words that do not name the company, so that companies can be counted by them."""
        status, output = self.status(plan, row), self._program.outputs[plan]
        if status is Status.OK:
            return None
        if status is Status.NOT_APPLICABLE:
            return f"does not apply to {self.industry(row).plural}"
        if (plan, row) in self.exact:
            return self.exact[plan, row][1]
        if output is None or status is Status.NOT_MEANINGFUL:
            return _cause(self._from_table(plan, row))
        key = plan, tuple(int(self._states[place][row]) & (ABSENT | OMITTED) for place in output.reads.values())
        if key not in self._lacking:
            self._lacking[key] = _cause(self._from_table(plan, row))
        return self._lacking[key]


def _selected(database: duckdb.DuckDBPyConnection, table: pa.Table, sql: str) -> list[Any]:
    used = {*re.findall(r"\w+", sql), "industry"}
    needed = table.select([name for name in table.column_names if name in used])
    leaves = pa.Table.from_batches(needed.to_batches(_ROWS_PER_BATCH), needed.schema)
    with database.cursor() as connection:
        connection.execute("PRAGMA disable_optimizer")  # it takes longer than the query, and has nothing to find
        result = connection.register("leaves", leaves).execute(sql).fetchnumpy()
    return [np.ma.filled(each, np.nan) if np.ma.is_masked(each) else np.asarray(each) for each in result.values()]


def _cause(value: Value) -> str:
    if any("convert_currency" in str(reason) for reason in value.reasons):
        return "mixes currencies"
    return "; ".join(map(str, value.reasons[:_REASONS_SHOWN])) or value.status.replace("_", " ")


def _anonymous(result: Result) -> Value:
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
