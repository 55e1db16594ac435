"""From a question's text to its terms: what each run of words is, before the grammar says how they go together."""

import re
from collections.abc import Iterator
from datetime import date
from decimal import Decimal
from functools import lru_cache
from itertools import accumulate

from ...engine.text.amounts import SCALE, SCALE_WORDS
from ...sources.companies.names import words
from .companies import Directory, is_stored, mention_at, settle_companies
from .meaning import StatedNumber
from .measures import Lexicon, MeasureVocabulary
from .patterns import Term, Terms
from .periods import find_periods, hidden
from .tokens import phrase, tokenise

_NUMBER = re.compile(
    r"(?<![\w.])(?<![0-9],)(?P<minus>-|negative )?(?P<money>\$ ?|USD ?)?"
    r"(?P<size>[0-9]+(?:,[0-9]{3})*(?:\.[0-9]+)?|zero)"
    r"(?:(?P<points> ?(?:percentage |% ?)?(?:points?|pts?|pp))|(?P<basis> ?(?:basis points?|bps?))|"
    r"(?P<percent> ?(?:%|percent|per cent|pct))|x| days?|"
    rf" times(?! \w)| ?(?P<scale>{SCALE}))?(?P<dollars> dollars| USD)?(?!\w|[.,][0-9])",
    re.I | re.A,
)
_LONGEST_PHRASE = 14  # tokens
_SHORTEST_MENDED = 5  # letters; a slip in a shorter word is as likely to be another word
# Words whose neighbours give them another sense. The first of these patterns see the filler, and the others do not.
_AMID_FILLER = {
    "[where] DOES COMPANY MEASURE land|stand|sit": "WHAT",  # no question of place
    "[record] MEASURE|SUBJECT|QUALIFIER|NAME": "WORD",  # "record revenue"
    "a|new [record]": "WORD",
    "MENTION|PREPOSITION DOES? [ASIDE]": "WORD",  # "did sales do well" is not "well, did sales..."
}
_IN_CONTEXT = {
    "MEASURE [contract] !MEASURE": "FALL",  # a verb here, but not in "contract revenue"
    "RISE|FALL [on] PERIOD": "VERSUS",  # "up on 2022"
    "PERIOD [IN_MONEY]": "WORD",  # "in 2020 dollars" is not "in dollars"
    "[MORE|BETTER|WORSE] by COMPANY": "WORD",  # "was it surpassed by Apple" has its sides the other way round
    # What stands where a company's name would is that of a company that is not stored.
    "COMPANY AND|OR|VERSUS [WORD]": "STRANGER",
    "[WORD] AND|OR|VERSUS COMPANY": "STRANGER",
    "[NAME] JOINER COMPANY|STRANGER": "STRANGER",
    "COMPANY|STRANGER JOINER [NAME]": "STRANGER",
    "VERSUS|DOES [NAME]": "STRANGER",
    "!EDGE [NAME] DOES": "STRANGER",
}


def read_terms(
    text: str, lexicon: Lexicon, vocabulary: MeasureVocabulary, directory: Directory, today: date
) -> tuple[Terms, list[str]]:
    """The terms without filler, and remarks on how words were taken."""
    mended = {word: _meant(word, vocabulary, directory) for word in re.findall(r"\w+", text) if not word.isupper()}
    text = re.sub(r"\w+", lambda word: mended.get(word[0]) or word[0], text)
    terms = scan(text, lexicon, today, directory)
    settle_companies(terms)
    for first, second in reversed(list(terms.runs("UNKNOWN UNKNOWN"))):
        if first.sense == second.sense and second.start - first.end <= 1:
            first.end, first.text = second.end, text[first.start : second.end]
            terms.drop(second)
    for pattern, sense in _AMID_FILLER.items():
        terms.retag(pattern, sense)
    terms.of("best|worst|strongest|weakest [year]").retag("FILLER", "WHICH")
    terms = Terms(_without_scenes(terms)).of("!FILLER|ASIDE|SOURCE|SCENE")
    _share_heads(terms, lexicon)
    for pattern, sense in _IN_CONTEXT.items():
        terms.retag(pattern, sense)
    for name in terms.of("NAME"):
        if name.text.endswith("'s") or (name is not terms[0] and not terms.of("COMPANY")):
            name.sense = "STRANGER"
    return terms, [f'"{word}" was taken as "{meant}"' for word, meant in mended.items() if meant]


def scan(text: str, lexicon: Lexicon, today: date, directory: Directory | None = None) -> Terms:
    periods = find_periods(text, today)
    return Terms(sorted([*periods, *look_up(hidden(text, periods), lexicon, directory)], key=lambda term: term.start))


def look_up(text: str, lexicon: Lexicon, directory: Directory | None = None) -> Terms:
    """Each term is the longest phrase, number or company at its place, or else one unknown word."""
    terms, tokens = Terms(), tokenise(text)
    numbers = {at: match for match in _NUMBER.finditer(text) for at in range(*match.span())}
    for at, token in enumerate(tokens):
        if token.text == "#" or (terms and token.start < terms[-1].end):
            continue
        is_word = token.text[0].isalnum() or token.text in "=^€£¥"
        start, end, value = token.start, token.end, None
        sense = "FILLER" if not is_word else "WORD" if token.text == token.text.lower() else "NAME"
        ahead, divides = tokens[at : at + _LONGEST_PHRASE], at and tokens[at - 1].text in ("to", "/")
        for last, run in zip(ahead, accumulate(each.words for each in ahead), strict=True):
            # "Inventory to equity ratio" has no equity ratio in it.
            if run in lexicon and not (divides and sense == "MEASURE" and run[-1] == "ratio"):
                end, (sense, value) = last.end, lexicon[run]
        if start in numbers and sense not in ("MEASURE", "SOURCE"):
            (start, end), sense, value = numbers[start].span(), "NUMBER", _amount(numbers[start])
        word = Term(sense, start, end, text[start:end], value)
        terms.append((directory and mention_at(text, tokens[at:], word, directory)) or word)
    return terms


def _amount(match: re.Match[str]) -> StatedNumber:
    size = Decimal(match["size"].lower().replace("zero", "0").replace(",", "")) * (-1 if match["minus"] else 1)
    if match["basis"] or match["points"] or match["percent"]:
        unit = "percent" if match["percent"] else "points"
        return StatedNumber(size.scaleb(-4 if match["basis"] else -2), unit, match[0])
    size = size.scaleb(SCALE_WORDS[match["scale"].lower()]) if match["scale"] else size
    return StatedNumber(size, "money" if match["money"] or match["dollars"] else "plain", match[0])


def _meant(typed: str, vocabulary: MeasureVocabulary, directory: Directory) -> str | None:
    """The known word of which this one is a slip."""
    known, spellings = _spellings(vocabulary, directory)
    if known.issuperset(phrase(typed)) or not directory.keys.keys().isdisjoint((typed.lower(), typed.upper())):
        return None
    alike = (word for word in spellings if word[0].lower() == typed[0].lower())
    return max((word for word in alike if typed.lower() in _slips(word.lower())), default=None)


@lru_cache(maxsize=4)
def _spellings(vocabulary: MeasureVocabulary, directory: Directory) -> tuple[set[str], list[str]]:
    """The vocabulary's words, and those of them and of companies' names that are long enough to mend."""
    known = {word for each in vocabulary.phrases for word in each}
    known |= {re.sub("y$", "ie", word) + "s" for word in known}
    meant = known | {word.title() for each in directory.profiles if is_stored(each) for word in words(each.name)[:1]}
    return known, [word for word in meant if len(word) >= _SHORTEST_MENDED + word.islower()]


def _slips(word: str) -> Iterator[str]:
    """With a letter dropped, doubled or swapped with the next. A wrong letter too often makes another word."""
    for head, tail in ((word[:at], word[at:]) for at in range(1, len(word) - 1)):
        yield from (head + tail[1:], head + tail[0] + tail, head + tail[1] + tail[0] + tail[2:])


def _without_scenes(terms: Terms) -> Iterator[Term]:
    """A clause such as "you are an equity analyst" or "I'm writing a memo" keeps only what could bear on a figure."""
    ends = [*terms.of("STOP"), *terms.of("[COMMA] ASKING|DOES|FILLER"), *terms.of("[for] my|our"), *terms[-1:]]
    clause = Terms()
    for term in terms:
        clause.append(term)
        if term not in ends:
            continue
        if clause.of("MEASURE|SUBJECT") and clause.of("COMPANY|WHAT|WHICH"):
            clause.retag("my|our|analyst|analysts", "WORD")  # "our revenue", "according to analysts"
        elif clause.of("SCENE|SOURCE"):
            clause.drop(*clause.of("[MEASURE] !SCENE? SCENE"))  # part of a title, as in "equity analyst"
            clause.retag("QUARTERLY|AVERAGE|GROWTH|CAGR", "CONDITION")
            clause.retag("PREPOSITION [NAME]", "CONDITION")  # "we look only at Europe"
            clause = clause.of("MENTION|CONDITION|PER_SHARE")
        yield from clause
        clause = Terms()


def _share_heads(terms: Terms, lexicon: Lexicon) -> None:
    """In "gross, operating and net margins" the first two words borrow the last."""
    head: tuple[str, ...] = ()
    for term in reversed(terms.of("!JOINER")):
        sense, measure = lexicon.get(phrase(term.text) + head, (None, None))
        if head and sense == "MEASURE" and term.is_("UNKNOWN|QUALIFIER"):
            term.sense, term.value = sense, measure
        else:
            head = phrase(term.text)[1:] if term in terms.of("JOINER [MEASURE]") else ()
