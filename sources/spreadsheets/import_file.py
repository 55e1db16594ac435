"""Adds a spreadsheet or a mapping file to a company, if something can be read from the result."""

from collections.abc import Sequence
from itertools import islice
from pathlib import Path
from typing import Any

import msgspec
from msgspec.structs import replace

from ...engine.core.errors import RequestError, SourceError
from ...engine.files.yaml_document import MAX_BYTES
from ..companies.match import namesake
from ..files.grid import tidy
from ..files.incoming import Context, File
from ..store.store import Kept, Store
from . import shelf
from .figures import find_tables, open_file, read_holding
from .labels.vocabulary import built_in_rulebook
from .mapping_file import MappingFile, is_mapping, read_mapping
from .records import Entry, SheetReading
from .shelf import Held, Holding
from .sniff import built_in_vocabulary, company_named, stem, what_is_lacking

# MERGED Tells the analyst what was made of their files.

_SHOWN = 8
_PROBLEMS_SHOWN = 3


def summary(reading: SheetReading, file: str | None) -> str:
    """One line for an import's report, on one file or on all."""
    entries = [entry for entry in reading.entries if file in (None, entry.file) and not entry.ignored]
    mapped = list(dict.fromkeys(entry.metric for entry in entries if entry.metric))
    unmapped = [f'"{entry.label}" ({entry.cell})' for entry in entries if not entry.metric]
    parts = [
        ", ".join(filter(None, (f'"{reading.company}"', years_of(reading), reading.currency))),
        f"Mapped {len(entries) - len(unmapped)} of {len(entries)} lines{': ' * bool(mapped)}{_some(mapped)}",
        f"Not mapped: {_some(unmapped)}" if unmapped else "",
        first_problems(reading, file),
        *(note[0].upper() + note[1:] for note in assumptions(reading)[:_PROBLEMS_SHOWN]),
        f'`recipe mapping "{reading.company}"` shows every line',
    ]
    return ". ".join(filter(None, parts))


def first_problems(reading: SheetReading, file: str | None) -> str:
    problems = [problem for problem in reading.problems if not file or file in problem or "mapping file has" in problem]
    more = len(problems) - _PROBLEMS_SHOWN
    return ". ".join(problems[:_PROBLEMS_SHOWN]) + (f" (and {more:,} more)" if more > 0 else "")


def years_of(reading: SheetReading) -> str:
    names = [f"FY{year.name}" for year in reading.years]
    return "..".join(dict.fromkeys(names[:1] + names[-1:]))


def assumptions(reading: SheetReading) -> list[str]:
    return list(dict.fromkeys(note for notes in reading.notes.values() for note in notes))


def outcome(entry: Entry) -> str:
    """What to show beside a line."""
    return entry.remark or (f"did you mean {entry.suggestion}?" if entry.suggestion else "")


def to_dict(reading: SheetReading) -> dict[str, Any]:
    figures = [msgspec.to_builtins(figure) | {"value": f"{figure.value:f}"} for figure in reading.figures]
    return {
        "company": reading.company,
        "currency": reading.currency,
        "years": msgspec.to_builtins(reading.years),
        "lines": msgspec.to_builtins(reading.entries),
        "figures": [{name: value for name, value in figure.items() if name != "fiscal_year"} for figure in figures],
        "problems": reading.problems,
        "assumptions": assumptions(reading),
    }


def _some(items: Sequence[str]) -> str:
    return ", ".join(items[:_SHOWN]) + (f" and {len(items) - _SHOWN:,} more" if len(items) > _SHOWN else "")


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
