"""How a question takes its measures over time: as a growth, change, average or sum, and in which direction."""

from msgspec.structs import replace

from ...engine.core.units import Unit
from ...engine.language.syntax import call
from .clause import Clause
from .measures import Measure, lowered

_VERB = "[GROW|RISE|FALL|IMPROVE|WORSEN]"


def read_movement(clause: Clause) -> None:
    terms, has, are = clause.terms, clause.has, clause.measures_are
    if are("BALANCE") and not has("MOVEMENT|AND|VERSUS|TO") and terms.take("OPENING"):
        for side in clause.sides:
            of = side.measure
            side.measure = Measure(call("opening", of.expression), f"Opening {lowered(of.title)}", of.unit)
    if are("AMOUNT"):  # "revenue and profit growth" is the growth of both
        _apply(clause, max((side.measure.over_time for side in clause.sides), default=""))
    for term in terms.take("CAGR") + terms.take("GROWTH"):
        _apply(clause, term.sense.lower())
    for side in clause.sides:
        if side.measure.over_time == "growth" and (has("IN_MONEY") or clause.style.scale):
            side.measure = replace(side.measure, over_time="change")
    if len(clause.sides) == 1 and clause.has_years:
        terms.retag("DIFFERENCE", "CHANGE")
    elif len(clause.sides) == 1 and has("DOES") and not has("WHICH|NUMBER|THAN|OR|MOVEMENT|LOSS|STRANGER|ago"):
        terms.retag("higher|bigger|larger|greater", "RISE")  # with no rival, it is set against the year before
        terms.retag("lower|smaller", "FALL")
    # "Fell to" and "rose above $5 billion" name the level reached. In "was the rise above 5%" the verb is a noun.
    terms.take(f"{_VERB} TO !MENTION|LOSS")
    terms.take("[up|down|falling|rising|dropping|growing] above|below|under")
    terms.take(f"{_VERB} higher|lower|beneath|north|south THAN? NUMBER")
    if are("RATIO", "LEVEL") and not are("PERCENT"):
        terms.take(f"{_VERB} over NUMBER")
    if clause.opener.is_("!is|was") and not (are("AMOUNT", "LEVEL") and _has_percentage(clause)):
        terms.take(f"{_VERB} above|below|under")
    _read_verbs(clause)


def read_totals(clause: Clause, *, in_all: bool) -> None:
    """An average or a sum is over time, unless it is of several companies' figures. `in_all` is a hint at a sum."""
    of_each = len(clause.companies) == 1 or clause.opener.is_("DOES") or clause.has("DEGREE|RANK")
    if (of_each or clause.has_years) and clause.measures_are("LEVEL GROWTH CHANGE") and clause.terms.take("AVERAGE"):
        _apply(clause, "average")
    # How much was spent over three years is their sum, unless each year is asked for. "2022-23" may be one year.
    ranges = all(side.when.is_range for side in clause.sides) and (len(clause.when.periods) != 2 or clause.has("OVER"))
    flows = ranges and clause.measures_are("MONEY", "FLOW", "LINE", "LEVEL")
    implied = in_all and flows and not clause.has("YEARLY|TREND|VERSUS|QUARTERLY|DEGREE|RANK|OPERATOR")
    if implied or (
        of_each and clause.has_years and clause.measures_are("AMOUNT", "LEVEL") and clause.terms.take("SUM")
    ):
        _apply(clause, "sum")


def _read_verbs(clause: Clause) -> None:
    """The movement of a loss is read only where it can mean one thing, since more of it is less."""
    terms, has, verbs = clause.terms, clause.has, clause.terms.unread("MOVEMENT|YEAR_ON_YEAR")
    if terms.take("LOSS"):
        clause.of_losses = bool(verbs) and len(clause.sides) == 1 and not has("DEGREE|NUMBER|PERCENT|TO")
        if not clause.of_losses:
            clause.direction = -1
            return
    if not verbs or (has("IMPROVE|WORSEN") and not clause.polarity):
        return
    rise, gain = -1 if clause.of_losses else 1, clause.polarity
    ways = {"GROW": rise, "RISE": rise, "FALL": -rise, "IMPROVE": gain, "WORSEN": -gain}
    clause.direction = sum({ways.get(verb.sense, 0) for verb in verbs})  # "did it rise or fall" has none
    terms.take("MOVEMENT|POINTS")
    if clause.measures_are("LEVEL"):
        _apply(clause, "growth" if _is_relative(clause) else "change")
    elif clause.pointed and verbs.of("MOVEMENT") and not has("GROW"):  # "did its growth fall" is about the rate itself
        _apply(clause, "change")


def _has_percentage(clause: Clause) -> bool:
    return any(number.unit == "percent" for number in clause.terms.values("NUMBER"))


def _is_relative(clause: Clause) -> bool:
    """Companies differ in size, so they are ranked in percent. A rise from a loss has no rate, but is a rise."""
    if clause.has("NUMBER|IN_MONEY") or clause.style.scale or clause.of_losses:
        return _has_percentage(clause)
    if clause.has("DEGREE|RANK") and clause.opener.is_("!HOW_MUCH"):
        return True
    asks_whether = clause.opener.is_("DOES|WHICH") and clause.direction and not clause.has("HOW_MUCH")
    return clause.has("GROW|PERCENT|YEAR_ON_YEAR|PACE") and not asks_whether


def _apply(clause: Clause, operation: str) -> None:
    """The change or average of a growth rate is that of the rate itself. A ratio changes, and does not grow."""
    for side in clause.sides:
        of = side.measure
        if of.over_time == "growth" and operation in ("change", "average"):
            of = Measure(call("growth", of.expression), f"{of.title} growth", Unit.PERCENT, better=of.better)
        elif of.over_time == "change" and operation == "average":
            of = Measure(call("change", of.expression), f"Change in {lowered(of.title)}", of.unit, better=of.better)
        own = "change" if operation == "growth" and of.fits("RATIO") else operation
        side.measure = replace(of, over_time=own if own == "cagr" else of.over_time or own)
