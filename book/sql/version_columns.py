"""The columns of the table of versions, for its writer and for SQL, which loads the writer only when it must."""

from ...sources.sql_tables.tables import Type

COLUMNS: dict[str, Type] = {
    "cik": "BIGINT",
    "metric": "VARCHAR",
    "start": "DATE",
    "end": "DATE",
    "value": "DOUBLE",
    "currency": "VARCHAR",
    "accession": "VARCHAR",
    "form": "VARCHAR",
    "filed": "DATE",
    "origin": "VARCHAR",
    "withheld": "VARCHAR",
    "basis": "VARCHAR",
}
