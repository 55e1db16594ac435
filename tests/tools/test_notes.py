from ratiobook.engine.core.remarks import phrase
from ratiobook.tools.notes import merged


def recast(subject, period, amount):
    return phrase("was later recast to {amount}", amount=amount).about(subject, period)


def test_periods_and_line_items_share_a_sentence_only_where_it_is_true_of_each():
    derived = phrase("is derived")
    figures = [("cash", "FY2022"), ("cash", "FY2023"), ("debt", "FY2022"), ("debt", "FY2023"), ("equity", "FY2023")]
    assert list(merged(derived.about(*figure) for figure in figures)) == [
        "cash for FY2022, FY2023 is derived (likewise debt)",
        "equity for FY2023 is derived",
    ]


def test_amounts_that_differ_stay_with_their_periods():
    remarks = [recast("revenue", "FY2022", 7), recast("capex", "FY2022", 1), recast("revenue", "FY2023", 9)]
    assert merged(remarks) == {
        "revenue for FY2022 was later recast to 7. For FY2023: 9": [remarks[0], remarks[2]],
        "capex for FY2022 was later recast to 1": [remarks[1]],
    }
