import re
from concurrent.futures import ThreadPoolExecutor

import pytest

from ratiobook import Book
from ratiobook.book import analysis
from ratiobook.engine.analysis import sympy_process as worker
from ratiobook.engine.core.errors import LimitError


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("dupont_five_step", "2 * net_income * periods_per_year / (equity + opening equity)"),
        ("growth(revenue)", "(-prior revenue + revenue) / prior revenue"),
        ("cagr(revenue, years=3)", "(revenue / revenue[3 years earlier])^(1 / 3) - 1"),
        ("number(cash) + 1", "cash + 1"),
        ("1.2 * or_zero(cash)", "1.2 * or_zero(cash)"),
        ("if(cash > goodwill, cash, first_of(goodwill, 0))", "if(cash > goodwill, cash, first_of(goodwill, 0))"),
        ('at(revenue, company="MSFT", period="FY2022")', "revenue[MSFT, FY2022]"),
        ('line("a/b*c")', 'line("a/b*c")'),
        ("exp(net_margin) + exp(1)", "exp(net_income / revenue) + exp(1)"),
    ],
)
def test_closed_forms(name, text):
    assert analysis.formula(Book(), name).text == text


def test_latex_keeps_labels_as_text():
    assert analysis.formula(Book(), "net_margin").latex == r"\frac{\text{net income}}{\text{revenue}}"
    assert analysis.formula(Book(), 'line("R&D 5% {x}")').latex == r'\text{line("R\&D 5\% \{x\}")}'


def test_guards_are_listed_beside_the_form():
    form = analysis.formula(Book(), "if(cash > 0, net_margin, 0) + require(1, cash > 1, 'too little')")
    assert {(guard.test, guard.always) for guard in form.conditions} == {("revenue > 0", False), ("cash > 1", True)}


def test_parameters_stay_symbols_unless_given():
    assert "cost_of_equity" in analysis.formula(Book(), "gordon_growth_value").inputs
    given = analysis.formula(Book(), "gordon_growth_value", params={"cost_of_equity": "9%"})
    assert "cost_of_equity" not in given.inputs
    assert "0.09" in given.text


def test_the_time_limit_holds_in_a_thread_and_the_next_request_works(monkeypatch):
    with monkeypatch.context() as patch, ThreadPoolExecutor() as threads:
        patch.setattr(worker, "MAX_ALGEBRA_SECONDS", 0.2)
        with pytest.raises(LimitError, match=r"limit of 0\.2 seconds"):
            threads.submit(analysis.formula, Book(), "(3 * net_margin) ^ 1000000000").result()
    assert analysis.formula(Book(), "cash + cash").text == "2 * cash"


def written(folder, identity, result="net_income / revenue", more=""):
    text = f"name: mine\nunit: ratio\nnodes:\n  result: {result}\nidentities:\n  - {identity}\n{more}"
    (folder / "mine.yaml").write_text(text, encoding="utf-8")
    return folder


@pytest.mark.parametrize(
    "identity",
    ["result == return_on_assets / asset_turnover", "result == 1 - (revenue - or_zero(net_income)) / revenue"],
)
def test_true_identities_are_proved(tmp_path, identity):
    assert Book().validate(written(tmp_path, identity)).problems == []


def test_a_false_identity_has_a_place_and_a_counter_example(tmp_path):
    (problem,) = Book().validate(written(tmp_path, "result == revenue / net_income")).problems
    assert (problem.code, problem.place.line) == ("identity", 6)
    profit, revenue, left, right = map(float, re.findall(r"-?[\d.]+", problem.message))
    assert (left, right) == pytest.approx((profit / revenue, revenue / profit), rel=1e-5)


@pytest.mark.parametrize(
    ("identity", "result", "more", "verdict"),
    [
        ("result == abs(net_income) / revenue", "net_income / revenue", "", "is false"),
        ("result == return_on_equity", "net_income / average_balance(equity)", "", "periods_per_year = 4"),
        ("result == 0.5", "share", "params:\n  share: {unit: ratio, default: 0.5}\n", "is false"),
        ("result == first_of(number(cash), 1)", "first_of(number(cash), 2)", "", "cannot be proved"),
    ],
)
def test_identities_that_hold_only_sometimes_fail(tmp_path, identity, result, more, verdict):
    (problem,) = Book().validate(written(tmp_path, identity, result, more)).problems
    assert verdict in problem.message


@pytest.mark.parametrize(
    ("more", "other_file", "code"),
    [
        ("", "name: other\nunit: money\nnodes: {result: net_income / revenue}\n", "wrong-unit"),
        ("examples:\n  - {given: {net_income: 1, revenue: 10}, expect: 0.2}\n", None, "failing-example"),
        ("  - result == revenu\n", None, "unknown-name"),
        ("variants:\n  odd: {result: revenu}\n", None, "unknown-name"),
    ],
)
def test_a_false_identity_is_reported_beside_other_problems(tmp_path, more, other_file, code):
    if other_file:
        (tmp_path / "other.yaml").write_text(other_file)
    problems = Book().validate(written(tmp_path, "result == net_income / total_assets", more=more)).problems
    assert sorted(problem.code for problem in problems) == sorted(["identity", code])
    assert any("is false" in problem.message for problem in problems)


@pytest.mark.parametrize("result", ["net_income / revenu", "net_income /", "mine", "net_income + net_margin"])
def test_the_identity_of_a_broken_formula_adds_no_problem(tmp_path, result):
    problems = Book().validate(written(tmp_path, "result == net_margin", result)).problems
    assert problems and "identity" not in {problem.code for problem in problems}


def test_loading_recipes_proves_nothing(tmp_path):
    assert Book(recipes=written(tmp_path, "result == 2")).compute("mine", "AAPL", "FY2023").status == "ok"
