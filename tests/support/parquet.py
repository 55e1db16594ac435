"""Reads Parquet files back."""

import duckdb


def parquet_rows(*files):
    table = duckdb.connect().read_parquet([str(file) for file in files])
    return [dict(zip(table.columns, row, strict=True)) for row in table.fetchall()]
