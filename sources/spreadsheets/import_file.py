"""Adds a spreadsheet or a mapping file to a company, if something can be read from the result."""

from pathlib import Path

from msgspec.structs import replace

from ...engine.core.actions import Action
from ...engine.core.errors import RequestError, SourceError
from ...engine.core.remarks import phrase
from ...engine.files.yaml_document import MAX_BYTES
from ..companies.match import namesake
from ..files.grid import tidy
from ..files.incoming import OLE_MAGIC, Context, File
from ..store.store import Kept, Store
from . import shelf
from .figures import find_tables, open_file, read_holding
from .mapping_file import MappingFile, is_mapping, read_mapping
from .records import SheetReading
from .remarks import SheetProblem
from .report import first_problems, summary
from .shelf import Held, Holding
from .sniff import company_named, stem, what_is_lacking
from .words.vocabulary import built_in_rulebook, built_in_vocabulary

_NEIGHBOURS_READ = 50
_LIST_LOST = "The company's stored list of files was damaged, so import again any others that it had"
_SPREADSHEETS = (".csv", ".tsv", ".tab", ".txt", ".xlsx", ".xlsm")


def keep_statements(file: File, context: Context) -> Kept:
    if file.head.startswith(OLE_MAGIC):
        raise SourceError("is in Excel's old format or has a password", "save it as XLSX or CSV without one")
    store, name, folder = context.store, tidy(file.name), file.path and file.path.parent
    opened, nearby = open_file(name, file.content), _mappings_in(folder)
    own = next((path for path in nearby if _same_stem(path.name, file.name)), None)
    shared = next((path for path in nearby if path.stem.lower() == "mapping"), None)
    mapping = _read(own, nearby).over(_read(shared, nearby))
    tables = find_tables(opened, mapping, built_in_vocabulary())
    company = _company_given(context, mapping) or _earlier_owner(store, name, folder)
    origin = None
    if not company:
        company, origin = company_named(opened, tables)
    if shared and (other := _read(shared, nearby).company) and shelf.name_key(other) != shelf.name_key(company):
        shared = None
    contents: dict[str, bytes] = {}

    def held(name: str, content: bytes) -> Held:
        contents[key := shelf.file_key(company, content)] = content
        return Held(tidy(name), key, folder and str(folder))

    with store.lock(shelf.COMPANIES, shelf.name_key(company)):
        cautions = [_LIST_LOST] if store.is_damaged(shelf.COMPANIES, shelf.name_key(company)) else []
        before, deleted = _without_deleted_mappings(shelf.holding_of(store, company), folder)
        earlier = next((old for old in before.files if old.name.lower() == name.lower()), None)
        own_mapping = held(own.name, nearby[own]) if own else earlier and earlier.mapping
        new = replace(
            held(name, file.content), mapping=own_mapping, superseded=bool(earlier and earlier.superseded and not own)
        )
        files = tuple(sorted((new, *(old for old in before.files if old is not earlier)), key=lambda old: old.name))
        holding = Holding(before.company, files, held(shared.name, nearby[shared]) if shared else before.mapping)
        mended = _mend(store, contents)
        reading = read_holding(store, holding, built_in_rulebook(), unsaved=contents)
        usable = name in reading.files_with_figures
        # A new file without figures is kept if an unused mapping file lies beside it, which may be imported next.
        awaited = not earlier and bool(nearby.keys() - {own, shared}) and bool(tables)
        if not (
            usable or awaited or (deleted and earlier and earlier.key == new.key) or _only_conflicts(reading, name)
        ):
            raise SourceError(first_problems(reading, name) or what_is_lacking(opened, tables))
        if not (shelf.save(store, holding, contents) or mended):
            return Kept(False)
    remarks = [summary(reading, name)]
    if origin:
        remarks.append(f"The name comes from {origin}; {Action.RENAME_COMPANY()}")
    remarks += (f"{gone} is no longer in its folder, and no longer applies" for gone in deleted)
    if earlier and earlier.key != new.key:
        cautions.append(f"It replaces the earlier {earlier.name}")
    if filer := namesake(store, holding.company):
        cautions.append(f"The name also means {filer}, so {Action.ASK_SPREADSHEET()}")
    return _told(". ".join(remarks + cautions), doubtful=bool(cautions or first_problems(reading, name) or not usable))


def keep_mapping(file: File, context: Context) -> Kept:
    store, name, folder = context.store, tidy(file.name), file.path and file.path.parent
    mapping = read_mapping(name, file.content)
    company = _company_given(context, mapping)
    companies = [company] if company else _neighbours(store, name, folder)
    for_any_file = name.lower().startswith("mapping.")
    remedy = phrase("{give}, or add `company: NAME` to it", give=Action.GIVE_COMPANY())
    if not companies:
        if (for_any_file and folder) or _has_spreadsheet(folder, name):
            return Kept(False, warning="is read when the spreadsheet beside it is imported")
        raise RequestError("names no company", remedy)
    if len(companies) > 1 and not for_any_file:
        raise RequestError(f"could be for {' or '.join(companies[:5])}", remedy)
    said = [remark for company in companies if (remark := _attach(store, company, name, file.content, folder))]
    if not said:
        return Kept(False)
    return _told(". ".join(text for text, _ in said), doubtful=any(doubtful for _, doubtful in said))


def _without_deleted_mappings(holding: Holding, folder: Path | None) -> tuple[Holding, list[str]]:
    """Drops the mapping files that came from this folder and have left it, and gives their names."""
    present = {tidy(path.name) for path in folder.iterdir()} if folder and holding.keys else set()
    mappings = filter(None, (holding.mapping, *(file.mapping for file in holding.files)))
    gone = [held for held in mappings if folder and held.folder == str(folder) and held.name not in present]
    files = tuple(replace(file, mapping=None) if file.mapping in gone else file for file in holding.files)
    kept = Holding(holding.company, files, None if holding.mapping in gone else holding.mapping)
    return kept, list(dict.fromkeys(held.name for held in gone))


def _mend(store: Store, contents: dict[str, bytes]) -> bool:
    """Before the company's other files are read. If two are damaged, neither could otherwise be imported first."""
    damaged = [key for key in contents if store.is_damaged(shelf.FILES, key)]
    for key in damaged:
        store.put(shelf.FILES, key, contents[key])
    return bool(damaged)


def _told(text: str, *, doubtful: bool) -> Kept:
    return Kept(True, warning=text) if doubtful else Kept(True, summary=text)


def _attach(store: Store, company: str, name: str, content: bytes, folder: Path | None) -> tuple[str, bool] | None:
    """Attaches a mapping file to the files that it is named after, or else to the whole company.

    Gives a summary and whether it tells of problems, or None if nothing changed.
    """
    mapping = Held(name, shelf.file_key(company, content), folder and str(folder))
    with store.lock(shelf.COMPANIES, shelf.name_key(company)):
        before = shelf.holding_of(store, company)
        named = [held for held in before.files if _same_stem(held.name, name)]
        if not named and _has_spreadsheet(folder, name):
            return None  # the spreadsheet will bring it along
        if named:
            files = tuple(replace(f, mapping=mapping, superseded=False) if f in named else f for f in before.files)
        else:
            files = tuple(replace(held, superseded=_supersedes(mapping, held.mapping)) for held in before.files)
        mended = _mend(store, {mapping.key: content})
        holding = Holding(before.company, files, before.mapping if named else mapping)
        reading = read_holding(store, holding, built_in_rulebook(), unsaved={mapping.key: content})
        if not (shelf.save(store, holding, {mapping.key: content}) or mended):
            return None
    text = summary(reading, None) if files else f"kept for {company}, whose statements are yet to be imported"
    return text, bool(files and reading.problems)


def _supersedes(new: Held, own: Held | None) -> bool:
    """A folder's mapping.yaml gives defaults for the files beside it. Any other new one corrects their own too."""
    return own is not None and not (new.name.lower().startswith("mapping.") and new.folder == own.folder)


def _company_given(context: Context, mapping: MappingFile) -> str:
    return tidy(context.company or "") or tidy(mapping.company or "")


def _only_conflicts(reading: SheetReading, name: str) -> bool:
    """A file that repeats or contradicts another is kept, so that neither wins unseen."""
    mapped = any(entry.metric for entry in reading.entries if entry.file == name)
    faults = (SheetProblem.SHEET_CELL_NOT_READ, SheetProblem.MAPPING_NAMES_NO_METRIC)
    own_faults = any(problem.is_a(*faults) and problem.get("file") == name for problem in reading.problems)
    return mapped and not own_faults and any(entry.file != name for entry in reading.entries)


def _mappings_in(folder: Path | None) -> dict[Path, bytes]:
    paths = [*folder.glob("*.yaml"), *folder.glob("*.yml")] if folder else []
    paths.sort(key=lambda path: ("mapping" not in path.name.lower(), path))
    small = (path for path in paths[:_NEIGHBOURS_READ] if path.is_file() and path.stat().st_size <= MAX_BYTES)
    contents = {path: path.read_bytes() for path in small}
    return {path: content for path, content in contents.items() if is_mapping(path.name, content)}


def _read(path: Path | None, nearby: dict[Path, bytes]) -> MappingFile:
    return read_mapping(path.name, nearby[path]) if path else MappingFile()


def _same_stem(one: str, other: str) -> bool:
    return stem(one).lower() == stem(other).lower()


def _has_spreadsheet(folder: Path | None, mapping: str) -> bool:
    """Whether the mapping file is named after a spreadsheet in the folder."""
    return folder is not None and any((folder / f"{stem(mapping)}{suffix}").is_file() for suffix in _SPREADSHEETS)


def _earlier_owner(store: Store, name: str, folder: Path | None) -> str | None:
    place = (name, folder and str(folder))
    owners = [h.company for h in shelf.holdings(store) if any((f.name, f.folder) == place for f in h.files)]
    return owners[0] if folder and len(owners) == 1 else None


def _neighbours(store: Store, mapping: str, folder: Path | None) -> list[str]:
    """The companies with a file from the same folder: the file that it is named after, if there is one."""
    beside = [(h.company, f.name) for h in shelf.holdings(store) for f in h.files if folder and f.folder == str(folder)]
    named = [company for company, name in beside if _same_stem(name, mapping)]
    if not named and _has_spreadsheet(folder, mapping):
        return []
    return list(dict.fromkeys(named or (company for company, _ in beside)))
