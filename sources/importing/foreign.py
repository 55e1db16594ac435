"""Formats that are not read: what a file of one looks like, and what to make of it."""

import re

from ..files.incoming import OLE_MAGIC, Bundle, Context, File, Reader
from ..store.store import Kept

_AS_SHEET, _AS_PDF = "save it as XLSX or CSV", "save it as PDF"
_WEB_PAGE = re.compile(rb"\s*<(?:!doctype html|html|table)\b", re.I)
_SUBMISSION = re.compile(rb"\s*<SEC-(?:DOCUMENT|HEADER)>")
_RECIPES = rb"(?ms).*^(?:nodes|metrics|adjustments|scenarios|peer_groups):"
# By how the file starts. The first that fits wins.
_FILES = (
    (rb"PAR1", "a Parquet table", "save it as CSV"),
    (rb"\x89PNG|\xff\xd8\xff|GIF8|II\*\0|MM\0\*", "a picture", "save its figures as XLSX or CSV"),
    (rb"(?s).{257}ustar|7z\xbc\xaf|Rar!|BZh\d|\xfd7zXZ|\x28\xb5\x2f\xfd", "an archive other than zip", "unpack it"),
    (re.escape(OLE_MAGIC), "an old Office file", f"{_AS_SHEET} if it is a workbook, and otherwise as PDF"),
    (rb"\{\\rtf", "a document in Rich Text", _AS_PDF),
    (rb"(?s)\s*<.*urn:schemas-microsoft-com:office:spreadsheet", "a workbook in Excel's XML format", _AS_SHEET),
    (rb"(?s)\s*<.*xbrl\.org/2003/", "the schema or a linkbase of a filing", "import the filing's whole folder"),
    (rb"\s*<\?xml", "XML that is not XBRL", "save its figures as XLSX or CSV"),
    (rb"\s*(?:\{\s*\"|\[\s*[\[{])", "JSON that is none of the SEC's documents", "save statements or prices as CSV"),
    (_RECIPES, "a file of recipes", "add its folder to the setting recipes"),
)
# Zips that are one file to their user, by a member that each has.
_PACKAGES = {
    "word/document.xml": ("a Word document", _AS_PDF),
    "ppt/presentation.xml": ("a PowerPoint presentation", _AS_PDF),
    "xl/workbook.bin": ("a workbook in Excel's binary format", _AS_SHEET),
    "content.xml": ("an OpenDocument file", f"{_AS_SHEET} if it is a spreadsheet, and otherwise as PDF"),
    "Index/Document.iwa": ("a file of Numbers or Pages", "export it as XLSX or PDF"),
}


def described(file: File) -> str | None:
    """For a file that no reader takes."""
    head = file.head.removeprefix(b"\xef\xbb\xbf")
    found = (_looks_like(kind, remedy) for start, kind, remedy in _FILES if re.match(start, head))
    return in_disguise(file) or next(found, None)


def in_disguise(file: File) -> str | None:
    """For a file whose name promises a table or plain text, and whose content is neither."""
    name, head = file.name.lower().removesuffix(".gz"), file.head.removeprefix(b"\xef\xbb\xbf")
    if _SUBMISSION.match(head):
        return _looks_like("a whole EDGAR submission", "import the filing's main .htm document or its XBRL zip")
    if name.endswith((".csv", ".tsv", ".tab", ".xls", ".xlsx")) and _WEB_PAGE.match(head):
        return _looks_like("a web page", f"if it shows the table, open it in a spreadsheet program and {_AS_SHEET}")
    return None


def _looks_like(kind: str, remedy: str) -> str:
    return f"looks like {kind}, which is not imported; {remedy}"


def _is_package(bundle: Bundle) -> bool:
    return bundle.archive is not None and not _PACKAGES.keys().isdisjoint(bundle.members)


def _skip_package(bundle: Bundle, context: Context) -> Kept:
    return Kept(False, warning=next(_looks_like(*said) for name, said in _PACKAGES.items() if name in bundle.members))


PACKAGE = Reader("documents", Bundle, _is_package, _skip_package)
