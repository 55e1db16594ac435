"""Questions as people ask them: each gets the right answer, or none."""

from decimal import Decimal
from pathlib import Path

import pytest

from ratiobook import Book, ask
from ratiobook.agents.question.meaning import Comparison
from ratiobook.agents.question.reader import read

LINES = Path(__file__).with_name("everyday.tsv").read_text(encoding="utf-8").splitlines()
VERDICTS = {"yes": True, "no": False}


@pytest.mark.parametrize(("question", "expected"), [line.split("\t") for line in LINES if not line.startswith("#")])
def test_the_answer(question, expected, book):
    answer, words = ask(question, book), expected.removeprefix("-").split()
    assert answer.text.startswith("Read as: ")
    assert answer.holds is (VERDICTS[words.pop(0)] if words and words[0] in VERDICTS else None)
    if not words:
        assert answer.headline is None
        return
    ticker, *period, written = words
    headline = answer.headline
    value = Decimal(headline["value"]).scaleb(-6 if headline["unit"] == "money" else 0).quantize(Decimal(written))
    assert (headline["company"]["ticker"], headline["period"]["label"].split(), str(value)) == (ticker, period, written)


def opening(question, book, as_of=None):
    return ask(question, book, as_of).text.partition("\n\n")[0]


def test_a_yes_or_no_question_is_restated_and_answered_with_both_figures(book):
    reading, *_, answer = opening("Was Costco's net margin higher than Apple's in 2023?", book).splitlines()
    assert reading.endswith("in FY2023: is the first above the other?")
    assert answer.startswith("No: ") and answer.index("2.6%") < answer.index("25.3%")


@pytest.mark.parametrize(
    ("rounding", "shown"), [("", "+15.79 points"), (" Round to one decimal place.", "15.8 points")]
)
def test_a_change_in_a_margin_is_in_points(rounding, shown, book):
    assert opening(f"How much did Nvidia's gross margin rise in 2024?{rounding}", book).endswith(f"FY2024: {shown}")


def test_nothing_is_a_percentage_above_a_negative_figure(book):
    answer = ask("By what percent was Microsoft's working capital higher than Apple's in 2023?", book)
    assert (answer.outcome, answer.headline["status"]) == ("no_value", "not_meaningful")


def test_what_was_left_out_is_said_at_the_top(book):
    assert 'Left out, as not understood: "second".' in opening("Who was second in revenue, Apple or Target?", book)


@pytest.mark.parametrize("question", ["Compare Costco and Aldi revenue", "Who has higher revenue, Aldi or Costco?"])
def test_a_company_that_is_not_stored_is_said_not_to_be(question, book):
    answer = ask(question, book)
    assert 'No company called "Aldi" is stored' in opening(question, book)
    assert (answer.headline, {each["name"] for each in answer.figures}) == (None, {"revenue"})


def test_with_no_period_companies_are_compared_over_like_years(book):
    # By that day Microsoft had reported its year to June 2024, and Apple only its year to September 2023.
    answer = ask("Which had higher revenue, Apple or Microsoft?", book, "2024-08-31")
    assert [each["period"]["end"] for each in answer.figures] == ["2023-09-30", "2023-06-30"]


def test_periods_that_end_apart_get_a_warning(book):
    assert "Warning" in opening("Who had more revenue in 2023, Walmart or Target?", book)
    assert "Warning" not in opening("Who had more revenue in 2023, Apple or Costco?", book)


@pytest.mark.parametrize(
    "span", ["since 2021", "from 2021", "compared to 2021", "from 2021 to today", "between 2021 and now"]
)
def test_a_span_with_no_last_year_runs_to_the_latest_report(span, book):
    answer = ask(f"How much has Apple's revenue changed {span}?", book, "2024-01-31")
    assert Decimal(answer.headline["value"]) == (383285 - 365817) * 10**6


def test_last_year_is_the_latest_when_it_is_set_against_a_named_one(book):
    answer = ask("Was Apple's revenue higher last year than in 2022?", book, "2024-01-31")
    assert (answer.holds, answer.headline["period"]["label"]) == (False, "FY2023")


def test_a_calendar_year_is_not_a_fiscal_one(book):
    assert ask("Apple revenue in calendar 2023", book).headline["period"]["label"] == "CAL2023"


def test_the_meaning_names_what_a_plan_must_cover(book):
    meaning = read("Was Costco's net margin in 2023 below Target's in 2022?", book)
    sides = [(side.company.ticker, side.measure.name, *map(str, side.when.periods)) for side in meaning.sides]
    assert sides == [("COST", "net_margin", "FY2023"), ("TGT", "net_margin", "FY2022")]
    assert (meaning.comparison, meaning.gaps) == (Comparison("matchup", -1), [])


@pytest.mark.parametrize(
    ("question", "measure", "comparison"),
    [
        ("How many times did Target cover its interest?", "interest_coverage", None),
        ("How long does Apple take to collect from its customers?", "days_sales_outstanding", None),
        ("Does Costco turn its inventory faster than Target?", "inventory_turnover", Comparison("matchup", 1)),
        ("Does Costco sell its inventory faster than Target?", "days_inventory_outstanding", Comparison("matchup", -1)),
        (
            "Who takes longest to pay its suppliers, Apple or Target?",
            "days_payables_outstanding",
            Comparison("rank", 1),
        ),
    ],
)
def test_a_verb_names_its_ratio(question, measure, comparison, book):
    meaning = read(question, book)
    assert {(side.measure.name, side.measure.over_time) for side in meaning.sides} == {(measure, "")}
    assert (meaning.comparison, meaning.gaps) == (comparison, [])


def test_a_loss_that_narrows_is_an_income_that_rises(tmp_path):
    sheet, book = tmp_path / "Kiln.csv", Book(tmp_path / "home")
    sheet.write_text("USD,FY2022,FY2023\nRevenue,9000,8000\nNet income,-500,-200\n")
    book.import_data(sheet, company="Kiln")
    verbs = ("narrow", "widen", "improve")
    assert [ask(f"Did Kiln's loss {verb} in 2023?", book).holds for verb in verbs] == [True, False, True]
    assert ask("Did Kiln fall to a loss in 2023?", book).holds is None


def test_a_ranking_that_names_no_company_says_whom_it_ranked(book):
    assert "all stored companies" in opening("Which company had the most revenue in 2024?", book)


def test_a_count_of_companies_is_not_a_name(crowded):
    assert "all stored companies" in opening("Which five companies had the most revenue in 2024?", crowded)
