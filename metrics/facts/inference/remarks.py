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
    UNLIKE_PRINT = "is in doubt: {cause}"


class SumFault(Wording):
    """Why such a figure is withheld."""

    TAGS_MISSED_PRINT = "the same tags gave {amount} in the statement to {end}, which printed {other}"
    PRINTED_UNTAGGED = "no standard tag gives it, but the statement to {end} printed {other}"
    SHOWN_BY_SIGN = "no standard tag gives it, but it is not zero, as {sign} is {amount}"
    MAY_BE_UNTAGGED_OUTFLOW = "no standard tag gives it, and it may be among {amount} of outflows that have none"
