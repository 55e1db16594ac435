"""Expected figures are from Target's reports for 2023 and 2024, in millions."""

import json
import pickle
from decimal import Decimal

import pytest

from ratiobook import InvalidRecipesError
from ratiobook.servers.assembly import open_toolbox
from support.cli import recipe

MILLION = 10**6


def entry(item="operating_income", change="add: 300 million USD", period="FY2023", company="TGT", reason="recall"):
    return f"company: {company}, period: {period}, item: {item}, {change}, reason: {reason}"


def millions(book, name, period, company="TGT", **options):
    return book.compute(name, company, period, **options).value / MILLION


def test_an_adjustment_reaches_recipes_and_shows_the_filed_figure(book_with):
    book = book_with(entry())
    result = book.compute("ebitda", "TGT", "FY2023")
    assert (result.value, result.as_filed.value) == ((5707 + 2801 + 300) * MILLION, (5707 + 2801) * MILLION)
    assert result.assumptions == [
        "operating_income for FY2023 is adjusted to 6,007 million USD, from 5,707 million USD as filed: "
        "+300 million USD, recall"
    ]
    figure = result.to_dict()["inputs"][0]
    assert (figure["basis"], figure["location"]) == ("adjusted", "terms.yaml:2")
    assert [(part["basis"], part["value"]) for part in figure["parts"]] == [
        ("facts", "5707000000"),
        ("adjusted", "300000000"),
    ]
    assert "As filed: 8,508 million USD" in str(pickle.loads(pickle.dumps(result)))
    assert millions(book, "ebitda", "FY2023", no_adjustments=True) == 8508
    assert book.compute("ebitda", "WMT", "FY2023").as_filed is None


@pytest.mark.parametrize(
    ("adjusted", "asked", "expected"),
    [
        ("FY2023", "FY2022", 3848),
        ("FY2023", "Q3 FY2023", 1317),
        ("FY2023", "Q4 FY2023", 1865 + 300),
        ("FY2023", "TTM Q1 FY2024", 5707 + 1296 - 1328 + 300),
        ("Q2 FY2023", "FY2023", 5707 + 300),
        ("Q2 FY2023", "Q4 FY2023", 1865),
        ("Q2 FY2023", "H1 FY2023", 1328 + 1197 + 300),
        ("Q1 FY2023", "TTM Q1 FY2024", 5707 + 1296 - 1328),
    ],
)
def test_an_amount_is_in_every_period_that_holds_its_quarter(book_with, adjusted, asked, expected):
    assert millions(book_with(entry(period=adjusted)), "operating_income", asked) == expected


def test_an_amount_inside_braces_may_have_commas(book_with):
    assert millions(book_with(entry(change="add: 9,672 million")), "operating_income", "FY2023") == 5707 + 9672


def test_a_calendar_year_takes_its_days_of_the_quarter(book_with):
    # The fourth quarter ran from 29 October to 3 February: 64 of its 98 days were in 2023.
    book = book_with(entry(change="add: 98 million"), entry("total_debt", "add: 98 million"))
    for name in ("operating_income", "total_debt"):
        result = book.compute(name, "TGT", "CAL2023")
        assert round(result.value - result.as_filed.value) == 64 * MILLION


def test_comparatives_and_opening_balances_are_adjusted_too(book_with):
    book = book_with(entry(period="FY2022"), entry("equity", "set: 10 billion", "FY2022"))
    assert millions(book, "change(operating_income)", "FY2023") == 5707 - 3848 - 300
    assert millions(book, "average_balance(equity)", "FY2023") == (10_000 + 13_432) / 2
    assert millions(book, "equity", "Q4 FY2022") == 10_000


def test_a_derived_figure_follows_and_a_reported_subtotal_does_not(book_with):
    book = book_with(entry("cost_of_revenue", "add: -100 million"), entry("long_term_debt"))
    assert millions(book, "gross_profit", "FY2023") == 107_412 - 77_736 + 100
    assert millions(book, "total_debt", "FY2023") == 16_038 + 300
    held = book.compute("operating_income", "TGT", "FY2023")
    assert held.value == 5707 * MILLION
    assert "adjustment_does_not_flow" in held.to_dict()["codes"]["notes"]


def test_an_adjustment_may_flow_to_net_income(book_with):
    book = book_with(entry("sga", "add: -100 million, flow: true"))
    assert millions(book, "operating_income", "FY2023") == 5807
    assert float(millions(book, "net_income", "FY2023")) == pytest.approx(4138 + 100 * (1 - 1159 / 5297))


def test_set_moves_the_quarter_that_is_derived_from_it(book_with):
    assert millions(book_with(entry(change="set: 6 billion")), "operating_income", "Q4 FY2023") == 1865 + 6000 - 5707


def test_amounts_for_shares_are_on_the_basis_of_their_own_report(book_with):
    # Apple split four for one in 2020, and then reported its 2019 earnings of 11.89 a share as 2.97.
    book = book_with(entry("eps_diluted", "add: 1", "FY2019", "AAPL"))
    assert book.compute("eps_diluted", "AAPL", "FY2019").value == Decimal("12.89")
    assert book.compute("eps_diluted", "AAPL", "FY2019", as_of="latest").value == Decimal("3.22")


def test_boeing_s_ebitda_is_negative_without_its_disposal_gain(book_with, corpus_book):
    gain = entry(change="add: -9672 million USD", period="FY2025", company="CIK12927")
    book = book_with(gain, home=corpus_book.workspace.settings.home)
    assert millions(book, "ebitda", "FY2025", "BA") == 4281 + 1953 - 9672


def own_company(book, tmp_path, *rows):
    heading = "Acme Ltd (USD),Q1 2023,Q2 2023,Q3 2023,Q4 2023,FY2023"
    (tmp_path / "acme.csv").write_text("\n".join([heading, *rows]))
    assert not book.import_data(tmp_path / "acme.csv", company="Acme Ltd").failures
    return book


def test_set_supplies_a_figure_and_those_worked_out_from_it(book_with, tmp_path):
    supplied = entry("cost_of_revenue", "set: 60", company="Acme"), entry("sga", "set: 4", "Q2 FY2023", "Acme")
    book = book_with(*supplied, home=tmp_path / "home")
    own_company(book, tmp_path, "Revenue,10,20,30,40,100", "SG&A,1,,2,3,", "Net income,1,2,3,4,10")
    assert book.compute("gross_margin", "Acme Ltd", "FY2023").value == Decimal("0.4")
    assert book.compute("gross_margin", "Acme Ltd", "FY2023").as_filed.status == "missing"
    assert book.compute("sga", "Acme Ltd", "FY2023").value == 10


def test_the_repair_of_a_slip_leaves_a_year_that_never_had_it(book_with, tmp_path):
    book = book_with(entry("net_income", "set: 2", "Q2 FY2023", "Acme"), home=tmp_path / "home")
    own_company(book, tmp_path, "Revenue,10,20,30,40,100", "Net income,1,12,3,4,10")
    assert [result.value for result in book.table("net_income", "Acme Ltd", "Q2 FY2023,FY2023")] == [2, 10]


@pytest.mark.parametrize(
    ("entries", "code", "words"),
    [
        ([entry("operating_incme")], "unknown-name", 'did you mean "operating_income"'),
        ([entry("ebitda")], "unknown-name", "is a recipe"),
        ([entry(company="Nobody")], "unknown-company", "no company matches"),
        ([entry(period="latest")], "wrong-period", "write FY2025"),
        ([entry(period="FY2035")], "unmatched", "there is no FY2035"),
        ([entry("deposits")], "unmatched", 'supply the figure with "set"'),
        ([entry(change="add: 5 days")], "wrong-unit", "is in money"),
        ([entry(change="add: 5%")], "wrong-unit", "give the amount itself"),
        ([entry(change="add: 5 million EUR")], "wrong-currency", "in USD, not EUR"),
        ([entry(change="add: 1, set: 2")], "schema", 'one of "add" and "set"'),
        ([entry("revenue", "add: -5 trillion")], "negative", "check its sign"),
        ([entry(), entry()], "conflict", "repeats"),
        ([entry(), entry(change="set: 1")], "conflict", "conflicts with"),
        ([entry(), entry(change="set: 1", company="CIK27419", period="FY@2024-02-03")], "conflict", "conflicts with"),
    ],
)
def test_validation_gives_the_line_and_the_remedy(book_with, tmp_path, entries, code, words):
    [problem] = book_with(*entries).validate(tmp_path / "own").problems
    assert (problem.code, problem.place.line) == (code, 1 + len(entries))
    assert words in str(problem)


@pytest.mark.parametrize("wrong", [entry(company="Nobody"), entry(period="FY2035"), entry("deposits")])
def test_answers_report_an_adjustment_that_matches_nothing(book_with, wrong):
    result = book_with(wrong).compute("ebitda", "TGT", "FY2023")
    assert result.value == 8508 * MILLION
    assert any(note.startswith("the adjustment at terms.yaml:2 matches nothing") for note in result.notes)


@pytest.mark.parametrize(
    ("change", "noted"), [("add: 300", True), ("set: 6007", True), ("add: 300 thousand", False), ("set: 0", False)]
)
def test_an_amount_copied_without_its_scale_is_pointed_out(book_with, change, noted):
    result = book_with(entry(change=change)).compute("ebitda", "TGT", "FY2023")
    assert ("adjustment_lacks_scale" in result.to_dict()["codes"]["notes"]) is noted


def test_a_period_hidden_by_as_of_is_not_unmatched(book_with):
    result = book_with(entry()).compute("ebitda", "TGT", "FY2022", as_of="2023-06-30")
    assert "adjustment_unmatched" not in result.to_dict()["codes"]["notes"]


def test_no_other_definition_stands_in_for_a_wrongly_adjusted_figure(book_with):
    book = book_with(entry(change="add: 5 million EUR"))
    with pytest.raises(InvalidRecipesError, match=r"terms\.yaml:2.*give the amount in USD"):
        book.compute("ebit", "TGT", "FY2023")
    assert millions(book, "revenue", "FY2023") == 107_412


def test_a_screen_tests_the_adjusted_figure(book_with):
    book, asked = book_with(entry()), {"where": "ebit > 6 billion", "period": "FY2023", "companies": "TGT", "jobs": 1}
    assert len(book.screen(**asked, no_adjustments=True)) == 0
    [row] = screen = book.screen(**asked)
    assert row.values["ebit"].value == 6007 * MILLION
    assert any("TGT: operating_income for FY2023 is adjusted" in note for note in screen.notes)


def test_the_command_line_and_the_tools_take_the_same_option(book_with, tmp_path):
    book, asked = book_with(entry()), ("compute", "ebit", "TGT", "FY2023", "--recipes", str(tmp_path / "own"))
    assert "6,007" in recipe(*asked).out
    assert "6,007" not in recipe(*asked, "--no-adjustments").out
    arguments = {"name": "ebit", "company": "TGT", "period": "FY2023", "no_adjustments": True}
    assert open_toolbox(book).call("compute_ratio", arguments).data["value"] == "5707000000"


@pytest.mark.parametrize(
    ("tamper", "place"),
    [
        (lambda saved: None, None),
        (lambda saved: saved["inputs"][0]["parts"][1].update(value="1"), "inputs[0].value"),
        (lambda saved: saved["inputs"][0]["parts"][0].update(accession="1"), "inputs[0].parts[0].accession"),
        (lambda saved: saved["assumptions"].clear(), "inputs[0].derivation"),
        (lambda saved: saved["as_filed"].update(value="1"), "as_filed.value"),
    ],
)
def test_verify_needs_only_the_file(book_with, tmp_path, tamper, place):
    saved = book_with(entry()).compute("ebitda", "TGT", "TTM Q1 FY2024").to_dict(trace=True)
    tamper(saved)
    (tmp_path / "saved.json").write_text(json.dumps(saved))
    [receipt] = book_with(entry(change="add: 1")).verify(tmp_path / "saved.json").results
    found = [difference.place for check in (receipt.file, receipt.data) for difference in check.differences]
    assert (receipt.verified, found) == (not place, [place] if place else [])
