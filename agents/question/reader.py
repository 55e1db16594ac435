"""Reads a question into parts: companies, periods, measures and the words between them."""

import re
from collections.abc import Sequence
from datetime import date

from msgspec import Struct

from ..runtime.plan import Style
from .companies import Directory, find_companies, names_a_company
from .definitions import Glossary
from .instructions import Sentence, take_definitions, take_style
from .measures import MeasureVocabulary, find_measures
from .periods import find_periods, named_periods
from .tokens import PhrasePart, Role, Token, roles, tidy, tokenise, with_other_words

# A sentence that changes the figure, as opposed to one that sets a scene or says where to look.
_CONDITION = re.compile(
    r"\b(?:exclud|adjust|pro forma|constant (?:currenc|exchange)|only (?:count|include)|\d+[ -]day)|^includ|"
    r"\b(?:without|ignor\w+) (?!any|every|all other|other|outside|external|using|refer|rely|consult)|"
    r"^(?:assume|suppose) (?!(?:that )?(?:you|we|i)\b|the (?:role|persp|stand|view|posit))",
    re.IGNORECASE,
)
# A sentence that sets a scene. In "you are an equity analyst", "equity" is not a measure.
_SCENE = re.compile(
    r"\b(?:you are|you're|act as|acting as|analyst|(?:perspective|standpoint|role) of)\b", re.IGNORECASE
)
_OPINION = re.compile(
    r",? and (why|what (?:drove|caused|(?:does|do|might|could|can) (?:this|that|it|these|they))\b[^.?]*)[.?]?$",
    re.IGNORECASE,
)


class QuestionReading(Struct, frozen=True):
    text: str  # the question proper, which the parts point into
    parts: list[PhrasePart]
    style: Style
    direct: bool
    remarks: list[str]

    def written(self, part: PhrasePart) -> str:
        return self.text[part.start : part.end]


def read(question: str, vocabulary: MeasureVocabulary, directory: Directory, today: date) -> QuestionReading:
    text, style = take_style(tidy(question))
    text, left_out = _without_opinion(text, vocabulary)
    sentences, definitions = take_definitions(text)
    sentences = _to_the_point(sentences, vocabulary, directory, today)
    text = " ".join(sentence.text for sentence in sentences)
    periods = find_periods(text, today)
    tokens = _outside(tokenise(text), periods)
    named = named_periods([part.value for part in periods])
    glossary = Glossary(vocabulary, today, named[-1] if named else None)
    asked = find_measures(tokens, vocabulary.phrases)
    glossary.learn(definitions, asked[0].value if asked else None)
    companies, remarks = find_companies(text, tokens, find_measures(tokens, glossary.phrases), directory)
    measures = find_measures(_outside(tokens, companies), glossary.phrases)
    parts = with_other_words(tokens, [*periods, *companies, *measures])
    direct = any(sentence.is_direct for sentence in sentences)
    return QuestionReading(text, _without_repeats(parts), style, direct, [*remarks, *left_out])


def _without_opinion(text: str, vocabulary: MeasureVocabulary) -> tuple[str, list[str]]:
    """Without a last clause such as "and what does that say about management", and a remark if there was one."""
    match = _OPINION.search(text)
    if match is None:
        return text, []
    before, within = (find_measures(tokenise(each), vocabulary.phrases) for each in (text[: match.start()], match[1]))
    if not before or any(part.value.name != "net_income" for part in within):  # "earnings" is often loosely meant
        return text, []
    return f"{text[: match.start()]}?", [f'figures do not answer "{match[1]}"']


def _to_the_point(
    sentences: Sequence[Sentence], vocabulary: MeasureVocabulary, directory: Directory, today: date
) -> list[Sentence]:
    """Without the sentences and preambles that only set a scene or say how to answer."""

    def matters(text: str) -> bool:
        tokens = tokenise(text)
        measures = find_measures(tokens, vocabulary.phrases)
        company = names_a_company(text, tokens, measures, directory)
        about_figures = measures and not _SCENE.search(text)
        return bool(company or about_figures or find_periods(text, today) or _CONDITION.search(text))

    whole = [Sentence(s.preamble + s.text) if s.preamble and matters(s.preamble) else s for s in sentences]
    if len(whole) < 2:
        return whole
    return [each for each in whole if each.text.endswith("?") or matters(each.text)] or whole


def _outside(tokens: Sequence[Token], parts: Sequence[PhrasePart]) -> list[Token]:
    """The tokens, with those inside the parts blanked rather than dropped, so that no phrase spans a part."""
    return [
        Token("#", ("#",), token.start, token.end) if any(p.start <= token.start < p.end for p in parts) else token
        for token in tokens
    ]


def _without_repeats(parts: list[PhrasePart]) -> list[PhrasePart]:
    """Drops repeats in brackets: "return on assets (ROA)" is one measure, and "Apple (AAPL)" one company."""
    for match in reversed(list(re.finditer(r"(?<=M)r?\(M\)|\(C\)|(?<=k)\(k\)", roles(parts)))):
        inner, before = parts[match.end() - 2], parts[match.start() - 1]
        if inner.value is None or inner.value == before.value:
            del parts[match.start() : match.end()]
    return [PhrasePart(Role.ASIDE, p.start, p.end) if p.role is Role.COMPANY and not p.value else p for p in parts]
