"""Whose numbers are the filer's own, in a report that several registrants file together."""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from ..companies.names import words
from ..xbrl.names import readable
from .rows import NumberSeries

_ASSETS = ("us-gaap:Assets", "ifrs-full:Assets")
_PARENT = "ParentCompany"
_UNNAMED = re.compile("^Subsidiar|Guarantor|^Limited|^Issuer")


def own_numbers(numbers: Sequence[NumberSeries], filer: str) -> list[NumberSeries]:
    """Normally those that name no entity. A few combined reports name one for every number, the filer's too."""
    plain = [number for number in numbers if not number.entity]
    with_assets = {n.entity for n in numbers if n.concept in _ASSETS and (n.entity or not n.members)}
    if "" in with_assets or (entity := _filer_among(with_assets, filer)) is None:
        return plain
    return [_without_entity(number) for number in numbers if number.entity == entity]


def _filer_among(entities: set[str], filer: str) -> str | None:
    """The one with its name, or else the parent if the others have names of their own.

    Beside mere "Subsidiaries" the parent may be another company: Noble's report for 2009 is filed by the subsidiary.
    """
    named = [entity for entity in entities if words(readable(entity)) == words(filer)]
    if len(named) == 1:
        return named[0]
    return _PARENT if _PARENT in entities and len(entities) > 1 and not any(map(_UNNAMED.search, entities)) else None


def _without_entity(number: NumberSeries) -> NumberSeries:
    return replace(number, entity="", members=tuple(pair for pair in number.members if "LegalEntity" not in pair[0]))
