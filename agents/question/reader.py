"""The grammar of a question. `read` gives its `Meaning`.

    question   = [asking] measures [movement] [comparison]         with companies and periods anywhere among them
    asking     = WHAT | WHICH | HOW_MUCH | DOES                    a question that opens with DOES asks yes or no
    measures   = (measure {QUALIFIER} | SUBJECT) {AND measures}    see formulas.py for `measure`
    movement   = GROWTH | CAGR | CHANGE | RISE | FALL | IMPROVE | WORSEN
    comparison = degree NUMBER | POSITIVE | NEGATIVE               a threshold; see comparisons.py
               | degree                                            a ranking, a contest, or after HOW_MUCH a difference
               | DIFFERENCE | SUM | AVERAGE | RATIO                a combination, across companies or over time
    degree     = MORE | LESS | MOST | LEAST | FASTER | SLOWER | BETTER | WORSE

Verbs such as "cover", "double" and "slow" are first put in these terms; see qualifiers.py.

English moves these parts about freely, so each rule takes its terms from wherever they stand. A term that no rule takes
is left out, unless it only joins others. That is how a word that may change the meaning is never lost.
"""

import re
from collections.abc import Sequence
from datetime import date

from msgspec.structs import replace

from ...book.book import Book
from ...engine.core.actions import Action
from ...engine.core.units import Unit
from ...engine.language.syntax import call
from .clause import ASKING, Clause
from .companies import directory_of
from .comparisons import comparison_in, polarity
from .definitions import Glossary
from .formulas import with_built_measures
from .instructions import take_definitions, take_style
from .meaning import ANYONE, Contest, Meaning, OpenField, Ranking
from .measures import Measure, lowered, vocabulary_of
from .periods import Timeframe, together
from .qualifiers import with_qualifiers, with_segments, with_subjects, with_verbs
from .terms import read_terms
from .tokens import COUNTS, DEGREES, LINKS, MOVEMENTS, Lexeme, Sense, having, lacking, phrase, sense_at, tidy

YEARS_SEARCHED = 10  # for a best or worst year, if none are named
_FEWEST_SHOWN, _MOST_SHOWN = 5, 25  # companies in a ranking that names none
_EXTREMES = (Sense.MOST, Sense.LEAST, Sense.BETTER, Sense.WORSE, Sense.FASTER, Sense.SLOWER)
_WHO = ("who", "whos", "who's")
_INDUSTRIES = ("bank", "insurer", "reit", "utility")
_BEST_YEAR = re.compile(r"^what\b.*\b(?:(?:best|worst|strongest|weakest) year(?![ -]o(?:n|ver)[ -]year)|peak)\b", re.I)
_POINTS_BACK = re.compile(r"\b(?:of|among|between) (?:them|these|those|the two|the three|my|our)\b", re.I)


def read(question: str, book: Book, today: date | None = None, *, open_field: bool = False) -> Meaning:
    """Raises a `RequestError` only for an ambiguous name, an impossible period or an unreadable definition.

    With `open_field`, a ranking that names no company is of all that are stored, and its one side is `ANYONE`'s.
    """
    vocabulary, today = vocabulary_of(book.catalogue), today or date.today()
    text, style = take_style(tidy(question))
    text, definitions = take_definitions(text)
    lexicon = Glossary(text, vocabulary, today).learn(definitions)
    text, written, remarks = read_terms(text, lexicon, vocabulary, directory_of(book.workspace), today)
    written, open_ended = _with_years_to_choose_from(written, text)
    opener, field = _opener(written), None
    remarks += ["no years were named, so the last ten were searched"] * open_ended
    # "What" and "did" ask for a particular figure. "How", or no such word, may only raise a subject.
    pointed = bool(opener and opener.text.lower() != "how")
    terms, negated = with_qualifiers(written, vocabulary)
    terms = with_verbs(with_built_measures(with_segments(terms), vocabulary, text), opener)
    if open_field and _names_no_rivals(terms, text):
        terms, field = _with_open_field(terms)
    discussion = not pointed and bool(having(terms, Sense.UNKNOWN, Sense.SUBJECT, Sense.MARGIN))
    clause = Clause(with_subjects(terms, vocabulary, remarks, opener if pointed else None), opener, negated=negated)
    _read_time(clause, pointed=pointed, in_money=style.scale is not None)
    comparison = comparison_in(clause)
    total = "total" in text.lower() and (pointed or clause.has(Sense.OVER))
    if not comparison and (total or (pointed and clause.has(Sense.HOW_MUCH))):
        _add_up(clause)
    percent = any(not s.measure.is_amount or s.measure.over_time for s in clause.sides) and clause.take(Sense.PERCENT)
    if all(side.measure.is_amount for side in clause.sides):
        clause.take(Sense.IN_MONEY)
    among_years = (isinstance(comparison, Ranking | Contest) or clause.has(Sense.WHICH)) and len(clause.sides) == 1
    yearly, trend = clause.take(Sense.YEARLY, Sense.YEAR_ON_YEAR), clause.take(Sense.TREND)
    doubt = clause.doubt or _doubt(clause, pointed=pointed, compares=bool(comparison))
    if re.search(r"basis point|\bbps?\b", text, re.I):
        remarks.append("a change is shown in percentage points, each of a hundred basis points")
    return Meaning(
        terms=tuple(written),
        companies=tuple({term.value.key: term.value for term in having(terms, Sense.COMPANY)}.values()),
        when=together([term.value for term in having(terms, Sense.PERIOD)]),
        sides=tuple(clause.sides),
        comparison=comparison,
        direction=-1 if clause.negated else clause.direction,
        field=field,
        open_ended=open_ended,
        of_losses=clause.of_losses,
        yearly=bool(yearly) or among_years,
        discussion=not comparison and (bool(trend) or discussion),
        style=replace(style, percent=bool(percent)),
        remarks=tuple(remarks),
        strangers=tuple(dict.fromkeys(term.text for term in having(terms, Sense.STRANGER))),
        left_out=tuple(dict.fromkeys(term.text for term in clause.unread)),
        doubt=doubt,
    )


def _opener(terms: Sequence[Lexeme]) -> Lexeme | None:
    """The word that makes it a question. "Was" does so only if it comes before what it is about."""
    for at, term in enumerate(terms):
        leads = sense_at(terms, at - 1) in (Sense.COMMA, Sense.STOP) or not lacking(terms[:at], *LINKS, Sense.PERIOD)
        if term.sense in ASKING or (term.sense is Sense.DOES and leads) or term.text.lower().startswith("how many"):
            return term
    return None


def _with_years_to_choose_from(terms: list[Lexeme], text: str) -> tuple[list[Lexeme], bool]:
    """To ask when it peaked is to ask which year. The flag says that the years had to be supplied."""
    asking = [t for t in having(terms, Sense.WHEN, Sense.WHICH) if t.sense is Sense.WHEN or "year" in t.text.lower()]
    if (
        not (asking or _BEST_YEAR.search(text))
        or len(having(terms, Sense.COMPANY)) != 1
        or not having(terms, *_EXTREMES)
    ):
        return terms, False
    terms = [replace(term, sense=Sense.WHICH) if term in asking else term for term in terms]
    if having(terms, Sense.PERIOD):
        return terms, False
    end = terms[-1].end
    return [*terms, Lexeme(Sense.PERIOD, end, end, "recent years", Timeframe(count=YEARS_SEARCHED))], True


def _names_no_rivals(terms: Sequence[Lexeme], text: str) -> bool:
    asks_who = any("year" not in term.text.lower() for term in having(terms, Sense.WHICH))
    of_companies = asks_who or re.search(r"\b(?:compan(?:y|ies)|banks|insurers|reits|utilities)\b", text, re.I)
    ranks = having(terms, *_EXTREMES, Sense.RANK)
    return bool(of_companies and ranks and not having(terms, Sense.COMPANY) and not _POINTS_BACK.search(text))


def _with_open_field(terms: Sequence[Lexeme]) -> tuple[list[Lexeme], OpenField]:
    """Takes the count and the industry of "the 5 banks with the most deposits"."""
    kept, shown, industry = [Lexeme(Sense.COMPANY, 0, 0, ANYONE.name, ANYONE)], _FEWEST_SHOWN, None
    for term in terms:
        count = int(term.text) if term.text.isdecimal() else COUNTS.get(term.text.lower(), 0)
        if 0 < count <= _MOST_SHOWN:
            shown = max(count, 2)
        elif not industry and (word := " ".join(phrase(term.text))) in _INDUSTRIES:
            industry = word
        else:
            kept.append(term)
    return kept, OpenField(shown, industry)


def _read_time(clause: Clause, *, pointed: bool, in_money: bool) -> None:
    """Growth, change and direction, and the start of a period."""
    if all(side.measure.fits("BALANCE") for side in clause.sides) and clause.take(Sense.OPENING):
        for at, side in enumerate(clause.sides):
            expression, title = call("opening", side.measure.expression), f"Opening {lowered(side.measure.title)}"
            clause.sides[at] = replace(side, measure=Measure(expression, title, side.measure.unit))
    if grown := [side.measure for side in clause.sides if side.measure.over_time]:
        clause.apply(grown[0].over_time, grown)
    for term in clause.take(Sense.CAGR) + clause.take(Sense.GROWTH):
        clause.apply(term.sense, _near(clause, term))
    clause.unread = [term for term in clause.unread if not _arrives(clause, term)]
    verbs, judged = having(clause.unread, *MOVEMENTS), (Sense.IMPROVE, Sense.WORSEN)
    if not verbs and clause.has(Sense.YEAR_ON_YEAR, Sense.FASTER, Sense.SLOWER):
        clause.apply(Sense.GROWTH)
    ways = {MOVEMENTS[verb.sense] * (polarity(clause) if verb.sense in judged else 1) for verb in verbs}
    sized = clause.has(*DEGREES, Sense.NUMBER, Sense.PERCENT, Sense.TO)  # "fell to a loss" names a level
    if verbs and clause.negated and len(clause.sides) == 1 and not sized:
        # A loss that narrows is an income that rises.
        ways = {MOVEMENTS[verb.sense] * (1 if verb.sense in judged else -1) for verb in verbs}
        clause.negated, clause.of_losses, in_money = False, True, True
    if not verbs or clause.negated or (clause.has(*judged) and not polarity(clause)):
        return
    clause.take(*MOVEMENTS, Sense.POINTS)
    clause.direction = sum(ways)  # "did it rise or fall" has none
    units = {term.value.unit for term in having(clause.terms, Sense.NUMBER)}
    in_money |= clause.has(Sense.IN_MONEY) or bool(units - {"percent"})
    in_percent = not in_money and (clause.has(Sense.GROW, Sense.PERCENT, Sense.YEAR_ON_YEAR) or bool(units))
    # Only a pointed question about growth that "fell" is taken to ask for a change in the rate itself.
    if not any(side.measure.over_time for side in clause.sides) or (pointed and not clause.has(Sense.GROW)):
        clause.apply(Sense.CHANGE, () if pointed else _near(clause, verbs[0]))
    if in_percent:
        clause.turn(Sense.CHANGE, Sense.GROWTH)


def _arrives(clause: Clause, verb: Lexeme) -> bool:
    """Whether a movement names the level reached, as "fell to" and "rose above $5 billion" do, and not its own size."""
    following = clause.terms[clause.terms.index(verb) + 1 :][:2]
    if not MOVEMENTS.get(verb.sense) or not following:
        return False
    if following[0].sense is Sense.TO:
        return not having(following, Sense.COMPANY, Sense.MEASURE, Sense.PERIOD)
    in_percent = any(each.value.unit == "percent" for each in having(following, Sense.NUMBER))
    a_rate = in_percent and all(side.measure.is_amount and not side.measure.over_time for side in clause.sides)
    # In "was the revenue increase above $5 billion" the word is a noun.
    is_noun = clause.opener and clause.opener.text.lower() in ("is", "was") and not verb.text.endswith("ing")
    return following[0].text.lower() in ("above", "below", "under") and not (a_rate or is_noun)


def _add_up(clause: Clause) -> None:
    """How much was spent over three years is their sum, unless each year is asked for."""
    plain = not having(clause.unread, Sense.YEARLY, Sense.TREND) and not clause.has(Sense.VERSUS, Sense.QUARTERLY)
    flows = all(s.measure.unit is Unit.MONEY and s.measure.fits("FLOW") and s.measure.metric for s in clause.sides)
    if plain and flows and all(side.when.spanning or side.when.count > 1 for side in clause.sides):
        clause.apply(Sense.SUM)


def _near(clause: Clause, term: Lexeme) -> list[Measure]:
    terms = lacking(clause.terms, *LINKS, Sense.COMPANY, Sense.PERIOD, Sense.PERCENT)
    at = terms.index(term)
    return [each.value for each in having(terms[max(at - 1, 0) : at + 2], Sense.MEASURE)]


def _doubt(clause: Clause, *, pointed: bool, compares: bool) -> str | None:
    # "Who" is answered by choosing a company. With no choice to make it asks for a person, as "who is the CFO" does.
    if any(map(clause.says, _WHO)) and not (compares or clause.has(*DEGREES)):
        return "the question asks who, and compares no companies; only figures are known, not people"
    supposed = any(term.value.unit == "percent" for term in having(clause.unread, Sense.NUMBER))
    if supposed and clause.direction and not clause.yes_or_no and not clause.has(*DEGREES):
        return f"the question supposes a change; {Action.USE_WHAT_IF()}"
    # A word that touches a measure may make it another: "adjusted EBITDA", "revenue in euros", "sales tax".
    passing = (*LINKS, Sense.COMPANY, Sense.PERIOD)
    words = lacking(clause.unread, *DEGREES, *MOVEMENTS, Sense.NUMBER)
    narrowed = any(clause.beside(term, step, *passing) is Sense.MEASURE for term in words for step in (-1, 1))
    measures = list({term.start: term for term in having(clause.terms, Sense.MEASURE)}.values())
    compound = any(clause.beside(term, 1, Sense.LINK, Sense.FROM) is Sense.MEASURE for term in measures)
    if pointed and (narrowed or compound or having(words, Sense.QUALIFIER)):
        return f"no recipe or line item answers to these words together; {Action.LIST_RECIPES(what='what there is')}"
    return None
