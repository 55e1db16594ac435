import random

import pytest

from ratiobook.metrics.statements.sums import adds_up
from support.trees import parts_of, row, tree

OPERATING, INVESTING = "Net cash provided by operating activities", "Net cash used in investing activities"
TRUST = (("Axis", "TrustMember"),)


def cash_flows(*investing):
    return tree(
        "cashflow", row("Net income", 5_113, 4_207), row("Other", 811, 93), row(OPERATING, 5_924, 4_300), *investing
    )


def balance_sheet(*assets):
    claims = row("Debt", 7_001, 6_003), row("Payables", 2_312, 2_411), row("Total liabilities", 9_313, 8_414)
    return tree("balance", *assets, row("Total assets", 9_313, 8_414), *claims)


def test_a_line_that_says_less_is_deducted():
    sheet = balance_sheet(
        row("In service", 9_000, 8_000),
        row("Less accumulated depreciation", 1_211, 1_103),
        row("Plant after depreciation", 7_789, 6_897),
        row("Cash", 1_524, 1_517),
    )
    assert parts_of(sheet, "Plant after depreciation") == {"In service": 1, "Less accumulated depreciation": -1}


def test_rows_by_member_may_be_lines_of_their_own_or_details():
    def assets(cash):
        member = {"members": TRUST, "member_label": "Trust", "optional": True}
        loans = row("Loans", 1_207, 1_109, **member), row("Loans", 5_000, 4_000)
        return balance_sheet(row("Cash", 313, 211, **member), row("Cash", *cash), *loans)

    assert set(parts_of(assets((4_313, 4_414)), "Total assets")) == {"Cash", "Loans"}
    assert set(parts_of(assets((2_793, 3_094)), "Total assets")) == {"Cash", "Cash: Trust", "Loans", "Loans: Trust"}


def test_a_total_is_not_proved_by_its_own_segments():
    split = {"concept": "us-gaap:Assets", "members": TRUST, "optional": True}
    sheet = tree(
        "balance",
        row("Cash", 1_000, 900),
        row("Total assets", 4_000, 3_000, **split),
        row("Total assets", 5_313, 5_414, **split),
        row("Total assets", 9_313, 8_414, concept="us-gaap:Assets"),
    )
    assert sheet.lines[-1].gaps == (8_313, 7_514)


def test_a_flow_that_is_tagged_as_a_balance_counts_if_the_sum_needs_it():
    lines = row("Capex", -1_252, -1_645), row("Seismic data", -89, -188, concept="x:Seismic", memo=True)
    assert "Seismic data" in parts_of(cash_flows(*lines, row(INVESTING, -1_341, -1_833)), INVESTING)
    assert "Seismic data" not in parts_of(cash_flows(*lines, row(INVESTING, -1_252, -1_645)), INVESTING)


def test_small_amounts_do_not_make_a_subtotal_by_rounding():
    lines = row("Capex", -968, -466), row("Investments", 3, 0), row("Net cash proceeds of divestitures", 2, 1)
    assert len(parts_of(cash_flows(*lines, row(INVESTING, -963, -465)), INVESTING)) == 3


def test_a_small_subtotal_is_not_counted_beside_its_lines():
    lines = row("Capex", -9_681, -4_663), row("Sold", 5, 3), row("Bought", -1, -2), row("Securities", 4, 1)
    statement = cash_flows(*lines, row(INVESTING, -9_677, -4_662))
    assert set(parts_of(statement, INVESTING)) in ({"Capex", "Securities"}, {"Capex", "Sold", "Bought"})


def test_a_total_may_be_printed_first():
    statement = tree(
        "cashflow", row(OPERATING, 4_431, 641), row("Receipts", 9_000, 3_672), row("Wages", -4_569, -3_031)
    )
    assert adds_up(statement, 0)
    assert set(parts_of(statement, OPERATING)) == {"Receipts", "Wages"}


def test_lines_that_are_out_of_place_close_a_gap_only_if_they_equal_it():
    def flows(last):
        return cash_flows(row("Capex", -7_013, -6_007), row(INVESTING, -8_224, -7_110), row("Bought", -1_211, last))

    assert set(parts_of(flows(-1_103), INVESTING)) == {"Capex", "Bought"}
    assert not adds_up(flows(-1_104), 0)


def test_share_classes_that_are_listed_after_equity_go_back_into_it():
    classes = [row("Common", n, n, members=(("Class", name),), member_label=name) for name, n in (("A", 24), ("B", 8))]
    sheet = tree(
        "balance",
        row("Total assets", 9_345, 8_446),
        row("Total liabilities", 2_312, 2_411),
        row("Paid-in capital", 4_000, 4_000),
        row("Retained earnings", 3_001, 2_003),
        row("Total equity", 7_033, 6_035),
        *classes,
        row("Total liabilities and equity", 9_345, 8_446),
    )
    assert adds_up(sheet, 0)
    assert set(parts_of(sheet, "Total equity")) == {"Paid-in capital", "Retained earnings", "Common: A", "Common: B"}


def test_a_line_that_only_sounds_like_a_total_does_not_take_its_place():
    spin_off = row("Net cash distributed in a spin-off of investing activities", -416, -13)
    total = row("Total", -1_668, -1_658, concept="us-gaap:NetCashProvidedByUsedInInvestingActivities")
    assert len(parts_of(cash_flows(row("Capex", -1_252, -1_645), spin_off, total), "Total")) == 2


def test_a_repeat_of_a_total_is_not_its_line():
    statement = cash_flows(
        row(INVESTING, -8_224, -7_110), row("Other", 17, 9), row("Investing, as above", -8_224, -7_110)
    )
    assert parts_of(statement, INVESTING) == {}


def test_any_number_of_signs_may_be_unknown():
    chance = random.Random(1)
    amounts = [[chance.randrange(1, 9_000) for _ in range(3)] for _ in range(20)]
    signs = [1, -1] * 10
    total = [sum(sign * each[column] for sign, each in zip(signs, amounts, strict=True)) for column in range(3)]
    statement = tree("cashflow", *(row(f"Item {n}", *each) for n, each in enumerate(amounts)), row(OPERATING, *total))
    assert list(parts_of(statement, OPERATING).values()) == signs


def random_cash_flows(chance):
    """The printed lines, and each one's parent and weight by its label. Amounts are rounded one by one."""
    lines, expected, columns = [], {}, chance.choice((2, 3))

    def printed(label, amounts, parent):
        # Tagged either way round; and where the tag is the other way round, mostly but not always marked so.
        weight = chance.choice((1, 1, -1)) if parent else 1
        negated = weight < 0 and chance.random() < 0.9
        lines.append(row(label, *(weight * round(amount) * 1000 for amount in amounts), negated=negated))
        return weight

    def total(label, parent, depth):
        amounts, weights = [0.0] * columns, {}
        for number in range(chance.randint(2, 7)):
            name = f"{len(lines)} {depth} {number}"
            if depth < 2 and chance.random() < 0.15:
                name = f"Total of {name}"
                part, weights[name] = total(name, label, depth + 1)
            else:
                name, part = f"Item {name}", [chance.choice((1, -1)) * chance.uniform(100, 90_000) for _ in amounts]
                weights[name] = printed(name, part, label)
            amounts = [a + b for a, b in zip(amounts, part, strict=True)]
        own = printed(label, amounts, parent)
        expected.update({name: (label, weight * own) for name, weight in weights.items()})
        return amounts, own

    for label in (OPERATING, INVESTING, "Net cash used in financing activities"):
        total(label, None, 0)
    return lines, expected


@pytest.mark.parametrize("first_seed", range(0, 400, 100))
def test_random_trees_are_recovered_and_do_not_tie_with_a_line_removed(first_seed):
    for seed in range(first_seed, first_seed + 100):
        chance = random.Random(seed)
        lines, expected = random_cash_flows(chance)
        statement = tree("cashflow", *lines)
        found = statement.lines
        assert adds_up(statement, 0), seed
        assert {x.label: (found[x.parent].label, x.weight) for x in found if x.parent is not None} == expected, seed
        removed = chance.choice([line for line in lines if line.label.startswith("Item")])
        damaged = tree("cashflow", *(line for line in lines if line is not removed))
        above = expected[removed.label][0]
        # A subtotal that no longer ties stands as a plain line, and proves nothing about what is in it.
        assert not parts_of(damaged, above) if above.startswith("Total of") else not adds_up(damaged, 0), seed
