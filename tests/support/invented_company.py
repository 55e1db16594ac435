"""One invented company's figures, and any built-in recipe evaluated on them."""

from decimal import Decimal
from functools import cache
from types import SimpleNamespace

from ratiobook.book.catalogue.validation import assemble
from ratiobook.engine.compiler.catalogue import Catalogue
from ratiobook.engine.core.values import Status
from ratiobook.engine.files.examples import run_example
from ratiobook.engine.language.definitions import Example
from ratiobook.engine.language.syntax import Number

# Newest year first. Unlike lines have unlike values, so that reading the wrong one shows.
FIGURES = {
    "revenue": (9130, 8270, 7790, 7010),
    "cost_of_revenue": (5210, 4830),
    "gross_profit": (3920, 3440),
    "research_and_development": (710,),
    "selling_and_marketing": (1130,),
    "general_and_administrative": (590,),
    "sga": (1720, 1610),
    "operating_expenses": (2430,),
    "total_costs_and_expenses": (7640,),
    "operating_income": (1490, 1190),
    "interest_expense": (137,),
    "pretax_income": (1381,),
    "income_tax": (293,),
    "income_continuing_operations": (1088, 851),
    "net_income": (1061, 829),
    "preferred_dividends": (11,),
    "net_income_to_common": (1050,),
    "shares_basic": (200, 203),
    "shares_diluted": (210, 212),
    "shares_outstanding": (197, 201),
    "eps_diluted": (5, 3.86),
    "dividends_per_share": (1.55,),
    "price": (83.5, 71.25),
    "cash": (830, 690),
    "short_term_investments": (370, 410),
    "receivables": (1170, 990),
    "inventory": (940, 860),
    "current_assets": (3530, 3110),
    "ppe_net": (4190, 3870),
    "goodwill": (1510, 1430),
    "intangible_assets": (620, 670),
    "total_assets": (10470, 9610, 9050),
    "accounts_payable": (780, 730),
    "deferred_revenue": (340,),
    "short_term_debt": (310, 270),
    "current_liabilities": (1970, 1810),
    "long_term_debt": (2340, 2410),
    "total_debt": (2650, 2680),
    "total_liabilities": (5090, 4930),
    "preferred_equity": (150, 150),
    "retained_earnings": (3260,),
    "equity": (5170, 4490),
    "minority_interest": (210, 190),
    "total_equity": (5380, 4680),
    "depreciation_amortization": (470, 440),
    "depreciation": (390, 350),
    "share_based_compensation": (163,),
    "operating_cash_flow": (1640,),
    "capex": (730,),
    "investing_cash_flow": (-790,),
    "dividends_paid": (321,),
    "share_repurchases": (430,),
    "share_issuance": (57,),
    "interest_paid": (129,),
    "income_taxes_paid": (251,),
}
now = SimpleNamespace(**{name: years[0] for name, years in FIGURES.items()})
before = SimpleNamespace(**{name: years[1] for name, years in FIGURES.items() if years[1:]})
mean = SimpleNamespace(**{name: sum(years[:2]) / 2 for name, years in FIGURES.items() if years[1:]})


@cache
def catalogue():
    recipes, rulebook, *_ = assemble({})
    return Catalogue(recipes, (rule.metric for rule in rulebook.rules.values()))


def outcome(name, changed=None, **params):
    """`name` is a recipe, or recipe:variant. `changed` replaces some of the figures."""
    name, _, variant = name.partition(":")
    params = {key: str(value) for key, value in params.items()}
    read = {step.text for step in catalogue().plan(name, variant, params).reads}
    given = {
        metric: {back: Number(Decimal(str(value)), str(value)) for back, value in enumerate(years)}
        for metric, years in (FIGURES | (changed or {})).items()
        if metric in read
    }
    return run_example(catalogue(), catalogue().recipes[name], Example(given, Status.OK, variant or None, params))


def ours(name, changed=None, **params):
    result = outcome(name, changed, **params)
    assert result.status is Status.OK, result.reason
    return float(result.value)
