"""Lines for a concept that is tagged by segment, product or share class, where the source does not give the rows."""

import re
from collections.abc import Callable, Mapping

from msgspec.structs import replace

from .tree import Amounts, Line, Members

# Members of these axes are other entities, other versions of the figures, or columns of another statement.
_NOT_ROWS = re.compile(
    r"LegalEntity|Scenario|Restatement|EquityComponents|Range|Adjustment|SubsequentEvent|Consolidation"
)


def lines_by_member(line: Line, amounts: Mapping[Members, Amounts], name_of: Callable[[Members], str]) -> list[Line]:
    """`line` says how the concept is printed, and `amounts` gives its figures for the company and by member.

    With no figure for the whole company, the members are the rows. With one, they may be its parts, rows beside it,
    or a remark in brackets, so they are optional: the sums decide whether they count.
    """
    whole = amounts.get(())
    rows = {
        members: values
        for members, values in amounts.items()
        if members and any(values) and not any(_NOT_ROWS.search(axis) for axis, _ in members)
    }
    fewest = min(map(len, rows), default=0)
    lines = [
        replace(
            line, values=values, members=members, member_label=name_of(members), optional=whole is not None, ruled=False
        )
        for members, values in rows.items()
        if len(members) == fewest
    ]
    return lines if whole is None else [*lines, replace(line, values=whole)]
