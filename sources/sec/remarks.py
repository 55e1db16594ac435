"""What is said about figures and extracts from the SEC. A datum `report` is what `FactsHistory.name_of` gives."""

from ...engine.core.remarks import Wording


class SecAbsence(Wording):
    """Why the filings give no figure or extract."""

    NOT_FOUND_IN_FILING = "{subject} for {period}: {cause}"
    FILING_NEEDED = "{subject} for {period} is only in the filing, and {cause}"
    IN_NO_FILING = "{subject} for {period} is in no filing, and the reported periods do not add up to it"
    FILING_NOT_STORED = "{report} ({accession}) is not stored; {remedy}"
    FILING_NOT_SERVED = "the SEC serves no XBRL for {report} ({accession})"
    REPORT_NOT_AT_HAND = "{period} of {company} needs {report}, which company facts lacks: {cause}"
    NOT_STORED = "it is not stored; {remedy}"
    DATASET_CONTRADICTS_ITSELF = (
        "a data set has it, but none of its statements there adds up, so the numbers may be another report's; {remedy}"
    )
    COPY_DAMAGED = "{cause}; import or fetch it again"
    FETCH_FAILED = "it could not be fetched ({cause})"
    NO_XBRL_SERVED = "the SEC serves no XBRL for it"
    ENOUGH_FILINGS_FETCHED = "one request fetches at most {most} filings; ask again for the next ones"
    NO_FILING_PRINTS_PERIOD = "no filing prints {period} by itself"
    NO_FILING_ENDS_WITH_PERIOD = "no filing ends with {period}"
    LINE_IN_OTHER_CURRENCY = "{subject} is given in {currency}, and the statements are in {expected}"
    LINE_IN_OTHER_UNIT = "it is in {unit}, not {asked}; write {formula}"
    SEGMENT_IN_OTHER_UNIT = "it is in {unit}, not {asked}"
    SEGMENTS_REDRAWN = "the segments were redrawn"
    ONLY_CORPORATE_ITEMS = "the filing tags only corporate items"
    LARGEST_MEMBER_UNTAGGED = "the filing leaves more of the total untagged than any one member has"
    NO_DEAL_WITHIN_DATES = "no filing tags an acquisition as falling within these dates"


class SecNote(Wording):
    """Notes on a figure. Those that start with a verb are completed by `Remark.about`."""

    MAY_HAVE_BEEN_RECAST = "may have been recast in {report}, which is not stored"
    FROM_PREDECESSOR = "rests on the reports of the company's predecessor, {name} (CIK{cik})"
    STATEMENTS_UNREAD = "the statements of {report} were not read, so figures from it rest on tags alone: {cause}"
    STORED_FILINGS_UNREAD = "the company's stored filings were not read: {cause}"
    LATER_REPORT_NOT_AT_HAND = "a later period is in {report}, which company facts lacks: {cause}"
    RECAST_NOT_CHECKED = "was not checked for a recast, since the report of a year before is not stored"
    SUM_OF_TAGGED_FIGURES = "is the sum of {count} tagged figures"
    LARGEST_MEMBER = "is {member}{larger}"
    SHARE_COUNT_BASIS = "is {basis}"
    PENSION_PLANS_ONLY = "is for pension plans, without other retirement benefits"
    FILING_NOT_SEARCHED = "The notes' figures by segment and the company's own concepts were not searched: {cause}"
    FILING_DATE_UNKNOWN = "the filing's date is unknown, so as_of cannot use it; import the company's facts to date it"
    UNDATED_FILINGS_LEFT_OUT = "as_of leaves out {files}, whose date filed is unknown"


class SecExtractNote(Wording):
    EXTRACT_FROM_FILING = "From {report}"
    EXTRACT_MAY_BE_RECAST = "May have been recast in {report}, which is not stored"
    LINES_AS_PRINTED = "Lines and signs are as printed"
    LINES_IN_ORDER_OF_FACTS = (
        "Lines are in the order of the filing's facts, and add up. It has no labels or printed signs, "
        "so lines are named after their concepts"
    )
    STATEMENT_DOES_NOT_TIE = "The lines do not add up to every total; each gap is shown above its total"
    OWN_LINES_NOT_SHOWN = "The filing's own lines are not shown: {cause}"
    PRINTED_BEFORE_SPLIT = "Share counts and amounts per share are as printed, before a later split"
    ABOUT_BREAKDOWN = "{title}: {cause}"
    BREAKDOWN_WITHOUT_TOTAL = (
        "{title}: no total is shown, as the filing tags none for the whole company; "
        "the members may leave out corporate items and eliminations"
    )
    MEMO_LINES_OVERLAP = "Memo lines overlap the others, and are not to be added to them"
    CAPITAL_LISTS_OVERLAP = "A list may hold both a total and its parts, so none is to be added up"
    ABOUT_SHARES = "Shares: {cause}"
    PLANS_OVERLAP = "Plans may overlap, so they are not to be added up"
    DEAL_MAY_BE_AGREED = "Filers tag an agreed deal like a closed one, so a date may be that of the agreement"
    NO_DEAL_LISTED = "No deal is listed: {cause}"
    DEALS_MAY_BE_MISSING = "deals in {unread} of {count} reports may be missing: {cause}"
