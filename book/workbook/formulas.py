"""A plan's steps as spreadsheet formulas.

A cell holds a number or a word that says why there is none. Spreadsheets read an empty cell as zero, so a formula
first counts the numbers among the cells that it needs, and does its arithmetic only if all are there.
"""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from datetime import date
from functools import cache

from msgspec import Struct
from msgspec.structs import replace

from ...engine.analysis.variables import is_parameter, label_of, name_of
from ...engine.compiler.aggregate import Aggregate
from ...engine.compiler.steps import Apply, Convert, FirstOf, If, Named, OrZero, Read, Require, Suits, reach
from ...engine.core.budget import check
from ...engine.core.errors import LimitError, RequestError
from ...engine.core.periods import NoPeriod
from ...engine.core.units import Unit
from ...engine.core.values import Status, Value, plain
from ...engine.evaluation.result import Result
from ...engine.evaluation.trace import Trace
from ...engine.language.operations import OPERATIONS
from ...engine.language.shapes import Timing
from ..render.comparability import short_name
from ..render.grid import STATUS_WORDS

OMITTED = "not reported"  # on the Inputs sheet only: the one absence that or_zero may take as zero
FIRST_ROW, VALUE_COLUMN = 5, "D"  # of both Inputs and Workings
READABLE_LENGTH = 220  # a longer formula has parts moved to Workings
# Excel's own limits.
MAX_LENGTH, MAX_ARGUMENTS, MAX_NESTING = 8192, 255, 60

_MISSING, _NM, _NA = (f'"{word}"' for word in STATUS_WORDS.values())


class InputEntry(Struct, frozen=True):
    """A line item at certain dates or, with no company, a parameter."""

    company: str
    name: str
    period: str
    start: date | None
    end: date | None
    unit: Unit | None
    value: Value


class Entries:
    """The figures that a workbook's formulas read, each once, in the order of the Inputs sheet."""

    def __init__(self, results: Iterable[Result]) -> None:
        found: dict[Hashable, InputEntry] = {}
        for result in results:
            for index in _live_steps(result.trace):
                if _is_entry(result.trace, index):
                    found.setdefault(*_entry(result, index))
        companies = list(dict.fromkeys(["", *(entry.company for entry in found.values())]))
        places = {company: place for place, company in enumerate(companies)}
        keys = sorted(found, key=lambda key: (places[found[key].company], found[key].name, found[key].end or date.min))
        self.rows = [found[key] for key in keys]
        self._numbers = {key: number for number, key in enumerate(keys)}

    def number_of(self, result: Result, index: int) -> int:
        """Which of `rows` holds this step."""
        return self._numbers[_entry(result, index)[0]]


def _is_entry(trace: Trace, index: int) -> bool:
    step = trace.plan.steps[index]
    return isinstance(step, Read) or is_parameter(step, trace.plan.parameters)


def _is_unsuited(trace: Trace, index: int) -> bool:
    step = trace.plan.steps[index]
    return isinstance(step, Suits) and not step.admits(trace.values, trace.spots)


def _live_steps(trace: Trace) -> list[int]:
    """The steps that a changed input could bring into use: even branches not taken, but no other industry's recipe."""

    def below(index: int) -> Sequence[int]:
        step = trace.plan.steps[index]
        if _is_unsuited(trace, index):
            return ()
        return step.unguarded if isinstance(step, Suits | Aggregate) else step.operands

    return reach([len(trace.values) - 1], below)


def _entry(result: Result, index: int) -> tuple[Hashable, InputEntry]:
    step, value = result.trace.plan.steps[index], result.trace.values[index]
    if not isinstance(step, Read):
        return (name_of(step), step.text), InputEntry("", name_of(step), "", None, None, step.shape.unit, value)
    reader, period = result.trace.spots[step.where]
    company, unit = short_name(reader.company), step.leaf.unit
    if isinstance(period, NoPeriod):
        # With no dates to tell them apart, revenue and prior revenue are known only by their place in the request.
        key = (reader.company, step.leaf, result.company, result.period.label, step.where)
        return key, InputEntry(company, label_of(step), result.period.label, None, None, unit, value)
    start = None if step.shape.timing is Timing.BALANCE else period.start
    start, end = (value.input.start, value.input.end) if value.input else (start, period.end)
    # The value is part of the key because `at` may read a company at a second vantage.
    key = (reader.company, step.leaf, start, end, value.number, value.status, value.omitted)
    return key, InputEntry(company, step.text, period.label, start, end, unit, value)


class FormulaText(Struct, frozen=True):
    """Arithmetic that is valid if all the cells that it `needs` hold numbers, and all its `guards` are true."""

    text: str
    # For each cell, which of "n.m." and "n.a." it may hold; other text means missing. An absence that no input can
    # change has its word in quotes in place of an address.
    needs: dict[str, frozenset[str]] = {}
    guards: tuple[str, ...] = ()

    @property
    def is_cell(self) -> bool:
        return not self.guards and [self.text] == list(self.needs)

    @property
    def length(self) -> int:
        return len(self.text) + sum(map(len, self.guards))

    @property
    def may_fail(self) -> bool:
        """Whether it can be not meaningful on its own account. All arithmetic is written in brackets."""
        return bool(self.guards) or "(" in self.text

    @property
    def words(self) -> frozenset[str]:
        own = [_NM] if self.may_fail else []
        return frozenset(own).union(*self.needs.values())

    @property
    def condition(self) -> str:
        """As the test of an IF, where a comparison need not become 1 or 0 first."""
        if self.text.startswith("IF(") and self.text.endswith(", 1, 0)"):
            return self.text.removeprefix("IF(").removesuffix(", 1, 0)")
        return self.text

    def formula(self) -> str:
        body = self.text[1:-1] if self.text.startswith("(") else self.text
        if self.guards:
            body = f"IF({_call('AND', self.guards)}, {body}, {_NM})"
        if self.may_fail:
            body = f"IFERROR({body}, {_NM})"
        addresses = self.needs.keys()
        if _NA in addresses or not addresses:
            return _NA if addresses else body
        if self.is_cell and not self.text.startswith("Inputs!"):
            return body
        if len(addresses) > MAX_ARGUMENTS:
            raise _too_large()
        count = f"COUNT({', '.join(addresses)})"
        absent = _MISSING
        if tests := self._saying(_NM):
            absent = f"IF({count} + ({') + ('.join(tests)}) = {len(addresses)}, {_NM}, {absent})"
        if tests := self._saying(_NA):
            absent = f"IF({_call('OR', tests)}, {_NA}, {absent})"
        return absent if _MISSING in addresses else f"IF({count} = {len(addresses)}, {body}, {absent})"

    def _saying(self, word: str) -> list[str]:
        return [f"{address} = {word}" for address, words in self.needs.items() if word in words]


class Working(Struct):
    """A row of the Workings sheet."""

    address: str
    company: str
    name: str
    period: str
    meaning: str  # in the recipe's words
    formula: str
    unit: Unit | None
    value: Value


def word_for(value: Value) -> str:
    """What the Inputs sheet says in place of a figure."""
    return OMITTED if value.omitted and value.status is Status.MISSING else STATUS_WORDS[value.status]


def peers_of(result: Result) -> list[Result]:
    """The peers' results that its formula needs. One that has no value is counted once its inputs are filled in."""
    samples = result.trace.samples
    live = (samples[index] for index in _live_steps(result.trace) if index in samples) if samples else ()
    return [peer.outcome for sample in live for peer in sample.peers if isinstance(peer.outcome, Result)]


def formula_for(
    result: Result, entries: Entries, workings: dict[str, Working], peer_cells: Mapping[object, str] | None = None
) -> str:
    """Adds to `workings`, by formula, the parts that get cells of their own. `peer_cells` are by `peers_of`."""
    check()
    translation = _Translation(result, entries, workings, peer_cells or {})
    return _checked(translation.terms[len(result.trace.values) - 1].formula())


def cell_for(result: Result, entries: Entries, workings: dict[str, Working]) -> str:
    """The address of a row of Workings that holds the result."""
    formula = formula_for(result, entries, workings)
    key = f"{formula} for {result.company.key}"  # two peers never share a cell, even if both say "missing"
    if key not in workings:
        address = f"Workings!{VALUE_COLUMN}{FIRST_ROW + len(workings)}"
        heading = short_name(result.company), result.name, result.period.label, "as a peer"
        workings[key] = Working(address, *heading, formula, result.unit, result.trace.values[-1])
    return workings[key].address


class _Translation:
    def __init__(
        self, result: Result, entries: Entries, workings: dict[str, Working], peer_cells: Mapping[object, str]
    ) -> None:
        self.result, self.entries, self.workings, self.peer_cells = result, entries, workings, peer_cells
        self.trace, self.steps, self.values = result.trace, result.trace.plan.steps, result.trace.values
        self.omitted = cache(self._omitted)
        self.made: dict[str, Working] = {}
        self.terms: dict[int, FormulaText] = {}
        for index in _live_steps(self.trace):
            self.terms[index] = self._term(index)

    def _term(self, index: int) -> FormulaText:
        step, value = self.steps[index], self.values[index]
        if _is_entry(self.trace, index):
            row = FIRST_ROW + self.entries.number_of(self.result, index)
            return _reference(f"Inputs!{VALUE_COLUMN}{row}", _words(value))
        if isinstance(step, Aggregate):
            return self._aggregate(index, step)
        if not step.operands or _is_unsuited(self.trace, index):
            if value.number is None:
                return _reference(f'"{STATUS_WORDS[value.status]}"', _words(value))
            return FormulaText(f"({plain(value.number)})" if value.number < 0 else plain(value.number))
        if isinstance(step, Named):
            return self._named(index, step)
        operands = self._shortened(step.passed_on if isinstance(step, Suits) else step.operands)
        first, last = operands[0], operands[-1]
        currencies = {self.values[operand].currency for operand in step.operands} - {None}
        match step:
            case Apply():
                text = step.operation.sheet(*(operand.text for operand in operands))
                return _joined(text, operands, "FALSE") if len(currencies) > 1 else _joined(text, operands)
            case Convert():
                text = OPERATIONS["multiply"].sheet(first.text, last.text)
                return _joined(text, operands, "FALSE" if currencies - {step.original} else f"{last.text} > 0")
            case Require():
                return _joined(first.text, operands, last.condition)
            case If():
                choice = replace(first, text=f"IF({first.condition}, {operands[1].formula()}, {last.formula()})")
                return self._working(index, choice.formula(), choice.words | operands[1].words | last.words)
            case FirstOf():
                return self._first_of(index)
            case OrZero() if test := self.omitted(step.operands[0]):
                return self._working(index, f"IF({test}, 0, {first.formula()})", first.words)
            case OrZero() | Suits():
                return first
            case _:
                raise RequestError(f"{step.op} has no spreadsheet form", "export the table in another format")

    def _aggregate(self, index: int, step: Aggregate) -> FormulaText:
        sample = self.trace.samples.get(index)
        cells = [self.peer_cells[peer.outcome] for peer in sample.peers if peer.outcome] if sample else []
        if not sample or not cells or len(sample.currencies) > 1:
            value = self.values[index]
            return _reference(f'"{STATUS_WORDS[value.status]}"', _words(value))
        if len(cells) > MAX_ARGUMENTS:
            raise LimitError(f"a workbook takes a statistic over at most {MAX_ARGUMENTS} peers", "use a smaller group")
        own = [self._apart(operand) for operand in step.unguarded]
        statistic = step.statistic.sheet(cells, *(each.text for each in own))
        term = _joined(f"(IF(COUNT({', '.join(cells)}) > 0, {statistic}, {_MISSING}))", own)
        return self._working(index, term.formula(), term.words)

    def _named(self, index: int, step: Named) -> FormulaText:
        """A recipe that another uses gets a row of its own, as it would in an analyst's model."""
        term = self.terms[step.operands[0]]
        if step.role == "recipe" and index < len(self.steps) - 1:
            term = self._apart(step.operands[0])
        working = self.made.get(term.text) if term.is_cell else None
        if working and step.role != "shorthand" and not working.name:
            working.name, working.meaning, working.unit = step.name, step.text, step.shape.unit
        return term

    def _shortened(self, operands: Sequence[int]) -> list[FormulaText]:
        """Moves the longest operands to cells of their own, until the rest is short enough to read."""
        if len(operands) > MAX_ARGUMENTS:
            raise _too_large()
        for operand in sorted(operands, key=lambda operand: -self.terms[operand].length):
            if sum(self.terms[each].length for each in operands) > READABLE_LENGTH:
                self._apart(operand)
        return [self.terms[operand] for operand in operands]

    def _apart(self, index: int) -> FormulaText:
        """The step as one cell or one constant."""
        term = self.terms[index]
        if not term.is_cell and (term.needs or term.words):
            self.terms[index] = self._working(index, term.formula(), term.words)
        return self.terms[index]

    def _working(self, index: int, formula: str, words: frozenset[str]) -> FormulaText:
        if formula in (_MISSING, _NA):
            return _reference(formula, words & {formula})
        if formula not in self.workings:
            step, spot = self.steps[index], self.trace.spots.get(self.steps[index].where)
            company, period = (spot.reader.company, spot.period) if spot else (self.result.company, self.result.period)
            address = f"Workings!{VALUE_COLUMN}{FIRST_ROW + len(self.workings)}"
            name = step.name if isinstance(step, Named) and step.role != "shorthand" else ""
            when = ", ".join(filter(None, [period.label, self.result.scenario]))
            heading = short_name(company), name, when, step.text
            working = Working(address, *heading, _checked(formula), step.shape.unit, self.values[index])
            self.workings[formula] = self.made[address] = working
        return _reference(self.workings[formula].address, words)

    def _first_of(self, index: int) -> FormulaText:
        ways = [self._apart(operand) for operand in self.steps[index].operands]
        if len(ways) > MAX_NESTING:
            raise _too_large()
        formula, words = _MISSING, frozenset[str]()
        # A way that does not suit the industry never hides why the others failed.
        for word, allowed in ((_NM, {_NM, _NA}), (_NA, {_NA})):
            if all(way.words & allowed for way in ways) and any(word in way.words for way in ways):
                tests = (_call("OR", [f"{way.text} = {each}" for each in sorted(way.words & allowed)]) for way in ways)
                formula, words = f"IF({_call('AND', tests)}, {word}, {formula})", words | {word}
        for way in reversed(ways):
            formula = f"IF(ISNUMBER({way.text}), {way.text}, {formula})" if way.needs else way.text
        return self._working(index, formula, words)

    def _omitted(self, index: int) -> str | None:
        """The test that the step's absence may be taken as zero, or None if it never may."""
        step, value = self.steps[index], self.values[index]
        if _is_entry(self.trace, index):
            return f'{self.terms[index].text} = "{word_for(value) if value.omitted else OMITTED}"'
        if not step.operands or _is_unsuited(self.trace, index) or isinstance(step, OrZero | Aggregate):
            return None
        tests = [self.omitted(operand) or "FALSE" for operand in step.operands]
        match step:
            case If():
                test = self._apart(step.operands[0]).text
                tests = [f"IF(ISNUMBER({test}), IF({test}, {tests[1]}, {tests[2]}), FALSE)"]
            case Require():
                test = self._apart(step.operands[1]).text
                tests[1] = f"IF(ISNUMBER({test}), {test} <> 0, {tests[1]})"
            case FirstOf() if any(_NA in self.terms[operand].words for operand in step.operands):
                ways = zip(tests, step.operands, strict=True)
                suited = _call("AND", (f"OR({test}, {self.terms[way].text} = {_NA})" for test, way in ways))
                tests = [f"IF({self.terms[index].text} = {_NA}, {_call('AND', tests)}, {suited})"]
        return None if "FALSE" in tests else _checked(_call("AND", tests))


def _reference(address: str, words: frozenset[str]) -> FormulaText:
    return FormulaText(address, {address: words})


def _words(value: Value) -> frozenset[str]:
    if value.status in (Status.OK, Status.MISSING):
        return frozenset()
    return frozenset([f'"{STATUS_WORDS[value.status]}"'])


def _joined(text: str, operands: Sequence[FormulaText], *guards: str) -> FormulaText:
    needs = {address: words for operand in operands for address, words in operand.needs.items()}
    inherited = (guard for operand in operands for guard in operand.guards)
    return FormulaText(text, needs, tuple(dict.fromkeys([*inherited, *guards])))


def _call(function: str, tests: Iterable[str]) -> str:
    first, *others = dict.fromkeys(tests)
    return f"{function}({', '.join([first, *others])})" if others else first


def _checked(formula: str) -> str:
    if len(formula) >= MAX_LENGTH:
        raise _too_large()
    return formula


def _too_large() -> LimitError:
    return LimitError("a formula has more parts than a spreadsheet cell can hold", "split it into recipes")
