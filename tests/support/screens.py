"""A small invented market, and the comparison of screens with single answers."""

from decimal import Decimal
from functools import cache

import numpy as np

from ratiobook.book.screens.leaf_cache import LeafView
from ratiobook.book.screens.market import OfflineWorkspace, members
from ratiobook.book.screens.values import Values
from ratiobook.engine.core.periods import parse_as_of, parse_period
from ratiobook.engine.core.values import Status
from ratiobook.engine.evaluation.exact import evaluate
from support.sec import company_facts, fact, submissions


def filer(cik, name, revenue, profit, *, years=(2022, 2023), currency="USD", **more):
    """The same revenue and profit in each year's 10-K, which is filed on 15 February."""

    def yearly(value, flow=True):
        return [
            fact(
                value,
                f"{year}-12-31",
                start=f"{year}-01-01" if flow else None,
                filed=f"{year + 1}-02-15",
                accn=f"{cik:010}-{year % 100 + 1}-000001",
            )
            for year in years
        ]

    flows = {"Revenues": revenue, "NetIncomeLoss": profit, **more}
    concepts = {concept: yearly(value) for concept, value in flows.items() if value is not None}
    document = company_facts(cik, name, Assets=yearly(5000, False), **concepts)
    return document.replace(b'"USD"', f'"{currency}"'.encode())


def write_market(folder):
    """Net margins: A 30%, B and C 10%, D -5%, E 20% (in yen), F unknown, G 90% (last filed in 2016)."""
    companies = [
        ("A", "3571", 1000, 300, {}),
        ("B", "3572", 2000, 200, {}),
        ("C", "5331", 3000, 300, {}),
        ("D", "6021", 4000, -200, {}),
        ("E", "3571", 900_000, 180_000, {"currency": "JPY"}),
        ("F", "3571", None, 100, {}),
        ("G", "3571", 1000, 900, {"years": (2014, 2015)}),
    ]
    for cik, (ticker, sic, revenue, profit, details) in enumerate(companies, 1):
        name = f"={ticker} Corp"
        (folder / f"facts{cik}.json").write_bytes(filer(cik, name, revenue, profit, **details))
        (folder / f"index{cik}.json").write_bytes(submissions(cik, name, [ticker], sic=sic))
    return folder


def disagreements(book, plans, asked, executor=None):
    """Each of `asked` is a period and an as_of. Returns what differs, and how many numbers were compared."""
    workspace, views = book.workspace, [LeafView(parse_period(period), parse_as_of(as_of)) for period, as_of in asked]
    values = Values(OfflineWorkspace.like(workspace), plans, members(workspace), views, executor)
    values.settle(range(len(plans)))
    assert not values.failures
    found, numbers = [], 0
    outcomes = [_outcomes(values, number) for number in range(len(plans))]
    for row in sorted(range(values.size), key=lambda row: values.member(row).cik):
        key, view, opened = values.member(row).company.key, values.view(row), {}
        for number, plan in enumerate(plans):
            if plan.anchors not in opened:
                opened[plan.anchors] = workspace.ledgers([plan], key, [view.period], view.as_of)
                figures = opened[plan.anchors][None].figures
                figures.metric = cache(figures.metric)  # the recipes share most of their leaves
            exact, ours = evaluate(plan, opened[plan.anchors], view.period), float(values.numbers[number][row])
            status, currency = outcomes[number][row]
            agree = exact.status is status
            if agree and exact.value is not None:
                numbers += 1
                agree = abs(Decimal(ours) - exact.value) <= max(abs(exact.value) * Decimal("1e-9"), Decimal("1e-12"))
                agree &= exact.currency in (None, currency)
            if not agree:
                found.append((plan.name, key, view, exact, status, ours))
    return found, numbers


def _outcomes(values, plan):
    """By row, the status and the currency."""
    absent, present = (np.flatnonzero(np.isnan(values.numbers[plan]) == which) for which in (True, False))
    lacking = {row: (why.status, None) for row, why in zip(absent, values.absences(plan, absent), strict=True)}
    return lacking | {row: (Status.OK, own) for row, own in zip(present, values.figures(plan, present)[1], strict=True)}
