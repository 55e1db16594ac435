"""Adds a spreadsheet or a mapping file to a company, if something can be read from the result."""

from itertools import islice
from pathlib import Path

from msgspec.structs import replace

from ...engine.documents import MAX_BYTES
from ...engine.errors import RequestError, SourceError
from ..auto import namesake
from ..inputs import Context, File
from ..store import Kept, Store
from . import shelf
from .assembling import read_holding
from .grid import tidy
from .mapping import MappingFile, is_mapping, read_mapping
from .reading import find_tables, open_file
from .recognising import built_in_vocabulary, company_named, stem, what_is_lacking
from .records import SheetReading
from .review import first_problems, summary
from .shelf import Held, Holding
from .vocabulary import built_in_rulebook

_NEIGHBOURS_READ = 50
_SPREADSHEETS = (".csv", ".tsv", ".tab", ".txt", ".xlsx", ".xlsm")


def keep_statements(file: File, context: Context) -> Kept:
    if file.head.startswith(b"\xd0\xcf\x11\xe0"):
        raise SourceError("is in Excel's old format or has a password; save it as XLSX or CSV without one")
    store, name, folder = context.store, tidy(file.name), file.path and file.path.parent
    opened, nearby = open_file(name, file.content), _mappings_in(folder)
    own = next((path for path in nearby if stem(path.name).lower() == stem(file.name).lower()), None)
    shared = next((path for path in nearby if path.stem.lower() == "mapping"), None)
    mapping = _read(own, nearby).over(_read(shared, nearby))
    tables = find_tables(opened, mapping, built_in_vocabulary())
    company, origin = _given(context) or tidy(mapping.company or "") or _earlier_owner(store, name, folder), None
    if not company:
        company, origin = company_named(opened, tables)
    if shared and (other := _read(shared, nearby).company) and shelf.name_key(other) != shelf.name_key(company):
        shared = None
    contents: dict[str, bytes] = {}

    def held(name: str, content: bytes) -> Held:
        contents[key := shelf.file_key(company, content)] = content
        return Held(tidy(name), key, folder and str(folder))

    with store.lock(shelf.COMPANIES, shelf.name_key(company)):
        before = shelf.holding_of(store, company) or Holding(company)
        earlier = next((old for old in before.files if old.name.lower() == name.lower()), None)
        new = replace(
            held(name, file.content), mapping=held(own.name, nearby[own]) if own else earlier and earlier.mapping
        )
        files = tuple(sorted((new, *(old for old in before.files if old is not earlier)), key=lambda old: old.name))
        holding = Holding(before.company, files, held(shared.name, nearby[shared]) if shared else before.mapping)
        reading = _reading(store, holding, contents)
        usable = any(figure.location.startswith(f"{name}, ") for figure in reading.figures)
        # A mapping file that lies beside it under another name may be next on the command line.
        awaited = not earlier and bool(nearby.keys() - {own, shared}) and bool(tables)
        if not (usable or awaited or _only_conflicts(reading, name)):
            raise SourceError(first_problems(reading, name) or what_is_lacking(opened, tables))
        if not shelf.save(store, holding, contents):
            return Kept(False)
    remarks = [summary(reading, name)]
    if origin:
        remarks.append(f"The name comes from {origin}; --company gives another")
    cautions = []
    if earlier and earlier.key != new.key:
        cautions.append(f"It replaces the earlier {earlier.name}")
    if filer := namesake(store, holding.company):
        cautions.append(f"The name also means {filer}, so ask with --source spreadsheet")
    return _told(". ".join(remarks + cautions), doubtful=bool(cautions or first_problems(reading, name) or not usable))


def keep_mapping(file: File, context: Context) -> Kept:
    store, name, folder = context.store, tidy(file.name), file.path and file.path.parent
    mapping = read_mapping(name, file.content)
    company = _given(context) or tidy(mapping.company or "")
    companies = [company] if company else _neighbours(store, name, folder)
    if not companies:
        if folder and (name.lower().startswith("mapping.") or _namesakes(folder, name)):
            return Kept(False, warning="is read when the spreadsheet beside it is imported")
        raise RequestError("names no company; give --company, or add `company: NAME` to it")
    if len(companies) > 1 and not name.lower().startswith("mapping."):
        raise RequestError(f"could be for {' or '.join(companies[:5])}; give --company, or add `company: NAME` to it")
    said = [remark for company in companies if (remark := _attach(store, company, name, file.content, folder))]
    if not said:
        return Kept(False)
    return _told(". ".join(text for text, _ in said), doubtful=any(doubtful for _, doubtful in said))


def _told(text: str, *, doubtful: bool) -> Kept:
    return Kept(True, warning=text) if doubtful else Kept(True, summary=text)


def _attach(store: Store, company: str, name: str, content: bytes, folder: Path | None) -> tuple[str, bool] | None:
    """To the files that it is named after, or else to the whole company.

    Gives a summary and whether it tells of problems, or None if nothing changed.
    """
    mapping = Held(name, shelf.file_key(company, content), folder and str(folder))
    with store.lock(shelf.COMPANIES, shelf.name_key(company)):
        before = shelf.holding_of(store, company) or Holding(company)
        named = [held for held in before.files if stem(held.name).lower() == stem(name).lower()]
        if not named and folder and _namesakes(folder, name):
            return None  # the spreadsheet will bring it along
        files = tuple(replace(held, mapping=mapping) if held in named else held for held in before.files)
        holding = Holding(before.company, files, before.mapping if named else mapping)
        reading = _reading(store, holding, {mapping.key: content})
        if not shelf.save(store, holding, {mapping.key: content}):
            return None
    text = summary(reading, None) if files else f"kept for {company}, whose statements are yet to be imported"
    return text, bool(files and reading.problems)


def _given(context: Context) -> str | None:
    return tidy(context.company or "") or None


def _reading(store: Store, holding: Holding, contents: dict[str, bytes]) -> SheetReading:
    def content(held: Held) -> bytes:
        return contents[held.key] if held.key in contents else shelf.content_of(store, held)

    return read_holding(holding, content, built_in_rulebook())


def _only_conflicts(reading: SheetReading, name: str) -> bool:
    """A file that repeats or contradicts another is kept, so that neither wins unseen."""
    mapped = any(entry.metric for entry in reading.entries if entry.file == name)
    own_faults = [
        problem for problem in reading.problems if problem.startswith(f"{name}, ") and " gives " not in problem
    ]
    return mapped and not own_faults and any(entry.file != name for entry in reading.entries)


def _mappings_in(folder: Path | None) -> dict[Path, bytes]:
    paths = sorted(path for pattern in ("*.yaml", "*.yml") for path in folder.glob(pattern)) if folder else []
    paths.sort(key=lambda path: "mapping" not in path.name.lower())
    small = (path for path in islice(paths, _NEIGHBOURS_READ) if path.is_file() and path.stat().st_size <= MAX_BYTES)
    contents = {path: path.read_bytes() for path in small}
    return {
        path: text for path, text in contents.items() if "mapping" in path.name.lower() or is_mapping(path.name, text)
    }


def _read(path: Path | None, nearby: dict[Path, bytes]) -> MappingFile:
    return read_mapping(path.name, nearby[path]) if path else MappingFile()


def _namesakes(folder: Path, mapping: str) -> list[Path]:
    return [path for suffix in _SPREADSHEETS if (path := folder / f"{stem(mapping)}{suffix}").is_file()]


def _earlier_owner(store: Store, name: str, folder: Path | None) -> str | None:
    place = (name, folder and str(folder))
    owners = [h.company for h in shelf.holdings(store) if any((f.name, f.folder) == place for f in h.files)]
    return owners[0] if folder and len(owners) == 1 else None


def _neighbours(store: Store, mapping: str, folder: Path | None) -> list[str]:
    """The companies with a file from the same folder: the file that it is named after, if there is one."""
    beside = [(h.company, f.name) for h in shelf.holdings(store) for f in h.files if folder and f.folder == str(folder)]
    named = [company for company, name in beside if stem(name).lower() == stem(mapping).lower()]
    if not named and folder and _namesakes(folder, mapping):
        return []
    return list(dict.fromkeys(named or (company for company, _ in beside)))
