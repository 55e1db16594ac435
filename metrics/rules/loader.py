"""What a metric file may hold, and how the built-in files and a user's become a `Rulebook`."""

import pathlib
import re
from collections.abc import Iterator, Sequence
from functools import cache
from hashlib import sha256
from typing import Annotated, Literal

import msgspec
from msgspec.structs import replace
from pydantic import BeforeValidator, ConfigDict, Field

from ...engine.compiler.catalogue import spelling
from ...engine.core.actions import Action
from ...engine.core.company import Industry
from ...engine.core.errors import Problem, did_you_mean
from ...engine.core.units import Unit
from ...engine.files.schema import ONE_OR_MANY, Identifier, Strict
from ...engine.files.yaml_document import Path, YamlDocument
from ...engine.language.definitions import Kind, Metric
from .evidence import read_evidence
from .line_loader import line_rules
from .rulebook import ConceptGroups, DebtConcepts, Identity, Names, Rule, Rulebook, SignedName, Sum, parse_sum

_FOLDER = pathlib.Path(__file__).resolve().parents[1]
_TAXONOMIES = ("us_gaap", "ifrs_full", "dei", "srt")
_PER_COMPANY = {*_TAXONOMIES, "derive", "choose"}  # the fields that may differ for one company


class CandidateFile(Strict):
    use: str
    """A signed sum of names; one that ends in ? may be absent."""
    unless: Annotated[list[str], ONE_OR_MANY] = []
    """Names whose presence rules this candidate out."""
    beside: Annotated[list[str], ONE_OR_MANY] = []
    """Names that must all be reported too, for this candidate to mean the metric."""
    note: str = ""
    """Shown with every figure that is found this way."""
    role: Literal["rival", "fallback", "challenger"] = "rival"
    """When it may beat a better-ranked candidate: in any contest; if it dwarfs it; if an identity confirms it.
    A derivation is itself an identity, so one that is a challenger beats any concept that differs from it."""


Candidates = Annotated[
    list[
        Annotated[
            CandidateFile,
            BeforeValidator(
                lambda value: {"use": value} if isinstance(value, str) else value,
                json_schema_input_type=str | CandidateFile,
            ),
        ]
    ],
    ONE_OR_MANY,
]


class MetricFile(Strict):
    title: str = ""
    description: str = ""
    statement: Literal["income", "balance", "cashflow", "notes", "market"] = "notes"
    kind: Kind = Kind.FLOW
    unit: Unit = Unit.MONEY
    sign: Literal["gain", "cost", "cash"] = "gain"
    """gain: income or an amount held. cost: a cost or outflow, stated positive. cash: inflows positive."""
    whole: bool = False
    """Shares of it are shown as percentages."""
    never_negative: bool = False
    """A derived quarter below zero is refused."""
    per: tuple[str, str] | None = None
    """For a per-share amount: the income and the share count behind it."""
    aliases: Annotated[list[str], ONE_OR_MANY] = []
    labels: Annotated[list[str], ONE_OR_MANY] = []
    """Further row labels that it goes by in spreadsheets."""
    not_for: Annotated[list[Industry], ONE_OR_MANY] = []
    """Industries in which its absence means that it does not apply."""
    nearest: Annotated[list[str], ONE_OR_MANY] = []
    """Other metrics to point to where this one is not reported."""
    choose: Literal["first", "checked", "largest"] = "first"
    """Among candidates that differ: the first, or what identities confirm and otherwise the first or the largest.
    A challenger is put to the identities in every case."""
    near: str | None = None
    """Choose the candidate that is nearest to this metric."""
    at_least: str = ""
    """A sum of other metrics. A candidate that gives less is passed over."""
    below: str = ""
    """A sum of other metrics. A candidate that gives as much is passed over."""
    us_gaap: Candidates = Field([], alias="us-gaap")
    ifrs_full: Candidates = Field([], alias="ifrs-full")
    dei: Candidates = []
    srt: Candidates = []
    derive: Candidates = []
    """Sums of other metrics, used when no concept is reported."""
    lseg: str = ""


def _cik(written: object) -> int:
    # A name or ticker that matched no company would leave the user's rule silently unused.
    if match := re.fullmatch(r"(?:CIK ?)?([0-9]{1,10})", str(written), re.IGNORECASE):
        return int(match[1])
    raise ValueError(f"give the company's CIK, such as CIK320193; {Action.FIND_CIK()}")


class MetricsFile(Strict):
    """New metrics, and changes to built-in ones."""

    model_config = ConfigDict(title="Ratiobook metrics")

    company: Annotated[int, BeforeValidator(_cik, json_schema_input_type=str | int)] | None = None
    """A CIK such as CIK320193, to change the rules for that company alone."""
    metrics: dict[Identifier, MetricFile]


class IdentityFile(Strict):
    holds: str
    always: bool = False
    chooses: list[str] = []


class _Entry(msgspec.Struct):
    """One metric's definition, and where it is written."""

    file: MetricFile
    document: YamlDocument
    path: Path
    own_concepts: bool = False  # a user has named its concepts

    def report(self, field: Path, code: str, message: str, remedy: str) -> None:
        place = self.document.value(*self.path, *field) if field else self.document.key(*self.path)
        self.document.problems.append(Problem(place, code, message, remedy))


def holds_metrics(document: YamlDocument) -> bool:
    return isinstance(document.data, dict) and "metrics" in document.data


def read_rulebook(users: Sequence[YamlDocument] = ()) -> tuple[Rulebook, list[Problem]]:
    """The built-in rules with the users' metric files over them, and whatever is wrong with any of the files."""
    built_in = [_built_in(path).afresh() for path in sorted(_FOLDER.glob("definitions/[a-z]*.yaml"))]
    entries: dict[str, _Entry] = {}
    for document in built_in:
        for name, data in document.data.items():
            if file := document.parse(MetricFile, (name,), data):
                entries[name] = _Entry(file, document, (name,))
    changes = _changes(users)
    entries |= {name: _merged(entries.get(name), change) for name, change in changes.pop(None, {}).items()}
    _check_aliases(entries)
    rules = {name: _rule(name, entry, entries) for name, entry in entries.items()}
    exceptions = {company or 0: dict(_exceptions(changed, entries)) for company, changed in changes.items()}
    checks = tuple(_identity(IdentityFile.model_validate(item)) for item in _built_in(_FOLDER / "identities.yaml").data)
    debt, groups = DebtConcepts(**_concepts("debt_concepts.yaml")), ConceptGroups(**_concepts("concept_groups.yaml"))
    # A result's fingerprint changes with the concepts and derivations by which its inputs are found.
    for name, rule in rules.items():
        found_by = [rule, *(own[name] for own in exceptions.values() if name in own)]
        found_by += [rules[t.name] for way in rule.derivations for t in way.terms if t.name in rules]
        digest = _digest([(other.candidates, other.derivations, other.choose) for other in found_by])
        rules[name] = replace(rule, metric=replace(rule.metric, digest=digest))
    lines = line_rules(_built_in(_FOLDER / "lines.yaml").data)
    evidence = read_evidence(_built_in(_FOLDER / "evidence.yaml").data)
    problems = [problem for document in (*built_in, *users) for problem in document.problems]
    digest = _digest([rules, checks, debt, groups, exceptions])
    return Rulebook(rules, checks, debt, groups, lines, evidence, digest, exceptions), problems


@cache
def _built_in(path: pathlib.Path) -> YamlDocument:
    return YamlDocument(str(path), path.read_bytes())


def _concepts(file: str) -> dict[str, Names]:
    groups: dict[str, list[str]] = _built_in(_FOLDER / file).data
    return {group: tuple(n if ":" in n else f"us-gaap:{n}" for n in names) for group, names in groups.items()}


def _changes(users: Sequence[YamlDocument]) -> dict[int | None, dict[str, _Entry]]:
    """The users' definitions by CIK, or under None where they apply to every company."""
    changes: dict[int | None, dict[str, _Entry]] = {}
    for document in users:
        if file := document.parse(MetricsFile):
            own = changes.setdefault(file.company, {})
            for name, metric in file.metrics.items():
                entry = _Entry(metric, document, ("metrics", name))
                if (first := own.setdefault(name, entry)) is not entry:
                    entry.report((), "duplicate-name", f'"{name}" is also in {first.document.file}', "keep one")
    return changes


def _merged(base: _Entry | None, change: _Entry) -> _Entry:
    """A change replaces only the fields that it gives; aliases and labels are added."""
    given = change.file.model_fields_set
    if base is None:
        if "kind" not in given:
            message = f'"{change.path[-1]}" is a new metric, so it needs a kind'
            change.report((), "schema", message, "add kind: flow or kind: balance, or correct the name")
        return change
    update = {field: getattr(change.file, field) for field in given}
    update |= {field: getattr(base.file, field) + update[field] for field in given & {"aliases", "labels"}}
    own_concepts = base.own_concepts or not given.isdisjoint(_TAXONOMIES)
    if given & set(_TAXONOMIES):
        update = {"choose": "first", "at_least": "", "below": ""} | update  # the user's concepts and order are meant
    return _Entry(base.file.model_copy(update=update), change.document, change.path, own_concepts)


def _exceptions(changed: dict[str, _Entry], entries: dict[str, _Entry]) -> Iterator[tuple[str, Rule]]:
    for name, change in changed.items():
        if name not in entries:
            remedy = did_you_mean(name, entries) or "define it first, in a file without a company"
            change.report((), "unknown-name", f'unknown metric "{name}"', remedy)
        elif general := sorted(change.file.model_fields_set - _PER_COMPANY):
            change.report(
                (general[0],), "schema", f"{general[0]} cannot differ by company", "change only concepts here"
            )
        else:
            yield name, _rule(name, _merged(entries[name], change), entries)


def _check_aliases(entries: dict[str, _Entry]) -> None:
    owners = {spelling(name): name for name in entries}
    for name, entry in entries.items():
        for alias in entry.file.aliases:
            if (owner := owners.setdefault(spelling(alias), name)) != name:
                entry.report(("aliases",), "duplicate-name", f'"{alias}" already names {owner}', "remove it")


def _rule(name: str, entry: _Entry, entries: dict[str, _Entry]) -> Rule:
    file = entry.file
    candidates: list[Sum] = []
    for field in _TAXONOMIES:
        taxonomy = field.replace("_", "-")
        candidates += _sums(entry, taxonomy, getattr(file, field), f"{taxonomy}:")
    derivations = [way for way in _sums(entry, "derive", file.derive) if _derivable(entry, way, entries)]
    metric = Metric(
        name=name,
        title=file.title or name.replace("_", " ").capitalize(),
        description=file.description,
        statement=file.statement,
        kind=file.kind,
        unit=file.unit,
        sign=file.sign,
        whole=file.whole,
        aliases=tuple(file.aliases),
        not_for=tuple(file.not_for),
        nearest=tuple(other for other in file.nearest if _is_defined(entry, "nearest", other, entries)),
        concepts=tuple(way.terms[0].name for way in candidates if len(way.terms) == 1 and not way.beside),
    )
    return Rule(
        metric,
        tuple(candidates),
        tuple(derivations),
        choose=file.choose,
        near=file.near,
        floor=_bound(entry, "at_least", file.at_least, entries),
        ceiling=_bound(entry, "below", file.below, entries),
        never_negative=file.never_negative,
        per=file.per,
        labels=tuple(file.labels),
        lseg=_terms(entry, ("lseg",), file.lseg) if file.lseg else (),
        by_lines=not entry.own_concepts,
    )


def _bound(entry: _Entry, field: str, text: str, entries: dict[str, _Entry]) -> Sum | None:
    terms = _terms(entry, (field,), text) if text else ()
    return Sum(terms) if terms and all(_is_defined(entry, field, term.name, entries) for term in terms) else None


def _sums(entry: _Entry, field: str, written: list[CandidateFile], prefix: str = "") -> Iterator[Sum]:
    for position, candidate in enumerate(written):
        if terms := _terms(entry, (field, position), candidate.use.replace(prefix, ""), prefix):
            unless, beside = (tuple(prefix + name for name in names) for names in (candidate.unless, candidate.beside))
            yield Sum(terms, unless, candidate.note, candidate.role, beside)


def _terms(entry: _Entry, field: Path, text: str, prefix: str = "") -> tuple[SignedName, ...]:
    try:
        return parse_sum(text, prefix)
    except ValueError as error:
        entry.report(field, "syntax", str(error), "write names joined by + and -; for anything more, write a recipe")
        return ()


def _is_defined(entry: _Entry, field: str, name: str, entries: dict[str, _Entry]) -> bool:
    if name not in entries:
        entry.report((field,), "unknown-name", f'unknown metric "{name}"', did_you_mean(name, entries) or "define it")
    return name in entries


def _derivable(entry: _Entry, way: Sum, entries: dict[str, _Entry]) -> bool:
    names = (*(term.name for term in way.terms), *way.unless, *way.beside)
    if not all(_is_defined(entry, "derive", name, entries) for name in names):
        return False
    for term in way.terms:
        other = entries[term.name].file
        if (other.kind, other.unit) != (entry.file.kind, entry.file.unit):
            entry.report(("derive",), "unit-clash", f"{term.name} is of another kind or unit", "write a recipe instead")
            return False
    return True


def _identity(file: IdentityFile) -> Identity:
    total, _, parts = file.holds.replace(">=", "=").partition("=")
    relation = ">=" if ">=" in file.holds else "*" if "*" in parts else "="
    return Identity(total.strip(), parse_sum(parts.replace("*", "+")), relation, file.always, tuple(file.chooses))


def _digest(parts: object) -> str:
    return sha256(msgspec.msgpack.encode(parts)).hexdigest()[:16]
