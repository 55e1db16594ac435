from support.statements import value

GROUP_AND_PARENT = """\
,Group,Company
,2023,2023
Revenue,900,
Net income,90,40
Total assets,2000,700
Inventory,,35
"""


def test_the_group_is_read_and_its_parent_is_not(book, load):
    load(GROUP_AND_PARENT)
    assert (value(book, "net_income"), value(book, "total_assets")) == (90, 2000)
    assert book.compute("inventory", "Acme", "FY2023").status == "missing"


def test_two_columns_for_one_period_are_not_mixed(load):
    assert "several columns for its period" in load(GROUP_AND_PARENT.partition("\n")[2]).message
