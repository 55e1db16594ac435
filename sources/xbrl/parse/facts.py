"""The facts of instance and inline documents, with the contexts and units to which they refer."""

from collections.abc import Iterable, Iterator
from datetime import date, timedelta
from decimal import Context, Decimal

from ..filing import Dimensions, Fact
from ..names import local_name, prefix_for
from . import transforms
from .markup import Element, qualified, text_of

MAX_TEXT = 400
MAX_TEXT_PIECES = 200
MAX_EXPONENT = 30

_XBRLI = "{http://www.xbrl.org/2003/instance}"
_XBRLDI = "{http://xbrl.org/2006/xbrldi}"
_EXACT = Context(prec=200)


class Contexts:
    """Builds facts. A fact that cannot be placed raises ValueError."""

    def __init__(self, documents: Iterable[Element]) -> None:
        self.identifier: str | None = None
        self.currencies: set[str] = set()
        self._places: dict[str | None, tuple[date | None, date, Dimensions]] = {}
        self._units: dict[str | None, str] = {}
        for document in documents:
            for context in document.iter(f"{_XBRLI}context"):
                self._add_context(context)
            for unit in document.iter(f"{_XBRLI}unit"):
                if name := _unit_name(unit):
                    self._units[unit.get("id")] = name
                self.currencies.update(_currencies(unit))

    def number(self, element: Element, concept: str, value: Decimal | None) -> Fact:
        unit = self._units.get(element.get("unitRef"))
        if unit is None:
            raise ValueError("its unit is not defined")
        decimals = element.get("decimals", "INF").strip()
        precision = None if decimals == "INF" else max(-MAX_EXPONENT, min(int(decimals), MAX_EXPONENT))
        return Fact(concept, *self._place(element), unit=unit, value=value, decimals=precision)

    def text(self, element: Element, concept: str, text: str | None) -> Fact:
        return Fact(concept, *self._place(element), text=text)

    def _place(self, element: Element) -> tuple[date | None, date, Dimensions]:
        place = self._places.get(element.get("contextRef"))
        if place is None:
            raise ValueError("its context is not defined, or has no valid dates")
        return place

    def _add_context(self, context: Element) -> None:
        # Other regulators number companies too, and such a number must not be taken for a CIK.
        entity = context.find(f".//{_XBRLI}identifier")
        if entity is not None and "sec.gov" in entity.get("scheme", "sec.gov").lower():
            self.identifier = self.identifier or text_of(entity)
        start = text_of(context.find(f".//{_XBRLI}startDate"))
        end = text_of(context.find(f".//{_XBRLI}{'endDate' if start else 'instant'}"))
        try:
            dates = (date.fromisoformat(start[:10]) if start else None, _last_day(end))
        except (ValueError, OverflowError):
            return  # Reported by each fact that refers to it.
        dimensions = [
            (qualified(member, member.get("dimension")), qualified(member, member.text))
            for member in context.iter(f"{_XBRLDI}explicitMember")
        ] + [
            (qualified(member, member.get("dimension")), text_of(member)[:MAX_TEXT])
            for member in context.iter(f"{_XBRLDI}typedMember")
        ]
        # Before dimensions, filers described a part of the company in markup of their own; it is still a part.
        if not dimensions and (part := context.find(f".//{_XBRLI}segment/*")) is not None:
            dimensions = [("segment", text_of(part)[:MAX_TEXT])]
        self._places[context.get("id")] = (*dates, tuple(sorted(dimensions)))


def instance_facts(documents: list[Element], contexts: Contexts, problems: list[str]) -> Iterator[Fact]:
    for document in documents:
        for element in document.iterfind(".//*[@contextRef]"):
            namespace, _, name = str(element.tag).lstrip("{").rpartition("}")
            concept = f"{prefix_for(namespace, element.prefix)}:{name}"
            try:
                if element.get("unitRef") is not None:
                    value = None if _is_nil(element) else transforms.plain_number(text_of(element))
                    yield contexts.number(element, concept, value)
                elif not name.endswith("TextBlock") and len(text := text_of(element)) <= MAX_TEXT:
                    yield contexts.text(element, concept, None if _is_nil(element) else text)
            except ValueError as error:
                problems.append(f"{concept} was left out: {error}")


def inline_facts(documents: list[Element], contexts: Contexts, problems: list[str]) -> Iterator[tuple[Element, Fact]]:
    """Each fact, hidden ones included, with the element that holds it."""
    continuations = {part.get("id"): part for document in documents for part in document.iter("{*}continuation")}
    for document in documents:
        for element in document.iter("{*}nonFraction", "{*}nonNumeric"):
            if element.get("target"):  # It belongs to another report, such as a fee table.
                continue
            concept = qualified(element, element.get("name"))
            try:
                if str(element.tag).endswith("nonFraction"):
                    yield element, contexts.number(element, concept, None if _is_nil(element) else _number(element))
                elif _is_nil(element):
                    yield element, contexts.text(element, concept, None)
                elif not concept.endswith("TextBlock") and (text := _short_text(element, continuations)) is not None:
                    yield element, contexts.text(element, concept, transforms.short_text(text, element.get("format")))
            except ValueError as error:
                problems.append(f"{concept} was left out: {error}")


def _is_nil(element: Element) -> bool:
    return element.get("{http://www.w3.org/2001/XMLSchema-instance}nil") in ("true", "1")


def _last_day(text: str) -> date:
    """A bare date means the end of that day, so midnight at its start belongs to the day before."""
    day = date.fromisoformat(text[:10])
    return day - timedelta(days=1) if text[10:].startswith("T00:00:00") else day


def _unit_name(unit: Element) -> str:
    sides = unit.findall(f"{_XBRLI}divide/*") or [unit]
    return "/".join("*".join(local_name(text_of(m)) for m in side.iter(f"{_XBRLI}measure")) for side in sides)


def _currencies(unit: Element) -> Iterator[str]:
    for measure in unit.iter(f"{_XBRLI}measure"):
        prefix, _, code = text_of(measure).rpartition(":")
        if measure.nsmap.get(prefix or None) == "http://www.xbrl.org/2003/iso4217":
            yield code


def _number(element: Element) -> Decimal:
    scale = int(element.get("scale", "0"))
    if abs(scale) > MAX_EXPONENT:
        raise ValueError("its scale is out of range")
    value = transforms.number("".join(_pieces(element)).strip(), element.get("format")).scaleb(scale, _EXACT)
    value = Decimal(f"{value:f}")  # 1.5E+6 is written 1500000, as in an instance.
    return value.copy_negate() if value and element.get("sign") == "-" else value


def _short_text(element: Element, continuations: dict[str | None, Element]) -> str | None:
    """The text with its continuations, or None as soon as it proves long (which also ends a circular chain)."""
    pieces: list[str] = []
    part: Element | None = element
    while part is not None:
        for piece in _pieces(part):
            pieces.append(piece)
            if len(pieces) > MAX_TEXT_PIECES:
                return None
        following = part.get("continuedAt")
        part = continuations.get(following) if following else None
    text = " ".join("".join(pieces).split())
    return text if len(text) <= MAX_TEXT else None


def _pieces(element: Element) -> Iterator[str]:
    yield element.text or ""
    for child in element:
        if not str(child.tag).endswith("}exclude"):
            yield from _pieces(child)
        yield child.tail or ""
