import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from support.figures import problems_in

GOOD = """\
name: margin
unit: percent
params: {years: {unit: years, default: 1}}
nodes:
  profit: {tool: sum_over, of: net_income, years: years}
  result: profit / revenue
meaningful_when:
  - {test: revenue > 0, otherwise: there is no revenue}
variants:
  spent: {profit: capex}
examples:
  - {given: {net_income: 1, revenue: 3}, expect: 33.3%}
  - {given: {capex: 1, revenue: 0}, variant: spent, expect: not_meaningful}
"""


def test_a_good_recipe_has_no_problems():
    assert problems_in(GOOD) == []


def test_every_problem_is_reported_at_once_with_its_place_and_a_remedy():
    problems = problems_in("""
        name: broken
        unit: days
        nodes:
          stock: inventry
          piled: sum_over(inventory, years=3)
          mixed: "revenue + eps"
          mixed: 1
          cash: 2 +
          spare: 1
          result: equity / revenue
        meaningful_when:
          - {test: stock + piled + mixed + cash > 0, otherwise: no}
    """)
    assert [(p.place.line, p.place.column, p.code) for p in problems] == [
        (2, 7, "wrong-unit"),
        (4, 10, "unknown-name"),
        (5, 10, "timing"),
        (6, 19, "unit-clash"),
        (7, 3, "duplicate-key"),
        (8, 3, "duplicate-name"),
        (8, 12, "syntax"),
        (9, 3, "unused-node"),
    ]
    assert str(problems[1]) == '0.yaml:4:10: error unknown-name: unknown name "inventry"; did you mean "inventory"?'
    assert all(problem.remedy for problem in problems)


def test_a_cycle_is_shown_with_its_path():
    (inner,) = problems_in("{name: x, unit: ratio, nodes: {a: b, b: c, c: a, result: a}}")
    assert "a → b → c → a" in inner.message
    (outer,) = problems_in(*(f"{{name: {a}, unit: ratio, nodes: {{result: {b}}}}}" for a, b in ("xy", "yx")))
    assert "x → y → x" in outer.message


@pytest.mark.parametrize(
    ("old", "new", "code", "words"),
    [
        ("33.3%", "33.4%", "failing-example", "got 33.333333%"),
        ("net_income: 1", "net_incom: 1", "failing-example", 'did you mean "net_income"'),
        ("name: margin", "name: sales", "duplicate-name", "the metric revenue"),
        ("name: margin", "name: growth", "duplicate-name", "name of a tool"),
        ("name: margin", "name: My Margin", "schema", "lower-case"),
        ("variants:", "varients:", "schema", 'did you mean "variants"'),
        ("{profit: capex}", "{profit: eps}", "wrong-unit", "declares percent"),
        ("{profit: capex}", "{profit: capex, proft: capex}", "unused-node", "variant spent"),
        ("of: net_income", "off: net_income", "arguments", 'did you mean "of"'),
        ("  result", "\tresult", "yaml", "not tabs"),
        ("result:", "answer:", "schema", '"result"'),
    ],
)
def test_one_mistake(old, new, code, words):
    assert [
        problem for problem in problems_in(GOOD.replace(old, new)) if problem.code == code and words in str(problem)
    ]


@pytest.mark.parametrize(
    "subject",
    ["equity / inventory", "growth(inventory)", "equity > inventory", "share", "first_of(1, 2 * share)", "other"],
)
def test_or_zero_refuses_what_is_not_zero_when_its_lines_are_left_out(subject):
    nodes = f"{{share: equity / cash, result: 'or_zero({subject}) + share'}}"
    other = "{name: other, unit: ratio, nodes: {result: inventory / cash}}"
    (problem,) = problems_in(f"{{name: x, unit: ratio, nodes: {nodes}}}", other)
    assert problem.message.startswith("or_zero takes a line or a sum of lines")
    assert "around each line" in problem.remedy


@pytest.mark.parametrize(
    "subject",
    ["equity - inventory", "average_balance(cash)", "ttm(capex)", "if(cash / equity > 1, cash, equity)"],
)
def test_or_zero_takes_sums_and_choices_of_lines(subject):
    assert problems_in(f"{{name: x, unit: money, nodes: {{result: 'or_zero({subject})'}}}}") == []


def test_two_files_may_not_share_a_name():
    (problem,) = problems_in(GOOD, GOOD)
    assert (problem.place.file, problem.code) == ("1.yaml", "duplicate-name")


def test_tags_are_only_text():
    assert {p.code for p in problems_in("name: x\nunit: ratio\nnodes: !!python/object/apply:os.system [x]")} == {
        "schema"
    }


@pytest.mark.parametrize(
    "text",
    [
        "a: &a [x, x, x, x, x, x, x, x]\n"
        + "".join(f"{b}: &{b} [{f'*{a}, ' * 9}]\n" for a, b in zip("abcdefgh", "bcdefghi", strict=True)),
        "a: &a [*a]",
        "a: " + "[" * 500 + "]" * 500,
        "a: " + "[" * 1500 + "]" * 1500,
        "name: x\nunit: ratio\nnodes:\n  result: n0\n  n3000: 1\n"
        + "".join(f"  n{n}: n{n + 1} + 1\n" for n in range(3000)),
        "name: x\nunit: money\nnodes:\n  result: " + "mean_over(" * 40 + "revenue" + ", years=100)" * 40,
    ],
    ids=["aliases", "self-reference", "nesting", "nesting past the parser's limit", "long chain", "wide graph"],
)
def test_past_a_limit_comes_a_refusal(text):
    assert "limit" in {problem.code for problem in problems_in(text)}


@settings(max_examples=250)
@given(
    st.integers(0, len(GOOD)),
    st.integers(0, 12),
    st.sampled_from([*":{}[],-&*!|>'\"#%\n\t\0é 0", "", "null", "[1]", "{a: b}"]),
)
def test_a_damaged_recipe_gives_problems_and_never_an_exception(position, length, junk):
    problems = problems_in(GOOD[:position] + junk + GOOD[position + length :])
    assert all(problem.remedy and problem.place.file == "0.yaml" for problem in problems)


@pytest.mark.parametrize(
    ("rest", "remedy"),
    [
        ("nodes:\nresult: revenue / equity", 'indent it under a line "nodes:"'),
        ("formula: revenue / equity", '"result:" with the formula'),
        ("node: {result: revenue / equity}", 'did you mean "nodes"?'),
        ("nodes: {result: revenue / equity}\nvariants:\nother: {result: 1}", 'so that it is inside "variants"'),
        ("nodes: {result: revenue / equity}\nmeaningful_when: [{test: equity > 0, else: no}]", '"otherwise"?'),
        ("nodes: {result: revenue / equity}\nexpect: 2", "indent it under the field that it is part of"),
        ("nodes: {result: revenue / equity}\nexamples: [{given: {revenue: 1,000, equity: 5}, expect: 200}]", '"1000"?'),
        ("nodes: {result: 'SUM(revenue, capex) / equity'}", "write a + b"),
    ],
)
def test_one_slip_in_a_file_is_one_problem_with_its_remedy(rest, remedy):
    (problem,) = problems_in(f"name: turns\nunit: ratio\n{rest}\n")
    assert remedy in problem.remedy


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_a_comma_inside_braces_does_not_cut_a_value_short(line_end):
    lines = ["name: larger", "title: Größer – 大", "unit: money", "nodes: {result: max(revenue, capex)}"]
    assert problems_in(line_end.join([*lines, "examples: [{given: {revenue: 1, capex: 2}, expect: 2}]"])) == []


def test_a_long_chain_is_one_problem_where_it_passes_the_limit():
    link = "name: link_{}\nunit: money\nnodes: {{result: {} * 2}}\n"
    chain = [link.format(number, f"link_{number - 1}" if number else "revenue") for number in range(80)]
    (problem,) = problems_in(*chain)
    first = int(problem.message.split()[0].removeprefix("link_"))
    assert f"so do {79 - first} recipes that are built on it" in problem.message
    assert problems_in(*chain[:first]) == []
