"""What a figure comes to, apart from the account of where it comes from."""

from collections.abc import Callable
from decimal import Decimal

from msgspec import Struct

from ...engine.core.values import Status, Value


class Gist(Struct, frozen=True):
    """Citing and wording a figure cost several times as much as finding it, and a screen needs neither.

    So the rules decide a gist, and `in_full` gives the same outcome with its input, notes and reasons.
    """

    in_full: Callable[[], Value]
    number: Decimal | int | None = None  # most amounts are whole, and stay so until they are cited
    currency: str | None = None
    filing: int | None = None  # the last of those that it comes from
    is_balance: bool = False
    status: Status = Status.OK
    omitted: bool = False

    @classmethod
    def of(cls, value: Value, filing: int | None = None) -> "Gist":
        """For a value that has been worked out in full already."""
        is_balance = value.input is not None and value.input.start is None
        return cls(lambda: value, value.number, value.currency, filing, is_balance, value.status, value.omitted)
