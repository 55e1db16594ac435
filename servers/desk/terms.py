"""The terms on which figures are computed: dates, prices, adjustments, a scenario, definitions and parameters.

They are fields of the address. Every link, form and download carries them, and pages compute through `PageTerms`.
"""

from collections.abc import Iterable, Sequence

from ...book.book import Book
from ...book.changes.what_ifs import what_ifs_for
from ...book.table import Table
from ...engine.compiler.catalogue import Catalogue
from ...engine.compiler.naming import split_named
from ...engine.compiler.steps import Plan
from ...engine.core.company import Company
from ...engine.core.errors import RequestError
from ...engine.core.periods import AsOf, PeriodSpec, parse_on, parse_vantage
from ...engine.evaluation.exact import evaluate
from ...engine.evaluation.result import Result
from ...engine.language.parser import parse_formula
from ...engine.language.printer import write
from ...engine.language.syntax import call, names_in, substituted
from .addresses import PARAMETER, VARIANT, Query, carried, prefixed


class PageTerms:
    """`catalogue` takes the place of the book's, for a recipe that is still a draft."""

    def __init__(self, book: Book, query: Query, catalogue: Catalogue | None = None) -> None:
        self.catalogue, self.fields = catalogue or book.catalogue, carried(query)
        self.no_adjustments, self.scenario = "no_adjustments" in query, query.get("scenario")
        self.on = parse_on(query.get("on"))
        self.as_of: AsOf = parse_vantage(query.get("as_of"), self.on)
        self.variants = {self.catalogue.get(name).name: chosen for name, chosen in prefixed(query, VARIANT).items()}
        self.parameters = prefixed(query, PARAMETER)
        self._book, self._workspace = book, book.workspace.as_asked(self.no_adjustments)
        self._prices = self._workspace.given_prices(self.fields.get("price"))
        if None in self._prices:
            raise RequestError("a price needs its company", "name each, as in AAPL=174.00,MSFT=316.88")

    def formula(self, text: str) -> str:
        """A formula as it reads with the chosen definitions written in. It is left as typed if none bears on it."""
        if not self.variants or self.catalogue.find(text):
            return text
        named = split_named(text)
        self.catalogue.plan_with_any(text, None, self.parameters)  # so that a mistake is reported as it was typed
        expression = parse_formula(named.formula)
        chosen = {name: call(name, variant=each) for name in names_in(expression) if (each := self.variant_of(name))}
        return str(named._replace(formula=write(substituted(expression, chosen)))) if chosen else text

    def variant_of(self, name: str) -> str | None:
        found = self.catalogue.find(name)
        return self.variants.get(found.name) if found else None

    def plan(self, name: str) -> Plan:
        return self.catalogue.plan_with_any(self.formula(name), self.variant_of(name), self.parameters)

    def parameters_of(self, plans: Iterable[Plan]) -> dict[str, str]:
        """Those that these plans take. The rest are for other pages."""
        taken = {name for plan in plans for name in plan.parameters}
        return {name: value for name, value in self.parameters.items() if name in taken}

    def result(self, name: str, company: str, period: PeriodSpec, until: PeriodSpec | None = None) -> Result:
        """One number, as it stands in a row whose last period is `until`."""
        return self._results(name, company, [period], list(dict.fromkeys([period, until or period])))[0]

    def row(self, name: str, company: str, periods: Sequence[PeriodSpec]) -> list[Result]:
        """As the report for the last period printed them or, with a valuation date, as they were known that day."""
        if self.on:  # each period needs prices of its own
            return [self.result(name, company, period) for period in periods]
        return self._results(name, company, periods, periods)

    def table(self, names: Iterable[str], companies: Iterable[str], periods: Sequence[PeriodSpec]) -> Table:
        """Each name is computed alone, just as its working will be, so that the two cannot differ."""
        listed = list(names)
        return Table(result for company in companies for name in listed for result in self.row(name, company, periods))

    def _results(
        self, name: str, company: str, periods: Sequence[PeriodSpec], together: Sequence[PeriodSpec]
    ) -> list[Result]:
        workspace, plan = self._workspace, self.plan(name)
        [statements] = workspace.statements([plan], [company], together, self.as_of)
        # Prices go along from page to page, so some are for other companies or for other rows.
        read = {ledger.company for ledger in statements.values()} if workspace.reads_prices([plan]) else ()
        given = {whose: price for whose, price in self._prices.items() if plan.has_peers or whose in read}
        survey = workspace.survey([plan], self.as_of, None, given, self.on)
        ledgers = workspace.priced(
            statements, [plan], together, self.as_of, given, self.on, tolerant=True, survey=survey
        )
        if what_ifs := what_ifs_for(workspace.library, None, False, self.scenario):
            return [what_ifs.changed(plan, ledgers, period) for period in periods]
        return [evaluate(plan, ledgers, period) for period in periods]

    def key(self, company: Company) -> str:
        """Its lasting key, unless that would find another class of its shares, which has another price."""
        is_main_class = company.cik is None or self._book.find_company(company.key).ticker == company.ticker
        return company.key if is_main_class else company.ticker or company.key
