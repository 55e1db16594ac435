"""Bytes become text here and nowhere else."""

# Latin-1 takes the five bytes that Windows-1252 leaves undefined, so that every input has a reading.
_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252", "latin_1"]


def decode(content: bytes) -> str:
    """UTF-8, UTF-16 or UTF-32 as a byte-order mark says; without one, UTF-8 if valid, or else Windows-1252.

    The mark is removed. It never raises, and the same bytes always give the same text.
    """
    from charset_normalizer import from_bytes  # slow to import, and most commands read no text file

    # An empty sample turns off the library's scoring of how much a reading looks like prose. A table of figures does
    # not: with scoring, valid UTF-8 such as "1.500,5 €" is read as Windows-1252.
    return str(from_bytes(content, steps=1, chunk_size=0, cp_isolation=_ENCODINGS, preemptive_behaviour=False).best())
