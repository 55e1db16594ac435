"""A company's ledger with its saved adjustments. Each figure that they reach says so, and keeps the filed one."""

from collections.abc import Callable, Iterator, Sequence
from datetime import date
from decimal import Decimal
from functools import reduce
from itertools import combinations
from pathlib import PurePath

from msgspec.structs import replace

from ..core.display import display, shown_change
from ..core.errors import InvalidRecipesError, Place, Problem
from ..core.ledger import Leaf, Ledger
from ..core.periods import Period
from ..core.remarks import Remark
from ..core.values import EXACT, ONE, ZERO, Input, OriginCode, Value
from ..language.definitions import Kind
from .definitions import Change, SavedAdjustment
from .effects import ChangedValue, Edit, Effect
from .ledger import EditedLedger
from .remarks import AdjustmentRemark
from .ties import Ties

SOURCE = "adjustment"  # of an adjusted input, and of each amount among its parts

# An amount under the first, and under the second as a share of its figure, was probably copied without its scale.
_SMALL_AMOUNT, _SMALL_SHARE = 100_000, Decimal("0.0001")

_Terms = list[tuple[int, Value]]  # with their signs


class AdjustedLedger(EditedLedger):
    """`notes` go with every figure. `dated` says that later filings are hidden, so a period may be yet to come.

    `split_since` gives the number of the ledger's shares for each share that a period's own report counted.
    """

    def __init__(
        self,
        below: Ledger,
        adjustments: Sequence[SavedAdjustment],
        ties: Ties,
        notes: Sequence[Remark] = (),
        dated: bool = False,
        split_since: Callable[[Period], Decimal] = lambda _: ONE,
    ) -> None:
        edits, self._timeless, self._notes = [], list[Problem](), notes
        for each in adjustments:
            period, metric = below.period(each.period), ties.metrics[each.item]
            if isinstance(period, Period):
                power = metric.unit.dimension.shares
                change = _scaled(each.change, EXACT.power(split_since(period), power)) if power else each.change
                edits.append(
                    Edit(each.item, metric.title, metric.unit, period, change, each.flow, each.reason, each.place)
                )
            elif not dated:
                self._timeless.append(Problem(each.place, "unmatched", period.reason, "correct its period"))
        super().__init__(below, edits, ties)

    def changed(self, leaf: Leaf, period: Period, value: Value) -> Value:
        """Raises `InvalidRecipesError` if the adjustments that reach the figure cannot be right."""
        value = self._adjusted(leaf, period, value)
        unmatched = map(as_note, (*self._timeless, *self._without_figure(period)))
        held = self._held(leaf.name, period, value) if leaf.tool == "metric" and value.number is not None else ()
        return replace(value, notes=(*value.notes, *held, *_without_scale(value), *unmatched, *self._notes))

    def problems(self) -> list[Problem]:
        """All that is wrong with the adjustments, as far as this company's figures show it."""
        found = set(self._timeless)
        for edit in self.edits:
            leaf = self.leaf(edit.item)
            value = super().changed(leaf, edit.period, self.below.read(leaf, edit.period))
            found.update(self._without_figure(edit.period), self._faults(edit.item, edit.period, value))
        return sorted(found)

    def _adjusted(self, leaf: Leaf, period: Period, filed: Value, supplying: bool = True) -> Value:
        value = super().changed(leaf, period, filed)
        if not isinstance(value, ChangedValue):
            lacking = supplying and value.number is None and leaf.tool == "metric"
            return (self._supplied(leaf.name, period, value) if lacking else None) or value
        if faults := list(self._faults(leaf.name, period, value)):
            raise InvalidRecipesError(faults)
        if value.number is None:
            return value
        blank, before = self._input(leaf.name, period, value), value.before
        amounts = []
        for effect in value.effects:
            amount = EXACT.subtract(value.number, before.number or ZERO) if effect.replaces else effect.amount
            edit = effect.shift.edit
            amounts.append(replace(blank, value=amount, location=line_of(edit.place), label=edit.reason))
        causes = "; ".join(self._cause(effect, leaf.name, period, value.currency) for effect in value.effects)
        return self._worded(value, period, replace(blank, parts=(*filter(None, [before.input]), *amounts)), causes)

    def _input(self, item: str, period: Period, value: ChangedValue) -> Input:
        start = None if self.ties.metrics[item].kind is Kind.BALANCE else period.start
        places = "; ".join(dict.fromkeys(line_of(effect.shift.edit.place) for effect in value.effects))
        figure = Input(item, self.company.name, start, period.end, value.number or ZERO, SOURCE, places, value.currency)
        return replace(figure, origin_code=OriginCode.ADJUSTED)

    def _worded(self, value: ChangedValue, period: Period, figure: Input, causes: str) -> Value:
        unit, before = self.ties.metrics[figure.metric].unit, value.before
        data = {"amount": display(figure.value, unit, value.currency), "causes": causes}
        if before.number is None:
            said = AdjustmentRemark.ADJUSTED_FROM_NOTHING(subject=figure.metric, period=period.label, **data)
        else:
            filed = display(before.number, unit, before.currency)
            said = AdjustmentRemark.ADJUSTED(subject=figure.metric, period=period.label, filed=filed, **data)
        figure = replace(figure, derivation=str(said))
        return replace(value, input=figure, notes=before.notes, assumptions=(*before.assumptions, said))

    def _cause(self, effect: Effect, item: str, period: Period, currency: str | None) -> str:
        """Such as "+300 million USD, settlement (through sga, after tax at 21.0%)"."""
        edit = effect.shift.edit
        if effect.replaces:
            return edit.reason
        ways = [] if edit.item == item else [f"through {edit.item}"]
        if effect.tax_rate is not None:
            ways.append(f"with tax at {effect.tax_rate:.1%}")
        if not self.is_own(edit, edit.item, period):
            partly = (edit.period.start or date.min) < (period.start or date.min)
            ways.append(f"in {edit.period.label}" + (", all counted in its last quarter" if partly else ""))
        amount = shown_change(effect.amount, self.ties.metrics[item].unit, currency)
        return f"{amount}, {edit.reason}" + (f" ({', '.join(ways)})" if ways else "")

    def _supplied(self, item: str, period: Period, absent: Value) -> Value | None:
        """A figure that could not be worked out from the filings, but can now that `set` has given what it lacked."""
        given = (shift.edit for shift in self.shifts if shift.edit.change.how == "to" and shift.before.number is None)
        for edit in (edit for edit in given if self.falls_in(edit, period)):
            for terms in self._ways(edit, item, period):
                if all(term.input for _, term in terms) and len({term.currency for _, term in terms} - {None}) < 2:
                    return self._summed(terms, edit, item, period, absent)
        return None

    def _ways(self, edit: Edit, item: str, period: Period) -> Iterator[_Terms]:
        """Sums that use the edited figure and give this one: over other items, or over other periods."""
        if self.is_own(edit, edit.item, period):
            ways = (way for way in self.ties.derivations.get(item, ()) if edit.item in way)
            yield from ([(sign, self._settled(name, period)) for name, sign in way.items()] for way in ways)
        elif edit.item == item and self.ties.metrics[item].kind is Kind.FLOW:
            inside, wanted = self.quarters(edit.period), self.quarters(period)
            if inside and wanted:
                more = [(1, self._settled(item, quarter)) for quarter in wanted if quarter not in inside]
                less = [(-1, self._settled(item, quarter)) for quarter in inside if quarter not in wanted]
                yield [(1, self._settled(item, edit.period)), *more, *less]

    def _settled(self, item: str, period: Period) -> Value:
        """The adjusted figure, if it needs no other to be supplied. Two absent figures could ask for each other."""
        leaf = self.leaf(item)
        return self._adjusted(leaf, period, self.below.read(leaf, period), supplying=False)

    def _summed(self, terms: _Terms, edit: Edit, item: str, period: Period, absent: Value) -> Value:
        parts = tuple(term.input for _, term in terms if term.input)
        total = reduce(EXACT.add, (EXACT.multiply(sign, term.number or ZERO) for sign, term in terms))
        currency = next(filter(None, (part.currency for part in parts)), None)
        value = ChangedValue(total, currency, before=absent, effects=())
        figure = replace(self._input(item, period, value), location=line_of(edit.place), parts=parts)
        return self._worded(
            value, period, figure, f"{edit.reason} (worked out from {edit.item} for {edit.period.label})"
        )

    def _held(self, item: str, period: Period, value: Value) -> Iterator[Remark]:
        """Adjustments that a reader might expect to reach the figure, and that do not."""
        effects = value.effects if isinstance(value, ChangedValue) else ()
        if any(effect.replaces for effect in effects) or (isinstance(value, ChangedValue) and not effects):
            return
        applied = [effect.shift.edit for effect in effects]
        for edit in self.edits:
            if edit not in applied and self.falls_in(edit, period) and self.ties.follows(item, edit.item):
                about = {"subject": item, "period": period.label}
                if edit.flow or edit.item == item:
                    yield AdjustmentRemark.ADJUSTMENT_NOT_SPREAD(**about, own=f"{edit.item} for {edit.period.label}")
                else:
                    yield AdjustmentRemark.ADJUSTMENT_DOES_NOT_FLOW(**about, item=edit.item)

    def _without_figure(self, period: Period) -> Iterator[Problem]:
        for shift in self.shifts:
            edit, lacking = shift.edit, shift.before.number is None
            if lacking and edit.change.how == "by" and not edit.flow and self.falls_in(edit, period):
                cause = f"{self.company.name} has no {edit.item} for {edit.period.label} to add to"
                yield Problem(edit.place, "unmatched", cause, 'supply the figure with "set", or name another item')

    def _faults(self, item: str, period: Period, value: Value) -> Iterator[Problem]:
        if not isinstance(value, ChangedValue):
            return
        edits = [effect.shift.edit for effect in value.effects]
        for edit in edits:
            given, own = edit.change.number.currency, value.before.currency
            if given and own and given != own:
                cause = f"{self.company.name} reports {edit.item} in {own}, not {given}"
                yield Problem(edit.place, "wrong-currency", cause, f"give the amount in {own}")
        # A file's own text shows most conflicts. Those that spell the company or period differently show only here.
        for one, other in combinations(self.edits, 2):
            if (one in edits or other in edits) and self.is_own(one, other.item, other.period):
                yield from conflict(one, other)
        if edits and item in self.ties.never_negative and (value.number or ZERO) < 0:
            cause = f"the adjustment makes {item} for {period.label} negative"
            yield Problem(edits[-1].place, "negative", cause, "check its sign, its scale and its period")


def _without_scale(value: Value) -> Iterator[Remark]:
    for effect in value.effects if isinstance(value, ChangedValue) else ():
        edit, filed = effect.shift.edit, effect.shift.before
        amount = edit.change.number.value
        if filed.number and 0 < abs(amount) < min(_SMALL_AMOUNT, _SMALL_SHARE * abs(filed.number)):
            given, whole = (display(each, edit.unit, filed.currency) for each in (amount, filed.number))
            yield AdjustmentRemark.ADJUSTMENT_LACKS_SCALE(place=line_of(edit.place), amount=given, filed=whole)


def _scaled(change: Change, factor: Decimal) -> Change:
    return replace(change, number=replace(change.number, value=EXACT.multiply(change.number.value, factor)))


def as_note(unmatched: Problem) -> Remark:
    place = line_of(unmatched.place)
    return AdjustmentRemark.ADJUSTMENT_UNMATCHED(place=place, cause=unmatched.message, remedy=unmatched.advice)


def conflict(one: SavedAdjustment | Edit, other: SavedAdjustment | Edit) -> Iterator[Problem]:
    """Of two adjustments to the same figure. Amounts add up, unless one is the other written again."""
    first, second = sorted((one, other), key=lambda each: each.place)
    if "to" in (first.change.how, second.change.how):
        cause, remedy = "conflicts with", 'keep one, or use "add" for both'
    elif (first.reason, first.change.number.value) == (second.reason, second.change.number.value):
        cause, remedy = "repeats", "remove one, or give each a reason of its own"
    else:
        return
    yield Problem(second.place, "conflict", f"this adjustment to {one.item} {cause} that at {first.place}", remedy)


def line_of(place: Place) -> str:
    """Without the folder, since answers are handed on to people who have no use for it."""
    return f"{PurePath(place.file).name}:{place.line}"
