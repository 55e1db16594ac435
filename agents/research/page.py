"""A brief as a page of Markdown. Whatever came from outside is escaped, so that it stays text."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from urllib.parse import quote

from ...engine.text.printable import one_line
from ..runtime.figures import Figure, taken_as_zero
from .contents import BriefContents, BriefTable, Claim, Exhibit, Link
from .dossier import links_of

_MARKUP = re.compile(r"[\\`*\[\]<>|~$]|&(?=#?\w+;)|(?<![^\W_])_|_(?![^\W_])|^[#+-]|(?<=\w):(?=//)|(?<=www)\.")
_CODE_SPAN = re.compile(r"(`[\w ]+`)")


def markdown(brief: BriefContents) -> str:
    if brief.plan.decline:
        return f"No brief: {_message(brief.plan.decline)}\n"
    blocks = [f"# {_text(brief.title)}", f"Question: {_text(brief.question)}  \nAs of {brief.as_of}."]
    blocks += (f"Note: {_text(reading)}." for reading in brief.plan.readings)
    blocks += _part("Summary", _claims(brief.summary) if brief.evidence else "No evidence could be gathered.")
    for section in brief.sections:
        blocks += _part(_text(section.title), *_table(section.table), _claims(section.claims))
    found = [check for check in brief.checks if check.kind != "missing"]
    checks = [f"**{check.kind.capitalize()}.** {_message(check.text)}{_cited(check.evidence)}" for check in found]
    passed = "Every claim above cites evidence, and each of its numbers was found there."
    blocks += _part("Checks", _bullets([*checks, passed] if brief.claims else checks))
    blocks += _part("Evidence lacked", _bullets(_message(c.text) for c in brief.checks if c.kind == "missing"))
    blocks += _part("Limits", _bullets(map(_message, brief.limits)))
    links = links_of(figure for each in brief.evidence for figure in each.figures)
    filings = sorted(links, key=lambda link: (links[link], link.title, link.url or ""))
    of_peers = {link for each in brief.evidence if each.kind == "peers" for link in each.links} - {*filings}
    filings += sorted(of_peers, key=lambda link: (link.title, link.url or ""))
    blocks += _part("Evidence", _bullets(_evidence(brief.evidence, filings)))
    blocks += _part("Sources", _bullets(f"S{at}: {_link(link)}" for at, link in enumerate(filings, 1)))
    return "\n\n".join(blocks) + "\n"


def _part(title: str, *blocks: str) -> list[str]:
    return [f"## {title}", *filter(None, blocks)] if any(blocks) else []


def _bullets(lines: Iterable[str]) -> str:
    return "\n".join(f"- {line}" for line in lines)


def _claims(claims: Iterable[Claim]) -> str:
    return _bullets(_text(claim.text) + _cited(claim.evidence) for claim in claims)


def _cited(ids: Sequence[str]) -> str:
    return f" [{', '.join(ids)}]" if ids else ""


def _table(table: BriefTable | None) -> Iterator[str]:
    """Padded, so that it reads as a table in a terminal too."""
    if table is None:
        return
    rows = [["", *table.columns, "Evidence"], *([r.label, *r.cells, ", ".join(r.evidence)] for r in table.rows)]
    rows = [[_text(cell).replace("\\-", "-") for cell in row] for row in rows]
    first, *others = (max(3, *map(len, column)) for column in zip(*rows, strict=True))
    rows.insert(1, ["-" * first, *("-" * (width - 1) + ":" for width in others)])
    lines = ([row[0].ljust(first), *map(str.rjust, row[1:], others)] for row in rows)
    yield "\n".join(f"| {' | '.join(line)} |" for line in lines)
    yield "  \n".join(map(_message, table.notes))


def _evidence(exhibits: Sequence[Exhibit], filings: Sequence[Link]) -> Iterator[str]:
    """One measure of several companies takes one line."""
    for _, group in groupby(exhibits, lambda each: (each.title, each.formula) if each.formula else each.id):
        alike = list(group)
        first = alike[0]
        ids = "-".join(dict.fromkeys([first.id, alike[-1].id]))
        about = _text(", ".join([first.title, *(each.company for each in alike if each.company)]))
        sources = _ranges(sorted({filings.index(k) + 1 for each in alike for k in each.links if k in filings}))
        if first.kind == "peers":
            yield f"**{ids}** {about}: {_text(first.text)}. {sources}."
            continue
        if first.formula is None:
            yield f"**{ids}** {about}. {', '.join([_text(first.source), *map(_link, first.links)])}"
            continue
        formula = "" if first.formula.isidentifier() else f": `{' '.join(first.formula.replace('`', '').split())}`"
        assumed = dict.fromkeys(text for each in alike for figure in each.figures for text in _assumptions(figure))
        remarks = "".join(f" Assumed: {_message(each)}." for each in assumed)
        yield f"**{ids}** {about}{formula}. {sources or _text(first.source)}.{remarks}"


def _assumptions(figure: Figure) -> list[str]:
    """A line taken as zero is worded without its period, so that one sentence serves for all periods."""
    general = {text: f"{line} is zero where not found" for text, line in taken_as_zero(figure).items()}
    return [general.get(text) or text for text in figure["assumptions"]]


def _ranges(numbers: Sequence[int]) -> str:
    """Sorted source numbers with runs joined, as in "S1-S3, S5"."""
    starts, ends = [n for n in numbers if n - 1 not in numbers], [n for n in numbers if n + 1 not in numbers]
    return ", ".join(f"S{a}" if a == b else f"S{a}-S{b}" for a, b in zip(starts, ends, strict=True))


def _link(link: Link) -> str:
    return f"[{_text(link.title)}]({quote(link.url, safe=':/?&=%#+,;@')})" if link.url else _text(link.title)


def _text(text: str) -> str:
    return _escaped(one_line(text))


def _message(text: str) -> str:
    """Ratiobook's own words may hold a remedy, whose command stays a code span."""
    pieces = _CODE_SPAN.split(one_line(text))
    return "".join(piece if _CODE_SPAN.fullmatch(piece) else _escaped(piece) for piece in pieces)


def _escaped(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", text)
