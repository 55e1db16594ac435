import pytest

from ratiobook import Book, RequestError
from ratiobook.engine.core.errors import FormulaError
from ratiobook.engine.language.parser import parse_formula


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("gross margin > 50%", "gross_margin > 50%"),
        ("R&D / gross profit", "R_and_D / gross_profit"),
        ("revenue > 10 billion dollars", "revenue > 10 billion USD"),
        ("revenue > USD 5 billion", "revenue > 5 billion USD"),
        ("ROIC over 15%", "ROIC > 15%"),
        ("debt over equity", "debt / equity"),
        ("a & b || !c", "a and b or not c"),
        ("roe is at least 15 percent, net debt below 1,000", "roe >= 15% and net_debt < 1000"),
        ("roe between 10% and 20%", "roe >= 10% and roe <= 20%"),
        ("=[net income minus capex] x 2", "(net_income - capex) * 2"),
        ("cagr(net income; 3) <> 0", "cagr(net_income, 3) != 0"),
        ("revenue[2022]", 'at(revenue, period="FY2022")'),
        ('line("R&D, over time") over total assets', 'line("R&D, over time") / total_assets'),
    ],
)
def test_a_common_mistake_is_answered_with_the_formula_meant(written, meant):
    with pytest.raises(FormulaError) as raised:
        parse_formula(written)
    assert str(raised.value).endswith((f'mean "{meant}"?', f"mean {meant} ?"))


@pytest.mark.parametrize(
    ("written", "remedy"), [("roe > 1,5", "decimals with a point"), ("2 revenue", "join the parts")]
)
def test_nothing_is_suggested_that_is_no_formula(written, remedy):
    with pytest.raises(FormulaError, match=remedy):
        parse_formula(written)


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("R&D / gross profit", "research_and_development / gross_profit"),
        ("return on equity over 15% & P/E < 15", "return_on_equity > 15% and price_to_earnings < 15"),
        ("net income divided by total-assets", "net_income / total_assets"),
        ("margin = net_income/revenue", "net_income/revenue"),
    ],
)
def test_a_catalogue_turns_titles_and_aliases_into_names(written, meant):
    with pytest.raises(RequestError) as raised:
        Book().catalogue.plan(written)
    assert str(raised.value).endswith(f'did you mean "{meant}"?')
