"""Everything that is said about a line item. A datum `filed` is what `History.when_filed` gives."""

from ..engine.core.remarks import Wording


class FigureAbsence(Wording):
    """Why there is no figure. A `cause` is a `FigureFault` or a `DerivationFault`."""

    NOT_REPORTED = "{subject} is not reported for {period}{on}"  # `on` is the date of a balance, in brackets
    NOT_REPORTED_BUT_NEAREST = "{subject} is not reported for {period}{on} (the nearest line is {nearest})"
    NOT_REPORTED_UP_TO = "{subject} is not reported for the period up to {end}"
    NO_STATEMENT = "{subject} is not reported for {period}{on}, as there is no {statement} for it"
    NEEDS_PRINTED_STATEMENT = (
        "{subject} for {period} needs the printed {statement}, with lines that add up, and none is at hand"
    )
    LINE_NO_LONGER_SHOWN = (
        "{subject} is not found for {period}{on}: "
        "an earlier annual report had {amount:,}, and this one merges the line or tags it in another way"
    )
    PERIODS_DO_NOT_ADD_UP = "{subject} is not found for {period}, and the reported periods do not add up to it"
    NOT_REPORTED_BY_INDUSTRY = "{industry} do not report {subject}"
    FIGURE_WITHHELD = "{subject} for {period} is withheld: {cause}"
    CANNOT_BE_DERIVED = "{subject} for {period} cannot be derived: {cause}"
    CONCEPT_NOT_REPORTED = "{company} has not reported {subject} for the company as a whole"
    CONCEPT_IN_OTHER_UNIT = '{subject} is in {unit}, not {asked}; write concept("{subject}", unit="{unit}")'
    BALANCE_NOT_FLOW = "{subject} is a balance, and balances do not add up over time"
    FLOW_NOT_BALANCE = "{subject} is a flow, and has no opening or average balance"
    NOT_IN_SOURCE = "{subject} is not available from the source {source}"


class CalendarRemark(Wording):
    """Why there is no such period, or why the name of a year is in doubt."""

    CALENDAR_YEAR_NOT_REPORTED = (
        "{period} is worked out figure by figure and has no report; CY{year} is the fiscal year that overlaps it most"
    )
    NO_SUCH_PERIOD = "there is no {period} for {company}{hint}"
    PERIOD_NOT_YET_FILED = "{company} had filed no {period} by {as_of}{hint}"
    PERIOD_OUT_OF_LINE = "{period} is not reported, or does not line up with {other}"
    PERIOD_START_UNKNOWN = "the period that ends on {end} is not reported"
    YEAR_NAME_IN_DOUBT = (
        "the year to {month} is taken to be FY{name}, but too few reports agree on its name, "
        "and the company may call it {other}; check the dates"
    )
    YEAR_NAMED_BY_TEXT = "the year to {month} is FY{name}, following the report's text; its XBRL tag says {other}"


class FigureNote(Wording):
    """Notes on a figure that is given. `Remark.about` puts the metric and the period in front of each."""

    DERIVED_FROM_PERIODS = "is derived: {derivation}"
    ESTIMATED_FROM_PERIODS = "is an estimate: {derivation}"
    INCOME_OVER_SHARES = "is {how}: {derivation}"
    ADJUSTED_FOR_SPLIT = "is {adjustment}"
    FIRST_REPORTED_AS = "was first reported as {amount} ({form} {filed}){since}"
    RECAST_SINCE = ", and recast in the {form} {filed}"  # the `since` of the above, where a later filing answers
    TAGGED_DIFFERENTLY = "comes to {amount} in the {form} {filed}, which tags it differently"
    LATER_RECAST = "was later recast to {amount} ({form} {filed})"
    NOT_RECAST_WITH_NEXT_YEAR = "is on an older basis than the year after, which the {form} {filed} recast"
    GIVEN_LATER = "comes to {amount} in the later {form} {filed}, which can be used as of that day"
    JOINS_ACROSS_RECAST = "joins figures from before and after a {size:.1%} recast {filed}"
    JOINS_ACROSS_RETAGGING = "joins figures from before and after a {size:.1%} change of tagging {filed}"
    PREDATES_RECAST = "predates the recast of {total} {filed}, which does not give it"
    DEFINITION_NOTE = "{text}"  # written in a metric file
    IDENTITY_FAILS = "does not tie in this filing: {identity} is off by {gap:,.0f}"
    CANDIDATES_UNSETTLED = "could also be {amount:,} ({candidate}); no check in the filing settles it"
    FOUND_BY_PRINTED_LABEL = 'is the line "{label}", which the company tags with a concept of its own'
    MAY_LEAVE_OUT = "leaves out {lines}, which may belong to it"
    STATEMENT_HAS_GAP = "is from a statement whose lines leave {gap} unexplained"
    HOLDS_UNUSUAL_ITEMS = "includes unusual items of {amount}: {lines}"
    DEBT_DUE_FROM_MATURITIES = (
        "takes the part due within a year from the table of maturities, as no line is tagged for it"
    )
    DEBT_FROM_NOTE = "is the amount in the debt note, which may be before discounts and issue costs"
    DEBT_FROM_INSTRUMENTS = (
        "adds up the instruments that are tagged with standard concepts; check it against the balance sheet"
    )
    DEBT_ADDS_LEASES = "counts finance leases on top of the debt lines; check that those do not hold them already"
    DEBT_SMALL_FOR_INTEREST = "is small for the interest reported, so some borrowings may be on other lines"
    DEBT_IN_DOUBT = "is in doubt: {cause}"
    DEBT_WITHOUT_LEASES = "leaves out finance leases, which the quarterly report does not tag ({amount} at {day})"
    DEBT_TAGS_NO_LEASES = "counts no finance leases, as its report tags none; another report counts {amount} at {day}"
    DEBT_HOLDS_LEASES = "holds its {amount} of finance leases within the debt lines, as the annual report shows"
    LEASES_AS_AT_YEAR_END = (  # an assumption
        "takes finance leases at the {amount} of {day}, as the quarterly report does not tag them"
    )


class BasisRemark(Wording):
    """What is said when periods are set against each other across a recast."""

    STEPPED_BACK = (
        "the figures are as of the {form} {filed}, when {subject} for {period} and {other} stood on one basis; "
        "only {other} was changed later"
    )
    BASES_DIFFER = (
        "{subject} for {period} is on an older basis than for {other}: "
        "the report {filed} moved like figures by {size:.1%}, and no filing has every period on one basis"
    )
    PERIODS_NOT_COMPARABLE = "{cause}; compare periods that are closer together"


class FigureFault(Wording):
    """Why a figure that is on file cannot be right."""

    RESTS_ON_WITHHELD = "it rests on {term}, for which {cause}"
    SUPERSEDED_BY_RECAST = "it {cause}"
    NO_CERTAIN_LINE = "no printed line is certainly it, but {lines} may be"
    ONE_OF_SEVERAL_COSTS = "no total of direct costs is printed, and {lines} may belong to it as well"
    WRONG_SIGN = "it is stated as {amount:,}, with the wrong sign"
    # Set against another figure of the filing
    SMALLER_THAN_PART = "the figure tagged ({amount:,}) is below {part} ({other:,})"
    REMAINDER_NETS_GAIN = "no total is tagged, and {origin} leaves only {amount:,}, as income is netted against costs"
    TOKEN_CAPEX = "the figure tagged ({amount:,}) is a sliver of depreciation and of the cash invested"
    NOT_PRETAX_LESS_TAX = "it comes to {amount:,}, but pre-tax income less tax is {other:,}"
    DIVIDEND_RATE_MISMATCH = "at {amount:,} a share it does not match the dividends paid ({other:,})"
    REVERSED_INTEREST = "it is tagged as income of {amount:,}, against {other:,} of interest paid"
    REVERSED_TAX_EXPENSE = "it is tagged as {amount:,}, but the profits before and after tax differ by {other:,}"
    REVERSED_TAX = "it is tagged as a refund of {amount:,}, about the size of the tax due"
    REVERSED_CHANGE = "it is tagged as {amount:,}, but the balance moved as much the other way"
    # Only a part of the printed line
    TOKEN_COST_OF_REVENUE = "none is printed, and the cost of revenue tagged ({other:,}) cannot be all of it"
    COST_WITHOUT_CLAIMS = "none is printed, and cost of revenue leaves out claims of {other:,}"
    FEES_AS_REVENUE = "only fees or rents are tagged ({amount:,}), beside interest income of {other:,}"
    DEPRECIATION_ALONE = "only depreciation is tagged, and there are large intangibles"
    INTEREST_ON_SOME_DEBT = "the figure tagged ({amount:,}) is far below the interest paid ({other:,})"
    EQUITY_WITH_MINORITIES = "only total equity is tagged, and minorities take part of the profit"
    REMNANT_OF_LINE = "{origin} holds only part of a line that an earlier filing has as {other:,}"
    # Banks
    ASSETS_UNACCOUNTED_FOR = "the lines found come to {amount:,}, and leave {other:,} of the assets unexplained"
    REVENUE_BEFORE_INTEREST = "the figure tagged ({amount:,}) is before interest expense, unlike other banks' revenue"
    TOKEN_RISK_WEIGHTS = "the figure tagged ({amount:,}) is a sliver of total assets ({other:,})"
    CAPITAL_RATIO_OUT_OF_SCALE = "it is tagged as {amount}, which is a percentage without its scale"
    CAPITAL_RATIO_OUT_OF_LINE = "it is tagged as {amount:.2%}, but the other capital figures make it {other:.2%}"
    # Shares
    INCOME_OUT_OF_SCALE = "it is tagged as {amount:,}, which is out of scale with net income"
    SHARES_OUT_OF_SCALE = "it is tagged as {amount:,}, against {other:,} shares on the cover"
    EPS_CONTRADICTS_INCOME = "the filing's {shares_name} ({shares:,}) and {eps_name} ({eps}) contradict its net income"
    SHARES_NOT_OUTSTANDING = "the filing tags {amount:,} shares as outstanding, against {other:,} elsewhere in it"
    # Debt
    DEBT_ABOVE_LIABILITIES = "its parts add up to {amount:,}, which is more than all liabilities"
    DEBT_BELOW_NOTES = "the lines found add up to {amount:,}, but the notes show {other:,}"
    DEBT_BELOW_INTEREST = "the lines found add up to {amount:,}, too little for the interest reported"
    LEASES_ALONE = "only finance leases are tagged, though {other:,} was borrowed"
    DEBT_UNLIKE_ANNUAL = "the same lines give {amount:,} for the last year-end, where the annual report gives {other:,}"
    # No check gives this. Its code was released, so programs may still name it.
    CURRENT_DEBT_ABOVE_TOTAL = "the part due within a year is larger than the total"


class DerivationFault(Wording):
    """Why reported periods that cover the right days must not be combined."""

    RECAST_BETWEEN_PERIODS = "the report {filed} recast earlier figures, and the other periods do not reflect that"
    UNLIKE_CONCEPTS = "the periods that it would be derived from use concepts that measure different things"
    PRINTED_WITH_TAGGED = "it needs the printed statements of every report involved, and only some are stored"
    REPORTING_CURRENCY_CHANGED = "the reporting currency changed"
    DERIVED_NEGATIVE = "{derivation} is negative"
    DERIVED_AVERAGE_OUT_OF_LINE = "{derivation} is out of line with the reported averages"
    SHARE_COUNT_CHANGED = "the share count changed too much during the year"
