"""`recipe verify`."""

import sys
from collections.abc import Iterator
from typing import Annotated

from ...book.verify.saved import MAX_BYTES
from ...book.verify.verification import Receipt, Verdict, verify, verify_file
from ...engine.text.printable import printable
from .. import options, output
from ..parameters import Argument, Exit

MOST_DIFFERENCES = 8


def command(
    file: Annotated[str, Argument(metavar="FILE", help="What --json saved, or - for standard input.")],
    as_json: options.Json = False,
    source: options.Source = None,
    recipes: options.Recipes = None,
    home: options.Home = None,
) -> None:
    """Recompute a saved result, and compare it with today's definitions and data.

    Takes the JSON of compute, whatif, explain, table, comps, why, ask and research. Exits with 1 when something differs
    or could not be recomputed. A later restatement is reported, but is no failure.

    Examples:
      recipe compute roic MSFT FY2024 --json --trace > roic.json
      recipe verify roic.json
    """
    workspace = options.open_book(home, recipes).workspace
    if file == "-":
        found = verify(workspace, sys.stdin.buffer.read(MAX_BYTES + 1), "the input", source)
    else:
        found = verify_file(workspace, file, source)
    if as_json:
        output.print_json(found.to_dict())
    else:
        _print(found.results)
    raise Exit(0 if found.verified else 1)


def _print(receipts: tuple[Receipt, ...]) -> None:
    """Of several results, those with nothing to report take one line each."""
    for receipt in receipts:
        if not receipt.verified:
            verdict = output.caution("DIFFERS" if receipt.differs else "NOT VERIFIED")
        elif receipt.data.verdict is Verdict.NOT_CHECKED:
            verdict = output.bold("recomputes, but could not be compared with today's data")
        else:
            verdict = output.bold("verified")
        output.say(printable(f"{receipt.heading}: {receipt.display}"), " - ", verdict)
        output.labelled(_rows(receipt, everything=len(receipts) == 1))
    if len(receipts) > 1:
        output.say(f"\n{sum(receipt.verified for receipt in receipts):,} of {len(receipts):,} results verified")


def _rows(receipt: Receipt, everything: bool) -> Iterator[tuple[str, str]]:
    checks = {
        "File": receipt.file,
        "Definition": receipt.definition,
        "Data": receipt.data,
        "Restated": receipt.restatement,
    }
    for label, check in checks.items():
        if everything or check.verdict is not Verdict.AGREES:
            yield label, f"not checked: {check.summary}" if check.verdict is Verdict.NOT_CHECKED else check.summary
        yield from (("", f"- {difference}") for difference in check.differences[:MOST_DIFFERENCES])
        if (more := len(check.differences) - MOST_DIFFERENCES) > 0:
            yield "", f"- and {more:,} more, which --json lists"
