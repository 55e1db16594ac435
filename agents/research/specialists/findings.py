"""What a company's figures say, in sentences: the summary, and what to watch."""

from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal

from msgspec import Struct

from ...question.measures import lowered
from ...runtime.figures import Figure, label, number
from ..contents import BriefTopic, Claim, Exhibit
from ..dossier import claim, listed
from ..topics import ON_DEBT, TOPICS
from .series import is_firm, is_year_before, same_span, spoken, when

MOST_TO_WATCH = 6
MOST_IN_SUMMARY = 3
_SINCE = "revenue operating_margin total_debt debt_to_equity cash quick_ratio free_cash_flow"  # given for later months
_LEVEL = Decimal("0.002")  # a smaller relative change reads as "about level"
_THIN_MARGIN, _HIGH_MARGIN = Decimal("0.05"), Decimal("0.2")
_LIGHT_DEBT, _HEAVY_DEBT = Decimal("1.5"), 4  # as multiples of EBITDA
_THIN_COVER, _AMPLE_COVER = 2, 8  # times that interest is covered
_NO_COVER = (("1", "earnings did not cover interest"), ("0", "a loss before interest, so no cover at all"))


class Signal(Struct, frozen=True):
    """A measure is worth watching past a level, or after a move the wrong way. These are rules of thumb."""

    name: str
    worse: int  # 1 if higher is worse, -1 if lower is
    level: str | None = None
    means: str = ""  # what being past the level means
    move: str | None = None  # a difference, or with % a share of the earlier value
    graver: tuple[tuple[str, str], ...] = ()  # further levels with what they mean, each worse than the last

    def meaning_of(self, value: Decimal) -> str | None:
        """That of the worst level that the value is past."""
        levels = reversed([(self.level, self.means), *self.graver])
        return next((means for level, means in levels if level and (value - Decimal(level)) * self.worse > 0), None)


# The gravest first.
SIGNALS = (
    Signal("equity", -1, "0", "liabilities exceed what the balance sheet shows for shareholders"),
    Signal("net_income", -1, "0", "a loss"),
    Signal("interest_coverage", -1, "3", "thin cover for interest", graver=_NO_COVER),
    Signal("debt_to_ebitda", 1, "3", "high for most industries", "0.5"),
    Signal("free_cash_flow", -1, "0", "operations did not pay for capital spending", "20%"),
    Signal("combined_ratio", 1, "1", "an underwriting loss", "0.03"),
    Signal("nonperforming_loan_ratio", 1, move="20%"),
    Signal("equity_to_assets", -1, move="10%"),
    Signal("total_debt", 1, move="25%"),
    Signal("current_ratio", -1, "1", "current liabilities exceed current assets", "15%"),
    Signal("quick_ratio", -1, move="15%"),
    Signal("revenue_growth", -1, "0", "revenue shrank", "0.10"),
    Signal("gross_margin", -1, move="0.01"),
    Signal("operating_margin", -1, move="0.01"),
    Signal("net_interest_margin", -1, move="0.002"),
    Signal("efficiency_ratio", 1, move="0.03"),
    Signal("cash_conversion", -1, "0.8", "profit ran well ahead of operating cash flow"),
    Signal("days_inventory_outstanding", 1, move="10%"),
    Signal("days_sales_outstanding", 1, move="10%"),
    Signal("goodwill_and_intangibles_to_assets", 1, "0.4", "much of the balance sheet could be written down", "0.05"),
)


class MeasureHistory(Struct, frozen=True):
    """A company's firm figures in the last fiscal `year`, the one `before` it, and the twelve months `since`."""

    series: Mapping[str, Exhibit]
    trailing: bool  # the last column is twelve months that end after the last fiscal year

    def year(self, name: str) -> Figure | None:
        return self._firm(name, 1 if self.trailing else 0)

    def before(self, name: str) -> Figure | None:
        before, year = self._firm(name, 2 if self.trailing else 1), self.year(name)
        return before if before and year and same_span(before, year) else None

    def since(self, name: str) -> Figure | None:
        return self._firm(name, 0) if self.trailing else None

    def newest(self, name: str) -> Figure | None:
        return self.since(name) or self.year(name)

    def _firm(self, name: str, back: int) -> Figure | None:
        """`back` counts columns from the last."""
        series = self.series.get(name)
        if series is None or back >= len(series.figures):
            return None
        figure = series.figures[-1 - back]
        return figure if is_firm(figure, series) else None


def summarise(history: MeasureHistory, topics: Sequence[BriefTopic], measures: Sequence[str]) -> Iterator[Claim]:
    """What was asked for, verdicts on the newest figures, the last year, what came after it, and what to watch."""
    leads = [name for topic in topics for name in TOPICS[topic].summary.split()]
    yield from _last_year(history, [name for name in measures if name not in leads])
    yield from _verdicts(history, topics)
    said: set[str] = set()
    for topic in topics:
        yield from _last_year(history, [name for name in TOPICS[topic].summary.split() if name not in said])
        said.update(TOPICS[topic].summary.split())
    names = dict.fromkeys([*measures, *(name for name in _SINCE.split() if name in leads)])
    since = {name: now for name in names if (now := history.since(name))}
    if since:
        end = next(iter(since.values()))["period"]["end"]
        levels = listed(f"{lowered(now['title'])} {spoken(now)}" for now in since.values())
        yield claim(f"The latest twelve months, to {end}, show {levels}.", *(history.series[name] for name in since))
    if worries := [history.series[name] for name in _warnings(history)][:MOST_IN_SUMMARY]:
        yield claim(f"Watch {listed(lowered(each.title) for each in worries)}.", *worries)


def to_watch(history: MeasureHistory) -> list[Claim]:
    return [claim(text, history.series[name]) for name, text in _warnings(history).items()][:MOST_TO_WATCH]


def direction(first: Figure, last: Figure) -> str:
    return "rose" if number(last) > number(first) else "fell"


def _last_year(history: MeasureHistory, names: Sequence[str]) -> Iterator[Claim]:
    if found := {name: now for name in names if (now := history.year(name))}:
        moves = listed(_moved(history.before(name), now) for name, now in found.items())
        yield claim(f"In {label(next(iter(found.values())))}, {moves}.", *(history.series[name] for name in found))


def _verdicts(history: MeasureHistory, topics: Sequence[BriefTopic]) -> Iterator[Claim]:
    margin, load, cover = map(history.newest, ("operating_margin", "debt_to_ebitda", "interest_coverage"))
    profit = history.newest("net_income")
    if BriefTopic.PROFITABILITY in topics and margin and profit and label(margin) == label(profit):
        verdict = _on_margins(number(margin), number(profit))
        text = f"{verdict}: operating margin was {spoken(margin)} and net income {spoken(profit)} {when(margin)}."
        yield claim(text, history.series["operating_margin"], history.series["net_income"])
    if ON_DEBT.intersection(topics) and load and cover and label(load) == label(cover):
        covered = f"interest covered {spoken(cover)} times" if number(cover) > 0 else "a loss before interest"
        text = (
            f"Debt is {_weight_of_debt(number(load), number(cover))} against earnings: {spoken(load)} times "
            f"EBITDA, with {covered} {when(cover)}."
        )
        yield claim(text, history.series["debt_to_ebitda"], history.series["interest_coverage"])


def _on_margins(margin: Decimal, profit: Decimal) -> str:
    if margin < 0:
        return "Operations made a loss"
    if profit < 0:
        return "The company made a loss"
    if margin < _THIN_MARGIN:
        return "Margins are thin"
    return "Margins are high" if margin >= _HIGH_MARGIN else "Margins are moderate"


def _weight_of_debt(load: Decimal, cover: Decimal) -> str:
    if load > _HEAVY_DEBT or cover < _THIN_COVER:
        return "heavy"
    return "light" if load < _LIGHT_DEBT and cover > _AMPLE_COVER else "moderate"


def _warnings(history: MeasureHistory) -> dict[str, str]:
    """A sentence for each measure that gives a signal. Those that have eased since the year's end come last."""
    current, earlier = {}, {}
    for signal in SIGNALS:
        before, year, since = history.before(signal.name), history.year(signal.name), history.since(signal.name)
        newest = since or year
        if newest and (means := signal.meaning_of(number(newest))):
            current[signal.name] = f"{newest['title']} was {spoken(newest)} {when(newest)}: {means}."
        elif year and since and _worsened(signal, year, since):
            current[signal.name] = f"{_slide(year, since)}."
        elif before and year and _worsened(signal, before, year):
            later = f"; it was {spoken(since)} {when(since)}" if since else ""
            eased = since and (number(since) - number(year)) * signal.worse < 0
            (earlier if eased else current)[signal.name] = f"{_slide(before, year)}{later}."
    return current | earlier


def _slide(first: Figure, last: Figure) -> str:
    return f"{last['title']} {direction(first, last)} from {spoken(first)} {when(first)} to {spoken(last)} {when(last)}"


def _worsened(signal: Signal, first: Figure, last: Figure) -> bool:
    if signal.move is None or first["currency"] != last["currency"]:
        return False
    least = Decimal(signal.move.rstrip("%")) * (abs(number(first)) / 100 if "%" in signal.move else 1)
    return (number(last) - number(first)) * signal.worse > least


def _moved(before: Figure | None, now: Figure) -> str:
    title = lowered(now["title"])
    if before is None or before["currency"] != now["currency"]:
        return f"{title} was {spoken(now)}"
    with_base, in_base = ("", "") if is_year_before(before, now) else (f" with {label(before)}", f" in {label(before)}")
    if spoken(before) == spoken(now) or abs(number(now) - number(before)) < abs(number(before)) * _LEVEL:
        return f"{title} was about level{with_base} at {spoken(now)}"
    return f"{title} {direction(before, now)} to {spoken(now)} (from {spoken(before)}{in_base})"
