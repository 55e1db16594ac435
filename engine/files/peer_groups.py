"""Reads `peer_groups:`, and checks all that can be checked without a store of companies."""

from collections.abc import Iterator, Sequence
from typing import Annotated, Any

from pydantic import BeforeValidator, RootModel

from ..compiler.catalogue import Catalogue
from ..core.peers import CLASSIFICATIONS, PeerGroup
from ..text.lists import split_companies
from .schema import Scalar
from .yaml_document import YamlSection


def _as_list(given: Any) -> Any:
    return split_companies(given) if isinstance(given, str) else given


class PeerGroupFile(RootModel[Annotated[list[Scalar], BeforeValidator(_as_list)]]):
    """A list of companies, or text with commas."""


def read_peer_groups(sections: Sequence[YamlSection], catalogue: Catalogue) -> dict[str, PeerGroup]:
    groups: dict[str, PeerGroup] = {}
    for section in sections:
        document = section.document
        for path in (path for path in document.empty if path[0] == section.key and len(path) == 2):
            section.report(path, "schema", f'the group "{path[1]}" is empty', "list its companies, as in [WMT, COST]")
        for path, file in section.entries(PeerGroupFile, dict):
            name, members = str(path[-1]), file.root
            for cause, remedy in _faults(name, members, groups):
                section.report(path, "schema", cause, remedy)
            places = (document.value(*path, n) if document.has(*path, n) else None for n in range(len(members)))
            located = {each: place or document.value(*path) for each, place in zip(members, places, strict=True)}
            groups[name] = PeerGroup(name, located)
    return groups


def _faults(name: str, members: Sequence[str], earlier: dict[str, PeerGroup]) -> Iterator[tuple[str, str]]:
    if name in earlier:
        yield f'another file has a group "{name}"', "rename one of them"
    if name.lower() in CLASSIFICATIONS:
        yield f'"{name}" already means the stored companies of the same kind', "choose another name"
    if "," in name:
        yield "a comma stands between the names of companies and groups", "choose a name without one"
    if not members or not all(members):
        yield f'the group "{name}" is empty, or has an empty entry', "list its companies, as in [WMT, COST]"
    spellings = [each.casefold() for each in members]
    if repeated := next((each for each in members if spellings.count(each.casefold()) > 1), None):
        yield f'the group "{name}" lists {repeated} twice', "list it once"
