"""Finds recipes and metrics from the words that an analyst would type."""

import math
import re
from collections import Counter
from collections.abc import Iterable
from difflib import SequenceMatcher, get_close_matches
from functools import lru_cache
from typing import TypeVar

from msgspec import Struct

from ..language.definitions import Metric, Recipe
from ..text.stems import singular
from .catalogue import Catalogue, spelling

MAX_QUERY_LENGTH = 300
_FILLER = re.compile("an?|and|are|by|do|does|for|how|in|is|its?|of|on|s|the|to|what")
# How much a word counts where it is found.
_IN_NAME, _IN_FAMILY, _IN_DESCRIPTION = 1.0, 0.6, 0.35
_PREFIX = 0.8  # how much an unfinished word counts
_ALIAS = 0.98  # just under 1, so that a name or title wins a tie
_OUT_OF_ORDER = 0.9  # order only breaks ties, such as debt to equity against equity to debt
_COVERAGE, _NEARNESS = 0.55, 0.4  # the parts of a score; together under 1, which is kept for an exact match
_LEAST_SCORE = 0.1
_SHORTEST_PREFIX, _SHORTEST_SLIP, _LEAST_LIKENESS = 3, 4, 0.75
_UNKNOWN_WORD_RARITY = 2.0

Item = TypeVar("Item", Recipe, Metric)


class Match(Struct, frozen=True):
    item: Recipe | Metric
    score: float  # 1 for an exact name, title or alias; above 0.7 when the words are close to one


def search(catalogue: Catalogue, query: str, limit: int = 10) -> list[Match]:
    """The best first. Case, word order, plurals, unfinished words and typing slips count for little."""
    query = query[:MAX_QUERY_LENGTH]
    index, exact = _index(catalogue), catalogue.find(query)
    typed = _words(query)
    readings = [index.readings(word) for word in typed]
    weights = [index.rarity(reading) for reading in readings]
    scored = [Match(e.item, 1.0 if e.item is exact else e.score(readings, weights)) for e in index.entries]
    scored.sort(key=lambda match: (-match.score, -len(match.item.aliases), match.item.name))
    return [match for match in scored if match.score >= _LEAST_SCORE][: max(limit, 0)]


def matching(items: Iterable[Item], words: str) -> list[Item]:
    """A filter for listings: items with every word in their names or group, or else with descriptions included."""
    items, wanted = list(items), [spelling(word) for word in words.split()]
    named = [item for item in items if all(word in _names(item) for word in wanted)]
    return named or [i for i in items if all(word in _names(i) + i.description.casefold() for word in wanted)]


def group_of(item: Recipe | Metric) -> str:
    return item.family if isinstance(item, Recipe) else item.statement


def _names(item: Recipe | Metric) -> str:
    return "".join(f"{spelling(name)} " for name in (item.name, item.title, group_of(item), *item.aliases))


def _words(text: str) -> tuple[str, ...]:
    joined = re.sub(r"\b(\w\w?)[/&](\w)\b", r"\1\2", text.casefold())  # P/E, R&D and SG&A are one word each
    words = (word for word in re.findall(r"[^\W_]+", joined) if not _FILLER.fullmatch(word))
    return tuple(dict.fromkeys(map(singular, words)))


_Reading = dict[str, float]  # the known words that a typed word may be, each with its likeness


class _Searchable:
    def __init__(self, item: Recipe | Metric) -> None:
        self.item = item
        names = dict.fromkeys(map(_words, item.aliases), _ALIAS)
        names |= dict.fromkeys(map(_words, (item.name, item.title)), 1)
        self.names = {words: weight for words, weight in names.items() if words}
        self.words = (
            dict.fromkeys(_words(item.description), _IN_DESCRIPTION)
            | dict.fromkeys(_words(group_of(item)), _IN_FAMILY)
            | {word: _IN_NAME for name in self.names for word in name}
        )

    def score(self, readings: list[_Reading], weights: list[float]) -> float:
        """How much of the query is found here, raised by how nearly it makes up one whole name."""
        found = [max((like * self.words.get(word, 0) for word, like in r.items()), default=0) for r in readings]
        if not any(found):
            return 0
        covered = sum(part * weight for part, weight in zip(found, weights, strict=True)) / sum(weights)
        nearest = max((weight * _likeness(name, readings) for name, weight in self.names.items()), default=0)
        return _COVERAGE * covered + _NEARNESS * nearest


def _likeness(name: tuple[str, ...], readings: list[_Reading]) -> float:
    shared = [max(reading.get(word, 0) for reading in readings) for word in name]
    in_order = all(word in reading for word, reading in zip(name, readings, strict=False))
    return min(1, sum(shared) ** 2 / (len(name) * len(readings))) * (1 if in_order else _OUT_OF_ORDER)


class _WordIndex:
    def __init__(self, catalogue: Catalogue) -> None:
        self.entries = [_Searchable(item) for item in (*catalogue.recipes.values(), *catalogue.metrics.values())]
        self._uses = Counter(word for entry in self.entries for word in entry.words)
        self._naming = {word for entry in self.entries for name in entry.names for word in name}

    def readings(self, typed: str) -> _Reading:
        reading = {word: _PREFIX for word in self._naming if len(typed) >= _SHORTEST_PREFIX and word.startswith(typed)}
        if typed in self._uses:
            return reading | {typed: 1.0}
        close = (
            get_close_matches(typed, self._uses, n=4, cutoff=_LEAST_LIKENESS) if len(typed) >= _SHORTEST_SLIP else []
        )
        return {word: SequenceMatcher(None, typed, word).ratio() for word in close} | reading

    def rarity(self, reading: _Reading) -> float:
        likeliest = max(sorted(reading), key=reading.__getitem__, default=None)
        return math.log(1 + len(self.entries) / self._uses[likeliest]) if likeliest else _UNKNOWN_WORD_RARITY


_index = lru_cache(maxsize=4)(_WordIndex)
