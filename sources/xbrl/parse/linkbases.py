"""Labels and sections from a filing's linkbases, whether they are files or embedded in its schema."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple
from urllib.parse import unquote

from ....engine.core.errors import LimitError
from ..filing import FilingSection, PresentedLine
from ..names import prefix_for, readable
from .markup import Element, text_of

MAX_LINES = 500_000
MAX_DEPTH = 100

_LINK = "{http://www.xbrl.org/2003/linkbase}"
_XLINK = "{http://www.w3.org/1999/xlink}"
_LABEL_KIND = re.compile(r"\s*\[(?:Member|Axis|Domain|Abstract|Line Items|Roll Forward)\]$", re.IGNORECASE)
_SCAFFOLDING = ("Table", "LineItems")


class _Arc(NamedTuple):
    order: float
    child: str
    label_role: str
    weight: int = 1


_Tree = dict[str, list[_Arc]]


class Taxonomy:
    def __init__(self, documents: list[Element]) -> None:
        self._documents = documents
        self._lines_left = MAX_LINES
        self._concepts_by_id = dict(self._declared_concepts())
        self._labels = self._read_labels()

    def labels(self) -> dict[str, str]:
        """The terse label is the company's own wording, where the standard one is the taxonomy's."""
        return {concept: self._label(concept, "terseLabel") for concept in self._labels}

    def sections(self) -> list[FilingSection]:
        titles = {role.get("roleURI"): text_of(role.find(f"{_LINK}definition")) for role in self._all("roleType")}
        presentation, definition, calculation = map(self._trees, ("presentation", "definition", "calculation"))
        roles = list(presentation | definition)
        if all(titles.get(role) for role in roles):
            roles.sort(key=lambda role: titles[role])  # Titles start with a number that gives the printed order.
        return [
            FilingSection(
                title=re.sub(r"^\d+\s*-\s*", "", titles.get(role) or readable(role.rpartition("/")[2])),
                lines=tuple(self._lines(presentation.get(role, {}), totals=calculation.get(role, {}))),
                members=self._members(presentation.get(role, {}), definition.get(role, {})),
                sums={
                    total: {arc.child: arc.weight for arc in arcs} for total, arcs in calculation.get(role, {}).items()
                },
            )
            for role in roles
        ]

    def _lines(self, tree: _Tree, totals: _Tree) -> Iterator[PresentedLine]:
        for path, arc in self._walk(tree):
            concept, role = arc.child, arc.label_role.casefold()
            if not path or concept.endswith(_SCAFFOLDING) or any(c.endswith("Axis") for c in (*path, concept)):
                continue
            yield PresentedLine(
                concept,
                self._label(concept, arc.label_role),
                depth=sum(not above.endswith(_SCAFFOLDING) for above in path[1:]),
                heading=concept.endswith(("Abstract", "RollForward")),
                total="total" in role or concept in totals,
                negated="negated" in role,
                opening="periodstart" in role,
            )

    def _members(self, *trees: _Tree) -> dict[str, dict[str, str]]:
        """Filers often nest members in one linkbase and list them flat in the other, so the deeper place wins."""
        members: dict[str, dict[str, str]] = defaultdict(dict)
        for tree in trees:
            for path, arc in self._walk(tree):
                axis = next((above for above in path if above.endswith("Axis")), None)
                # Two steps lead from an axis to its top members, by way of its domain. More mean a nested member.
                if axis and (arc.child not in members[axis] or len(path) - path.index(axis) > 2):
                    members[axis][arc.child] = path[-1]
        return dict(members)

    def _walk(self, tree: _Tree) -> Iterator[tuple[tuple[str, ...], _Arc]]:
        """Each arc in printed order, with the concepts above it."""
        children = {arc.child for arcs in tree.values() for arc in arcs}
        stack: list[tuple[tuple[str, ...], _Arc]] = [((), _Arc(0, c, "")) for c in reversed(tree) if c not in children]
        while stack:
            path, arc = stack.pop()
            self._count_line(len(path))
            yield path, arc
            below = (*path, arc.child)
            stack.extend((below, step) for step in reversed(tree.get(arc.child, ())) if step.child not in below)

    def _count_line(self, depth: int) -> None:
        self._lines_left -= 1
        if self._lines_left < 0 or depth > MAX_DEPTH:
            raise LimitError(f"the filing's linkbases hold over {MAX_LINES:,} lines or nest over {MAX_DEPTH} deep")

    def _trees(self, kind: str) -> dict[str, _Tree]:
        trees: dict[str, _Tree] = defaultdict(lambda: defaultdict(list))
        for link in self._all(f"{kind}Link"):
            concepts, tree = self._locators(link), trees[link.get(f"{_XLINK}role", "")]
            for arc in link.iter(f"{_LINK}{kind}Arc"):
                parent, child = concepts.get(arc.get(f"{_XLINK}from")), concepts.get(arc.get(f"{_XLINK}to"))
                if parent and child and arc.get("use") != "prohibited":
                    order = arc.get("order", "1")
                    position = float(order) if re.fullmatch(r"-?\d+(?:\.\d*)?", order) else 1
                    tree[parent].append(
                        _Arc(
                            position,
                            child,
                            arc.get("preferredLabel", "").rpartition("/")[2],
                            -1 if arc.get("weight", "").startswith("-") else 1,
                        )
                    )
        for tree in trees.values():
            for arcs in tree.values():
                arcs.sort(key=lambda arc: arc.order)
        return trees

    def _read_labels(self) -> dict[str, dict[str, str]]:
        labels: dict[str, dict[str, str]] = defaultdict(dict)
        for link in self._all("labelLink"):
            concepts = self._locators(link)
            texts: dict[str | None, dict[str, str]] = defaultdict(dict)
            for label in link.iter(f"{_LINK}label"):
                role = label.get(f"{_XLINK}role", "label").rpartition("/")[2]
                by_role = texts[label.get(f"{_XLINK}label")]
                english = label.get("{http://www.w3.org/XML/1998/namespace}lang", "en").startswith("en")
                if role != "documentation" and (english or role not in by_role):
                    by_role[role] = _LABEL_KIND.sub("", text_of(label))
            for arc in link.iter(f"{_LINK}labelArc"):
                if concept := concepts.get(arc.get(f"{_XLINK}from")):
                    labels[concept].update(texts[arc.get(f"{_XLINK}to")])
        return dict(labels)

    def _label(self, concept: str, role: str) -> str:
        labels = self._labels.get(concept, {})
        return labels.get(role) or labels.get("label") or labels.get("terseLabel") or readable(concept)

    def _locators(self, link: Element) -> dict[str | None, str]:
        """Standard schemas are never fetched: their ids are `prefix_Name` by the SEC's rules."""
        concepts = {}
        for locator in link.iter(f"{_LINK}loc"):
            key = unquote(locator.get(f"{_XLINK}href", "").rpartition("#")[2])
            concepts[locator.get(f"{_XLINK}label")] = self._concepts_by_id.get(key) or key.replace("_", ":", 1)
        return concepts

    def _declared_concepts(self) -> Iterator[tuple[str | None, str]]:
        for schema in self._documents:
            namespace = schema.get("targetNamespace", "")
            if declared := next((p for p, uri in schema.nsmap.items() if p and uri == namespace), None):
                for element in schema.iterfind("{http://www.w3.org/2001/XMLSchema}element"):
                    yield element.get("id"), f"{prefix_for(namespace, declared)}:{element.get('name')}"

    def _all(self, tag: str) -> Iterator[Element]:
        for document in self._documents:
            yield from document.iter(f"{_LINK}{tag}")
