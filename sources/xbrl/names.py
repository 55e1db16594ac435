"""Concept names: one prefix for each standard taxonomy, and words for a concept that has no label."""

import re
from functools import lru_cache

from ...engine.text.words import words

_FAMILIES = "us-gaap|srt|dei|ecd|cyd|ffd|invest|country|currency|exch|naics|sic|stpr|rr|oef|cef|vip|rxp|spac|sro|snj"
STANDARD_PREFIXES = frozenset([*_FAMILIES.split("|"), "ifrs-full"])

_US_TAXONOMY = re.compile(rf"https?://(?:fasb\.org|xbrl\.sec\.gov|xbrl\.us)/({_FAMILIES})/\d")
_IFRS_TAXONOMY = re.compile(r"https?://xbrl\.ifrs\.org/taxonomy/[\d-]+/ifrs(?:-full)?$")
_WORD = re.compile(r"[A-Z]{2,}(?![a-z])|[A-Z]?[a-z]+|[A-Z]|\d+(?:\.\d+)?")
_SUFFIX = re.compile(r"(?<=.)(?:Member|Axis|Domain|Abstract)$")

# Members of the `country` taxonomy are bare ISO codes, and a filing without labels gives no more than that.
_COUNTRIES = {
    "AR": "Argentina", "AU": "Australia", "BE": "Belgium", "BR": "Brazil", "CA": "Canada", "CH": "Switzerland",
    "CL": "Chile", "CN": "China", "CO": "Colombia", "DE": "Germany", "ES": "Spain", "FR": "France",
    "GB": "United Kingdom", "HK": "Hong Kong", "IE": "Ireland", "IL": "Israel", "IN": "India", "IT": "Italy",
    "JP": "Japan", "KR": "South Korea", "MX": "Mexico", "NL": "Netherlands", "SE": "Sweden", "SG": "Singapore",
    "TW": "Taiwan", "US": "United States",
}  # fmt: skip


@lru_cache(maxsize=1024)
def prefix_for(namespace: str, declared: str | None) -> str:
    """The usual prefix of a standard taxonomy, whatever the document calls it; otherwise the document's own."""
    if standard := _US_TAXONOMY.match(namespace):
        return standard[1]
    if _IFRS_TAXONOMY.match(namespace):
        return "ifrs-full"
    # A company's own concept must never pass for a standard one.
    return declared if declared and declared not in STANDARD_PREFIXES else "extension"


def is_extension(concept: str) -> bool:
    return concept.partition(":")[0] not in STANDARD_PREFIXES


def local_name(concept: str) -> str:
    return concept.rpartition(":")[2]


def readable(concept: str) -> str:
    """`us-gaap:NetIncomeLoss` reads "Net Income Loss"."""
    name = local_name(concept)
    if concept.startswith("country:"):
        return _COUNTRIES.get(name, name)
    return " ".join(_WORD.findall(_SUFFIX.sub("", name))) or name


def squashed(name: str) -> str:
    """A name without its spaces and fillers, since filers run words together: `AssetandWealthManagementSegment`."""
    return re.sub("and|segments?$", "", "".join(words(name)))
