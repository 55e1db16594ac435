"""Finds each metric inside each filing: by concept, then by derivation, with identities choosing among rivals."""

from collections.abc import Iterator, Sequence, Set

from ..remarks import FigureNote
from ..rules.rulebook import Rule, Rulebook, Sum
from .candidates import Candidate, Contest
from .debt_sheets import add_debt
from .inference.infer import complete_income, recover_lines
from .inference.precedents import Precedents
from .printed import PrintedColumn, read_printed
from .record import DEBT_METRICS
from .resolved import DIFFERS, Resolved, failures
from .table import Amount, FactTable, Series, close, columns_of, layers_of, totals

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
_LATER_START = 60  # days; a span that starts this much later than the year to date is a quarter within it


def resolve(table: FactTable, rulebook: Rulebook, printed: Sequence[PrintedColumn] = ()) -> Resolved:
    resolver = _Resolver(table, rulebook)
    resolver.pass_over_out_of_bounds()
    resolver.choose_candidates()
    resolver.mark_whole_statements()
    if table.is_filed:  # an analyst's own columns are all meant
        resolver.drop_stray_quarters("income")
        resolver.drop_stray_quarters("cashflow")
    resolver.drop_contradicted()
    if table.is_filed:
        recover_lines(table, resolver.result, rulebook)
    resolver.derive_from(set(resolver.result.values))
    add_debt(table, resolver.result, rulebook.debt)
    resolver.derive_from(set(DEBT_METRICS))
    precedents = Precedents(table, resolver.result, rulebook, {column.number for column in printed})
    resolver.derive_from(read_printed(table, resolver.result, rulebook, printed))
    if table.is_filed:
        precedents.follow()
    resolver.note_failed_identities()
    if table.is_filed:
        resolver.derive_from(complete_income(table, resolver.result, rulebook))
    return resolver.result


def _candidates(table: FactTable, rulebook: Rulebook) -> dict[str, list[Candidate]]:
    """By metric and best first, what each sum of concepts comes to in the columns of the metric's kind."""
    series, found = table.series, dict[str, list[Candidate]]()
    instants = {number for number, column in enumerate(table.columns) if not column.start}
    spans = set(range(len(table.columns))) - instants
    for each in rulebook.candidates_with(series):
        if each.lone_name:
            values = series[each.lone_name]
        elif columns := columns_of(each.way, series):
            values = totals(each.way.terms, series, columns)
        else:
            continue
        if not (others := spans if each.is_balance else instants).isdisjoint(values):
            values = {column: value for column, value in values.items() if column not in others}
        if each.drops_negatives:
            values = {column: value for column, value in values.items() if value >= 0}
        if values:
            found.setdefault(each.metric, []).append((each.way, values))
    return found


class _Resolver:
    def __init__(self, table: FactTable, rulebook: Rulebook) -> None:
        self.table, self.rules, self.identities = table, rulebook.rules, rulebook.identities
        self.rulebook, self.candidates = rulebook, _candidates(table, rulebook)
        self.result = Resolved(table.columns)

    def pass_over_out_of_bounds(self) -> None:
        """Takes from each candidate the figures that cannot be its metric, so that the next one is tried."""
        for name in filter(self.rulebook.bounded.__contains__, self.candidates):
            rule, found = self.rules[name], self.candidates[name]
            floors, ceilings = self._bounds(rule.floor), self._bounds(rule.ceiling)
            for rank, (way, offered) in enumerate(found):
                fragments = {n for n in offered.keys() & floors.keys() if offered[n] < floors[n] * (1 - DIFFERS)}
                gross = {n for n in offered.keys() & ceilings.keys() if offered[n] > ceilings[n] * (1 - DIFFERS)}
                if wrong := fragments | gross:
                    found[rank] = way, {n: v for n, v in offered.items() if n not in wrong}

    def _bounds(self, bound: Sum | None) -> Series:
        """A sum of metrics that are not yet settled, each at its best candidate."""
        if bound is None:
            return {}
        best = {
            term.name: {n: value for _, offered in reversed(self.candidates[term.name]) for n, value in offered.items()}
            for term in bound.terms
            if term.name in self.candidates
        }
        return totals(bound.terms, best, columns_of(bound, best))

    def choose_candidates(self) -> None:
        """Metrics are settled in the order of the identities, so that each choice can rest on those before it."""
        values, layers = self.result.values, self.result.layers
        for name in dict.fromkeys([*filter(self.candidates.__contains__, self.rulebook.tested), *self.candidates]):
            way, offered = (found := self.candidates[name])[0]
            if len(found) == 1 and offered and way.role != "challenger":
                values[name], layers[name] = offered.copy(), layers_of(way, self.table.series, offered.copy())
            else:
                self._settle(name, self.rules[name], found)

    def _settle(self, name: str, rule: Rule, found: list[Candidate]) -> None:
        """A column takes the best candidate that has it, unless others contest that."""
        values: Series = {}
        taken: list[Series] = []  # by the rank of the candidate that gave them
        contested: set[int] = set()
        challengers: list[Series] = []
        for way, offered in found:
            if values and (rule.choose != "first" or way.role == "challenger"):
                contested.update([n for n in offered.keys() & values.keys() if offered[n] != values[n]])
            elif values and rule.never_negative and min(values.values()) < 0:
                contested.update([n for n in offered.keys() & values.keys() if offered[n] == -values[n] > 0])
            if way.role == "challenger":
                challengers.append(offered)
                taken.append({})
            else:
                taken.append({n: offered[n] for n in offered.keys() - values.keys()} if values else dict(offered))
                values |= taken[-1]
        for offered in challengers:  # one with nothing to challenge still has to be confirmed
            contested.update(offered.keys() - values.keys())
        if contested:
            for column, rank in self._winners(name, rule, found, contested):
                for own in taken:
                    own.pop(column, None)
                values[column] = taken[rank][column] = found[rank][1][column]
        self.result.values[name] = values
        layers = self.result.layers[name] = []
        for (way, _), own in zip(found, taken, strict=True):
            if own:
                layers += layers_of(way, self.table.series, own)

    def _winners(self, name: str, rule: Rule, found: list[Candidate], columns: set[int]) -> Iterator[tuple[int, int]]:
        """Each column with the rank of the candidate that is chosen for it, if any is. Doubts are noted."""
        contest = Contest(rule, found, self.rulebook.choosing[name], self._options)
        targets = self._over_shortest_period(rule.near) if rule.near else {}
        for column in columns:
            if choice := contest.choose(column, targets.get(self.table.columns[column].closing) if targets else None):
                if choice.doubt:
                    self.result.note(name, column, choice.doubt)
                yield column, choice.rank

    def _over_shortest_period(self, name: str) -> dict[tuple[int, int], Amount]:
        """By filing and date, the metric over the shortest period that ends then."""
        columns = self.table.columns
        offered = (item for _, values in reversed(self.candidates.get(name, [])) for item in values.items())
        longest_first = sorted(offered, key=lambda item: columns[item[0]].start)
        return {columns[number].closing: value for number, value in longest_first}

    def _options(self, name: str) -> list[Series]:
        """The series that a metric's values may come from: only one, once it is settled."""
        if name in self.result.values:
            return [self.result.values[name]]
        return [offered for _, offered in self.candidates.get(name, ())]

    def mark_whole_statements(self) -> None:
        for statement, groups in _HALLMARKS.items():
            first, second = (set[int]().union(*map(self.result.of, group)) for group in groups)
            self.result.whole[statement] = first & second

    def drop_stray_quarters(self, statement: str) -> None:
        """Drops a quarter's figure from a note where it is better derived from the statement's year to date.

        That is so if it wrongly repeats the longer figure or, for a cash flow, has another concept than that one.
        """
        columns, whole = self.table.columns, self.result.whole[statement]
        to_date = {columns[n].closing: n for n in sorted(whole, key=lambda n: -columns[n].start)}  # the longest spans
        longer: dict[int, int] = {}  # for each note's quarter, the statement's column that holds it
        for number, column in enumerate(columns):
            span = to_date.get(column.closing) if column.start and number not in whole else None
            if span is not None and column.start > columns[span].start + _LATER_START:
                longer[number] = span
        for name, values in self.result.values.items() if longer else ():
            if (rule := self.rules[name]).metric.statement != statement or rule.per:
                continue
            for number in [number for number in values.keys() & longer.keys() if longer[number] in values]:
                repeats = values[number] == values[longer[number]] and self._began_earlier(values, longer[number])
                alike = any(
                    number in layer.values and longer[number] in layer.values for layer in self.result.layers[name]
                )
                if repeats or (statement == "cashflow" and not alike):
                    self.result.drop(name, number)

    def _began_earlier(self, values: Series, number: int) -> bool:
        """Whether a report filed by then shows some of this amount in an earlier part of the same span."""
        span, parts = self.table.columns[number], (self.table.columns[n] for n, amount in values.items() if amount)
        return any(part.start == span.start and part.end < span.end and part.filing <= span.filing for part in parts)

    def drop_contradicted(self) -> None:
        """A derivation that is a challenger beats a tagged figure that differs from it."""
        values = self.result.values
        for name, way in self.rulebook.challenging_derivations:
            columns = columns_of(way, values) & self.result.of(name).keys()
            for column, derived in totals(way.terms, values, columns).items():
                if not close(derived, values[name][column], DIFFERS):
                    self.result.drop(name, column)

    def derive_from(self, grown: set[str]) -> None:
        """Derives what rests on the `grown` metrics, then what rests on that, until nothing is added."""
        while grown:
            touched = [name for name, terms in self.rulebook.derivable.items() if not terms.isdisjoint(grown)]
            grown = {name for name in touched if self._derive(name, self.rules[name])}

    def _derive(self, name: str, rule: Rule) -> bool:
        values, grew = self.result.values, False
        for way in rule.derivations:
            if not (columns := columns_of(way, values)) or (name in values and columns <= values[name].keys()):
                continue
            columns = columns - self.result.of(name).keys() - self.result.refused.get(name, {}).keys()
            if columns := columns and self._safe(way, columns, rule.metric.statement):
                derived = totals(way.terms, values, columns)
                self.result.layers.setdefault(name, []).extend(layers_of(way, values, derived, derived=True))
                values[name], grew = derived | self.result.of(name), True
        return grew

    def _safe(self, way: Sum, columns: Set[int], statement: str) -> Set[int]:
        """Outside a whole statement, an absent term counts as zero only if the filing never reports it."""
        table, whole = self.table.columns, self.result.whole.get(statement, set())
        for term in way.terms:
            reported = self.result.of(term.name)
            if term.optional and reported and (doubtful := columns - whole - reported.keys()):
                filings = {table[column].filing for column in reported}
                columns -= {column for column in doubtful if table[column].filing in filings}
        return columns

    def note_failed_identities(self) -> None:
        for identity, column, gap in failures(self.identities, self.result.values):
            note = FigureNote.IDENTITY_FAILS(identity=identity, gap=float(gap))
            for name in identity.metrics:
                if column in self.result.of(name):
                    self.result.note(name, column, note)
