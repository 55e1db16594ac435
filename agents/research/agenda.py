"""Decides by rules which specialists a question needs. Companies, periods and measures are read as `ask` reads them."""

import re
from collections.abc import Iterable, Sequence
from datetime import date

from msgspec.structs import replace

from ...book.book import Book
from ...engine.core.actions import Action
from ...engine.core.errors import RequestError
from ..question.meaning import Meaning
from ..question.periods import in_time
from ..question.reader import read
from .contents import USUAL_YEARS, Agenda, BriefTopic, Specialist
from .topics import TOPICS, USUAL_TOPICS, cue

MAX_COMPANIES = 6
MAX_MEASURES = 12
MAX_YEARS = 10
NO_ADVICE = "a brief gives no investment advice or forecast; ask about the company's figures, prices or news instead"
NO_COMPANY = "no company that is known here was named; give its name or ticker"


ADVICE = cue(
    r"(?:should|shall|would|do) (?:i|we|you|one|investors?) (?:\w+ )?(?:buy|sell|hold|short|invest)|"
    r"(?:a|good|strong|better|best) (?:buy|sell|investment)(?![ -]?(?:back|grade))|worth (?:buying|investing)|"
    r"buy or sell|(?:to|stock to) buy(?! back)|price target|target price|recommend\w*|(?:under|over)valued|"
    r"(?:buy|sell|short) (?:\d+|some|the|its|my) (?:\w+ )?(?:shares|stock)"
)
_FORECAST = re.compile(r"^(?:please )?(?:predict|forecast)\b|^(?:(?:what|where|how \w+) )?will\b", re.IGNORECASE)
_PAPERS = cue(r"(?<!commercial )papers?|arxiv|academic|literature|preprints?|studies|research says?")
_SUBJECT_ONLY = cue(r"research (?:on|into|about)")  # means papers only where no company follows
_DOCUMENTS = cue(
    r"documents?|transcripts?|(?:earnings|conference) calls?|annual reports?|10-[kq]s?|risk factors?|md&a|"
    r"(?:management|ceo|cfo)(?:'s)? (?:sa(?:ys?|id)|comment\w*|discuss\w*|explain\w*|view)|disclos\w+|guidance"
)
_NEWS = cue(r"(?-i:news|News(?! Corp))|headlines?|sentiment|press|media coverage|in the media")
_RISK = cue(
    r"(?:(?:stock|share) )?(?:price )?(?:volatil\w+|swings?)|draw-?downs?|mdd|peak.to.trough|"
    r"(?:market|price|downside) risk"
)
_NAMED_RISK = cue(r"(?:balance[ -]sheet|credit|financial|default|liquidity|solvency|debt|leverage) risks?")
_BARE_RISK = cue(r"risk\w*")
_MARKET = cue(
    r"(?:stock|share) (?:prices?|performance|returns?)|price (?:performance|returns?|action|trend|moves?)|momentum|"
    r"(?:stock|shares?) (?:has |have |been )*"
    r"(?:done|doing|perform\w*|mov\w+|f[ae]ll\w*|ris(?:en?|ing)|rose|drop\w*|trad\w+)|"
    r"the price|market performance"
)
_SHARES = cue(r"stock|shares")
_WHOLE = cue(r"(?:full|complete|comprehensive) (?:\w+ )?(?:brief|review|picture|analysis)|deep dive|due diligence")
_STATEMENTS = cue(r"fundamentals?|financials|financial (?:performance|results)|peers?|competitors")
_CUES = (_PAPERS, _DOCUMENTS, _NEWS, _RISK, _NAMED_RISK, _BARE_RISK, _MARKET, _WHOLE, _STATEMENTS, _SHARES)

_CASH_FLOWING = re.compile(r"cash[ -](?:flow|generat|burn)", re.IGNORECASE)  # these do not ask for the cash balance
_END_OF_CLAUSE = re.compile(r"[;?]|\. |, and |\band (?:how|what|assess|compare|show|review)\b|$")
_PRICE_MEASURES = ("price", "price_return", "log_return", "annualized_volatility", "maximum_drawdown")
_FILLER = cue(
    r"what|which|how|why|is|are|was|were|do|does|did|has|have|there|the|a|an|any|of|on|in|into|to|for|about|and|or|"
    r"with|from|its?|their|my|our|me|find|show|list|search|summari[sz]e|assess|review|recent|latest|sa(?:ys?|id)|"
    r"according|imported|research|relevant|related|please|s|can|could|doing|brief|write|performance|health|strength|position"
)


def plan_by_rules(question: str, book: Book, today: date) -> Agenda:
    if ADVICE.search(question) or _FORECAST.search(question):
        return Agenda(decline=NO_ADVICE)
    scholarly = _PAPERS.search(question)
    papers_only = Agenda((Specialist.PAPERS,), subject=_subject(question))
    try:
        meaning = read(question, book, today)
    except RequestError as error:
        return papers_only if scholarly else Agenda(decline=str(error))
    companies, years = meaning.companies, meaning.when.count
    periods = tuple(map(str, sorted(meaning.when.periods, key=in_time)))[-MAX_YEARS:]
    if not companies:
        about_papers = scholarly or _SUBJECT_ONLY.search(question)
        return papers_only if about_papers else Agenda(periods=periods, decline=NO_COMPANY)
    if len(companies) > MAX_COMPANIES:
        return Agenda(decline=f"a brief covers at most {MAX_COMPANIES} companies; use {Action.USE_TABLE()} or a screen")
    rest = question
    for term in meaning.written.of("COMPANY"):
        rest = rest.replace(term.text, "", 1)
    rest = " ".join(re.sub(r"['\u2019]s\b", "", rest).split())
    request = _without_searches(rest)
    topics = tuple(topic for topic, coverage in TOPICS.items() if coverage.cue.search(_DOCUMENTS.sub("", request)))
    measures = _measures(meaning, request, book)
    # Risk of no stated kind is both that of the balance sheet and that of the shares.
    any_risk = bool(_BARE_RISK.search(_NAMED_RISK.sub("", _RISK.sub("", request))))
    if any_risk and not _SHARES.search(request):
        topics = tuple(dict.fromkeys((*topics, BriefTopic.BALANCE_SHEET)))
    return Agenda(
        specialists=_specialists(rest, request, bool(topics or measures), risk=any_risk, several=len(companies) > 1),
        companies=companies,
        topics=topics or (() if measures else USUAL_TOPICS),
        measures=measures[:MAX_MEASURES],
        periods=periods,
        years=min(max(2, years), MAX_YEARS) if years else USUAL_YEARS,
        subject=_subject(rest.replace(request, "", 1) if request != rest else rest),
        readings=tuple(_gaps(meaning, request, measures[MAX_MEASURES:])),
    )


def _without_searches(text: str) -> str:
    """The text less its first clause on papers or documents: "papers on volatility" asks for no volatility figure."""
    search = min(filter(None, (_PAPERS.search(text), _DOCUMENTS.search(text))), key=re.Match.start, default=None)
    if search is None:
        return text
    end = _END_OF_CLAUSE.search(text, search.end())
    return text[: search.start()] + text[end.start() if end else len(text) :]


def _specialists(text: str, request: str, figures: bool, *, risk: bool, several: bool) -> tuple[Specialist, ...]:
    whole = bool(_WHOLE.search(request))
    wanted = {
        Specialist.MARKET: whole or _MARKET.search(_RISK.sub("", request)),
        Specialist.RISK: whole or risk or _RISK.search(request),
        Specialist.NEWS: whole or _NEWS.search(request),
        Specialist.PAPERS: _PAPERS.search(text),
        Specialist.DOCUMENTS: whole or _DOCUMENTS.search(text),
    }
    if _SHARES.search(request) and not figures and not any(wanted.values()):
        wanted[Specialist.MARKET] = True
    statements = whole or figures or _STATEMENTS.search(request) or not any(wanted.values())
    first = [Specialist.COMPARISON if several else Specialist.FUNDAMENTALS] if statements else []
    return (*first, *(specialist for specialist, cued in wanted.items() if cued))


def _measures(meaning: Meaning, request: str, book: Book) -> tuple[str, ...]:
    """The measures that the request names, except those of share prices, which have their own specialists."""
    names = []
    for term in meaning.written.of("MEASURE"):
        if term.text in request and not _MARKET.search(term.text):
            moved = f"{term.value.name}_{term.value.over_time}"
            names.append(moved if moved in book.catalogue.recipes else term.value.name)
    unasked = _PRICE_MEASURES if "cash" in _CASH_FLOWING.sub("", request).lower() else (*_PRICE_MEASURES, "cash")
    return tuple(name for name in dict.fromkeys(names) if name not in unasked)


def _gaps(meaning: Meaning, request: str, surplus: Sequence[str]) -> list[str]:
    """What the brief leaves out: the words of the request that neither the grammar nor any cue took up."""
    for each in (*_CUES, *(topic.cue for topic in TOPICS.values()), _FILLER):
        request = each.sub(" ", request)

    def remaining(phrases: Iterable[str]) -> tuple[str, ...]:
        kept = (" ".join(word for word in each.split() if cue(re.escape(word)).search(request)) for each in phrases)
        return tuple(dict.fromkeys(filter(None, kept)))

    names = [each for each in meaning.strangers if remaining([each]) == (each,)]
    unknown = (term.text for term in meaning.written.of("UNKNOWN|CONDITION"))
    return replace(meaning, strangers=tuple(names), left_out=(*remaining(unknown), *surplus)).gaps


def _subject(text: str) -> str:
    """The words to search for. "Risk factors" asks for documents, but is also what to look for in them."""
    text = _DOCUMENTS.sub(lambda match: match[0] if "risk" in match[0].lower() else " ", text)
    return " ".join(re.findall(r"[^\W_][\w&-]*", _FILLER.sub(" ", _PAPERS.sub(" ", text))))
