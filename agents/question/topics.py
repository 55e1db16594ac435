"""Which measures to show when a question raises a subject, such as "margins" or "revenue mix", and not a figure.

Also the words whose sense depends on what else the question says.
"""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from ...engine.core.company import Industry
from ...engine.core.units import Unit
from ...engine.language.syntax import call
from .measures import PROFITS, Measure, MeasureVocabulary
from .reader import QuestionReading
from .tokens import ROLES, PhrasePart, Role, and_joined, phrase, roles, values_of

_MARGINS = r"\bmargins?\b|profitab"
_EXPENSES = r"\b(?:expense|exp\.?) ratios\b"
_OVERHEADS = ("sga", "selling_and_marketing", "general_and_administrative", "research_and_development")
_LIQUIDITY = r"\bliquidity\b"
_LEVERAGE = r"\b(?:(?<!operating )leverage|solvency|cap(?:ital|\.)? struct\w*)"
_TOPICS = {
    _EXPENSES: tuple(f"{name}_to_revenue" for name in _OVERHEADS),
    r"\bmargins?\b|profitability ratios": ("gross_margin", "operating_margin", "net_margin"),
    r"profitab": ("operating_margin", "net_margin"),
    _LIQUIDITY: ("current_ratio", "quick_ratio", "cash_ratio"),
    _LEVERAGE: ("debt_to_equity", "debt_to_ebitda", "interest_coverage"),
    r"\b(?:cost|expense|exp)s?\.? (?:management|mgmt|control|structure|efficiency)|\bop\w*\.? efficiency": (
        "operating_ratio",
        "operating_margin",
    ),
}
_MIX = r"\b(?:mix|breakdown|composition|split|contrib\w*|share|proportion)\b|%"
_PARTS_OF = {
    "revenue": ("product_revenue", "service_revenue"),
    "inventory": ("raw_materials", "work_in_process", "finished_goods"),
    "total_debt": ("short_term_debt", "long_term_debt"),
}


_TWINS = (("eps_basic", "eps_diluted"), ("shares_basic", "shares_diluted"))
_EPS, _BASES = _TWINS[0], ("basic", "diluted")
_COMPARING = ("out", "exceed", "surpass", "lag", "trail", "beat", "match", "offset")


def measures_to_show(
    reading: QuestionReading, parts: Sequence[PhrasePart], vocabulary: MeasureVocabulary
) -> list[Measure]:
    named = [part for part in parts if part.role is Role.MEASURE]
    if len(named) > 1:
        named = [part for part in named if not _is_loosely_meant(part, reading, vocabulary)] or named
    measures: dict[str, Measure] = {}
    rest = reading.text.lower() if len(reading.text.lower()) == len(reading.text) else reading.text
    for part in named:
        rest = f"{rest[: part.start]}{' ' * (part.end - part.start)}{rest[part.end :]}"
        if part.value.over_time or part.value.name not in measures:
            measures[part.value.name] = part.value
    if not measures or (re.search(_EXPENSES, rest) and not any(each.is_cost for each in measures.values())):
        # A subject does not stand in for a measure that was named but not understood.
        narrowed = "?m" in roles(parts) or (not measures and "?M" in roles(reading.parts))
        return [] if narrowed else list(map(vocabulary.named, _topic(rest)))
    shown = list(measures.values())
    structure = "total_debt" in measures and re.search(r"\bdebt struct", reading.text, re.IGNORECASE)
    if (structure or re.search(_MIX, rest)) and not any(each.over_time for each in shown):
        shown = _as_mix(shown, vocabulary, whole=not re.search("%|share|contrib", rest) or "mix" in rest)
    if not reading.direct:
        shown = _with_dilution(shown, vocabulary)
        if _beside_a_margin(shown, parts) or re.search(rf"{_MARGINS}|\bratios?\b|efficiency", rest):
            shown = _against_revenue(shown, vocabulary)
        elif re.search(r"\b(?:impact|effect|contrib|burden)", rest):
            shown = _against_profit(shown, vocabulary)
        if all(each.is_amount for each in shown):
            shown += (vocabulary.named(_TOPICS[each][0]) for each in (_LIQUIDITY, _LEVERAGE) if re.search(each, rest))
    return list({(each.name, each.over_time): each for each in shown}.values())


def in_context(reading: QuestionReading, vocabulary: MeasureVocabulary) -> list[PhrasePart]:
    """The reading's parts, with each word that has several senses given the one that the question implies."""
    names = {measure.name for measure in values_of(reading.parts, Role.MEASURE)}
    senses = {}
    if names == {"minority_interest", "net_income"} and re.search(r"(?i)%|percent|\bshare\b", reading.text):
        senses["minority_interest"] = "minority_income"
    if not reading.direct and not names.isdisjoint(_EPS) and not re.search(r"(?i)outstanding|\bend\b", reading.text):
        # The share count that moves EPS is the weighted average.
        senses["shares_outstanding"] = "shares_diluted" if re.search("(?i)diluted", reading.text) else "shares_basic"
    parts = [
        _renamed(part, senses[part.value.name], vocabulary)
        if part.role is Role.MEASURE and part.value.name in senses
        else part
        for part in reading.parts
    ]
    return _with_twins([_by_place(parts, at, reading) for at in range(len(parts))], reading, vocabulary)


def _topic(text: str) -> Sequence[str]:
    """The measures of the first subject raised, and of any that is listed with it, as in "liquidity and leverage"."""
    raised = [(match, names) for pattern, names in _TOPICS.items() if (match := re.search(pattern, text))]
    if not raised:
        return ()
    first, names = raised[0]
    gaps = ((text[min(first.end(), each.end()) : max(first.start(), each.start())], more) for each, more in raised[1:])
    listed = (name for gap, more in gaps if re.fullmatch(r"\w* ?(?:and|&|/) ?", gap) for name in more)
    return list(dict.fromkeys((*names, *listed)))


def _beside_a_margin(measures: Sequence[Measure], parts: Sequence[PhrasePart]) -> bool:
    """A cost that is named with a margin, or set against revenue, is meant as a share of revenue."""
    pairs = (parts[match.start() : match.start() + 3 : 2] for match in re.finditer("(?=MvM)", roles(parts)))
    against = any(
        cost.value.is_cost and whole.value.name == "revenue" and not (cost.value.over_time or whole.value.over_time)
        for cost, whole in pairs
    )
    return against or any(each.name.endswith("_margin") for each in measures)


def _is_loosely_meant(part: PhrasePart, reading: QuestionReading, vocabulary: MeasureVocabulary) -> bool:
    """Beside other measures, "expense ratio" describes them; it is not the insurers' ratio of that name."""
    recipe = vocabulary.catalogue.recipes.get(part.value.name)
    special = recipe is not None and Industry.GENERAL not in recipe.industries
    return special and all((word,) in ROLES for word in phrase(reading.written(part))) and not reading.direct


def _as_mix(measures: list[Measure], vocabulary: MeasureVocabulary, *, whole: bool) -> list[Measure]:
    names = [each.name for each in measures]
    for total, components in _PARTS_OF.items():
        wanted = [name for name in components if name in names]
        wanted = components if whole and (wanted or names == [total]) else wanted
        if wanted:
            shares = (vocabulary.share(vocabulary.named(name), vocabulary.named(total)) for name in wanted)
            return [*(each for each in measures if each.name not in components), *shares]
    return measures


def _with_dilution(measures: list[Measure], vocabulary: MeasureVocabulary) -> list[Measure]:
    """Adds the gap between the basic and the diluted figure when both are named."""
    by_name = {each.name: each for each in measures}
    if {"shares_basic", "shares_diluted"} <= by_name.keys():
        return [*measures, vocabulary.named("share_dilution")]
    basic, diluted = by_name.get("eps_basic"), by_name.get("eps_diluted")
    if basic and diluted and not (basic.over_time or diluted.over_time):
        gap = call("percentage", call("subtract", basic.expression, diluted.expression), basic.expression)
        return [*measures, vocabulary.composed(gap, "Dilution of earnings per share")]
    return measures


def _against_revenue(measures: list[Measure], vocabulary: MeasureVocabulary) -> list[Measure]:
    """Shows lines of the income statement as shares of revenue, which is how they bear on margins."""
    has_ratio = any(each.unit in (Unit.PERCENT, Unit.RATIO) for each in measures)
    revenue = vocabulary.named("revenue")
    lines = [each for each in measures if each.is_income_line and (each.is_cost or not has_ratio)]
    shares = {each.name: vocabulary.share(each, revenue) for each in lines}
    if "income_tax" in shares:  # tax follows profit, not revenue
        shares["income_tax"] = vocabulary.named("effective_tax_rate")
    return [shares[each.name] if each in lines else each for each in measures]


def _against_profit(measures: list[Measure], vocabulary: MeasureVocabulary) -> list[Measure]:
    """When one level of profit is named, adds each other line as a share of it."""
    lines = [each for each in measures if each.is_income_line]
    profits = [each for each in lines if each.name in PROFITS]
    if len(profits) != 1:
        return measures
    return [*measures, *(vocabulary.share(each, profits[0]) for each in lines if each not in profits)]


def _by_place(parts: Sequence[PhrasePart], at: int, reading: QuestionReading) -> PhrasePart:
    """An unknown word that its neighbours explain."""
    part, word, pattern = parts[at], reading.written(parts[at]).lower(), roles(parts)
    if part.role is not Role.UNKNOWN:
        return part
    if word == "share" and pattern[at + 1 : at + 3] == "oM":
        return replace(part, role=Role.PERCENT)
    # In "costs outpacing sales" the unknown word compares the two measures, and does not narrow either.
    is_verb = word.endswith(("ing", "s")) and re.fullmatch(r"[Mgc]\?M", pattern[at - 1 : at + 2])
    return replace(part, role=Role.VERSUS) if is_verb and word.startswith(_COMPARING) else part


def _with_twins(
    parts: Sequence[PhrasePart], reading: QuestionReading, vocabulary: MeasureVocabulary
) -> list[PhrasePart]:
    """In "EPS, basic vs diluted" each of the two words stands for a measure."""
    words = [reading.written(part).lower() if part.role is Role.UNKNOWN else "" for part in parts]
    lone = [at for at, word in enumerate(words) if word in _BASES]
    paired = [
        (at, pair)
        for at, part in enumerate(parts)
        for pair in _TWINS
        if part.role is Role.MEASURE and part.value.name in pair
    ]
    if not lone or not paired:
        return list(parts)
    at, pair = min(paired, key=lambda found: abs(found[0] - lone[0]))
    head = parts[at]
    bases = {words[each] for each in lone} | {base for base in _BASES if base in reading.written(head).lower()}
    twins = [_renamed(head, name, vocabulary).value for base, name in zip(_BASES, pair, strict=True) if base in bases]
    others = [PhrasePart(Role.ASIDE, part.start, part.end) if each in lone else part for each, part in enumerate(parts)]
    return [*others[:at], *and_joined(twins, head.start, head.end), *others[at + 1 :]]


def _renamed(part: PhrasePart, name: str, vocabulary: MeasureVocabulary) -> PhrasePart:
    return replace(part, value=replace(vocabulary.named(name), over_time=part.value.over_time))
