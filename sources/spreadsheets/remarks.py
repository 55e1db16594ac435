"""What can be said about a figure from a spreadsheet."""

from ...engine.core.remarks import Wording


class SheetNote(Wording):
    SHEET_COMMAS_GROUP = "commas in numbers are taken to separate thousands; set decimal_mark in a mapping file if not"
    SHEET_SCALE_BY_SIZE = "{sheet} states no scale; {beside}, and by size it is taken to be in {scale}"
    SHEET_LINES_SCALE_BY_SIZE = (
        "some figures in {sheet} have no scale; {beside}, and by size they are taken to be in {scale}"
    )
    SHEET_SHARE_SCALE_ASSUMED = "share counts are taken to be in {scale} too; set share_scale in a mapping file if not"
    SHEET_YEAR_END_ASSUMED = "the year-end is assumed to be 31 December; set year_end in a mapping file if it is not"
    SHEET_YEAR_END_INFERRED = "the year is taken to end in {month}; set year_end in a mapping file if it does not"
    SHEET_WHOLE_YEAR_ASSUMED = '"{heading}" is assumed to end a whole year'
    SHEET_FORECAST = '"{heading}" is a forecast'
    SHEET_HAS_NO_FILING_DATES = (
        "a spreadsheet has no filing dates, so its figures may not yet have been known on that day"
    )
    SHEET_LINES_NOT_MAPPED = "a line taken as absent could be among those that are not mapped: {lines}"


class SheetAbsence(Wording):
    SHEET_FIGURE_WITHHELD = "{subject} for {period} is withheld: {why}"
    SHEET_PERIOD_NOT_READ = "{reason}; {problem}"


class SheetProblem(Wording):
    """Why something was not read. The data `file` and `other_file` name the files concerned, where there are any."""

    SHEET_CELL_NOT_READ = "{place} {why}"
    SHEET_CELL_EMPTY = '"{label}" ({place}) has no figure for it'
    SHEET_CELLS_DIFFER = (
        "{one} but {other} for {subject}, which is ambiguous; correct one, or ignore it in a mapping file"
    )
    SHEET_MONTHS_LACKING = '"{label}" ({place}) has figures for only {count} of the three months to {end}'
    SHEET_HIDDEN = '{file}: the hidden sheet "{sheet}" is not read'
    SHEET_LINE_MAY_BE_PART = "{line} is not mapped and may be part of it; map or ignore it in a mapping file"
    MAPPING_NAMES_NO_METRIC = "{place}: {why}"
    MAPPING_ENTRY_UNUSED = 'the mapping file has "{key}", which is the label or cell of no line'
