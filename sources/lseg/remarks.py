"""What is said about LSEG's figures."""

from ...engine.core.remarks import Wording

_HOW_TO_MAP = "give it under `lseg` in a metrics file, in a folder that the setting recipes names"


class LsegRemark(Wording):
    LSEG_RESTATED = "as_of hides periods announced later, but LSEG's figures are restated and may reflect later reports"
    LSEG_FIELD_WITHHELD = "LSEG sent no {field} for {subject}; your licence may not include it"
    LSEG_FIELD_NOT_ASKED = "no LSEG field is mapped to {subject}"
    LSEG_FIELD_UNMAPPED = "no LSEG field is mapped to {subject}; to use one, " + _HOW_TO_MAP
    LSEG_OPERATING_PROFIT_DIFFERS = (
        "no LSEG field is mapped to {subject}, as its operating profit (TR.F.OpProfBefNonRecurIncExpn) leaves out "
        "one-off items, which the company's own includes; to use that field or another, " + _HOW_TO_MAP
    )


class LsegExtractRemark(Wording):
    LSEG_RIC_UNKNOWN = "LSEG files these by RIC, and none is known for {company}; ask by its RIC"
    LSEG_LISTS_NO_DEAL = "LSEG lists no acquisition announced between those dates"
    LSEG_DEALS_BY_ANNOUNCEMENT = "Deals are chosen by the date announced, and come without amounts"
    LSEG_HAS_NO_TRANSCRIPT = "LSEG has no transcript of the earnings call for {period}"
    LSEG_FIELDS_UNKNOWN = "LSEG's fields for {topic} are not known; name those of your licence in {setting}: {remedy}"
    LSEG_SPAN_UNSUPPORTED = "LSEG gives these by fiscal year or quarter"
    LSEG_HAS_NO_TOPIC = "LSEG has no {topic} for {period}{hint}"
