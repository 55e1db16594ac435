"""Text from files, services and users, made safe to show. Control characters could drive a terminal or hide words."""


def printable(text: str) -> str:
    """For text whose layout matters, such as a table's cell or a file's name. Its length does not change.

    A tab, line break or other unusual space becomes a space, and any other unprintable character becomes "?".
    """
    if text.isprintable():
        return text
    return "".join(map(_shown, text))


def one_line(text: str) -> str:
    """For names, titles and messages: single spaces between words, none at the ends, and nothing unprintable."""
    if not text.isprintable():
        text = "".join(character for character in text if character.isprintable() or character.isspace())
    return " ".join(text.split())


def _shown(character: str) -> str:
    if character.isprintable():
        return character
    return " " if character.isspace() else "?"
