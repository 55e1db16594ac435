"""Small documents for tests."""

from ratiobook.sources.importing.importer import import_paths

INCOME = """CONSOLIDATED STATEMENTS OF INCOME
(in millions, except per share data)
2023 2022
Net sales $ 1,920 $ 1,632
Deferred sales 38 35
Interest expense (171) (160)
Earnings per share:
Diluted $ 11.27 $ 9.02"""


def annual_report(*pages, company="Acme Corp", ended="December 31, 2023"):
    cover = f"FORM 10-K\nFor the fiscal year ended {ended}\n{company}\n(Exact name of registrant as in its charter)"
    return [cover, *pages]


def add(store, folder, name, content, company=None):
    """Import one file and give its outcome. A list is the pages of a text file."""
    content = "\f".join(content) if isinstance(content, list) else content
    (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    [outcome] = import_paths([folder / name], store, company=company).outcomes
    return outcome


def pdf(pages, *, encrypted=False):
    kids = " ".join(f"{4 + 2 * n} 0 R" for n in range(len(pages)))
    objects = [
        "<</Type/Catalog/Pages 2 0 R>>",
        f"<</Type/Pages/Count {len(pages)}/Kids[{kids}]>>",
        "<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>",
    ]
    for n, page in enumerate(pages):
        stream = f"BT /F1 10 Tf 14 TL 50 750 Td {' '.join(f'({line}) Tj T*' for line in page.splitlines())} ET"
        resources = "/MediaBox[0 0 612 792]/Resources<</Font<</F1 3 0 R>>>>"
        objects += [
            f"<</Type/Page/Parent 2 0 R{resources}/Contents {5 + 2 * n} 0 R>>",
            f"<</Length {len(stream)}>>stream\n{stream}\nendstream",
        ]
    body = "".join(f"{n} 0 obj\n{each}\nendobj\n" for n, each in enumerate(objects, 1))
    lock = f"/ID[<01><01>]/Encrypt<</Filter/Standard/V 1/R 2/P -4/O<{'1' * 64}>/U<{'2' * 64}>>>" if encrypted else ""
    return f"%PDF-1.4\n{body}trailer\n<</Root 1 0 R{lock}>>\n%%EOF".encode()
