"""The grammar of a question. `read` gives its `Meaning`.

    question = [asking] measures [movement] [comparison]         with companies and periods anywhere among them
    asking   = WHAT | WHICH | HOW_MUCH | DOES                    a question that opens with DOES asks yes or no
    measures = (measure {QUALIFIER} | SUBJECT) {AND measures}    see formulas.py for `measure`
    movement = GROWTH | CAGR | CHANGE | RISE | FALL | IMPROVE | WORSEN | AVERAGE | SUM

comparisons.py lists the forms of a comparison. English moves these parts about freely, so each rule takes its terms
from wherever they stand. A term that no rule takes is left out, unless it only joins others. That is how a word that
may change the meaning is never lost.
"""

import re
from datetime import date

from msgspec.structs import replace

from ...book.book import Book
from ...book.companies import own
from ...engine.core.actions import Action
from ...engine.core.periods import Span
from .clause import Clause
from .companies import directory_of
from .comparisons import comparison_in
from .formulas import Formulas
from .instructions import learn, take_definitions, take_style
from .meaning import ANYONE, Meaning
from .measures import vocabulary_of
from .movement import read_movement, read_totals
from .patterns import NOTHING, Term, Terms
from .periods import COUNTS, Timeframe, together
from .qualifiers import apply_qualifiers, expand_subjects
from .terms import read_terms
from .words import phrase, tidy

YEARS_SEARCHED = 10  # for a best or worst year, if none are named
_USUALLY_SHOWN = 5  # companies in a ranking that names none
_LEADERS = COUNTS | {str(count): count for count in range(26)}
# "Which of them" and "its highest" are about companies that were named before. "Who grew its sales most" is not.
_POINTS_BACK = re.compile(
    r"(?i)\b(?:them|these|those|(?:of|among|between) the (?:two|three)|my|our)\b|^(?!.*\bwh[io]).*\b(?:its|their)\b"
)
_UNDERSTOOD = "MENTION|STRANGER|WHAT|HOW_MUCH|DOES|COMPARE|PREPOSITION|JOINER|OPEN|CLOSE|STOP"  # with no rule


def read(question: str, book: Book, today: date | None = None, *, open_field: bool = False) -> Meaning:
    """Raises a `RequestError` only for an ambiguous name, an impossible period or an unreadable definition.

    With `open_field`, a ranking that names no company is of all that are stored, and its one side is `ANYONE`'s.
    """
    vocabulary, today = vocabulary_of(book.catalogue), today or date.today()
    directory = directory_of(tuple(book.workspace.edgar.names()), tuple(own(book.workspace)))
    text, style = take_style(tidy(question))
    text, definitions = take_definitions(text)
    terms, remarks = read_terms(text, learn(definitions, text, vocabulary, today), directory, today)
    # "Was" makes a question only if it comes before what it is about.
    verbs = terms.of("COMMA|STOP [DOES]") + terms.of("EDGE [DOES]", "PREPOSITION|PERIOD")
    opener = min(terms.of("ASKING|WHEN|many") + verbs, key=lambda term: term.start, default=NOTHING)
    clause = Clause(written=Terms(map(replace, terms)), terms=terms, opener=opener, style=style, remarks=remarks)
    apply_qualifiers(terms, vocabulary)
    Formulas(terms, vocabulary).build()
    if terms.of("WHICH|WHEN").of("year|years|when") or clause.has("WHAT DOES COMPANY peak"):
        _read_open_years(clause)
    elif open_field and not clause.has("COMPANY") and not _POINTS_BACK.search(text):
        _read_open_field(clause)
    clause.discussion = not clause.pointed and clause.has("UNKNOWN|SUBJECT|MARGIN")
    remarks += expand_subjects(terms, vocabulary, opener if clause.pointed else NOTHING)
    clause.companies = tuple({each.key: each for each in terms.values("COMPANY")}.values())
    clause.when = together(terms.values("PERIOD"))
    clause.bind()
    read_movement(clause)
    says_total = "total" in text.lower() and (opener.is_("WHAT") or clause.has("OVER"))
    read_totals(clause, in_all=says_total or opener.is_("HOW_MUCH"))
    _read_presentation(clause)
    clause.comparison = comparison_in(clause)
    if clause.comparison and clause.comparison.kind in ("rank", "matchup", "which") and len(clause.sides) == 1:
        clause.yearly = clause.yearly or not clause.leaders  # the years themselves are the rivals
    clause.discussion = (bool(terms.take("TREND")) or clause.discussion) and not clause.comparison
    unread = terms.unread(f"!{_UNDERSTOOD}")
    clause.left_out = tuple(dict.fromkeys(term.text for term in unread.of("!WHICH") or unread))
    clause.strangers = tuple(dict.fromkeys(term.text.removesuffix("'s") for term in terms.of("STRANGER")))
    clause.doubt = clause.doubt or _doubt(clause)
    return clause


def _read_open_years(clause: Clause) -> None:
    if len(clause.terms.of("COMPANY")) == 1 and clause.has("DEGREE") and not clause.has("PERIOD|NUMBER"):
        end, clause.open_ended = clause.terms[-1].end, True
        clause.terms.append(Term("PERIOD", end, end, "recent years", Timeframe(count=YEARS_SEARCHED)))
        clause.remarks.append("no years were named, so the last ten were searched")


def _read_open_field(clause: Clause) -> None:
    """Takes the count and the industry of "the 5 banks with the most deposits"."""
    counts = [term for term in clause.terms.of("NUMBER|UNKNOWN") if _LEADERS.get(term.text.lower())]
    clause.leaders = max(_LEADERS[counts[0].text.lower()], 2) if counts else _USUALLY_SHOWN
    industries = clause.terms.of("INDUSTRY")[:1]
    clause.industry = phrase(industries[0].text)[0] if industries else None
    clause.terms.drop(*counts[:1], *industries)
    clause.terms.insert(0, Term("COMPANY", 0, 0, ANYONE.name, ANYONE))


def _read_presentation(clause: Clause) -> None:
    """Takes the words that ask for percentages or for each year, and those that say what the measures already do."""
    terms, are, measures = clause.terms, clause.measures_are, [side.measure for side in clause.sides]
    shown_in_percent = "PERCENT GROWTH CAGR" if clause.has("DEGREE") else "RATIO GROWTH CAGR"
    if any(each.fits(shown_in_percent) for each in measures) and terms.take("PERCENT"):
        clause.style = replace(clause.style, percent=True)
    if not are("LEVEL") or all(each.span is Span.YEAR for each in clause.when.periods):
        # One period can be "annual", but cannot show what held "every year".
        said = terms.take("YEARLY|YEAR_ON_YEAR") if clause.has_years else terms.take("ANNUAL|YEAR_ON_YEAR")
        # "Has it fallen for three years" and "were there any falls" are about each of the years.
        counted = clause.when.count and (clause.has("for PERIOD") or clause.has("consecutive"))
        implied = clause.opener.is_("DOES") and (counted or (clause.has("any") and len(measures) == 1))
        clause.yearly = bool(said or implied)
    if are("MONEY") and not clause.has("IN_MONEY"):  # "how many acquisitions" asks for a count
        terms.retag("[many] MEASURE", "WORD")
    redundant = {
        "-|/": True,  # a dash or a slash that built no measure is punctuation
        "IN_MONEY": are("AMOUNT"),
        "DURATION": are("DAYS"),
        "POINTS": are("PERCENT") and clause.has("DEGREE|DIFFERENCE"),
        "HOW_MANY_TIMES": are("*coverage *_turnover", "LEVEL") and not clause.has("DEGREE|NUMBER"),
        "PACE": are("DAYS *_turnover GROWTH CAGR"),
        "SUM": are("GROWTH CHANGE") and len(measures) == 1,
        "QUARTERLY": {each.span for each in clause.when.periods} == {Span.QUARTER},
        "total": are("FLOW") and len(measures) == 1,
    }
    terms.take("|".join(sense for sense, holds in redundant.items() if holds))
    if any(re.search(r"(?i)basis|bp", term.text) for term in terms.of("POINTS|NUMBER")):
        clause.remarks.append("a change is shown in percentage points, each of a hundred basis points")


def _doubt(clause: Clause) -> str | None:
    terms, has = clause.terms, clause.has
    if clause.direction and terms.unread("NUMBER") and clause.opener.is_("!DOES") and not has("DEGREE"):
        return f"the question supposes a change; {Action.USE_WHAT_IF()}"
    # A word that touches a measure may make it another: "adjusted EBITDA", "revenue in euros", "sales tax".
    words, passing = terms.unread(f"!{_UNDERSTOOD}|ASKING|DEGREE|MOVEMENT|NUMBER"), "PREPOSITION|COMPANY|PERIOD"
    touching = {*terms.of("[!EDGE] MEASURE", passing), *terms.of("MEASURE [!EDGE]", passing)}
    compound = any(a.start != b.start for a, b in terms.runs("MEASURE MEASURE", "LINK|FROM|COMPANY"))
    if clause.pointed and (compound or words.of("QUALIFIER") or touching.intersection(words)):
        return f"no recipe or line item answers to these words together; {Action.LIST_RECIPES(what='what there is')}"
    # "Did it make a profit or a loss" is answered by the figure. "Who is the CFO" is not.
    described = has("or|COMPARE") or (clause.sides[1:] and clause.written.of("SUBJECT"))
    if clause.opener.is_("DOES|WHICH") and not (clause.comparison or described or has("DEGREE|NUMBER|UNKNOWN")):
        return "the question asks whether or which, but sets no test; say what should be above or below what"
    return None
