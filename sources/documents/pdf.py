"""The text of a PDF's pages."""

from contextlib import closing
from threading import Lock

import pypdfium2
from pypdfium2 import raw

from ...engine.core.errors import LimitError, SourceError

MAX_PAGES = 10_000
_LETTERS_A_PAGE = 20  # fewer on average are only stamps and page numbers on images
_PDFIUM = Lock()  # the library is not safe for threads, even on different files


def pdf_pages(content: bytes) -> list[str]:
    try:
        with _PDFIUM, closing(pypdfium2.PdfDocument(content)) as document:
            if len(document) > MAX_PAGES:
                raise LimitError(f"has more pages than the limit of {MAX_PAGES:,}; split it")
            pages = [_page_text(page) for page in document]
    except pypdfium2.PdfiumError as error:
        if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
            raise SourceError("is an encrypted PDF; save a copy without the password and import that") from None
        raise SourceError("is a damaged PDF, or was cut short; download or save it again") from None
    if sum(sum(map(str.isalpha, page)) for page in pages) < _LETTERS_A_PAGE * len(pages):
        raise SourceError("is a PDF with almost no text, probably scanned; run OCR on it (ocrmypdf) and import that")
    return pages


def _page_text(page: pypdfium2.PdfPage) -> str:
    with closing(page), closing(page.get_textpage()) as text:
        # PDFium marks a hyphen at the end of a line with one of these.
        return text.get_text_bounded().replace("\x02", "-").replace("\ufffe", "-")
