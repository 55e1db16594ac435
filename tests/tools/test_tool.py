import json
from typing import Literal

import pytest
from jsonschema import ValidationError

from ratiobook import RequestError
from ratiobook.tools.arguments import Arguments, Companies, Names, Params, Periods
from ratiobook.tools.schemas import record
from ratiobook.tools.tool import Tool, ToolAnswer


class Inner(Arguments):
    title: str


class Given(Arguments):
    names: Names
    companies: Companies | None = None
    periods: Periods | None = None
    period: str = "latest"
    params: Params = None
    order: Literal["up", "down"] | None = None
    inner: Inner | None = None


ECHO = Tool("echo", "Repeats.", Given, record(names="array"), lambda _, given: ToolAnswer("", given.model_dump()))


@pytest.mark.parametrize(
    ("name", "sent", "read"),
    [
        ("period", 2023, "2023"),
        ("period", None, "latest"),
        ("period", "", "latest"),
        ("periods", 2023, ["2023"]),
        ("periods", [2022, "TTM"], ["2022", "TTM"]),
        ("periods", "[2022, 2023]", ["2022", "2023"]),
        ("names", "roe, cagr(revenue, years=3)", ["roe", "cagr(revenue, years=3)"]),
        ("companies", "Tesla, Inc., AAPL", ["Tesla, Inc.", "AAPL"]),
        ("params", {"years": 5, "rate": 0.08}, {"years": "5", "rate": "0.08"}),
        ("params", '{"years": 5}', {"years": "5"}),
        ("params", "years=5, debt = 1,000 USD;floor==-2", {"years": "5", "debt": "1,000 USD", "floor": "=-2"}),
    ],
)
def test_arguments_as_models_send_them(name, sent, read):
    assert ECHO.call(None, {"names": "x", name: sent}).data[name] == read


@pytest.mark.parametrize(
    ("arguments", "fault"),
    [
        ({}, '"names" is required'),
        ({"names": "x", "perod": 1}, 'there is no argument "perod" (did you mean "period"?)'),
        ({"names": "x", "order": "left"}, "\"order\" should be 'up' or 'down', not \"left\""),
        ({"names": "x", "params": "5"}, '"params": write NAME=VALUE once for each name, with commas between, not "5"'),
        ({"names": "x" * 30_000}, '"names" is longer than 20,000 characters'),
    ],
)
def test_a_wrong_call_is_told_how_to_be_right(arguments, fault):
    with pytest.raises(RequestError) as raised:
        ECHO.call(None, arguments)
    assert str(raised.value) == f"{fault}; call echo(names, companies?, periods?, period?, params?, order?, inner?)"


def test_schemas_carry_no_noise():
    fields = dict(ECHO.input_schema["properties"])
    assert fields.pop("inner") == {"type": "object", "properties": {"title": {"type": "string"}}, "required": ["title"]}
    assert not any(word in json.dumps(fields) for word in ("title", "anyOf", "null", "$ref"))


def test_output_that_breaks_its_schema_is_never_returned():
    broken = Tool("broken", "", Arguments, record(value="string?"), lambda *_: ToolAnswer("", {"value": 1}))
    with pytest.raises(ValidationError):
        broken.call(None)
