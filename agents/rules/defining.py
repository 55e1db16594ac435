"""Terms that a question defines for itself. They take the place of the catalogue's."""

from collections.abc import Sequence
from datetime import date

from msgspec.structs import replace

from ...engine.errors import RequestError
from ...engine.periods import PeriodSpec
from ...engine.plan import Read
from ...engine.printing import write
from ...engine.syntax import Call, Expression, Name, Number, call, names_in
from ...engine.units import Unit
from .arithmetic import read_formula
from .instructions import StatedDefinition
from .measures import Measure, MeasureVocabulary, Phrase, find_measures
from .periods import find_periods
from .phrases import PhrasePart, roles, with_other_words
from .words import ROLES, Role, phrase, tokenise

MAX_FORMULA = 4000  # characters, once the definitions are written into one another


class Glossary:
    def __init__(self, vocabulary: MeasureVocabulary, today: date, asked: PeriodSpec | None) -> None:
        self._vocabulary, self._today, self._asked = vocabulary, today, asked
        self.phrases: dict[Phrase, Measure] = vocabulary.phrases
        self.remarks: list[str] = []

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

    def _waits(self, entry: tuple[tuple[Phrase, Measure | None], StatedDefinition], pending: Sequence[object]) -> bool:
        body = entry[1].body
        used, text = [part.value for part in self._parts(body)], " ".join(phrase(body))
        others = (each[0] for each in pending if each is not entry and isinstance(each, tuple))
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
        """The variant of a recipe that is made from what the question lists, and from least else."""
        catalogue = self._vocabulary.catalogue
        listed = [part.value for part in self._parts(definition.body) if part.role is Role.MEASURE]
        if not listed:
            return None
        recipe = catalogue.recipes.get(known.name) if known else None
        if known is None or recipe is None:
            raise RequestError(f'it is not clear how to use "{definition.body[:100]}"; write "X is defined as: ..."')
        wanted = set().union(*(self._reads(measure.name) for measure in listed))
        closing = {"closing", "ending", "end"} & set(phrase(definition.body)) and "closing" in recipe.variants
        reads = {
            each: self._reads(recipe.name, each) for each in (["closing"] if closing else [None, *recipe.variants])
        }
        fitting = [variant for variant in reads if wanted <= reads[variant]]
        if not fitting:
            raise RequestError(
                f'{recipe.name} is not made from "{definition.body[:100]}"; write "X is defined as: ..."'
            )
        variant = min(fitting, key=lambda each: len(reads[each]))
        return replace(known, expression=call(recipe.name, variant=variant)) if variant else known

    def _reads(self, name: str, variant: str | None = None) -> set[str]:
        return {
            step.leaf.name for step in self._vocabulary.catalogue.plan(name, variant).steps if isinstance(step, Read)
        }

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


def _without_hundred(expression: Expression) -> tuple[Expression, bool]:
    """A closing "* 100" only says that the result is a percentage."""
    if isinstance(expression, Call) and expression.name == "multiply":
        for factor, other in (expression.arguments, expression.arguments[::-1]):
            hundred = isinstance(factor, Number) and factor.written.rstrip("%") == "100"
            if hundred and isinstance(other, Call) and other.name == "divide":
                return other, True
    return expression, False
