"""The dividend a share, times the shares, against the cash paid."""

from collections.abc import Iterator
from typing import NamedTuple

from ....engine.core.display import amount_text
from ...remarks import FigureFault
from ..calendar import YEAR_DAYS
from ..resolved import Refusal, Resolved
from ..table import Amount, close
from .remarks import CheckDoubt, CheckFault

_RATE, _PAID = "dividends_per_share", "dividends_paid"
_MOSTLY_COMMON = 0.5  # with less of the dividends going to common shares, the rate cannot be told from them
_SAME_DIVIDEND = 0.15  # the shares on the record dates are not quite the average
_MOST_PAID = 0.25  # of total assets
# The rate times the shares, as a multiple of the dividends paid. A payment may fall in the period after its
# declaration, so only a year is held to the narrower ranges.
_WRONG_SCALES = (1e-6, 1e-3, 1e3, 1e6)
_FAR_ABOVE = 50
_ONE_PAYMENT = 0.3
_USUAL = (0.6, 1.6)


class _Dividend(NamedTuple):
    column: int
    rate: Amount
    implied: Amount  # the rate times the shares
    paid: Amount  # to all shareholders
    multiple: float
    is_year: bool
    is_confirmed: bool  # the statement of equity charges about what the rate implies


def dividends_out_of_line(resolved: Resolved) -> Iterator[Refusal]:
    """The rate or the cash paid is in the wrong scale, or a year's rate is at most that of one payment.

    Seagate, FY2024 (0001137789-24-000068), tags 2.80 as 2,800,000.
    Extra Space Storage, FY2020 (0001628280-21-003458), tags 0.90 for a year in which it paid that four times.
    """
    assets = resolved.by_filing("total_assets")
    for each in _dividends(resolved):
        most = _MOST_PAID * assets.get(resolved.columns[each.column].filing, 0)
        if any(close(each.multiple, scale, _SAME_DIVIDEND) for scale in _WRONG_SCALES):
            # Only one of the two is of a size that the company could pay.
            paid_is_wrong = each.implied < most if each.multiple > 1 else each.paid > most > 0
            if each.is_confirmed or paid_is_wrong:
                yield _PAID, each.column, CheckFault.PAID_OUT_OF_SCALE(amount=each.paid, other=each.implied)
                continue
        too_high = each.multiple > _FAR_ABOVE and (each.is_year or each.implied > most)
        if not each.is_confirmed and (too_high or (each.is_year and each.multiple < _ONE_PAYMENT)):
            yield _RATE, each.column, FigureFault.DIVIDEND_RATE_MISMATCH(amount=each.rate, other=each.paid)


def dividends_in_doubt(resolved: Resolved) -> Iterator[Refusal]:
    """A year's rate and cash are far apart, as when one leaves out a special dividend or holds the minorities'.

    Wynn Resorts, FY2018 (0001174922-19-000021), has its subsidiary's dividends to minorities in the cash paid.
    """
    for each in _dividends(resolved):
        if each.is_year and not each.is_confirmed and not _USUAL[0] < each.multiple < _USUAL[1]:
            amounts = {"amount": amount_text(round(each.implied)), "other": amount_text(each.paid)}
            yield _RATE, each.column, CheckDoubt.RATE_UNLIKE_PAID(**amounts)


def _dividends(resolved: Resolved) -> Iterator[_Dividend]:
    rates, shares, paid = map(resolved.of, (_RATE, "shares_basic", _PAID))
    preferred, declared = resolved.of("preferred_dividends"), resolved.of("dividends_declared")
    for number in (rates.keys() & shares.keys() & paid.keys()) - resolved.refused.get("shares_basic", {}).keys():
        column, to_common = resolved.columns[number], paid[number] - preferred.get(number, 0)
        if (implied := rates[number] * shares[number]) > 0 and to_common > _MOSTLY_COMMON * paid[number] > 0:
            is_year = column.end - column.start > YEAR_DAYS.start
            is_confirmed = close(implied, abs(declared.get(number, 0)), _SAME_DIVIDEND)
            yield _Dividend(number, rates[number], implied, paid[number], implied / to_common, is_year, is_confirmed)
