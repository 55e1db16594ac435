"""Why a filing does not give what was asked for. The datum `when` comes from `span`."""

from datetime import date

from ...engine.core.remarks import Wording


class InFiling(Wording):
    # Statements, lines and concepts
    LINE_ORDER_UNKNOWN = "the order of lines is unknown; add the presentation linkbase or inline document"
    STATEMENT_NOT_IN_FILING = "the filing has no {statement}"
    STATEMENT_LACKS_PERIOD = "the filing prints no {statement} {when}"
    LINE_NOT_PRINTED = 'no line "{label}" {when}'
    LINE_AMBIGUOUS = '"{label}" is printed on {count} lines'
    CONCEPT_NOT_IN_FILING = "the filing does not report {concept}"
    CONCEPT_AMBIGUOUS = "{count} concepts are named {concept}"
    CONCEPT_ONLY_FOR_PARTS = "{concept} is reported {when} only for parts of the company, which members= names"
    CONCEPT_LACKS_PERIOD = "{concept} has no number {when}"
    # Segments
    BREAKDOWN_NOT_TAGGED = "the filing tags no {breakdown} of {figure} {when}"
    MEMBERS_EXCEED_TOTAL = (
        "the members add up to more than the total, and the filing does not show which of them overlap"
    )
    MEMBER_NOT_FOUND = 'no member is called "{name}"'
    MEMBER_AMBIGUOUS = '"{name}" fits several members'
    # Notes
    ACQUISITION_NOT_TAGGED = "the filing tags no acquisition {when}"
    CAPITAL_NOT_TAGGED = "the filing tags no debt or equity {when}"
    OPERATING_FIGURES_NOT_TAGGED = "the filing tags no operating figures {when}; companies often give them only as text"
    PENSION_PLAN_NOT_TAGGED = "the filing tags no defined benefit plan {when}"
    SHARE_COUNT_NOT_TAGGED = "the filing tags no count of shares outstanding {when}"
    SHARE_CLASSES_UNEQUAL = "the classes earn different amounts a share, so their counts cannot be added"
    SHARES_AS_CONVERTED = "counted as shares of {quoted}, with {rates}, as their earnings a share imply"
    OF_QUOTED_CLASS = "that of {quoted}, as the filing gives it only by class"
    COUNT_BEHIND_EPS = "the count behind the EPS of {quoted}, with the other classes as converted"
    SHARES_FROM_COVER = "counted on the cover, at {day}"
    COVER_SHARES_PREFERRED = "counted on the cover, at {day}; the count tagged {when} is far from it ({tagged})"


def span(start: date | None, end: date) -> str:
    return f"for {start} to {end}" if start else f"at {end}"
