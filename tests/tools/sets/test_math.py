from decimal import Decimal

import pytest

from ratiobook import RequestError
from ratiobook.tools.sets.math import TOOLS, calculate


def call(name, arguments):
    return next(tool for tool in TOOLS if tool.name == name).call(None, arguments).data


@pytest.mark.parametrize(
    ("name", "arguments", "value"),
    [
        ("add", {"values": [0.1, 0.2]}, "0.3"),
        ("sum_values", {"values": "1, 2.5, -4"}, "-0.5"),
        ("add", {"values": ["1,234.5", "2 thousand"]}, "3234.5"),
        ("difference", {"subtrahend": 7, "minuend": 5}, "-2"),
        ("multiply", {"values": ["15%", 200]}, "30"),
        ("divide", {"numerator": 1, "denominator": 8}, "0.125"),
        ("power", {"base": -2, "exponent": 2}, "4"),
        ("average_list", {"values": [1, 2, 6]}, "3"),
        ("greater", {"left": 2, "right": 2}, "0"),
        ("if", {"test": 0, "then": 1, "else": 2}, "2"),
        ("first_of", {"values": [None, "5 USD"]}, "5"),
        ("first_of", {"values": ["null", "5"]}, "5"),
        ("or_zero", {"of": None}, "0"),
        ("percentage_change", {"old": 80, "new": 100}, "0.25"),
        ("convert_scale", {"of": 1500, "from": "thousands", "to": 6}, "1.5"),
        ("convert_scale", {"of": 2e9, "to": "millions"}, "2000"),
        ("convert_currency", {"of": 100, "rate": 1.1, "from": "EUR", "to": "USD", "source": "a contract"}, "110"),
    ],
)
def test_values(name, arguments, value):
    assert Decimal(call(name, arguments)["value"]) == Decimal(value)


@pytest.mark.parametrize(
    ("name", "arguments"),
    [
        ("divide", {"numerator": 1, "denominator": 0}),
        ("percentage_change", {"old": -5, "new": 5}),
        ("log", {"of": 0}),
        ("power", {"base": 10, "exponent": 1e9}),
        ("add", {"values": ["1 USD", "1 EUR"]}),
    ],
)
def test_no_number_where_none_means_anything(name, arguments):
    data = call(name, arguments)
    assert (data["status"], data["value"], bool(data["reason"])) == ("not_meaningful", None, True)


@pytest.mark.parametrize(
    "values",
    ["1,234", ["1,5"], ["0,500"], ["(71)"], ["revenue"], ["1 + 1"], [True], [None], [], [float("nan")], [1] * 1001],
)
def test_what_could_be_misread_is_refused(values):
    with pytest.raises(RequestError, match=r"call add\(values\)"):
        call("add", {"values": values})


@pytest.mark.parametrize(
    ("numerator", "shown"), [(1, "0.33333333 (rounded)"), (4.5, "1.5"), (10**12, "333333333333.33 (rounded)")]
)
def test_the_text_is_rounded_and_the_value_is_not(numerator, shown):
    answer = next(tool for tool in TOOLS if tool.name == "divide").call(
        None, {"numerator": numerator, "denominator": 3}
    )
    assert answer.text.endswith(f" = {shown}")
    assert Decimal(answer.data["value"]) == Decimal(str(numerator)) / 3


def test_a_formula_needs_no_company():
    assert calculate("(2.5 billion USD - 500 million USD) / 4 billion USD").value == Decimal("0.5")
    with pytest.raises(RequestError, match="different units"):
        calculate("1 USD + 3 days")
