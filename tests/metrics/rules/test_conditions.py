"""Conditions that a metric file may put on a candidate."""

import pytest

from support.reports import CIK, Filer, income, year


@pytest.fixture
def sundries(home, tmp_path):
    def found(rule, **flows):
        (tmp_path / "mine.yaml").write_text(f"metrics: {{sundries: {{kind: flow, {rule}}}}}")
        book = Filer().files("10-K", "2024-02-15", {year(2023): income(100, profit=10, **flows)}).book(home, [tmp_path])
        return book.compute("sundries", f"CIK{CIK}").value

    return found


@pytest.mark.parametrize(("flows", "value"), [({"Fees": 8, "Rent": 5}, 5), ({"Fees": 8, "Rent": 5, "Sign": 1}, 8)])
def test_a_candidate_may_count_only_beside_another_concept(sundries, flows, value):
    assert sundries("us-gaap: [{use: Fees, beside: Sign}, Rent]", **flows) == value


@pytest.mark.parametrize(("fees", "rent", "value"), [(10, 30, 10), (8, 30, 30), (8, 5, None)])
def test_a_candidate_under_the_floor_is_passed_over(sundries, fees, rent, value):
    assert sundries("at_least: net_income, us-gaap: [Fees, Rent]", Fees=fees, Rent=rent) == value


@pytest.mark.parametrize(("fees", "value"), [(80, 80), (100, 30), (120, 30)])
def test_a_candidate_that_reaches_the_ceiling_is_passed_over(sundries, fees, value):
    assert sundries("below: revenue, us-gaap: [Fees, Rent]", Fees=fees, Rent=30) == value


def test_a_bound_that_is_not_reported_rules_nothing_out(sundries):
    assert sundries("at_least: gross_profit, us-gaap: [Fees]", Fees=8) == 8
