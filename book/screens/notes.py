"""The notes under a screen. Its rows keep no trace, so what they may have assumed is read from the plans."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import date
from typing import Any

import numpy as np

from ...engine.compiler.steps import Apply, Constant, Convert, OrZero, Plan, StandIn
from ...engine.core.actions import Action
from ...engine.core.remarks import Remark
from ...engine.core.units import Unit
from ...engine.evaluation.columns import currency_of
from ...engine.evaluation.error_bounds import TESTS
from ...sources.prices.ledger import METRICS
from ..render.grid import grouped
from .remarks import ScreenNote
from .values import Values


def comparisons(test: Plan, index: int = -1) -> Iterator[Apply]:
    """Those that the user wrote, not those inside recipes."""
    step = test.steps[index]
    if step.op in ("and", "or", "not"):
        for operand in step.operands:
            yield from comparisons(test, operand)
    elif isinstance(step, Apply) and step.op in TESTS:
        yield step


def percentage_notes(test: Plan) -> Iterator[Remark]:
    """For "roic > 15", where 15% was surely meant."""
    for comparison in comparisons(test):
        shapes = [test.steps[index].shape for index in comparison.operands]
        if any(shape.unit is Unit.PERCENT for shape in shapes):
            for bare in (shape.literal for shape in shapes if shape.literal and abs(shape.literal) > 1):
                number, percentage = f"{bare:f}", f"{bare.scaleb(2):,f}"
                yield ScreenNote.TEST_LACKS_PERCENT_SIGN(test=comparison.text, number=number, percentage=percentage)


def currency_notes(values: Values, rows: Any, ranked: Sequence[Plan], test: Plan | None) -> Iterator[Remark]:
    """`ranked` are the plans by which companies are sorted or set among their peers."""
    currencies = sorted(filter(None, map(currency_of, np.unique(values.currencies[rows]).tolist())))
    if len(currencies) > 1:
        if any(plan.unit.dimension.money for plan in ranked):
            yield ScreenNote.RANKED_BY_CURRENCY(currencies=", ".join(currencies))
        if test and any(_lacks_currency(test, step) for step in comparisons(test)):
            yield ScreenNote.TEST_LACKS_CURRENCY(currencies=", ".join(currencies))


def _lacks_currency(test: Plan, comparison: Apply) -> bool:
    sides = [test.steps[index] for index in comparison.operands]
    bare = any(isinstance(side, Constant) and side.value.number and not side.value.currency for side in sides)
    return bare and any(side.shape.dimension.money for side in sides)


def period_notes(values: Values, rows: Any) -> Iterator[Remark]:
    """For the first fiscal period whose end differs between companies by more than half its length."""
    for view, ends, mask in zip(
        values.views, values.by_view(values.headings["end"]), values.by_view(rows), strict=True
    ):
        asked = view.period
        if asked.year and not asked.calendar and mask.any() and np.ptp(ends[mask]) > 365 / asked.span.numbers / 2:
            first, last = (date.fromordinal(int(day)) for day in (ends[mask].min(), ends[mask].max()))
            aligned = str(asked).replace("FY", "CY")
            yield ScreenNote.PERIOD_ENDS_SPREAD(period=asked, first=first, last=last, calendar_period=aligned)
            return


def assumption_notes(plans: Iterable[tuple[str, Plan]]) -> Iterator[Remark]:
    """Takes plans with their names. Those that may assume the same share a note."""
    groups = grouped(plans, lambda named: may_assume(named[1]))
    groups.pop((), None)
    for assumptions, sharing in groups.items():
        subject = _listed(name for name, _ in sharing)
        yield ScreenNote.SCREEN_MAY_ASSUME(subject=subject, assumptions=", and that ".join(assumptions))
    if groups:
        yield ScreenNote.ROWS_HIDE_ASSUMPTIONS(remedy=Action.SEE_ASSUMPTIONS())


def may_assume(plan: Plan) -> tuple[str, ...]:
    """Clauses that follow the words "may assume that"."""
    zeroed = dict.fromkeys(step.subject for step in plan.steps if isinstance(step, OrZero))
    found = [f"{_listed(zeroed)} {'are' if len(zeroed) > 1 else 'is'} zero where not found"] if zeroed else []
    stand_ins = (step for step in plan.steps if isinstance(step, StandIn))
    found += (f"{step.substitute} stands in for {step.subject} where that is not available" for step in stand_ins)
    converted = (step for step in plan.steps if isinstance(step, Convert))
    found += (f"the rate from {step.original} to {step.currency} is as cited ({step.citation})" for step in converted)
    if any(read.leaf.tool == "metric" and read.leaf.name in METRICS for read in plan.reads):
        found.append("share classes are worth the same, and prices reflect no split that the filings lack")
    return tuple(dict.fromkeys(found))


def _listed(names: Iterable[str]) -> str:
    *first, last = names
    return f"{', '.join(first)} and {last}" if first else last
