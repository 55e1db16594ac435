"""Recognising XBRL files by their content, and parsing them without entities or the network."""

import codecs
import re
from typing import TYPE_CHECKING, Literal

from ....engine.core.errors import LimitError, SourceError
from ....engine.text.encoding import decode
from ..names import prefix_for

if TYPE_CHECKING:
    from lxml.etree import _Element as Element
else:
    Element = object

HEAD_BYTES = 65_536

DocumentKind = Literal["instance", "inline", "taxonomy"]

_PROLOGUE = re.compile(rb"(?:\s|<\?.*?\?>|<!--.*?-->|<!DOCTYPE(?:[^>\[]|\[.*?\])*+>)*+", re.DOTALL)
_ROOT = re.compile(rb"<(?:[\w.-]+:)?(\w+)")
_ROOTS: dict[bytes, tuple[DocumentKind, bytes]] = {
    b"xbrl": ("instance", b"xbrl.org/2003/instance"),
    b"html": ("inline", b"/inlineXBRL"),
    b"schema": ("taxonomy", b"xbrl.org/2003/"),
    b"linkbase": ("taxonomy", b"xbrl.org/2003/linkbase"),
}
# EDGAR serves some documents inside the tags that delimit them in the whole submission.
_ENVELOPE = re.compile(rb"\s*(?:<DOCUMENT>.{0,1000}?<TEXT>\s*)?<XBRL>", re.DOTALL)
_DECLARATION = re.compile(rb"<\?xml[^>]{0,200}\?>")


def kind_of(content: bytes) -> DocumentKind | None:
    head = _unwrapped(content[:HEAD_BYTES])
    prologue = _PROLOGUE.match(head)
    root = _ROOT.match(head, prologue.end() if prologue else 0)
    if root is None or root[1] not in _ROOTS:
        return None
    kind, namespace = _ROOTS[root[1]]
    return kind if namespace in head else None


def parse(name: str, content: bytes) -> Element:
    import lxml.etree as etree  # Recognising a file must not cost the import of a parser.

    parser = etree.XMLParser(
        resolve_entities=False, no_network=True, load_dtd=False, remove_comments=True, remove_pis=True
    )
    try:
        root = etree.fromstring(_unwrapped(content), parser)
    except etree.XMLSyntaxError as error:
        cause = " ".join(str(error.msg).split())[:200]
        if "XML_PARSE_HUGE" in cause:
            raise LimitError(f"{name!r} nests over 256 elements deep or holds a text of over 10 MB") from None
        raise SourceError(f"{name!r} is not well-formed XML ({cause}); download it again, unchanged") from None
    # Unexpanded entities would silently drop digits from a number.
    if root.getroottree().docinfo.internalDTD is not None and next(root.iter(etree.Entity), None) is not None:
        raise SourceError(f"{name!r} uses XML entities, which a filing may not; download it again, unchanged")
    return root


def qualified(element: Element, name: str | None) -> str:
    """A `prefix:Name` written inside this element, with a standard taxonomy's usual prefix."""
    prefix, _, local = (name or "").strip().rpartition(":")
    return f"{prefix_for(element.nsmap.get(prefix or None, ''), prefix)}:{local}"


def text_of(element: Element | None) -> str:
    return "" if element is None else " ".join("".join(map(str, element.itertext())).split())


def _unwrapped(content: bytes) -> bytes:
    """Bytes for the XML parser, which reads the declared encoding itself unless a byte-order mark overrules it."""
    if content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        content = _DECLARATION.sub(b"", decode(content).encode(), count=1)
    elif content.startswith(codecs.BOM_UTF8):
        # An editor that adds the mark leaves the old declaration in place.
        content = _DECLARATION.sub(b"", content.removeprefix(codecs.BOM_UTF8), count=1)
    if envelope := _ENVELOPE.match(content):
        content = content[envelope.end() :].rsplit(b"</XBRL>", 1)[0]
    return content.lstrip()
