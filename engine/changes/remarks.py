"""What is said of figures that a user has changed."""

from ..core.remarks import Wording


class AdjustmentRemark(Wording):
    # Assumptions
    ADJUSTED = "{subject} for {period} is adjusted to {amount}, from {filed} as filed: {causes}"
    ADJUSTED_FROM_NOTHING = "{subject} for {period} is adjusted to {amount}, where none is filed: {causes}"
    # Notes
    ADJUSTMENT_DOES_NOT_FLOW = (
        '{subject} for {period} does not follow the adjustment to {item}, which lacks "flow: true"'
    )
    ADJUSTMENT_NOT_SPREAD = "{subject} for {period} does not follow the adjustment to {own}; adjust this period too"
    ADJUSTMENT_LACKS_SCALE = "the adjustment at {place} is only {amount}, against {filed} filed; it may lack a scale"
    ADJUSTMENT_UNMATCHED = "the adjustment at {place} matches nothing: {cause}; {remedy}"


class FlowRemark(Wording):
    # Reasons
    FLOW_WITHOUT_LINE = "{subject} for {period} cannot follow {item}, which has no value"
    FLOW_WITHOUT_TAX_RATE = "{subject} for {period} cannot follow {item}, since there is no tax rate for {own}"
    FLOW_WITHOUT_SHARES = "{subject} for {period} cannot follow {item}, since there is no share count"
