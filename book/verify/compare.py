"""A saved result beside the same request made today."""

from collections.abc import Hashable, Iterator, Sequence
from datetime import date
from decimal import Decimal

import msgspec
from msgspec.structs import replace

from ...engine.analysis.what_if import ASSUMED
from ...engine.compiler.steps import Constant, Named, Plan, Read
from ...engine.core.company import Company
from ...engine.core.periods import LATEST, AsOf, PeriodSpec, parse_period
from ...engine.core.values import Basis, Input, OriginCode, Value, plain
from ...engine.evaluation.exact import Ledgers, evaluate
from ...engine.evaluation.explanation import document_of
from ...engine.evaluation.result import Result, input_to_dict
from ...sources.companies.names import words
from ...sources.prices.ledger import METRICS
from ...sources.registry import SOURCES
from ..price_windows import window_ledgers, window_period
from ..workspace import Workspace
from .saved import OUTCOME, STEP_FIELDS, Difference, SavedInput, SavedPeer, SavedResult, compared, differing, shown

_FURTHEST_BACK = 5  # a period may have been asked for as FY0, FY-1 and so on, up to this many
# Not `source`: the built-in sample and the SEC's own files give the same figure from the same filing.
_FILED_AS = ("value", "currency", "accession", "form", "filed", "location")
# A guard may be reworded without changing the fingerprint, and a what-if changes the role of a parameter.
_MAY_DIFFER = ("otherwise", "role")
_ROUTED = ("sec", "spreadsheet")  # the default source chooses between these, company by company


def changed_definition(plan: Plan, saved: SavedResult) -> Iterator[Difference]:
    yield from compared(saved, plan, ("fingerprint", "name", "formula", "unit", "parameters"))
    if saved.trace is None or plan.fingerprint != saved.fingerprint:
        return
    if len(saved.trace) != len(plan.steps):
        yield Difference("trace", f"has {len(saved.trace)} steps, but the definition has {len(plan.steps)}")
        return
    for place, (row, step) in enumerate(zip(saved.trace, plan.steps, strict=True)):
        defined: dict[str, object] = {"op": step.op, "operands": step.operands, "text": step.text}
        defined |= {key: getattr(step, field) for key, field in step.traced.items() if key not in _MAY_DIFFER}
        if isinstance(step, Constant):
            defined["value"] = None if step.value.number is None else plain(step.value.number)
        elif isinstance(step, Named) and saved.what_if.claimed and row.name == f"{step.name} ({ASSUMED})":
            del defined["text"], defined["name"]
        for key in defined:
            if key in STEP_FIELDS:
                yield from differing(f"trace[{place}].{key}", row.under(key), defined[key], "", "the definition has")


class Today:
    """The saved request, made again. `then` is the result that today's store gives at the saved vantage.

    It is made on the filed figures. The file holds its own adjustments, and whoever checks it may have others.
    """

    def __init__(self, workspace: Workspace, plan: Plan, saved: SavedResult, source: str | None) -> None:
        self.workspace, self.plan, self.saved = workspace.as_asked(no_adjustments=True), plan, saved
        self.source = source or (saved.source if saved.source in SOURCES else None)
        self._peers_source = source or (None if self.source in _ROUTED else self.source)
        self.inputs = {_key(figure, saved.company): figure for figure in saved.inputs or ()}
        own = {company.name: company.key for company in (*(peer.company for peer in saved.peers), saved.company)}
        given = filter(_is_given_price, self.inputs.values())
        self.prices = {own.get(figure.company, figure.company): figure.value for figure in given}
        self.price = " and ".join(self.prices.values())
        self._window = _window_of(saved, plan)
        for period in [LATEST] if self._window else self._ways_of_asking():
            self.period = period
            self.ledgers = self._at_saved_vantage()
            self.then = evaluate(plan, self.ledgers, self.period)
            if self.then.period.end == saved.period.end and self.inputs.keys() <= _figures(self.then).keys():
                break

    def _ways_of_asking(self) -> list[PeriodSpec]:
        """A result does not record how its period was asked for. FY2023 and FY-1 may differ for a second company."""
        named, end = parse_period(self.saved.period.label), self.saved.period.end
        if end is None or named.calendarized:
            return [named]
        by_end = PeriodSpec(named.span, end=end)
        if not any(company for company, _ in self.plan.anchors):
            return [by_end]
        return [named, *(PeriodSpec(named.span, back=back) for back in range(_FURTHEST_BACK)), by_end]

    def _open(self, as_of: AsOf) -> Ledgers:
        company = self.saved.company.key
        if self._window:
            return window_ledgers(self.workspace, self.plan, company, *self._window, self.source)
        plans, on = [self.plan], self.saved.on
        if self.plan.has_peers:
            # The company may be from a spreadsheet and its peers from the SEC, so they go by the book's own source.
            given = self.workspace.given_prices(self.prices, self._peers_source)
            vantages = (lambda _: None) if as_of == "latest" or on else self._saved_vantage
            survey = self.workspace.survey(plans, as_of, self._peers_source, given, on, vantages)
            [statements] = self.workspace.statements(plans, [company], [self.period], as_of, self.source)
            return self.workspace.priced(statements, plans, [self.period], as_of, given, on, survey=survey)
        return self.workspace.ledgers(plans, company, [self.period], as_of, self.source, self.prices, on)

    def _saved_vantage(self, peer: Company) -> date | None:
        """A trace records it. Without one, it is no earlier than the peer's inputs were filed."""
        days = [each.as_of for each in self.saved.peers if each.company.key == peer.key]
        days = days or [each.filed for each in self.saved.inputs or () if words(each.company) == words(peer.name)]
        return max(filter(None, days), default=None)

    def _at_saved_vantage(self) -> Ledgers:
        """A result records its own company's vantage only. Another's is no earlier than its inputs were filed."""
        if self.saved.on:
            return self._open(self.saved.on)
        usual = self._open(None)
        dated = usual if usual[None].vantage == self.saved.as_of else self._open(self.saved.as_of)
        ledgers = dict(dated)
        for name, ledger in dated.items():
            own = [each for each in self.saved.inputs or () if words(each.company) == words(ledger.company.name)]
            filed = [each.filed for each in own if each.filed]
            if filed and ledger.company != dated[None].company:
                ledgers[name] = self._open(max(filed))[name]
        return ledgers

    @property
    def lacks_period(self) -> bool:
        return self.saved.period.end is not None and self.then.period.end is None

    def changed_data(self, same_definition: bool) -> Iterator[Difference]:
        saved, now = self.saved, _as_saved(self.then)
        # Stores spell names differently, and only one that has the SEC's list knows tickers.
        names = ["name"] if words(saved.company.name) != words(now.company.name) else []
        names += ["ticker"] if saved.company.ticker and now.company.ticker else []
        yield from compared(saved.company, now.company, names, "company.")
        yield from compared(saved.period, now.period, ("label", "start") if saved.period.end else (), "period.")
        yield from compared(saved, now, ["price_date"] if saved.price_date and not saved.what_if.claimed else [])
        current, found = _figures(self.then), list[Difference]()
        for place, figure in enumerate(saved.inputs or ()):
            counterpart = current.get(_key(figure, saved.company))
            if figure.rests_on_adjustments:
                found += _changed_under_adjustments(figure, counterpart, f"inputs[{place}]")
            elif counterpart or same_definition:  # a changed definition need not read the figure
                found += _changed_input(figure, counterpart, f"inputs[{place}]", saved.what_if.claimed)
        yield from found
        if not same_definition or found:
            return
        # What was once assumed to be zero, or did without, may since have been proved zero by the printed statement.
        proved = {key for key, figure in current.items() if _is_proved_zero(figure) and key not in self.inputs}
        rows = zip(saved.trace or (), now.trace or (), self.then.trace.values, strict=False)
        for place, (row, own, value) in enumerate(rows):
            if row.peers is not None and own.peers is not None:
                yield from _changed_peers(row.peers, own.peers, f"trace[{place}].peers")
            elif not (row.adjusted or (row.assumed and saved.what_if.claimed)) and row.op == own.op:
                outcome = (*OUTCOME, "omitted") if not row.operands or row.assumed else ()
                if row.value is None and value.input and _key(value.input, now.company) in proved:
                    outcome = ()
                yield from compared(row, own, (*outcome, "industry", "start", "end"), f"trace[{place}].")
        if saved.as_filed:
            yield from compared(saved.as_filed, now, ("status", "value", "display"), "as_filed.")
        elif not (saved.what_if.claimed or saved.is_adjusted):
            fewer_assumed = proved and set(now.assumptions) <= set(saved.assumptions)
            yield from compared(saved, now, _outcome(saved, bool(proved)) + (() if fewer_assumed else ("assumptions",)))
            lacking = self._unsaved(self.then)
            if saved.inputs is not None and lacking:
                yield Difference("inputs", f"lacks {shown(', '.join(lacking))}")

    def _unsaved(self, result: Result) -> list[str]:
        """The metrics that today's result reads and the saved one does not, apart from proved zeros."""
        figures = (figure for figure in result.inputs if not _is_proved_zero(figure))
        return [figure.metric for figure in figures if _key(figure, result.company) not in self.inputs]

    def recomputed_from_inputs(self) -> list[Difference] | None:
        """For a result saved without its trace. None if its inputs are not all that it rests on."""
        saved, inputs, company = self.saved, self.inputs, self.then.company
        assumed = sum(figure.source == ASSUMED for figure in inputs.values())
        if saved.what_if.claimed and assumed != saved.what_if.changes:
            return None
        if self.plan.has_peers and saved.is_adjusted:
            return None
        if self.lacks_period or inputs.keys() - _figures(self.then).keys():
            return None

        def as_saved(value: Value) -> Value:
            figure = value.input and inputs.get(_key(value.input, company))
            return replace(value, number=Decimal(figure.value), currency=figure.currency) if figure else value

        reads = {index: as_saved for index, step in enumerate(self.plan.steps) if isinstance(step, Read)}
        again = evaluate(self.plan, self.ledgers, self.period, reads)
        if saved.inputs is not None and self._unsaved(again):
            return None
        outcome = _outcome(saved, any(map(_is_proved_zero, again.inputs)))
        return list(compared(saved, _as_saved(again), outcome, other="its inputs give"))

    def restated(self) -> tuple[Result, list[Difference]]:
        """The result on all that has been filed, and the inputs that later filings changed or supplied."""
        latest = evaluate(self.plan, self._open("latest"), self.period)
        before, after, found = _figures(self.then), _figures(latest), []
        for place, figure in enumerate(self.saved.inputs or ()):
            old, new = (each.get(_key(figure, self.saved.company)) for each in (before, after))
            if old and (new is None or new.value != old.value):
                now = "withheld"
                if new:
                    now = f"{plain(new.value)} ({'; '.join(filter(None, [document_of(new), new.derivation]))})"
                message = f"{old.metric} at {old.end} was {plain(old.value)}, and is now {now}"
                found.append(Difference(f"inputs[{place}].value", message))
        if not found and (latest.status, latest.value) != (self.then.status, self.then.value):
            found.append(Difference("value", f"was {self.then.display}, and is now {latest.display}"))
        return latest, found


def _window_of(saved: SavedResult, plan: Plan) -> tuple[date, date] | None:
    """The days of a price measure that a brief took over a stretch that is no fiscal period."""
    start, end = saved.period.start, saved.period.end
    own_prices = all(read.leaf.name in METRICS and read.where.company is None for read in plan.reads)
    if not (own_prices and start and end and 1900 < start.year <= end.year < 3000):
        return None
    return (start, end) if saved.period.label == window_period(start, end).label else None


def _is_given_price(figure: SavedInput) -> bool:
    return (figure.metric, figure.source) == ("price", "user")


def _is_proved_zero(figure: Input) -> bool:
    """In one statement, or in each of the periods that it is derived from."""
    return figure.origin_code in (OriginCode.PROVED_ZERO, OriginCode.ZERO_BY_TOTALS) or bool(
        figure.parts and all(map(_is_proved_zero, figure.parts))
    )


def _outcome(saved: SavedResult, has_proved_zero: bool) -> tuple[str, ...]:
    """A zero that was assumed had no currency, and one that is proved has."""
    return tuple(name for name in OUTCOME if not (name == "currency" and has_proved_zero and saved.currency is None))


def _key(figure: Input, own: Company) -> Hashable:
    """What finds the figure again, even if its company has been renamed."""
    company = None if figure.company == own.name else tuple(words(figure.company))
    return figure.metric, company, figure.start, figure.end


def _figures(result: Result) -> dict[Hashable, Input]:
    """Every figure read, even in a branch not taken, since a what-if may have taken it."""
    own = (value.input for value in result.trace.values if value.input)
    of_peers = (figure for sample in result.trace.samples.values() for figure in sample.inputs)
    return {_key(figure, result.company): figure for figure in (*of_peers, *own)}


def _changed_peers(saved: Sequence[SavedPeer], today: Sequence[SavedPeer], place: str) -> Iterator[Difference]:
    now = {peer.company.key: peer for peer in today}
    for number, peer in enumerate(saved):
        if (current := now.pop(peer.company.key, None)) is None:
            yield Difference(f"{place}[{number}]", f"{shown(peer.company)} is not in the group today, or is there once")
        else:
            names = ("start", "end", *(() if peer.adjusted else OUTCOME))
            yield from compared(peer, current, names, f"{place}[{number}].", f"{shown(peer.company)} ")
    if now:
        yield Difference(place, f"lacks {shown(', '.join(str(peer.company) for peer in now.values()))}")


def _changed_input(figure: SavedInput, current: Input | None, place: str, what_if: bool) -> Iterator[Difference]:
    if current is None:
        yield Difference(place, f"the data has no {shown(figure.metric)} of {shown(figure.company)} at these dates")
        return
    now, subject = msgspec.convert(input_to_dict(current), SavedInput), f"{figure.metric} "
    if what_if and figure.source == ASSUMED:
        # Its parts are the figures that it replaced, and a sum of printed lines is one figure.
        whole = now.basis is Basis.PRINTED and len(figure.parts) == 1
        yield from _changed_parts(figure.parts, (now,) if whole else now.parts or (now,), place, subject)
    else:
        yield from _changed_origin(figure, now, place, subject)


def _changed_under_adjustments(figure: SavedInput, current: Input | None, place: str) -> Iterator[Difference]:
    if filed := figure.before_adjustments:
        yield from _changed_input(filed, current, f"{place}.parts[0]", what_if=False)
    elif current:
        yield Difference(place, f"{shown(figure.metric)} is said not to be filed, but is {plain(current.value)}")


def _changed_origin(figure: SavedInput, now: SavedInput, place: str, subject: str) -> Iterator[Difference]:
    """One store may have a report's printed statements, and another its tags alone. They agree if the number does."""
    if (figure.basis is Basis.PRINTED) != (now.basis is Basis.PRINTED):
        yield from compared(figure, now, _FILED_AS, f"{place}.", subject)
    else:
        names = ("concepts", "label") if figure.basis is Basis.PRINTED else ("concepts",)
        yield from compared(figure, now, (*_FILED_AS, *names), f"{place}.", subject)
        yield from _changed_parts(figure.parts, now.parts, place, subject)


def _changed_parts(
    saved: Sequence[SavedInput], today: Sequence[SavedInput], place: str, subject: str
) -> Iterator[Difference]:
    if len(saved) != len(today):
        yield Difference(f"{place}.parts", f"has {len(saved)} entries, but today has {len(today)}")
        return
    for number, (part, own) in enumerate(zip(saved, today, strict=True)):
        yield from compared(part, own, ("start", "end"), f"{place}.parts[{number}].", subject)
        yield from _changed_origin(part, own, f"{place}.parts[{number}]", subject)


def _as_saved(result: Result) -> SavedResult:
    return msgspec.convert(result.to_dict(trace=True), SavedResult)
