"""The grammar of a question. `read` gives its `Meaning`.

    question   = [asking] measures [movement] [comparison]         with companies and periods anywhere among them
    asking     = WHAT | WHICH | HOW_MUCH | DOES                    a question that opens with DOES asks yes or no
    measures   = (measure {QUALIFIER} | SUBJECT) {AND measures}    see formulas.py for `measure`
    movement   = GROWTH | CAGR | CHANGE | RISE | FALL | IMPROVE | WORSEN
    comparison = degree NUMBER | POSITIVE | NEGATIVE               a threshold; see comparisons.py
               | degree                                            a ranking, a matchup, or after HOW_MUCH a difference
               | DIFFERENCE | SUM | AVERAGE | RATIO                a combination, across companies or over time
    degree     = MORE | LESS | MOST | LEAST | FASTER | SLOWER | BETTER | WORSE

Verbs such as "cover", "double" and "slow" are first put in these terms; see qualifiers.py. The rules are written in the
patterns of patterns.py.

English moves these parts about freely, so each rule takes its terms from wherever they stand. A term that no rule takes
is left out, unless it only joins others. That is how a word that may change the meaning is never lost.
"""

import re
from datetime import date

from msgspec.structs import replace

from ...book.book import Book
from ...engine.core.actions import Action
from ...engine.core.periods import Span
from ...engine.core.units import Unit
from ...engine.language.syntax import call
from .clause import Clause
from .companies import directory_of
from .comparisons import comparison_in
from .formulas import build_measures
from .instructions import learn, take_definitions, take_style
from .meaning import ANYONE, Matchup, Meaning, OpenField, Ranking
from .measures import Measure, lowered, vocabulary_of
from .patterns import NOTHING, Term, Terms
from .periods import COUNTS, Timeframe, together
from .qualifiers import apply_qualifiers, expand_subjects, reword_verbs
from .terms import read_terms
from .tokens import phrase, tidy

YEARS_SEARCHED = 10  # for a best or worst year, if none are named
_FEWEST_SHOWN, _MOST_SHOWN = 5, 25  # companies in a ranking that names none
_POINTS_BACK = re.compile(r"\b(?:of|among|between) (?:them|these|those|the two|the three|my|our)\b", re.I)
_OF_COMPANIES = re.compile(r"\b(?:compan(?:y|ies)|banks|insurers|reits|utilities)\b", re.I)
# These need no rule to take them.
_UNDERSTOOD = "MENTION|STRANGER|ASKING|DOES|COMPARE|PREPOSITION|JOINER|OPEN|CLOSE|STOP"


def read(question: str, book: Book, today: date | None = None, *, open_field: bool = False) -> Meaning:
    """Raises a `RequestError` only for an ambiguous name, an impossible period or an unreadable definition.

    With `open_field`, a ranking that names no company is of all that are stored, and its one side is `ANYONE`'s.
    """
    vocabulary, today = vocabulary_of(book.catalogue), today or date.today()
    text, style = take_style(tidy(question))
    text, definitions = take_definitions(text)
    lexicon = learn(definitions, text, vocabulary, today)
    terms, remarks = read_terms(text, lexicon, vocabulary, directory_of(book.workspace), today)
    clause = Clause(written=Terms(map(replace, terms)), terms=terms, opener=NOTHING, style=style, remarks=remarks)
    _read_opener(clause)
    # "What" and "did" ask for a particular figure. "How", or no such word, may only raise a subject.
    pointed = bool(clause.opener) and clause.opener.text.lower() != "how"
    clause.negated = apply_qualifiers(terms, vocabulary)
    build_measures(terms, vocabulary)
    terms.take("-|/")  # a dash or a slash that built no measure is punctuation
    reword_verbs(terms, clause.opener)
    if clause.negated or clause.has("MOVEMENT|NUMBER"):  # "how many times did it fall" asks for a count
        terms.retag("HOW_MANY_TIMES", "WORD")
    for many, counted in terms.runs("many MEASURE"):  # so does "how many acquisitions"
        if many.is_("HOW_MUCH") and counted.value.unit is Unit.MONEY:
            many.sense = "WORD"
    if open_field and not clause.has("COMPANY") and clause.has("EXTREME|RANK") and not _POINTS_BACK.search(text):
        _read_open_field(clause, text)
    clause.discussion = not pointed and clause.has("UNKNOWN|SUBJECT|MARGIN")
    remarks += expand_subjects(terms, vocabulary, clause.opener if pointed else NOTHING)
    clause.companies = tuple({each.key: each for each in terms.values("COMPANY")}.values())
    clause.when = together(terms.values("PERIOD"))
    clause.yearly = clause.yes_or_no and clause.has("for PERIOD") and clause.when.count > 1  # "fallen for three years"
    clause.bind()
    _read_movement(clause, pointed=pointed)
    clause.comparison = comparison_in(clause)
    if ("total" in text.lower() and (pointed or clause.has("OVER"))) or (pointed and clause.has("HOW_MUCH")):
        _add_up(clause)
    _read_presentation(clause, text)
    clause.left_out = tuple(dict.fromkeys(term.text for term in terms.unread(f"!{_UNDERSTOOD}")))
    clause.strangers = tuple(dict.fromkeys(term.text.removesuffix("'s") for term in terms.of("STRANGER")))
    clause.doubt = clause.doubt or _doubt(clause, pointed=pointed)
    clause.direction = -1 if clause.negated else clause.direction
    return clause


def _read_opener(clause: Clause) -> None:
    """Finds the word that makes it a question. "Was" does so only if it comes before what it is about."""
    terms, which_year = clause.terms, clause.has("WHEN") or clause.terms.of("WHICH").of("year")
    if (which_year or clause.has("WHAT DOES COMPANY peak")) and len(terms.of("COMPANY")) == 1 and clause.has("EXTREME"):
        terms.retag("WHEN", "WHICH")  # to ask when it peaked is to ask which year
        if not clause.has("PERIOD"):
            end, clause.open_ended = terms[-1].end, True
            terms.append(Term("PERIOD", end, end, "recent years", Timeframe(count=YEARS_SEARCHED)))
            clause.remarks.append("no years were named, so the last ten were searched")
    openers = [*terms.of("ASKING|many"), *terms.of("COMMA|STOP [DOES]"), *terms.of("EDGE [DOES]", "PREPOSITION|PERIOD")]
    clause.opener = replace(min(openers, key=lambda term: term.start, default=NOTHING))


def _read_open_field(clause: Clause, text: str) -> None:
    """Takes the count and the industry of "the 5 banks with the most deposits"."""
    if not (clause.terms.of("WHICH").of("!year") or _OF_COMPANIES.search(text)):
        return
    shown, industry = _FEWEST_SHOWN, None
    for term in clause.terms.of("NUMBER|UNKNOWN"):
        word = " ".join(phrase(term.text))
        count = int(word) if word.isdecimal() else COUNTS.index(word) if word in COUNTS else 0
        if 0 < count <= _MOST_SHOWN:
            shown = max(count, 2)
        elif word in ("bank", "insurer", "reit", "utility") and not industry:
            industry = word
        else:
            continue
        clause.terms.drop(term)
    clause.field = OpenField(shown, industry)
    clause.terms.insert(0, Term("COMPANY", 0, 0, ANYONE.name, ANYONE))


def _read_movement(clause: Clause, *, pointed: bool) -> None:
    """Growth, change and direction, and the start of a period."""
    terms, has = clause.terms, clause.has
    if all(side.measure.fits("BALANCE") for side in clause.sides) and terms.take("OPENING"):
        for side in clause.sides:
            of = side.measure
            side.measure = Measure(call("opening", of.expression), f"Opening {lowered(of.title)}", of.unit)
    grown = [side.measure.over_time for side in clause.sides if side.measure.over_time]
    if grown and all(side.measure.is_amount for side in clause.sides):
        clause.apply(grown[0])  # "revenue and profit growth" is the growth of both
    for term in terms.take("CAGR") + terms.take("GROWTH"):
        clause.apply(term.sense.lower())
    _take_arrivals(clause)
    verbs, in_money = terms.unread("MOVEMENT"), clause.style.scale is not None or has("IN_MONEY")
    if not verbs and has("YEAR_ON_YEAR|FASTER|SLOWER"):
        clause.apply("growth")
    # A loss that narrows is an income that rises. "Fell to a loss" names a level.
    if verbs and clause.negated and len(clause.sides) == 1 and not has("DEGREE|NUMBER|PERCENT|TO"):
        clause.negated, clause.of_losses, in_money = False, True, True
    if not verbs or clause.negated or (has("IMPROVE|WORSEN") and not clause.polarity):
        return
    terms.take("MOVEMENT|POINTS")
    rising = {"IMPROVE": clause.polarity, "RISE": -1 if clause.of_losses else 1}
    ways = {
        rising["IMPROVE" if verb.is_("IMPROVE|WORSEN") else "RISE"] * (-1 if verb.is_("DOWNWARD") else 1)
        for verb in verbs.of("!CHANGE")
    }
    clause.direction = sum(ways)  # "did it rise or fall" has none
    # Only a pointed question about growth that "fell" is taken to ask for a change in the rate itself.
    if not any(side.measure.over_time for side in clause.sides) or (pointed and not has("GROW")):
        clause.apply("change")
    units = {number.unit for number in terms.values("NUMBER")}
    if not in_money and units <= {"percent"} and has("GROW|PERCENT|YEAR_ON_YEAR|NUMBER"):
        clause.turn("change", "growth")


def _take_arrivals(clause: Clause) -> None:
    """A verb may name the level reached, as "fell to" and "rose above $5 billion" do, and not a movement's size."""
    verb = "[GROW|RISE|FALL|IMPROVE|WORSEN]"
    clause.terms.take(f"{verb} TO !MENTION")
    for word, _, number in clause.terms.runs(f"{verb} [above|below|under] [NUMBER?]"):
        amounts = all(side.measure.is_amount and not side.measure.over_time for side in clause.sides)
        # In "was the revenue increase above $5 billion" the word is a noun.
        is_noun = clause.opener.is_("is|was") and not word.text.endswith("ing")
        word.taken |= not (is_noun or (amounts and bool(number) and number.value.unit == "percent"))


def _add_up(clause: Clause) -> None:
    """How much was spent over three years is their sum, unless each year is asked for."""
    flows = all(s.measure.unit is Unit.MONEY and s.measure.fits("FLOW") and s.measure.metric for s in clause.sides)
    spans = all(side.when.is_range for side in clause.sides)
    if flows and spans and not clause.comparison and not clause.has("YEARLY|TREND|VERSUS|QUARTERLY"):
        clause.apply("sum")


def _read_presentation(clause: Clause, text: str) -> None:
    terms, measures = clause.terms, [side.measure for side in clause.sides]
    if any(not each.is_amount or each.over_time for each in measures) and terms.take("PERCENT"):
        clause.style = replace(clause.style, percent=True)
    if all(each.is_amount for each in measures):
        terms.take("IN_MONEY")
    among_years = len(measures) == 1 and (isinstance(clause.comparison, Ranking | Matchup) or clause.has("WHICH"))
    if any(each.over_time for each in measures) or all(each.span is Span.YEAR for each in clause.when.periods):
        clause.yearly |= bool(terms.take("YEARLY|YEAR_ON_YEAR"))
    clause.yearly |= among_years
    clause.discussion = (bool(terms.take("TREND")) or clause.discussion) and not clause.comparison
    if re.search(r"basis point|\bbps?\b", text, re.I):
        clause.remarks.append("a change is shown in percentage points, each of a hundred basis points")


def _doubt(clause: Clause, *, pointed: bool) -> str | None:
    # "Who" is answered by choosing a company. With no choice to make it asks for a person, as "who is the CFO" does.
    if clause.has("who|whos|who's") and not (clause.comparison or clause.has("DEGREE")):
        return "the question asks who, and compares no companies; only figures are known, not people"
    supposed = any(term.value.unit == "percent" for term in clause.terms.unread("NUMBER"))
    if supposed and clause.direction and not clause.yes_or_no and not clause.has("DEGREE"):
        return f"the question supposes a change; {Action.USE_WHAT_IF()}"
    # A word that touches a measure may make it another: "adjusted EBITDA", "revenue in euros", "sales tax".
    words, passing = clause.terms.unread(f"!{_UNDERSTOOD}|DEGREE|MOVEMENT|NUMBER"), "PREPOSITION|COMPANY|PERIOD"
    touching = {*clause.terms.of("[!EDGE] MEASURE", passing), *clause.terms.of("MEASURE [!EDGE]", passing)}
    compound = any(a.start != b.start for a, b in clause.terms.runs("MEASURE MEASURE", "LINK|FROM|COMPANY"))
    if pointed and (compound or words.of("QUALIFIER") or touching.intersection(words)):
        return f"no recipe or line item answers to these words together; {Action.LIST_RECIPES(what='what there is')}"
    return None
