"""A model's answer, held against the one that the rules give to the same question."""

from msgspec.structs import replace

from ..question.measures import lowered
from ..runtime.figures import AGREEING, Figure, has_value, label, number
from ..runtime.plan import Calculation
from .run import Run


def held_against(run: Run, by_rules: Run) -> Run:
    """The rules give a headline only when they read every word. If it is not the model's, neither can be trusted."""
    planned, ruled = run.headline, by_rules.headline
    if not (planned and ruled and has_value(planned) and has_value(ruled)) or _digits(planned) == _digits(ruled):
        return run
    if by_rules.verdict and by_rules.verdict.holds is not None:  # a yes or no may lead with either side's figure
        return run
    whose = ruled["company"]["ticker"] or ruled["company"]["name"]
    warning = (
        "the model and the rules read this differently, so there is no headline; "
        f"the rules answer with {lowered(ruled['title'])} of {whose} in {label(ruled)}"
    )
    run = run.without_headline(warning)
    if _digits(ruled) in map(_digits, filter(has_value, run.figures)):
        return run
    calculations = (*run.plan.calculations, _calculation_of(ruled, by_rules))
    return replace(run, plan=replace(run.plan, calculations=calculations), rows=(*run.rows, (ruled,)))


def _digits(figure: Figure) -> tuple[int, tuple[int, ...]]:
    """Without the decimal point, since a formula may turn a fraction into a percentage, or dollars into millions."""
    return AGREEING.normalize(number(figure)).as_tuple()[:2]


def _calculation_of(figure: Figure, run: Run) -> Calculation:
    calculation, row = next(pair for pair in zip(run.plan.calculations, run.rows, strict=True) if figure in pair[1])
    return replace(calculation, periods=(calculation.periods[row.index(figure)],))
