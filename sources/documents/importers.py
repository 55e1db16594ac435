"""Importing reports and transcripts."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial

from ...engine.core.actions import Action
from ...engine.core.remarks import Said, joined, phrase
from ..files.incoming import Context, File, Reader
from ..store.store import DamagedError, Kept
from . import shelf
from .formats import Format, read_contents
from .jsonl import is_page
from .owners import Owners
from .records import Content

_TEXT_FIELD = re.compile(rb'"(?:pre_text|post_text|text|content|page_content|body)"\s*:', re.I)
_INLINE_XBRL = re.compile(rb"xbrl\.org/20\d\d/inlineXBRL")
_HOUSEKEEPING = re.compile(r"(?:readme|licen[cs]e|copying|changelog|requirements|robots)\b", re.I)
_FEWEST_WORDS = 50


def _named(*suffixes: str) -> Callable[[File], bool]:
    return lambda file: file.name.lower().removesuffix(".gz").endswith(suffixes) and not _HOUSEKEEPING.match(file.name)


def _is_pdf(file: File) -> bool:
    return b"%PDF-" in file.head[:1024]


def _is_html(file: File) -> bool:
    return _named(".htm", ".html", ".xhtml")(file) and not _INLINE_XBRL.search(file.utf8)


def _is_rows(file: File) -> bool:
    head = file.head.replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe \t\r\n")
    if not (head.startswith(b"{") and _TEXT_FIELD.search(head)):
        return False
    return any(is_page(line.decode(errors="replace")) for line in file.utf8.lstrip().split(b"\n", 3)[:3])


def _read(form: Format, file: File, context: Context) -> Kept:
    store, earlier = context.store, None
    with suppress(DamagedError):
        earlier = shelf.SHELF.label(store, shelf.file_key(file.content))
    label = shelf.DocumentLabel(file.name, form, context.company or (earlier.company if earlier else None))
    contents = read_contents(file.content, form, file.name)
    owners = Owners(store)
    companies = [owners.of(content.cover, label) for content in contents]
    first = contents[0]
    is_brief = len(" ".join(first.pages.values()).split(maxsplit=_FEWEST_WORDS)) < _FEWEST_WORDS
    if form not in ("pdf", "rows") and is_brief and not (companies[0] or first.cover.year):
        warning = phrase("looks like a stray note; to import it as a document, {remedy}", remedy=Action.GIVE_COMPANY())
        return Kept(False, warning=warning)
    changed = shelf.keep(store, file.content, label, contents)
    cik = companies[0].cik if companies[0] and len(contents) == 1 else None
    doubts = list(_doubts(contents, form, ownerless=None in companies))
    return Kept(changed, cik, joined(doubts) if changed and doubts else None)


def _doubts(contents: list[Content], form: Format, *, ownerless: bool) -> Iterator[Said]:
    covers, pages = [content.cover for content in contents], contents[0].pages
    if ownerless:
        yield phrase("its company is unknown ({remedy})", remedy=Action.IMPORT_WITH_COMPANY())
    if any(cover.year is None for cover in covers):
        yield "its fiscal year is unknown (put it in the file name and import it again)"
    if any(cover.kind == "transcript" and not cover.quarter for cover in covers):
        yield "the call's quarter is unknown"
    if form == "pdf" and (blank := sum(not page for page in pages.values())):
        yield f"{blank} of its {len(pages)} pages hold no text, and may be scanned"


PAGE_ROWS = Reader("documents", File, _is_rows, partial(_read, "rows"))
PDF = Reader("documents", File, _is_pdf, partial(_read, "pdf"))
HTML = Reader("documents", File, _is_html, partial(_read, "html"))
MARKDOWN = Reader("documents", File, _named(".md", ".markdown"), partial(_read, "markdown"))
TEXT = Reader("documents", File, _named(".txt", ".text"), partial(_read, "text"))
