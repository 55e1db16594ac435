"""From a question's text to its terms: what each run of words is, before the grammar says how they go together."""

import re
from collections.abc import Iterator, Sequence
from datetime import date
from decimal import Decimal
from functools import lru_cache
from itertools import groupby

from msgspec.structs import replace

from ...engine.text.amounts import SCALE, SCALE_WORDS
from ...sources.companies.names import words
from .companies import Directory, find_companies, is_stored
from .meaning import StatedNumber
from .measures import Lexicon, MeasureVocabulary, look_up
from .periods import find_periods
from .tokens import JOINERS, Lexeme, Sense, Token, having, lacking, phrase, sense_at, tokenise

_NUMBER = re.compile(
    r"(?<![\w.])(?<![0-9],)(?P<minus>-|negative )?(?P<money>\$ ?|USD ?)?"
    r"(?P<size>[0-9]+(?:,[0-9]{3})*(?:\.[0-9]+)?|zero)"
    r"(?:(?P<points> ?(?:percentage |% ?)?(?:points?|pts?|pp))|(?P<basis> ?(?:basis points?|bps?))|"
    r"(?P<percent> ?(?:%|percent|per cent|pct))|x| days?|"
    rf" times(?! \w)| ?(?P<scale>{SCALE}))?(?P<dollars> dollars| USD)?(?!\w|[.,][0-9])",
    re.I | re.A,
)
_WHERE_IT_STANDS = re.compile(r"^where(?= d(?:id|oes|o) .* (?:stand|land|sit)\b)", re.I)  # no question of place
_SHORTEST_MENDED = 5  # letters; a slip in a shorter word is as likely to be another word
_ASKING = (Sense.WHAT, Sense.WHICH, Sense.HOW_MUCH, Sense.DOES)
_KEPT_IN_A_SCENE = (Sense.COMPANY, Sense.PERIOD, Sense.CONDITION, Sense.PER_SHARE, Sense.MEASURE)


def terms_in(text: str, lexicon: Lexicon, today: date, companies: Sequence[Lexeme] = ()) -> list[Lexeme]:
    found = [*companies, *(each for each in find_periods(text, today) if not _overlaps(each, companies))]
    worded = _around(text, found, lexicon)
    taken = [*found, *having(worded, Sense.MEASURE, Sense.SOURCE)]
    numbers = (Lexeme(Sense.NUMBER, *match.span(), match[0], _amount(match)) for match in _NUMBER.finditer(text))
    return _around(text, [*found, *(each for each in numbers if not _overlaps(each, taken))], lexicon)


def read_terms(
    text: str, lexicon: Lexicon, vocabulary: MeasureVocabulary, directory: Directory, today: date
) -> tuple[str, list[Lexeme], list[str]]:
    """The text with its slips mended, its terms without filler, and remarks on how words were taken."""
    text, slips, mended = _WHERE_IT_STANDS.sub("what", text), _slips(vocabulary, directory), []
    for term in reversed(having(terms_in(text, lexicon, today), Sense.UNKNOWN)):
        word = term.text.removesuffix("'s")
        is_company = word.lower() in directory.names or word.upper() in directory.tickers
        if (meant := slips.get(word.lower())) and not is_company and not word.isupper():
            mended.append(f'"{word}" was taken as "{meant}"')
            text = text[: term.start] + meant + text[term.start + len(word) :]
    companies, remarks = find_companies(text, tokenise(text), terms_in(text, lexicon, today), directory)
    terms = lacking(list(_without_scenes(terms_in(text, lexicon, today, companies))), Sense.FILLER, Sense.SOURCE)
    for at, term in enumerate(terms):  # "in 2020 dollars" is not "in dollars"
        if term.sense is Sense.IN_MONEY and sense_at(terms, at - 1) is Sense.PERIOD:
            terms[at] = replace(term, sense=Sense.UNKNOWN)
    return text, _with_strangers(_with_shared_heads(terms, lexicon), text), [*mended, *remarks]


def _around(text: str, found: Sequence[Lexeme], lexicon: Lexicon) -> list[Lexeme]:
    """`found`, and the terms of the stretches between them."""
    stretches = groupby(tokenise(text), lambda token: _overlaps(token, found))
    others = (term for taken, tokens in stretches if not taken for term in look_up(list(tokens), lexicon, text))
    return sorted([*found, *others], key=lambda term: term.start)


def _overlaps(one: Lexeme | Token, others: Sequence[Lexeme]) -> bool:
    return any(one.start < other.end and other.start < one.end for other in others)


def _amount(match: re.Match[str]) -> StatedNumber:
    size = Decimal(match["size"].lower().replace("zero", "0").replace(",", "")) * (-1 if match["minus"] else 1)
    if match["basis"]:
        return StatedNumber(size.scaleb(-4), "points", match[0])
    if match["points"] or match["percent"]:
        return StatedNumber(size.scaleb(-2), "points" if match["points"] else "percent", match[0])
    size = size.scaleb(SCALE_WORDS[match["scale"].lower()]) if match["scale"] else size
    return StatedNumber(size, "money" if match["money"] or match["dollars"] else "plain", match[0])


@lru_cache(maxsize=4)
def _slips(vocabulary: MeasureVocabulary, directory: Directory) -> dict[str, str]:
    """Words with a letter dropped, doubled or swapped with the next. A wrong letter too often makes another word."""
    known = {word for each in vocabulary.phrases for word in each}
    known |= {re.sub("y$", "ie", word) + "s" for word in known}
    meant = known | {word.title() for each in directory.profiles if is_stored(each) for word in words(each.name)[:1]}
    return {
        slip.lower(): word
        for word in sorted(meant)
        if len(word) >= _SHORTEST_MENDED + word.islower()
        for head, tail in ((word[:at], word[at:]) for at in range(1, len(word) - 1))
        for slip in (head + tail[1:], head + tail[0] + tail, head + tail[1] + tail[0] + tail[2:])
        if slip.lower() not in known
    }


def _without_scenes(terms: Sequence[Lexeme]) -> Iterator[Lexeme]:
    """A clause such as "you are an equity analyst" or "I'm writing a memo" keeps only what could bear on a figure."""
    clauses: list[list[Lexeme]] = [[]]
    for at, term in enumerate(terms):
        clauses[-1].append(term)
        opens = sense_at(terms, at + 1) in (*_ASKING, Sense.FILLER)
        if term.sense is Sense.STOP or (term.sense is Sense.COMMA and opens):
            clauses.append([])
    for clause in clauses:
        asks = having(clause, Sense.MEASURE, Sense.SUBJECT) and having(clause, Sense.COMPANY, Sense.WHAT, Sense.WHICH)
        if asks or not having(clause, Sense.SCENE, Sense.SOURCE):
            yield from lacking(clause, Sense.SCENE)
            continue
        for at, term in enumerate(clause):
            in_a_title = term.sense is Sense.MEASURE and having(clause[at + 1 : at + 3], Sense.SCENE)
            if term.sense in _KEPT_IN_A_SCENE and not in_a_title:
                yield term


def _with_shared_heads(terms: list[Lexeme], lexicon: Lexicon) -> list[Lexeme]:
    """In "gross, operating and net margins" the first two words borrow the last."""
    head: tuple[str, ...] = ()
    for at, term in reversed(list(enumerate(terms))):
        sense, measure = lexicon.get(phrase(term.text) + head, (None, None))
        if term.sense in (Sense.UNKNOWN, Sense.QUALIFIER) and head and sense is Sense.MEASURE:
            terms[at] = replace(term, sense=Sense.MEASURE, value=measure)
        elif term.sense not in JOINERS:
            listed = term.sense is Sense.MEASURE and sense_at(terms, at - 1) in JOINERS
            head = phrase(term.text)[1:] if listed else ()
    return terms


def _with_strangers(terms: Sequence[Lexeme], text: str) -> list[Lexeme]:
    """Joins unknown words that stand together, and marks those that stand where a company's name would."""
    joined: list[Lexeme] = []
    for term in terms:
        last = joined[-1] if joined and joined[-1].sense is term.sense is Sense.UNKNOWN else None
        if last and term.start - last.end <= 1 and last.text.islower() == term.text.islower():
            joined[-1] = replace(last, end=term.end, text=text[last.start : term.end])
        else:
            joined.append(term)
    for at, term in enumerate(joined):
        beside = (step for step in (-1, 1) if sense_at(joined, at + 2 * step) in (Sense.COMPANY, Sense.STRANGER))
        joiners = {sense_at(joined, at + step) for step in beside} & {*JOINERS}
        owns = term.text.endswith("'s") or sense_at(joined, at - 1) is Sense.VERSUS
        owns = owns or (at and Sense.DOES in (sense_at(joined, at - 1), sense_at(joined, at + 1)))
        named = term.text[0].isupper() and (joiners or owns or (at and not having(joined, Sense.COMPANY)))
        if term.sense is Sense.UNKNOWN and (named or joiners - {Sense.COMMA}):
            joined[at] = replace(term, sense=Sense.STRANGER, text=term.text.removesuffix("'s"))
    return joined
