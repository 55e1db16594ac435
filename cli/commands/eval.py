"""`recipe eval`."""

from pathlib import Path
from typing import Annotated

import typer

from ...book.book import Book
from ...engine.core.errors import RequestError, UnknownNameError, did_you_mean
from ...eval.questions import report, summary
from ...eval.questions.arms import Arm
from ...eval.questions.evaluation import Evaluation, evaluate
from ...eval.questions.selection import choose, mark_disputed
from ...eval.questions.suites import SUITES, load_cases
from ...sources.store.atomic import writing
from .. import options, output
from ..parameters import Argument, Exit, Option

MOST_UNASKED = 50  # questions sent to a model without --first, --last or --all
_FOR_QUESTIONS = "path first last everything where disputed arms judge as_of fresh report_to at_least".split()
_APPLICABLE = dict.fromkeys(SUITES, _FOR_QUESTIONS) | {
    "inputs": [],
    "programs": ["path"],
    "retrieval": ["path", "pages", "embeddings", "first", "everything"],
    "research": ["ablation", "judge"],
}


def command(
    context: typer.Context,
    suite: Annotated[str, Argument(metavar="SUITE", help=f"One of {', '.join(_APPLICABLE)}.")],
    path: Annotated[Path | None, Argument(metavar="PATH", help="The set's file of questions.")] = None,
    first: Annotated[int | None, Option("--first", metavar="N", min=1, help="Only the first N questions.")] = None,
    last: Annotated[int | None, Option("--last", metavar="N", min=1, help="Only the last N.")] = None,
    everything: Annotated[bool, Option("--all", help="Every question: the default, unless a model is used.")] = False,
    where: Annotated[
        list[str] | None, Option("--where", metavar="FIELD=VALUE", help="Only such rows. May be repeated.")
    ] = None,
    disputed: Annotated[
        str | None, Option("--disputed", metavar="IDS", help="Questions whose published answer is wrong, as 3,7-9.")
    ] = None,
    arms: Annotated[list[Arm] | None, Option("--arm", help="How to answer. May be repeated, to compare.")] = None,
    judge: Annotated[str | None, Option("--judge", metavar="MODEL", help="A model that also rates answers.")] = None,
    as_of: options.AsOf = None,
    fresh: Annotated[bool, Option("--fresh", help="Start again instead of going on with a stopped run.")] = False,
    report_to: Annotated[Path | None, Option("--report", metavar="FILE.html", help="Write a page of charts.")] = None,
    at_least: Annotated[
        float | None, Option("--at-least", metavar="PERCENT", min=0, max=100, help="Exit with 1 below this score.")
    ] = None,
    pages: Annotated[Path | None, Option("--pages", metavar="PATH", help="For retrieval: the pages to search.")] = None,
    embeddings: Annotated[
        str | None, Option("--embeddings", metavar="MODEL", help="For retrieval: also search by meaning.")
    ] = None,
    ablation: Annotated[bool, Option("--ablation", help="For research: the model beside the rules.")] = False,
    as_json: options.Json = False,
    recipes: options.Recipes = None,
    home: options.Home = None,
) -> None:
    """Measure accuracy on a suite of questions.

    Only the sample suite comes with Ratiobook; for a public set, give its file. A run that is stopped goes on where it
    was when you repeat the command.

    Examples:
      recipe eval sample --report sample.html
      recipe eval finder finder.parquet --where category=Financials --first 50
      recipe eval financebench financebench.jsonl --all --arm recipes --arm retrieval --judge gpt-4o-mini
    """
    suite = suite.casefold().replace("-", "")
    _check_options(suite, context)
    if sum(map(bool, (first, last, everything))) > 1:
        raise RequestError("give only one of --first, --last and --all")
    book = options.open_book(home, recipes)
    if suite == "research":
        from ...eval.research.run import run

        with output.progress("Researching") as progress:
            scores = run(book.workspace.settings, ablation=ablation, judge=judge, progress=progress)
        output.json_or_text(as_json, scores.to_dict(), scores)
        raise Exit(0 if scores.passed else 1)
    if suite not in SUITES:
        found, lines = _measure(suite, book, path, pages, first, embeddings)
        output.json_or_text(as_json, found, "\n".join(lines))
        return
    if report_to and (report_to.suffix.lower() not in (".html", ".htm") or not report_to.parent.is_dir()):
        raise RequestError("--report takes a file name that ends in .html, in a folder that exists")
    chosen = SUITES[suite]
    cases = load_cases(chosen, path, options.pairs(where, "--where"))
    cases = choose(mark_disputed(cases, disputed or ""), first, last)
    uses_model = judge or book.workspace.settings.get("model")
    if uses_model and len(cases) > MOST_UNASKED and not (first or last or everything):
        raise RequestError(f"this would send {len(cases):,} questions to a model; add --first N, --last N or --all")
    with output.progress(chosen.title) as progress:
        arms = arms or [Arm.RECIPES]
        done = evaluate(book, chosen, cases, arms, as_of=as_of, judge_model=judge, fresh=fresh, progress=progress)
    if as_json:
        output.print_json(summary.to_dict(done))
    else:
        _print(done)
    if report_to:
        with writing(report_to):
            report_to.write_text(report.page(done), "utf-8")
        output.note(f"Wrote {report_to}")
    lowest = min(summary.summarise(trials).overall.percent for trials in done.trials.values())
    if at_least and lowest < at_least:
        output.error(f"{lowest:.1f}% match the reference, which is under {at_least:g}%")
        raise Exit(1)


def _check_options(suite: str, context: typer.Context) -> None:
    if suite not in _APPLICABLE:
        remedy = did_you_mean(suite, _APPLICABLE) or f"there are {', '.join(_APPLICABLE)}"
        raise UnknownNameError(f'no suite is called "{suite[:60]}"; {remedy}')
    foreign = {name for names in _APPLICABLE.values() for name in names} - set(_APPLICABLE[suite])
    for option in context.command.params:
        if option.name in foreign and context.params[option.name]:
            raise RequestError(f"{option.opts[0].replace('path', 'PATH')} does not apply to {suite}; leave it out")


def _print(evaluation: Evaluation) -> None:
    count = len(next(iter(evaluation.trials.values())))
    output.say(f"{evaluation.suite}, {count:,} question{'' if count == 1 else 's'}. {report.conditions(evaluation)}")
    for arm, trials in evaluation.trials.items():
        output.heading(arm)
        output.labelled(report.findings(summary.summarise(trials)))


def _measure(
    name: str, book: Book, path: Path | None, pages: Path | None, first: int | None, model: str | None
) -> tuple[object, list[str]]:
    """A measurement of one part of the product: as data, and as lines."""
    if name == "inputs":
        from ...eval.line_items import check_inputs

        if not book.workspace.edgar.companies():
            raise RequestError("the store holds no companies to check; add some with `recipe import`")
        lines = list(check_inputs(book).lines())
        return {"lines": lines}, lines
    if path is None or (name == "retrieval" and pages is None):
        needs = "FinQA's questions, and --pages" if name == "retrieval" else "FinQA's programs or of TAT-QA"
        raise RequestError(f"{name} needs the path of {needs}")
    if pages:
        from ...eval.retrieval import measure_retrieval

        offline = book.workspace.settings.offline
        with output.progress("Searching") as progress:
            recalls = measure_retrieval(path, pages, first=first, embeddings=model, offline=offline, progress=progress)
        return recalls, list(map(str, recalls))
    from ...eval.programs import run_finqa, run_tatqa
    from ...eval.questions.rows import read_rows

    agreement = (run_tatqa if any("questions" in row for row in read_rows(path)) else run_finqa)(book, path)
    return agreement, [str(agreement)]
