"""What a question says about the answer's form and its own terms. A defined term takes the catalogue's place."""

import re
from collections.abc import Iterator, Sequence
from datetime import date
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from ...engine.core.actions import Action
from ...engine.core.errors import RequestError
from ...engine.core.units import Unit
from ...engine.language.printer import write
from ...engine.language.syntax import Call, Number, call
from ...engine.text.amounts import SCALE_NAMES, SCALE_WORDS
from ..runtime.plan import Style
from .formulas import build_measures
from .measures import Lexicon, Measure, MeasureVocabulary
from .patterns import Terms
from .periods import COUNTS
from .terms import scan
from .tokens import is_abbreviation, phrase

MAX_FORMULA = 4000  # characters, once the definitions are written into one another
_PLACES = {word: at for at, word in enumerate(COUNTS)}
_SCALES: dict[int, Any] = {power: f"{name}s" for name, power in SCALE_NAMES.items()}
_DECIMALS = re.compile(
    r"(?:(?:and )?round(?:ed|ing)? (?:off )?(?:(?:your|the) )?(?:answer |result |it )?)?(?:to |with )?"
    rf"\b(?:(?P<places>[0-9]|{'|'.join(_PLACES)}) ?(?:decimals?(?: places?| points?)?|dp)|"
    r"the nearest (?P<nearest>whole number|integer|tenth|hundredth|percent|(?=[mb]illion|thousand)))\b",
    re.I,
)
_SCALE = re.compile(
    r"\b(?:in |(?<=  ))(?:units of )?(?:USD ?|US\$ ?|\$ ?)?((?a:thousands?|[mb]illions?|(?<=[$D])(?:bn|mm|[kmb])))\b"
    r"(?: of (?:US )?dollars| USD)?",
    re.I,
)
_FORMER_NAME = re.compile(r"\((?:formerly|previously) [^()]*\)", re.I)
_MEANS = r"(?:defined|calculated|computed|measured)(?: here)? (?:as|by):?"
_TERM = r"(?:^|,? where |; )(?P<term>[^?,;=]{1,80}?)"
_DEFINITIONS = [
    re.compile(pattern, re.I)
    for pattern in (
        r"^(?:please )?(?:define|treat|calculate|compute) (?P<term>[^?]{1,80}?) "
        r"(?:as(?! (?:an? )?(?:%|perc|of)):?|(?P<using>using)) (?P<body>.+)",
        rf"{_TERM},? (?:here,? )?(?:is|are|can be|should be) (?:here )?{_MEANS} (?P<body>[^?]+)",
        rf"\((?P<term>)(?:{_MEANS}|(?P<using>using)) (?P<body>(?:[^()]|\([^()]*\))+)\)",
        r",? (?:which is )?(?P<term>)(?:defined|calculated|computed)(?: here)? (?:as|by):? (?P<body>[^?]+)",
        rf"{_TERM} ?(?:=|\bequals\b|\bmeans\b) ?(?P<body>[^?]+)",
    )
]


class StatedDefinition(Struct, frozen=True):
    term: str  # empty for the measure that the question asks about
    body: str
    is_formula: bool  # or else a list of what to calculate it from


def take_style(text: str) -> tuple[str, Style]:
    decimals, text = _DECIMALS.search(text), _DECIMALS.sub("  ", text)
    scale, text = _SCALE.search(text), _SCALE.sub("  ", text)
    text, places = _FORMER_NAME.sub("", text), None
    if decimals:
        written = (decimals["places"] or decimals["nearest"]).lower()
        places = int(written) if written.isdigit() else (_PLACES | {"tenth": 1, "hundredth": 2}).get(written, 0)
    return " ".join(text.split()), Style(_SCALES[SCALE_WORDS[scale[1].lower()]] if scale else None, places)


def take_definitions(text: str) -> tuple[str, list[StatedDefinition]]:
    kept, definitions, sentences = [], [], list(_sentences(text))
    for position, sentence in enumerate(sentences):
        for pattern in _DEFINITIONS:
            # "Calculate X using Y" is the question itself when it comes first.
            if (match := pattern.search(sentence)) and (position or pattern is not _DEFINITIONS[0]):
                # In "Apple's 2023 margin = income / revenue", alone, the term is the question.
                alone = len(sentences) == 1 and match.start() == 0
                term, before = ("", match["term"]) if alone else (match["term"], sentence[: match.start()])
                is_formula = not match.groupdict().get("using")
                definitions.append(StatedDefinition(term, match["body"].rstrip(". "), is_formula))
                sentence = f"{before} {sentence[match.end() :]}"
        kept.append(sentence)
    return " ".join(kept), definitions


def _sentences(text: str) -> Iterator[str]:
    start = 0
    for match in re.finditer(r"(\w*)([.?!]) (?=[A-Z])", text):
        if match[2] != "." or not is_abbreviation(match[1]):
            yield text[start : match.end(2)]
            start = match.end()
    yield text[start:]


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
