"""What a recipes folder may hold besides recipes and metrics, each under a top-level key of its own.

To add a kind of entry, write a reader, and give it the same name in `_READERS` and in `FolderEntries`.
"""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from ..compiler.catalogue import Catalogue
from ..core.errors import Problem, did_you_mean
from .changes import read_adjustments, read_scenarios
from .peer_groups import read_peer_groups
from .yaml_document import YamlDocument, YamlSection

# A reader gets its section of every file that has one, and adds what is wrong to that file's problems.
_READERS: Mapping[str, Callable[[Sequence[YamlSection], Catalogue], Any]] = {
    "adjustments": read_adjustments,
    "scenarios": read_scenarios,
    "peer_groups": read_peer_groups,
}
_OF_DEFINITIONS = {"name", "nodes", "metrics"}


class Sections:
    """Takes the sections out of the documents. `others` are the documents that hold something else, or as well."""

    def __init__(self, documents: Sequence[YamlDocument]) -> None:
        self._found: dict[str, list[YamlSection]] = {key: [] for key in _READERS}
        self.others = [document for document in documents if self._take_from(document)]

    def _take_from(self, document: YamlDocument) -> bool:
        """Whether a recipe or metrics may be left."""
        if not isinstance(document.data, dict):
            return True
        # A key with nothing under it is not in the data: all its entries may have been commented out.
        keys = [key for key in _READERS if document.has(key)]
        for key in (key for key in keys if key in document.data):
            self._found[key].append(YamlSection(document, key, document.data.pop(key)))
        mistyped = any(did_you_mean(key, _READERS) for key in document.data)
        if _OF_DEFINITIONS & document.data.keys() or not (keys or mistyped):
            return True
        for key in document.data:
            remedy = did_you_mean(key, _READERS) or f"the file may hold {', '.join(_READERS)}"
            document.problems.append(Problem(document.key(key), "schema", f'unknown field "{key}"', remedy))
        return False

    def read(self, catalogue: Catalogue) -> dict[str, Any]:
        return {key: reader(self._found[key], catalogue) for key, reader in _READERS.items()}
