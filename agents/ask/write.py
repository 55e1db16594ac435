"""An answer's text. Every number in it is rendered here, from a result or a passage."""

import re
from collections.abc import Iterable, Iterator, Sequence

from ...book.render.grid import row_texts
from ...engine.core.display import fixed
from ...engine.core.units import SCALES
from ...engine.core.values import EXACT
from ..question.measures import lowered
from ..runtime.answer import Citation, Outcome
from ..runtime.figures import Figure, cell_of, formula_of, has_value, label, last_day, number, reported_inputs
from ..runtime.plan import Style
from .run import Run

REFERENCE = re.compile(r"\{([0-9]{1,2})\}")
MOST_DAYS_APART = 45  # between the ends of periods that can be compared without a warning


def outcome_of(run: Run) -> Outcome:
    headline = run.headline
    if run.has_value and (headline is None or has_value(headline)):
        return Outcome.ANSWERED
    if run.citations:
        return Outcome.PASSAGES
    return Outcome.NO_VALUE if run.figures else Outcome.DECLINED


def write(run: Run) -> str:
    """How the question was read and its answer, then the figures around it, then how they were made."""
    paragraphs = [[*_reading(run), *_opening(run)], _figures(run), _passages(run.citations), _workings(run)]
    return "\n\n".join(filter(None, ("\n".join(lines) for lines in paragraphs)))


def _shown(figure: Figure, style: Style) -> str:
    """The value with the scale and rounding that were asked for."""
    if not has_value(figure) or style == Style():
        return figure["display"]
    value, unit, places = number(figure), figure["unit"], style.decimals
    if unit == "percent" or (unit == "ratio" and style.percent):
        hundredths = fixed(value.scaleb(2, EXACT), 1 if places is None else places)
        return f"{hundredths} points" if "in_points" in figure else f"{hundredths}%"
    if unit in ("money", "shares") and style.scale:
        amount = fixed(EXACT.divide(value, SCALES[style.scale]), 3 if places is None else places)
        amount = amount.rstrip("0").rstrip(".") if places is None else amount
        return f"{amount} {style.scale.removesuffix('s')} {figure['currency'] or unit}"
    if places is None:
        return figure["display"]
    if unit in ("money", "shares") and value.copy_abs() >= SCALES["millions"]:  # as results display them
        value = value.scaleb(-6, EXACT)
    unit_words, _ = row_texts([cell_of(figure)])
    return f"{fixed(value, places)} {unit_words}".rstrip()


def _reading(run: Run) -> Iterator[str]:
    """Worded from what was computed, so that it is true of any planner's plan."""
    plan, rows = run.plan, [row for row in run.rows if row]
    asked = [run.rows[plan.headline]] if plan.headline is not None and run.rows[plan.headline :] and rows else rows
    groups: dict[tuple[str, str], dict[str, None]] = {}
    for row in filter(None, asked):
        groups.setdefault((_company(row[0]), ", ".join(map(label, row))), {})[lowered(_title(row[0]))] = None
    alike: dict[tuple[str, str], list[str]] = {}
    for (company, periods), titles in groups.items():
        alike.setdefault((", ".join(titles), periods), []).append(company)
    what = "; ".join(f"{titles} of {' and '.join(whose)} in {periods}" for (titles, periods), whose in alike.items())
    asks = run.verdict.asks if run.verdict else f"which is {plan.rank}?" if plan.rank else ""
    if what:
        yield _sentence(f"read as: {what}: {asks}" if asks else f"read as: {what}")
    yield from map(_sentence, plan.readings)
    ends = {_company(row[-1]): last_day(row[-1]) for row in rows if row[-1]["period"]["end"]}
    if ends and (max(ends.values()) - min(ends.values())).days > MOST_DAYS_APART:
        yield f"Warning: the periods do not end together: {'; '.join(f'{who} {end}' for who, end in ends.items())}."


def _opening(run: Run) -> Iterator[str]:
    plan, headline = run.plan, run.headline
    if plan.decline:
        yield _sentence(plan.decline)
    yield from map(_sentence, run.problems)
    if run.verdict and run.verdict.says:
        shown = "; ".join(f"{_heading(each)}: {_shown(each, plan.style)}" for each in run.verdict.figures)
        yield f"{run.verdict.says}: {shown}" if shown else f"{run.verdict.says}."
    elif (run.verdict or plan.rank) and not headline and run.figures:
        yield "Not settled: a figure is lacking, the units differ, or there is a tie."
    elif headline:
        reason = f" ({headline['reason']})" if not has_value(headline) and headline["reason"] else ""
        lead = f"{plan.rank.capitalize()}: " if plan.rank else ""
        yield f"{lead}{_heading(headline)}: {_shown(headline, plan.style)}{reason}"
    # Prose was written before its results were known, so it is used only if they all have values.
    if plan.prose and run.figures and not run.problems and all(map(has_value, run.figures)):
        yield REFERENCE.sub(lambda match: _reference(run.rows[int(match[1])], plan.style), plan.prose)


def _reference(row: Sequence[Figure], style: Style) -> str:
    return ", ".join(f"{_shown(figure, style)} ({_heading(figure)})" for figure in row)


def _figures(run: Run) -> Iterator[str]:
    if (run.headline and len(run.figures) == 1) or (
        run.verdict and all(each in run.verdict.figures for each in run.figures)
    ):
        return
    if run.plan.rank and run.headline:
        in_order = sorted(run.figures, key=number, reverse=run.plan.rank == "highest")
        yield from (f"{_heading(each)}: {_shown(each, run.plan.style)}" for each in in_order)
        return
    company, headline = None, run.headline
    for row in filter(None, run.rows):
        if company != _company(row[0]):
            company = _company(row[0])
            yield company
        # Rounding that was asked of a percentage is not meant for the amounts behind it.
        style = Style() if headline and headline["unit"] != row[0]["unit"] else run.plan.style
        cells = (f"{label(figure)} {_shown(figure, style)}" for figure in row)
        yield f"  {_title(row[0])}: {'; '.join(cells)}"


def _passages(citations: Iterable[Citation]) -> Iterator[str]:
    pages: dict[str, list[str]] = {}
    for citation in citations:
        pages.setdefault(f"From {citation.title}, page {citation.page}:", []).extend(citation.excerpt.splitlines())
    for place, lines in pages.items():
        yield place
        yield from (f"  > {line}" for line in dict.fromkeys(lines))


def _workings(run: Run) -> Iterator[str]:
    figures = run.figures
    lacking = (each for each in figures if not has_value(each) and each["reason"] and each is not run.headline)
    sections = {
        "No value": (f"{_title(each)}: {each['reason']}" for each in lacking),
        "Formula": (f"{_title(each)} = {formula_of(each)}" for each in figures if _is_derived(each)),
        "Period": _periods(figures),
        "From": map(_filing, reported_inputs(figures)),
        "Assumed": (assumption for each in figures for assumption in each["assumptions"]),
        "Note": (note for each in figures for note in each["notes"]),
    }
    for heading, lines in sections.items():
        yield from (f"{heading}: {line}" for line in dict.fromkeys(lines))


def _periods(figures: Sequence[Figure]) -> Iterator[str]:
    ends: dict[str, dict[str, str]] = {}
    for figure in figures:
        if figure["period"]["end"]:
            ends.setdefault(_company(figure), {})[label(figure)] = figure["period"]["end"]
    for company, by_label in ends.items():
        dates = ", ".join(f"{name} ended {end}" for name, end in sorted(by_label.items(), key=lambda pair: pair[1]))
        yield dates if len(ends) == 1 else f"{company}: {dates}"


def _is_derived(figure: Figure) -> bool:
    return not figure["formula"].isidentifier() and figure["formula"] != figure["title"]


def _filing(item: Figure) -> str:
    return f"{item['form']} filed {item['filed']}, {item['location']}" if item.get("form") else item["location"]


def _heading(figure: Figure) -> str:
    return f"{_title(figure)}, {_company(figure)}, {label(figure)}"


def _title(figure: Figure) -> str:
    return f"{figure['title']} ({figure['variant']})" if figure["variant"] else figure["title"]


def _company(figure: Figure) -> str:
    name, ticker = figure["company"]["name"], figure["company"]["ticker"]
    return f"{name} ({ticker})" if ticker else name


def _sentence(text: str) -> str:
    return f"{text[:1].upper()}{text[1:]}{'' if text.endswith(('.', '?')) else '.'}"
