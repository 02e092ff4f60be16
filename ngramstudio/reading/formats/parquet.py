"""Parquet: a table, whose cells may hold lists and records."""

import io
from collections.abc import Iterator

from ngramstudio.base.errors import InputError
from ngramstudio.reading.limits import check_size
from ngramstudio.reading.records import records_in
from ngramstudio.reading.source import Found, InputFile
from ngramstudio.reading.tables import Record, documents_of


def read(source: InputFile) -> Found:
    if not source.data.endswith(b"PAR1"):
        raise InputError("cut short, or not Parquet; copy or download it again")
    return documents_of(_records(source), source.in_utf8(), "Parquet")


def _records(source: InputFile) -> Iterator[Record]:
    from arro3.io import read_parquet

    number = 0
    for batch in read_parquet(io.BytesIO(source.data)):
        source.progress.check()
        check_size(batch.nbytes, source.allowance.memory)
        source.allowance.spend(batch.nbytes)
        for cells in zip(*(column.to_pylist() for column in batch.columns), strict=True):
            number += 1
            row = dict(zip(batch.column_names, cells, strict=True))
            yield from records_in(row, f"row {number}")
