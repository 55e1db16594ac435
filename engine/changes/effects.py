"""A changed figure with all that made it so. Answers list this, and workbooks turn it into formulas."""

from decimal import Decimal

from msgspec import Struct

from ..core.errors import Place
from ..core.periods import Period
from ..core.units import Unit
from ..core.values import EXACT, Value
from ..language.syntax import NOWHERE
from .definitions import Change


class Edit(Struct, frozen=True):
    """A change to one figure of one company, now that its period has dates."""

    item: str
    title: str
    unit: Unit | None
    period: Period
    change: Change
    flow: bool = False
    reason: str = ""  # an adjustment has a reason and a place, and a what-if neither
    place: Place = NOWHERE


class Shift(Struct, frozen=True):
    """An edit, with the figure that it meets."""

    edit: Edit
    before: Value

    @property
    def amount(self) -> Decimal | None:
        """How far it moves the figure. Only a change by an amount is known without the figure."""
        change, old = self.edit.change, self.before.number
        if change.how == "by":
            return change.number.value
        return None if old is None else EXACT.subtract(change.applied(old), old)


class Effect(Struct, frozen=True):
    """What a shift does to a figure: it adds its amount times `weight`, or else `replaces` the figure."""

    shift: Shift
    weight: Decimal = Decimal(1)
    replaces: bool = False
    tax_rate: Decimal | None = None  # if the weight allows for tax

    @property
    def amount(self) -> Decimal:
        """Zero where there was no figure to move."""
        return EXACT.multiply(self.shift.amount or 0, self.weight)


class ChangedValue(Value, frozen=True, kw_only=True):
    before: Value
    effects: tuple[Effect, ...]
