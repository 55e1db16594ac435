"""Builds measures out of others: "X margin", "X as a % of Y", "X to Y", "X less Y", "growth in X"."""

import re
from collections.abc import Callable, Sequence

from msgspec.structs import replace

from ...engine.core.units import Unit
from ...engine.language.printer import write
from ...engine.language.syntax import Name, call
from ..question.definitions import read_formula
from ..question.measures import PROFITS, Measure, MeasureVocabulary, lowered
from ..question.reader import QuestionReading
from ..question.tokens import MODIFIERS, PhrasePart, Role, and_joined, phrase, roles, values_of
from ..question.topics import in_context

_SEGMENT_WORDS = ("segment", "business", "division", "region")
_BY_SEGMENT = {
    "revenue": lambda member: call("segment", Name("revenue"), member),
    "operating_income": lambda member: call("segment", Name("operating_income"), member),
    "operating_margin": lambda member: call("segment_operating_margin", member=member),
}
_NARROWING = ("of", "from", "in", "per", "by", "at")
_TOTAL_COSTS = ("operating_expenses", "total_costs_and_expenses")
_OVER_TIME = (Role.CAGR, Role.GROWTH, Role.CHANGE, Role.AVERAGE, Role.SUM, Role.DIFFERENCE)

Rule = Callable[[Sequence[PhrasePart]], Sequence[Measure] | None]


class Composer:
    """Rewrites a question's parts by patterns over their roles, for which see `Role`."""

    def __init__(self, reading: QuestionReading, vocabulary: MeasureVocabulary) -> None:
        self._reading, self._vocabulary = reading, vocabulary
        self.parts = in_context(reading, vocabulary)

    def compose(self) -> list[PhrasePart]:
        self._rewrite(r"\?{1,3}_?M|M[ol]\?{1,3}_?", self._segment)
        self._disown_narrowed()
        self._rewrite(r"Mh", self._per_share)
        self._rewrite(r"\(*[ab]?M\)*(?:[-+*/]\(*(?:[ab]?M|N%?)\)*)+", self._arithmetic)
        self._rewrite(r"M(?:&+M)*[r_]?\(?%[ol]?M\)?", self._shares)
        self._rewrite(r"%o[CP]*M[_lCP]+M", lambda parts: self._shares(parts[::-1]))
        self._rewrite(r"(?:r[ol])?M[t/]a?Mr?|MMr|r[ol]M&M", self._ratio)
        self._rewrite(r"M(?:&+M)*%?m|M[r%](?![cgd])", self._of_revenue)
        self._rewrite(r"M(?:&+M)+", self._like_the_last)
        self._attach_time()
        return self.parts

    def _rewrite(self, pattern: str, rule: Rule) -> None:
        for match in reversed(list(re.finditer(pattern, roles(self.parts)))):
            parts = self.parts[match.start() : match.end()]
            if measures := rule(parts):
                kept = [part for part in parts if part.role in (Role.COMPANY, Role.PERIOD)]
                self.parts[match.start() : match.end()] = and_joined(measures, parts[0].start, parts[-1].end) + kept

    def _segment(self, parts: Sequence[PhrasePart]) -> list[Measure] | None:
        """Reads "iPhone revenue". The engine gives a value only if the filing has a segment of that name."""
        (measure,) = _measures(parts)
        words = [self._reading.written(part) for part in parts if part.role in (Role.UNKNOWN, Role.ASIDE)]
        if words[-1].lower() in _SEGMENT_WORDS:
            words.pop()
        elif parts[0].start == 0 or any(word.islower() for word in words) or Role.ASIDE in roles(parts):
            return None  # without a word such as "segment", only capitals within the sentence mark a segment's name
        if measure.name not in _BY_SEGMENT or not words or Role.COMPANY not in roles(self.parts):
            return None
        member = " ".join(words)
        if member.endswith("'s"):
            return None  # the name of another company
        expression = _BY_SEGMENT[measure.name](member)
        return [replace(measure, expression=expression, title=f"{measure.title} of {member}", metric=None)]

    def _disown_narrowed(self) -> None:
        """Marks a measure as unknown if a word beside it may narrow it: "trading revenue" is not revenue."""
        pattern, written = roles(self.parts), [*map(self._reading.written, self.parts), ""]
        for at in (match.start() for match in re.finditer("M", pattern)):
            part, after = self.parts[at], pattern[at + 1 : at + 3]
            everyday = part.value.metric and written[at].isalpha() and not written[at].isupper()
            followed = (after[:1] == "?" and everyday) or (after[1:] == "?" and written[at + 1].lower() in _NARROWING)
            before = "" if pattern[:at].endswith("C") else written[at - 1]
            beside = [before, written[at + 1] if self._reading.direct else ""] if part.value.metric else []
            if followed or pattern[:at].endswith(("?", "x")) or MODIFIERS & {*phrase(" ".join(beside))}:
                self.parts[at] = PhrasePart(Role.UNKNOWN, part.start, part.end)

    def _per_share(self, parts: Sequence[PhrasePart]) -> list[Measure] | None:
        measure: Measure = parts[0].value
        if measure.unit is not Unit.MONEY:
            return [measure] if measure.unit is Unit.MONEY_PER_SHARE else None
        if measure.name == "net_income":
            return [self._vocabulary.named("eps_diluted")]
        shares = Name("shares_outstanding" if measure.is_balance else "shares_diluted")
        return [self._vocabulary.composed(call("divide", measure.expression, shares), f"{measure.title} per share")]

    def _arithmetic(self, parts: Sequence[PhrasePart]) -> list[Measure] | None:
        pattern, units = roles(parts), {measure.unit for measure in _measures(parts)}
        dash = pattern == "M-M" and self._reading.written(parts[1]) == "-" and not self._reading.direct
        adds_unlike_units = len(units) > 1 and "/" not in pattern and "*" not in pattern
        if pattern == "M/M" or dash or adds_unlike_units or pattern.count("(") != pattern.count(")"):
            return None
        expression = read_formula(self._reading.text, parts, None)
        return [self._vocabulary.composed(expression, write(expression))]

    def _shares(self, parts: Sequence[PhrasePart]) -> list[Measure]:
        *tops, whole = _measures(parts)
        return [self._vocabulary.share(each, whole) if each.unit is whole.unit else each for each in tops]

    def _ratio(self, parts: Sequence[PhrasePart]) -> list[Measure] | None:
        top, bottom = _measures(parts)
        if not (top.is_amount and bottom.is_amount):
            return None
        tight = roles(parts) == "M/M" and parts[0].end == parts[1].start
        if tight and not self._reading.direct and _are_listed(top, bottom):
            return [top, bottom]
        if Role.AVERAGE in roles(parts):
            average = call("average_balance", bottom.expression)
            bottom = Measure(average, f"Average {lowered(bottom.title)}", bottom.unit)
        is_whole = bottom.metric is not None and bottom.metric.whole
        is_part = top.is_cost or (bottom.name in PROFITS and top.is_income_line and top.name not in PROFITS)
        if top.unit is bottom.unit and (is_whole or (is_part and parts[0].role is not Role.RATIO)):
            return [self._vocabulary.share(top, bottom)]
        title = f"{top.title} to {lowered(bottom.title)}"
        return [self._vocabulary.composed(call("divide", top.expression, bottom.expression), title)]

    def _of_revenue(self, parts: Sequence[PhrasePart]) -> list[Measure] | None:
        *others, last = _measures(parts)
        if last.unit in (Unit.PERCENT, Unit.RATIO, Unit.DAYS):
            return [*others, last]
        if last.unit is not Unit.MONEY or last.is_balance or last.name == "revenue" or last.over_time:
            return None
        if parts[-1].role is Role.RATIO and not last.is_cost:
            return None
        revenue = self._vocabulary.named("revenue")
        return [
            *(self._vocabulary.share(each, revenue) if each.is_cost and last.is_cost else each for each in others),
            self._vocabulary.share(last, revenue),
        ]

    def _like_the_last(self, parts: Sequence[PhrasePart]) -> list[Measure] | None:
        """In "SG&A and R&D % of sales" both are shares, and in "EPS and revenue growth" both grow."""
        *others, last = _measures(parts)
        if last.over_time:
            return [*(replace(each, over_time=last.over_time) if each.is_amount else each for each in others), last]
        if not last.name.endswith("_to_revenue"):
            return None
        revenue = self._vocabulary.named("revenue")
        return [*(self._vocabulary.share(each, revenue) if each.is_cost else each for each in others), last]

    def _attach_time(self) -> None:
        """A word such as "growth" goes with the measures beside it or, if there are none, with every amount."""
        for role in _OVER_TIME:
            pattern, attached = roles(self.parts), set[int]()
            if role is Role.DIFFERENCE and not self._reading.direct and pattern.count("M") > 1:
                continue  # the difference is between the measures, not between years
            for match in re.finditer(rf"M(?:[&v]+M)*[%gwP]?{role}|{role}[%gc]?[olCP]*M(?:[&v]+M)*", pattern):
                attached |= set(range(*match.span()))
            # In a loose remark, "growth" is as likely to be the company's prospects as a calculation.
            ratios = Role.MARGIN in pattern or not all(each.is_amount for each in _measures(self.parts))
            loose = role in pattern and not attached and (self._reading.direct or not ratios)
            for at, part in enumerate(self.parts):
                if part.role is Role.MEASURE and (at in attached or loose):
                    self.parts[at] = replace(part, value=_with_time(part.value, role))


def _measures(parts: Sequence[PhrasePart]) -> list[Measure]:
    return values_of(parts, Role.MEASURE)


def _are_listed(first: Measure, second: Measure) -> bool:
    """In "COGS/SG&A" and "revenue/profit" the slash means "and", since the first is not a part of the second."""
    if first.name == "revenue":
        return second.name in PROFITS
    return first.is_cost and second.is_cost and second.name not in _TOTAL_COSTS


def _with_time(measure: Measure, role: Role) -> Measure:
    if role is Role.AVERAGE and measure.over_time is Role.GROWTH:
        return Measure(call("growth", measure.expression), f"{measure.title} growth", Unit.PERCENT, over_time=role)
    return measure if measure.over_time else replace(measure, over_time=role)
