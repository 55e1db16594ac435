"""Formulas written in words, such as "365 * average inventory / FY2017 COGS", and terms that a question defines.

A term that the question defines takes the place of the catalogue's measure of that name.
"""

from collections.abc import Sequence
from datetime import date
from typing import NoReturn

from msgspec.structs import replace

from ...engine.core.actions import Action
from ...engine.core.errors import RequestError
from ...engine.core.periods import PeriodSpec, Span
from ...engine.core.units import Unit
from ...engine.language.parser import MAX_DEPTH, parse_formula
from ...engine.language.printer import write
from ...engine.language.syntax import Call, Expression, Name, Number, call, names_in
from .instructions import StatedDefinition
from .measures import Measure, MeasureVocabulary, Phrase, find_measures
from .periods import Dates, find_periods
from .tokens import ROLES, PhrasePart, Role, phrase, roles, tokenise, values_of, with_other_words

_OPERATORS = (
    {Role.PLUS: "add", Role.MINUS: "subtract"},
    {Role.TIMES: "multiply", Role.OVER: "divide", Role.TO: "divide"},
)
_PASSED_OVER = (Role.OF, Role.LINK, Role.ASIDE, Role.STOP, Role.RATIO)
_DAY_COUNTS = ("365", "360")


# A definition with its term's words and, if the term names one, the measure that it redefines.
_Entry = tuple[tuple[Phrase, Measure | None], StatedDefinition]
MAX_FORMULA = 4000  # characters, once the definitions are written into one another


def read_formula(text: str, parts: Sequence[PhrasePart], asked: PeriodSpec | None) -> Expression:
    """Years in the formula count back from the period asked, so that it can be applied to other periods too."""
    reader = _Reader(text, parts, asked)
    expression = reader.operation(0, 0)
    return reader.fail() if reader.parts else expression


class Glossary:
    """The phrases for measures, as the question's definitions change them."""

    def __init__(self, vocabulary: MeasureVocabulary, today: date, asked: PeriodSpec | None) -> None:
        self._vocabulary, self._today, self._asked = vocabulary, today, asked
        self.phrases: dict[Phrase, Measure] = vocabulary.phrases

    def learn(self, definitions: Sequence[StatedDefinition], subject: Measure | None) -> None:
        """`subject` is what a definition without a term is about."""
        pending = [(self._term(definition.term, subject), definition) for definition in definitions]
        while pending:
            # A definition waits for those of the terms that it uses.
            entry = next((each for each in pending if not self._waits(each, pending)), pending[0])
            pending.remove(entry)
            (words, known), definition = entry
            measure = self._by_formula(definition, known) if definition.is_formula else self._from(definition, known)
            if measure and measure != known:
                self._replace(words, known, measure)

    def _term(self, term: str, subject: Measure | None) -> tuple[Phrase, Measure | None]:
        if term.strip().lower() in ("", "it", "this", "the ratio", "this ratio", "the metric", "this metric"):
            return (), subject
        parts = self._parts(term)
        if roles(parts).strip("P_.") in ("M", "Mr", "M(M)", "Mr(M)"):
            return (), next(part.value for part in parts if part.role is Role.MEASURE)
        words = phrase(term.partition("(")[0])
        while len(words) > 1 and ROLES.get(words[:1]) is Role.SILENT:
            words = words[1:]
        return words, None

    def _waits(self, entry: _Entry, pending: Sequence[_Entry]) -> bool:
        body = entry[1].body
        used, text = [part.value for part in self._parts(body)], " ".join(phrase(body))
        others = (each[0] for each in pending if each is not entry)
        return any(known in used if known else " ".join(words) in text for words, known in others)

    def _parts(self, text: str) -> list[PhrasePart]:
        periods, tokens = find_periods(text, self._today), tokenise(text)
        measures = find_measures(tokens, self.phrases)
        return with_other_words(tokens, [*periods, *measures])

    def _by_formula(self, definition: StatedDefinition, known: Measure | None) -> Measure:
        expression = read_formula(definition.body, self._parts(definition.body), self._asked)
        if len(write(expression)) > MAX_FORMULA:
            raise RequestError("the definitions in the question are too long together; write them as a recipe")
        expression, in_percent = _without_hundred(expression)
        in_percent |= known.unit is Unit.PERCENT if known else "margin" in definition.term.lower()
        if in_percent and isinstance(expression, Call) and expression.name == "divide":
            expression = replace(expression, name="percentage")
        title = f"{known.title if known else definition.term.strip()} (as defined)"
        unit = self._vocabulary.composed(expression, title).unit
        return Measure(expression, title[0].upper() + title[1:], unit)

    def _from(self, definition: StatedDefinition, known: Measure | None) -> Measure | None:
        """For "X using A and B": the variant of X that reads everything listed, and as little else as possible."""
        catalogue = self._vocabulary.catalogue
        listed = values_of(self._parts(definition.body), Role.MEASURE)
        if not listed:
            return None
        recipe = catalogue.recipes.get(known.name) if known else None
        if known is None or recipe is None:
            raise RequestError(f'it is not clear how to use "{definition.body[:100]}"; write "X is defined as: ..."')
        wanted = set().union(*(self._reads(measure.name) for measure in listed))
        closing = {"closing", "ending", "end"} & set(phrase(definition.body)) and "closing" in recipe.variants
        variants = ["closing"] if closing else [None, *recipe.variants]
        reads = {variant: self._reads(recipe.name, variant) for variant in variants}
        fitting = [variant for variant in reads if wanted <= reads[variant]]
        if not fitting:
            raise RequestError(
                f'{recipe.name} is not made from "{definition.body[:100]}"; write "X is defined as: ..."'
            )
        variant = min(fitting, key=lambda each: len(reads[each]))
        return replace(known, expression=call(recipe.name, variant=variant)) if variant else known

    def _reads(self, name: str, variant: str | None = None) -> set[str]:
        return {read.leaf.name for read in self._vocabulary.catalogue.plan(name, variant).reads}

    def _replace(self, words: Phrase, known: Measure | None, measure: Measure) -> None:
        own = {each for each, meaning in self.phrases.items() if meaning == known} | ({words} if words else set())
        # Once EBITDA is defined, "EBITDA margin" must be built on that definition, not taken from the catalogue.
        self.phrases = {
            each: meaning for each, meaning in self.phrases.items() if not self._builds_on(each, meaning, known, own)
        } | dict.fromkeys(own, measure)

    def _builds_on(self, words: Phrase, meaning: Measure, known: Measure | None, own: set[Phrase]) -> bool:
        if known is None or not isinstance(meaning.expression, Name):
            return False
        recipe = self._vocabulary.catalogue.recipes.get(meaning.expression.name)
        uses = meaning.name == known.name or (
            recipe is not None and any(known.name in names_in(node.expression) for node in recipe.nodes.values())
        )
        return uses and any(words[at : at + len(each)] == each for each in own for at in range(len(words)))


class _Reader:
    def __init__(self, text: str, parts: Sequence[PhrasePart], asked: PeriodSpec | None) -> None:
        self.text, self.written = text, text[parts[0].start : parts[-1].end] if parts else text
        over = (PhrasePart(Role.OVER, p.start, p.end) if text[p.start : p.end].lower() == "over" else p for p in parts)
        self.parts = [part for part in over if part.role not in _PASSED_OVER]
        years = [period.year for part in parts if part.role is Role.PERIOD for period in part.value.periods]
        self.year = (asked and asked.year) or max(filter(None, years), default=0)

    def fail(self) -> NoReturn:
        where = f'"{self.text[self.parts[0].start : self.parts[0].end]}"' if self.parts else "the end"
        raise RequestError(
            f'the formula "{self.written[:200]}" cannot be read at {where}',
            f"write it with + - * / and the names that {Action.LIST_RECIPES(what='')}".rstrip(),
        )

    def take(self, *roles: Role) -> PhrasePart | None:
        return self.parts.pop(0) if self.parts and self.parts[0].role in roles else None

    def operation(self, level: int, depth: int) -> Expression:
        if level == len(_OPERATORS):
            return self.operand(depth) if depth < MAX_DEPTH else self.fail()
        left = self.operation(level + 1, depth)
        while operator := self.take(*_OPERATORS[level]):
            depth += 1
            left = call(_OPERATORS[level][operator.role], left, self.operation(level + 1, depth))
        return left

    def operand(self, depth: int) -> Expression:
        if number := self.take(Role.NUMBER):
            written = self.text[number.start : number.end].replace(",", "")
            days = written in _DAY_COUNTS
            if days and self.parts and self.text[self.parts[0].start : self.parts[0].end].lower() == "days":
                self.parts.pop(0)
            if self.take(Role.PERCENT):
                return parse_formula(f"{written}%")
            return parse_formula(f"{written} days" if days else written)
        if self.take(Role.SUM):
            terms = [self.operand(depth + 1)]
            while self.take(Role.AND):
                terms.append(self.operand(depth + 1))
            return call("add", *terms) if len(terms) > 1 else terms[0]
        before = self.take(Role.PERIOD)
        tool = self.take(Role.AVERAGE, Role.CHANGE, Role.OPENING)
        before = before or self.take(Role.PERIOD)
        if self.take(Role.OPEN):
            inner, balance = self.operation(0, depth + 1), False
            if not self.take(Role.CLOSE):
                self.fail()
        else:
            measure: Measure = (self.take(Role.MEASURE) or self.fail()).value
            inner = call("growth", measure.expression) if measure.over_time else measure.expression
            balance = measure.is_balance
        dates = before or self.take(Role.PERIOD)
        return self.in_time(inner, tool and tool.role, dates.value if dates else Dates(), balance=balance)

    def in_time(self, of: Expression, tool: Role | None, dates: Dates, *, balance: bool) -> Expression:
        years = [period.year for period in dates.periods if period.year and period.span is Span.YEAR]
        if len(years) < len(dates.periods) or dates.part or (len(years) > 1 and tool in (None, Role.OPENING)):
            self.fail()
        apart = max(years) - min(years) if len(years) > 1 else 1
        if dates.count and not dates.earlier:
            apart = dates.count - (tool is Role.AVERAGE) if tool else self.fail()
        if tool is Role.AVERAGE:
            plain = apart == 1 and (balance or len(years) < 2)
            of = call("average_balance", of) if plain else call("mean_over", of, years=apart + 1)
        elif tool is Role.CHANGE:
            of = call("change", of) if apart == 1 else call("change", of, years=apart)
        elif tool is Role.OPENING:
            of = call("opening", of)
        counted_back = dates.count if dates.earlier and dates.count else 0
        back = self.year - max(years) if years else counted_back
        if back < 0:
            return call("at", of, period=f"FY{max(years)}")
        return call("prior", of, years=back) if back else of


def _without_hundred(expression: Expression) -> tuple[Expression, bool]:
    """A closing "* 100" only says that the result is a percentage."""
    if isinstance(expression, Call) and expression.name == "multiply":
        for factor, other in (expression.arguments, expression.arguments[::-1]):
            hundred = isinstance(factor, Number) and factor.written.rstrip("%") == "100"
            if hundred and isinstance(other, Call) and other.name == "divide":
                return other, True
    return expression, False
