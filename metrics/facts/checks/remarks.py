"""What the cross-checks say. A fault follows "is withheld:", and a doubt follows the metric and the period."""

from ....engine.core.remarks import Wording


class CheckFault(Wording):
    PAID_OUT_OF_SCALE = "it is tagged as {amount:,}, but the dividend a share times the shares is {other:,.0f}"
    ONE_OF_MANY_COSTS = "none is printed, and the cost of revenue tagged ({amount:,}) is a sliver of costs of {other:,}"
    TOKEN_DEPRECIATION = "the figure tagged ({amount:,}) is a sliver of property and equipment of {other:,}"
    COST_OF_A_SIDE_BUSINESS = (
        "the figure tagged ({amount:,}) is a sliver of costs of {other:,}, beside far larger unnamed ones"
    )
    DEPRECIATION_FROM_NOTE = "only a note's rounded depreciation is tagged, and the statement's line may hold much more"
    SHARES_OF_SHELL = "{amount:,} shares may be those of a shell or a subsidiary, but not of a listed company"
    BEYOND_THE_COMPANY = "it is tagged as {amount:,}, at a company whose assets and revenue are at most {other:,}"
    REPEATED_IN_ANOTHER_SCALE = (
        "the filing has the line in the wrong scale: it repeats an earlier {other:,} as {amount:,}"
    )
    LADDER_A_YEAR_EARLY = (
        "the table of maturities is tagged a year early: it has {amount:,} due within a year, "
        "where the balance sheet and last year's table have nothing"
    )


class CheckDoubt(Wording):
    RATE_UNLIKE_PAID = "comes to {amount} on the average shares, against {other} of dividends paid"
    OTHER_COSTS_UNPLACED = "is before {amount} of other operating costs, some of which may be direct costs"
    MAY_LEAVE_OUT_AMORTIZATION = "equals depreciation alone, and may leave out amortisation of {amount}"
    FROM_THE_NOTES = "adds up rounded figures from the notes; the line in the cash flow statement may be larger"
    DUE_BUT_NOT_CURRENT = (
        "is more than the {other} of debt that the balance sheet shows as current; "
        "the company may mean to refinance it, or its table may start a year later"
    )
