"""The specialists that read other people's words: news, papers and imported documents. They only ever quote.

Each returns whether a search came back empty, which a wider one might mend.
"""

import textwrap
from collections import Counter
from datetime import date
from typing import Any

from ....engine.core.actions import Action
from ....engine.core.company import Company
from ....engine.core.periods import parse_period
from ....sources.documents.quoting import best_excerpt
from ..contents import BriefSection, Exhibit, Link
from ..dossier import Dossier, claim, filer, handle, short_name

HEADLINES_SHOWN = 5
PASSAGES_SHOWN = 3
NEWS_DAYS, WIDER_NEWS_DAYS = 28, 180
_LONGEST_QUOTE = 400
_USUAL_SUBJECT = "results risks outlook liquidity"


def news(dossier: Dossier, company: Company, wider: bool) -> bool:
    days = WIDER_NEWS_DAYS if wider else NEWS_DAYS
    request = {"company": filer(company), "days": days, "as_of": str(dossier.today), "fallback": dossier.fallback}
    found, name = dossier.call("company_news", request), short_name(company)
    if not (headlines := found["headlines"]):
        if wider:
            dossier.lacks(f"News of {name}", f"nothing in {days} days ({'; '.join(found['passed_over'])})")
        return True
    tones = Counter(each["tone"] for each in headlines)
    counts = f"{tones['positive']} positive, {tones['negative']} negative and {tones['neutral']} neutral"
    text = f"{len(headlines)} from {headlines[-1]['day']} to {headlines[0]['day']}: {counts}"
    tone = Exhibit(
        kind="tone",
        title="Tone of headlines, by a word list",
        text=text,
        source=found["provider"],
        company=name,
        dated=date.fromisoformat(headlines[0]["day"]),
        figures=({"name": "net_tone", "value": str(tones["positive"] - tones["negative"])},),
        fallback="; ".join(found["passed_over"]) or None,
    )
    dossier.summary.append(claim(f"Headlines about {name}, rated by a word list: {text}.", dossier.file(tone)))
    shown = [dossier.file(_headline(each, name, found["provider"])) for each in headlines[:HEADLINES_SHOWN]]
    dossier.sections.append(BriefSection(f"News of {name}", tuple(claim(each.text, each) for each in shown)))
    dossier.limits.append("Tone is a count of words on a list, not a reading. Headlines are quoted, not verified.")
    return False


def papers(dossier: Dossier, company: Company | None, wider: bool) -> bool:
    words = (dossier.agenda.subject or (company.name if company else "")).split()
    query = " ".join(sorted(words, key=len, reverse=True)[:2] if wider else words)
    until = dossier.as_of if dossier.as_of != "latest" else None
    if not (found := dossier.call("search_papers", {"query": query, "as_of": until})["papers"]):
        if wider:
            dossier.lacks("Papers", f'arXiv has none on "{query}"')
        return True
    shown = [dossier.file(_paper(each)) for each in found]
    dossier.sections.append(BriefSection("Papers", tuple(claim(each.text, each) for each in shown)))
    dossier.summary.append(claim(f"The closest paper on arXiv is “{shown[0].title}”.", shown[0]))
    dossier.limits.append(f'arXiv was searched for "{query}". Only abstracts were read; preprints may be unreviewed.')
    return False


def documents(dossier: Dossier, company: Company, wider: bool) -> bool:
    query, name = dossier.agenda.subject or _USUAL_SUBJECT, short_name(company)
    year = parse_period(dossier.agenda.periods[-1]).year if dossier.agenda.periods and not wider else None
    found = dossier.call("search_documents", {"query": query, "company": handle(company), "year": year})["passages"]
    if dossier.as_of not in (None, "latest"):
        # Only a document's fiscal year is known, and one of the vantage's own year may have come out after it.
        found = [each for each in found if each["year"] and each["year"] < dossier.today.year]
        dossier.limits.append("Documents have no filing date here; those of earlier fiscal years were searched.")
    if not found:
        if year is None:
            dossier.lacks(f"Documents of {name}", f"no imported passage bears on this; {Action.IMPORT_REPORTS()}")
        return year is not None
    shown = [dossier.file(_passage(each, name, query)) for each in found[:PASSAGES_SHOWN]]
    claims = [claim(f"{each.title}: “{each.text}”", each) for each in shown]
    dossier.summary.append(claims[0])
    dossier.sections.append(BriefSection(f"More from the documents of {name}", tuple(claims[1:])))
    return False


def _headline(found: dict[str, Any], company: str, provider: str) -> Exhibit:
    return Exhibit(
        kind="headline",
        title=found["title"],
        text=f"{found['day']}, {found['publisher']}: “{found['title']}” ({found['tone']})",
        source=provider,
        company=company,
        dated=date.fromisoformat(found["day"]),
        links=(Link(found["publisher"], found["url"]),),
    )


def _paper(found: dict[str, Any]) -> Exhibit:
    authors = ", ".join(found["authors"][:2]) + (" and others" if len(found["authors"]) > 2 else "")
    return Exhibit(
        kind="paper",
        title=found["title"],
        text=f"{found['title']} ({authors}, {found['day']}): “{_shortened(found['abstract'])}”",
        source="arXiv",
        dated=date.fromisoformat(found["day"]),
        links=(Link("abstract", found["url"]),),
    )


def _passage(found: dict[str, Any], company: str, query: str) -> Exhibit:
    return Exhibit(
        kind="passage",
        title=f"{found['title']}, page {found['page']}",
        text=_shortened(best_excerpt(found["text"], query)),
        source=f"imported passage {found['id']}",
        company=company,
        dated=date(found["year"], 12, 31) if found["year"] else None,
    )


def _shortened(text: str) -> str:
    return textwrap.shorten(text, _LONGEST_QUOTE, placeholder=" …")
