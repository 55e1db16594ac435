"""Finds the companies in a question, by name or ticker, and tells them from words that only look like one."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from enum import IntEnum
from itertools import accumulate
from weakref import WeakKeyDictionary

from msgspec import Struct

from ...book.companies import own as own_companies
from ...book.workspace import Workspace
from ...engine.core.company import Company
from ...engine.core.errors import AmbiguousCompanyError
from ...sources.companies import sample_companies
from ...sources.companies.index import Profile
from ...sources.companies.match import by_whole_name
from ...sources.companies.names import all_words, family, ticker_key, words
from ...sources.edgar.edgar import CANDIDATES_SHOWN, Edgar
from .tokens import ROLES, PhrasePart, Role, Token, is_short_form

# The weight of a mention: how likely it is to be a company, and not jargon or an ordinary word.
NO_SIGN, POSSIBLE, LIKELY, SURE = range(4)
_LONGEST_NAME = 9  # tokens
_SHORT_WORD = 4  # letters; so short a word is too common to stand for a longer name
_TICKER = re.compile(r"CIK ?([0-9]{1,10})\b|[A-Za-z]{1,5}(?:[.-][A-C]\b)?(?![\w&])")
_JOINED = re.compile(
    r"(?:\b(?:and|or|vs|versus|v|than|against|to|with|minus|less|by)\.?|[&/])\s+(?:the )?$|^\s*[,/]\s*$", re.I
)
_POINTED_AT = re.compile(r"(?:\$|\b(?:ticker|symbol|tkr|nyse|nasdaq)\W{1,3})$", re.I)
_INTRODUCED = re.compile(r"(?:\b(?:for|of|at|did|does)\s|[(,;]\s?)$", re.I)


class Fit(IntEnum):
    """How much of a company's name was written."""

    INNER_WORD = 0
    START = 1
    FORMER = 2
    WHOLE = 3


class Mention(Struct, frozen=True):
    start: int
    end: int
    candidates: tuple[Profile, ...]
    weight: int
    ticker: str | None = None


class Directory:
    def __init__(self, profiles: list[Profile]) -> None:
        self.profiles = profiles
        self.tickers: dict[str, list[Profile]] = defaultdict(list)
        self.names: dict[str, list[tuple[Fit, Profile]]] = defaultdict(list)
        for profile in profiles:
            for ticker in profile.tickers:
                self.tickers[ticker].append(profile)
            for key, fit in _keys(profile):
                self.names[key].append((fit, profile))


_directories: WeakKeyDictionary[Edgar, Directory] = WeakKeyDictionary()


def directory_of(workspace: Workspace) -> Directory:
    """The user's own companies have no CIK, so negative numbers tell them apart here."""
    edgar, own = workspace.edgar, enumerate(own_companies(workspace), 1)
    profiles = [*edgar.names(), *(Profile(-number, company.name, has_facts=True) for number, company in own)]
    if edgar not in _directories or _directories[edgar].profiles != profiles:
        _directories[edgar] = Directory(profiles)
    return _directories[edgar]


def find_companies(
    text: str, tokens: Sequence[Token], measures: Sequence[PhrasePart], directory: Directory
) -> tuple[list[PhrasePart], list[str]]:
    """A part for each mention, and a note for each ticker that a name overruled. An overruled part has no value."""
    mentions = _likely(text, list(_mentions(text, tokens, measures, directory)))
    names = [mention for mention in mentions if mention.ticker is None]
    held = {profile.cik for mention in mentions if mention.ticker for profile in mention.candidates}
    chosen = {mention: _choose(text, mention, held) for mention in names}
    parts, remarks = [], []
    for position, mention in enumerate(mentions):
        company = chosen.get(mention) or _choose(text, mention, {each.cik or 0 for each in chosen.values()})
        if mention.ticker and names and not _is_listed(text, mentions, position):
            if company.cik not in {each.cik for each in chosen.values()}:
                remarks.append(f"{mention.ticker} is another company's ticker, so the name was followed")
            company = None
        parts.append(PhrasePart(Role.COMPANY, mention.start, mention.end, company))
    return parts, remarks


def names_a_company(text: str, tokens: Sequence[Token], measures: Sequence[PhrasePart], directory: Directory) -> bool:
    """A name in lower case does not count, nor does one word that may be capitalised only to open the sentence."""
    for mention in _mentions(text, tokens, measures, directory):
        written = text[mention.start : mention.end]
        opens = mention.start == 0 and re.fullmatch("[A-Z][a-z]+", written)
        if mention.weight >= LIKELY and not written.islower() and not opens:
            return True
    return False


def _keys(profile: Profile) -> Iterator[tuple[str, Fit]]:
    own = words(profile.name)
    if _is_own(profile):  # only the whole name, as in `compute`, so that a piece of it cannot displace an SEC filer
        yield "".join(own), Fit.WHOLE
        return
    yield from ((key, Fit.START) for key in accumulate(own[:-1]))
    yield from ((word, Fit.INNER_WORD) for word in own[1:] if len(word) > _SHORT_WORD)
    # The SEC files some names surname first: LILLY ELI & CO.
    yield from ((key, Fit.WHOLE) for key in {"".join(own), family(profile.name), "".join(own[1:] + own[:1])})
    if len(own) == 2 and "&" in profile.name:
        yield own[0][0] + own[1][0], Fit.FORMER  # P&G
    yield from (("".join(words(name)), Fit.FORMER) for name in profile.former_names)


def _mentions(
    text: str, tokens: Sequence[Token], measures: Sequence[PhrasePart], directory: Directory
) -> Iterator[Mention]:
    reached = 0
    for at, token in enumerate(tokens):
        if token.start >= reached:
            name, ticker = _name_at(tokens, at, measures, directory), _ticker_at(text, token, measures, directory)
            if name and any(map(_is_own, name.candidates)) and not _POINTED_AT.search(text[: token.start]):
                ticker = None
            found = name if name and (not ticker or name.end > ticker.end or not token.text.isupper()) else ticker
            if found:
                reached = found.end
                yield found


def _name_at(tokens: Sequence[Token], at: int, measures: Sequence[PhrasePart], directory: Directory) -> Mention | None:
    key, best = "", None
    for end, token in enumerate(tokens[at : at + _LONGEST_NAME], at + 1):
        piece = "".join(all_words(token.text))
        if not piece and (not key or token.text.lower() not in ("&", "and", ",")):
            break
        key += piece
        fits = (token.possessive and directory.names.get(f"{key}s")) or directory.names.get(key)
        if piece and fits:
            best = end, fits
        if token.possessive:
            break
    if best is None:
        return None
    end, fits = best
    fit, own = max(fit for fit, _ in fits), tokens[at:end]
    while end < len(tokens) and not tokens[end - 1].possessive and _is_legal_form(tokens[end : end + 2]):
        end += 1
    weight = _weight_of_name(own, fit, measures, opens=at == 0, formal=end > at + len(own))
    following = tokens[end] if end < len(tokens) and not tokens[end - 1].possessive else None
    leading = tokens[at - 1] if at > 1 or (at and tokens[0].text.isupper()) else None
    beside = [each for each in (leading, following) if each and each.text[0].isupper() and not each.possessive]
    strange = [each for each in beside if not _is_known(each, measures) and each.text not in directory.tickers]
    if fit <= Fit.START and strange:
        return None  # a piece of some other name
    # A holding company's old and new CIK have much the same name, and either may have the facts.
    candidates = {each.cik: each for kind, each in fits if kind == fit or (kind >= Fit.FORMER and each.has_facts)}
    # A company whose name only starts with these words is a candidate too, if its ticker is also in the question.
    elsewhere = {token.text for token in tokens if token not in own}
    candidates |= {each.cik: each for _, each in fits if elsewhere.intersection(each.tickers)}
    if weight < SURE and len(candidates) > 1 and not any(_is_vouched_for(each, tokens) for each in candidates.values()):
        return None
    return Mention(own[0].start, tokens[end - 1].end, tuple(candidates.values()), weight) if weight else None


def _weight_of_name(
    own: Sequence[Token], fit: Fit, measures: Sequence[PhrasePart], *, opens: bool, formal: bool
) -> int:
    """`opens` means that the name begins the question, and `formal` that a legal form such as "Inc" follows it."""
    capitalised = all(not token.text.islower() for token in (own[0], own[-1]))
    if all(_is_known(token, measures) for token in own):
        in_measure = any(part.start <= own[0].start and own[-1].end <= part.end for part in measures)
        meant = capitalised and fit > Fit.INNER_WORD and not in_measure
        if meant and (formal or (len(own) > 1 and fit is Fit.WHOLE)):
            return SURE
        return POSSIBLE if meant and not opens else NO_SIGN
    if fit is Fit.INNER_WORD:
        return POSSIBLE if capitalised else NO_SIGN
    if formal or own[-1].possessive or (len(own) > 1 and (capitalised or fit is Fit.WHOLE)):
        return SURE
    if capitalised:
        return SURE if fit > Fit.START else LIKELY
    if fit is Fit.WHOLE:
        return LIKELY
    return POSSIBLE if len(own[0].text) > _SHORT_WORD else NO_SIGN


def _ticker_at(text: str, token: Token, measures: Sequence[PhrasePart], directory: Directory) -> Mention | None:
    match = _TICKER.match(text, token.start)
    if match is None:
        return None
    end, before, ticker = max(match.end(), token.end), text[: token.start], ticker_key(match[0])
    if match[1]:
        cik = int(match[1])
        known = [profile for profile in directory.profiles if profile.cik == cik]
        return Mention(token.start, end, tuple(known or [Profile(cik, match[0])]), SURE, match[0])
    holders = tuple(directory.tickers.get(ticker, ()))
    within = any(p.start <= token.start < p.end and (p.start, p.end) != (token.start, token.end) for p in measures)
    if not holders or within:
        return None
    # Nobody writes an ordinary word such as "cost" in capitals amid lower case, but they do write "EBIT".
    stands_out = len(ticker) > 3 and match[0].isupper() and not text.isupper()
    measure = any(part.start == token.start for part in measures)
    jargon = (_is_known(token, measures) and (measure or not stands_out)) or len(ticker) == 1
    if _POINTED_AT.search(before) and (match[0].isupper() or not jargon):
        weight = SURE
    elif not match[0].isupper():
        weight = NO_SIGN if jargon else POSSIBLE
    elif jargon:
        weight = LIKELY if token.possessive or _INTRODUCED.search(before) else POSSIBLE
    else:
        weight = SURE
    return Mention(token.start, end, holders, weight, ticker) if weight else None


def _likely(text: str, mentions: list[Mention]) -> list[Mention]:
    """Keeps the sure mentions or else the likeliest one, and any that repeat those or are listed beside them."""
    # In "Walmart's Mexico revenue" there is one company.
    mentions = [
        m for at, m in enumerate(mentions) if not (at and text[mentions[at - 1].start : m.start].endswith("'s "))
    ]
    mentions = [m for m in mentions if not _is_shorthand(text, m, mentions)]
    if not mentions:
        return []

    def rank(mention: Mention) -> tuple[bool, bool, int]:
        return mention.weight == SURE, _has_facts(mention), mention.weight

    best = max(mentions, key=rank)
    # Capitals such as AI or FDIC may be someone's ticker. Beside a company with facts, they need facts too.
    kept = [m for m in mentions if m is best or (m.weight == SURE and (rank(m) >= rank(best) or not m.ticker))]
    ciks = {profile.cik for mention in kept for profile in mention.candidates}

    def belongs(mention: Mention) -> bool:
        gaps = [_between(text, mention, other) for other in kept]
        likely, repeats = mention.weight >= LIKELY, any(profile.cik in ciks for profile in mention.candidates)
        if repeats and (likely or text[mention.start : mention.end].isupper()):
            return True
        listed = (re.search(r"\b(?:and|or|vs\.?|versus|than|to|with) $", gap) for gap in gaps)
        if likely and not mention.ticker and any(listed):
            return True
        if mention.weight == SURE and any(re.fullmatch(r"\W*\(", gap) for gap in gaps):
            return True
        credible = mention.weight >= best.weight or (_has_facts(mention) and (likely or mention.start < best.start))
        return credible and any(re.fullmatch(r",? (?:and|or|vs\.?|versus|&) |, ", gap) for gap in gaps)

    return [mention for mention in mentions if mention in kept or belongs(mention)]


def _has_facts(mention: Mention) -> bool:
    return any(profile.has_facts or profile.cik in sample_companies.CIKS for profile in mention.candidates)


def _between(text: str, one: Mention, other: Mention) -> str:
    return text[min(one.end, other.end) : max(one.start, other.start)]


def _is_shorthand(text: str, mention: Mention, mentions: Sequence[Mention]) -> bool:
    """Whether capitals that match a ticker are an abbreviation instead, given that another ticker is surely meant.

    They are if that ticker follows in brackets, as in "AMEX (AXP)". So are one or two capitals in mid-sentence that
    nothing introduces or compares, as in "the GM trend for AAPL".
    """
    others = [each for each in mentions if each.ticker and each.weight == SURE and each.ticker != mention.ticker]
    if not mention.ticker or not others:
        return False
    gaps = [_between(text, mention, each) for each in others]
    if any(gap == " (" and each.start > mention.start for gap, each in zip(gaps, others, strict=True)):
        return True
    introduced = any(len(each.ticker or "") > 2 and _INTRODUCED.search(text[: each.start]) for each in others)
    marked = mention.end - mention.start > 2 or not mention.start or _INTRODUCED.search(text[: mention.start])
    compared = _JOINED.search(text[: mention.start]) or any(_JOINED.search(gap) for gap in gaps)
    return introduced and not marked and not compared


def _is_listed(text: str, mentions: Sequence[Mention], position: int) -> bool:
    """Whether a ticker is one of several companies compared, rather than a label for one that is named."""
    for later in (position, position + 1):
        if 0 < later < len(mentions):
            gap = text[mentions[later - 1].end : mentions[later].start]
            closes = gap.strip() == "," and len(mentions) == 2
            if _JOINED.search(gap) and not closes and not gap.startswith(")"):
                return True
    return False


def _choose(text: str, mention: Mention, confirmed: set[int]) -> Company:
    """The one company that is meant. `confirmed` holds the CIKs that other mentions point to, which win a tie."""
    candidates = list(mention.candidates)
    # The user's own company wins if its whole name is written. If a filer has that name too, the source refuses it.
    if not any(profile.cik in confirmed for profile in candidates):
        written = re.sub(r"'s?$", "", text[mention.start : mention.end])
        own = [profile for profile in candidates if _is_own(profile)]
        filers = [profile for profile in candidates if not _is_own(profile)]
        candidates = by_whole_name(written, own, lambda profile: profile.name) or filers or own
    for preferred in (lambda p: p.cik in confirmed, lambda p: p.has_facts, lambda p: bool(p.tickers)):
        candidates = list(filter(preferred, candidates)) or candidates
    if len(candidates) > 1:
        companies = list(map(_company, candidates))
        shown = "; ".join(f"{each}, {each.key}" if each.cik else each.name for each in companies[:CANDIDATES_SHOWN])
        message = f'"{text[mention.start : mention.end]}" could be {shown}. Which do you mean?'
        raise AmbiguousCompanyError(message, companies)
    profile = candidates[0]
    if mention.ticker in profile.tickers:
        return Company(profile.name, mention.ticker, profile.cik)
    return _company(profile)


def _is_own(profile: Profile) -> bool:
    return profile.cik < 0


def _company(profile: Profile) -> Company:
    return Company(profile.name) if _is_own(profile) else profile.company


def _is_vouched_for(profile: Profile, tokens: Sequence[Token]) -> bool:
    return profile.has_facts or any(token.text in profile.tickers for token in tokens)


def _is_known(token: Token, measures: Sequence[PhrasePart]) -> bool:
    return (
        token.words in ROLES
        or is_short_form(token.text)
        or any(part.start <= token.start < part.end for part in measures)
    )


def _is_legal_form(tokens: Sequence[Token]) -> bool:
    first = tokens[-1] if tokens[0].text in (",", "&") else tokens[0]
    return bool(all_words(first.text)) and family(f"x {first.text}") == "x" and first.text.lower() not in ("new", "old")
