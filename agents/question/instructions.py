"""What a question says about the answer's form and its own terms. A defined term takes the catalogue's place."""

import re
from collections.abc import Sequence
from datetime import date
from typing import Any

from msgspec import Struct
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
from .words import Phrase, phrase

MAX_FORMULA = 4000  # characters, once the definitions are written into one another
_PLACES = COUNTS | {str(at): at for at in range(10)} | {"no": 0, "tenth": 1, "hundredth": 2}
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
_TERM = r"(?:^(?:use |assume |let |note: |our )?|,? where |; )(?P<term>[^?,;=]{1,80}?)"
_DEFINITIONS = (
    r"^(?:please |we |i )?(?:define|treat|calculate|compute) (?P<term>[^?]{1,80}?) "
    r"(?:as(?! (?:an? )?(?:%|perc|of)):?|(?P<using>using)) (?P<body>.+)",
    rf"{_TERM},? (?:here,? )?(?:is|are|can be|should be) (?:here )?{_MEANS} (?P<body>[^?]+)",
    rf"\((?P<term>)(?:{_MEANS}|(?P<using>using)) (?P<body>(?:[^()]|\([^()]*\))+)\)",
    r",? (?:which is )?(?P<term>)(?:defined|calculated|computed)(?: here)? (?:as|by):? (?P<body>[^?]+)",
    rf"{_TERM} ?(?:=|\bequals\b|\bmeans\b) ?(?P<body>[^?]+)",
)


class Definition(Struct, frozen=True):
    term: str  # empty for the last measure `before` it, or else the first that the question names
    body: str
    is_formula: bool  # or else a list of what to calculate it from
    before: str


def take_style(text: str) -> tuple[str, Style]:
    decimals, text = _DECIMALS.search(text), _DECIMALS.sub("  ", text)
    scale, text = _SCALE.search(text), _SCALE.sub("  ", text)
    places = decimals and _PLACES.get((decimals[1] or decimals[2]).lower(), 0)
    text = re.sub(r"(?i)\((?:formerly|previously) [^()]*\)", "", text)
    return " ".join(text.split()), Style(scale and _SCALES[SCALE_WORDS[scale[1].lower()]], places)


def take_definitions(text: str) -> tuple[str, list[Definition]]:
    kept, definitions, sentences = [], [], re.split(r"(?<=[?!]) |(?<=(?:\w\w|.\W|\W\d)\.) (?=[A-Z])", text)
    for sentence in sentences:
        # "Calculate X using Y" is the question itself when it comes first.
        for pattern in _DEFINITIONS if kept else _DEFINITIONS[1:]:
            if match := re.search(pattern, sentence, re.I):
                # In "Apple's 2023 margin = income / revenue", alone, the term is the question.
                alone = len(sentences) == 1 and match.start() == 0
                term, before = ("", match["term"]) if alone else (match["term"], sentence[: match.start()])
                is_formula = not match.groupdict().get("using")
                definitions.append(Definition(term, match["body"].rstrip(". "), is_formula, before))
                sentence = f"{before} {sentence[match.end() :]}"
        kept.append(sentence)
    return " ".join(kept), definitions


def learn(definitions: Sequence[Definition], text: str, vocabulary: MeasureVocabulary, today: date) -> Lexicon:
    """The lexicon, as the definitions in the question `text` change it."""
    lexicon, pending = vocabulary.phrases, list(definitions)
    while pending:
        asked = scan(text, lexicon, today)
        named = {each: _names_of(each, asked, lexicon, today) for each in pending}
        # A definition waits for those of the terms that it uses.
        ready = (a for a in pending if not any(_uses(phrase(a.body), named[b][0]) for b in pending if b is not a))
        pending.remove(stated := next(ready, pending[0]))
        (names, known), body = named[stated], scan(stated.body, lexicon, today)
        if stated.is_formula:
            periods = asked.values("PERIOD") or body.values("PERIOD")
            year = max((each.year or 0 for when in periods for each in when.periods), default=0)
            measure = _by_formula(stated, known, body, year, vocabulary)
        elif (measure := _by_ingredients(stated, known, body, vocabulary)) == known:
            continue
        if not _uses(phrase(" ; ".join([text, *(each.body for each in pending)])), names):
            raise RequestError(f'"{stated.body[:100]}" defines nothing that is asked for', "define the measure itself")
        # Once EBITDA is defined, "EBITDA margin" must be built on that, and not taken from the catalogue.
        recipes = {words for words, (sense, value) in lexicon.items() if sense == "MEASURE" and not value.metric}
        lexicon = {words: entry for words, entry in lexicon.items() if not (words in recipes and _uses(words, names))}
        lexicon |= dict.fromkeys(names, ("MEASURE", measure))
    return lexicon


def _names_of(stated: Definition, asked: Terms, lexicon: Lexicon, today: date) -> tuple[list[Phrase], Measure | None]:
    """The phrases that are defined, and the measure that they stood for."""
    terms = scan(stated.term, lexicon, today).of("!FILLER|PERIOD|RATIO|OPEN|CLOSE|STOP")
    terms = terms or Terms(scan(stated.before, lexicon, today).of("MEASURE")[-1:] or asked.of("MEASURE")[:1])
    if terms.of("!MEASURE") or len({each.value.name for each in terms}) > 1:
        return [phrase(stated.term[terms[0].start :].partition("(")[0])], None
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
        raise RequestError(f'the formula "{stated.body[:200]}" cannot be read at {where}', remedy)
    if len(left[0].value.name) > MAX_FORMULA:
        raise RequestError("the definitions in the question are too long together; write them as a recipe")
    match formula := left[0].value.expression:  # a factor of 100 only says that the result is a percentage
        case Call("multiply", (Call("divide") as ratio, Number(100)) | (Number(100), Call("divide") as ratio)):
            formula = replace(ratio, name="percentage")
        case Call("divide") if known.fits("PERCENT") if known else "margin" in stated.term.lower():
            formula = replace(formula, name="percentage")
    title = f"{known.title if known else stated.term.strip()} (as defined)"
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
        raise RequestError(f'it is not clear how to use "{stated.body[:100]}"; write "X is defined as: ..."')
    variant = min(fitting, key=lambda each: len(reads[each]))
    return replace(known, expression=call(known.name, variant=variant)) if variant else known
