"""The contents of vocabulary.yaml, which explains each part."""

from pathlib import Path

from msgspec import Struct, yaml


class Qualifier(Struct, frozen=True, forbid_unknown_fields=True):
    words: str
    alone: tuple[str, ...] = ()
    gives: dict[str, str] = {}
    fits: str = ""
    needs: str = "QUALIFIER"
    means: str = ""
    whether: str = ""


class _Vocabulary(Struct, frozen=True, forbid_unknown_fields=True):
    senses: dict[str, str]
    names: dict[str, str]
    qualifiers: list[Qualifier]
    subjects: list[Qualifier]
    higher_is_better: str
    short_forms: str


WORDS = yaml.decode(Path(__file__).with_suffix(".yaml").read_bytes(), type=_Vocabulary)
