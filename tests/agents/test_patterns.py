"""The notation in which the grammar's rules are written."""

import pytest

from ratiobook.agents.question.patterns import Term, Terms


def terms():
    written = "DOES:was COMPANY:Apple MEASURE:cash MORE:higher THAN:than LINK:in PERIOD:2022".split()
    return Terms(Term(sense, at, at + 1, text) for at, each in enumerate(written) for sense, text in [each.split(":")])


@pytest.mark.parametrize(
    ("pattern", "passing", "found"),
    [
        ("MENTION", "", "Apple cash 2022"),
        ("DEGREE than", "", "higher than"),
        ("VERSUS [PERIOD]", "", ""),
        ("VERSUS [PERIOD]", "PREPOSITION", "2022"),
        ("VERSUS LINK? [PERIOD]", "", "2022"),
        ("COMPANY PERIOD? [MEASURE]", "", "cash"),
        ("[MENTION] !MEASURE|DEGREE", "", "2022"),
        ("EDGE [DOES|MEASURE]", "", "was"),
    ],
)
def test_what_a_pattern_finds(pattern, passing, found):
    assert [term.text for term in terms().of(pattern, passing)] == found.split()


@pytest.mark.parametrize(
    ("form", "fits"),
    [
        ("THAN DEGREE DOES", True),
        ("DOES DEGREE THAN? NUMBER?", True),
        ("DOES DEGREE", False),
        ("DOES DEGREE THAN NUMBER", False),
    ],
)
def test_a_form_accounts_for_every_term_in_any_order(form, fits):
    assert terms().of("DOES|DEGREE|THAN").consist_of(form) is fits


def test_a_misspelt_sense_is_an_error_and_not_a_rule_that_never_applies():
    with pytest.raises(KeyError, match="MESURE"):
        terms().of("MESURE")
