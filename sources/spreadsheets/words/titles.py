"""What a table's titles say of its period: "For the 8 months ended 31 August 2024", "January - December 2024"."""

import re
from collections.abc import Sequence
from functools import lru_cache

from msgspec.structs import asdict, replace

from ....engine.text.amounts import TEXTS_REMEMBERED
from .captions import without_name
from .headings import PERIOD_WORDS, Heading, in_english, merge, parse_heading, take_period
from .lexicon import either, phrases

NOT_AN_END = phrases(PERIOD_WORDS["not_an_end"])
_SPANS = phrases(PERIOD_WORDS["spans"])
_BUDGET, _FORECAST = phrases(PERIOD_WORDS["budget"][:1]), phrases(PERIOD_WORDS["forecast"][1:])
_MATURITY = re.compile(rf"\b{either(PERIOD_WORDS['maturities'])} (?:the )?(?:\w+ )?(?:months?|years?|weeks?)\b")
_AT_A_DATE = re.compile(r"\b(?:as (?:at|of)|at|end(?:ed|ing|s)?|fye)\b")
_SEVERAL_YEARS = re.compile(r"\b(?:two|three|four|five|ten|\d+)[ -]years?\b")
_PERIOD_NUMBER = re.compile(r"\b(?:month|period) (\d\d?),", re.I)  # Sage's "Month 12, December 2024"
_WANTS_A_VALUE = re.compile(
    rf"(?::|\b(?:end|ended|ending|as at|as of|from|to)|^(?:\w+ )?{either(PERIOD_WORDS['not_an_end'])}(?: \w+)?)$", re.I
)


@lru_cache(TEXTS_REMEMBERED)
def period_in_title(text: str) -> Heading:
    """Unlike a heading, a title may have any other words. One that speaks of a span in unknown words is `uneven`."""
    text = _SEVERAL_YEARS.sub("years", _MATURITY.sub(" ", _PERIOD_NUMBER.sub("", in_english(without_name(text)))))
    text = " ".join(text.split())
    if (made := NOT_AN_END.search(text)) and not re.search(r"\bended\b", text[made.start() :]):
        text = "" if made[0][0].isdigit() else text[: made.start()]
    said, rest = take_period(text)
    is_dated = bool(_AT_A_DATE.search(text))
    if said.month and not (said.day or said.end_year or said.has_span or is_dated):  # a name, such as May & Co
        said = replace(said, month=None)
    if said.months == 12 and not (is_dated or said.month or said.ends or said.trailing or "annual" in text):
        said = said if said.year or "month" in text else replace(said, months=None)
    if said.end_year and not (said.ends or said.has_span or is_dated):
        # Alone it is how bookkeeping programs title one month. Among other words it may also close a year.
        said = replace(said, months=1) if parse_heading(text) else replace(said, uneven=True)
    if said.months == 1 and re.search(r"\bmonth[ -]end\b|\bby month|monthly", text) and "year" in text:
        said = replace(said, months=12)
    if _SPANS.search(rest) and not said.has_span:
        said = replace(said, uneven=True)
    if not re.search(r"\b(?:actual|vs|versus)\b", text):
        said = replace(said, budget=bool(_BUDGET.search(text)) or None, forecast=bool(_FORECAST.search(text)) or None)
    return merge([replace(said, current=None, prior=None)]) or Heading()


def period_in_titles(cells: Sequence[str]) -> Heading:
    """The nearest title, which comes last, counts most. "From:" and "To:" may stand in cells of their own."""
    texts: list[str] = []
    for text in cells:
        is_value = texts and _WANTS_A_VALUE.search(texts[-1]) and not text.endswith(":")
        texts.append(f"{texts.pop()} {text}" if is_value else text)
    starts = [at for at, text in enumerate(texts) if re.match(r"(?:period |date )?from\b", text, re.I)]
    if starts:
        joined = re.sub(r"(?:period |date )?\b(from|to):", r"\1", " ".join(texts[starts[0] :][:2]), flags=re.I)
        texts = [*texts, joined] if period_in_title(joined).months else texts
    found = [period_in_title(text) for text in reversed(texts)]
    # The span is taken whole from one title. One with a date outranks a bare word such as "Annual".
    spans = sorted(found, key=lambda said: (not said.has_span, not (said.month or said.ends), not said.year))
    best = spans[0] if spans else Heading()
    dates = (said for said in found if said.ends or said.month or said.year)
    if not (best.ends or best.month) and (dated := next(dates, None)):
        best = replace(best, **{name: asdict(dated)[name] for name in ("ends", "month", "day", "end_year", "order")})
        best = replace(best, year=best.year or dated.year)
    flags = {name: any(getattr(said, name) for said in found) or None for name in ("budget", "forecast", "to_date")}
    numbers = [int(number) for text in texts for number in _PERIOD_NUMBER.findall(text)]
    return replace(best, **flags, into_year=numbers[-1] if numbers else None)
