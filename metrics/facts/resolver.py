"""Finds each metric inside each filing: by concept, then by derivation, with identities choosing among rivals."""

from collections.abc import Iterator, Set
from functools import partial

from ...engine.language.definitions import Kind
from ..remarks import FigureNote
from ..rules.rulebook import Rule, Rulebook, Sum
from .candidates import Candidate, choose
from .debt_checks import add_debt
from .remnants import drop_strays
from .resolved import DIFFERS, Resolved, failures
from .table import Amount, FactTable, close, columns_of, layers_of, totals

# A column presents a whole statement if it has a metric of each group. Notes repeat single lines, and must not
# pass for the statement.
_HALLMARKS = {
    "balance": (
        ("total_assets", "total_liabilities_and_equity"),
        ("total_liabilities_and_equity", "total_liabilities", "current_liabilities"),
    ),
    "income": (
        ("net_income", "net_income_including_minorities"),
        ("income_tax", "pretax_income", "total_costs_and_expenses", "operating_expenses", "general_and_administrative"),
    ),
    "cashflow": (("operating_cash_flow",), ("investing_cash_flow", "financing_cash_flow")),
}


def resolve(table: FactTable, rulebook: Rulebook) -> Resolved:
    return _Resolver(table, rulebook).run()


class _Resolver:
    def __init__(self, table: FactTable, rulebook: Rulebook) -> None:
        self.table, self.rulebook = table, rulebook
        self.instants = {number for number, column in enumerate(table.columns) if not column.start}
        self.found: dict[str, list[Candidate]] = {}
        self.result = Resolved()

    def run(self) -> Resolved:
        rules = self.rulebook.rules
        for name, rule in rules.items():
            if found := list(self._candidates(rule)):
                self.found[name] = found
        tested = (name for identity in self.rulebook.identities for name in identity.metrics)
        for name in dict.fromkeys([*tested, *self.found]):
            if name in self.found:
                self._settle(name, rules[name])
        for statement, groups in _HALLMARKS.items():
            first, second = (set[int]().union(*(self.result.values.get(n, ()) for n in group)) for group in groups)
            self.result.whole[statement] = first & second
        if self.table.is_filed:  # an analyst's own columns are all meant
            drop_strays(self.table.columns, self.result, self.rulebook)
        for name, rule in rules.items():
            for way in (way for way in rule.derivations if way.role == "challenger"):
                self._drop_contradicted(name, way)
        self._derive_from(set(self.result.values))
        add_debt(self.table, self.result)
        self._derive_from({"short_term_debt", "long_term_debt", "total_debt"})
        for identity in self.rulebook.identities:
            for column, gap in failures(identity, self.result.values) if identity.always else ():
                for name in identity.metrics:
                    self._note(name, column, FigureNote.IDENTITY_FAILS(identity=identity, gap=float(gap)))
        return self.result

    def _candidates(self, rule: Rule) -> Iterator[Candidate]:
        series, balance = self.table.series, rule.metric.kind is Kind.BALANCE
        for way in rule.candidates:
            if not any(term.name in series for term in way.terms):
                continue
            columns = columns_of(way, series)
            if balance and not self.instants.issuperset(columns):
                columns &= self.instants
            elif not balance and not self.instants.isdisjoint(columns):
                columns -= self.instants
            values = totals(way.terms, series, columns) if columns else {}
            if way.role == "fallback" and rule.never_negative:
                values = {column: value for column, value in values.items() if value >= 0}
            if values:
                yield Candidate(way, values)

    def _settle(self, name: str, rule: Rule) -> None:
        found = self.found[name]
        values: dict[int, Amount] = {}
        taken: list[dict[int, Amount]] = []
        contested: set[int] = set()
        for way, offered in found:
            if values and (rule.choose != "first" or way.role == "challenger"):
                contested.update(
                    column for column in offered.keys() & values.keys() if offered[column] != values[column]
                )
            new = {} if way.role == "challenger" else offered
            taken.append({column: new[column] for column in new.keys() - values.keys()} if values else dict(new))
            values.update(taken[-1])
        # A challenger with nothing to challenge still has to be confirmed.
        contested.update(*(offered.keys() - values.keys() for way, offered in found if way.role == "challenger"))
        tests = [identity for identity in self.rulebook.identities if name in identity.chooses] if contested else []
        witnesses = self._by_filing_and_end(rule.near) if contested and rule.near else {}
        for column in contested:
            place = self.table.columns[column]
            options = partial(self._options, column=column)
            if choice := choose(rule, found, column, tests, options, witnesses.get(place.closing)):
                for own in taken:
                    own.pop(column, None)
                values[column] = taken[choice.rank][column] = found[choice.rank].values[column]
                if choice.doubt:
                    self._note(name, column, choice.doubt)
        self.result.values[name] = values
        self.result.layers[name] = [
            layer
            for (way, _), own in zip(found, taken, strict=True)
            for layer in (layers_of(way, self.table.series, own) if own else ())
        ]

    def _by_filing_and_end(self, name: str) -> dict[tuple[int, int], Amount]:
        """For each date, the metric over the shortest period that ends on it."""
        columns = self.table.columns
        offered = (item for _, values in reversed(self.found.get(name, [])) for item in values.items())
        longest_first = sorted(offered, key=lambda item: columns[item[0]].start)
        return {columns[number].closing: value for number, value in longest_first}

    def _options(self, name: str, column: int) -> Set[Amount]:
        if name in self.result.values:
            settled = self.result.values[name]
            return {settled[column]} if column in settled else set()
        return {offered[column] for _, offered in self.found.get(name, ()) if column in offered}

    def _drop_contradicted(self, name: str, way: Sum) -> None:
        values = self.result.values
        columns = columns_of(way, values) & values.get(name, {}).keys()
        for column, derived in totals(way.terms, values, columns).items() if columns else ():
            if not close(derived, values[name][column], DIFFERS):
                self.result.drop(name, column)

    def _derive_from(self, grown: set[str]) -> None:
        """Derivations may rest on each other, so they are tried until none adds anything."""
        rules = [rule for rule in self.rulebook.rules.values() if rule.derivations]
        while grown:
            touched = [rule for rule in rules if any(t.name in grown for way in rule.derivations for t in way.terms)]
            grown = {rule.metric.name for rule in touched if self._derive(rule.metric.name, rule)}

    def _derive(self, name: str, rule: Rule) -> bool:
        values, grew = self.result.values, False
        for way in rule.derivations:
            columns = columns_of(way, values) - values.get(name, {}).keys() - self.result.refused.get(name, {}).keys()
            if columns := columns and self._safe(way, columns, rule.metric.statement):
                derived = totals(way.terms, values, columns)
                self.result.layers.setdefault(name, []).extend(layers_of(way, values, derived, derived=True))
                values[name], grew = derived | values.get(name, {}), True
        return grew

    def _safe(self, way: Sum, columns: Set[int], statement: str) -> Set[int]:
        """Outside a whole statement, an absent term counts as zero only if the filing never reports it."""
        table, whole = self.table.columns, self.result.whole.get(statement, set())
        for term in way.terms:
            reported = self.result.values.get(term.name) if term.optional else None
            if reported and (doubtful := columns - whole - reported.keys()):
                filings = {table[column].filing for column in reported}
                columns -= {column for column in doubtful if table[column].filing in filings}
        return columns

    def _note(self, name: str, column: int, note: str) -> None:
        if column in self.result.values.get(name, (column,)):
            self.result.notes.setdefault(name, {}).setdefault(column, note)
