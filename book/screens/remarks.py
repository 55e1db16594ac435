"""What a screen says about its rows. No reason names a company, so that companies can be counted by reason."""

from ...engine.core.remarks import Wording


class ScreenReason(Wording):
    SCREEN_PERIOD_NOT_REPORTED = "no {period} is reported"
    SCREEN_PERIOD_NOT_FILED = "no {period} had been filed"
    SCREEN_ROW_STALE = "stale: a newer report is long overdue, or is not in the store"
    SCREEN_OTHER_INDUSTRY = "does not apply to {industry}"
    SCREEN_CURRENCIES_MIXED = "mixes currencies"


class ScreenNote(Wording):
    RANKED_BY_CURRENCY = "amounts are in {currencies}; ranks, percentiles and medians are within each currency"
    TEST_LACKS_CURRENCY = (
        "the test takes an amount in each company's own currency ({currencies}); write 1 billion USD to mean one"
    )
    TEST_LACKS_PERCENT_SIGN = 'in "{test}", {number} means {percentage}%; write {number}% for a percentage'
    PERIOD_ENDS_SPREAD = "{period} ends between {first} and {last}; {calendar_period} aligns by the calendar"
    SIC_CODES_LACKING = (
        "{count:,} companies have no SIC code, so no code selects or groups them; import the SEC's submissions"
    )
    SCREEN_ADJUSTED = "{company}: {remark}"
    SCREEN_WHAT_IF = "every row is a what-if: {changes}"
    SCREEN_MAY_ASSUME = "{subject} may assume that {assumptions}"
    ROWS_HIDE_ASSUMPTIONS = "rows do not mark what was assumed for them; {remedy}"
