"""What a question says about the answer's form and its own terms. A defined term takes the catalogue's place."""

import re
from collections.abc import Sequence
from datetime import date
from typing import Any

from msgspec.structs import replace

from ...engine.core.actions import Action
from ...engine.core.errors import RequestError
from ...engine.language.syntax import Call, Number, call
from ...engine.text.amounts import SCALE_NAMES, SCALE_WORDS
from ..runtime.plan import Style
from .formulas import Formulas
from .measures import Lexicon, Measure, MeasureVocabulary
from .patterns import Terms
from .periods import COUNTS
from .terms import scan
from .tokens import Phrase, phrase

MAX_FORMULA = 4000  # characters, once the definitions are written into one another
_PLACES = COUNTS | {str(at): at for at in range(10)} | {"tenth": 1, "hundredth": 2}
_SCALES: dict[int, Any] = {power: f"{name}s" for name, power in SCALE_NAMES.items()}
_DECIMALS = re.compile(
    r"(?i)(?:(?:and )?round(?:ed|ing)? (?:off )?(?:(?:your|the) )?(?:answer |result |it )?)?(?:to |with )?"
    rf"\b(?:({'|'.join(_PLACES)}) ?(?:decimals?(?: places?| points?)?|dp)|"
    r"the nearest (whole number|integer|tenth|hundredth|percent|(?=[mb]illion|thousand)))\b"
)
_SCALE = re.compile(
    r"(?i)\b(?:in |(?<=  ))(?:units of )?(?:USD ?|US\$ ?|\$ ?)?"
    r"((?a:thousands?|[mb]illions?|(?<=[$D])(?:bn|mm|[kmb])))\b(?: of (?:US )?dollars| USD)?"
)
_MEANS = r"(?:defined|calculated|computed|measured)(?: here)? (?:as|by):?"
_TERM = r"(?:^|,? where |; )(?P<term>[^?,;=]{1,80}?)"
_DEFINITIONS = (
    r"^(?:please )?(?:define|treat|calculate|compute) (?P<term>[^?]{1,80}?) "
    r"(?:as(?! (?:an? )?(?:%|perc|of)):?|(?P<using>using)) (?P<body>.+)",
    rf"{_TERM},? (?:here,? )?(?:is|are|can be|should be) (?:here )?{_MEANS} (?P<body>[^?]+)",
    rf"\((?P<term>)(?:{_MEANS}|(?P<using>using)) (?P<body>(?:[^()]|\([^()]*\))+)\)",
    r",? (?:which is )?(?P<term>)(?:defined|calculated|computed)(?: here)? (?:as|by):? (?P<body>[^?]+)",
    rf"{_TERM} ?(?:=|\bequals\b|\bmeans\b) ?(?P<body>[^?]+)",
)
# The `term`, empty for the measure that is asked about, and its `body`: a formula, or a list if `using` is set.
Definition = dict[str, str]


def take_style(text: str) -> tuple[str, Style]:
    decimals, text = _DECIMALS.search(text), _DECIMALS.sub("  ", text)
    scale, text = _SCALE.search(text), _SCALE.sub("  ", text)
    places = decimals and _PLACES.get((decimals[1] or decimals[2]).lower(), 0)
    text = re.sub(r"(?i)\((?:formerly|previously) [^()]*\)", "", text)
    return " ".join(text.split()), Style(scale and _SCALES[SCALE_WORDS[scale[1].lower()]], places)


def take_definitions(text: str) -> tuple[str, list[Definition]]:
    definitions, sentences = [], re.split(r"(?<=[?!]) (?=[A-Z])|(?<=(?:\w\w|.\W|\W\d)\.) (?=[A-Z])", text)
    for at in range(len(sentences)):
        for pattern in _DEFINITIONS[at == 0 :]:  # "Calculate X using Y" is the question itself when it comes first
            if match := re.search(pattern, sentences[at], re.I):
                # In "Apple's 2023 margin = income / revenue", alone, the term is the question.
                asked = match["term"] if len(sentences) == 1 and match.start() == 0 else ""
                definitions.append(match.groupdict() | {"term": "" if asked else match["term"]})
                sentences[at] = sentences[at].replace(match[0], f"{asked} ")
    return " ".join(sentences), definitions


def learn(pending: list[Definition], text: str, vocabulary: MeasureVocabulary, today: date) -> Lexicon:
    """The lexicon, as the definitions in the question `text` change it."""
    lexicon = vocabulary.phrases
    while pending:
        asked = scan(text, lexicon, today)
        named = [
            (each, *_names_of(each["term"], scan(each["term"], lexicon, today), asked, lexicon)) for each in pending
        ]
        # A definition waits for those of the terms that it uses.
        ready = (a for a in named if not any(_uses(phrase(a[0]["body"]), b[1]) for b in named if b is not a))
        definition, names, known = next(ready, named[0])
        pending.remove(definition)
        body = scan(definition["body"], lexicon, today)
        if not definition.get("using"):
            periods = asked.values("PERIOD") or body.values("PERIOD")
            year = max((each.year or 0 for when in periods for each in when.periods), default=0)
            measure = _by_formula(definition, known, body, year, vocabulary)
        elif (measure := _by_ingredients(definition, known, body, vocabulary)) == known:
            continue
        # Once EBITDA is defined, "EBITDA margin" must be built on that, and not taken from the catalogue.
        recipes = {words for words, (sense, value) in lexicon.items() if sense == "MEASURE" and not value.metric}
        lexicon = {words: entry for words, entry in lexicon.items() if not (words in recipes and _uses(words, names))}
        lexicon |= dict.fromkeys(names, ("MEASURE", measure))
    return lexicon


def _names_of(term: str, terms: Terms, asked: Terms, lexicon: Lexicon) -> tuple[list[Phrase], Measure | None]:
    """The phrases that are defined, and the measure that they stood for. "It" is the first that is asked about."""
    terms = terms.of("!FILLER|PERIOD|RATIO|OPEN|CLOSE|STOP") or Terms(asked.of("MEASURE")[:1])
    if terms.of("!MEASURE") or len({each.value.name for each in terms}) > 1:
        return [phrase(term[terms[0].start :].partition("(")[0])], None
    known = terms[0].value if terms else None
    return [words for words, (_, value) in lexicon.items() if known and value == known], known


def _uses(words: Phrase, names: Sequence[Phrase]) -> bool:
    return any(words[at : at + len(name)] == name for name in names for at in range(len(words)))


def _by_formula(stated: Definition, known: Measure | None, body: Terms, year: int, words: MeasureVocabulary) -> Measure:
    body.drop(*body.of("FILLER|SOURCE|STOP|RATIO"), *(each for each in body.of("QUALIFIER") if not each.value.gives))
    Formulas(body, words, year).build()
    if len(left := body.of("!LINK|FROM|DOES|YEARLY")) != 1 or not left.of("MEASURE"):
        where = next((f'"{term.text}"' for term in left.of("UNKNOWN") or left.of("!MEASURE")), "the end")
        remedy = f"write it with + - * / and the names that {Action.LIST_RECIPES(what='')}".rstrip()
        raise RequestError(f'the formula "{stated["body"].rstrip(". ")[:200]}" cannot be read at {where}', remedy)
    if len(left[0].value.name) > MAX_FORMULA:
        raise RequestError("the definitions in the question are too long together; write them as a recipe")
    match formula := left[0].value.expression:  # a factor of 100 only says that the result is a percentage
        case Call("multiply", (Call("divide") as ratio, Number(100)) | (Number(100), Call("divide") as ratio)):
            formula = replace(ratio, name="percentage")
        case Call("divide") if known.fits("PERCENT") if known else "margin" in stated["term"].lower():
            formula = replace(formula, name="percentage")
    title = f"{known.title if known else stated['term'].strip()} (as defined)"
    return Measure(formula, title[0].upper() + title[1:], words.composed(formula, title).unit)


def _by_ingredients(stated: Definition, known: Measure | None, body: Terms, words: MeasureVocabulary) -> Measure | None:
    """For "X using A and B": the variant of X that reads everything listed, and as little else as possible."""
    plan, recipe = words.catalogue.plan, known and words.catalogue.recipes.get(known.name)
    wanted = {read.leaf.name for each in body.values("MEASURE") for read in plan(each.name).reads}
    if not wanted and body.of("SOURCE"):
        return known
    reads = (
        {v: {read.leaf.name for read in plan(recipe.name, v).reads} for v in (None, *recipe.variants)} if recipe else {}
    )
    if not (known and wanted and (fitting := [variant for variant in reads if wanted <= reads[variant]])):
        raise RequestError(f'it is not clear how to use "{stated["body"][:100]}"; write "X is defined as: ..."')
    variant = min(fitting, key=lambda each: len(reads[each]))
    return replace(known, expression=call(known.name, variant=variant)) if variant else known
