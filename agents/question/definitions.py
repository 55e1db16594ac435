"""Terms that a question defines. Each takes the place of the catalogue's measure of that name."""

from collections.abc import Sequence
from datetime import date

from msgspec.structs import replace

from ...engine.core.errors import RequestError
from ...engine.core.units import Unit
from ...engine.language.printer import write
from ...engine.language.syntax import Call, Number, call, names_in
from .formulas import read_formula
from .instructions import StatedDefinition
from .measures import Lexicon, Measure, MeasureVocabulary
from .terms import terms_in
from .tokens import Lexeme, Phrase, Sense, having, lacking, phrase

MAX_FORMULA = 4000  # characters, once the definitions are written into one another
_BESIDE_A_TERM = (Sense.FILLER, Sense.PERIOD, Sense.RATIO, Sense.OPEN, Sense.CLOSE, Sense.STOP)


class Glossary:
    """The lexicon, as the question's definitions change it."""

    def __init__(self, question: str, vocabulary: MeasureVocabulary, today: date) -> None:
        self._question, self._vocabulary, self._today = question, vocabulary, today
        self.lexicon: Lexicon = vocabulary.phrases

    def learn(self, definitions: Sequence[StatedDefinition]) -> Lexicon:
        pending = [(definition, *self._term(definition.term)) for definition in definitions]
        while pending:
            # A definition waits for those of the terms that it uses.
            ready = (a for a in pending if not any(self._uses(a[0].body, *b[1:]) for b in pending if b is not a))
            definition, words, known = entry = next(ready, pending[0])
            pending.remove(entry)
            measure = self._by_formula(definition, known) if definition.is_formula else self._from(definition, known)
            if measure and measure != known:
                self._replace(words, known, measure)
        return self.lexicon

    def _terms(self, text: str, *senses: Sense) -> list[Lexeme]:
        terms = terms_in(text, self.lexicon, self._today)
        return having(terms, *senses) if senses else terms

    def _term(self, term: str) -> tuple[Phrase, Measure | None]:
        """The term's words, or else the measure that it redefines. "It" is the first that the question names."""
        terms = lacking(self._terms(term), *_BESIDE_A_TERM) or self._terms(self._question, Sense.MEASURE)[:1]
        if not lacking(terms, Sense.MEASURE) and len({each.value.name for each in terms}) < 2:
            return (), terms[0].value if terms else None
        return phrase(term[terms[0].start :].partition("(")[0]), None

    def _uses(self, body: str, words: Phrase, known: Measure | None) -> bool:
        used = [term.value for term in self._terms(body, Sense.MEASURE)]
        return known in used if known else " ".join(words) in " ".join(phrase(body))

    def _by_formula(self, definition: StatedDefinition, known: Measure | None) -> Measure:
        years = (each.year or 0 for term in self._terms(self._question, Sense.PERIOD) for each in term.value.periods)
        body = [each for each in self._terms(definition.body) if each.sense is not Sense.QUALIFIER or each.value.gives]
        formula = read_formula(definition.body, body, self._vocabulary, max(years, default=None))
        if len(write(formula)) > MAX_FORMULA:
            raise RequestError("the definitions in the question are too long together; write them as a recipe")
        in_percent = known.unit is Unit.PERCENT if known else "margin" in definition.term.lower()
        match formula:  # a factor of 100 only says that the result is a percentage
            case Call("multiply", (Call("divide") as ratio, Number(100)) | (Number(100), Call("divide") as ratio)):
                formula = replace(ratio, name="percentage")
            case Call("divide") if in_percent:
                formula = replace(formula, name="percentage")
        title = f"{known.title if known else definition.term.strip()} (as defined)"
        return Measure(formula, title[0].upper() + title[1:], self._vocabulary.composed(formula, title).unit)

    def _from(self, definition: StatedDefinition, known: Measure | None) -> Measure | None:
        """For "X using A and B": the variant of X that reads everything listed, and as little else as possible."""
        listed = [term.value.name for term in self._terms(definition.body, Sense.MEASURE)]
        if not listed and self._terms(definition.body, Sense.SOURCE):
            return None
        recipe = self._vocabulary.catalogue.recipes.get(known.name) if known and listed else None
        wanted = set().union(*map(self._reads, listed))
        reads = {each: self._reads(recipe.name, each) for each in (None, *recipe.variants)} if recipe else {}
        fitting = sorted((each for each in reads if wanted <= reads[each]), key=lambda each: len(reads[each]))
        if not (known and fitting):
            raise RequestError(f'it is not clear how to use "{definition.body[:100]}"; write "X is defined as: ..."')
        return replace(known, expression=call(known.name, variant=fitting[0])) if fitting[0] else known

    def _reads(self, name: str, variant: str | None = None) -> set[str]:
        return {read.leaf.name for read in self._vocabulary.catalogue.plan(name, variant).reads}

    def _replace(self, words: Phrase, known: Measure | None, measure: Measure) -> None:
        own = {each for each, (_, value) in self.lexicon.items() if known and value == known} | ({words} - {()})

        def builds_on_it(words: Phrase, other: object) -> bool:
            """Once EBITDA is defined, "EBITDA margin" must be built on that, and not taken from the catalogue."""
            if not (known and isinstance(other, Measure) and other.name.isidentifier()):
                return False
            recipe = self._vocabulary.catalogue.recipes.get(other.name)
            uses = {name for node in recipe.nodes.values() for name in names_in(node.expression)} if recipe else ()
            has_its_words = (words[at : at + len(each)] == each for each in own for at in range(len(words)))
            return known.name in (other.name, *uses) and any(has_its_words)

        kept = {each: entry for each, entry in self.lexicon.items() if not builds_on_it(each, entry[1])}
        self.lexicon = kept | dict.fromkeys(own, (Sense.MEASURE, measure))
