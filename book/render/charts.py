"""A table as a picture: a panel for each name, with lines over time or, for one period, bars."""

import io
import math
import textwrap
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ...engine.core.company import Company
from ...engine.core.errors import LimitError, RequestError
from ...engine.core.extras import require
from ...engine.core.periods import Period, Span
from ...engine.core.units import Unit
from ...engine.evaluation.result import Result
from ...sources.store.atomic import save
from .comparability import short_name, warnings_for
from .grid import grouped, row_title

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

FORMATS = ("png", "svg", "pdf")
MAX_PANELS = 48
MAX_COMPANIES = 40
_PANEL_INCHES = 5.2, 3.4
_MOST_TICKS, _MOST_PANELS_ACROSS = 8, 4
_SCALES = ((10**10, 1e9, "billion"), (10**6, 1e6, "million"), (0, 1, ""))  # each after the least amount that takes it
_MARKERS = "os^D"  # tell companies apart once the ten colours repeat
_STYLE: Any = {
    "text.parse_math": False,  # a dollar sign in a name is only a dollar sign
    "font.size": 9,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.titlelocation": "left",
    "axes.titleweight": "bold",
    "axes.axisbelow": True,
    "grid.color": "0.9",
    "svg.hashsalt": "ratiobook",
}


def plot(results: Sequence[Result], path: Path | None = None) -> "Figure":
    kind = path.suffix.lower().lstrip(".") if path else None
    if path and kind not in FORMATS:
        raise RequestError(f"cannot tell what kind of picture {path.name} is; end its name with .png, .svg or .pdf")
    with require("matplotlib", "plot").rc_context(_STYLE):
        figure = _draw(results)
        if path:
            picture = io.BytesIO()
            figure.savefig(picture, format=kind, dpi=150)
            save(path, picture.getvalue())
    return figure


def _draw(results: Sequence[Result]) -> "Figure":
    from matplotlib.figure import Figure

    panels = grouped(results, lambda result: (result.name, result.variant, result.scenario))
    companies = list(dict.fromkeys(result.company for result in results))
    if all(result.value is None for result in results):
        raise RequestError("there is nothing to plot: no cell of the table has a value")
    if len(panels) > MAX_PANELS or len(companies) > MAX_COMPANIES:
        raise LimitError(f"a chart shows at most {MAX_PANELS} names and {MAX_COMPANIES} companies; ask for fewer")
    across = min(math.ceil(math.sqrt(len(panels))), _MOST_PANELS_ACROSS)
    down = math.ceil(len(panels) / across)
    over_time = len({(result.company, result.period.label) for result in results}) > len(companies)
    height = max(_PANEL_INCHES[1], 0 if over_time else 0.3 * len(companies))
    figure = Figure((max(across * _PANEL_INCHES[0], 7), down * height + 0.8), layout="constrained")
    for position, own in enumerate(panels.values(), 1):
        axes = figure.add_subplot(down, across, position)
        axes.set_title(textwrap.fill(", ".join(filter(None, [row_title(own), own[0].scenario])), 55))
        if all(result.value is None for result in own):
            axes.set_axis_off()
            axes.text(0, 0.9, textwrap.fill(f"{own[0].display}: {own[0].reason}", 60), color="0.4", va="top")
        else:
            (_lines if over_time else _bars)(axes, own, companies)
    if len(companies) == 1:
        figure.suptitle(str(companies[0]), x=0.01, ha="left")
    figure.supxlabel(_caption(results, int(figure.get_figwidth() * 16)), x=0.01, ha="left", fontsize=7.5, color="0.35")
    return figure


def _lines(axes: "Axes", results: list[Result], companies: list[Company]) -> None:
    """Points stand at their real end dates, since one label means different months at different companies."""
    from matplotlib.dates import AutoDateLocator, DateFormatter, date2num

    scale, unit = _scale(results)
    dated = sorted(((date2num(r.period.end), r) for r in results if r.period.end), key=lambda point: point[0])
    several_currencies = len({result.currency for result in results} - {None}) > 1
    several_spans = len({_span(result) for _, result in dated}) > 1
    series = dict.fromkeys((r.company, r.currency, _span(r)) for r in results if r.value is not None)
    for company, currency, span in series:
        own = [(day, result) for day, result in dated if (result.company, _span(result)) == (company, span)]
        heights = [_height(result, scale) if result.currency == currency else math.nan for _, result in own]
        label = short_name(company) + (f" {span}" if several_spans else "")
        label += f" ({currency})" if several_currencies else ""
        number = list(series).index((company, currency, span)) if several_spans else companies.index(company)
        marker = _MARKERS[number // 10 % len(_MARKERS)]
        axes.plot([day for day, _ in own], heights, marker=marker, markersize=4, color=f"C{number % 10}", label=label)
    if len(companies) == 1:
        shown = dated[:: math.ceil(len(dated) / _MOST_TICKS)]
        axes.set_xticks([day for day, _ in shown], [result.period.label.replace(" ", "\n") for _, result in shown])
    else:
        axes.xaxis.set_major_locator(AutoDateLocator(minticks=2, maxticks=_MOST_TICKS - 1))
        axes.xaxis.set_major_formatter(DateFormatter("%b %Y"))
        axes.set_xlabel("End of period")
    if len(companies) > 1 or len(series) > 1:
        axes.legend(frameon=False, ncols=math.ceil(len(series) / 6))
    axes.set_ylabel(unit)
    axes.ticklabel_format(axis="y", style="plain", useOffset=False)
    axes.grid(axis="y")


def _span(result: Result) -> Span | None:
    """Quarters and years are never joined by one line."""
    return result.period.span if isinstance(result.period, Period) else None


def _bars(axes: "Axes", results: list[Result], companies: list[Company]) -> None:
    places = range(len(results))
    widths = [float(result.value or 0) for result in results]
    bars = axes.barh(places, widths, 0.6, color=[f"C{companies.index(result.company) % 10}" for result in results])
    axes.bar_label(bars, [result.display.removesuffix(" per share") for result in results], padding=3)
    axes.set_yticks(places, [f"{short_name(result.company)} {result.period.label}" for result in results])
    axes.invert_yaxis()
    axes.margins(x=0.5)
    axes.set_xticks([])  # each bar carries its figure
    axes.spines["bottom"].set_visible(False)


def _height(result: Result, scale: float) -> float:
    return math.nan if result.value is None else float(result.value) / scale


def _scale(results: list[Result]) -> tuple[float, str]:
    """What to divide values by, and the axis label that says so."""
    unit, currencies = results[0].unit, " or ".join(dict.fromkeys(r.currency for r in results if r.currency))
    if unit is Unit.PERCENT:
        return 0.01, "%"
    if unit not in (Unit.MONEY, Unit.SHARES):
        return 1, f"{currencies} per share".strip() if unit is Unit.MONEY_PER_SHARE else unit.value
    largest = max(abs(result.value or 0) for result in results)
    scale, word = next((scale, word) for least, scale, word in _SCALES if largest >= least)
    return scale, f"{word} {currencies or unit.value}".strip()


def _caption(results: Sequence[Result], width: int) -> str:
    lines = [f"Warning: {warning}." for warning in warnings_for(results)]
    if gaps := sum(result.value is None for result in results):
        lines.append(f"Not drawn, for lack of a value: {gaps} of {len(results)} figures. The table gives the reasons.")
    if any(result.assumptions for result in results):
        lines.append("Some figures rest on assumptions, which the table lists.")
    lines.append(f"Source: {', '.join(dict.fromkeys(result.source for result in results))}.")
    return "\n".join(textwrap.fill(line, width) for line in lines)
