"""What is said of a line that has no tag."""

from ....engine.core.remarks import Wording


class UntaggedAbsence(Wording):
    """Why there is no figure, where that is not simply that the company left the line out."""

    NOT_IN_COMPANY_FACTS = "{subject} for {period}{on} is not in the SEC's company facts{hint}"
    COMPANY_FACTS_OMIT = (
        "these omit a company's own tags and lines printed by segment, so to read its statements, {remedy}"
    )
    UNCLASSIFIED_BALANCE_SHEET = (
        "the balance sheet does not set current items apart; "
        "try cash / total_liabilities, debt_to_assets or liabilities_to_assets"
    )


class Inferred(Wording):
    """Notes on a figure that is inferred. `Remark.about` puts the metric and the period in front of each."""

    ZERO_BY_TOTALS = "is zero: {proof}"
    SIGN_TURNED = "is tagged as a negative amount, but about as much interest was paid"
    PAID_TO_NO_MINORITY = "is tagged as paid to minorities, but the company has none, and declared about as much"
    NET_OF_FEES = "is all operating expenses but claims, corporate ones included, less fees and other revenue"
    NONACCRUAL_COLUMNS = "adds the loans without an allowance to a tagged total that is only those with one"
    ROLLED_FORWARD = (
        "is derived: the opening allowance ({amount}) and the provision for loans, less the closing allowance ({other})"
    )
    NET_REVENUE = "is derived: operating profit before administrative expense and credit losses"
    OVERHEADS_ALONE = "is administrative expense, staff included; any other operating cost is netted in revenue"
    AFTER_CLAIMS = "is after claims and medical costs of {amount}, which are a line beside cost_of_revenue"
    COST_AS_BEFORE = (  # an assumption
        "is taken as all operating costs less the lines that stood beside it in the statement to {end}; "
        "it is too high if a line has been added since under a concept of the company's own"
    )
    OPERATING_INCOME_WITHOUT_INTEREST = (
        "is derived: pre-tax income before {items}; interest is not added back, as it was capitalised"
    )
    OPERATING_INCOME_DERIVED = "is derived: pre-tax income before {items}, with which the statement adds up"
    OPERATING_INCOME_FROM_LINES = "is derived, as none is printed: pre-tax income before {items}"
    OPERATING_INCOME_IS_PRETAX = "is derived: the statement adds up to pre-tax income with no non-operating line"
    OPERATING_INCOME_UNCONFIRMED = (
        "is derived: pre-tax income before {items}; it counts as operating a net {kind} of {amount} "
        "that the standard tags do not explain"
    )


class SumNote(Wording):
    """How a figure that may take several lines was put together from tags."""

    ADDS_SECOND_LINES = "adds up tags that are usually separate lines; check it against the statement"
    FOLLOWS_PRINT = "adds up the tags of the lines that the statement to {end} printed"
    RETAGGED = "has a looser concept than it had; earlier periods' figures show that it is the same line"
    SOLE_RECEIVABLES = "is tagged as other receivables, but current assets have no room for another line of them"
    UNLIKE_PRINT = "is in doubt: {cause}"


class SumFault(Wording):
    """Why such a figure is withheld."""

    TAGS_MISSED_PRINT = "the same tags gave {amount} in the statement to {end}, which printed {other}"
    PRINTED_UNTAGGED = "no standard tag gives it, but the statement to {end} printed {other}"
    SHOWN_BY_SIGN = "no standard tag gives it, but it is not zero, as {sign} is {amount}"
    MAY_BE_UNTAGGED_OUTFLOW = "no standard tag gives it, and it may be among {amount} of outflows that have none"
