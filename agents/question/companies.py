"""Finds the companies in a question, by name or ticker.

Thousands of ordinary words are some company's name or ticker. A mention that could be such a word counts only if it is
the best there is, or stands in a list of companies. One that does not count stays a word, and is read or left out.
"""

import re
from collections.abc import Iterator, Sequence
from enum import IntEnum
from functools import lru_cache
from itertools import accumulate

from msgspec import Struct
from msgspec.structs import replace

from ...engine.core.company import Company
from ...engine.core.errors import AmbiguousCompanyError
from ...sources.companies.index import Profile
from ...sources.companies.match import by_whole_name, cik_in
from ...sources.companies.names import all_words, family, ticker_key, words
from ...sources.companies.sample_companies import CIKS as SAMPLE
from ...sources.edgar.edgar import CANDIDATES_SHOWN
from .patterns import Term, Terms
from .periods import COUNTS
from .words import Token

Fit = IntEnum("Fit", "INNER_WORD START FORMER WHOLE TICKER")  # how a company was written, from the weakest way
Directory = dict[str, list[tuple[Fit, Profile]]]  # tickers in capitals, names in lower case and without spaces

_LONGEST_NAME = 9  # tokens
_SHORT_WORD = 4  # letters; so short a word is too common to stand for a longer name
_MOST_NAMESAKES = 10  # a word in more names, such as "United", does not mean the one that happens to be stored
_POINTED_AT = re.compile(r"(?:\$|\b(?:ticker|symbol|nyse|nasdaq)\W{1,3})$", re.I)
_JARGON, _FAIR, _GOOD, _SURE = 0, 2, 3, 4  # scores; a mention that is not sure needs a place that vouches for it
_PLACES = {
    "COMPANY COMMA? AND|OR|VERSUS|DIVIDED|OPEN [MAYBE]": _JARGON,
    "[MAYBE] COMMA? AND|OR|VERSUS|DIVIDED|OPEN COMPANY": _JARGON,
    "COMPANY COMMA [MAYBE]": _FAIR,
    "THAN [MAYBE]": _FAIR,
    "[MAYBE] COMMA COMPANY": _FAIR,
    "VERSUS|AND|OR|TO|did|does|with|exceed|beat [MAYBE]": _GOOD,
}


class Mention(Struct, frozen=True):
    candidates: list[Profile]
    fit: Fit
    score: int
    otherwise: Term  # what it is if it is no company


@lru_cache(maxsize=2)
def directory_of(filers: tuple[Profile, ...], own: tuple[Company, ...]) -> Directory:
    """The user's own companies have no CIK. They need their whole name, so that they cannot displace a filer."""
    directory: Directory = {}
    for profile in (*filers, *(Profile(0, each.name, has_facts=True) for each in own)):
        for key, fit in _keys(profile) if profile.cik else [("".join(words(profile.name)), Fit.WHOLE)]:
            directory.setdefault(key, []).append((fit, profile))
    return directory


def is_stored(profile: Profile) -> bool:
    return profile.has_facts or profile.cik in SAMPLE


def mention_at(text: str, tokens: Sequence[Token], word: Term, directory: Directory) -> Term:
    """A term for the company that the tokens may start with, or else `word`: what the lexicon makes of them."""
    first, pointed = tokens[0], bool(_POINTED_AT.search(text[: tokens[0].start]))
    count, fits = _longest(tokens, pointed, directory)
    is_count = count == 1 and (first.text in COUNTS or first.text.isdigit())  # only "FIVE" is a ticker
    if not fits or is_count or word.start < first.start or word.end > tokens[count - 1].end:
        return word
    if count > 1 and any(kind is Fit.START and profile.tickers for kind, profile in fits):
        fits = [each for each in fits if each[0] is not Fit.FORMER]  # a listed company now has much the same name
    fit, end = max(fit for fit, _ in fits), count
    while not tokens[end - 1].possessive and _is_legal_form(tokens[end:]):
        end += 1
    # A holding company's old and new CIK have much the same name, and either may have the facts.
    candidates = list(dict.fromkeys(p for kind, p in fits if kind == fit or (kind >= Fit.FORMER and p.has_facts)))
    stored, marked = any(map(is_stored, candidates)), pointed or end > count or tokens[count - 1].possessive
    capitalised = first.text.isupper() if fit is Fit.TICKER else not first.text.islower()
    score = _SURE * marked + _FAIR * (stored + capitalised + (count > 1 and fit is Fit.WHOLE)) + (fit >= Fit.WHOLE)
    term = Term("MAYBE", first.start, tokens[end - 1].end, text[first.start : tokens[end - 1].end])
    # The grammar knows GM and COST as words too. It takes 3M for a number, but that is a name.
    if word.end == term.end and word.is_("!UNKNOWN|NUMBER" if fit is Fit.WHOLE else "!UNKNOWN"):
        shouted = word.is_("!MEASURE|NUMBER") and (text.isupper() or first.text in ("A", "I"))
        possible = capitalised and not shouted and fit >= Fit.WHOLE and (stored or fit is Fit.TICKER)
        score = score if marked else _FAIR if stored and word.is_("!MEASURE") else _JARGON
    else:
        is_brand = fit is Fit.TICKER and first.text.istitle() and not capitalised  # "Coke" is not the ticker COKE
        possible = stored or (not is_brand and (score >= _GOOD or (score > 0 and len(candidates) == 1)))
        score = min(score, _GOOD) if fit is Fit.INNER_WORD or (len(term.text) == 1 and not pointed) else score
    otherwise = word if word.end == term.end else replace(term, sense="WORD" if term.text.islower() else "NAME")
    return replace(term, value=Mention(candidates, fit, score, otherwise)) if possible else word


def settle_companies(terms: Terms) -> None:
    """Makes each mention a company, or a word again."""
    # It may be a piece of some other name, or a segment as in "Walmart's Mexico revenue".
    pieces = [*terms.of("!EDGE NAME [MAYBE]"), *(t for t in terms.of("[MAYBE] NAME") if not t.text.endswith("'s"))]
    owned = [term for owner, term in terms.runs("MAYBE|NAME MAYBE") if owner.text.endswith("'s")]
    mentions = [t for t in terms.of("MAYBE") if t not in owned and not (t in pieces and t.value.fit <= Fit.START)]
    subjects = [term for term in mentions if term not in terms.of("THAN [MAYBE]")]  # the first side of a comparison
    best = max(subjects or mentions, key=lambda t: (t.value.score, t in terms.of("LINK|DOES [MAYBE]")), default=None)
    meant = [term for term in mentions if term is best or term.value.score >= _SURE]
    while meant:
        Terms(meant).retag("MAYBE", "COMPANY")
        meant = [t for at, least in _PLACES.items() for t in terms.of(at) if t in mentions and t.value.score >= least]
    terms[:] = [term.value.otherwise if term.sense == "MAYBE" else term for term in terms]
    found = {term: term.value for term in terms.of("COMPANY")}
    for term, mention in found.items():
        others = {profile for each in found.values() if each is not mention for profile in each.candidates}
        term.value = _choose(term.text.removesuffix("'s"), mention, others)
    for name, ticker in terms.runs("[COMPANY] OPEN [COMPANY]"):  # "Vertex (VRTX)" is not Vertex Inc
        if set(words(name.text.removesuffix("'s"))) <= set(words(ticker.value.name)):
            name.value = ticker.value


def _keys(profile: Profile) -> Iterator[tuple[str, Fit]]:
    own = words(profile.name)
    yield from ((ticker.replace("-", ""), Fit.TICKER) for ticker in (*profile.tickers, f"CIK{profile.cik}"))
    yield from ((key, Fit.START) for key in accumulate(own[:-1]))
    yield from ((word[:-2], Fit.START) for word in own[:1] if word[_SHORT_WORD + 1 :].endswith("co"))  # PepsiCo
    yield from ((word, Fit.INNER_WORD) for word in own[1:] if len(word) > _SHORT_WORD)
    # The SEC files some names surname first: LILLY ELI & CO.
    yield from ((key, Fit.WHOLE) for key in {"".join(own), family(profile.name), "".join(own[1:] + own[:1])})
    initials = [own[0][0] + own[1][0]] if len(own) == 2 and "&" in profile.name else []  # P&G
    yield from (("".join(words(name)), Fit.FORMER) for name in (*profile.former_names, *initials))


def _longest(tokens: Sequence[Token], pointed: bool, directory: Directory) -> tuple[int, list[tuple[Fit, Profile]]]:
    """How many of the tokens name a company, and which companies they fit."""
    key, count, names, first = "", 1, [], tokens[0].text
    if first.startswith("CIK") and (cik := cik_in(first)):
        return 1, directory.get(f"CIK{cik}", [(Fit.TICKER, Profile(cik, first))])
    for at, token in enumerate(tokens[:_LONGEST_NAME], 1):
        key += (piece := "".join(all_words(token.text)))
        # The possessive may be part of the name (Macy's), or be written without its apostrophe (Apples).
        spellings = [f"{key}s"] * token.possessive + [key, key.removesuffix("s")]
        if piece and (found := next(filter(None, map(directory.get, spellings)), None)):
            count, names = at, found
        if token.possessive or not (piece or (key and token.text.lower() in ("&", "and", ",", "/"))):
            break
    in_capitals = first.isupper() and count == 1 and not _is_legal_form(tokens[1:])
    if pointed or not names or (in_capitals and all(profile.cik for _, profile in names)):
        # A few capitals are initials, and no piece of a name.
        names = [each for each in names if not pointed and (each[0] > Fit.START or len(first) >= _SHORT_WORD)]
        return 1, directory.get(first.upper().replace("-", ""), names)
    return count, names


def _choose(written: str, mention: Mention, confirmed: set[Profile]) -> Company:
    """The one company that is meant. Those that other mentions point to are `confirmed`, and win a tie."""
    # The user's own company wins if its whole name is written. If a filer has that name too, the source refuses it.
    own, filers = [p for p in mention.candidates if not p.cik], [p for p in mention.candidates if p.cik]
    candidates = by_whole_name(written, own, lambda profile: profile.name) or filers or own
    common = mention.fit <= Fit.START and len(candidates) > _MOST_NAMESAKES
    for preferred in (confirmed.__contains__, lambda p: p.has_facts and not common, lambda p: p.tickers):
        candidates = list(filter(preferred, candidates)) or candidates
    companies, ticker = [p.company if p.cik else Company(p.name) for p in candidates], ticker_key(written)
    if len(companies) > 1:
        shown = "; ".join(f"{each}, {each.key}" if each.cik else each.name for each in companies[:CANDIDATES_SHOWN])
        raise AmbiguousCompanyError(f'"{written}" could be {shown}. Which do you mean?', companies)
    return replace(companies[0], ticker=ticker) if ticker in candidates[0].tickers else companies[0]


def _is_legal_form(tokens: Sequence[Token]) -> bool:
    """The word "companies" is left alone: "five companies" is a count, though some names start with Five."""
    word = next((token.text for token in tokens[:2] if token.text not in (",", "&")), "")
    return bool(all_words(word)) and family(f"x {word}") == "x" and word not in ("new", "old", "New", "companies")
