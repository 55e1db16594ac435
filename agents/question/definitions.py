"""Terms that a question defines. Each takes the place of the catalogue's measure of that name."""

from collections.abc import Sequence
from datetime import date

from msgspec.structs import replace

from ...engine.core.actions import Action
from ...engine.core.errors import RequestError
from ...engine.core.units import Unit
from ...engine.language.printer import write
from ...engine.language.syntax import Call, Number, call
from .formulas import build_measures
from .instructions import StatedDefinition
from .measures import Lexicon, Measure, MeasureVocabulary
from .patterns import Terms
from .terms import scan
from .tokens import phrase

MAX_FORMULA = 4000  # characters, once the definitions are written into one another


def learn(definitions: Sequence[StatedDefinition], text: str, vocabulary: MeasureVocabulary, today: date) -> Lexicon:
    """The lexicon, as the definitions in the question `text` change it."""
    lexicon, pending = vocabulary.phrases, list(definitions)
    while pending:
        named = {each: _names_of(each.term, text, lexicon, today) for each in pending}
        # A definition waits for those of the terms that it uses.
        ready = (a for a in pending if not any(_uses(phrase(a.body), named[b][0]) for b in pending if b is not a))
        pending.remove(definition := next(ready, pending[0]))
        (names, known), body = named[definition], scan(definition.body, lexicon, today)
        if definition.is_formula:
            periods = scan(text, lexicon, today).values("PERIOD") or body.values("PERIOD")
            year = max((each.year or 0 for when in periods for each in when.periods), default=0)
            measure = _by_formula(definition, known, body, year, vocabulary)
        else:
            measure = _by_ingredients(definition, known, body, vocabulary)
        if measure != known:
            # Once EBITDA is defined, "EBITDA margin" must be built on that, and not taken from the catalogue.
            recipes = {
                words for words, (_, value) in lexicon.items() if isinstance(value, Measure) and not value.metric
            }
            lexicon = {key: entry for key, entry in lexicon.items() if not (key in recipes and _uses(key, names))}
            lexicon |= dict.fromkeys(names, ("MEASURE", measure))
    return lexicon


def _names_of(term: str, text: str, lexicon: Lexicon, today: date) -> tuple[list[tuple[str, ...]], Measure | None]:
    """The phrases that are defined, and the measure that they stood for. "It" is the first that the question names."""
    terms = scan(term, lexicon, today).of("!FILLER|PERIOD|RATIO|OPEN|CLOSE|STOP")
    terms = terms or Terms(scan(text, lexicon, today).of("MEASURE")[:1])
    if terms.of("!MEASURE") or len({each.value.name for each in terms}) > 1:
        return [phrase(term[terms[0].start :].partition("(")[0])], None
    known = terms[0].value if terms else None
    return [words for words, (_, value) in lexicon.items() if known and value == known], known


def _uses(words: tuple[str, ...], names: Sequence[tuple[str, ...]]) -> bool:
    return any(words[at : at + len(name)] == name for name in names for at in range(len(words)))


def _by_formula(
    definition: StatedDefinition, known: Measure | None, body: Terms, year: int, vocabulary: MeasureVocabulary
) -> Measure:
    body.drop(*body.of("FILLER|SOURCE|STOP|RATIO"), *(each for each in body.of("QUALIFIER") if not each.value.gives))
    build_measures(body, vocabulary, year)
    if len(left := body.of("!LINK|FROM|DOES|YEARLY")) != 1 or not left.of("MEASURE"):
        where = next((f'"{term.text}"' for term in left.of("UNKNOWN") or left.of("!MEASURE")), "the end")
        remedy = f"write it with + - * / and the names that {Action.LIST_RECIPES(what='')}".rstrip()
        raise RequestError(f'the formula "{definition.body[:200]}" cannot be read at {where}', remedy)
    if len(write(formula := left[0].value.expression)) > MAX_FORMULA:
        raise RequestError("the definitions in the question are too long together; write them as a recipe")
    in_percent = known.unit is Unit.PERCENT if known else "margin" in definition.term.lower()
    match formula:  # a factor of 100 only says that the result is a percentage
        case Call("multiply", (Call("divide") as ratio, Number(100)) | (Number(100), Call("divide") as ratio)):
            formula = replace(ratio, name="percentage")
        case Call("divide") if in_percent:
            formula = replace(formula, name="percentage")
    title = f"{known.title if known else definition.term.strip()} (as defined)"
    return Measure(formula, title[0].upper() + title[1:], vocabulary.composed(formula, title).unit)


def _by_ingredients(
    definition: StatedDefinition, known: Measure | None, body: Terms, vocabulary: MeasureVocabulary
) -> Measure | None:
    """For "X using A and B": the variant of X that reads everything listed, and as little else as possible."""

    def reads(name: str, variant: str | None = None) -> set[str]:
        return {read.leaf.name for read in vocabulary.catalogue.plan(name, variant).reads}

    wanted = {name for each in body.values("MEASURE") for name in reads(each.name)}
    if not wanted and body.of("SOURCE"):
        return known
    recipe = vocabulary.catalogue.recipes.get(known.name) if known and wanted else None
    fitting = [each for each in (None, *recipe.variants) if wanted <= reads(recipe.name, each)] if recipe else []
    if not (known and fitting):
        raise RequestError(f'it is not clear how to use "{definition.body[:100]}"; write "X is defined as: ..."')
    variant = min(fitting, key=lambda each: len(reads(known.name, each)))
    return replace(known, expression=call(known.name, variant=variant)) if variant else known
