"""Settles a comparison once its figures are known: yes or no, or which. It never computes a figure."""

from itertools import dropwhile

from msgspec.structs import replace

from ..question.meaning import Comparison, Meaning, StatedNumber
from ..question.periods import PLACES, in_time
from ..runtime.figures import Figure, has_value, number
from .run import Ruling, Run

_ASKS = {"all": "are all", "any": "is any", "which": "which are"}
_SIDES = {1: "above", -1: "below"}


def decided(run: Run, meaning: Meaning) -> Run:
    if meaning.gaps:
        return run
    if meaning.open_ended:  # the store may not reach that far back
        run = replace(run, rows=tuple(tuple(dropwhile(lambda f: not has_value(f), row)) or row for row in run.rows))
    if meaning.of_losses and any(has_value(each) and number(each) >= 0 for each in run.rows[0]):
        return run.without_headline("the question speaks of a loss, but not every period shows one")
    asked, direction = meaning.comparison, meaning.direction
    figures = run.figures if meaning.sides[1:] else run.rows[-1]  # a single side has its workings in the earlier rows
    first = figures[0] if asked and asked.kind == "matchup" and meaning.sides[1:] else run.headline
    if first and has_value(first) and number(first) * direction < 0 and not (asked and asked.limit):
        found = f"the figure of {first['company']['name']} is {_SIDES[-direction]} zero"
        readings = (*run.plan.readings, f"{found}, against what the question expects")
        run = replace(run, plan=replace(run.plan, readings=readings))
    units = {(each["unit"], each["currency"]) for each in figures}
    comparable = not run.problems and all(map(has_value, figures)) and len(units) == 1
    match asked:
        case Comparison("matchup", sign):
            asks = f"is the first {_SIDES[sign]} the {'others' if figures[2:] else 'other'}?"
            verdict = _matchup(list(figures), meaning, sign, asks) if comparable else Ruling(asks)
        case Comparison(kind, sign, StatedNumber() as limit, inclusive):
            asks = f"{_ASKS[kind] if figures[1:] else 'is it'} {'at or ' * inclusive}{_SIDES[sign]} {limit.written}?"
            comparable &= limit.unit != "money" or all(each["currency"] == "USD" for each in figures)
            verdict = _test(figures, asked, limit, direction, asks) if comparable else Ruling(asks)
        case Comparison("rank", sign, place=place) if place:
            asks, values = f"which is {place} {run.plan.rank}?", [*map(number, figures)] if comparable else []
            wanted = sorted(values, reverse=sign > 0)[PLACES[place.lower()] - 1 :][:1]
            found = tuple(each for each in figures if wanted and number(each) in wanted)
            says = f"{place} {run.plan.rank}".capitalize()
            verdict = Ruling(asks, says, found, found[0]) if len(found) == 1 else Ruling(asks)
        # The one that fell least is among those that fell, and none fell most if all rose.
        case Comparison("rank", sign) if first and direction and number(first) * direction <= 0:
            if direction > 0 > sign:  # the one that grew least may have shrunk
                return run
            asks = f"of those {_SIDES[direction]} zero, which is {run.plan.rank}?"
            least = max((each for each in figures if number(each) * direction > 0), key=number, default=None)
            verdict = Ruling(asks, "Highest", (least,), least) if least else Ruling(asks, "None is", figures)
        case _:
            return run
    return replace(run, verdict=verdict)


def _matchup(figures: list[Figure], meaning: Meaning, sign: int, asks: str) -> Ruling:
    """One company's periods come oldest first, whichever of them the question is about."""
    named = meaning.sides[0].when.periods
    own_year = sorted(named, key=in_time).index(named[0]) if len(named) == len(figures) else len(figures) - 1
    subject = figures.pop(0 if meaning.sides[1:] else own_year)
    holds = all((number(subject) - number(other)) * sign > 0 for other in figures)
    return Ruling(asks, "Yes" if holds else "No", (subject, *figures), subject, holds)


def _test(figures: tuple[Figure, ...], asked: Comparison, limit: StatedNumber, direction: int, asks: str) -> Ruling:
    def passes(figure: Figure) -> bool:
        margin = (number(figure) - limit.value) * asked.sign
        # What rose did not "fall by less than 5%".
        return (margin > 0 or (asked.inclusive and not margin)) and (direction >= 0 or number(figure) < 0)

    passed = tuple(filter(passes, figures))
    if asked.kind == "which":
        return Ruling(asks, "These are" if passed else "None is", passed, passed[0] if len(passed) == 1 else None)
    holds = bool(passed) if asked.kind == "any" else passed == figures
    return Ruling(asks, "Yes" if holds else "No", figures, figures[0] if len(figures) == 1 else None, holds)
