"""Recipes in the form in which they are cached. A request uses a few of the hundreds, and only those are decoded."""

import zlib
from collections.abc import Iterator, Mapping

from msgspec import Struct, msgpack

from ..core.company import Industry
from ..language.definitions import Recipe


class NameIndex(Struct, frozen=True):
    """What a request needs to know of all the recipes and metrics."""

    spellings: dict[str, str] = {}  # their names, by the spelling of each name, title and alias
    alternatives: dict[Industry, list[str]] = {}  # for each special industry, the recipes made for it


class PackedRecipes(Struct, frozen=True):
    encoded: dict[str, bytes] = {}  # compressed, since the whole is read at every start
    index: NameIndex = NameIndex()

    @classmethod
    def of(cls, recipes: Mapping[str, Recipe], index: NameIndex) -> "PackedRecipes":
        return cls({name: zlib.compress(msgpack.encode(recipe)) for name, recipe in recipes.items()}, index)


class RecipesOnDemand(Mapping[str, Recipe]):
    def __init__(self, packed: PackedRecipes) -> None:
        self._encoded, self._decoded = packed.encoded, dict[str, Recipe]()

    def __getitem__(self, name: str) -> Recipe:
        if name not in self._decoded:
            self._decoded.setdefault(name, msgpack.decode(zlib.decompress(self._encoded[name]), type=Recipe))
        return self._decoded[name]

    def __contains__(self, name: object) -> bool:
        return name in self._encoded

    def __iter__(self) -> Iterator[str]:
        return iter(self._encoded)

    def __len__(self) -> int:
        return len(self._encoded)
