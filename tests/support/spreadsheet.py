"""Has LibreOffice calculate workbooks."""

import io
import itertools
import re
import shutil
import subprocess
import zipfile

import openpyxl
import pytest

WORDS = {"missing": "missing", "not_meaningful": "n.m.", "not_applicable": "n.a."}


def opened(content, *, values=False):
    return openpyxl.load_workbook(io.BytesIO(content), data_only=values)


def recalculated(workbooks, folder):
    """Takes and gives openpyxl workbooks by name. openpyxl saves no cached values, so each must be calculated."""
    program = shutil.which("soffice") or pytest.skip("LibreOffice is not installed")
    paths = {name: folder / f"{name}.xlsx" for name in workbooks}
    for name, path in paths.items():
        front = "Ratios" if "Ratios" in workbooks[name] else "Comparables"
        for cell in itertools.chain.from_iterable(workbooks[name][front].iter_rows()):
            cell.comment = None  # LibreOffice takes longer over these than over the formulas
        workbooks[name].save(path)
        with zipfile.ZipFile(path) as archive:
            assert not any(re.search(rb"</f><v>[^<]", archive.read(part)) for part in archive.namelist())
    # Making a profile takes longer than calculating, so a worker's tests share one.
    profile = f"-env:UserInstallation={(folder.parent / 'office-profile').as_uri()}"
    command = [program, profile, "--headless", "--convert-to", "xlsx", "--outdir", folder / "out", *paths.values()]
    subprocess.run(command, check=True, capture_output=True, timeout=300)
    return {name: openpyxl.load_workbook(folder / "out" / path.name, data_only=True) for name, path in paths.items()}


def ratios(workbook, table):
    """The cell of each result in the table."""
    rows = {key: n for n, key in enumerate(dict.fromkeys((r.name, r.variant) for r in table), 7)}
    columns = {key: n for n, key in enumerate(dict.fromkeys((r.company, r.period.label) for r in table), 3)}
    return [workbook["Ratios"].cell(rows[r.name, r.variant], columns[r.company, r.period.label]) for r in table]


def disagreements(workbook, table):
    def expected(result):
        return WORDS.get(result.status) or pytest.approx(float(result.value), rel=1e-9, abs=1e-12)

    pairs = zip(table, ratios(workbook, table), strict=True)
    return [(result, cell.coordinate, cell.value) for result, cell in pairs if cell.value != expected(result)]


def input_cell(workbook, item, period):
    (cell,) = [row[3] for row in workbook["Inputs"].iter_rows() if (row[1].value, row[2].value) == (item, period)]
    return cell
