"""A sheet's lines as the printed statements that filings have too."""

import os

import pytest

from ratiobook.engine.core.units import Unit
from ratiobook.metrics.statements.sums import adds_up
from ratiobook.sources.spreadsheets.ledger import SpreadsheetHistory
from ratiobook.sources.spreadsheets.source import find_holding, stored_reading
from ratiobook.sources.spreadsheets.words.vocabulary import built_in_rulebook
from ratiobook.sources.store.store import Store
from support.statements import APPLE


@pytest.fixture
def trees(load):
    def trees_of(content):
        load(content)
        store = Store(os.environ["RATIOBOOK_HOME"])
        reading = stored_reading(store, built_in_rulebook(), find_holding(store, "Acme"))
        history = SpreadsheetHistory(reading, built_in_rulebook())
        return {tree.statement.kind: tree.statement for tree in history.trees(0)}

    return trees_of


def line(statement, label):
    return next(line for line in statement.lines if line.label == label)


def test_each_statement_is_a_tree_in_whole_units(trees):
    found = trees("\n".join(APPLE.values()))
    income = found["income"]
    assert list(found) == ["income", "balance", "cashflow"]
    assert adds_up(income, 0) and adds_up(income, 1)
    assert line(income, "Services").values == (85_200_000_000, 78_129_000_000)
    assert income.lines[line(income, "Services").parent].label == "Total net sales"
    assert (line(income, "Diluted").values, line(income, "Diluted").unit) == ((6.13, 6.11), Unit.MONEY_PER_SHARE)
    assert line(found["cashflow"], "Repurchases of common stock").values[0] == -77_550_000_000


def test_a_table_without_titles_is_divided_by_its_metrics(trees):
    found = trees(",2023\nRevenue,90\nPostage,80\nNet income,10\nFloat,5\nCash,20\nTotal assets,25\n")
    assert [each.label for each in found["income"].lines] == ["Revenue", "Postage", "Net income"]
    assert [each.label for each in found["balance"].lines] == ["Float", "Cash", "Total assets"]


def test_a_count_does_not_take_the_scale_of_the_money(trees):
    income = trees("$000,2023\nRevenue,90\nPostage,80\nNet income,10\nHeadcount,12\n")["income"]
    assert (line(income, "Postage").values, line(income, "Headcount").values) == ((80_000,), (None,))


@pytest.mark.parametrize(("total", "ties"), [("700.3", True), ("700.4", True), ("701.3", False)])
def test_sums_hold_to_the_decimals_that_are_written(trees, total, ties):
    balance = trees(f"$m,2023\nCash,300.1\nFloat,400.2\nTotal assets,{total}\n")["balance"]
    assert (not line(balance, "Total assets").gaps) == ties


def test_round_amounts_are_exact(trees):
    balance = trees(",2023\nCash,300\nFloat,400\nTotal assets,800\n")["balance"]
    assert line(balance, "Total assets").gaps == (100,)


def test_an_input_is_a_printed_line_or_shows_its_lines(book, load):
    load(",2023\nRevenue,90\nBank loan,20\nBonds,30\n")
    load("labels:\n  Bank loan: long_term_debt\n  Bonds: long_term_debt\n", "mapping.yaml")
    [revenue], [debt] = (book.compute(name, "Acme").to_dict()["inputs"] for name in ("revenue", "long_term_debt"))
    assert (revenue["basis"], revenue["label"], debt["basis"]) == ("printed", "Revenue", "printed")
    parts = [(part["label"], part["value"], part["location"]) for part in debt["parts"]]
    assert parts == [("Bank loan", "20", "acme.csv, B3"), ("Bonds", "30", "acme.csv, B4")]
