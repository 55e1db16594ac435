"""A ledger that wraps another and edits some of its figures. It does the arithmetic, and leaves the words to others.

An edit reaches other periods and other items.

- Periods. A balance is edited at its date. An amount added to a flow falls in the last quarter of its period, and so in
  every period that holds it. Quarters then still add up to their year, whichever of them were derived.
- Items. A figure that was worked out from the edited one follows it. If the edit flows, the subtotals above it do.
"""

from collections.abc import Collection, Iterable, Sequence
from decimal import Decimal
from functools import cached_property, reduce

from msgspec.structs import replace

from ..core.ledger import Leaf, Ledger, Overlay, Wanted
from ..core.periods import Move, NoPeriod, Period, PeriodSpec, Span
from ..core.values import EXACT, ONE, ZERO, Status, Value
from ..language.definitions import Kind
from .effects import ChangedValue, Edit, Effect, Shift
from .remarks import FlowRemark
from .ties import INCOME_TAX, PRETAX_INCOME, Ties

_ROUNDING = Decimal("0.005")  # quarters that come within this share of a longer period add up to it


class _CannotFollow(Exception):
    """Its argument is the kind of remark that says why."""


class EditedLedger(Overlay):
    def __init__(self, below: Ledger, edits: Iterable[Edit], ties: Ties) -> None:
        super().__init__(below)
        self.ties = ties
        # Lines come before their subtotals and quarters before their year, since each edit meets the earlier ones.
        self.edits = sorted(edits, key=lambda edit: (len(ties.lines_in(edit.item)), -edit.period.span.per_year))

    def read(self, leaf: Leaf, period: Period) -> Value:
        return self.changed(leaf, period, self.below.read(leaf, period))

    def read_together(self, wanted: Collection[Wanted], compared: Collection[Wanted]) -> dict[Wanted, Value]:
        return {each: self.changed(*each, value) for each, value in super().read_together(wanted, compared).items()}

    def changed(self, leaf: Leaf, period: Period, value: Value) -> Value:
        """The value from below or, if an edit reaches it, a `ChangedValue` that has no input or remarks yet."""
        return self._edited(leaf.name, period, value, self.shifts) if leaf.tool == "metric" else value

    def leaf(self, item: str) -> Leaf:
        return Leaf("metric", item, self.ties.metrics[item].unit)

    @cached_property
    def shifts(self) -> list[Shift]:
        shifts: list[Shift] = []
        for edit in self.edits:
            unedited = self.below.read(self.leaf(edit.item), edit.period)
            shifts.append(Shift(edit, self._edited(edit.item, edit.period, unedited, shifts)))
        return shifts

    def is_own(self, edit: Edit, item: str, period: Period) -> bool:
        """Whether this is the very figure that the edit names."""
        same_start = self.ties.metrics[item].kind is Kind.BALANCE or edit.period.start == period.start
        return edit.item == item and edit.period.end == period.end and same_start

    def falls_in(self, edit: Edit, period: Period) -> bool:
        if self.ties.metrics[edit.item].kind is Kind.BALANCE:
            return edit.period.end == period.end
        return self._share(edit, period) > 0

    def _share(self, edit: Edit, period: Period) -> Decimal:
        """How much of a flow's edit falls in the period: all or none, unless a calendar year splits its quarter."""
        if self.is_own(edit, edit.item, period):
            return ONE
        ending = (self.period(PeriodSpec(span, end=edit.period.end)) for span in (Span.QUARTER, Span.HALF))
        last = next((each for each in ending if isinstance(each, Period) and each.end == edit.period.end), edit.period)
        if last.start is None or period.start is None:
            return ZERO
        shared = (min(last.end, period.end) - max(last.start, period.start)).days + 1
        return EXACT.divide(max(shared, 0), (last.end - last.start).days + 1)

    def quarters(self, period: Period) -> list[Period]:
        """Those that make up the period, newest first; none, unless the calendar has them all."""
        last = self.period(PeriodSpec(Span.QUARTER, end=period.end))
        if isinstance(last, NoPeriod):
            return []
        earlier = (self.move(last, Move("quarters_back", count)) for count in range(1, 4 // period.span.per_year))
        found = [last, *(quarter for quarter in earlier if isinstance(quarter, Period))]
        return found if (found[-1].start, last.end) == (period.start, period.end) else []

    def _edited(self, item: str, period: Period, before: Value, shifts: Sequence[Shift]) -> Value:
        for shift in shifts:
            if shift.edit.change.how == "to" and self.is_own(shift.edit, item, period):
                number, effects = shift.edit.change.number, (Effect(shift, replaces=True),)
                return ChangedValue(number.value, before.currency or number.currency, before=before, effects=effects)
        if before.number is None:
            return before
        found: list[Effect] = []
        for shift in shifts:
            try:
                found += filter(None, [self._effect(shift, item, period, before)])
            except _CannotFollow as why:
                reason = why.args[0](
                    subject=item, period=period.label, item=shift.edit.item, own=shift.edit.period.label
                )
                return ChangedValue(None, status=Status.MISSING, reasons=(reason,), before=before, effects=())
        total = reduce(EXACT.add, (effect.amount for effect in found), before.number)
        return ChangedValue(total, before.currency, before=before, effects=tuple(found)) if found else before

    def _effect(self, shift: Shift, item: str, period: Period, before: Value) -> Effect | None:
        edit = shift.edit
        is_balance = self.ties.metrics[edit.item].kind is Kind.BALANCE
        if not (share := _share_of_balance(edit, period, before) if is_balance else self._share(edit, period)):
            return None
        if edit.flow and item != edit.item:
            effect = self._flowing(shift, item, period) if self.ties.follows(item, edit.item) else None
        else:
            sign = self.ties.sign_in(edit.item, before.input) if before.input else int(item == edit.item)
            effect = Effect(shift, Decimal(sign)) if sign and shift.amount is not None else None
        if effect is None or not (is_balance or self._spreads(edit, period)):
            return None
        return replace(effect, weight=EXACT.multiply(effect.weight, share))

    def _spreads(self, edit: Edit, period: Period) -> bool:
        """Whether the edit holds for this period too, if it is not the edit's own."""
        if self.is_own(edit, edit.item, period):
            return True
        if self.ties.metrics[edit.item].kind is Kind.AVERAGE:
            return False
        # A new value may repair a slip that only one period has. The slip shows in quarters that do not add up.
        return edit.change.how != "to" or all(self._adds_up(edit.item, each) for each in (edit.period, period))

    def _adds_up(self, item: str, period: Period) -> bool:
        """False only if the period and all its quarters have figures, and those disagree."""
        whole, *parts = (self._unedited(item, each) for each in (period, *self.quarters(period)))
        if whole is None or not parts or None in parts:
            return True
        gap = reduce(EXACT.subtract, filter(None, parts), whole)
        return gap.copy_abs() <= EXACT.multiply(whole.copy_abs(), _ROUNDING)

    def _flowing(self, shift: Shift, item: str, period: Period) -> Effect:
        if shift.amount is None:
            raise _CannotFollow(FlowRemark.FLOW_WITHOUT_LINE)
        total, count = self.ties.per_share.get(item, (item, None))
        weight, rate = Decimal(self.ties.sign(shift.edit.item, total)), None
        if taxed := self.ties.sign(shift.edit.item, PRETAX_INCOME) * self.ties.sign(INCOME_TAX, total):
            rate = self._tax_rate(shift.edit.period)
            weight = EXACT.add(weight, EXACT.multiply(rate, taxed))
        if not (shares := self._unedited(count, period) if count else ONE):
            raise _CannotFollow(FlowRemark.FLOW_WITHOUT_SHARES)
        return Effect(shift, EXACT.divide(weight, shares), tax_rate=rate)

    def _tax_rate(self, period: Period) -> Decimal:
        """As the recipe bounded_tax_rate has it: from 0 to 100%, and 0 on a loss."""
        tax, income = self._unedited(INCOME_TAX, period), self._unedited(PRETAX_INCOME, period)
        if tax is None or income is None:
            raise _CannotFollow(FlowRemark.FLOW_WITHOUT_TAX_RATE)
        return min(max(EXACT.divide(tax, income), ZERO), ONE) if income > 0 else ZERO

    def _unedited(self, item: str, period: Period) -> Decimal | None:
        return self.below.read(self.leaf(item), period).number


def _share_of_balance(edit: Edit, period: Period, balance: Value) -> Decimal:
    """A calendar year's balance may be estimated from those before and after it, the nearer counting for more."""
    days = sorted({part.end for part in balance.input.parts}) if balance.input else []
    if len(days) != 2 or edit.period.end not in days:
        return Decimal(edit.period.end == period.end)
    return EXACT.subtract(1, EXACT.divide(abs(edit.period.end - period.end).days, (days[1] - days[0]).days))
