"""Reads all that is held for a company."""

from collections.abc import Callable

from ...metrics.rules import Rulebook
from .mapping import MappingFile, read_mapping
from .reading import open_file, read_company
from .records import SheetReading
from .shelf import Held, Holding
from .vocabulary import LabelVocabulary


def read_holding(holding: Holding, content: Callable[[Held], bytes], rulebook: Rulebook) -> SheetReading:
    def mapping(held: Held | None) -> MappingFile:
        return read_mapping(held.name, content(held)) if held else MappingFile()

    shared = mapping(holding.mapping)
    files = [(open_file(held.name, content(held)), mapping(held.mapping).over(shared)) for held in holding.files]
    return read_company(holding.company, files, LabelVocabulary(rulebook))
