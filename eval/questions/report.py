"""An evaluation in words, and as one HTML page that needs no script and no other file."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from html import escape

from ...agents.runtime.answer import Usage
from .arms import Arm
from .evaluation import Evaluation
from .records import QuestionVerdict, Trial
from .summary import Summary, Tally, summarise, wording_by_category

_STYLE = """
body { font: 15px/1.45 system-ui, sans-serif; color: #1c2430; background: #fff; max-width: 62rem; margin: 2rem auto;
  padding: 0 1rem }
h1 { margin-bottom: .2rem } h2 { font-size: 1.1rem; margin: 2rem 0 .4rem } p { color: #566070; margin: .3rem 0 }
table { border-collapse: collapse; width: 100%; table-layout: fixed; font-variant-numeric: tabular-nums }
th, td { text-align: left; vertical-align: top; padding: .3rem .8rem .3rem 0; border-bottom: 1px solid #e3e7ec;
  overflow-wrap: anywhere }
thead th { color: #566070; font-size: .85rem } tbody th { font-weight: 400 } thead th:first-child { width: 28% }
.bar { display: inline-block; width: 50%; height: .75rem; margin-right: .6rem; background: #e9edf2 }
.bar i { display: block; height: 100%; background: #2563a8 } .miss i { background: #c2571a }
details { border-bottom: 1px solid #e3e7ec; padding: .3rem 0 } summary { cursor: pointer; overflow-wrap: anywhere }
pre { white-space: pre-wrap; overflow-wrap: anywhere; background: #f5f7f9; padding: .6rem; font-size: .8rem }
"""


def conditions(evaluation: Evaluation) -> str:
    parts = [
        f"Model {evaluation.model}" if evaluation.model else "Planned by rules",
        f"judged by {evaluation.judge}" if evaluation.judge else "no judge",
        *([f"as of {evaluation.as_of}"] if evaluation.as_of else []),
        *([f"{evaluation.resumed} answers from a run that had stopped"] if evaluation.resumed else []),
    ]
    return f"{', '.join(parts)}."


def findings(summary: Summary) -> Iterator[tuple[str, str]]:
    """The main figures of one arm, with their labels."""
    yield "matches the reference", str(summary.overall)
    for label, verdicts in (("misses", summary.misses), ("not scored", summary.unscored)):
        if verdicts:
            yield label, _listed(verdicts)
    if summary.disputed:
        yield f"{sum(summary.disputed.values())} disputed, counted apart", _listed(summary.disputed)
    if summary.judge_usage.calls:
        yield "judged accurate", str(_judged(summary.overall))
        for label, mean in (("context relevance", summary.context_relevance), ("groundedness", summary.groundedness)):
            yield label, "not rated" if mean is None else f"{mean:.2f}"
        yield "judge's tokens", _tokens(summary.judge_usage)
    yield "latency", f"median {summary.median_seconds * 1000:,.0f} ms, slowest {summary.slowest_seconds * 1000:,.0f} ms"
    yield "tokens", _tokens(summary.usage)


def page(evaluation: Evaluation) -> str:
    summaries = {arm: summarise(trials) for arm, trials in evaluation.trials.items()}
    title = escape(f"Evaluation: {evaluation.suite}")
    body = [
        f"<h1>{title}</h1><p>{escape(conditions(evaluation))} {escape(evaluation.credit)}</p>",
        _table("Results", {str(arm): {k: escape(v) for k, v in findings(each)} for arm, each in summaries.items()}),
        _misses(summaries),
        *_breakdowns(summaries),
        "" if evaluation.judge else "<h2>By context quality</h2><p>Not rated: this needs a judge model.</p>",
        _wording(evaluation),
        *(part for arm, trials in evaluation.trials.items() for part in _questions(arm, trials)),
    ]
    return (
        '<!doctype html>\n<html lang="en"><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f"<title>{title}</title><style>{_STYLE}</style>\n" + "\n".join(body) + "\n</html>\n"
    )


def _listed(verdicts: Mapping[QuestionVerdict, int]) -> str:
    return "; ".join(
        f"{'matches' if each is QuestionVerdict.RIGHT else each} ({count})" for each, count in verdicts.items()
    )


def _tokens(usage: Usage) -> str:
    if not usage.calls:
        return "none"
    return f"{usage.prompt_tokens:,} in and {usage.completion_tokens:,} out, in {usage.calls:,} calls"


def _judged(tally: Tally) -> Tally:
    return Tally(tally.questions, tally.judged, tally.judged_right, 0, 0)


def _bar(share: float, label: str, kind: str = "") -> str:
    return f'<span class="bar {kind}"><i style="width:{share:.1%}"></i></span>{escape(label)}'


def _table(heading: str, columns: Mapping[str, Mapping[str, str]]) -> str:
    """Cells are HTML already; headings and the names of rows are text."""
    names = dict.fromkeys(name for cells in columns.values() for name in cells)
    head = "".join(f"<th>{escape(each)}</th>" for each in ("", *columns))
    cells = {name: "".join(f"<td>{each.get(name, '')}</td>" for each in columns.values()) for name in names}
    rows = (f"<tr><th>{escape(name)}</th>{row}</tr>" for name, row in cells.items())
    table = f"<table><thead><tr>{head}</tr></thead><tbody>{''.join(rows)}</tbody></table>"
    return f"<h2>{escape(heading)}</h2>{table}" if names else ""


def _misses(summaries: Mapping[Arm, Summary]) -> str:
    most = max((count for each in summaries.values() for count in each.misses.values()), default=1)
    columns = {
        str(arm): {str(cause): _bar(count / most, str(count), "miss") for cause, count in each.misses.items()}
        for arm, each in summaries.items()
    }
    return _table("Misses by cause", columns)


def _breakdowns(summaries: Mapping[Arm, Summary]) -> Iterator[str]:
    for name in dict.fromkeys(name for each in summaries.values() for name in each.breakdowns):
        columns: dict[str, dict[str, str]] = {}
        for arm, summary in summaries.items():
            groups = summary.breakdowns.get(name, {})
            columns[arm] = _bars(groups.items())
            if summary.overall.judged:
                columns[f"{arm}, judged"] = _bars((group, _judged(tally)) for group, tally in groups.items())
        yield _table(f"By {name}", columns)


def _bars(tallies: Iterable[tuple[str, Tally]]) -> dict[str, str]:
    return {
        name: _bar(each.percent / 100, str(each)) if each.scored else f"none of {each.questions} scored"
        for name, each in tallies
    }


def _wording(evaluation: Evaluation) -> str:
    def bars(rates: Mapping[str, float]) -> dict[str, str]:
        return {name: _bar(rate / (max(rates.values()) or 1), f"{rate:.2f}") for name, rate in rates.items()}

    found = wording_by_category(evaluation).items()
    columns = {
        "numbers in 100 words": bars({name: each.numbers for name, each in found}),
        "forward-looking words in 100": bars({name: each.forward_looking for name, each in found}),
    }
    return _table("Wording of the reference answers", columns)


def _questions(arm: Arm, trials: Sequence[Trial]) -> Iterator[str]:
    missed = [t for t in trials if t.verdict.scored and t.verdict is not QuestionVerdict.RIGHT and not t.case.disputed]
    for heading, listed in (("Missed", missed), ("Disputed", [each for each in trials if each.case.disputed])):
        if listed:
            yield f"<h2>{heading}: {arm}</h2>"
        for each in listed:
            yield (
                f"<details><summary>{escape(each.case.id)}. {escape(each.case.question)} "
                f"<b>{escape(each.verdict)}</b></summary><p>Reference</p><pre>{escape(each.case.reference)}</pre>"
                f"<p>Answer</p><pre>{escape(each.response.text)}</pre></details>"
            )
