"""The engine alone: recipes from text, evaluated on figures given in the test."""

import textwrap
from datetime import date
from decimal import Decimal

from ratiobook.engine.compiler.catalogue import Catalogue
from ratiobook.engine.core.company import Company, Industry
from ratiobook.engine.core.periods import Period, parse_period
from ratiobook.engine.core.remarks import phrase
from ratiobook.engine.core.units import Unit
from ratiobook.engine.core.values import Value, missing
from ratiobook.engine.evaluation.exact import evaluate
from ratiobook.engine.files.loader import read_recipe
from ratiobook.engine.files.validation import validate
from ratiobook.engine.files.yaml_document import YamlDocument
from ratiobook.engine.language.definitions import Kind, Metric

METRICS = [
    Metric(name="revenue", title="Revenue", whole=True, aliases=("sales",)),
    *(Metric(name=name, title=name) for name in ("net_income", "capex")),
    *(Metric(name=name, title=name, kind=Kind.BALANCE) for name in ("equity", "inventory", "cash")),
    Metric(name="eps", title="EPS", kind=Kind.PER_SHARE, unit=Unit.MONEY_PER_SHARE),
    Metric(name="share_count", title="Shares", kind=Kind.AVERAGE, unit=Unit.SHARES),
]


def read(*texts):
    documents = [YamlDocument(f"{n}.yaml", textwrap.dedent(text).lstrip("\n").encode()) for n, text in enumerate(texts)]
    recipes = [recipe for document in documents if (recipe := read_recipe(document, "test"))]
    return recipes, [problem for document in documents for problem in document.problems]


def problems_in(*texts):
    recipes, problems = read(*texts)
    return sorted([*problems, *validate(recipes, METRICS)])


class Given:
    """A ledger. Each figure is one value for the period asked, or a list that goes back in time."""

    company, source, vantage = Company("Given"), "test", None

    def __init__(self, industry=Industry.GENERAL, **figures):
        self.industry, self.figures, self.reads = industry, figures, []

    def period(self, asked):
        return Period("now", asked.span, date(2023, 1, 1), date(2023, 12, 31))

    def move(self, period, move):
        back = period.year + (move.count if move.to != "ttm" else 0)
        return Period(f"{back} back", period.span, period.start, period.end, back)

    def read(self, leaf, period):
        self.reads.append((leaf.name, period.year))
        figure = self.figures.get(leaf.name, [])
        figure = (figure if isinstance(figure, list) else [figure])[period.year :][:1]
        if not figure:
            return missing(
                phrase("{subject} is absent ({period})", subject=leaf.name, period=period.label), omitted=True
            )
        return figure[0] if isinstance(figure[0], Value) else Value(Decimal(figure[0]), "USD")


def compute(name, ledger=None, *, recipes=(), period="FY2023", variant=None, params=None, **figures):
    parsed, problems = read(*recipes)
    assert not problems
    plan = Catalogue(parsed, METRICS).plan(name, variant, params)
    return evaluate(plan, {None: ledger or Given(**figures)}, parse_period(period))
