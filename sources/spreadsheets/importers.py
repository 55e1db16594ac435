"""Importing spreadsheets and their mapping files. The modules that do the work load only when one turns up."""

import re

from ..files.incoming import OLE_MAGIC, Bundle, Context, File, Reader
from ..store.store import Kept

_TABLES = (".csv", ".tsv", ".tab")
_PRICES = re.compile(rb"(?:^|[,;\t|\"])\s*(?:adj\.?[ _]?|adjusted[ _])?close(?:/last)?\s*(?:$|[,;\t|\"])", re.I | re.M)
_MAIN_LINE = re.compile(rb"revenue|sales|turnover|total.?assets|net.?(?:income|profit)", re.I)


def _name(file: File) -> str:
    return file.name.lower().removesuffix(".gz")


def _may_be_table(file: File) -> bool:
    head = file.head.replace(b"\0", b"")
    named = _name(file).endswith((*_TABLES, ".txt", ".xls")) or "." not in _name(file)
    is_prices = _PRICES.search(head) and not _MAIN_LINE.search(head)
    return named and not is_prices and any(mark in head for mark in (b",", b";", b"\t", b"|"))


def _is_statements(file: File) -> bool:
    if not _may_be_table(file):
        return False
    from .sniff import looks_like_statements

    return looks_like_statements(file, strictly=not _name(file).endswith(_TABLES))


def _is_almost_statements(file: File) -> bool:
    if _name(file).endswith((".xls", ".xlsx")) and file.head.startswith(OLE_MAGIC):
        return True
    if not (_name(file).endswith(_TABLES) and _may_be_table(file)):
        return False
    from .sniff import resembles_statements

    return resembles_statements(file)


def _is_workbook(bundle: Bundle) -> bool:
    return bundle.archive is not None and "xl/workbook.xml" in bundle.members


def _is_mapping(file: File) -> bool:
    if not _name(file).endswith((".yaml", ".yml")):
        return False
    from .mapping_file import is_mapping

    return is_mapping(file.name, file.content)


def _read(file: File, context: Context) -> Kept:
    from .import_file import keep_statements

    return keep_statements(file, context)


def _read_workbook(bundle: Bundle, context: Context) -> Kept:
    assert bundle.archive
    return _read(bundle.archive, context)


def _read_mapping(file: File, context: Context) -> Kept:
    from .import_file import keep_mapping

    return keep_mapping(file, context)


STATEMENTS = Reader("statements", File, _is_statements, _read)
WORKBOOK = Reader("statements", Bundle, _is_workbook, _read_workbook)
MAPPING = Reader("mapping files", File, _is_mapping, _read_mapping)
# Tried after every other reader of tables. It says what a file lacks, or reads it with the help of a mapping file.
ALMOST_STATEMENTS = Reader("statements", File, _is_almost_statements, _read)
