"""Decides by rules which specialists a question needs. Companies, periods and measures are read as `ask` reads them."""

import re
from datetime import date

from ...book.book import Book
from ...engine.core.actions import Action
from ...engine.core.errors import RequestError
from ..question.companies import directory_of
from ..question.measures import vocabulary_of
from ..question.periods import named_periods
from ..question.reader import QuestionReading, read
from ..question.tokens import Role, values_of
from .contents import USUAL_YEARS, Agenda, Specialist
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
_BARE_RISK = cue(r"risk\w*")
_MARKET = cue(
    r"(?:stock|share) (?:prices?|performance|returns?)|price (?:performance|returns?|action|trend|moves?)|momentum|"
    r"(?:stock|shares?) (?:has |have |been )*"
    r"(?:done|doing|perform\w*|mov\w+|f[ae]ll\w*|ris(?:en?|ing)|rose|drop\w*|trad\w+)|"
    r"the price|market performance"
)
_WHOLE = cue(r"(?:full|complete|comprehensive) (?:\w+ )?(?:brief|review|picture|analysis)|deep dive|due diligence")
_STATEMENTS = cue(r"fundamentals?|financials|financial (?:performance|results)|peers?|competitors")

_CASH_FLOWING = re.compile(r"cash[ -](?:flow|generat|burn)", re.IGNORECASE)  # these do not ask for the cash balance
_END_OF_CLAUSE = re.compile(r"[;?]|\. |, and |\band (?:how|what|assess|compare|show|review)\b|$")
_SHARES = cue(r"stock|shares")
_PRICE_MEASURES = ("price", "price_return", "log_return", "annualized_volatility", "maximum_drawdown")
_FILLER = cue(
    r"what|which|how|why|is|are|was|were|do|does|did|has|have|there|the|a|an|any|of|on|in|into|to|for|about|and|or|"
    r"with|from|its?|their|my|our|me|find|show|list|search|summari[sz]e|assess|review|recent|latest|sa(?:ys?|id)|"
    r"according|imported|research|relevant|related|please|s"
)


def plan_by_rules(question: str, book: Book, today: date) -> Agenda:
    if ADVICE.search(question) or _FORECAST.search(question):
        return Agenda(decline=NO_ADVICE)
    directory, scholarly = directory_of(book.workspace), _PAPERS.search(question)
    papers_only = Agenda((Specialist.PAPERS,), subject=_subject(question))
    try:
        reading = read(question, vocabulary_of(book.catalogue), directory, today)
        dates = values_of(reading.parts, Role.PERIOD)
        periods = tuple(map(str, named_periods(dates)))[-MAX_YEARS:]
    except RequestError as error:
        return papers_only if scholarly else Agenda(decline=str(error))
    named = [part for part in reading.parts if part.role is Role.COMPANY]
    companies = tuple({part.value.key: part.value for part in named}.values())
    if not companies:
        about_papers = scholarly or _SUBJECT_ONLY.search(question)
        return papers_only if about_papers else Agenda(periods=periods, decline=NO_COMPANY)
    if len(companies) > MAX_COMPANIES:
        return Agenda(decline=f"a brief covers at most {MAX_COMPANIES} companies; use {Action.USE_TABLE()} or a screen")
    rest = question
    for part in named:
        rest = rest.replace(reading.written(part), "", 1)
    rest = " ".join(re.sub(r"['\u2019]s\b", "", rest).split())
    request = _without_searches(rest)
    topics = tuple(topic for topic, coverage in TOPICS.items() if coverage.cue.search(_DOCUMENTS.sub("", request)))
    measures = _measures(reading, request, book)
    counts = [each.count for each in dates if each.count]
    return Agenda(
        specialists=_specialists(rest, request, bool(topics or measures), several=len(companies) > 1),
        companies=companies,
        topics=topics or (() if measures else USUAL_TOPICS),
        measures=measures,
        periods=periods,
        years=min(max(2, *counts), MAX_YEARS) if counts else USUAL_YEARS,
        subject=_subject(rest.replace(request, "", 1) if request != rest else rest),
        readings=(*reading.remarks, *_unknown_names(reading)),
    )


def _without_searches(text: str) -> str:
    """The text less its first clause on papers or documents: "papers on volatility" asks for no volatility figure."""
    search = min(filter(None, (_PAPERS.search(text), _DOCUMENTS.search(text))), key=re.Match.start, default=None)
    if search is None:
        return text
    end = _END_OF_CLAUSE.search(text, search.end())
    return text[: search.start()] + text[end.start() if end else len(text) :]


def _specialists(text: str, request: str, figures: bool, *, several: bool) -> tuple[Specialist, ...]:
    whole = bool(_WHOLE.search(request))
    wanted = {
        Specialist.MARKET: whole or _MARKET.search(_RISK.sub("", request)),
        Specialist.RISK: whole or _RISK.search(request),
        Specialist.NEWS: whole or _NEWS.search(request),
        Specialist.PAPERS: _PAPERS.search(text),
        Specialist.DOCUMENTS: whole or _DOCUMENTS.search(text),
    }
    # Risk of no stated kind is both that of the balance sheet and that of the shares.
    if _BARE_RISK.search(request) and not figures and not wanted[Specialist.RISK]:
        wanted[Specialist.RISK], figures = True, not _SHARES.search(request)
    if _SHARES.search(request) and not figures and not any(wanted.values()):
        wanted[Specialist.MARKET] = True
    statements = whole or figures or _STATEMENTS.search(request) or not any(wanted.values())
    first = [Specialist.COMPARISON if several else Specialist.FUNDAMENTALS] if statements else []
    return (*first, *(specialist for specialist, cued in wanted.items() if cued))


def _measures(reading: QuestionReading, request: str, book: Book) -> tuple[str, ...]:
    """The measures that the request names, except those of share prices, which have their own specialists."""
    names = []
    for part in reading.parts:
        written = reading.written(part)
        if part.role is Role.MEASURE and written in request and not _MARKET.search(written):
            name = f"{part.value.name}_{'growth' if part.value.over_time is Role.GROWTH else 'cagr'}"
            names.append(name if part.value.over_time and name in book.catalogue.recipes else part.value.name)
    unasked = _PRICE_MEASURES if "cash" in _CASH_FLOWING.sub("", request).lower() else (*_PRICE_MEASURES, "cash")
    return tuple(name for name in dict.fromkeys(names) if name not in unasked)[:MAX_MEASURES]


def _unknown_names(reading: QuestionReading) -> list[str]:
    """A note for each capitalised word, after the first word, that nothing here recognises."""
    unknown = (reading.written(part) for part in reading.parts if part.role is Role.UNKNOWN and part.start)
    cues = (_FILLER, _PAPERS, _DOCUMENTS, _NEWS, _RISK, _BARE_RISK, _STATEMENTS, *(t.cue for t in TOPICS.values()))
    names = [word for word in unknown if word[0].isupper() and len(word) > 1 and not any(c.search(word) for c in cues)]
    return [f'"{name}" is no company or measure known here, so no figures cover it' for name in dict.fromkeys(names)]


def _subject(text: str) -> str:
    """The words to search for. "Risk factors" asks for documents, but is also what to look for in them."""
    text = _DOCUMENTS.sub(lambda match: match[0] if "risk" in match[0].lower() else " ", text)
    return " ".join(re.findall(r"[^\W_][\w&-]*", _FILLER.sub(" ", _PAPERS.sub(" ", text))))
