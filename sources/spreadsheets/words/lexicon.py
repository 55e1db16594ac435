"""Loads the word lists that lie beside this module."""

import re
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import yaml


def word_lists(name: str) -> Any:
    """Every scalar is text, so that "no" and "000" stay as they are written."""
    loader = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
    return yaml.load(Path(__file__).with_name(f"{name}.yaml").read_bytes(), Loader=loader)


def either(patterns: Iterable[str]) -> str:
    return f"(?:{'|'.join(patterns)})"


def phrases(patterns: Iterable[str]) -> re.Pattern[str]:
    """Finds any of them as whole words, in either case."""
    return re.compile(rf"(?<!\w){either(patterns)}(?!\w)", re.I)
