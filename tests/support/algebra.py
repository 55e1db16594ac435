"""A company whose figures a test states, for algebra on the built-in recipes."""

from datetime import date
from decimal import Decimal

from ratiobook.engine.analysis.what_if import Scenario
from ratiobook.engine.core.company import Company, Industry
from ratiobook.engine.core.periods import Period, Span, parse_period
from ratiobook.engine.core.values import Input, Value, missing


class Stated:
    """Calendar years. A figure is a number for every year, or a list that ends with 2023."""

    company, source, vantage, industry = Company("Acme"), "test", None, Industry.GENERAL

    def __init__(self, figures):
        self.figures = figures

    def period(self, asked):
        return _year(asked.year)

    def move(self, period, move):
        return period if move.to == "ttm" else _year(period.year - move.count)

    def read(self, leaf, period):
        stated = self.figures.get(leaf.name)
        figure = stated[period.year - 2024] if isinstance(stated, list) else stated
        if figure is None:
            return missing(f"{leaf} is not reported", omitted=True)
        number, currency = Decimal(figure), "USD" if leaf.unit.dimension.money else None
        filed = Input(leaf.name, "Acme", period.start, period.end, number, "test", "here", currency, accession="1")
        return Value(number, currency, filed)


def _year(year):
    return Period(f"FY{year}", Span.YEAR, date(year, 1, 1), date(year, 12, 31), year)


def case(catalogue, name, year=2023, params=None, **figures):
    plan = catalogue.plan(name, None, params)
    return Scenario(catalogue, plan, {None: Stated(figures)}, parse_period(year), {"total_debt", "revenue"})
