"""Settles a comparison once its figures are known: yes or no, or which. It never computes a figure."""

from collections.abc import Sequence
from decimal import Decimal
from itertools import dropwhile

from msgspec.structs import replace

from ..question.meaning import Matchup, Meaning, Ranking, Threshold
from ..question.periods import PLACES, in_time
from ..runtime.figures import Figure, has_value, number
from .run import Ruling, Run

_ASKS = {"all": "are all", "any": "is any", "unsaid": "are they"}


def decided(run: Run, meaning: Meaning) -> Run:
    comparison, direction = meaning.comparison, meaning.direction
    if meaning.gaps:
        return run
    if meaning.open_ended:  # the store may not reach that far back
        run = replace(
            run, rows=tuple(tuple(dropwhile(lambda each: not has_value(each), row)) or row for row in run.rows)
        )
    if meaning.of_losses and any(has_value(each) and number(each) >= 0 for each in run.rows[0]):
        readings = (*run.plan.readings, "the question speaks of a loss, but not every period shows one")
        return replace(run, plan=replace(run.plan, headline=None, readings=readings))
    first = run.headline or (run.figures[0] if isinstance(comparison, Matchup) and len(meaning.sides) > 1 else None)
    if first and has_value(first) and number(first) * direction < 0 and not isinstance(comparison, Threshold):
        remark = (
            f"the figure of {first['company']['name']} is {_side(-direction)} zero, against what the question expects"
        )
        run = replace(run, plan=replace(run.plan, readings=(*run.plan.readings, remark)))
    # A single side has its workings in the rows before the last.
    figures = run.rows[-1] if len(meaning.sides) == 1 else run.figures
    comparable = not run.problems and all(map(has_value, figures))
    comparable &= len({(each["unit"], each["currency"]) for each in figures}) == 1
    match comparison:
        case Matchup(sign):
            asks = f"is the first {_side(sign)} the {'other' if len(figures) == 2 else 'others'}?"
            verdict = _matchup(_subject_first(figures, meaning), sign, asks) if comparable else Ruling(asks)
        case Threshold(sign, limit, inclusive, of):
            which = "which are" if of == "which" else "is it" if len(figures) == 1 else _ASKS[of]
            asks = f"{which} {'at or ' * inclusive}{_side(sign)} {limit.written}?"
            comparable &= limit.unit != "money" or all(each["currency"] == "USD" for each in figures)
            verdict = _threshold(figures, comparison, direction, asks) if comparable else Ruling(asks)
        case Ranking(sign, place) if place:
            asks = f"which is {place} {run.plan.rank}?"
            ranked = sorted(figures, key=number, reverse=sign > 0) if comparable else []
            found = [
                each for each in ranked[PLACES[place] - 1 :][:1] if [*map(number, ranked)].count(number(each)) == 1
            ]
            says = f"{place} {run.plan.rank}".capitalize()
            verdict = Ruling(asks, says, (found[0],), found[0]) if found else Ruling(asks)
        case Ranking(sign) if comparable and direction:
            # The one that fell least is among those that fell, and none fell most if all rose.
            moved = [each for each in figures if number(each) * direction > 0]
            if run.headline is None or run.headline in moved or direction > 0 > sign:
                return run
            asks = f"of those {_side(direction)} zero, which is {run.plan.rank}?"
            least = max(moved, key=number, default=None)
            verdict = Ruling(asks, "Highest", (least,), least) if least else Ruling(asks, "None is", tuple(figures))
        case _:
            return run
    return replace(run, verdict=verdict)


def _side(sign: int) -> str:
    return "above" if sign > 0 else "below"


def _subject_first(figures: Sequence[Figure], meaning: Meaning) -> list[Figure]:
    """One company's periods come oldest first, whichever of them the question is about."""
    side, *others = meaning.sides
    if others:
        return list(figures)
    named = side.when.periods
    at = sorted(named, key=in_time).index(named[0]) if len(named) == len(figures) else len(figures) - 1
    return [figures[at], *figures[:at], *figures[at + 1 :]]


def _matchup(figures: Sequence[Figure], sign: int, asks: str) -> Ruling:
    holds = all((number(figures[0]) - number(other)) * sign > 0 for other in figures[1:])
    return Ruling(asks, "Yes" if holds else "No", tuple(figures), figures[0], holds)


def _threshold(figures: Sequence[Figure], test: Threshold, direction: int, asks: str) -> Ruling:
    def passes(value: Decimal) -> bool:
        margin = (value - test.limit.value) * test.sign
        # What rose did not "fall by less than 5%".
        return (margin > 0 or (test.inclusive and not margin)) and (direction >= 0 or value < 0)

    passed = tuple(each for each in figures if passes(number(each)))
    if test.of == "which":
        return Ruling(asks, "These are" if passed else "None is", passed, passed[0] if len(passed) == 1 else None)
    if test.of == "unsaid" and 0 < len(passed) < len(figures):
        return Ruling(asks, "Only these are", passed)
    holds = bool(passed) if test.of == "any" else len(passed) == len(figures)
    return Ruling(asks, "Yes" if holds else "No", tuple(figures), figures[0] if len(figures) == 1 else None, holds)
