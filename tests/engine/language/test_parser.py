from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ratiobook import FormulaError, RatiobookError
from ratiobook.engine.language.functions import TOOLS
from ratiobook.engine.language.parser import parse_formula
from ratiobook.engine.language.printer import write
from support.figures import compute


@pytest.mark.parametrize(
    ("formula", "value"),
    [
        ("2 + 3 * 4", "14"),
        ("10 - 4 - 3", "3"),
        ("24 / 4 / 2", "3"),
        ("2 ^ 3 ^ 2", "512"),
        ("-2 ^ 2", "-4"),
        ("2 ** -1", "0.5"),
        ("1 < 2 and not 2 < 1", "1"),
        ("0.1 + 0.2", "0.3"),
        ("6 × 7 − 2 ÷ 2", "41"),
    ],
)
def test_precedence(formula, value):
    assert compute(formula).value == Decimal(value)


@pytest.mark.parametrize(
    ("literal", "value", "unit", "currency"),
    [
        ("15%", "0.15", "percent", None),
        ("365 days", "365", "days", None),
        ("2.5 billion USD", "2500000000", "money", "USD"),
        ("$4.20 per share", "4.2", "money_per_share", "USD"),
        ("3 million shares", "3000000", "shares", None),
        ("3.5x", "3.5", "ratio", None),
    ],
)
def test_literals_carry_units(literal, value, unit, currency):
    result = compute(literal)
    assert (result.value, result.unit, result.currency) == (Decimal(value), unit, currency)


@pytest.mark.parametrize(
    ("formula", "column", "advice"),
    [
        ("revenue +", 10, "ends too soon"),
        ("(revenue", 9, "close the bracket"),
        ("revenue = 3", 9, "compare with =="),
        ("1,000 + 2", 2, 'did you mean "1000'),
        ("1 < 2 < 3", 7, "cannot be chained"),
        ("__import__('os').system('x')", 17, "unexpected"),
        ("(" * 100 + "1" + ")" * 100, 62, "nests more than"),
        ("1e99", 1, "out of range"),
    ],
)
def test_a_syntax_error_has_a_place_and_a_remedy(formula, column, advice):
    with pytest.raises(FormulaError, match=advice) as caught:
        parse_formula(formula)
    assert caught.value.problems[0].place.column == column


@pytest.mark.parametrize(
    "formula", ["a - (b - c)", "a / (b * c)", "(a + b) * c", "(a ^ b) ^ c", "-(a + b)", "(-2) ^ 2", 'f(a, k="x")']
)
def test_printing_keeps_exactly_the_brackets_that_matter(formula):
    assert write(parse_formula(formula)) == formula


WORDS = [
    "revenue",
    "equity",
    "eps",
    "0",
    "1",
    "-1",
    "0.5",
    "99",
    "1e60",
    "5%",
    "$3",
    '"x"',
    "years=",
    "to=",
    *"()(),,+-*/^<",
]


@settings(max_examples=400)
@given(
    st.lists(st.sampled_from(WORDS) | st.sampled_from([f"{name}(" for name in TOOLS]), max_size=9), st.integers(0, 3)
)
def test_any_formula_gives_an_answer_or_our_error(words, closing):
    try:
        result = compute(" ".join(words) + ")" * closing, revenue=[7, 5], equity=[-3, 0], eps=2)
    except RatiobookError as error:
        assert str(error)
    else:
        assert (result.value is None) == bool(result.to_dict(trace=True)["reason"])
        assert list(result.explain().lines())
