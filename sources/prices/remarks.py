"""What is said about prices."""

from ...engine.core.actions import Action
from ...engine.core.remarks import Remark, Wording
from .series import Adjustment

GIVE_PRICE = Action.GIVE_PRICE(what="the price")


class PriceRemark(Wording):
    NO_PRICE = "there is no {subject} for {period}: {why}"
    PRICE_NOT_YET_KNOWN = "there is no {subject} for {period}, which ends after {day}"
    PERIOD_AFTER_VALUATION = "{period} ends after the valuation date, {day}"
    PRICE_LONG_AFTER_REPORT = (
        "the last report at hand was filed on {filed}, so newer figures may have been out by {day}"
    )
    PRICE_BEFORE_SPLIT = (
        "the price, like the figures, is for a share as it was before the {new}-for-{old} split that followed the "
        "report of {after}"
    )
    PRICE_GIVEN = "{subject} = {amount} for {period}, as given, on the share basis of the figures"
    PRICES_END_EARLY = "{location} ends on {last}, so a later close up to {end} may be lacking"
    RETURNS_INCLUDE_DIVIDENDS = "{location} is adjusted for splits and dividends, so returns include dividends"
    RETURNS_MAY_INCLUDE_DIVIDENDS = (
        "{location} is adjusted for splits and perhaps dividends, so returns may include dividends"
    )
    CLASSES_PRICED_ALIKE = "a share of any class is worth one of {ticker}; the company also lists {others}"
    QUOTES_UNADJUSTED = "the closes in {location} are not adjusted for dividends, or for a split that the filings lack"
    NO_UNKNOWN_SPLIT = "{location} reflects no split that the filings lack"
    SHARE_BASIS_OF_PRICE = "share counts and per-share amounts are on the share basis of {day}, as the price is"


class Mismatch(Wording):
    """Why a series of closes cannot answer. Each becomes the `why` of `NO_PRICE`."""

    NO_RECENT_CLOSE = "{location} has no close in the seven days up to {end}{extent}"
    CLOSES_INCOMPLETE = "{location} does not have daily closes for all of {start} to {end}{extent}"
    PRICE_PERIOD_WITHOUT_START = "the period up to {end} has no known start"
    CLOSES_UNFIT_FOR_STATEMENTS = "{location} cannot be set against statements: {why}"
    PRICE_PROVIDER_FAILED = "{error}"
    # The security
    PRICE_OF_FOREIGN_ISSUER = (
        "{company} files as a foreign issuer, and its US price may be that of a depositary receipt for several shares; "
        "{remedy}"
    )
    PRICE_NOT_OF_COMMON_SHARES = "{ticker} is not known to be a class of common shares; ask for {main}"
    PRICE_CURRENCY_UNKNOWN = (
        '{location} states no currency; put "# currency: {wanted}" above the header of a price file, or {remedy}'
    )
    PRICE_CURRENCY_DIFFERS = "the price is in {quoted} and the statements in {wanted}; {remedy}"
    CLASSES_TRADE_APART = "{ticker} and {other} trade far apart, so neither prices all shares; {remedy}"
    SHARES_COUNTED_IN_OTHER_CLASS = "the share counts seem to be in units of another class than {ticker}; {remedy}"
    # The share basis
    SHARE_COUNTS_UNDATED = (
        "the shares may have been split since {day}, and the source {source} does not date its share counts; {remedy}"
    )
    PRICE_ADJUSTMENT_UNEXPLAINED = (
        "{location} is adjusted for something that the stored filings do not show, such as a later split or a "
        "spin-off; update the filings, import closes as traded, or {remedy}"
    )
    PRICE_ADJUSTMENT_UNDATED = (
        "{location} ends on {last} and does not show which later splits it is adjusted for; "
        'put "# adjusted to: DATE", the day of download, above its header and import it again'
    )
    PRICE_ADJUSTMENT_UNSTATED = (
        "the shares were split between {after} and {by}, and {location} does not show whether it is adjusted for that; "
        'put "# adjustment: none" or "# adjusted to: DATE", the day of download, above its header and import it again'
    )
    SPLIT_DAY_UNKNOWN = (
        "the shares were split between {after} and {by}, and {location} does not show on which day; "
        "import daily closes for those dates, or {remedy}"
    )
    SPLIT_NOT_IN_FILINGS = "{location} points to a split on {day} that the filings do not show; {remedy}"


class UnmatchedError(Exception):
    """These prices cannot answer. It becomes the reason of a missing figure, and never leaves this package."""

    def __init__(self, kind: Mismatch, **data: object) -> None:
        self.why: Remark = kind(**data)


# Why closes that are adjusted in these ways serve for returns only.
UNFIT_FOR_STATEMENTS = {
    Adjustment.DIVIDENDS: "its closes are adjusted for dividends; import a file that has both Close and Adj Close",
    Adjustment.UNKNOWN: 'its only close may be adjusted for dividends; if it is not, put "# adjustment: splits" or '
    '"# adjustment: none" above the header and import it again',
}
