"""Words whose sense depends on what else the question says."""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from .measures import MeasureVocabulary
from .phrases import PhrasePart, roles
from .reading import QuestionReading
from .words import Role

_TWINS = (("eps_basic", "eps_diluted"), ("shares_basic", "shares_diluted"))
_EPS, _BASES = _TWINS[0], ("basic", "diluted")
_COMPARING = ("out", "exceed", "surpass", "lag", "trail", "beat", "match", "offset")


def in_context(reading: QuestionReading, vocabulary: MeasureVocabulary) -> list[PhrasePart]:
    names = {part.value.name for part in reading.parts if part.role is Role.MEASURE}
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


def _by_place(parts: Sequence[PhrasePart], at: int, reading: QuestionReading) -> PhrasePart:
    """An unknown word that its neighbours explain."""
    part, word, pattern = parts[at], reading.written(parts[at]).lower(), roles(parts)
    if part.role is not Role.UNKNOWN:
        return part
    if word == "share" and pattern[at + 1 : at + 3] == "oM":
        return replace(part, role=Role.PERCENT)
    # The verb of "costs outpacing sales" narrows neither of them.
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
    twins = [_renamed(head, name, vocabulary) for base, name in zip(_BASES, pair, strict=True) if base in bases]
    joined = [each for twin in twins for each in (PhrasePart(Role.AND, head.start, head.start), twin)][1:]
    others = [PhrasePart(Role.ASIDE, part.start, part.end) if each in lone else part for each, part in enumerate(parts)]
    return [*others[:at], *joined, *others[at + 1 :]]


def _renamed(part: PhrasePart, name: str, vocabulary: MeasureVocabulary) -> PhrasePart:
    return replace(part, value=replace(vocabulary.named(name), over_time=part.value.over_time))
