"""Remarks merged for a reader who pays for every word: what is said of several periods or line items is said once."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from ..book.render.grid import grouped
from ..engine.core.remarks import Remark

_FIGURE = "{subject} for {period} "


class MergedRemark(NamedTuple):
    remark: Remark  # about all the periods
    likewise: tuple[str, ...]  # other line items of which the same is true
    originals: list[Remark]


def merged(remarks: Iterable[Remark]) -> dict[str, list[Remark]]:
    """Each sentence, with the remarks that it stands for. No line item, period or amount is lost."""
    dated = map(_over_periods, grouped(dict.fromkeys(remarks), _undated).values())
    named = map(_over_line_items, grouped(dated, _unnamed).values())
    return {
        _sentence(alike): [remark for each in alike for remark in each.originals]
        for alike in grouped(named, _kind).values()
    }


def _undated(remark: Remark) -> Remark:
    return remark.changed(period="", on="") if "for {period}" in remark.wording else remark


def _over_periods(alike: list[Remark]) -> MergedRemark:
    if len(alike) == 1:
        return MergedRemark(alike[0], (), alike)
    # A line that is taken as zero is already about several periods.
    periods = dict.fromkeys(period for each in alike for period in each.get("period").split(" or "))
    return MergedRemark(alike[0].changed(period=", ".join(periods), on=""), (), alike)


def _unnamed(each: MergedRemark) -> Remark:
    remark = each.remark
    is_line_item = remark.wording.startswith("{subject} ") and remark.get("subject").isidentifier()
    return remark.changed(subject="") if is_line_item else remark


def _over_line_items(alike: list[MergedRemark]) -> MergedRemark:
    others = tuple(each.remark.get("subject") for each in alike[1:])
    return MergedRemark(alike[0].remark, others, [remark for each in alike for remark in each.originals])


def _kind(each: MergedRemark) -> object:
    """The same for what is said of the same line items in the same words, with other amounts for other periods."""
    remark = each.remark
    if remark.wording.startswith(_FIGURE) and "{" in remark.wording.removeprefix(_FIGURE):
        return remark.wording, remark.get("subject"), each.likewise
    return remark


def _sentence(alike: Sequence[MergedRemark]) -> str:
    first, *others = alike
    text = ". ".join([str(first.remark), *(_particulars(each.remark) for each in others)])
    return f"{text} (likewise {', '.join(first.likewise)})" if first.likewise else text


def _particulars(remark: Remark) -> str:
    """Without the opening words, which the sentence before it has."""
    rest = remark.wording.removeprefix(_FIGURE)
    return str(replace(remark, wording="For {period}: " + rest[rest.index("{") :]))
