from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ratiobook import LimitError, PeriodError, RatiobookError
from ratiobook.engine.core.periods import parse_as_of, parse_period, parse_periods


@pytest.mark.parametrize(
    ("canonical", "spellings"),
    {
        "FY2023": ["FY2023", "2023", "FY23", "fy 2023", 2023],
        "Q3 FY2024": ["Q3 FY2024", "Q3 2024", "FQ32024", "3Q24", "2024Q3", "q3  fy24"],
        "H1 FY2024": ["H1 FY2024", "1H24"],
        "TTM": ["TTM", "ltm"],
        "TTM Q1 FY2026": ["TTM Q1 FY2026"],
        "latest": ["latest", None, "FY0"],
        "FY-1": ["FY-1"],
        "FY@2024-02-03": ["FY@2024-02-03"],
        "Q@2024-06-30": ["q@2024-06-30"],
        "CY2023": ["CY2023"],
    }.items(),
)
def test_spellings(canonical, spellings):
    assert {str(parse_period(text)) for text in spellings} == {canonical}


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        ("FY2021..FY2023", "FY2021, FY2022, FY2023"),
        ("2023..2022, TTM", "FY2022, FY2023, TTM"),
        ("Q3 2023..Q1 2024", "Q3 FY2023, Q4 FY2023, Q1 FY2024"),
        ("FY-2..latest", "FY-2, FY-1, latest"),
    ],
)
def test_ranges(written, expected):
    assert ", ".join(map(str, parse_periods(written))) == expected


@pytest.mark.parametrize(
    ("written", "advice"),
    [
        ("FYY2023", 'did you mean "FY2023"'),
        ("Q5 2023", 'did you mean "Q4 FY2023"'),
        ("2023-12-31", "FY@2023-12-31"),
        ("latst", 'did you mean "latest"'),
        ("FY2021..FY2023", "use a table"),
        ("FY@2023-02-30", "not a date"),
    ],
)
def test_a_mistake_gets_advice(written, advice):
    with pytest.raises(PeriodError, match=advice):
        parse_period(written)


def test_a_range_needs_like_ends_and_has_a_limit():
    with pytest.raises(PeriodError, match="differ in kind"):
        parse_periods("FY2021..Q1 2023")
    with pytest.raises(LimitError):
        parse_periods("Q1 1900..Q4 2099")


def test_as_of():
    assert [parse_as_of(text) for text in (None, "LATEST", "2024-12-31")] == [None, "latest", date(2024, 12, 31)]


@given(st.lists(st.sampled_from([*"FYQHTM@-., '0123456789٣", "TTM", "2023", "..", "CY"]), max_size=8).map("".join))
def test_any_text_is_a_period_that_reads_back_or_our_error(text):
    try:
        periods = parse_periods(text)
    except RatiobookError:
        return
    assert [parse_period(str(period)) for period in periods] == periods
