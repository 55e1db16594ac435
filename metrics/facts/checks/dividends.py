"""The dividend a share, times the shares, against the cash paid."""

from collections.abc import Iterator

from ...remarks import FigureFault
from ..resolved import Refusal, Resolved

_MOSTLY_COMMON = 0.5  # with less of the dividends going to common shares, the rate cannot be told from them
# The dividend rate times the shares, as a multiple of the dividends paid:
_RATE_IS_TOTAL = 1000
_QUARTER_OF_YEAR = (0.2, 0.3)
_NEARLY_A_YEAR = 350  # days


def dividend_rate_out_of_line(resolved: Resolved) -> Iterator[Refusal]:
    """Dividends per share are in the wrong scale or, for a year, are one quarter's rate.

    Seagate, FY2024 (0001137789-24-000068), tags 2.80 as 2,800,000.
    Extra Space Storage, FY2020 (0001628280-21-003458), tags 0.90 for a year in which it paid that four times.
    """
    name = "dividends_per_share"
    rates, shares, paid, preferred = map(resolved.of, (name, "shares_basic", "dividends_paid", "preferred_dividends"))
    for number in rates.keys() & shares.keys() & paid.keys():
        column, to_common = resolved.columns[number], paid[number] - preferred.get(number, 0)
        if to_common > _MOSTLY_COMMON * paid[number] > 0:
            multiple, is_year = rates[number] * shares[number] / to_common, column.end - column.start > _NEARLY_A_YEAR
            if multiple > _RATE_IS_TOTAL or (is_year and _QUARTER_OF_YEAR[0] < multiple < _QUARTER_OF_YEAR[1]):
                yield name, number, FigureFault.DIVIDEND_RATE_MISMATCH(amount=rates[number], other=paid[number])
