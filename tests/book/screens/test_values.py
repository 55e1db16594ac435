"""A screen and `compute` agree in status, and to 1e-9 relative or 1e-12 absolute."""

import random

import pytest

from ratiobook import Book
from ratiobook.book.screens.values import program_for, statement_plans
from ratiobook.book.sync import import_data
from ratiobook.engine.core.errors import RequestError
from ratiobook.sources.workers import Workers
from support.screens import disagreements, filer, write_market

ASKED = [("FY2023", None), ("Q4 FY2023", None), ("TTM", "2022-09-15"), ("FY2021", "latest")]


def test_every_statement_recipe_on_the_sample():
    book = Book()
    plans = statement_plans(book.catalogue)
    assert all(program_for(book.catalogue, plans).outputs), "every one has an array form"
    found, numbers = disagreements(book, plans, [*ASKED, ("FY2019", None), ("FY2001", None)])
    assert found == []
    assert numbers > 2000


def test_every_statement_recipe_on_the_corpus(corpus):
    book = Book()
    import_data(book.workspace, [corpus / "sec"])
    asked = [*ASKED, ("FY2012", None), ("Q2 FY2020", "2021-12-31")]
    with Workers(book.workspace.store.home) as workers:
        found, numbers = disagreements(book, statement_plans(book.catalogue), asked, workers)
    assert found == []
    assert numbers > 100_000


def formula(chance, depth):
    """A random plain number, built so that equal values, zeros and absences meet often."""
    if not depth:
        amounts = ["revenue", "net_income", "total_assets", "inventory", "deposits", "prior(revenue)"]
        above = chance.choice(["{}", "{}", "or_zero({})", "or_zero({} - inventory)", "or_zero(first_of({}, deposits))"])
        ratio = f"({above.format(chance.choice(amounts))} / {chance.choice(amounts[:3])})"
        return chance.choice([ratio, ratio, ratio, "net_margin", "current_ratio", "0.1", "0.3", "0", "3"])
    forms = [
        *(f"({{}} {symbol} {{}})" for symbol in ("+", "-", "*", "/", ">", ">=", "==")),
        *(f"{name}({{}}, {{}})" for name in ("min", "max", "first_of", "first_of", "power")),
        *(f"{name}({{}})" for name in ("abs", "log", "exp")),
        "average({}, {}, {})",
        "if({} > 0.1, {}, {})",
        'require({}, {} > 0, otherwise="no")',
        "({} > 0 and not {} < 0.3)",
    ]
    return chance.choice(forms).format(*(formula(chance, chance.randrange(depth)) for _ in range(3)))


def test_random_formulas(tmp_path):
    book, chance, plans = Book(), random.Random(6), []
    (tmp_path / "huge.json").write_bytes(filer(8, "Huge", 10**17 + 1, 10**17))
    (tmp_path / "cents.json").write_bytes(filer(9, "Cents", 1000.1, 100.01))
    import_data(book.workspace, [write_market(tmp_path)])
    while len(plans) < 400:
        try:
            plans.append(book.catalogue.plan(formula(chance, 4)))
        except RequestError:  # it breaks a rule of timing
            continue
    found, numbers = disagreements(book, plans, [("FY2023", None), ("FY2022", None)])
    assert found == []
    assert numbers > 1500


def test_formulas_that_floating_point_gets_wrong(tmp_path):
    book = Book()
    import_data(book.workspace, [write_market(tmp_path)])
    formulas = [
        "net_margin + 0.2 > 0.3",
        "net_margin * 3 == 0.3",
        "1 / (net_margin + 0.2 - 0.3)",
        "(net_margin + 1000000000000 - 1000000000000) * revenue",
        "power(number(revenue), 60) / power(number(revenue), 59)",
        "exp(number(revenue) / 2) > 1",
        "exp(-number(revenue) / 2) > 0",
        "exp(net_margin + 1000000000000 - 1000000000000)",
        # A doubt decides whether the missing line is read at all.
        "if(net_margin * 3 == 0.3, revenue, inventory)",
        "first_of(1 / (net_margin + 0.2 - 0.3), inventory / revenue)",
        'first_of(require(revenue, net_margin * 3 == 0.3, otherwise="no"), inventory) + revenue',
        'or_zero(require(inventory, net_margin * 3 == 0.3, otherwise="no")) + revenue',
        "revenue > 1500 USD",
        "or_zero(inventory) + 5 USD",
        'revenue / at(revenue, company="A")',
        'convert_currency(revenue, rate=2, from="USD", to="EUR", source="a test")',
    ]
    found, numbers = disagreements(book, list(map(book.catalogue.plan, formulas)), [("FY2023", None)])
    assert found == []
    assert numbers > 25


@pytest.mark.parametrize(
    "text",
    [
        "power(number(revenue) - 4000, -0.5)",  # undefined for a base of zero, and for a negative one
        "if(net_income > 0, inventory, goodwill)",
        'require(require(revenue, revenue > 9000, otherwise="small"), net_income > 0, otherwise="loss")',
    ],
)
def test_rows_share_a_reason_only_if_it_is_their_own(tmp_path, text):
    book = Book()
    import_data(book.workspace, [write_market(tmp_path)])

    def reasons(companies):
        rows = book.screen(show=[text], period="FY2023", companies=companies)
        return [cell.reason for row in rows for cell in row.values.values()]

    alone = [*reasons("A"), *reasons("D")]
    assert reasons("A,D") == alone
    assert len(set(filter(None, alone))) == 2
