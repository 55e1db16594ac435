import copy
import json
import random
from datetime import date, timedelta

import pytest

import ratiobook
from ratiobook.book.verify import saved as receipts
from ratiobook.book.verify.verification import verify
from ratiobook.engine.core.errors import LimitError, RatiobookError
from ratiobook.engine.core.periods import parse_period
from ratiobook.engine.evaluation.exact import evaluate
from support import printed_filings as acme
from support.cli import recipe
from support.filings import load
from support.printed_filings import imported

QUICK = ("quick_ratio", "AAPL", "FY2023")
OWN = "name: cushion\ntitle: Cushion\ndescription: Cash over revenue.\nunit: ratio\nnodes:\n  result: {}\n"


@pytest.fixture(scope="module")
def book(tmp_path_factory):
    return ratiobook.Book(tmp_path_factory.mktemp("store"))


def checked(book, document):
    return verify(book.workspace, json.dumps(document).encode())


def places(check):
    return [difference.place for difference in check.differences]


def altered(document, path, value):
    changed = item = copy.deepcopy(document)
    for key in path[:-1]:
        item = item[key]
    item[path[-1]] = value
    return changed


def step(document, op):
    return next(row["id"] for row in document["trace"] if row["op"] == op)


@pytest.mark.parametrize(("company", "period", "trace"), [("TGT", "Q4 FY2023", True), ("NVDA", "FY2022", False)])
def test_every_recipes_answer_is_verified(book, company, period, trace):
    table = book.table(list(book.catalogue.recipes), company, period)
    found = checked(book, [result.to_dict(trace=trace) for result in table])
    assert [receipt for receipt in found.results if not receipt.verified] == []


@pytest.mark.parametrize(
    "command",
    [
        ("compute", *QUICK),
        ("compute", "ROE", "WMT", "TTM", "--variant", "closing", "--trace"),
        ("compute", "revenue_cagr", "NVDA", "--param", "years=2", "--as-of", "2024-06-30", "--trace"),
        ("compute", "revenue", "AAPL", "FY2040", "--trace"),
        ("compute", 'revenue / at(revenue, company="AAPL")', "MSFT", "FY2023", "--trace"),
        ("compute", 'revenue / at(revenue, company="NVDA")', "MSFT", "FY-1"),
        ("compute", 'convert_currency(cash, 0.9, from="USD", to="EUR", source="a bank")', "AAPL", "--trace"),
        ("compute", "debt_to_ebitda", "TGT", "FY2023", "--set", "ebitda=-20%", "--set", "total_debt=+1%", "--trace"),
        ("compute", "price_to_earnings", "TGT", "FY2023", "--set", "price=140", "--trace"),
        ("compute", "revenue", "TGT", "Q4 FY2023", "--set", "revenue=+1%", "--trace"),
        ("whatif", *QUICK, "--set", "cash=+10%"),
        ("explain", "economic_value_added", "MSFT", "H1 FY2024", "--param", "discount_rate=9%"),
        ("table", 'eps_growth,at(revenue, company="AAPL")', "NVDA,MSFT", "FY2021..FY2023"),
        ("ask", "What was Apple's net margin in 2023?"),
        ("research", "Compare Walmart and Target"),
    ],
    ids=" ".join,
)
def test_what_the_commands_save_is_verified(command, tmp_path):
    path = tmp_path / "saved.json"
    path.write_text(recipe(*command, "--json").out)
    ran = recipe("verify", path)
    assert (ran.code, ran.err) == (0, ""), ran.out


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"])
def test_any_shells_encoding_is_read(book, encoding):
    document = book.compute(*QUICK).to_dict(trace=True) | {"title": "Liquidité"}
    text = json.dumps(document, indent=2, ensure_ascii=False).replace("\n", "\r\n")
    (receipt,) = verify(book.workspace, text.encode(encoding)).results
    assert receipt.verified
    assert receipt.heading.startswith("Liquidité")


def test_an_alteration_is_named_by_its_place(book):
    saved = book.compute(*QUICK).to_dict(trace=True)
    read, add, zero = step(saved, "read"), step(saved, "add"), step(saved, "constant")
    for path, value, check, place in [
        (("inputs", 1, "value"), "1", "file", "inputs[1].value"),
        (("trace", add, "value"), "1", "file", f"trace[{add}]"),
        (("trace", add, "op"), "eval", "file", f"trace[{add}].op"),
        (("trace", add, "operands"), [99], "file", f"trace[{add}].operands"),
        (("display",), "1.63", "file", "display"),
        (("value",), "0.63", "file", "value"),
        (("trace", zero, "value"), "-1", "definition", f"trace[{zero}].value"),
        (("trace", add, "op"), "max", "definition", f"trace[{add}].op"),
        (("formula",), "cash / current_liabilities", "definition", "formula"),
        (("fingerprint",), "0" * 12, "definition", "fingerprint"),
        (("inputs", 2, "accession"), "0000320193-99-000001", "data", "inputs[2].accession"),
        (("period", "label"), "FY2022", "data", "period.label"),
        (("company", "ticker"), "PEAR", "data", "company.ticker"),
        (("assumptions",), ["all is well"], "data", "assumptions"),
    ]:
        (receipt,) = checked(book, altered(saved, path, value)).results
        assert (receipt.verified, places(getattr(receipt, check))) == (False, [place]), path
    (receipt,) = checked(book, altered(saved, ("trace", read, "value"), "1")).results
    assert places(receipt.file) == ["inputs[0].value", f"trace[{add}]"]
    assert f"but trace[{read}].value is 1" in receipt.file.differences[0].message


def test_a_consistent_alteration_is_caught_by_the_data(book):
    text = json.dumps(book.compute("revenue", "AAPL", "FY2023").to_dict(trace=True))
    (receipt,) = checked(book, json.loads(text.replace("383285", "483285").replace("383,285", "483,285"))).results
    assert (receipt.file.verdict, places(receipt.data)) == ("agrees", ["inputs[0].value"])
    (receipt,) = checked(book, json.loads(text.replace("Apple Inc.", "Pear Inc."))).results
    assert places(receipt.data) == ["company.name"]


def test_without_a_trace_the_value_is_recomputed_from_the_inputs(book):
    saved = book.table("current_ratio,net_margin", "AAPL", "FY2023").to_dicts()
    first, second = checked(book, altered(saved, (1, "value"), "0.2531")).results
    assert (first.verified, places(second.file)) == (True, ["[1].value"])
    assert places(checked(book, altered(saved, (0, "inputs", 1, "value"), "5")).results[0].data) == [
        "[0].inputs[1].value"
    ]


def test_an_explanations_tree_and_an_answers_headline_are_checked(book):
    saved = altered(recipe("explain", *QUICK, "--json").json, ("tree", "children", 0, "display"), "9 USD")
    assert places(checked(book, saved).results[0].file) == ["tree.children[0].display"]
    figure = book.compute(*QUICK).to_dict()
    headline, _ = checked(book, {"headline": figure | {"value": "0.63"}, "figures": [figure]}).results
    assert places(headline.file) == ["headline.value"]


def test_a_what_if_must_use_what_it_says_it_assumes(book):
    saved = book.what_if("price_to_earnings", "TGT", "FY2023", {"price": 140}).to_dict(trace=True)
    reworded = json.loads(json.dumps(saved).replace("taken as 140.00", "taken as 150.00"))
    assert places(checked(book, reworded).results[0].file) == [f"trace[{step(saved, 'read')}].value"]


@pytest.mark.parametrize("trace", [True, False])
def test_a_given_price_is_taken_as_given_but_must_be_the_one_used(book, trace):
    plan, period = book.catalogue.plan("price_to_earnings"), parse_period("FY2023")
    saved = evaluate(plan, book.workspace.ledgers([plan], "AAPL", [period], None, price="171.21"), period)
    saved = saved.to_dict(trace=trace)
    assert checked(book, saved).verified
    assert not checked(book, altered(saved, ("inputs", 0, "value"), "150")).verified


def test_a_result_from_the_sample_agrees_with_the_secs_own_files(book, corpus_book):
    assert checked(corpus_book, book.table("liquidity,returns", "MSFT,COST", "FY2023").to_dicts()).verified


def test_what_cannot_be_recomputed_is_not_called_verified(book):
    saved = book.what_if("debt_to_ebitda", "TGT", "FY2023", {"ebitda": "-20%"}).to_dict()
    (receipt,) = checked(book, saved).results
    assert (receipt.verified, receipt.differs, receipt.file.verdict) == (False, False, "not_checked")


def test_a_trace_is_enough_where_the_company_is_not_stored(book):
    saved = altered(book.compute(*QUICK).to_dict(trace=True), ("company", "cik"), 7)
    (receipt,) = checked(book, saved).results
    assert (receipt.verified, receipt.data.verdict) == (True, "not_checked")


def test_a_restatement_is_reported_and_is_no_failure(book):
    # NVIDIA split ten for one in June 2024.
    (receipt,) = checked(book, book.compute("eps_diluted", "NVDA", "FY2024").to_dict()).results
    assert receipt.verified
    assert "was 11.93, and is now 1.19" in receipt.restatement.differences[0].message


def test_a_changed_recipe_is_told_apart_from_an_altered_file(tmp_path):
    folder, path = tmp_path / "own", tmp_path / "saved.json"
    folder.mkdir()
    (folder / "cushion.yaml").write_text(OWN.format("cash / ttm(revenue)"))
    path.write_text(recipe("compute", "cushion", "AAPL", "--json", "--trace", "--recipes", folder).out)
    assert "add --recipes" in recipe("verify", path).out
    (folder / "cushion.yaml").write_text(OWN.format("2 * cash / ttm(revenue)"))
    ran = recipe("verify", path, "--json", "--recipes", folder)
    verdicts = [ran.json["results"][0][check]["verdict"] for check in ("file", "definition", "data")]
    assert (ran.code, verdicts) == (1, ["agrees", "differs", "agrees"])


@pytest.mark.parametrize(
    ("content", "complaint"),
    [
        (b"", "is empty"),
        (b'{"value": ', "line 1, column 11"),
        (b"Quick ratio: 0.63", "not valid JSON"),
        (b'{"value": "1", "value": "2"}', "given twice"),
        (b"PK\x03\x04\x14\x00", "is a workbook"),
        (b"[]", "holds no result"),
        (b'[{"name": 3}]', "at [0].name"),
    ],
)
def test_a_file_that_is_no_result_gets_one_clear_line(tmp_path, content, complaint):
    (tmp_path / "bad.json").write_bytes(content)
    ran = recipe("verify", tmp_path / "bad.json")
    assert (ran.code, ran.out, ran.err.count("\n")) == (3, "", 1)
    assert complaint in ran.err


def test_limits_and_absent_files(book, tmp_path, monkeypatch):
    assert recipe("verify", tmp_path / "none.json").code == recipe("verify", tmp_path).code == 3
    with pytest.raises(LimitError, match="nested"):
        verify(book.workspace, b"[" * 200_000)
    monkeypatch.setattr(receipts, "MAX_BYTES", 10)
    with pytest.raises(LimitError, match="larger"):
        verify(book.workspace, b" " * 11)


def paths_in(item, path=()):
    children = item.items() if isinstance(item, dict) else enumerate(item) if isinstance(item, list) else ()
    return [found for key, child in children for found in [(*path, key), *paths_in(child, (*path, key))]]


def test_damage_never_crashes_and_no_changed_number_passes(book):
    saved, chance = book.compute("return_on_equity", "AAPL", "Q4 FY2023").to_dict(trace=True), random.Random(8)
    paths = paths_in(saved)
    junk = [None, "", "x", "\ud800", "-0", "9" * 240, "1e9", "power", "if", "0001-01-01", "9999-12-31", -1, 10**30]
    for _ in range(200):
        try:
            checked(book, altered(saved, chance.choice(paths), chance.choice([*junk, 1.5, True, [], [0], {}])))
        except RatiobookError as error:
            assert "\n" not in str(error)
    for path in paths:
        if path[-1] == "value":
            assert not checked(book, altered(saved, path, "12.5")).verified, path


def test_an_altered_figure_in_a_saved_brief_is_found(book, tmp_path):
    report = ratiobook.research("Assess NVDA profitability", book=book).save(tmp_path) / "report.json"
    assert book.verify(report).verified
    document = json.loads(report.read_text())
    found = checked(book, altered(document, ["evidence", 1, "figures", 0, "value"], "0.5"))
    assert [receipt.place for receipt in found.results if not receipt.verified] == ["evidence[1].figures[0]"]
    with pytest.raises(RatiobookError, match=r"not a saved result at evidence\[1\]"):
        checked(book, altered(document, ["evidence", 1, "figures"], None))


def test_both_ends_of_a_saved_change_are_verified(book):
    saved = book.why("operating_margin", "AAPL", "FY2022..FY2023").to_dict()
    assert checked(book, saved).verified
    found = checked(book, altered(saved, ["before", "value"], "0.5"))
    assert [(receipt.place, receipt.verified) for receipt in found.results] == [("before", False), ("after", True)]


def test_a_briefs_price_measures_are_verified_against_the_closes(tmp_path):
    def import_closes(last):
        days = [day for n in range(500) if (day := date(2022, 10, 3) + timedelta(n)).weekday() < 5]
        closes = [f"{day},{last if day == days[-1] else 100 + n % 7}.25" for n, day in enumerate(days)]
        (tmp_path / "AAPL.csv").write_text("\n".join(["# adjustment: none", "Date,Close", *closes]))
        assert book.import_data(tmp_path / "AAPL.csv").imported

    book = ratiobook.Book()
    import_closes(110)
    brief = ratiobook.research("Apple's share price return and volatility", book=book, as_of="2024-02-14").to_dict()
    measures = {figure["name"] for exhibit in brief["evidence"] for figure in exhibit["figures"]}
    assert {"price_return", "annualized_volatility"} <= measures
    assert checked(book, brief).verified
    import_closes(111)
    assert any("but today it is 111.25" in str(receipt.data) for receipt in checked(book, brief).results)


@pytest.mark.parametrize("trace", [True, False])
@pytest.mark.parametrize(
    ("formula", "period"),
    [("capex", "Q4 FY2023"), ("gross_margin", "FY2023"), ("or_zero(dividends_paid)", "FY2023")],
)
def test_a_result_from_tags_holds_once_the_printed_statements_give_its_number(tmp_path, formula, period, trace):
    book = imported(ratiobook.Book(), tmp_path, facts=acme.company_facts(*acme.REPORTS))
    saved, debt = (book.compute(name, "CIK42", period).to_dict(trace=trace) for name in (formula, "total_debt"))
    load(book, tmp_path, *(report.with_receipt for report in acme.REPORTS))
    assert "printed" in json.dumps(book.compute(formula, "CIK42", period).to_dict())
    assert checked(book, saved).verified
    assert "inputs[0].value" in places(checked(book, debt).results[0].data)


def test_printed_lines_are_checked(tmp_path):
    book = ratiobook.Book()
    load(book, tmp_path, acme.FY2023.with_receipt)
    saved = book.compute("total_debt", "ACME").to_dict()
    assert checked(book, saved).verified
    changed = altered(saved, ("inputs", 0, "parts", 1, "label"), "Deposits")
    assert places(checked(book, changed).results[0].data) == ["inputs[0].parts[1].label"]
