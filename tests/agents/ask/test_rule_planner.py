import random
import re
from datetime import date
from decimal import Decimal

import pytest

from ratiobook import LimitError, RequestError, ask
from ratiobook.agents.ask.rule_planner import plan_for
from ratiobook.agents.question.measures import vocabulary_of
from ratiobook.agents.question.reader import read
from ratiobook.agents.runtime.grounding import unsupported_in
from ratiobook.engine.core.periods import LATEST
from ratiobook.sources.companies.index import Profile

TODAY = date(2025, 6, 30)
APPLE, MICROSOFT, COSTCO = "CIK320193", "CIK789019", "CIK909832"


def plan(question, book):
    meaning, vocabulary = read(question, book, TODAY), vocabulary_of(book.catalogue)
    return plan_for(meaning, question, vocabulary, lambda companies: dict.fromkeys(companies, LATEST))


def answering(question, book):
    made = plan(question, book)
    return made.calculations[made.headline or 0]


@pytest.mark.parametrize(
    ("words", "formula"),
    [
        ("acid test", "quick_ratio"),
        ("op. margin", "operating_margin"),
        ("net rev", "revenue"),
        ("SG&A as a % of sales", "sga_to_revenue"),
        ("advertising margin", "percentage(advertising, revenue)"),
        ("goodwill as a percentage of total assets", "percentage(goodwill, total_assets)"),
        ("inventory to equity ratio", "inventory / equity"),
        ("int exp/OI ratio", "percentage(interest_expense, operating_income)"),
        ("EBITDA per share", "ebitda / shares_diluted"),
        ("(revenue - COGS) / total assets", "percentage(revenue - cost_of_revenue, total_assets)"),
        ("revenue - (COGS + SG&A) * 2", "revenue - (cost_of_revenue + sga) * 2"),
        ("(revenue - COGS) / (debt + equity) * 2", "(revenue - cost_of_revenue) / (total_debt + equity) * 2"),
        ("property, plant, and equipment", "ppe_net"),
        ("return on assets (ROA)", "return_on_assets"),
        ("average inventory", "average_balance(inventory)"),
        ("change in inventory", "change(inventory)"),
        ("YoY change in EPS", "eps_growth"),
        ("ROE on ending equity", 'return_on_equity(variant="closing")'),
        ("net cash used in investing activities", "investing_cash_flow"),
        ("net cash provided by operating activities", "operating_cash_flow"),
        ("3-year revenue CAGR", "cagr(revenue, years=3)"),
        ("iPhone revenue", 'segment(revenue, "iPhone")'),
    ],
)
def test_measures(words, formula, book):
    assert answering(f"What was Apple's {words} in FY2023?", book).formula == formula


@pytest.mark.parametrize(
    ("words", "periods"),
    [
        ("in fiscal 2023", "FY2023"),
        ("for FY'22", "FY2022"),
        ("2023 vs 21-22", "FY2021,FY2022,FY2023"),
        ("in 2023 vs 2022/21", "FY2021,FY2022,FY2023"),
        ("from FY22 to FY24", "FY2022,FY2023,FY2024"),
        ("in the third quarter of 2024", "Q3 FY2024"),
        ("in 3Q24", "Q3 FY2024"),
        ("in Q1 and Q2 2024", "Q1 FY2024,Q2 FY2024"),
        ("at September 30, 2023", "FY@2023-09-30"),
        ("for the quarter ended 7/1/2023", "Q@2023-07-01"),
        ("three years ago", "FY2022"),
        ("over the past 3 years", "FY-2,FY-1,latest"),
        ("in 2023 vs the prior year", "FY2022,FY2023"),
        ("TTM", "TTM"),
        ("trend", "FY-2,FY-1,latest"),
        ("", "latest"),
    ],
)
def test_periods(words, periods, book):
    assert ",".join(answering(f"What was Apple's gross margin {words}?", book).periods) == periods


@pytest.mark.parametrize(
    ("question", "companies", "formula"),
    [
        ("costco net margin", [COSTCO], "net_margin"),
        ("aapl vs msft GM", [APPLE, MICROSOFT], "gross_margin"),
        ("Apple GM 2023", [APPLE], "gross_margin"),
        ("GM's NI in 2023", ["CIK1"], "net_income"),
        ("Is GM more profitable than Apple?", ["CIK1", APPLE], "net_margin"),
        ("Apple's revenue in Q2 2023", [APPLE], "revenue"),
        ("NI for CL", ["CIK2"], "net_income"),
        ("CA/CL for Microsoft", [MICROSOFT], "current_ratio"),
        ("Apple (MSFT) revenue 2023", [APPLE, MICROSOFT], "revenue"),
        ("Harbor revenue 2023, ticker HBS", ["CIK5"], "revenue"),
        ("Gale (GM) revenue 2023", ["CIK1"], "revenue"),
        ("Apple's 2023 net margin = net income / revenue", [APPLE], "percentage(net_income, revenue)"),
        ("Ada Morrow revenue 2023", ["CIK6"], "revenue"),
        ("P&G revenue 2023", ["CIK7"], "revenue"),
        ("What was Apple's revenue in China?", [APPLE], 'segment(revenue, "China")'),
    ],
)
def test_companies_among_jargon(question, companies, formula, crowded):
    calculations = plan(question, crowded).calculations
    assert list(dict.fromkeys(each.company for each in calculations)) == companies
    assert calculations[0].formula == formula


def test_a_ticker_that_is_also_a_word_leaves_the_measure_alone(book):
    assert [(each.formula, each.company) for each in plan("COST revenue 2023", book).calculations] == [
        ("revenue", COSTCO)
    ]


def test_a_request_for_an_opinion_is_left_out_and_said(book):
    made = plan("What was Apple's net margin in 2023, and what does that say about management?", book)
    assert ([each.formula for each in made.calculations], made.headline) == (["net_margin"], None)
    assert made.readings == ('left out, as not understood: "say", "management"',)


def test_a_brand_is_not_the_ticker_that_it_spells(crowded):
    assert 'No company called "Fizz" is stored' in ask("Apple vs Fizz revenue 2023", crowded).text


def test_a_word_that_starts_many_names_does_not_mean_the_stored_one(book, monkeypatch):
    namesakes = [Profile(cik, f"United Kiln{cik} Inc", (f"UK{cik}",), has_facts=cik == 1) for cik in range(1, 13)]
    monkeypatch.setattr(book.workspace.edgar, "names", lambda: namesakes)
    assert "Which do you mean?" in ask("What was United's revenue in 2023?", book).text


def test_an_ambiguous_name_is_asked_about(crowded):
    answer = ask("What was Harbor's revenue?", crowded)
    assert answer.outcome == "declined"
    assert "Harbor Foods" in answer.text
    assert "Harbor Steel" in answer.text


@pytest.mark.parametrize(
    ("words", "formulas"),
    [
        ("gross, operating and net margins", ["gross_margin", "operating_margin", "net_margin"]),
        ("SG&A & R&D % of sales", ["sga_to_revenue", "research_and_development_to_revenue"]),
        ("net income and operating margin", ["net_income", "operating_margin"]),
        ("liquidity", ["current_ratio", "quick_ratio", "cash_ratio"]),
        ("SG&A and operating margin", ["sga", "operating_margin"]),
        ("debt and leverage", ["total_debt", "debt_to_equity", "debt_to_ebitda", "interest_coverage"]),
        ("profitability", ["net_margin", "operating_margin"]),
        ("GP% and OP%", ["gross_margin", "operating_margin"]),
        ("restructuring's share of opex", ["percentage(restructuring, operating_expenses)"]),
        ("fraction of revenue consumed by SG&A", ["sga_to_revenue"]),
        ("revenue / interest expense", ["revenue / interest_expense"]),
        ("EPS and shares outstanding", ["eps_diluted", "shares_outstanding"]),
        ("net income and noncontrolling interest", ["net_income", "minority_interest"]),
        ("other income to net income", ["percentage(other_nonoperating_income, net_income)"]),
    ],
)
def test_shows_the_measures_asked_for_and_no_others(words, formulas, book):
    assert [each.formula for each in plan(f"MSFT 2023 {words}", book).calculations] == formulas


@pytest.mark.parametrize(
    "question",
    [
        "What was Apple's adjusted EBITDA in 2023?",
        "What was Apple's operational profit in 2023?",
        "What will Apple's revenue be next year?",
        "What was Apple's revenue per employee?",
        "What was Apple's net income excluding taxes?",
        "What was Apple's revenue in 2023 in euros?",
        "What was Apple's revenue in Q3?",
        "What was Apple's average net margin?",
        "How much cash did Apple generate in 2023?",
        "How much cash was consumed by Apple in 2023?",
        "What was Apple's contributed equity in 2023?",
        "What was Apple's net cash in 2023?",
        "What was Apple's dividend rate in 2023?",
        "What was Apple's unit cost of revenue in 2023?",
        "What was Apple's revenue per quarter in 2023?",
        "What was Apple's revenue in the year before 2023?",
        "What was Apple's debt in 2023? Include leases.",
        "What was Apple's DSO in 2023? Use a 360-day year.",
        "Apple trading revenue 2023",
        "Apple's margin sensitivity to a 5% increase in COGS",
        "Impact of a 10% revenue decline on Apple's operating margin",
        "Apple trading revenue and capital structure",
        "Apple revenue from advertisers",
        "Zorblax's revenue vs Apple",
        "What was the revenue of the oldest railroad?",
        "What is Apple's yield? Yield is defined as: revenue / headcount.",
    ],
)
def test_never_answers_a_different_question(question, book):
    answer = ask(question, book)
    assert answer.headline is None
    assert answer.outcome == "declined" or re.search("Left out|No company", answer.text.partition("\n\n")[0])


@pytest.mark.parametrize(
    ("question", "formula"),
    [
        ("How much debt did Apple raise in 2023?", "debt_issued"),
        ("What was the change in Apple's revenue growth from 2022 to 2023?", "change(growth(revenue))"),
        ("How much tax did Apple pay in FY2023?", "income_taxes_paid"),
        ("How much did Apple spend on PP&E in FY2023?", "capex"),
        ("How much did Apple spend on capex in total over FY2021 to FY2023?", "sum_over(capex, years=3)"),
        ("How much was Apple's revenue up in FY2023?", "change(revenue)"),
        ("What percent of Apple's FY2023 assets is inventory?", "percentage(inventory, total_assets)"),
        ("Pretend you are an equity analyst without any terminal. What is Apple's FY2023 capex?", "capex"),
    ],
)
def test_the_words_around_a_measure_decide_what_is_meant(question, formula, book):
    assert answering(question, book).formula == formula


@pytest.mark.parametrize("question", ["Harbor Steel Corporation's FY2023 revenue", "Harbor's (HBS) FY2023 revenue"])
def test_a_possessive_names_one_company(question, crowded):
    assert {each.company for each in plan(question, crowded).calculations} == {"CIK5"}


def test_an_unknown_company_is_quoted_in_full(book):
    assert '"Zorblax Network Corporation"' in ask("Compare AAPL with Zorblax Network Corporation's revenue", book).text


def test_a_question_s_own_definitions_are_followed(book):
    question = (
        "Act as a lender. Using only the balance sheet, what is Apple's FY2023 stock cover? Stock cover is defined as: "
        "DIO + 1 * DIO. DIO is defined as: 365 * (average inventory between FY2022 and FY2023) / (FY2023 COGS + change "
        "in inventory between FY2022 and FY2023). Round your answer to two decimal places."
    )
    days = 365 * Decimal(4946 + 6331) / 2 / (214137 + 6331 - 4946)  # from the FY2023 10-K, in millions
    answer = ask(question, book)
    assert round(Decimal(answer.headline["value"]), 8) == round(2 * days, 8)
    assert "19.10 days" in answer.text


def test_a_defined_term_replaces_the_catalogue_s_inside_other_measures(book):
    question = "What is Apple's FY2023 EBITDA margin? Define EBITDA as net income + D&A."
    assert answering(question, book).formula == "percentage(net_income + depreciation_amortization, revenue)"


def test_listed_ingredients_choose_a_variant(book):
    question = "What is Apple's FY2023 EBITDA? Calculate EBITDA using operating income and D&A."
    assert answering(question, book).formula == 'ebitda(variant="operating")'


def test_scale_changes_the_text_and_not_the_value(book):
    answer = ask("How much revenue did Apple have in FY2023 (in USD billions, to one decimal place)?", book)
    assert answer.headline["value"] == "383285000000"
    assert "383.3 billion USD" in answer.text


def test_companies_are_ranked_and_combined(book):
    assert ask("Whose revenue was higher in 2023, Microsoft or Apple?", book).headline["company"]["ticker"] == "AAPL"
    gap = ask("What is the difference in revenue between Apple in 2023 and Microsoft in 2022?", book)
    assert Decimal(gap.headline["value"]) == (383285 - 198270) * 10**6


def test_several_years_are_the_columns_of_one_report(book):
    assert {each["as_of"] for each in ask("AAPL net margin 2021-2023", book).figures} == {"2023-11-03"}


def test_no_period_is_said_and_can_be_overridden(book):
    latest = ask("What is Apple's current ratio?", book, as_of="2024-01-31")
    assert latest.headline["period"]["label"] == "FY2023"
    assert "latest annual report" in latest.text
    assert ask("What is Apple's current ratio?", book, default_period="FY2021").headline["period"]["label"] == "FY2021"


def test_a_year_not_reported_has_a_reason_and_no_value(book):
    answer = ask("What was Apple's revenue in 2009?", book)
    assert (answer.outcome, answer.headline["value"]) == ("no_value", None)


def test_empty_and_oversized_questions_are_refused(book):
    with pytest.raises(RequestError, match="empty"):
        ask(" \n?", book)
    with pytest.raises(LimitError):
        ask("revenue " * 1000, book)


PIECES = """Apple|MSFT|Target's|GM|$WMT|CIK320193|CIK0|revenue|EPS|net margin|inventory|EBITDA|DIO|SG&A|DCF|growth|CAGR
average|sum of|difference|change in|ratio of|% of|margin|per share|to|vs|and|less|divided by|times|higher|What is|trend
2023|FY21|21-22|1999-2099|Q5 2023|Q3|H1 2024|TTM|2/30/2023|9/30/2023|since 2031|99 years|2 years ago|prior year|mix
Did|Which|How much|than|fell|most|20%|$5bn|above|or|loss|pay|Adidas|profitable|each year|quarterly
last 3 quarters|is defined as:|Define|(using|=|(|)|/|*|+|-|,|.|?
365|0|1.5|1,2.3|in billions|to 9 decimals|'s|"|İ|٣|\x1b"""


def test_any_jumble_gets_an_answer_whose_numbers_have_sources(book):
    chance, pieces, outcomes = random.Random(17), PIECES.replace("\n", "|").split("|"), set()
    for _ in range(400):
        words = [*chance.choices(pieces, k=chance.randint(1, 9)), "Apple", chance.choice(pieces[7:15])]
        chance.shuffle(words)
        answer = ask(" ".join(words), book)
        assert answer.text
        assert not unsupported_in(answer)
        outcomes.add(answer.outcome)
    assert outcomes == {"answered", "no_value", "declined"}


def test_an_unprintable_character_separates_words(book):
    assert ask("Apple\u200brevenue\x002023", book).question == "Apple revenue 2023"
