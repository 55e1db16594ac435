"""Reasons and notes as markup, with a title that links to the glossary in place of each code name."""

import re

from markupsafe import Markup, escape

from ...engine.compiler.catalogue import Catalogue
from ...engine.core.remarks import Remark
from .addresses import address

# Quoted text and calls are to be typed as they stand, so they are matched only to be passed over.
_CODE_NAME = re.compile(r'`(?P<typed>[^`]*)`|"[^"]*"|\w+\([^()]*\)|\b(?P<name>[a-z][a-z0-9]*(?:_[a-z0-9]+)+)\b')


def worded(catalogue: Catalogue, said: Remark | str) -> Markup:
    if isinstance(said, str):
        return _with_titles(catalogue, said)
    data = {name: _datum(catalogue, name, datum) for name, datum in said.data}
    return escape(said.wording).format_map(data)


def _datum(catalogue: Catalogue, name: str, datum: object) -> object:
    if isinstance(datum, Remark):
        return worded(catalogue, datum)
    if isinstance(datum, int | float):
        return datum
    # A name of one word, such as "cash", can be told from plain English only here, where it is the subject.
    return (name == "subject" and _titled(catalogue, str(datum))) or _with_titles(catalogue, str(datum))


def _with_titles(catalogue: Catalogue, text: str) -> Markup:
    pieces, done = list[str](), 0
    for match in _CODE_NAME.finditer(text):
        typed = match["typed"] and Markup("<code>{}</code>").format(match["typed"])
        if marked := typed or _titled(catalogue, match["name"] or ""):
            pieces += [text[done : match.start()], marked]
            done = match.end()
    return Markup().join([*pieces, text[done:]])


def _titled(catalogue: Catalogue, name: str) -> Markup | None:
    item = catalogue.recipes.get(name) or catalogue.metrics.get(name)
    return item and Markup('<a href="{}#{}">{}</a>').format(address("glossary"), item.name, item.title)
