"""Text as people's programs save it."""

import codecs

MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")


def decode(content: bytes) -> str:
    """UTF-8, UTF-16 or UTF-32, with or without a byte-order mark; failing those, the Windows code page."""
    if content.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return content.decode("utf-32", errors="replace")
    if content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return content.decode("utf-16", errors="replace")
    even, odd = content[:400:2].count(0), content[1:400:2].count(0)
    if max(even, odd) > len(content[:400]) / 4:
        return content.decode("utf-16-be" if even > odd else "utf-16-le", errors="replace")
    try:
        return content.decode("utf-8-sig")
    except UnicodeDecodeError:
        return content.decode("cp1252", errors="replace")
