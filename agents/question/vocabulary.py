"""The contents of vocabulary.yaml, which explains each part."""

from pathlib import Path

import msgspec
from msgspec import Struct


class Qualifier(Struct, frozen=True, forbid_unknown_fields=True):
    words: str
    alone: str | None = None
    gives: dict[str, str] = {}
    fits: str = ""
    negated: bool = False
    timed: bool = False


class Subject(Struct, frozen=True, forbid_unknown_fields=True):
    words: str
    shows: tuple[str, ...]
    fits: str = ""
    whether: str | None = None


class _Vocabulary(Struct, frozen=True, forbid_unknown_fields=True):
    senses: dict[str, str]
    names: dict[str, str]
    qualifiers: list[Qualifier]
    subjects: list[Subject]
    also_meant: dict[str, list[str]]
    higher_is_better: str
    short_forms: str


WORDS = msgspec.yaml.decode(Path(__file__).with_suffix(".yaml").read_bytes(), type=_Vocabulary)
